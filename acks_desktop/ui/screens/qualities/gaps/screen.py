"""The numbers that the surviving rules lack, each marked with where it came from."""

from functools import partial

from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.qualities.gap_actions import edit_jewel, fill_gap
from acks_desktop.campaign.qualities.gaps import Filled, JewelRow, jewels, lost_numbers
from acks_desktop.core.numbers import figure
from acks_desktop.qualities.game import OWN, stand_in
from acks_desktop.qualities.tables import standard_rules
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.panels.screen import Screen
from acks_desktop.ui.panels.working import Acting
from acks_desktop.ui.widgets.basics import GAP, STRETCH, button, column, label, prose, row
from acks_desktop.ui.widgets.fields import Typed, whole_field
from acks_desktop.ui.widgets.models import Column, Layout, figure_column
from acks_desktop.ui.widgets.tables import Table

_NUMBERS: list[Column[Filled]] = [
    Column("Topic", lambda each: each.gap.topic, width=116, ink=lambda _: "muted"),
    Column("Number", lambda each: each.gap.name, width=270),
    figure_column("Value", lambda each: each.number.value, 64),
    Column(
        "Source",
        lambda each: each.number.source,
        width=108,
        ink=lambda each: "accent" if each.number.source != OWN else "",
    ),
    Column("Note", lambda each: each.gap.note if each.number.source != OWN else "", ink=lambda _: "muted"),
]
_JEWELS: list[Column[JewelRow]] = [
    Column("2d6", lambda each: each.roll, width=40, right=True),
    Column("Kind", lambda each: each.name, width=96),
    figure_column("Silver a carat", lambda each: each.silver, 88),
    Column("Source", lambda each: each.source, ink=lambda each: "accent" if each.source != OWN else ""),
]
_ABOUT = (
    "Only part of it survives. A second-hand number is from another edition or a review, and an assumed one is this "
    "program's guess. Change any of them."
)


class GapsScreen(Screen):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.numbers = Table("Lost numbers", Layout(_NUMBERS, lambda each: each.key))
        self.jewels = Table("Jewels", Layout(_JEWELS, lambda each: each.roll))
        self.numbers.opened.connect(self._fill)
        self.jewels.opened.connect(self._change_jewel)
        fill = button("Fill in…", self._fill, "pencil-outline")
        change = button("Change…", self._change_jewel, "pencil-outline")
        self._acting = Acting(desk)
        self._acting.setLayout(
            row(
                (column(row(label("Numbers", "heading"), STRETCH, fill), self.numbers), 2),
                (column(row(label("Jewels", "heading"), STRETCH, change), self.jewels), 1),
                gap=2 * GAP,
            )
        )
        about = prose(f"{standard_rules().credit} {_ABOUT}", "muted")
        self.setLayout(column(label("Lost rules", "title"), about, (self._acting, 1), margin=2 * GAP))

    def refresh(self, view: View) -> None:
        self.numbers.show_rows(lost_numbers(view))
        self.jewels.show_rows(jewels(view))
        for table in (self.numbers, self.jewels):
            if not table.currentIndex().isValid():
                table.setCurrentIndex(table.rows.index(0, 0))

    def _fill(self) -> None:
        key, gap, number = self.numbers.current() or self.numbers.rows.rows[0]
        standing = stand_in(gap)
        usual = "Blank" if standing.value is None else f"{figure(standing.value)}{standing.mark}"
        fields = [
            whole_field("value", "Your value", placeholder=usual, hint="Leave it empty to have none of your own.")
        ]
        own = {"value": number.value if number.source == OWN else None}
        self._acting.ask_to(gap.name, "Apply", fields, partial(fill_gap, key=key), values=own, intro=gap.note)

    def _change_jewel(self) -> None:
        jewel = self.jewels.current() or self.jewels.rows.rows[0]
        fields = [Typed("name", "Kind"), whole_field("silver", "Silver a carat")]
        change = partial(edit_jewel, jewel_id=jewel.roll)
        self._acting.ask_to(f"The jewel for a roll of {jewel.roll}", "Apply", fields, change, values=jewel._asdict())


create = GapsScreen
