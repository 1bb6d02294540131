"""Trade routes along a map's roads and waters, and what the map says of a market's surroundings."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from acks_desktop.core.hexes import Cell, Grid
from acks_desktop.rules.tables.maps import MapRules
from acks_desktop.rules.tables.markets import DemandRules
from acks_desktop.rules.travel.country import Country, is_water

WAYS = {"road": "By road", "water": "By water", "mixed": "By road and water"}
Onward = Callable[[Cell], Sequence[Cell]]


class Stop(NamedTuple):
    id: int
    market_class: int
    cell: Cell


class Traced(NamedTuple):
    one: int  # the lower id, at the first of the hexes
    other: int
    miles: float
    way: str
    cells: list[Cell]


def range_of(one_class: int, other_class: int, way: str, rules: DemandRules) -> int:
    """The shorter of the two markets' ranges. A way that is partly by road has the range by road (ruling R71)."""
    ranges = rules.water_range if way == "water" else rules.road_range
    return min(ranges[one_class - 1], ranges[other_class - 1])


def wet_hexes(codes: NDArray[np.uint8], rules: MapRules) -> NDArray[np.bool_]:
    return np.isin(codes, [each.code for each in rules.terrains.values() if is_water(each)])


def _networks(country: Country, ports: set[Cell]) -> dict[str, Onward]:
    """A market whose hex touches water is a port. Roads come first, so that they win a tie."""
    water = set(map(tuple, (np.argwhere(wet_hexes(country.codes, country.maps)) + country.first).tolist()))
    roads = defaultdict[Cell, list[Cell]](list)
    rivers = defaultdict[Cell, list[Cell]](list)
    for links, ways in ((roads, country.roads), (rivers, country.rivers)):
        for start, end in ways:
            links[start].append(end)
    landings = water | ports

    @cache
    def afloat(cell: Cell) -> list[Cell]:
        open_to = landings if cell in water else water if cell in ports else None
        if not open_to:
            return rivers.get(cell, [])
        return rivers.get(cell, []) + [each for each in country.grid.neighbours(cell) if each in open_to]

    return {
        "water": afloat,
        "road": lambda cell: roads.get(cell, ()),
        "mixed": cache(lambda cell: roads.get(cell, []) + afloat(cell)),
    }


def _spread(start: Cell, onward: Onward, hexes: int) -> dict[Cell, Cell]:
    """Each hex within so many steps, with the one before it."""
    before = {start: start}
    frontier = [start]
    for _ in range(hexes):
        reached = []
        for here in frontier:
            for there in onward(here):
                if there not in before:
                    before[there] = here
                    reached.append(there)
        if not (frontier := reached):
            break
    return before


def trace(country: Country, stops: Sequence[Stop], rules: DemandRules) -> Iterator[list[Traced]]:
    """For each market in turn, its routes to those as large or larger. The way is the shortest of one kind, if any."""
    at = defaultdict(list)
    for stop in stops:
        at[stop.cell].append(stop)
    networks = _networks(country, set(at))
    for stop in stops:
        found: dict[int, Traced] = {}
        for way in ("road", "water", "mixed"):
            hexes = int(range_of(stop.market_class, stop.market_class, way, rules) / country.miles)
            before = _spread(stop.cell, networks[way], hexes)
            for other in (each for cell in before.keys() & at.keys() for each in at[cell]):
                if (other.market_class, other.id) < (stop.market_class, stop.id) and (
                    way != "mixed" or other.id not in found
                ):
                    cells = [other.cell]
                    while cells[-1] != stop.cell:
                        cells.append(before[cells[-1]])
                    if other.id not in found or len(cells) < len(found[other.id].cells):
                        miles = float((len(cells) - 1) * country.miles)
                        forward = other.id < stop.id
                        ends = (other.id, stop.id) if forward else (stop.id, other.id)
                        found[other.id] = Traced(*ends, miles, way, cells if forward else cells[::-1])
        yield [found[other] for other in sorted(found)]


def as_steps(grid: Grid, cells: Sequence[Cell]) -> bytes:
    return bytes(grid.neighbours(start).index(end) for start, end in pairwise(cells))


def as_cells(grid: Grid, start: Cell, steps: bytes) -> list[Cell]:
    cells = [start]
    for side in steps:
        cells.append(grid.neighbours(cells[-1])[side])
    return cells


def surroundings(country: Country, cell: Cell, rules: DemandRules) -> list[str]:
    """Water in or beside the hex, its own elevation, and its own climate or else the commonest round it."""
    hints = rules.suggested
    beside = country.grid.neighbours(cell)
    own = country.key_at(cell)
    near = [country.key_at(each) for each in beside]
    water = {hints.water[key] for key in (own, *near) if key in hints.water}
    water |= {"river"} if any((cell, each) in country.rivers for each in beside) else set()
    climates = Counter(hints.climate[key] for key in near if key in hints.climate).most_common(1)
    climate = hints.climate.get(own) or (climates[0][0] if climates else hints.usual["climate"])
    return [*sorted(water), climate, hints.elevation.get(own, hints.usual["elevation"])]
