"""From hexes to pixels at one zoom."""

from dataclasses import dataclass
from functools import cached_property

from PySide6.QtCore import QPointF, QRect, QRectF

from acks_desktop.core.hexes import ROOT3, Cell, Grid, Point
from acks_desktop.store.tables.maps import HexMap

SNAPPED_FROM = 4  # pixels to a hex's side


@dataclass(frozen=True)
class Projection:
    """Close up, hex centres fall on whole pixels, so that sprites meet without seams. That stretches a hex a little."""

    hexmap: HexMap
    side: float
    x_scale: float
    y_scale: float

    @classmethod
    def of(cls, hexmap: HexMap, side: float) -> "Projection":
        across = side
        along = side
        if side >= SNAPPED_FROM:
            across = round(1.5 * side) / 1.5
            along = round(ROOT3 / 2 * side) / (ROOT3 / 2)
        return cls(hexmap, side, *((along, across) if hexmap.pointy else (across, along)))

    @classmethod
    def exact(cls, hexmap: HexMap, side: float) -> "Projection":
        return cls(hexmap, side, side, side)

    @cached_property
    def _grid(self) -> Grid:
        return self.hexmap.grid

    @cached_property
    def bounds(self) -> QRect:
        """The whole map."""
        left, top, right, bottom = extent(self.hexmap)
        return QRectF(QPointF(*self.pixel((left, top))), QPointF(*self.pixel((right, bottom)))).toAlignedRect()

    def pixel(self, point: Point) -> Point:
        return point[0] * self.x_scale, point[1] * self.y_scale

    def point(self, pixel: Point) -> Point:
        return pixel[0] / self.x_scale, pixel[1] / self.y_scale

    def centre(self, cell: Cell) -> Point:
        return self.pixel(self._grid.centre(cell))

    def corners(self, cell: Cell) -> list[Point]:
        return [self.pixel(corner) for corner in self._grid.corners(cell)]

    def cell_at(self, pixel: Point) -> Cell:
        return self._grid.cell_at(self.point(pixel))

    def span(self, left: float, top: float, right: float, bottom: float, spare: int = 1) -> tuple[range, range]:
        """The columns and rows that a rectangle of pixels touches, whether or not the map has them."""
        (first_col, first_row) = self.cell_at((left, top))
        (last_col, last_row) = self.cell_at((right, bottom))
        return range(first_col - spare, last_col + spare + 1), range(first_row - spare, last_row + spare + 1)


def extent(hexmap: HexMap) -> tuple[float, float, float, float]:
    """The map's left, top, right and bottom, in units of a hex's side."""
    columns = range(hexmap.first_column, hexmap.first_column + hexmap.columns)
    rows = range(hexmap.first_row, hexmap.first_row + hexmap.rows)
    outer = [(col, row) for col in (*columns[:2], *columns[-2:]) for row in (*rows[:2], *rows[-2:])]
    xs, ys = zip(*(corner for cell in outer for corner in hexmap.grid.corners(cell)), strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def fitting_side(hexmap: HexMap, width: float, height: float) -> float:
    """The largest side at which the whole map, as stretched, fits in so many pixels."""
    left, top, right, bottom = extent(hexmap)
    side = limit = min(width / (right - left), height / (bottom - top))
    while side > limit / 2:
        projection = Projection.of(hexmap, side)
        if (right - left) * projection.x_scale <= width + 0.01 and (bottom - top) * projection.y_scale <= height + 0.01:
            break
        side *= 0.99
    return side
