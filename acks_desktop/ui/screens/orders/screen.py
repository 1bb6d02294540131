"""One page of orders for each player."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QStackedLayout, QTabBar

from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.records.journal.players import Player, players
from acks_desktop.campaign.reference.orders.actions import carry_out
from acks_desktop.campaign.reference.orders.lines import OrderLine, Section
from acks_desktop.campaign.reference.orders.sheets import changes_for, given_this_month, order_sheet
from acks_desktop.core.errors import ItemRefusal, Refusal
from acks_desktop.rules.rulebook import Rulebook
from acks_desktop.ui.commands import Commands
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.importing import Slice
from acks_desktop.ui.loading import rule_tables, sheet_rules
from acks_desktop.ui.panels.screen import Screen
from acks_desktop.ui.widgets.basics import (
    GAP,
    button,
    column,
    empty_page,
    finish_editing,
    holding,
    label,
    literal,
    prose,
    row,
    yielding,
)
from acks_desktop.ui.widgets.grid import Grid
from acks_desktop.ui.widgets.models import Cell, Column, Layout


class _Row(NamedTuple):
    """A line of orders, or the heading of some."""

    key: str
    name: str
    now: str = ""
    given: str = ""
    hint: str = ""
    line: OrderLine | None = None
    link: Link | None = None


def _rows(sections: list[Section], given: dict[str, list[str]]) -> Iterator[_Row]:
    for place, section in enumerate(sections):
        yield _Row(str(place), "  ·  ".join(filter(None, (section.title, section.aside))), link=section.link)
        for line in section.lines:
            so_far = "; ".join(" ".join(each.split()) for each in given.get(line.key, ()))
            yield _Row(line.key, f"    {section.name_of(line)}", line.now, so_far, line.hint, line, section.link)


_COLUMNS: list[Column[_Row]] = [
    Column("Order", lambda each: each.name, width=290),
    Column("Now", lambda each: each.now, width=170),
    Column(
        "New order",
        lambda each: "",
        width=210,
        typed_in=lambda each: each.line is not None,
        options=lambda each: each.line.options if each.line else (),
    ),
    Column("Given this month", lambda each: each.given, ink=lambda _: "accent"),
    Column("Bear in mind", lambda each: each.hint, width=300, ink=lambda _: "muted"),
]
_TYPED = 2


class OrdersScreen(Screen):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._players: list[Player] = []
        commands = Commands(desk, self)
        self._title = yielding(label("", "title"))
        self._tabs = QTabBar(expanding=False, drawBase=False)
        self._tabs.setAccessibleName("Players")
        layout = Layout(
            _COLUMNS,
            lambda each: each.key,
            hint=lambda each: "\n".join(filter(None, (each.name.strip(), each.now, each.given, each.hint))),
            is_bold=lambda each: each.line is None,
        )
        self.grid = Grid("Orders", layout, self._give, sortable=False)
        self.grid.offer("Go to it", self._go_to_subject)
        heading = row(
            (self._title, 1),
            button("Read returned forms…", commands.import_orders, "file-import-outline", "primary"),
            button("Packets…", lambda: commands.export_packets(self._player.ids(Subject.CHARACTER)), "file-pdf-box"),
        )
        how = "Type an order and press Enter, with semicolons between several. Or drop the returned PDFs on the window."
        page = column(heading, column(self._tabs, (self.grid, 1), gap=0), prose(how, "muted"), margin=2 * GAP)
        self._pages = QStackedLayout(self)
        self._pages.addWidget(
            empty_page(
                "email-edit-outline",
                "No players yet",
                "Each player has a page here, with orders for all that he or she controls. Name each character's "
                "player on the Roster, under Details.",
                button(
                    "Go to the Roster", lambda: desk.go(Link(Subject.CHARACTER)), "account-group-outline", "primary"
                ),
            )
        )
        self._pages.addWidget(holding(page))
        self._tabs.currentChanged.connect(self._turn)

    @property
    def _player(self) -> Player:
        return self._players[self._tabs.currentIndex()]

    def _turn(self) -> None:
        finish_editing()
        self.refresh_now()
        self.grid.scrollToTop()
        self.grid.setFocus()

    def refresh(self, view: View) -> None:
        self._players = players(view)
        self._pages.setCurrentIndex(int(bool(self._players)))
        if not self._players:
            return
        self._name_tabs()
        self._title.setText(f"Orders for {view.calendar.show_month(view.settings.open_month)}")
        rows = list(_rows(order_sheet(view, self._player).sections, given_this_month(view)))
        self.grid.show_rows(rows)
        for place, each in enumerate(rows):
            self.grid.setFirstColumnSpanned(place, self.grid.rootIndex(), each.line is None)
        if self.grid.current() is None:
            self.grid.go_to(rows[1].key, _TYPED)

    def _name_tabs(self) -> None:
        with QSignalBlocker(self._tabs):
            while self._tabs.count() > len(self._players):
                self._tabs.removeTab(self._tabs.count() - 1)
            for place, player in enumerate(self._players):
                if place == self._tabs.count():
                    self._tabs.addTab("")
                self._tabs.setTabText(place, literal(player.name[:40]))

    def _go_to_subject(self) -> None:
        if link := self.grid.chosen().link:
            self.desk.go(link)

    def _give(self, cells: Sequence[Cell[_Row]]) -> None:
        player = self._player

        def give(tx: Tx) -> None:
            lines = order_sheet(tx, player).lines
            for index, cell in enumerate(cells):
                try:
                    if cell.row.key not in lines:
                        raise Refusal(f"That is no longer among the orders of {player.name}.")
                    line = lines[cell.row.key]
                    changes = changes_for(tx, line, cell.typed)
                    carry_out(tx, changes)
                except Refusal as refusal:
                    raise ItemRefusal(refusal, index) from None
                tx.outcome.warnings[:0] = [each.sentence for each in changes if line.kind == "list"]

        self.desk.act(f"Orders from {player.name}", give)


def first_uses(book: Rulebook) -> Iterator[Slice]:
    yield from sheet_rules(book)
    yield from rule_tables(book, "domains", "hirelings", "research")


create = OrdersScreen
