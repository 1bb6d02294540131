"""Distances between tokens. They stand in cells of 5 feet, or of 5 yards out of doors."""

from collections.abc import Iterator
from heapq import heappop, heappush
from itertools import pairwise, product
from math import dist

from acks_desktop.rules.floor_plans.plan import FloorPlan, Square, edge_between
from acks_desktop.rules.tables.combat import Area

Cell = tuple[int, int]
Point = tuple[float, float]  # in cells
CELL = 5
_FARTHEST_WALK = 200  # cells
_HAIR = 1e-6


def apart(one: Cell, other: Cell) -> int:
    """To the nearest cell, so that those which touch at a corner are within reach."""
    return round(dist(one, other)) * CELL


class Ground:
    """A plan, or else an empty field."""

    def __init__(self, plan: FloorPlan | None) -> None:
        self.plan = plan
        self.cells_a_square = max(1, plan.feet // CELL) if plan else 1

    def square_of(self, cell: Cell) -> Square:
        return cell[0] // self.cells_a_square, cell[1] // self.cells_a_square

    def holds(self, cell: Cell) -> bool:
        return self.plan is None or self.square_of(cell) in self.plan.areas

    def _is_joined(self, one: Cell, other: Cell, by_sight: bool) -> bool:
        """For two that are side by side."""
        here, there = self.square_of(one), self.square_of(other)
        if self.plan is None or here == there:
            return self.holds(other)
        if door := self.plan.doors.get(edge_between(here, there)):
            return door.can_be_seen_through if by_sight else not door.bars_the_way
        return self.plan.is_open(here, there)

    def _can_step(self, one: Cell, other: Cell, *, by_sight: bool = False) -> bool:
        corners = {(one[0], other[1]), (other[0], one[1])}
        return any(self._is_joined(one, each, by_sight) and self._is_joined(each, other, by_sight) for each in corners)

    def spread(self, start: Cell) -> Iterator[tuple[Cell, float]]:
        """Each that can be walked to, nearest first, with how many cells away it is."""
        done = set()
        waiting = [(0.0, start)]
        while waiting:
            length, cell = heappop(waiting)
            if cell in done or length > _FARTHEST_WALK:
                continue
            done.add(cell)
            yield cell, length
            for other in product(range(cell[0] - 1, cell[0] + 2), range(cell[1] - 1, cell[1] + 2)):
                if other not in done and self._can_step(cell, (other[0], other[1])):
                    heappush(waiting, (length + dist(cell, other), (other[0], other[1])))

    def walk(self, start: Cell, end: Cell) -> int | None:
        """Its length round the walls, or None if there is no way."""
        if self.plan is None:
            return apart(start, end)
        return next((round(length) * CELL for cell, length in self.spread(start) if cell == end), None)

    def is_in_sight(self, one: Cell, other: Cell) -> bool:
        steps = max(abs(other[0] - one[0]), abs(other[1] - one[1]), 1)
        line = [
            (round(one[0] + (other[0] - one[0]) * step / steps), round(one[1] + (other[1] - one[1]) * step / steps))
            for step in range(steps + 1 if self.plan else 0)
        ]
        return all(self._can_step(before, cell, by_sight=True) for before, cell in pairwise(line))

    def covered(self, area: Area, user: Cell, aim: Point, feet_a_cell: int = CELL) -> set[Cell]:
        """The cells whose middles are inside it. It does not pass through walls."""
        origin = (user[0] + 0.5, user[1] + 0.5)
        aim = origin if area.is_round_the_user else aim
        is_aimed_along = area.shape in ("cone", "line")
        start = origin if is_aimed_along and not area.starts_anywhere else aim
        source = (int(start[0] // 1), int(start[1] // 1))
        length = area.feet / feet_a_cell
        reach = dist(origin, aim)
        way = ((aim[0] - origin[0]) / reach, (aim[1] - origin[1]) / reach) if reach else (1.0, 0.0)

        def is_inside(cell: Cell) -> bool:
            across, down = cell[0] + 0.5 - start[0], cell[1] + 0.5 - start[1]
            if not is_aimed_along:
                size = dist((0, 0), (across, down)) if area.shape == "sphere" else max(abs(across), abs(down))
                return size <= length / 2 + _HAIR or cell == source
            along = across * way[0] + down * way[1]
            half_width = area.wide / feet_a_cell / 2 * (along / length if area.shape == "cone" else 1)
            is_beside = abs(across * way[1] - down * way[0]) <= max(0.5, half_width) + _HAIR
            return cell != user and is_beside and -0.5 < along <= length + _HAIR

        span = range(-int(length) - 1, int(length) + 2)
        near = ((source[0] + across, source[1] + down) for across in span for down in span)
        return {cell for cell in near if is_inside(cell) and self.holds(cell) and self.is_in_sight(source, cell)}
