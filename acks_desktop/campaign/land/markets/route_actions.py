"""Tracing trade routes on the maps, and laying or closing them by hand."""

from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.validation import checked, number, one_of
from acks_desktop.campaign.land.markets.demand import follow_the_map, shift_demand, stored_demand
from acks_desktop.campaign.land.markets.routes import fingerprint
from acks_desktop.campaign.land.markets.settlements import open_markets, unmarketed
from acks_desktop.campaign.records.maps.country import country_of
from acks_desktop.core.bulk import without_collection
from acks_desktop.core.errors import Refusal
from acks_desktop.core.numbers import count, figure
from acks_desktop.rules.markets.routes import WAYS, Stop, as_steps, range_of, trace
from acks_desktop.store.tables.markets import Market, RouteSurvey, TradeRoute

_TOLD_EVERY = 50  # markets


def _traced(tx: Tx) -> dict[tuple[int, int], tuple[float, str, bytes]]:
    rows = tx.rows("SELECT map_id, id, market_class, col, row FROM market WHERE map_id > 0 ORDER BY id")
    found = dict[tuple[int, int], tuple[float, str, bytes]]()
    done = 0
    for map_id in sorted({row[0] for row in rows}):
        country = country_of(tx, map_id)
        stops = [Stop(market_id, size, (col, row)) for on, market_id, size, col, row in rows if on == map_id]
        for routes in trace(country, stops, tx.book.demand):
            found |= {each[:2]: (each.miles, each.way, as_steps(country.grid, each.cells)) for each in routes}
            if not (done := done + 1) % _TOLD_EVERY:
                tx.progress(0.8 * done / len(rows))
    return found


def trace_routes(tx: Tx) -> int:
    """For every map, with the demand that follows. What the judge has laid or closed stays so. Gives their number."""
    with without_collection():
        open_markets(tx, unmarketed(tx))
        found = _traced(tx)
        kept = set[tuple[int, int]]()
        gone = []
        closed = set(tx.rows("SELECT one_id, other_id FROM traderoute WHERE closed"))
        for route_id, one, other, by_hand, *facts in tx.rows(
            "SELECT id, one_id, other_id, by_hand, miles, way, steps FROM traderoute"
        ):
            if by_hand or found.get((one, other)) == tuple(facts):
                kept.add((one, other))
            else:
                gone.append((route_id,))
        tx.execute_many("DELETE FROM traderoute WHERE id = ?", gone)
        names = ("one_id", "other_id", "miles", "way", "steps", "closed")
        rows = [(*ends, *facts, ends in closed) for ends, facts in found.items() if ends not in kept]
        tx.insert_rows(TradeRoute, [dict(zip(names, row, strict=True)) for row in rows])
        follow_the_map(tx)
        shift_demand(tx)
    (tx.first(RouteSurvey) or tx.add(RouteSurvey(fingerprint=0))).fingerprint = fingerprint(tx)
    total = len(kept) + len(rows)
    markets = count(tx.value("SELECT count(*) FROM market"), "market")
    if gone or rows:
        joins = f"{count(total, 'trade route')} now {'joins' if total == 1 else 'join'} {markets}"
        tx.note("trade", joins, Link(Subject.MARKET))
    tx.progress(1)
    return total


def lay_route(tx: Tx, market_id: int, other_id: int | None = None, miles: float = 0, way: str = "road") -> None:
    """Between any two markets, on a map or not. It takes the place of any route between them."""
    checked({"miles": miles, "way": way}, {"miles": number("The distance", 1, 100_000), "way": one_of("a way", WAYS)})
    if other_id in (None, market_id):
        raise Refusal("Choose another market.", field="other_id")
    one, other = (tx.get(Market, each) for each in sorted((market_id, other_id or 0)))
    if miles > (most := range_of(one.market_class, other.market_class, way, tx.book.demand)):
        tx.warn(
            f"The range of trade between {one.name} and {other.name} is {figure(most)} miles (Determine Trade Routes)."
        )
    tx.delete(*tx.all(TradeRoute, one_id=one.id, other_id=other.id))
    tx.add(TradeRoute(one_id=one.id, other_id=other.id, miles=miles, way=way, by_hand=True))
    for market in (one, other):
        stored_demand(tx, market.id)
    shift_demand(tx)


def close_route(tx: Tx, route_id: int, closed: bool = True) -> None:
    """A closed route shifts no demand, as in a war. It can be opened again."""
    tx.get(TradeRoute, route_id).closed = bool(closed)
    shift_demand(tx)


def remove_route(tx: Tx, route_id: int) -> None:
    route = tx.get(TradeRoute, route_id)
    if not route.by_hand:
        raise Refusal("That route follows the map, and would be traced again. Close it instead.")
    tx.delete(route)
    shift_demand(tx)
