"""A view's last painting, kept so that a pan paints only what comes into view."""

from collections.abc import Callable, Iterator
from itertools import product

from PySide6.QtCore import QPoint, QRect
from PySide6.QtGui import QImage, QPainter, QRegion


class Frame:
    """Areas are in device pixels from the plane's origin. The image wraps round at its edges, so nothing is moved."""

    def __init__(self) -> None:
        self._image = QImage()
        self._origin = QPoint()
        self._area = QRect()
        self._kept = QRegion()

    def forget(self, part: QRect | None = None) -> None:
        self._kept = QRegion() if part is None else self._kept.subtracted(QRegion(part))

    def move_to(self, area: QRect, paint: Callable[[QPainter, QRect], None]) -> None:
        """`paint` is given each part that is not kept, and must cover it."""
        if self._image.size() != area.size():
            self._image = QImage(area.size(), QImage.Format.Format_RGB32)
            self.forget()
        if not self._kept.intersects(area):
            self._origin = area.topLeft()
        self._area = area
        with QPainter(self._image) as painter:
            for part in QRegion(area).subtracted(self._kept):  # type: ignore[attr-defined]  # the stubs omit it
                for piece, corner in self._pieces(part):
                    painter.save()
                    painter.translate(-corner)
                    painter.setClipRect(piece)
                    paint(painter, piece)
                    painter.restore()
        self._kept = QRegion(area)

    def draw(self, painter: QPainter) -> None:
        for piece, corner in self._pieces(self._area):
            painter.drawImage(piece.topLeft(), self._image, piece.translated(-corner))

    def _pieces(self, part: QRect) -> Iterator[tuple[QRect, QPoint]]:
        """An area cut where it wraps, with where the image's corner lies for each piece."""
        width = self._image.width()
        height = self._image.height()
        lefts = range(part.left() - (part.left() - self._origin.x()) % width, part.right() + 1, width)
        tops = range(part.top() - (part.top() - self._origin.y()) % height, part.bottom() + 1, height)
        for left, top in product(lefts, tops):
            yield part.intersected(QRect(left, top, width, height)), QPoint(left, top)
