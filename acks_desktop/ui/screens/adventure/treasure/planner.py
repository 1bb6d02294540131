"""Choosing the treasure type that suits the monsters of a dungeon."""

from typing import NamedTuple

from PySide6.QtWidgets import QWidget

from acks_desktop.campaign.base.validation import checked, whole
from acks_desktop.campaign.magic.treasure.actions import MOST_ROLLED, roll_hoard
from acks_desktop.campaign.people.bestiary.queries import bestiary
from acks_desktop.core.errors import Refusal
from acks_desktop.core.money import gp
from acks_desktop.rules.tables.bestiary import Monster
from acks_desktop.rules.treasure.planning import nearest_type, planned_value
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.screens.adventure.treasure.dialogs import Show, special_tick
from acks_desktop.ui.widgets.basics import STRETCH, button, column, prose, row
from acks_desktop.ui.widgets.fields import Choice, Typed, whole_field
from acks_desktop.ui.widgets.forms import Dialog, Form
from acks_desktop.ui.widgets.models import Column, Layout, figure_column
from acks_desktop.ui.widgets.tables import Table

_CATEGORIES = {"": "Whichever is nearest", "hoarder": "Hoarded", "raider": "Raided", "incidental": "Left by chance"}


class _Stocked(NamedTuple):
    monster: Monster
    number: int


_COLUMNS: list[Column[_Stocked]] = [
    Column("Monster", lambda each: each.monster.name),
    figure_column("Number", lambda each: each.number, 72),
    figure_column("XP", lambda each: each.number * each.monster.xp, 88),
]


class Planner(Dialog):
    def __init__(self, desk: Desk, parent: QWidget, show: Show) -> None:
        self._desk = desk
        self._show = show
        with desk.read() as view:
            self._monsters = bestiary(view)
        names = {key: each.name for key, each in self._monsters.items()}
        self._stocked: dict[str, _Stocked] = {}
        self._adding = Form([Choice("key", "Monster", names, searchable=True), whole_field("number", "Number")])
        self._table = Table(
            "Monsters", Layout(_COLUMNS, lambda each: each.monster.key), empty="Add the monsters of the area."
        )
        self._table.setFixedHeight(168)
        fields = [
            Choice("category", "How it was gathered", _CATEGORIES),
            Typed("name", "Name", placeholder="By its type"),
            special_tick(),
        ]
        self._form = Form(fields, 3)
        self._verdict = prose("", "notice")
        buttons = column(STRETCH, row(button("Add", self._add, "plus"), button("Remove", self._remove)))
        body = (row((self._adding, 1), buttons), self._table, self._form, self._verdict)
        super().__init__(parent, "Planned treasure", "Roll", self._roll, *body, width=720)
        self._adding.show_values({"number": 1})
        self._form.typing.connect(self._update)
        self._update()

    def _add(self) -> None:
        try:
            given = checked(self._adding.values(), {"key": str, "number": whole("The number", 1, 100 * MOST_ROLLED)})
        except Refusal as refusal:
            return self.show_refusal(refusal)
        self.show_refusal(None)
        before = self._stocked[given["key"]].number if given["key"] in self._stocked else 0
        self._stocked[given["key"]] = _Stocked(self._monsters[given["key"]], before + given["number"])
        return self._update()

    def _remove(self) -> None:
        for each in self._table.selected():
            del self._stocked[each.monster.key]
        self._update()

    def _update(self) -> None:
        rules = self._desk.book.treasure
        target = planned_value(sum(each.number * each.monster.xp for each in self._stocked.values()), rules)
        self._letter = nearest_type(target.value, rules, self._form.fields["category"].value())
        nearest = rules.types[self._letter]
        self._table.show_rows(list(self._stocked.values()))
        self._verdict.setText(
            f"{target.why} That is {target.text}, and the nearest type is {self._letter}: "
            f"{nearest.category}, {gp(nearest.average)} on average."
        )
        self._verdict.setVisible(bool(self._stocked))
        self.main_button.setEnabled(bool(self._stocked))

    def _roll(self) -> None:
        given = self._form.values()
        self._show(
            self._desk.act(
                "Roll a hoard", lambda tx: roll_hoard(tx, self._letter, given["name"], special=given["special"])
            )
        )
