"""A month as a grid of days."""

from functools import partial

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QGridLayout, QWidget

from acks_desktop.campaign.records.calendar.queries import Listing
from acks_desktop.core.calendar import Calendar
from acks_desktop.ui.theme import colour
from acks_desktop.ui.widgets.basics import Pressable, label, tip, yielding

_MOON_MARKS = {"full": "○", "new": "●"}
_LINE = 17
_PAD = 6
_LEFT = Qt.AlignmentFlag.AlignVCenter | Qt.AlignmentFlag.AlignLeft


class _Day(Pressable):
    opened = Signal()

    def __init__(self, caption: str, listings: list[Listing], when: int, is_holiday: bool) -> None:
        """`when` is negative for a past day, and 0 for today."""
        super().__init__("day")
        self._caption = caption
        self._listings = listings
        self._when = when
        self._is_holiday = is_holiday
        self.is_chosen = False
        self.setMinimumSize(40, 56)
        self.setToolTip(tip("\n".join(each.text for each in listings[:12])))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.opened.emit()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            is_marked = self.is_chosen or self.hasFocus()
            painter.setPen(QPen(colour("accent" if is_marked else "line"), 2 if self.is_chosen else 1))
            painter.setBrush(colour("notice" if self._is_holiday else "paper" if self._when < 0 else "surface"))
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(1, 1, -1, -1), 5, 5)
            font = self.font()
            font.setBold(True)
            painter.setFont(font)
            if self._when == 0:
                self._write(painter, 4, f"{self._caption} · Today", "on_accent", "accent_fill")
            else:
                self._write(painter, 4, self._caption, "muted" if self._when < 0 else "ink")
            font.setBold(False)
            font.setPixelSize(11)
            painter.setFont(font)
            self._write_listings(painter)

    def _write_listings(self, painter: QPainter) -> None:
        room = max(1, (self.height() - _LINE - 10) // (_LINE + 1))
        shown = self._listings if len(self._listings) <= room else self._listings[: room - 1]
        lines = min(3, room // max(1, len(self._listings))) or 1
        for place, each in enumerate(shown):
            ink = "muted" if each.is_past else "ink"
            fill = "selected" if each.reminder else ""
            self._write(painter, 5 + (1 + place * lines) * (_LINE + 1), each.text, ink, fill, lines)
        if left := len(self._listings) - len(shown):
            self._write(painter, 5 + room * (_LINE + 1), f"{left} more", "accent")

    def _write(self, painter: QPainter, top: int, text: str, ink: str, fill: str = "", most: int = 1) -> None:
        metrics = painter.fontMetrics()
        width = self.width() - 8 - _PAD
        lines = list[str]()
        words = text.split()
        while words:
            taken = len(words)
            while len(lines) < most - 1 and taken > 1 and metrics.horizontalAdvance(" ".join(words[:taken])) > width:
                taken -= 1
            lines.append(metrics.elidedText(" ".join(words[:taken]), Qt.TextElideMode.ElideRight, width))
            words = words[taken:]
        box = QRectF(4, top, self.width() - 8, _LINE + (len(lines) - 1) * metrics.lineSpacing())
        if fill:
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(colour(fill))
            painter.drawRoundedRect(box, 3, 3)
        painter.setPen(colour(ink))
        painter.drawText(box.adjusted(_PAD / 2, 0, 0, 0), _LEFT, "\n".join(lines))


def _places(days: list[int], calendar: Calendar) -> dict[int, tuple[int, int]]:
    """Each day's row, from 1, and column."""
    places = {}
    line = 0
    column = calendar.days_in_week
    was_outside = False
    for day in days:
        weekday = calendar.place_in_week(day)
        is_outside = weekday is None
        if weekday is None:
            weekday = (column + 1) % calendar.days_in_week if was_outside else 0
        if weekday <= column or is_outside != was_outside:
            line += 1
        column = weekday
        was_outside = is_outside
        places[day] = (line, column)
    return places


def _moon_marks(calendar: Calendar, day: int) -> list[str]:
    return [_MOON_MARKS[phase] for moon in calendar.moons if (phase := moon.phase(day)) in _MOON_MARKS]


class MonthGrid(QWidget):
    """A row is a week. Holidays that are in no week have rows of their own."""

    picked = Signal(int)
    opened = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self._grid = QGridLayout(self)
        self._days = dict[int, _Day]()
        self._weekdays = list[QWidget]()
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setSpacing(2)

    def show_month(self, page: dict[int, list[Listing]], calendar: Calendar, today: int) -> None:
        for each in (*self._days.values(), *self._weekdays):
            self._grid.removeWidget(each)
            each.hide()
            each.deleteLater()
        self._days = {}
        week = calendar.days_in_week
        self._weekdays = [yielding(label(name, "muted")) for name in calendar.week.names] if calendar.week else []
        for column, weekday in enumerate(self._weekdays):
            weekday.setContentsMargins(_PAD, 0, 0, 0)
            self._grid.addWidget(weekday, 0, column)
        places = _places(list(page), calendar)
        for day, listings in page.items():
            holiday = calendar.holiday(day)
            caption = " ".join((holiday or str(calendar.date(day).day), *_moon_marks(calendar, day)))
            self._days[day] = cell = _Day(caption, listings, day - today, bool(holiday))
            cell.setAccessibleName(calendar.show(day))
            cell.pressed.connect(partial(self.picked.emit, day))
            cell.opened.connect(partial(self.opened.emit, day))
            self._grid.addWidget(cell, *places[day])
        for line in range(self._grid.rowCount()):
            self._grid.setRowStretch(line, 0 < line <= places[max(page)][0])
        for place in range(max(week, self._grid.columnCount())):
            self._grid.setColumnStretch(place, place < week)

    def choose(self, day: int) -> None:
        for each, cell in self._days.items():
            cell.is_chosen = each == day
            cell.update()
