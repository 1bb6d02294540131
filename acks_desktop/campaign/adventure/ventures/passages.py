"""The ways from one market to others, for a caravan or a fleet."""

from collections.abc import Sequence
from typing import NamedTuple

from acks_desktop.campaign.base.marking import marks_house_rules
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.land.markets.routes import partners
from acks_desktop.campaign.records.maps.country import country_of
from acks_desktop.core.errors import Refusal
from acks_desktop.core.explain import Line
from acks_desktop.core.hexes import Cell
from acks_desktop.rules.travel.pace import journey_days
from acks_desktop.rules.travel.routes import Country, HexStep, Means, fastest_route, routes_from
from acks_desktop.rules.ventures.outfits import days_for
from acks_desktop.store.tables.markets import Market


class Passage(NamedTuple):
    days: Line
    miles: float
    cells: list[Cell]  # none, if it is on no map
    navigation: Sequence[str] = ()  # for each step, its row of the navigation table, or "" on a road (ruling T6)


def cell_of(market: Market) -> Cell:
    return market.col or 0, market.row or 0


def _laid_by_hand(view: View, origin: Market, means: Means) -> dict[int, Passage]:
    unfit = "road" if means.mode == "water" else "water"
    return {
        market.id: Passage(days_for(route.miles, means, view.book), route.miles, [])
        for route, market in partners(view, origin.id)
        if route.by_hand and route.way != unfit
    }


def _navigation_row(country: Country, means: Means, step: HexStep) -> str:
    if means.mode == "water" and not country.is_water(step.cell):
        return country.rules.sea.river
    return "" if step.way and means.mode == "land" else country.maps.terrains[step.terrain].navigation


@marks_house_rules
def passage(view: View, origin: Market, goal: Market, means: Means, miles: float | None = None) -> Passage:
    """By the miles that the judge gives, or a route laid by hand, or else the fastest way on the map."""
    if miles:
        return Passage(days_for(miles, means, view.book), miles, [])
    if laid := _laid_by_hand(view, origin, means).get(goal.id):
        return laid
    if not origin.map_id or origin.map_id != goal.map_id:
        way = "by water" if means.mode == "water" else "by road"
        raise Refusal(f"No map or route leads from {origin.name} to {goal.name} {way}. Give the miles.", field="miles")
    country = country_of(view, origin.map_id)
    route = fastest_route(country, means, [cell_of(origin), cell_of(goal)])
    rows = [_navigation_row(country, means, step) for step in route.steps]
    return Passage(journey_days(route, means, view.book), route.miles, route.cells, rows)


@marks_house_rules
def passages(view: View, origin: Market, goals: Sequence[Market], means: Means) -> dict[int, Passage]:
    """By market: to those of the goals that can be reached on the map, and along every route laid by hand."""
    near = [each for each in goals if origin.map_id and each.map_id == origin.map_id]
    found = {}
    if near:
        routes = routes_from(country_of(view, origin.map_id or 0), means, cell_of(origin), list(map(cell_of, near)))
        for goal in near:
            if route := routes.get(cell_of(goal)):
                found[goal.id] = Passage(journey_days(route, means, view.book), route.miles, route.cells)
    return found | _laid_by_hand(view, origin, means)


def markets_along(view: View, origin: Market, cells: Sequence[Sequence[int]]) -> list[tuple[int, Market]]:
    """Those that a way passes through, in order, each with its number of hexes from the start."""
    places = {(col, row): hexes for hexes, (col, row) in enumerate(cells) if hexes}
    rows = view.rows("SELECT id, col, row FROM market WHERE map_id = ?", origin.map_id) if places else []
    passed = sorted((places[col, row], market_id) for market_id, col, row in rows if (col, row) in places)
    return [(hexes, view.get(Market, market_id)) for hexes, market_id in passed]
