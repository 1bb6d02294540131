"""Many hexes, selected to be acted on together."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QObject, QRect, Signal
from PySide6.QtGui import QColor, QPainter

from acks_desktop.campaign.records.maps.charts import Chart, chains_of
from acks_desktop.campaign.records.maps.layers import beside, centres, places
from acks_desktop.core.hexes import Cell, Point
from acks_desktop.store.tables.maps import HexMap
from acks_desktop.ui.maps.painter import MapPainter
from acks_desktop.ui.maps.sprites import PAPER, painter_path, pen

BLUE = "#14549c"
_MOST_TINTED = 4000  # hexes in view
_MOST_BOLD = 1500  # edges in view
Mask = NDArray[np.bool_]


def _every_centre(hexmap: HexMap) -> NDArray[np.float64]:
    return centres(hexmap, *np.indices((hexmap.columns, hexmap.rows)).reshape(2, -1))


def in_box(hexmap: HexMap, one: Point, other: Point) -> Mask:
    """The columns and rows from the hex at one corner to that at the other."""
    (left, right), (top, bottom) = (sorted(axis) for axis in zip(*map(hexmap.grid.cell_at, (one, other)), strict=True))
    columns = np.arange(hexmap.columns)[:, None] + hexmap.first_column
    rows = np.arange(hexmap.rows) + hexmap.first_row
    return np.asarray((left <= columns) & (columns <= right) & (top <= rows) & (rows <= bottom))


def in_loop(hexmap: HexMap, loop: list[Point]) -> Mask:
    """The hexes whose centres it goes round, and those that it goes through."""
    points = _every_centre(hexmap)
    near = np.flatnonzero(((np.min(loop, axis=0) <= points) & (points <= np.max(loop, axis=0))).all(axis=1))
    xs, ys = points[near].T
    inside = np.zeros(len(points), np.bool_)
    for (x0, y0), (x1, y1) in zip(loop, [*loop[1:], loop[0]], strict=True):
        level = np.flatnonzero((y0 > ys) != (y1 > ys))
        inside[near[level]] ^= xs[level] < x0 + (ys[level] - y0) * (x1 - x0) / ((y1 - y0) or 1)
    found = inside.reshape(hexmap.columns, hexmap.rows)
    found[places(hexmap, filter(hexmap.holds, hexmap.grid.joined(list(map(hexmap.grid.cell_at, loop)))))] = True
    return found


def of_terrain(chart: Chart, cell: Cell) -> Mask:
    return np.asarray(chart.terrain == chart.terrain[chart.place(cell)])


def of_domain(chart: Chart, cell: Cell) -> Mask:
    return np.asarray(chart.holders == chart.holders[chart.place(cell)])


def of_realm(chart: Chart, cell: Cell) -> Mask:
    """The land of the hex's domain, and of all the vassals under that."""
    lord = int(chart.holders[chart.place(cell)])
    return np.isin(chart.holders, [lord, *(each for each, chain in chains_of(chart).items() if lord in chain)])


class _Move(NamedTuple):
    step: str
    before: Mask
    after: Mask


class Selection(QObject):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._hexmap = HexMap(name="", columns=1, rows=1)
        self.mask: Mask = np.zeros((1, 1), np.bool_)
        self._centres = np.zeros((0, 2))
        self._edges = np.zeros((0, 2, 2))
        self._moves: list[_Move] = []
        self._undone: list[_Move] = []

    def __len__(self) -> int:
        return len(self._centres)

    def __contains__(self, cell: Cell) -> bool:
        return self._hexmap.holds(cell) and bool(self.mask[places(self._hexmap, [cell])][0])

    @property
    def cells(self) -> list[Cell]:
        first = self._hexmap.first_column, self._hexmap.first_row
        return [(col, row) for col, row in (np.argwhere(self.mask) + first).tolist()]

    def follow(self, hexmap: HexMap) -> None:
        """It is dropped on another map, or when its own has other hexes."""
        layout = {"id", "first_column", "first_row", "columns", "rows", "pointy", "shift_even"}
        is_same = all(getattr(hexmap, name) == getattr(self._hexmap, name) for name in layout)
        self._hexmap = hexmap
        if not is_same:
            self._moves.clear()
            self._undone.clear()
            self.clear()

    def move_to(self, cells: Iterable[Cell], step: str) -> None:
        before = self.mask
        self.set_cells(cells)
        self._moves.append(_Move(step, before, self.mask))
        self._undone.clear()

    def retrace(self, step: str) -> None:
        """It goes back with its hexes when their move is undone, and on again when that is redone."""
        if self._moves and step == f"Undid: {self._moves[-1].step}":
            self._undone.append(self._moves.pop())
            self.set_mask(self._undone[-1].before)
        elif self._undone and step == f"Redid: {self._undone[-1].step}":
            self._moves.append(self._undone.pop())
            self.set_mask(self._moves[-1].after)

    def clear(self) -> None:
        self.set_cells([])

    def set_cells(self, cells: Iterable[Cell]) -> None:
        mask = np.zeros((self._hexmap.columns, self._hexmap.rows), np.bool_)
        mask[places(self._hexmap, cells)] = True
        self.set_mask(mask)

    def set_mask(self, mask: Mask) -> None:
        xs, ys = np.nonzero(mask)
        padded = np.pad(mask, 1)
        self.mask = mask
        self._centres = centres(self._hexmap, xs, ys)
        corners = self._corners()
        edges = []
        for edge in range(6):
            across, down = beside(self._hexmap, xs, ys, edge)
            edges.append(self._centres[~padded[across + 1, down + 1], None] + corners[[edge, (edge + 1) % 6]])
        self._edges = np.concatenate(edges)
        self.changed.emit()

    def _corners(self) -> NDArray[np.float64]:
        grid = self._hexmap.grid
        return np.asarray(np.subtract(grid.corners((0, 0)), grid.centre((0, 0))))

    def draw(self, painter: QPainter, map_painter: MapPainter, area: QRect, shift: Point = (0, 0)) -> None:
        if not self:
            return
        scale = np.array(map_painter.projection.pixel((1, 1)))
        low = np.array((area.left(), area.top())) / scale - shift - 2
        high = np.array((area.right(), area.bottom())) / scale - shift + 2
        hexes = self._centres[((low < self._centres) & (self._centres < high)).all(axis=1)]
        edges = self._edges[((low < self._edges[:, 0]) & (self._edges[:, 0] < high)).all(axis=1)]
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        if len(hexes) <= _MOST_TINTED:
            painter.fillPath(painter_path((hexes[:, None] + self._corners() + shift) * scale), QColor(f"#38{BLUE[1:]}"))
        is_bold = len(edges) <= _MOST_BOLD
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, is_bold)
        outline = painter_path((edges + shift) * scale)
        ratio = map_painter.ratio
        for stroke in (pen(PAPER, 4.5 * ratio), pen(BLUE, 2 * ratio)) if is_bold else (pen(BLUE, 1),):
            painter.strokePath(outline, stroke)
        painter.restore()
