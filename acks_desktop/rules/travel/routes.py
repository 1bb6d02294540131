"""Routes over a map: through given hexes, or the fastest."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from heapq import heappop, heappush
from itertools import pairwise
from math import ceil, lcm

import numpy as np

from acks_desktop.core.errors import Refusal
from acks_desktop.core.hexes import Cell
from acks_desktop.rules.travel.country import Country, HexStep, Means

__all__ = ["Country", "HexStep", "Means", "Route", "fastest_route", "route_along", "routes_from"]
_NEVER = 1 << 29  # the cost of a hex that cannot be entered; small integers add and compare fastest


@dataclass(frozen=True)
class Route:
    start: Cell
    steps: tuple[HexStep, ...]
    miles: float

    @property
    def cells(self) -> list[Cell]:
        return [self.start, *(step.cell for step in self.steps)]

    @cached_property
    def time(self) -> Fraction:
        """In days. What is left of one day carries over to the next (ruling T2)."""
        return sum((step.days for step in self.steps), Fraction(0))

    @property
    def days(self) -> int:
        return ceil(self.time)


def route_along(country: Country, means: Means, cells: Sequence[Cell]) -> Route:
    """Through these very hexes, each of which touches the last. A vessel may call at hexes of the shore."""
    if means.miles <= 0:
        raise Refusal("Nobody gets anywhere at no miles a day.")
    steps = tuple(country.step(means, start, end, landing=True) for start, end in pairwise(cells))
    return Route(cells[0], steps, float(country.miles * len(steps)))


def fastest_route(country: Country, means: Means, waypoints: Sequence[Cell]) -> Route:
    """From the first hex to the last, by way of the others."""
    for cell in waypoints:
        if country.terrain_at(cell) is None:
            raise Refusal(country.obstacle(means, cell))
    search = _Search(country, means)
    legs = [route_along(country, means, search.between(*leg)) for leg in pairwise(waypoints)]
    return Route(waypoints[0], tuple(step for leg in legs for step in leg.steps), sum(leg.miles for leg in legs))


def routes_from(country: Country, means: Means, start: Cell, ends: Sequence[Cell]) -> dict[Cell, Route]:
    """The fastest to each of the ends that can be reached, from one search."""
    found = _Search(country, means).fan(start, ends) if country.terrain_at(start) else {}
    return {end: route_along(country, means, cells) for end, cells in found.items()}


class _Search:
    """Dijkstra's search over a flat list with a border round it. Costs are small whole numbers, kept in buckets."""

    def __init__(self, country: Country, means: Means) -> None:
        self._country = country
        self._means = means
        self._height: int = country.codes.shape[1] + 2
        times = {
            (terrain.code, on_way): times
            for terrain in country.maps.terrains.values()
            for on_way in (0, 1)
            if (times := country.multiplier(means, terrain, bool(on_way)))
        }
        self._unit = lcm(*(each.numerator for each in times.values()))
        prices = np.full((256, 2), _NEVER)
        for place, each in times.items():
            prices[place] = int(self._unit / each)
        codes = np.pad(country.codes, 1).ravel()
        self._costs: list[int] = prices[codes, 0].tolist()
        self._ways: dict[int, dict[int, int]] = defaultdict(dict)
        for start, end in country.ways(means):
            if country.holds(start) and country.holds(end):
                self._ways[self._index(start)][self._index(end)] = int(prices[codes[self._index(end)], 1])
        corner = self._cell(0)
        self._offsets = [
            [self._index(beside) - self._index(cell) for beside in country.grid.neighbours(cell)]
            for cell in (corner, (corner[0] + 1, corner[1] + 1))
        ]
        lines = np.indices((len(codes) // self._height, self._height), np.int16)[int(country.grid.pointy)]
        self._parities: bytes = (lines % 2).astype(np.uint8).tobytes()

    def _index(self, cell: Cell) -> int:
        return (cell[0] - self._country.first[0] + 1) * self._height + cell[1] - self._country.first[1] + 1

    def _cell(self, index: int) -> Cell:
        across, down = divmod(index, self._height)
        return across + self._country.first[0] - 1, down + self._country.first[1] - 1

    def _with_landings(self, ends: Sequence[Cell]) -> dict[int, dict[int, int]]:
        country = self._country
        ways = dict(self._ways)
        for end in ends if self._means.mode == "water" else ():
            for beside in map(self._index, filter(country.is_water, country.grid.neighbours(end))):
                ways[beside] = ways.get(beside, {}) | {self._index(end): self._unit}
        return ways

    def fan(self, start: Cell, ends: Sequence[Cell]) -> dict[Cell, list[Cell]]:
        ends = [end for end in ends if self._country.terrain_at(end)]
        ways = self._with_landings(ends)
        best = self._spread(self._index(start), 0, ways)  # a corner of the border, which is never reached
        return {end: self._trace(start, end, best, ways) for end in ends if best[self._index(end)] < _NEVER}

    def between(self, start: Cell, end: Cell) -> list[Cell]:
        country = self._country
        ways = self._with_landings([end])
        goal = self._index(end)
        if start != end and self._costs[goal] == _NEVER and not any(goal in onward for onward in ways.values()):
            raise Refusal(country.obstacle(self._means, end))
        best = self._spread(self._index(start), goal, ways)
        if best[goal] == _NEVER:
            how = {
                "land": "for carts and wagons: water, or rough country with no road, lies between"
                if self._means.wheeled
                else "by land: water or blank hexes lie between",
                "water": "by water: no sea, lake or river joins them",
                "air": "by air: blank hexes lie between",
            }
            raise Refusal(
                f"There is no way from {country.number(start)} to {country.number(end)} {how[self._means.mode]}."
            )
        return self._trace(start, end, best, ways)

    def _spread(self, start: int, goal: int, ways: dict[int, dict[int, int]]) -> list[int]:
        costs = self._costs
        offsets = self._offsets
        parities = self._parities
        best = [_NEVER] * len(costs)
        best[start] = 0
        buckets = {0: [start]}
        totals = [0]
        while totals and (total := heappop(totals)) < best[goal]:
            for here in buckets.pop(total):
                if best[here] != total:
                    continue
                onward = ways.get(here)
                for offset in offsets[parities[here]]:
                    there = here + offset
                    if (known := best[there]) > total:
                        reached = total + (onward[there] if onward and there in onward else costs[there])
                        if reached < known:
                            best[there] = reached
                            if reached in buckets:
                                buckets[reached].append(there)
                            else:
                                buckets[reached] = [there]
                                heappush(totals, reached)
        return best

    def _trace(self, start: Cell, end: Cell, best: list[int], ways: dict[int, dict[int, int]]) -> list[Cell]:
        """Of steps that are equally fast, it takes the one nearest to the straight line."""
        centre = self._country.grid.centre
        (x1, y1) = centre(start)
        (x2, y2) = centre(end)

        def astray(index: int) -> float:
            x, y = centre(self._cell(index))
            return abs((x - x1) * (y2 - y1) - (y - y1) * (x2 - x1))

        trail = [self._index(end)]
        while best[here := trail[-1]]:
            before = [
                each
                for each in (here + offset for offset in self._offsets[self._parities[here]])
                if best[each] + ways.get(each, {}).get(here, self._costs[here]) == best[here]
            ]
            trail.append(before[0] if len(before) == 1 else min(before, key=astray))
        return [self._cell(index) for index in reversed(trail)]
