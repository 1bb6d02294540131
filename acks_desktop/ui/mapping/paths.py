"""Rivers, roads and trails as smooth curves."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import product
from zlib import crc32

from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainter, QPainterPath, QTransform

from acks_desktop.core.hexes import Cell, Grid
from acks_desktop.ui.mapping.projection import Projection
from acks_desktop.ui.mapping.sprites import PAPER, pen

_BLOCK = 8
# From the bottom up. Each stroke is a colour, a width in hex sides, its least width in pixels, and dashes.
STYLES: dict[str, tuple[tuple[str, float, float, tuple[float, ...]], ...]] = {
    "canyon": (("#8a6f55", 0.36, 2, ()),),
    "cliff": (("#5d4a3a", 0.16, 1.5, (0.1, 1.8)),),
    "river": (("#5f8fb0", 0.19, 1.6, ()), ("#9cc3d9", 0.1, 0.5, ())),
    "trail": (("#6b4a2b", 0.06, 1.1, (2, 2.6)),),
    "road": ((PAPER, 0.15, 2.4, ()), ("#7d4f24", 0.075, 1.2, ())),
    "border": (("#8c2f2a", 0.09, 1.2, (4, 2, 0.1, 2)),),
}


class Curves:
    """A path bends inside each hex, from the middle of one edge to another, so paths that overlap become one."""

    def __init__(self, grid: Grid, paths: Iterable[tuple[str, str, list[Cell]]]) -> None:
        self._grid = grid
        self._bends: dict[tuple[str, int, int], set[tuple[Cell, Cell, Cell]]] = defaultdict(set)
        self._drawn: dict[tuple[str, int, int], QPainterPath] = {}
        for kind, _, cells in paths:
            for before, cell, after in zip([cells[0], *cells], cells, [*cells[1:], cells[-1]], strict=False):
                self._bends[kind, cell[0] // _BLOCK, cell[1] // _BLOCK].add(
                    (min(before, after), cell, max(before, after))
                )

    def _through(self, kind: str, cell: Cell) -> QPointF:
        """A river wanders from the centre, always the same way in the same hex, and so stays clear of roads."""
        x, y = self._grid.centre(cell)
        if kind not in ("river", "canyon"):
            return QPointF(x, y)
        noise = crc32(repr(cell).encode())
        return QPointF(x + (noise % 101 - 50) / 130, y + (noise // 101 % 101 - 50) / 130)

    def _path(self, key: tuple[str, int, int]) -> QPainterPath:
        if key not in self._drawn:
            self._drawn[key] = path = QPainterPath()
            for bend in sorted(self._bends[key]):
                before, middle, after = (self._through(key[0], cell) for cell in bend)
                path.moveTo((before + middle) / 2)
                path.quadTo(middle, (middle + after) / 2)
        return self._drawn[key]

    def draw(self, painter: QPainter, projection: Projection, columns: range, rows: range) -> None:
        blocks = list(product(*(range(axis.start // _BLOCK, axis.stop // _BLOCK + 1) for axis in (columns, rows))))
        scale = QTransform.fromScale(projection.x_scale, projection.y_scale)
        for kind, strokes in STYLES.items():
            paths = [scale.map(self._path(key)) for block in blocks if (key := (kind, *block)) in self._bends]
            for colour, width, least, dashes in strokes:
                stroke = pen(colour, max(width * projection.side, least), dashes=dashes)
                for path in paths:
                    painter.strokePath(path, stroke)
