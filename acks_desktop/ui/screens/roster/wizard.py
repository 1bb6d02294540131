"""Making a character, step by step.

From the third step on, the character exists, and the roster's own pages are used.
"""

from functools import partial

from PySide6.QtWidgets import QStackedWidget, QWidget

from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.people.roster import creation_actions as actions
from acks_desktop.campaign.people.roster.builds import SCORE_FIELDS
from acks_desktop.campaign.people.roster.queries import players
from acks_desktop.campaign.reference.sheets import sheet
from acks_desktop.core.dice import parse_faces, show_faces
from acks_desktop.core.errors import Refusal
from acks_desktop.rules.roster.build import ALIGNMENTS
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.panels.explaining import WhyPanel
from acks_desktop.ui.panels.working import Counter
from acks_desktop.ui.screens.roster.abilities import AbilitiesPage
from acks_desktop.ui.screens.roster.gear import GearPage
from acks_desktop.ui.screens.roster.magic import MagicPage
from acks_desktop.ui.screens.roster.scores import ScoresStep
from acks_desktop.ui.widgets.basics import STRETCH, button, column, holding, label, retitle, row, yielding
from acks_desktop.ui.widgets.fields import Choice, Typed, real_dice_field, whole_field
from acks_desktop.ui.widgets.forms import Form

_STEPS = {
    "Scores and class": "Roll the scores or type them, then choose a class.",
    "Name and hit points": "Whatever is left empty is rolled.",
    "Proficiencies": "Spend the open slots, or take the class's template, which also brings its equipment.",
    "Spells": "Under Repertoire, roll the starting spells or add your own.",
    "Gold and equipment": "Roll starting gold and go shopping, unless the template was taken.",
}
_SCORES, _NAME, _PROFICIENCIES, _SPELLS, _GEAR = range(len(_STEPS))


class Wizard(Counter):
    def __init__(self, desk: Desk, parent: QWidget) -> None:
        self._made = 0
        self._needs_spells = False
        with desk.read() as view:
            known = {name: name for name in players(view)}
        self.scores = ScoresStep(desk)
        self._why = WhyPanel(desk, 208)
        fields = [
            Typed("name", "Name"),
            Choice("player", "Player", known, free=True, proper_names=True, hint="Empty for one of the judge's."),
            Choice("alignment", "Alignment", ALIGNMENTS),
            whole_field("level", "Level", placeholder="The usual"),
            Typed("hit_dice", "Hit Dice, if you roll real ones", parse_faces, show_faces, placeholder="The app rolls"),
            whole_field("age", "Age", placeholder="The app rolls"),
            Typed("sex", "Sex"),
            Typed("height", "Height"),
            Typed("weight", "Weight"),
        ]
        self.form = Form(fields, 3)
        self.form.show_values({"alignment": "neutral", "player": ""})
        self._pages = {
            _PROFICIENCIES: AbilitiesPage(desk, self._why),
            _SPELLS: MagicPage(desk, self._why),
            _GEAR: GearPage(desk, self._why),
        }
        self._stack = QStackedWidget()
        self._advice = yielding(label("", "muted"))
        for step in (self.scores, holding(column(self.form, STRETCH)), *self._pages.values()):
            self._stack.addWidget(step)
        self._back = button("Back", partial(self._turn, -1), "arrow-left")
        self._template = button("Take the template", self._take_template, "package-variant-closed")
        self._gold = button("Roll starting gold…", self._roll_gold, "dice-multiple-outline")
        super().__init__(
            desk,
            parent,
            "New character",
            "Next",
            self._advice,
            (row((self._stack, 1), self._why, gap=16), 1),
            width=960,
        )
        self.buttons.insertWidget(0, self._gold)
        self.buttons.insertWidget(0, self._template)
        self.buttons.insertWidget(self.buttons.count() - 1, self._back)
        self.catch_up()

    def refresh(self, view: View) -> None:
        step = self._stack.currentIndex()
        title, advice = list(_STEPS.items())[step]
        self.heading.setText(f"{step + 1 - (step > _SPELLS and not self._needs_spells)}. {title}")
        self._advice.setText(advice)
        self._back.setEnabled(step not in (_SCORES, _PROFICIENCIES))
        retitle(self.main_button, {_NAME: "Create", _GEAR: "Finish"}.get(step, "Next"))
        retitle(self.cancel_button, "Finish later" if self._made else "Cancel")
        shown = sheet(view, self._made) if step in self._pages else None
        fresh = shown and not shown.possessions and (shown.character.tier or not shown.character.starting_wealth)
        self._template.setVisible(bool(step == _PROFICIENCIES and shown and shown.stats.training.template and fresh))
        self._gold.setVisible(bool(step == _GEAR and fresh and shown and not shown.character.tier))
        if shown:
            self._pages[step].show_subject(view, shown)
            self._why.refresh(None)
            self._needs_spells = bool(shown.stats.spells_per_day)

    def _turn(self, by: int) -> None:
        step = self._stack.currentIndex() + by
        self._stack.setCurrentIndex(step + by if step == _SPELLS and not self._needs_spells else step)
        self.catch_up()

    def act(self) -> None:
        step = self._stack.currentIndex()
        if step == _SCORES:
            self.scores.scores()
            if not self.scores.class_key:
                raise Refusal("Choose a class.")
        elif step == _NAME:
            given = {key: value for key, value in self.form.values().items() if value is not None}
            given |= {SCORE_FIELDS[key]: score for key, score in self.scores.scores().items()}
            begin = partial(
                actions.begin_character, class_key=self.scores.class_key, tier=self.scores.tier.value(), **given
            )
            self._made = self.desk.act(f"Create {given['name']}", begin)
            self.desk.go(Link(Subject.CHARACTER, self._made))
        elif step == _GEAR:
            return self.accept()
        return self._turn(1)

    def _take_template(self) -> None:
        self.scores.do("Take the template", actions.apply_template, self._made)

    def _roll_gold(self) -> None:
        fields = [real_dice_field(self.desk.book.characters.starting_gold)]
        self._pages[_GEAR].ask_to("Starting gold", "Roll", fields, actions.roll_starting_gold, self._made)
