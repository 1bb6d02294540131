"""A small picture of a map that is not yet in a campaign."""

from collections.abc import Collection, Mapping

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPaintEvent, QPen, QPixmap, QPolygonF
from PySide6.QtWidgets import QWidget

from acks_desktop.core.hexes import Cell, Grid
from acks_desktop.exchange.maps.reading import MapReading
from acks_desktop.ui.theme import colour

_OUTLINED_UP_TO = 10_000  # hexes; a larger map gets a pixel for each
_MARKED_UP_TO = 5000  # sites, and paths
_LARGEST_SIDE = 40  # pixels
_INK = "#2e2820"
_RIVER = "#3f7ba6"
_WAY = "#80552f"
_BLANK = "#f4f1ea"
_EDGE = "#30000000"


class Thumbnail(QWidget):
    """Terrain colours on the grid, with paths and a dot for each site. Chosen terrains stand out."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Picture of the map")
        self.setMinimumSize(320, 200)
        self._reading: MapReading | None = None
        self._grid = Grid()
        self._colours: dict[str, QColor] = {}
        self._picture = QPixmap()

    def show_map(self, reading: MapReading, grid: Grid, colours: Mapping[str, str], chosen: Collection[str]) -> None:
        """`colours` and `chosen` go by the file's names for its terrains."""
        self._reading = reading
        self._grid = grid
        self._picture = QPixmap()
        self._colours = {name: QColor(colours.get(name, _BLANK)) for name in reading.patches}
        unknown = [name for name, patch in reading.patches.items() if not patch.known and name not in colours]
        for index, name in enumerate(unknown):  # greys that differ, so that the map's shape shows before any match
            self._colours[name] = QColor(_BLANK).darker(108 + index * 23 % 70)
        for name, shade in self._colours.items() if chosen else ():
            if name not in chosen:
                shade.setAlpha(70)
            elif name not in colours:
                self._colours[name] = colour("accent")
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        ratio = self.devicePixelRatioF()
        if self._reading and self._picture.size() != self.size() * ratio:
            self._picture = QPixmap(self.size() * ratio)
            self._picture.setDevicePixelRatio(ratio)
            self._picture.fill(Qt.GlobalColor.transparent)
            with QPainter(self._picture) as painter:
                self._draw(painter, self._reading)
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, self._picture)

    def _centre(self, cell: Cell) -> QPointF:
        return QPointF(*self._grid.centre(cell))

    def _draw(self, painter: QPainter, reading: MapReading) -> None:
        across, down = reading.across, reading.down
        rim = [(col, row) for col in (*across[:2], *across[-2:]) for row in (*down[:2], *down[-2:])]
        box = QPolygonF([QPointF(*corner) for cell in rim for corner in self._grid.corners(cell)]).boundingRect()
        scale = min((self.width() - 2) / box.width(), (self.height() - 2) / box.height(), _LARGEST_SIDE)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.translate(QRectF(self.rect()).center())
        painter.scale(scale, scale)
        painter.translate(-box.center())
        painter.setClipRect(box.adjusted(-1 / scale, -1 / scale, 1 / scale, 1 / scale))
        if reading.hexes > _OUTLINED_UP_TO:
            painter.drawImage(box, self._pixels(reading))
        else:
            painter.setPen(QPen(QColor(_EDGE), min(1 / scale, 0.08)))
            for name, patch in reading.patches.items():
                painter.setBrush(self._colours[name])
                for cell in patch.cells:
                    painter.drawPolygon(QPolygonF([QPointF(*corner) for corner in self._grid.corners(cell)]))
        for path in reading.drawing.paths[:_MARKED_UP_TO]:
            pen = QPen(QColor(_RIVER if path.kind == "river" else _WAY), max(1.2 / scale, 0.14))
            pen.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
            painter.setPen(pen)
            painter.drawPolyline(QPolygonF([self._centre(cell) for cell in path.cells]))
        radius = max(0.28, min(3 / scale, 2))
        painter.setPen(QPen(QColor(_BLANK), radius / 3))
        painter.setBrush(QColor(_INK))
        for site in reading.drawing.sites[:_MARKED_UP_TO]:
            painter.drawEllipse(self._centre(site.cell), radius, radius)

    def _pixels(self, reading: MapReading) -> QImage:
        wide = len(reading.across)
        high = len(reading.down)
        pixels = np.zeros((high, wide), np.uint32)
        for name, patch in reading.patches.items():
            cols, rows = (np.array(patch.cells) - (reading.across.start, reading.down.start)).T
            pixels[rows, cols] = self._colours[name].rgba()
        return QImage(pixels.data, wide, high, QImage.Format.Format_ARGB32).copy()
