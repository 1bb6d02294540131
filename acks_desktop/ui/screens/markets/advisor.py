"""The trade advisor."""

from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial
from typing import Any

from acks_desktop.campaign.adventure.ventures.advice import Advice, Question, advise, explain_tour
from acks_desktop.campaign.adventure.ventures.passages import cell_of
from acks_desktop.campaign.adventure.ventures.prospects import trader_of
from acks_desktop.campaign.adventure.ventures.tour_actions import follow_tour
from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.land.markets.queries import market_names
from acks_desktop.core.errors import Refusal
from acks_desktop.core.explain import Line
from acks_desktop.core.numbers import count
from acks_desktop.rules.ventures.outfits import Outfit
from acks_desktop.store.tables.markets import Market
from acks_desktop.store.tables.ventures import Venture
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.panels.explaining import WhyPanel
from acks_desktop.ui.panels.screen import Screen
from acks_desktop.ui.screens.markets.route_map import RouteMap
from acks_desktop.ui.widgets.basics import GAP, button, column, label, prose, row, show_lines, yielding
from acks_desktop.ui.widgets.fields import Choice, money_field, whole_field
from acks_desktop.ui.widgets.forms import Form
from acks_desktop.ui.widgets.models import Column, Layout, figure_column, gold_column
from acks_desktop.ui.widgets.tables import Table

_ABOUT = (
    "Each tour is played many times by the book's dice: it buys whatever is cheap, sells above cost, and fills the "
    "room that is left with freight and passengers. Weather and monsters are left out."
)
_NO_PROFIT = (
    "Nothing pays on average. Trade routes even out demand nearby, and a large outfit costs much by the day. Prices "
    "vary widely from visit to visit, and the real ones count while a venture is in the market."
)
_NO_MONEY = "The purse is empty. Type a sum to see what it would buy, or fund the venture under its Purse."


