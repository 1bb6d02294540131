"""The markets, beside one market's demand and routes."""

from collections.abc import Callable
from functools import partial

from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.land.markets import actions, reports
from acks_desktop.campaign.land.markets.reports import ListedMarket
from acks_desktop.campaign.land.markets.route_actions import trace_routes
from acks_desktop.campaign.land.markets.routes import are_stale
from acks_desktop.store.tables.markets import Market
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.panels.market_form import ask_for_market
from acks_desktop.ui.panels.screen import ListScreen, Pages
from acks_desktop.ui.screens.markets.demand import DemandPage, RoutesPage
from acks_desktop.ui.widgets.basics import (
    STRETCH,
    button,
    column,
    empty_page,
    holding,
    label,
    menu_button,
    prose,
    refill,
    row,
    yielding,
)
from acks_desktop.ui.widgets.models import Column, Layout
from acks_desktop.ui.widgets.tables import Table

_SYMBOLS = {Subject.DOMAIN: "castle", Subject.MARKET_ON_MAP: "map-marker-outline", Subject.SYNDICATE: "domino-mask"}


class MarketList(ListScreen[ListedMarket]):
    subject = Subject.MARKET

    def __init__(self, desk: Desk) -> None:
        classes = desk.book.markets.classes
        columns: list[Column[ListedMarket]] = [
            Column("Market", lambda each: each.name),
            Column("Class", lambda each: each.market_class, lambda size: classes[size - 1], 50, True),
        ]
        super().__init__(desk, Table("Markets", Layout(columns, lambda each: each.id)))
        self._shown = Market(name="", market_class=1)
        self._name = yielding(label("", "title"))
        self._links = row(gap=4)
        stale = prose(
            "The map has changed. With this many markets, routes follow it when the clock next moves.", "notice"
        )
        self._stale_notice = holding(row((stale, 1), button("Trace the routes", self._trace, "routes", "primary")))
        self.pages = Pages[Market](
            {"Demand": partial(DemandPage, desk, self.why), "Trade routes": partial(RoutesPage, desk, self.why)},
            self.refresh_detail,
        )
        entries: dict[str, Callable[[], object]] = {
            "Name, class and place…": lambda: self._ask(self._shown),
            "Trace all trade routes": self._trace,
            "Delete this market": lambda: desk.act(
                f"Delete {self._shown.name}", partial(actions.delete_market, market_id=self.current_id)
            ),
        }
        advise = button(
            "What pays from here?", lambda: desk.go(Link(Subject.ADVISOR, self.current_id)), "lightbulb-on-outline"
        )
        self.arrange(
            column(row((self.table.filter_box(), 1), button("", self._ask, "plus", hint="New market…")), self.table),
            column(
                column(row((self._name, 1), advise, menu_button("Manage", entries)), self._links, gap=0),
                self._stale_notice,
                (self.pages, 1),
            ),
            empty_page(
                "scale-balance",
                "No markets yet",
                "Every town has a market, with its own demand for each kind of merchandise. Trade routes join those "
                "that roads and waters bring within range.",
                button("New market…", self._ask, "plus", "primary"),
                button("Open one in each settlement", self._trace, "routes"),
            ),
            184,
        )

    def _ask(self, market: Market | None = None) -> None:
        ask_for_market(self.desk, self, market, lambda row_id: self.desk.go(Link(Subject.MARKET, row_id)))

    def _trace(self) -> None:
        self.desk.act_at_length("Trace the trade routes", trace_routes)

    def load_rows(self, view: View) -> list[ListedMarket]:
        self._stale_notice.setVisible(are_stale(view))
        rows = reports.markets(view)
        self.current_id = self.current_id or min((each.id for each in rows), default=0)
        return rows

    def show_detail(self, view: View, row_id: int) -> None:
        self._shown = market = view.get(Market, row_id)
        self._name.setText(market.name)
        links = [
            button(text[:30], partial(self.desk.go, link), _SYMBOLS[link.subject], "link")
            for text, link in reports.ties(view, market)
        ]
        refill(
            self._links, label(f"Class {view.book.markets.classes[market.market_class - 1]}", "muted"), *links, STRETCH
        )
        self.pages.show_subject(view, market)
        self.why.refresh(None)
