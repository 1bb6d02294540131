"""Queues as bars along the calendar, a lane for each caster. Dragging a bar moves it in its queue."""

from itertools import count
from math import inf
from typing import NamedTuple

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QHelpEvent, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QApplication, QToolTip, QWidget

from acks_desktop.campaign.magic.research.queries import Lane, QueueEntry
from acks_desktop.core.calendar import Calendar
from acks_desktop.ui.theme import colour
from acks_desktop.ui.widgets.basics import tip

_NAMES = 112
_AXIS = 24
_LANE = 30
_MARGIN = 8
_HELD = 48  # the width of a bar with no days left
_LEAST_DAYS = 30
_MOST_REPEATS = 40  # that are drawn
_MIDDLE = Qt.AlignmentFlag.AlignVCenter


class _Bar(NamedTuple):
    lane: Lane
    entry: QueueEntry
    rect: QRectF
    is_repeat: bool


def _spans(entry: QueueEntry) -> list[tuple[float, float]]:
    """What is left of the work, and then each repeat."""
    if entry.starts is None:
        return []
    days = entry.project.days
    end = entry.starts + days - entry.days_done
    repeats = range(min(entry.project.repeats, _MOST_REPEATS))
    return [(entry.starts, end), *((end + days * done, end + days * (done + 1)) for done in repeats)]


class Timeline(QWidget):
    picked = Signal(int, int)  # a caster and a project
    dropped = Signal(object, int)  # a QueueEntry, and its new place in its queue

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Timeline")
        self._lanes: list[Lane] = []
        self._calendar: Calendar | None = None
        self._today = 0
        self._days = float(_LEAST_DAYS)
        self._selected = 0
        self._held: tuple[_Bar, float] | None = None  # and where it was taken hold of
        self._pointer: float | None = None  # while it is dragged

    def show_lanes(self, lanes: list[Lane], calendar: Calendar, today: int) -> None:
        self._lanes = lanes
        self._calendar = calendar
        self._today = today
        ends = [end for lane in lanes for entry in lane.entries for _, end in _spans(entry)]
        self._days = max(_LEAST_DAYS, max(ends, default=today) - today)
        self.setFixedHeight(_AXIS + _LANE * len(lanes) + _MARGIN)
        self.setVisible(bool(ends))
        self.update()

    def select(self, project_id: int) -> None:
        self._selected = project_id
        self.update()

    def _x(self, day: float) -> float:
        return _NAMES + (day - self._today) / self._days * (self.width() - _NAMES - 2 * _MARGIN)

    def bars(self) -> list[_Bar]:
        """Work that is held has no days left, so it is given room, and pushes what follows along."""
        found = []
        for row, lane in enumerate(self._lanes):
            free = 0.0
            for entry in lane.entries:
                for turn, (start, end) in enumerate(_spans(entry)):
                    left = max(free, self._x(start))
                    least = _HELD if start == end else 2
                    rect = QRectF(left, _AXIS + row * _LANE + 3, max(least, self._x(end) - left - 2), _LANE - 6)
                    found.append(_Bar(lane, entry, rect, turn > 0))
                    free = rect.right() + 2
        return found

    def _bar_at(self, point: QPointF) -> _Bar | None:
        return next((bar for bar in self.bars() if bar.rect.contains(point)), None)

    def _write(self, painter: QPainter, rect: QRectF, text: str, ink: str) -> None:
        painter.setPen(colour(ink))
        if rect.width() > 28:
            painter.drawText(
                rect, _MIDDLE, self.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, int(rect.width()))
            )

    def _paint_months(self, painter: QPainter, calendar: Calendar) -> None:
        """As many are named as there is room for."""
        first = calendar.month_number(self._today)
        free = 0.0
        step = 1 + int(self._days) // (12 * calendar.days_in_year // 4)
        for number in count(first, step):
            x = self._x(max(self._today, calendar.first_day(number)))
            if x > self.width() - _MARGIN:
                break
            painter.setPen(colour("line"))
            painter.drawLine(QPointF(x, _AXIS - 4), QPointF(x, self.height() - _MARGIN))
            name = "Today" if number == first else calendar.month_at(number).name
            width = self.fontMetrics().horizontalAdvance(name) + _MARGIN
            if free <= x <= self.width() - width:
                self._write(painter, QRectF(x, 2, width + 28, _AXIS - 6), name, "muted")
                free = x + width

    def _paint_bar(self, painter: QPainter, bar: _Bar) -> None:
        fill = "selected"
        ink = "ink"
        if bar.entry.is_stuck and not bar.is_repeat:
            fill = "notice"
            ink = "notice_ink"
        elif bar.entry.project.state == "working" and not bar.is_repeat:
            fill = "accent_fill"
            ink = "on_accent"
        is_selected = bar.entry.id == self._selected
        painter.setPen(
            QPen(colour("ink" if is_selected else ink if fill == "notice" else "line"), 1 + is_selected * 0.6)
        )
        painter.setBrush(colour(fill))
        painter.drawRoundedRect(bar.rect, 4, 4)
        self._write(painter, bar.rect.adjusted(6, 0, -3, 0), bar.entry.project.name, ink)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(colour("line"))
            painter.setBrush(colour("surface"))
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 6, 6)
            if self._calendar:
                self._paint_months(painter, self._calendar)
            for row, lane in enumerate(self._lanes):
                self._write(painter, QRectF(_MARGIN, _AXIS + row * _LANE, _NAMES - 12, _LANE), lane.name, "ink")
            for bar in self.bars():
                self._paint_bar(painter, bar)
            if self._held and self._pointer is not None:
                bar, grip = self._held
                painter.setOpacity(0.75)
                self._paint_bar(painter, bar._replace(rect=bar.rect.translated(self._pointer - grip, 0)))

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and (bar := self._bar_at(QPointF(event.pos()))):
            entry = bar.entry
            QToolTip.showText(
                event.globalPos(), tip(f"{entry.project.name}\n{entry.status}: {entry.progress} days"), self
            )
            return True
        return super().event(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        bar = self._bar_at(event.position())
        self._held = (bar, event.position().x()) if bar else None
        self._pointer = None

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        x = event.position().x()
        if self._held and (self._pointer is not None or abs(x - self._held[1]) >= QApplication.startDragDistance()):
            self._pointer = x
            self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        held = self._held
        pointer = self._pointer
        self._held = None
        self._pointer = None
        self.update()
        if held is None:
            return
        lane = held[0].lane
        entry = held[0].entry
        if pointer is None:
            self.picked.emit(lane.caster_id, entry.id)
            return
        others = [each for each in lane.entries if each.id != entry.id]
        middles = {bar.entry.id: bar.rect.center().x() for bar in self.bars() if not bar.is_repeat}
        passed = [place for place, each in enumerate(others, 1) if middles.get(each.id, inf) < pointer]
        if (place := max(passed, default=0)) != lane.entries.index(entry):
            self.dropped.emit(entry, place)
