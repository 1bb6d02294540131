"""Passengers and shipping contracts: where they are bound, what they pay, and their delivery."""

from typing import NamedTuple

from acks_desktop.campaign.adventure.ventures.company_and_cargo import at_rest, company_of, enter, outfit_of
from acks_desktop.campaign.adventure.ventures.passages import Passage, cell_of, markets_along, passage
from acks_desktop.campaign.base.marking import marks_house_rules
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.view import View
from acks_desktop.core.errors import Refusal
from acks_desktop.core.explain import Line, Unit, tally
from acks_desktop.rules.ventures import dealing, transport
from acks_desktop.store.tables.maps import HexMap
from acks_desktop.store.tables.markets import Market
from acks_desktop.store.tables.ventures import Shipment, Venture

_NEAR_ENOUGH = 0.25  # of the miles that a customer wants to go


class Stop(NamedTuple):
    market: Market | None  # None for one beyond the map
    miles: float


def next_stop(view: View, venture: Venture) -> Stop:
    origin = at_rest(view, venture)
    if venture.bound_id is None:
        raise Refusal(f"Say where {venture.name} is bound first, under Journey.")
    goal = view.get(Market, venture.bound_id)
    return stop_on(view, origin, goal, passage(view, origin, goal, outfit_of(view, venture).means(0), venture.miles))


def stop_on(view: View, origin: Market, goal: Market, way: Passage) -> Stop:
    """The first market on the way that is within one class of the origin, or else the goal."""
    for hexes, market in markets_along(view, origin, way.cells):
        if abs(market.market_class - origin.market_class) <= 1:
            return Stop(market, way.miles * hexes / (len(way.cells) - 1))
    return Stop(goal, way.miles)


def far_stop(view: View, origin: Market, miles: int) -> Stop:
    """The market of the map that lies most nearly so far off, if any does."""
    if not origin.map_id:
        return Stop(None, miles)
    hexmap = view.get(HexMap, origin.map_id)
    rows = view.rows("SELECT id, col, row FROM market WHERE map_id = ?", origin.map_id)
    grid = hexmap.grid
    start = cell_of(origin)
    scale = hexmap.miles
    off, market_id = min((abs(grid.distance(start, (col, row)) * scale - miles), each) for each, col, row in rows)
    return Stop(view.get(Market, market_id) if off <= miles * _NEAR_ENOUGH else None, miles)


def stone_of(view: View, shipment: Shipment) -> int:
    rules = view.book.trade.transport
    return shipment.loads * rules.load_stone or rules.passenger_stone


@marks_house_rules
def fee_for(view: View, venture: Venture, shipment: Shipment, stop: Stop) -> Line:
    """A passenger who names a distant market pays for the whole hold."""
    rules = view.book.trade.transport
    outfit = outfit_of(view, venture)
    if shipment.loads:
        return transport.freight(stone_of(view, shipment), stop.miles, outfit.afloat, rules)
    if not shipment.far_miles:
        return transport.fare(stop.miles, outfit.afloat, rules)
    smaller = stop.market.market_class - at_rest(view, venture).market_class if stop.market else 0
    return transport.freight(
        outfit.capacity.value, stop.miles, outfit.afloat, rules, round_trip=smaller >= rules.round_trip_classes
    )


@marks_house_rules
def trust(view: View, venture: Venture, modifier: int = 0) -> Line:
    """The natural 2d6 that wins a customer."""
    bonuses = [
        *dealing.reaction(company_of(view, venture).speaker),
        Line("The judge's modifier", modifier),
    ]
    parts = [
        Line("Anyone", view.book.trade.transport.trust, Unit.THROW),
        *(Line(each.label, -each.value) for each in bonuses),
    ]
    return tally("To be trusted", parts, Unit.THROW, rule=transport.RULE)


def name_of(shipment: Shipment) -> str:
    return f"Freight, {shipment.loads} {'load' if shipment.loads == 1 else 'loads'}" if shipment.loads else "Passenger"


def pay(tx: Tx, venture: Venture, shipment: Shipment, amount: int, why: str) -> None:
    shipment.paid += amount
    enter(tx, venture, ("freight" if shipment.loads else "fares", amount, f"{name_of(shipment)}: {why}"))


def hand_over(tx: Tx, venture: Venture, shipment: Shipment) -> None:
    pay(tx, venture, shipment, shipment.fee - shipment.paid, "the rest, on arrival")
    tx.delete(shipment)
