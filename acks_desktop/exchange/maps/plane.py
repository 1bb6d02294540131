"""From a place in another mapper's picture to the hex that it is in."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from acks_desktop.core.hexes import ROOT3, Cell, Grid, Point
from acks_desktop.exchange.maps.reading import MapReading

Leg = Sequence[Point]  # its two ends, with two control points between them if it curves
_SAMPLES = 4  # to the length of a hex's side
_TOUCHING = 0.4  # of a side
_MIDDLE = 0.6  # sides from a hex's centre; a line that comes no nearer only clips it


@dataclass(frozen=True)
class Plane:
    """`centre` is where the hex `first` is in the picture, and `pitch` is from column to column and row to row."""

    reading: MapReading
    first: Cell
    centre: Point
    pitch: Point
    _stops: dict[Cell, Point] = field(default_factory=dict)  # the latest point of a line in each hex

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

    def trace(self, legs: Sequence[Leg]) -> list[Cell]:
        """The hexes under a line, each touching the last, without those whose corner it only clips."""
        grid = self.reading.drawing.grid
        scaled = [[self._in_sides(point) for point in leg] for leg in legs]
        lengths = [sum(math.dist(*pair) for pair in pairwise(leg)) for leg in scaled]
        self.reading.spend(sum(lengths) / ROOT3)
        stops = {grid.cell_at(leg[end]) for leg in scaled for end in (0, -1)}
        cells: list[Cell] = []
        for leg, length in zip(scaled, lengths, strict=True):
            steps = int(length * _SAMPLES) + 1
            for step in range(steps + 1):
                cell = grid.cell_at(point := _along(leg, step / steps))
                if math.dist(point, grid.centre(cell)) < _MIDDLE:
                    stops.add(cell)
                if not cells:
                    cells.append(cell)
                elif cell != cells[-1]:
                    for each in grid.line(cells[-1], cell)[1:]:
                        while len(cells) > 1 and cells[-1] not in stops and grid.distance(cells[-2], each) < 2:
                            cells.pop()
                        if each != cells[-1]:
                            cells.append(each)
        if cells:
            cells = self._meeting(scaled[0][0]) + cells + self._meeting(scaled[-1][-1])
        self._stops.update((grid.cell_at(leg[end]), leg[end]) for leg in scaled for end in (0, -1))
        return cells

    def _meeting(self, end: Point) -> list[Cell]:
        """Two lines that meet on an edge may end in different hexes, which would leave a gap."""
        grid = self.reading.drawing.grid
        own = grid.cell_at(end)
        near = (cell for cell in (own, *grid.neighbours(own)) if cell in self._stops)
        met = next((cell for cell in near if math.dist(self._stops[cell], end) < _TOUCHING), own)
        return [met] if met != own else []


def _along(leg: Leg, t: float) -> Point:
    while len(leg) > 1:  # de Casteljau's rule
        leg = [(x1 + (x2 - x1) * t, y1 + (y2 - y1) * t) for (x1, y1), (x2, y2) in pairwise(leg)]
    return leg[0]


def inkwell_plane(reading: MapReading, pointy: bool, first: Cell, columns: int, rows: int) -> Plane:
    """Lay out a Worldographer or Hexographer map: hexes of 300 by 300 units, the second column or row shifted."""
    reading.drawing.grid = Grid(pointy, shift_even=first[pointy] % 2 == 1)
    reading.span([first, (first[0] + columns - 1, first[1] + rows - 1)])
    return Plane(reading, first, (150, 150), (300, 225) if pointy else (225, 300))
