"""The campaign's hoards, and what is in the chosen one."""

from functools import partial

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QStackedLayout

from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.land.markets.queries import party_market
from acks_desktop.campaign.magic.treasure import actions, queries
from acks_desktop.campaign.magic.treasure.market import lot_sale
from acks_desktop.campaign.magic.treasure.market_actions import sell_lot
from acks_desktop.campaign.magic.treasure.queries import HeldLot, HoardRow
from acks_desktop.core.explain import STONE, Unit
from acks_desktop.core.money import gold, gp
from acks_desktop.core.numbers import count
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.panels.explaining import WhyPanel
from acks_desktop.ui.panels.magic_items import ask_to_sell
from acks_desktop.ui.panels.magic_market import MagicMarket
from acks_desktop.ui.screens.adventure.giving import ask_to_give
from acks_desktop.ui.screens.adventure.loot import ask_to_carry
from acks_desktop.ui.screens.adventure.party_tab import PartyTab
from acks_desktop.ui.screens.adventure.treasure import dialogs
from acks_desktop.ui.screens.adventure.treasure.planner import Planner
from acks_desktop.ui.widgets.basics import (
    GAP,
    STRETCH,
    Entries,
    button,
    column,
    empty_page,
    holding,
    label,
    menu_button,
    prose,
    row,
    set_entries,
    yielding,
)
from acks_desktop.ui.widgets.fields import Typed
from acks_desktop.ui.widgets.models import Column, Layout, figure_column, gold_column
from acks_desktop.ui.widgets.tables import Table

_SYMBOLS = {
    "coins": "circle-multiple-outline",
    "gem": "diamond-stone",
    "jewelry": "ring",
    "goods": "package-variant-closed",
    "gear": "sword",
    "magic": "creation",
}


def _stone(weight: int) -> str:
    return Unit.STONE.show(weight) if weight >= STONE // 100 else ""


_HOARDS: list[Column[HoardRow]] = [
    Column("Hoard", lambda each: each.name, ink=lambda each: "muted" if not each.lots else ""),
    Column("gp", lambda each: each.value or None, gold, 72, True),
    figure_column("Magic", lambda each: each.magic or None, 52),
]
_LOTS: list[Column[HeldLot]] = [
    Column(
        "What",
        lambda each: f"{each.label}, with {each.bearer}" if each.bearer else each.label,
        symbol=lambda each: _SYMBOLS[each.lot.kind] if each.identified else "eye-off-outline",
    ),
    figure_column("Number", lambda each: each.lot.quantity, 68),
    gold_column("Each", lambda each: each.price or None, 76),
    gold_column("Worth", lambda each: each.worth or None, 84),
    Column("Stone", lambda each: each.lot.weight * each.lot.quantity, _stone, 72, True),
]


