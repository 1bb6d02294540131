"""The trade routes that are stored, and whether the map has changed under them."""

from typing import NamedTuple
from zlib import crc32

from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.land.markets.settlements import unmarketed
from acks_desktop.campaign.records.maps.drawing import Course
from acks_desktop.campaign.records.maps.layers import read_layer
from acks_desktop.campaign.records.maps.terrain import map_rules
from acks_desktop.rules.markets.routes import as_cells, wet_hexes
from acks_desktop.store.tables.maps import HexMap, TerrainBlock
from acks_desktop.store.tables.markets import Market, TradeRoute

TRADE = "trade"  # the kind of path that a route is drawn as


class Partner(NamedTuple):
    route: TradeRoute
    market: Market


def fingerprint(view: View) -> int:
    """Of all that routes depend on."""
    travel = view.book.travel
    mark = crc32(repr(view.rows("SELECT id, market_class, map_id, col, row FROM market ORDER BY id")).encode())
    for (map_id,) in view.rows("SELECT DISTINCT map_id FROM market WHERE map_id > 0 ORDER BY 1"):
        hexmap = view.get(HexMap, map_id)
        paths = view.rows("SELECT kind, cells FROM mappath WHERE map_id = ? AND NOT secret ORDER BY id", map_id)
        ways = [each for each in paths if each[0] in (*travel.roads, *travel.rivers)]
        mark = crc32(repr((float(hexmap.miles), hexmap.grid, ways)).encode(), mark)
        mark = crc32(wet_hexes(read_layer(view, hexmap, TerrainBlock), map_rules(view)).tobytes(), mark)
    return mark


def are_stale(view: View) -> bool:
    """Whether tracing the routes could change anything."""
    if unmarketed(view):
        return True
    if not view.value("SELECT 1 FROM market WHERE map_id > 0 UNION ALL SELECT 1 FROM traderoute LIMIT 1"):
        return False
    return bool(view.value("SELECT fingerprint FROM routesurvey") != fingerprint(view))


def partners(view: View, market_id: int) -> list[Partner]:
    """The largest first, then the nearest."""
    routes = view.all(TradeRoute, one_id=market_id) + view.all(TradeRoute, other_id=market_id)
    found = [Partner(each, view.get(Market, each.one_id + each.other_id - market_id)) for each in routes]
    return sorted(found, key=lambda each: (each.market.market_class, each.route.miles, each.market.id))


def route_courses(view: View, map_id: int, market_id: int | None = None) -> list[Course]:
    """The open routes of a map, or of one market. One that was laid by hand is a straight line."""
    rows = view.rows(
        "SELECT one.col, one.row, other.col, other.row, steps FROM traderoute JOIN market one ON one.id = one_id"
        " JOIN market other ON other.id = other_id WHERE one.map_id = ?1 AND other.map_id = ?1 AND NOT closed"
        " AND (?2 IS NULL OR ?2 IN (one_id, other_id))",
        map_id,
        market_id,
    )
    grid = view.get(HexMap, map_id).grid
    courses = []
    for col, row, end_col, end_row, steps in rows:
        cells = as_cells(grid, (col, row), steps) if steps else grid.line((col, row), (end_col, end_row))
        if len(cells) > 1 and cells[-1] == (end_col, end_row):
            courses.append(Course(TRADE, "", cells))
    return courses
