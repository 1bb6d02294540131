"""A market's demand, layer by layer, and its trade routes."""

from collections.abc import Callable
from functools import partial
from typing import Any

from acks_desktop.campaign.adventure.ventures.passages import cell_of
from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.land.markets import demand_actions, reports, route_actions
from acks_desktop.campaign.land.markets.demand import demand_row
from acks_desktop.campaign.land.markets.queries import market_names
from acks_desktop.campaign.land.markets.reports import GoodDemand
from acks_desktop.campaign.land.markets.routes import Partner, partners, route_courses
from acks_desktop.core.numbers import figure, parse_decimal, signed
from acks_desktop.rules.house_rules.marks import with_marks
from acks_desktop.rules.markets.routes import WAYS
from acks_desktop.store.tables.markets import Market
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.panels.explaining import WhyPanel
from acks_desktop.ui.panels.subjects import ExplainedPage
from acks_desktop.ui.screens.markets.route_map import RouteMap
from acks_desktop.ui.widgets.basics import STRETCH, button, column, label, menu_button, prose, retitle, row, yielding
from acks_desktop.ui.widgets.fields import Choice, Tick, number_field
from acks_desktop.ui.widgets.models import Column, Layout, figure_column, gold_column
from acks_desktop.ui.widgets.tables import Table

_LAYERS = {
    "dice": "Dice",
    "environment": "Setting",
    "land": "Land",
    "race": "Race",
    "routes": "Routes",
    "judge": "Yours",
}


class DemandPage(ExplainedPage[Market]):
    def __init__(self, desk: Desk, why: WhyPanel) -> None:
        super().__init__(desk, why)
        columns: list[Column[GoodDemand]] = [
            Column("Merchandise", lambda each: each.good.name),
            gold_column("Base", lambda each: each.good.price or None, 68),
            *map(self._layer_column, _LAYERS),
            Column(
                "Demand",
                lambda each: each.line.value,
                show=signed,
                width=66,
                right=True,
                ink=lambda each: "good" if each.line.value < 0 else ("accent" if each.line.value > 0 else ""),
                edit=partial(self._set, "total"),
            ),
            Column("Price", lambda each: each.percent, lambda percent: f"{figure(percent, 0)}%", 52, True),
        ]
        self.table = Table("Demand", Layout(columns, lambda each: each.key, hint=lambda each: each.line.account()))
        self.explains(self.table, lambda each: each.line)
        self._setting = prose("", "muted")
        entries: dict[str, Callable[[], object]] = {
            text: partial(lambda *step: self.do(*step, self.subject.id), text, action)
            for text, action in (
                ("Take the setting from the map", demand_actions.suggest_setting),
                ("Roll the dice again", demand_actions.reroll_demand),
                ("Clear what I have typed", demand_actions.clear_demand),
            )
        }
        hint = label(
            "Type in any layer's cell to set it; empty it to go by the book. Low demand is cheap, and high is dear.",
            "caption",
        )
        top = row(
            (self._setting, 1), button("Setting…", self._choose, "image-filter-hdr"), menu_button("More", entries)
        )
        self.setLayout(column(top, self.table, yielding(hint)))

    def _layer_column(self, layer: str) -> Column[GoodDemand]:
        def value(each: GoodDemand) -> float | None:
            return each.layers[layer] if each.layers[layer] or layer in each.edited else None

        def symbol(each: GoodDemand) -> str:
            return "pencil-outline" if layer in each.edited else ""

        return Column(
            _LAYERS[layer],
            value,
            show=signed,
            width=58,
            right=True,
            ink=lambda each: "muted" if layer not in each.edited else "",
            symbol=symbol,
            edit=partial(self._set, layer),
        )

    def fill(self, view: View) -> None:
        self._row = demand_row(view, self.subject.id)
        self._setting.setText(reports.setting_of(view, self._row))
        self.table.show_rows(reports.demand_report(view, self.subject.id))

    def _set(self, layer: str, each: GoodDemand, typed: str) -> None:
        value = float(parse_decimal(typed)) if typed.strip() else None
        self.do(f"{self.subject.name}: demand", demand_actions.set_demand, self.subject.id, each.key, layer, value)

    def _choose(self) -> None:
        def choose(tx: Tx, land_value: int, race: str, **given: Any) -> None:
            features = [given["age"], *(key for key in waters if given[key]), given["climate"], given["elevation"]]
            demand_actions.choose_setting(tx, self.subject.id, features, land_value, race)

        rules = self.book.demand
        own = self._row.features.split()
        waters = rules.features["water"]
        kinds = ("age", "climate", "elevation")
        fields = [
            *(Choice(kind, kind.title(), rules.features[kind]) for kind in kinds),
            *(Tick(key, name) for key, name in waters.items()),
            Choice("land_value", "Land value", {value: f"{value} gp" for value in rules.land}),
            Choice("race", "People", {"": "Human"} | {key: each.name for key, each in rules.races.items()}),
        ]
        values = {kind: next((key for key in own if key in rules.features[kind]), "") for kind in kinds}
        intro = "Until you choose, these follow the map and the market's domain."
        self.ask_to(
            f"The setting of {self.subject.name}",
            "Apply",
            fields,
            choose,
            values=self._row.model_dump() | values | {key: key in own for key in waters},
            intro=intro,
        )


