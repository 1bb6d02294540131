"""The ventures, beside one venture's market, cargo, journey and accounts."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QStackedWidget

from acks_desktop.campaign.adventure.ventures import accounts, actions, queries
from acks_desktop.campaign.adventure.ventures.company_and_cargo import company_of, load_of, outfit_of, running_costs
from acks_desktop.campaign.adventure.ventures.queries import ListedVenture
from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.naming import names_by_id
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.land.markets.queries import market_names
from acks_desktop.campaign.records.ledger.queries import explain_balance
from acks_desktop.core.explain import Line, Unit, tally
from acks_desktop.core.money import gp
from acks_desktop.store.tables.ventures import Expedition, Venture
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.panels.purse import PursePage
from acks_desktop.ui.panels.screen import ListScreen, Pages
from acks_desktop.ui.screens.markets.cargo import CustomersPage, JourneyPage, ManifestPage
from acks_desktop.ui.screens.markets.outfit import AccountsPage, OutfitPage, QuickPage
from acks_desktop.ui.screens.markets.prices import PricesPage
from acks_desktop.ui.screens.markets.visit import VisitPage
from acks_desktop.ui.widgets.basics import button, column, empty_page, holding, label, menu_button, row, yielding
from acks_desktop.ui.widgets.fields import Choice, Tick, Typed, money_field
from acks_desktop.ui.widgets.forms import ask
from acks_desktop.ui.widgets.models import Column, Layout
from acks_desktop.ui.widgets.tables import Table

_TABS = {
    "Market": VisitPage,
    "Prices": PricesPage,
    "Manifest": ManifestPage,
    "Journey": JourneyPage,
    "Passengers": CustomersPage,
    "Accounts": AccountsPage,
    "Outfit": OutfitPage,
}


class VentureList(ListScreen[ListedVenture]):
    subject = Subject.VENTURE
    advice_wanted = Signal(int)

    def __init__(self, desk: Desk) -> None:
        layout = Layout[ListedVenture](
            [Column("Venture", lambda each: each.name)],
            lambda each: each.id,
            hint=lambda each: f"{each.name}\n{each.where}",
        )
        super().__init__(desk, Table("Ventures", layout))
        self._name = yielding(label("", "title"))
        self._where = yielding(label("", "muted"))
        self._cards = self.why.cards(4)
        pages: dict[str, Callable[[], Any]] = {title: partial(page, desk, self.why) for title, page in _TABS.items()}
        self.pages = Pages[Venture](
            pages | {"Purse": partial(PursePage, desk, lambda each: each.purse_id)}, self.refresh_detail
        )
        self._quick = QuickPage(desk, self.why)
        self._body = QStackedWidget()
        self._body.addWidget(holding(column(row(*((card, 1) for card in self._cards)), (self.pages, 1))))
        self._body.addWidget(self._quick)
        self._advise = button(
            "What pays from here?", lambda: self.advice_wanted.emit(self.current_id), "lightbulb-on-outline"
        )
        self._met = button("Play its encounter", self._play_encounter, "sword-cross", "primary")
        wind_up = {
            "Wind it up": lambda: desk.act("Wind up a venture", partial(actions.wind_up, venture_id=self.current_id))
        }
        self.arrange(
            column(
                row((self.table.filter_box(), 1), button("", self._fit_out, "plus", hint="New venture…")), self.table
            ),
            column(
                column(
                    row((self._name, 1), self._met, self._advise, menu_button("Manage", wind_up)), self._where, gap=0
                ),
                (self._body, 1),
            ),
            empty_page(
                "sail-boat",
                "No ventures yet",
                "A caravan or a ship buys where goods are cheap and sells where they are dear, and carries passengers "
                "and freight. The clock moves it, and pays its crew.",
                button("New venture…", self._fit_out, "plus", "primary"),
            ),
            184,
        )

    def load_rows(self, view: View) -> list[ListedVenture]:
        return queries.ventures(view)

    def show_detail(self, view: View, row_id: int) -> None:
        venture = view.get(Venture, row_id)
        listed = next(each for each in self.table.rows.rows if each.id == row_id)
        company = ", ".join(each.name for each in company_of(view, venture).members)
        due = f"arrives on {view.calendar.show(venture.arrive_day)}" if venture.arrive_day is not None else ""
        self._name.setText(venture.name)
        self._where.setText(" · ".join(filter(None, (listed.where, due, company))))
        has_met = queries.party_at_encounter(view, row_id) is not None
        self._met.setVisible(has_met)
        self._advise.setVisible(not (venture.quick or has_met))
        self._body.setCurrentIndex(int(bool(venture.quick)))
        if venture.quick:
            self._quick.show_subject(view, venture)
        else:
            self._show_cards(view, venture)
            self.pages.show_subject(view, venture)
        self.why.refresh(None)

    def _play_encounter(self) -> None:
        with self.desk.read() as view:
            party_id = queries.party_at_encounter(view, self.current_id)
        self.desk.go(Link(Subject.ENCOUNTER, party_id))

    def _show_cards(self, view: View, venture: Venture) -> None:
        purse, load, daily, profit = self._cards
        purse.show_line(explain_balance(view, venture.purse_id, "Purse"))
        weight = load_of(view, venture)
        outfit = outfit_of(view, venture)
        load.show_line(
            weight, f"of {outfit.capacity.text} stone" + (": overloaded" if outfit.overload(weight.value) else "")
        )
        costs = [
            Line(each.label, -each.value, Unit.MONEY, each.why, marks=each.all_marks)
            for each in running_costs(view, venture, 1)
        ]
        expedition = view.first(Expedition, venture_id=venture.id, ended=None)
        line = tally(
            "Costs a day",
            costs,
            Unit.MONEY,
            why="Paid weekly, and at each deal, during an expedition.",
            rule="Market and Merchants",
        )
        daily.show_line(line, "" if expedition else "once under way")
        if expedition:
            profit.show_line(
                accounts.profit_of(view, expedition),
                f"since {view.calendar.show(expedition.began)}",
                caption="Profit so far",
            )
        else:
            profit.show_line(
                Line("Profit so far", 0, why="An expedition begins on entering a market or setting out.", word="—"),
                "on no expedition",
            )

    def _fit_out(self) -> None:
        def submit(given: dict[str, Any]) -> None:
            self.desk.go(
                Link(Subject.VENTURE, self.desk.act("Fit out a venture", lambda tx: actions.fit_out(tx, **given)))
            )

        with self.desk.read() as view:
            leaders: dict[Any, str] = names_by_id(view, "character")
            markets = market_names(view)
        kinds = {key: f"{each.name} ({gp(each.price)})" for key, each in self.desk.book.trade.kinds.items()}
        fields = [
            Typed("name", "Name"),
            Choice("kind", "Outfit", kinds | {"": "Nothing yet"}),
            Choice("leader_id", "Leader", leaders | {None: "Nobody on the roster"}, searchable=True),
            Choice("market_id", "At", markets, searchable=True),
            money_field("capital", "Capital, from the leader's purse", placeholder="None"),
            Tick("buy", "The leader buys the outfit"),
            Tick("quick", "Use the table of averages", hint="For an NPC: it earns the table's profit each month."),
        ]
        ask(self, "Fit out a venture", "Fit out", fields, submit, {"leader_id": next(iter(leaders), None)})