class AdvisorScreen(Screen):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._origin = Choice("market_id", "From", {}, searchable=True)
        self._outfit = Choice("outfit", "With", {})
        self.form = Form(
            [self._outfit, self._origin, money_field("purse", "Purse"), whole_field("stone", "Capacity, in stone")], 4
        )
        self._asked: dict[str, Any] = {}
        self._start: Market | None = None
        columns: list[Column[Advice]] = [
            Column("Tour", lambda each: each.name),
            Column("Chiefly", lambda each: each.forecast.cargo, width=230),
            figure_column("Days", lambda each: each.forecast.days, 46),
            gold_column("Profit", lambda each: round(each.forecast.profit, -2), 76),
            gold_column("A day", lambda each: round(each.forecast.a_day, -2), 70),
            figure_column("Loses, %", lambda each: round(100 * each.forecast.risk), 70),
            gold_column("Unsold", lambda each: round(each.forecast.unsold, -2), 76),
        ]
        empty = "No other market is within this outfit's reach."
        self.table = Table("Advice", Layout(columns, lambda each: each.id), empty=empty)
        self.why = WhyPanel(desk, 264)
        self.map = RouteMap()
        self.table.picked.connect(self._show_choice)
        self._bind = button("Follow it", self._follow, "flag-outline", "primary", "The clock then deals and travels")
        self._off_map = label("", "caption")
        self._notice = prose("", "notice")
        page = column(
            self.form,
            self._notice,
            (self.table, 4),
            (self.map, 3),
            yielding(self._off_map),
            row((prose(_ABOUT, "caption"), 1), self._bind),
        )
        self.setLayout(row((page, 1), self.why, margin=2 * GAP, gap=2 * GAP))
        self._outfit.finished.connect(lambda: self._with_view(self._take_outfit))
        for key in ("market_id", "purse", "stone"):
            self.form.fields[key].finished.connect(self._ask_again)

    def _with_view(self, first: Callable[[View], None] | None = None) -> None:
        with self.desk.read() as view:
            if first:
                first(view)
            self._advise(view)

    def _ask_again(self) -> None:
        try:
            if self.form.values() != self._asked:
                self._with_view()
        except Refusal as refusal:
            self.form.show_refusal(refusal)

    def refresh(self, view: View) -> None:
        ventures = {each.id: each.name for each in view.all(Venture, quick="")}
        self._origin.set_options(market_names(view))
        self._outfit.set_options({**ventures, **{key: each.name for key, each in view.book.trade.outfits.items()}})
        if not self._asked or isinstance(self._outfit.value(), int):
            self._take_outfit(view)
        self._advise(view)

    def _take_outfit(self, view: View) -> None:
        """A venture's own purse, free room and next market; or the usual purse for a standard outfit."""
        if isinstance(key := self._outfit.value(), int):
            venture = view.get(Venture, key)
            trader = trader_of(view, venture)
            values = {"purse": trader.purse, "stone": trader.stone}
            place = venture.market_id if venture.arrive_day is None else venture.bound_id
            self.form.reset(values | ({"market_id": place} if place else {}))
        else:
            kind = view.book.trade.outfits[key]
            self.form.reset({"purse": kind.cargo, "stone": Outfit(kind.rig, kind.crew, view.book).capacity.value})

    def _advise(self, view: View) -> None:
        try:
            self._asked = given = self.form.values()
            whose = {"venture_id" if isinstance(given["outfit"], int) else "kind": given["outfit"]}
            self._start = view.get(Market, given["market_id"]) if given["market_id"] else None
            question = Question(given["market_id"], given["purse"], given["stone"], **whose)
            found = advise(view, question) if self._start else []
        except Refusal as refusal:
            self.form.show_refusal(refusal)
            return
        self.form.show_refusal(None)
        self._explained = cache(partial(self._explain, question))
        self.table.show_rows(found)
        notices = []
        if found and found[0].forecast.profit <= 0:
            notices.append(_NO_PROFIT)
        if not given["purse"]:
            notices.append(_NO_MONEY)
        show_lines(self._notice, notices)
        if found:
            self.table.select(self.table.rows.layout.key(found[0]), reveal=False)
        self.map.load(view, self._start)
        self._show_choice()

    def _show_choice(self) -> None:
        advice = self.table.current()
        self.why.follow(self.table, self._line)
        self.map.mark(advice.cells if advice else [], cell_of(self._start) if self._start else None)
        where = "" if advice is None or advice.cells else ", by routes that are not on the map"
        self._off_map.setText(f"{count(round(advice.miles), 'mile')} in all{where}." if advice else "")
        self._bind.setEnabled(advice is not None and isinstance(self._asked["outfit"], int))

    def _line(self) -> Line | None:
        advice = self.table.current()
        if advice and self.desk.book.changes:
            return self._explained(advice.id)
        return advice.forecast.line if advice else None

    def _explain(self, question: Question, tour: tuple[int, ...]) -> Line | None:
        """None if a step has just done away with the tour."""
        with suppress(Refusal, KeyError), self.desk.read() as view:
            return explain_tour(view, question, tour)
        return None

    def _follow(self) -> None:
        if advice := self.table.current():
            venture_id = self._asked["outfit"]
            forecast = advice.forecast
            self.desk.act(
                "Follow advice", lambda tx: follow_tour(tx, venture_id, advice.id, forecast.weeks, forecast.profit)
            )
            self.desk.go(Link(Subject.VENTURE, venture_id))

    def ask_for(self, venture_id: int) -> None:
        self.desk.go(Link(Subject.ADVISOR))
        self._outfit.show_value(venture_id)
        self._with_view(self._take_outfit)

    def here(self) -> Link:
        return Link(Subject.ADVISOR)

    def reveal(self, link: Link) -> None:
        """The id is a market's."""
        if link.id and link.id != self._origin.value():
            self._origin.show_value(link.id)
            self._with_view()