class RoutesPage(ExplainedPage[Market]):
    def __init__(self, desk: Desk, why: WhyPanel) -> None:
        super().__init__(desk, why)
        classes = desk.book.markets.classes
        self._leader_id: int | None = None
        columns: list[Column[Partner]] = [
            Column("To", lambda each: each.market.name),
            Column("Class", lambda each: each.market.market_class, lambda size: classes[size - 1], 50, True),
            figure_column("Miles", lambda each: each.route.miles),
            Column("Way", lambda each: WAYS[each.route.way] + (", by hand" if each.route.by_hand else ""), width=176),
            Column("Effect", self._effect, width=150, ink=lambda each: "bad" if each.route.closed else ""),
        ]
        empty = "No market is within range by a road, trail, river or sea."
        self.table = Table("Trade routes", Layout(columns, lambda each: each.route.id), empty=empty)
        self.map = RouteMap()
        self._range = prose("", "caption")
        self.explains(
            self.table, lambda each: with_marks(partial(reports.explain_route, self.subject, each), desk.book)
        )
        self.table.opened.connect(lambda each: desk.go(Link(Subject.MARKET, each.market.id)))
        self.table.settled.connect(self._show_choice)
        self._close = button("Close it", self._close_or_open, "cancel")
        remove = button(
            "Remove it",
            lambda: self.do("Remove a route", route_actions.remove_route, self.table.chosen().route.id),
            "close",
        )
        self.table.enables(self._close)
        self.table.enables(remove, when=lambda each: each.route.by_hand)
        self.setLayout(
            column(
                row(button("Lay a route…", self._lay, "plus"), self._close, remove, STRETCH),
                (self.table, 2),
                (self.map, 3),
                self._range,
            )
        )

    def _effect(self, each: Partner) -> str:
        return "Closed" if each.route.closed else ("Sets the trend here" if each.market.id == self._leader_id else "")

    def fill(self, view: View) -> None:
        market = self.subject
        leader = reports.leader_of(view, self.subject)
        self._leader_id = leader.id if leader else None
        self._courses = route_courses(view, market.map_id, market.id) if market.map_id else []
        self.table.show_rows(partners(view, market.id))
        rules = view.book.demand
        size = market.market_class - 1
        self._range.setText(
            f"Its range is {rules.road_range[size]} miles by road, and {rules.water_range[size]} by water. "
            "A way must run through its own hex."
        )
        self.map.load(view, market, self._courses)

    def _show_choice(self) -> None:
        each = self.table.current()
        retitle(self._close, "Open it" if each and each.route.closed else "Close it")
        goal = cell_of(each.market) if each and each.market.map_id == self.subject.map_id else None
        way = next(
            (
                cells[:: 1 if cells[-1] == goal else -1]
                for _, _, cells, _ in self._courses
                if goal in (cells[0], cells[-1])
            ),
            [],
        )
        self.map.mark(way, cell_of(self.subject), [cell for course in self._courses for cell in course.cells])

    def _close_or_open(self) -> None:
        route = self.table.chosen().route
        self.do(
            "Open a route" if route.closed else "Close a route", route_actions.close_route, route.id, not route.closed
        )

    def _lay(self) -> None:
        with self.desk.read() as view:
            others = {key: name for key, name in market_names(view).items() if key != self.subject.id}
        fields = [
            Choice("other_id", "To", others, searchable=True),
            number_field("miles", "Miles"),
            Choice("way", "Way", WAYS),
        ]
        intro = "For a market beyond the map, or a way that the map does not show. Ventures can follow it."
        self.ask_to("Lay a trade route", "Lay it", fields, route_actions.lay_route, self.subject.id, intro=intro)
