"""Planning a spell's research, with the figures shown as the judge types."""

from PySide6.QtWidgets import QWidget

from acks_desktop.campaign.research.actions import queue_spell
from acks_desktop.campaign.research.queries import plan_spell
from acks_desktop.core.errors import Refusal
from acks_desktop.core.numbers import ordinal
from acks_desktop.rules.characters.magic import forms_for
from acks_desktop.store.tables.roster import Character
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.widgets.basics import STRETCH, column, label, row, show_lines, yielding
from acks_desktop.ui.widgets.explaining import WhyPanel
from acks_desktop.ui.widgets.fields import Choice, Notes, Tick, whole_field
from acks_desktop.ui.widgets.forms import Dialog, Form


class Planner(Dialog):
    def __init__(self, desk: Desk, parent: QWidget, caster_id: int) -> None:
        self._desk, self._caster_id = desk, caster_id
        with desk.read() as view:
            caster = view.get(Character, caster_id)
            self._listed = {form.name: form.level for form in forms_for(view.book.classes[caster.class_key], view.book)}
        levels = {level: ordinal(level) for level in range(1, desk.book.research.spells.highest + 1)}
        self._spell = Choice(
            "name",
            "Spell",
            {name: name for name in sorted(self._listed)},
            free=True,
            hint="Choose one, or type a new name.",
        )
        fields = [
            self._spell,
            Choice("spell_level", "Level", levels),
            Tick("is_new", "The caster invents it", hint="A harder throw."),
            whole_field("days_done", "Days already done", placeholder="None", hint="Such work counts as paid for."),
            Notes("description", "What a new spell does", height=56),
        ]
        self.form = Form(fields)
        self._why = WhyPanel(desk)
        self.cards = self._why.cards(4)
        self._warnings = yielding(label("", "notice", wrap=True))
        body = column(self.form, row(*((card, 1) for card in self.cards)), self._warnings, STRETCH)
        super().__init__(
            parent, f"Research for {caster.name}", "Queue it", self._queue, row((body, 1), self._why, gap=16), width=860
        )
        self.setMinimumHeight(560)
        self._spell.typing.connect(self._follow_spell)
        self.form.typing.connect(self._quote)
        self._spell.widget.setFocus()
        self._quote()
        self._why.follow(lambda: self._plan.quote.summary("The throw"))

    def _follow_spell(self) -> None:
        level = self._listed.get(self._spell.value())
        self.form.reset({"is_new": level is None} | ({"spell_level": level} if level else {}))
        self._quote()

    def _quote(self) -> None:
        try:
            given = self.form.values()
        except Refusal as refusal:
            self.show_refusal(refusal)
            return
        self.show_refusal(None)
        with self._desk.read() as view:
            self._plan = plan = plan_spell(
                view, self._caster_id, given["name"], given["spell_level"], given["is_new"], given["days_done"] or 0
            )
            ends = view.calendar.show(plan.ends).replace(", year", ",")
        cost, days, target, chance = self.cards
        cost.show_line(plan.quote.cost, "paid at the start")
        days.show_line(plan.quote.days, f"to {ends}")
        target.show_line(plan.quote.target, f"with a bonus of {plan.quote.bonus.text}")
        chance.show_line(plan.quote.summary("Chance"), f"needs {plan.quote.natural_needed} on the die")
        show_lines(self._warnings, plan.warnings)
        self._why.refresh(None)

    def _queue(self) -> None:
        given = {key: value for key, value in self.form.values().items() if value is not None}
        self._desk.act(f"Queue {given['name']}", lambda tx: queue_spell(tx, self._caster_id, **given))