class TreasureTab(PartyTab):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.hoard_id = 0
        self.why = WhyPanel(desk, 216)
        self._cards = self.why.cards(3)
        self.hoards = Table("Hoards", Layout(_HOARDS, lambda each: each.id))
        self.lots = Table(
            "Contents", Layout(_LOTS, lambda each: each.id), empty="Nothing is left. Add to it, or delete it."
        )
        self._title = yielding(label("", "title"))
        self._source = label("", "muted")
        self._about = prose("", "muted")
        self._give = button("Give to…", self._ask_to_give, "hand-extended-outline")
        self._lot = menu_button("Selected", {})
        self._add = menu_button("Add", {}, "plus")
        self._hoard = menu_button("Hoard", {})
        self._take = button(
            "Take it home…", lambda: ask_to_carry(self, self.party_id, self.hoard_id), "sack", "primary"
        )
        self._take.setToolTip("The party carries it off, to be divided for XP under Aftermath")
        ways: Entries = {
            "Of a treasure type…": partial(dialogs.ask_to_roll, self, self._show),
            "Of a monster's lair…": partial(dialogs.ask_for_lair, self, self._show),
            "Planned for some monsters…": lambda: Planner(desk, self, self._show).open(),
            "Empty, to fill by hand": lambda: self._show(self.do("Add a hoard", actions.roll_hoard, "")),
        }
        market = partial(button, "Magic market…", lambda: MagicMarket(desk, self).open(), "storefront-outline")
        listing = holding(
            column(
                row(menu_button("New hoard", ways, "dice-multiple-outline"), market()),
                self.hoards.filter_box(),
                self.hoards,
            )
        )
        listing.setFixedWidth(296)
        detail = column(
            row((self._title, 1), self._source, self._hoard),
            row(*((card, 1) for card in self._cards)),
            row(self._add, self._give, self._lot, STRETCH, self._take),
            (self.lots, 1),
            self._about,
        )
        purpose = (
            "Roll a hoard by its type or its monster, then hand out the coins, gems and magic, or take it home for XP."
        )
        first = button("Roll a hoard…", ways["Of a treasure type…"], "dice-multiple-outline", "primary")
        others = menu_button("Another way", dict(list(ways.items())[1:]))
        self._pages = QStackedLayout(self)
        self._pages.addWidget(empty_page("treasure-chest", "No treasure yet", purpose, first, others, market()))
        self._pages.addWidget(holding(row(listing, (detail, 1), self.why, margin=GAP, gap=2 * GAP)))
        self.hoards.picked.connect(lambda each: self._show(each and each.id))
        self.lots.picked.connect(self._offer)
        self.lots.opened.connect(self._ask_to_give)

    def reveal(self, link: Link) -> None:
        if link.subject != Subject.HOARD_LOT:
            self.hoard_id = link.id or self.hoard_id
            return
        with self.desk.read() as view:
            self._show(view.value("SELECT hoard_id FROM hoardlot WHERE id = ?", link.id))
        if self.lots.select(link.id):
            self.lots.picked.emit(self.lots.current())

    def _show(self, hoard_id: int | None) -> None:
        self.hoard_id = hoard_id or self.hoard_id
        with self.desk.read() as view:
            self.fill(view)

    def fill(self, view: View) -> None:
        rows = queries.hoards(view, self.hoard_id)
        self.hoards.show_rows(rows)
        self._pages.setCurrentIndex(int(bool(rows)))
        if not rows:
            return
        self.hoard_id = self.hoard_id if any(each.id == self.hoard_id for each in rows) else rows[0].id
        self.hoards.select(self.hoard_id, reveal=False)
        report = queries.hoard_report(view, self.hoard_id)
        hoard = report.hoard
        hidden = sum(not each.identified for each in report.lots)
        self._title.setText(hoard.name)
        self._source.setText(view.calendar.show(hoard.day))
        worth, weight, magic = self._cards
        worth.show_line(report.value, f"type {hoard.source} averages {gp(report.average)}" if report.average else "")
        weight.show_line(
            report.weight,
            f"{count(sum(each.lot.quantity for each in report.lots if each.lot.kind == 'coins'), 'coin')}",
        )
        magic.show_line(report.magic, f"{hidden} unidentified" if hidden else "")
        self.lots.show_rows(report.lots)
        self._take.setEnabled(bool(self.party_id and report.lots))
        set_entries(self._add, dialogs.additions(self, hoard.id))
        rename = partial(self.ask_to, "Rename the hoard", "Rename", values={"name": hoard.name})
        entries: Entries = {
            "Rename…": lambda: rename([Typed("name", "Name")], actions.rename_hoard, hoard.id),
            "Identify everything": partial(self.do, f"Identify {hoard.name}", actions.identify_hoard, hoard.id),
            "Copy for the players": partial(self._copy, for_players=True),
            "Copy for the judge": partial(self._copy, for_players=False),
            "Delete": partial(self.do, f"Delete {hoard.name}", actions.delete_hoard, hoard.id),
        }
        set_entries(self._hoard, entries)
        self._offer()
        self.why.refresh(None)

    def _copy(self, *, for_players: bool) -> None:
        with self.desk.read() as view:
            treasure = queries.treasure_in(view.for_copy(players=for_players), self.hoard_id)
            QGuiApplication.clipboard().setText(treasure.text)

    def _offer(self) -> None:
        held = self.lots.current()
        self._give.setEnabled(held is not None)
        self._about.setText(held.about if held else "")
        self._about.setVisible(bool(held and held.about))
        if held is None:
            set_entries(self._lot, {})
            return
        name = held.lot.name
        entries = {"Edit…": partial(dialogs.ask_to_edit, self, held)}
        if not held.identified:
            entries["Identify"] = partial(self.do, f"Identify {name}", actions.edit_lot, held.id, identified=True)
        if held.lot.kind == "magic":
            entries["Sell…"] = partial(self._ask_to_sell, held)
        set_entries(self._lot, entries | {"Remove": partial(self.do, f"Remove {name}", actions.remove_lot, held.id)})

    def _ask_to_give(self) -> None:
        if held := self.lots.current():
            ask_to_give(self, held, self.party_id)

    def _ask_to_sell(self, held: HeldLot) -> None:
        with self.desk.read() as view:
            sale = lot_sale(view, held.id)
            market_id = party_market(view, self.party_id)
        ask_to_sell(self, held.lot.name, sale, sell_lot, held.id, market_id)


create = TreasureTab
