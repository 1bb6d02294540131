"""Roads between towns: the cheapest net that joins them all, and a short cut wherever the way round is long."""

import heapq
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import pairwise

from acks_desktop.rules.world.lattice import Floats, Lattice

Step = tuple[int, int]  # two hexes that touch, the lower first
Net = dict[int, dict[int, float]]  # by town: its neighbours, and how far they are
_WORTH_A_SHORT_CUT = 2.1  # times as far


def steps_of(cells: Iterable[int]) -> set[Step]:
    return {(min(pair), max(pair)) for pair in pairwise(cells)}


def _route(net: Net, start: int, end: int, limit: float = float("inf")) -> list[int]:
    """Empty if there is none within the limit."""
    heap = [(0.0, start, start)]
    back: dict[int, int] = {}
    while heap:
        distance, here, came_by = heapq.heappop(heap)
        if here not in back:
            back[here] = came_by
            if here == end:
                return _way_back(back, end)
            for there, length in net[here].items():
                if there not in back and distance + length <= limit:
                    heapq.heappush(heap, (distance + length, there, here))
    return []


def _way_back(back: dict[int, int], start: int) -> list[int]:
    way = [start]
    while back[way[-1]] != way[-1]:
        way.append(back[way[-1]])
    return way


def lay_roads(
    lattice: Lattice, towns: Collection[int], highways: Sequence[Step], cost: Floats, within: set[int]
) -> tuple[set[Step], set[Step]]:
    """The steps of the roads, which join the pairs of towns in `highways`, and those of the trails."""
    far, back = lattice.spread(towns, cost.tolist(), within)
    nearest: dict[int, int] = {}
    for here, came_by in back.items():
        nearest[here] = nearest.get(came_by, here)
    crossings: dict[Step, tuple[float, int, int]] = {}  # where two towns' surroundings meet most cheaply
    for here, town in nearest.items():
        for there in lattice.touching[here]:
            if nearest.get(there, -1) > town:
                crossing = (far[here] + far[there] + 1, here, there)
                pair = (town, nearest[there])
                crossings[pair] = min(crossing, crossings.get(pair, crossing))
    net: Net = defaultdict(dict)
    links: dict[Step, set[Step]] = {}
    for (one, other), (length, here, there) in sorted(crossings.items(), key=lambda item: item[1]):
        if not _route(net, one, other, length * _WORTH_A_SHORT_CUT):
            net[one][other] = net[other][one] = length
            links[one, other] = steps_of(_way_back(back, here)[::-1] + _way_back(back, there))
    roads = {step for pair in highways for link in steps_of(_route(net, *pair)) for step in links[link]}
    return roads, set().union(*links.values()) - roads


def strands(steps: set[Step]) -> Iterator[list[int]]:
    """Steps strung into lines that run from one junction or end to the next."""
    ways: dict[int, list[int]] = defaultdict(list)
    for one, other in sorted(steps):
        ways[one].append(other)
        ways[other].append(one)
    stops = {cell for cell, onward in ways.items() if len(onward) != 2}
    for start in sorted(ways, key=lambda cell: cell not in stops):
        while ways[start]:
            line = [start]
            while ways[line[-1]] and (len(line) == 1 or line[-1] not in stops):
                line.append(ways[line[-1]].pop())
                ways[line[-1]].remove(line[-2])
            yield line
