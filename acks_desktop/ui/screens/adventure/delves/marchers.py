"""The party in its marching order, with hit points. Whoever is selected makes the next throw."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtWidgets import QWidget

from acks_desktop.campaign.adventure.delves.move_actions import set_marching_order
from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.people.parties.company import Fellow
from acks_desktop.core.numbers import figure
from acks_desktop.rules.roster.statistics import hit_points
from acks_desktop.ui.screens.adventure.party_tab import PartyTab
from acks_desktop.ui.widgets.basics import STRETCH, button, column, row
from acks_desktop.ui.widgets.models import Column, Layout
from acks_desktop.ui.widgets.tables import Table

_THROWS = ("hear_noise", "secret_doors", "notice_secret_doors", "find_traps", "open_locks", "open_doors")


class Marcher(NamedTuple):
    id: int
    rank: int
    name: str
    hp: int
    most: int
    feet: int

    @property
    def health(self) -> str:
        return "bad" if self.hp * 2 <= self.most else ""


class Marchers(QWidget):
    def __init__(self, tab: PartyTab) -> None:
        super().__init__()
        self._tab = tab
        self._fellows: dict[int, Fellow] = {}
        columns: list[Column[Marcher]] = [
            Column("", lambda each: each.rank, width=24, right=True, ink=lambda _: "muted"),
            Column("Marching order", lambda each: each.name, ink=lambda each: "muted" if each.hp <= 0 else ""),
            Column("hp", lambda it: f"{figure(it.hp)}/{it.most}", width=54, right=True, ink=lambda it: it.health),
            Column("Feet", lambda each: each.feet, width=42, right=True),
        ]
        self.table = Table("Marching order", Layout(columns, lambda each: each.id, hint=self._throws), sortable=False)
        self.table.opened.connect(lambda each: tab.desk.go(Link(Subject.CHARACTER, each.id)))
        moves = [
            button("", partial(self._move, -1), "arrow-up", "quiet", "Move forward in the order"),
            button("", partial(self._move, 1), "arrow-down", "quiet", "Move back in the order"),
        ]
        self.table.enables(*moves)
        nobody = button("Select nobody", self.table.clearSelection, role="quiet", hint="The order then says who tries")
        self.setLayout(column((self.table, 1), row(*moves, STRETCH, nobody, gap=2), gap=2))

    @property
    def chosen(self) -> list[int]:
        return [each.id for each in self.table.selected()]

    def show_order(self, order: Sequence[Fellow]) -> None:
        abreast = self._tab.desk.book.travel.dungeon.abreast
        self._fellows = {each.id: each for each in order}
        rows = []
        for place, each in enumerate(order):
            most = hit_points(each.who).value
            feet = each.movement.exploration.value
            rows.append(Marcher(each.id, place // abreast + 1, each.name, most - each.character.damage, most, feet))
        self.table.show_rows(rows)

    def _throws(self, marcher: Marcher) -> str:
        throws = self._fellows[marcher.id].throws
        lines = (throws[key] for key in _THROWS if key in throws)
        return "\n".join(f"{each.label} {each.text}: {'; '.join(each.account().splitlines())}" for each in lines)

    def _move(self, by: int) -> None:
        order = list(self._fellows)
        moved = self.table.chosen().id
        place = order.index(moved)
        order.insert(max(0, place + by), order.pop(place))
        self._tab.do("Change the marching order", set_marching_order, order)
