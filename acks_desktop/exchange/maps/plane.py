"""From a place in another mapper's picture to the hex that it is in."""

import math
from array import array
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import chain, pairwise, product

from acks_desktop.campaign.records.maps.drawing import Course
from acks_desktop.core.hexes import ROOT3, Cell, Grid, Point
from acks_desktop.exchange.maps.reading import MapReading

Leg = Sequence[Point]  # its two ends, with two control points between them if it curves
OnHex = dict[tuple[str, Cell], list[Course]]  # by kind and hex
_SAMPLES = 4  # to the length of a hex's side
_TOUCHING = 0.7  # of a side
_MOST_KEPT = 64  # figures for one hex
_MIDDLE = 0.6  # sides from a hex's centre; a line that comes no nearer only clips it
_WITHIN = 0.86  # likewise; a point that is as near is surely in the hex


def _figures() -> "array[float]":
    return array("f")


@dataclass(frozen=True)
class Plane:
    """`centre` is where the hex `first` is in the picture, and `pitch` is from column to column and row to row."""

    reading: MapReading
    first: Cell
    centre: Point
    pitch: Point
    _ends: dict[Cell, list[Point]] = field(default_factory=lambda: defaultdict(list))  # of the lines that were traced
    _passed: dict[Cell, "array[float]"] = field(default_factory=lambda: defaultdict(_figures))  # x and y in turn

    def _in_sides(self, point: Point) -> Point:
        grid = self.reading.drawing.grid
        (left, top) = grid.centre(self.first)
        (wide, high) = (ROOT3, 1.5) if grid.pointy else (1.5, ROOT3)
        return (
            left + (point[0] - self.centre[0]) / self.pitch[0] * wide,
            top + (point[1] - self.centre[1]) / self.pitch[1] * high,
        )

    def cell_at(self, point: Point) -> Cell:
        return self.reading.drawing.grid.cell_at(self._in_sides(point))

    def off_centre(self, point: Point) -> Point:
        """In hex sides, from the middle of the hex that it is in."""
        x, y = self._in_sides(point)
        left, top = self.reading.drawing.grid.centre(self.cell_at(point))
        return round(x - left, 2), round(y - top, 2)

    def trace(self, legs: Sequence[Leg]) -> list[Cell]:
        """The hexes under a line, each touching the last, without those whose corner it only clips."""
        grid = self.reading.drawing.grid
        scaled = [[self._in_sides(point) for point in leg] for leg in legs]
        lengths = [sum(math.dist(*pair) for pair in pairwise(leg)) for leg in scaled]
        self.reading.spend(sum(lengths) / ROOT3)
        stops = {grid.cell_at(leg[end]) for leg in scaled for end in (0, -1)}
        cells: list[Cell] = []
        centre = (math.inf, math.inf)
        for point in chain.from_iterable(map(_samples, scaled, lengths)):
            off_centre = math.dist(point, centre)
            if has_left := off_centre > _WITHIN:
                cell = grid.cell_at(point)
                centre = grid.centre(cell)
                off_centre = math.dist(point, centre)
                passed = self._passed[cell]
            if len(passed) < _MOST_KEPT:
                passed.extend(point)
            if off_centre < _MIDDLE:
                stops.add(cell)
            if not cells:
                cells.append(cell)
            elif has_left and cell != cells[-1]:
                for each in grid.line(cells[-1], cell)[1:]:
                    while len(cells) > 1 and cells[-1] not in stops and grid.distance(cells[-2], each) < 2:
                        cells.pop()
                    if each != cells[-1]:
                        cells.append(each)
        for end in (scaled[0][0], scaled[-1][-1]) if cells else ():
            self._ends[grid.cell_at(end)].append(end)
        return cells

    def _is_near(self, end: Cell, other: Cell) -> bool:
        passed = self._passed.get(other, ())
        points = list(zip(passed[::2], passed[1::2], strict=True))
        return any(
            math.dist(each, point) < _TOUCHING for each in self._ends.get(end, ())[:_MOST_KEPT] for point in points
        )

    def _met_by(self, path: Course, own: Cell, on_hex: OnHex) -> tuple[Cell, Course] | None:
        """The line that a path's loose end all but touches. An open road never points to a secret one."""
        if len(on_hex[path.kind, own]) > 1:
            return None
        for cell in self.reading.drawing.grid.neighbours(own):
            there = on_hex[path.kind, cell]
            if not there or any(each is path for each in there):
                continue
            if (path.secret or not there[0].secret) and self._is_near(own, cell):
                return cell, there[0]
        return None

    def join_ends(self) -> None:
        """A line that stops just short of another of its kind may end in a different hex, which would leave a gap."""
        reading = self.reading
        paths = reading.drawing.paths
        on_hex: OnHex = defaultdict(list)
        for path in paths:
            for cell in path.cells:
                on_hex[path.kind, cell].append(path)
        stubs = []
        for stub in reading.stubs:
            if not on_hex[stub.kind, stub.cells[0]]:
                on_hex[stub.kind, stub.cells[0]].append(stub)
                stubs.append(stub)
        for path, end in product(paths + stubs, (0, -1)):
            if path.cells and (met := self._met_by(path, path.cells[end], on_hex)):
                _extend(path, end, *met, on_hex)
        reading.count_as_drawn(sum(len(stub.cells) != 1 for stub in stubs))
        reading.drawing.paths = [path for path in paths + stubs if len(path.cells) > 1]


def _extend(path: Course, end: int, cell: Cell, other: Course, on_hex: OnHex) -> None:
    """To the hex where it meets another. If that one ends there and is alike, the two become one."""
    added = [cell]
    if cell in (other.cells[0], other.cells[-1]) and (other.name, other.secret) == (path.name, path.secret):
        added = other.cells[:] if cell == other.cells[0] else other.cells[::-1]
        for each in added:
            on_hex[path.kind, each] = [there for there in on_hex[path.kind, each] if there is not other]
        other.cells.clear()
    path.cells[:] = path.cells + added if end else added[::-1] + path.cells
    for each in added:
        on_hex[path.kind, each].append(path)


def _samples(leg: Leg, length: float) -> list[Point]:
    steps = int(length * _SAMPLES) + 1
    if len(leg) > 2:
        return [_along(leg, step / steps) for step in range(steps + 1)]
    (x1, y1), (x2, y2) = leg
    return [(x1 + (x2 - x1) * (step / steps), y1 + (y2 - y1) * (step / steps)) for step in range(steps + 1)]


def _along(leg: Leg, t: float) -> Point:
    while len(leg) > 1:  # de Casteljau's rule
        leg = [(x1 + (x2 - x1) * t, y1 + (y2 - y1) * t) for (x1, y1), (x2, y2) in pairwise(leg)]
    return leg[0]


def inkwell_plane(reading: MapReading, pointy: bool, first: Cell, columns: int, rows: int) -> Plane:
    """Lay out a Worldographer or Hexographer map: hexes of 300 by 300 units, the second column or row shifted."""
    reading.drawing.grid = Grid(pointy, shift_even=first[pointy] % 2 == 1)
    reading.span([first, (first[0] + columns - 1, first[1] + rows - 1)])
    return Plane(reading, first, (150, 150), (300, 225) if pointy else (225, 300))
