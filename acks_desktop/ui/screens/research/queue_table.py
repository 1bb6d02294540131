"""A queue as a table, whose rows can be dragged into another order."""

from PySide6.QtCore import QPoint, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QApplication

from acks_desktop.campaign.magic.research.queries import QueueEntry
from acks_desktop.store.tables.research import OPEN_STATES
from acks_desktop.ui.theme import colour
from acks_desktop.ui.widgets.tables import Table


class QueueTable(Table[QueueEntry]):
    dropped = Signal(object, int)  # a QueueEntry, and its new place
    _held: tuple[int, QPoint] | None = None  # a row, and where it was pressed
    _over: int | None = None  # the row that it has been dragged to

    def _open_rows(self) -> int:
        return sum(each.project.state in OPEN_STATES for each in self.rows.rows)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(event)
        point = event.position().toPoint()
        row = self.indexAt(point).row()
        self._held = (row, point) if 0 <= row < self._open_rows() else None

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        if self._held is None:
            super().mouseMoveEvent(event)
        elif (point - self._held[1]).manhattanLength() >= QApplication.startDragDistance():
            row = self.indexAt(QPoint(1, max(0, point.y()))).row()
            last = self._open_rows() - 1
            self._over = last if row < 0 else min(row, last)
            self.viewport().update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        held = self._held
        over = self._over
        self._held = None
        self._over = None
        super().mouseReleaseEvent(event)
        self.viewport().update()
        if held and over is not None and over != held[0]:
            self.dropped.emit(self.rows.rows[held[0]], over)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self._held and self._over is not None and self._over != self._held[0]:
            rect = self.visualRect(self.rows.index(self._over, 0))
            y = rect.bottom() if self._over > self._held[0] else rect.top() + 1
            with QPainter(self.viewport()) as painter:
                painter.setPen(QPen(colour("accent"), 2))
                painter.drawLine(0, y, self.viewport().width(), y)
