"""Hex geometry, in the numbers that the judge's paper map prints. Rows grow downward; a hex's side is 1 unit."""

import math
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from operator import itemgetter

Cell = tuple[int, int]  # (column, row)
Point = tuple[float, float]
ROOT3 = math.sqrt(3)

# Axial steps, in the order of the edges that run from each corner to the next.
_STEPS = ((1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1))
_CORNERS = tuple((math.cos(math.pi / 3 * i), math.sin(math.pi / 3 * i)) for i in range(6))


@dataclass(frozen=True, slots=True)
class Grid:
    """Flat-topped hexes shift alternate columns down; pointy-topped ones shift alternate rows right."""

    pointy: bool = False
    shift_even: bool = True

    def _axial(self, cell: Cell) -> Cell:
        line, along = (cell[1], cell[0]) if self.pointy else cell
        return line, along - (line + self.shift_even) // 2

    def _cell(self, line: int, slant: int) -> Cell:
        along = slant + (line + self.shift_even) // 2
        return (along, line) if self.pointy else (line, along)

    def from_axial(self, q: int, r: int) -> Cell:
        """As mappers have them: q runs across and r down, whichever way the hexes point."""
        return self._cell(r, q) if self.pointy else self._cell(q, r)

    def centre(self, cell: Cell) -> Point:
        line, slant = self._axial(cell)
        across = 1.5 * line
        along = ROOT3 * (slant + line / 2)
        return (along, across) if self.pointy else (across, along)

    def cell_at(self, point: Point) -> Cell:
        across, along = (point[1], point[0]) if self.pointy else point
        line = across / 1.5
        return self._nearest(line, along / ROOT3 - line / 2)

    def _nearest(self, line: float, slant: float) -> Cell:
        third = -line - slant
        q = round(line)
        r = round(slant)
        s = round(third)
        dq = abs(q - line)
        dr = abs(r - slant)
        ds = abs(s - third)
        if dq > dr and dq > ds:
            q = -r - s
        elif dr > ds:
            r = -q - s
        return self._cell(q, r)

    def corners(self, cell: Cell) -> list[Point]:
        """The edge from corner i to the next is shared with neighbour i."""
        x, y = self.centre(cell)
        return [(x + dy, y + dx) if self.pointy else (x + dx, y + dy) for dx, dy in _CORNERS]

    def neighbours(self, cell: Cell) -> list[Cell]:
        line, slant = self._axial(cell)
        return [self._cell(line + dq, slant + dr) for dq, dr in _STEPS]

    def distance(self, one: Cell, other: Cell) -> int:
        (q1, r1) = self._axial(one)
        (q2, r2) = self._axial(other)
        return max(abs(q1 - q2), abs(r1 - r2), abs(q1 + r1 - q2 - r2))

    def shifted(self, cells: Iterable[Cell], start: Cell, end: Cell) -> list[Cell]:
        """As far as from one hex to another, and in the same shape."""
        (q1, r1) = self._axial(start)
        (q2, r2) = self._axial(end)
        return [self._cell(line + q2 - q1, slant + r2 - r1) for line, slant in map(self._axial, cells)]

    def within(self, cell: Cell, radius: int) -> Iterator[Cell]:
        line, slant = self._axial(cell)
        for dq in range(-radius, radius + 1):
            for dr in range(max(-radius, -dq - radius), min(radius, radius - dq) + 1):
                yield self._cell(line + dq, slant + dr)

    def line(self, start: Cell, end: Cell) -> list[Cell]:
        """The hexes from one to the other, both included, each touching the last."""
        steps = self.distance(start, end)
        if steps == 1:
            return [(start[0], start[1]), (end[0], end[1])]
        (q1, r1) = self._axial(start)
        (q2, r2) = self._axial(end)
        nudge = 1e-6  # so that a line along an edge falls to one side consistently
        return [
            self._nearest(q1 + nudge + (q2 - q1) * i / (steps or 1), r1 + nudge + (r2 - r1) * i / (steps or 1))
            for i in range(steps + 1)
        ]

    def outline(self, cell: Cell, radius: int) -> list[Point]:
        """The corners round the outside of the hexes that are `within` the radius."""
        line, slant = self._axial(cell)
        points = []
        for side, (dq, dr) in enumerate(_STEPS):
            nq, nr = _STEPS[(side + 1) % 6]
            for step in range(radius + 1):
                left = radius - step
                corners = self.corners(self._cell(line + left * dq + step * nq, slant + left * dr + step * nr))
                points += [corners[side], corners[(side + 1) % 6]] if left else [corners[side]]
        return points

    def joined(self, waypoints: Sequence[Cell]) -> list[Cell]:
        """Straight lines from each waypoint to the next."""
        return [waypoints[0], *(cell for leg in pairwise(waypoints) for cell in self.line(*leg)[1:])]

    def is_connected(self, cells: set[Cell]) -> bool:
        left = set(cells)
        frontier = [left.pop()] if left else []
        while frontier:
            touching = left.intersection(self.neighbours(frontier.pop()))
            left -= touching
            frontier.extend(touching)
        return not left


def lines_of(cells: Iterable[Cell]) -> tuple[set[int], set[int]]:
    """The columns and the rows that some hexes are in."""
    listed = list(cells)
    return set(map(itemgetter(0), listed)), set(map(itemgetter(1), listed))


def span_of(cells: Iterable[Cell]) -> tuple[range, range]:
    """The columns and the rows that some hexes reach over."""
    columns, rows = (range(min(axis), max(axis) + 1) for axis in lines_of(cells))
    return columns, rows


def hex_number(cell: Cell, digits: int = 2, separator: str = "", row_first: bool = False) -> str:
    """`0102`, or `101.102` where the digits are not enough."""
    first, second = cell[::-1] if row_first else cell
    separator = separator or ("" if max(abs(first), abs(second)) < 10**digits else ".")
    return str(first).zfill(digits + (first < 0)) + separator + str(second).zfill(digits + (second < 0))


def parse_hex_number(text: str, digits: int = 2, separator: str = "", row_first: bool = False) -> Cell | None:
    fixed = rf"(-?\d{{{digits}}})"
    free = r"(-?\d{1,7})"
    pattern = f"{fixed}{fixed}|{free}(?:{re.escape(separator or '.')}|[.,]) ?{free}"
    if match := re.fullmatch(pattern, text.strip(), re.ASCII):
        first = int(match[1] or match[3])
        second = int(match[2] or match[4])
        return (second, first) if row_first else (first, second)
    return None
