"""What has been drawn of a plane at one zoom. A rectangle of missing tiles is drawn as one picture."""

from collections.abc import Callable
from itertools import product

from PySide6.QtCore import QRect
from PySide6.QtGui import QImage, QPainter

from acks_desktop.core.hexes import Cell

TILE = 32
_LEAST = 6  # tiles each way, so that a pan draws a little ahead of itself
_MOST = 96
_MOST_KEPT = 10_000


class _Batch:
    def __init__(self, columns: range, rows: range, draw: Callable[[QRect], QImage]) -> None:
        self.tiles = list(product(columns, rows))
        self.area = QRect(columns.start * TILE, rows.start * TILE, len(columns) * TILE, len(rows) * TILE)
        self.image = draw(self.area)


def _run(first: int, stop: int, is_missing: Callable[[int], bool]) -> range:
    """From the first up to the stop. One that is too short goes further, either way."""
    end = first + 1
    while (end < stop or end - first < _LEAST) and end - first < _MOST and is_missing(end):
        end += 1
    while end - first < _LEAST and is_missing(first - 1):
        first -= 1
    return range(first, end)


class Tiles:
    def __init__(self) -> None:
        self._batches: dict[Cell, _Batch] = {}
        self._oldest_first: list[_Batch] = []

    def paint(self, painter: QPainter, area: QRect, draw: Callable[[QRect], QImage]) -> None:
        columns = range(area.left() // TILE, area.right() // TILE + 1)
        rows = range(area.top() // TILE, area.bottom() // TILE + 1)
        wanted = list(product(columns, rows))
        for tile in wanted:
            if tile not in self._batches:
                batch = _Batch(*self._missing_from(tile, columns.stop, rows.stop), draw)
                self._batches.update(dict.fromkeys(batch.tiles, batch))
        used = dict.fromkeys(map(self._batches.__getitem__, wanted))
        for batch in used:
            part = batch.area.intersected(area)
            painter.drawImage(part.topLeft(), batch.image, part.translated(-batch.area.topLeft()))
        unused = [batch for batch in self._oldest_first if batch not in used]
        while unused and len(self._batches) > _MOST_KEPT:
            for tile in unused.pop(0).tiles:
                del self._batches[tile]
        self._oldest_first = [*unused, *used]

    def _missing_from(self, first: Cell, right: int, bottom: int) -> tuple[range, range]:
        x, y = first
        drawn = self._batches.keys()
        rows = _run(y, bottom, lambda row: (x, row) not in drawn)
        return _run(x, right, lambda col: drawn.isdisjoint(product((col,), rows))), rows
