"""Treasure maps, and the sites that they mark (ruling R56)."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.records.maps.layers import read_layer
from acks_desktop.campaign.records.maps.terrain import map_rules
from acks_desktop.core.hexes import Cell
from acks_desktop.core.money import gp
from acks_desktop.core.numbers import count
from acks_desktop.rules.guilds.hijinks import hoard_miles
from acks_desktop.rules.markets.routes import wet_hexes
from acks_desktop.store.tables.guilds import Syndicate, TreasureLead
from acks_desktop.store.tables.maps import HexMap, Site, TerrainBlock
from acks_desktop.store.tables.markets import Market

_BEARINGS = 36


class Find(NamedTuple):
    crew_id: int
    finder: str
    patron_id: int | None
    value: int


def _hiding_place(hexmap: HexMap, is_dry: NDArray[np.bool_], start: Cell, miles: int, bearing: int) -> Cell:
    """Dry land at that distance, turning from the bearing until some is found; on a small map, as far as there is."""
    grid = hexmap.grid
    x, y = grid.centre(start)
    steps = [(nx - x, ny - y) for nx, ny in map(grid.centre, grid.neighbours(start))]
    for hexes in range(min(round(miles / hexmap.miles), max(is_dry.shape)), 0, -1):
        for turn in range(bearing, bearing + _BEARINGS):
            side, along = divmod(turn % _BEARINGS, _BEARINGS // 6)
            (x0, y0) = steps[side]
            (x1, y1) = steps[(side + 1) % 6]
            far = hexes * along * 6 // _BEARINGS
            cell = grid.cell_at((x + x0 * (hexes - far) + x1 * far, y + y0 * (hexes - far) + y1 * far))
            if hexmap.holds(cell) and is_dry[cell[0] - hexmap.first_column, cell[1] - hexmap.first_row]:
                return cell
    return start


def _mark_sites(tx: Tx, syndicate: Syndicate, finds: Sequence[Find], miles: list[int]) -> list[int | None]:
    market = tx.get(Market, syndicate.market_id) if syndicate.market_id else None
    if not (market and market.map_id):
        return [None] * len(finds)
    hexmap = tx.get(HexMap, market.map_id)
    start = (market.col or 0, market.row or 0)
    is_dry = ~wet_hexes(read_layer(tx, hexmap, TerrainBlock), map_rules(tx))
    cup = tx.cup("hoards", syndicate.id)
    cols, rows = zip(*(_hiding_place(hexmap, is_dry, start, far, cup.roll(_BEARINGS)) for far in miles), strict=True)
    ids = range(first := tx.next_id(Site), first + len(finds))
    names = [f"Hoard of {gp(each.value)}" for each in finds]
    alike = {name: [value] * len(ids) for name, value in (("map_id", hexmap.id), ("kind", "hoard"), ("secret", True))}
    tx.insert_many(Site, {"id": ids, "col": cols, "row": rows, "name": names, **alike})
    return list(ids)


def record(tx: Tx, syndicate: Syndicate, finds: Sequence[Find]) -> None:
    if not finds:
        return
    hijink = next(each for each in tx.book.guilds.hijinks.values() if each.hoard_a_mile)
    miles = [hoard_miles(each.value, hijink) for each in finds]
    columns = dict(zip(Find._fields, zip(*finds, strict=True), strict=True))
    sites = _mark_sites(tx, syndicate, finds, miles)
    tx.insert_many(
        TreasureLead, {"syndicate_id": [syndicate.id] * len(finds), "miles": miles, "site_id": sites, **columns}
    )
    told = f"{syndicate.name} found {count(len(finds), 'treasure map')}, to {gp(sum(each.value for each in finds))}"
    tx.note("guilds", told, Link(Subject.SYNDICATE, syndicate.id))
