"""Silver, jewels, a dragon's hoard, and a Dwarf's sense for what is hidden."""

from PySide6.QtWidgets import QGridLayout

from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.qualities import table_actions as actions
from acks_desktop.campaign.qualities.gaps import jewels
from acks_desktop.core.dice import name_dice
from acks_desktop.qualities.statistics import can_sense
from acks_desktop.qualities.tables import standard_rules
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.panels.working import Acting
from acks_desktop.ui.screens.qualities.table.scene import NOBODY, Scene
from acks_desktop.ui.widgets.basics import GAP, STRETCH, button, column, holding, label, prose, row, scrolled
from acks_desktop.ui.widgets.fields import Choice, real_dice_field, whole_field

_SECRET = "The dice are rolled even if nothing is there, and the answer is the same as for a roll that fails."


class TreasurePage(Acting):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._scene = NOBODY
        self._rules = standard_rules()
        panels = (
            ("A Dwarf's sense", _SECRET, button("Sense…", self._sense, "eye-outline")),
            (
                "Jewels",
                "A stone is worth its carats times the price of its kind. Roll both, or choose either.",
                button("Find a jewel…", self._jewel, "diamond-stone"),
            ),
            ("Silver", "Add what a character finds, or take what they spend.", button("Silver…", self._silver, "cash")),
            (
                "A dragon's hoard",
                "Its smell clings to whoever takes from it, and costs Charisma until the adventure ends.",
                button("Take from it…", self._hoard, "treasure-chest"),
            ),
        )
        grid = QGridLayout()
        grid.setSpacing(GAP)
        for place, (title, purpose, start) in enumerate(panels):
            words = prose(purpose, "muted")
            panel = column(row(label(title, "heading"), STRETCH, start), words, STRETCH, margin=12, gap=4)
            grid.addWidget(holding(panel, "panel"), *divmod(place, 2))
            grid.setColumnStretch(place % 2, 1)
        self.setLayout(column(scrolled(column(grid, STRETCH))))

    def show_subject(self, view: View, scene: Scene) -> None:
        self._scene = scene

    def _sense(self) -> None:
        sense = self._rules.sense
        dwarves = [each for each in self._scene.party if can_sense(each.hero, self._rules)]
        span = f"From {sense.easiest} to {sense.hardest}. It is not recorded."
        fields = [
            self._scene.who("Dwarf", dwarves, "There is no Dwarf in the party."),
            Choice("feature", "Feeling for", {key: name.capitalize() for key, name in sense.features.items()}),
            whole_field("difficulty", "Difficulty", placeholder="Nothing is there", hint=span),
            real_dice_field(name_dice(sense.dice)),
        ]
        self.ask_to("A Dwarf's sense", "Roll", fields, actions.use_sense, intro=_SECRET)

    def _jewel(self) -> None:
        with self.desk.read() as view:
            kinds: dict[int | None, str] = {each.roll: each.name for each in jewels(view)}
        fields = [
            whole_field("carats", "Carats", placeholder="Roll for me"),
            Choice("jewel_id", "Kind", {None: "Roll", **kinds}),
            Choice("hero_id", "Sold by", {None: "Nobody", **self._scene.names}),
            real_dice_field(f"{name_dice(self._rules.jewels.kind_dice)} for the kind"),
        ]
        intro = "The game's table of kinds is lost, all but a topaz's price. What stands in for it is under Lost rules."
        self.ask_to("Find a jewel", "Value it", fields, actions.find_jewel, intro=intro)

    def _silver(self) -> None:
        fields = [self._scene.who(), whole_field("silver", "Silver", hint="Negative to spend.")]
        self.ask_to("Find or spend silver", "Apply", fields, actions.give_silver)

    def _hoard(self) -> None:
        fields = [
            self._scene.who(),
            Choice("loss", "Charisma lost", {loss: str(loss) for loss in self._rules.hoard.losses}),
            whole_field("silver", "Silver taken", placeholder="None"),
        ]
        self.ask_to("Take from a dragon's hoard", "Take", fields, actions.take_from_hoard)
