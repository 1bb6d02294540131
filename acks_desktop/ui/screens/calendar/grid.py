"""A month as a grid of days."""

from functools import partial

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QGridLayout, QWidget

from acks_desktop.campaign.records.calendar.queries import Listing
from acks_desktop.core.calendar import Calendar
from acks_desktop.core.numbers import divide_up
from acks_desktop.ui.theme import colour
from acks_desktop.ui.widgets.basics import Pressable, tip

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


class MonthGrid(QWidget):
    """A row is a week. The days outside any month have a row of their own."""

    picked = Signal(int)
    opened = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self._grid = QGridLayout(self)
        self._days = dict[int, _Day]()
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setSpacing(2)

    def show_month(self, page: dict[int, list[Listing]], calendar: Calendar, today: int) -> None:
        for each in self._days.values():
            self._grid.removeWidget(each)
            each.hide()
            each.deleteLater()
        self._days = {}
        week = calendar.days_in_week
        length = calendar.month_at(calendar.month_number(min(page))).days
        for place, (day, listings) in enumerate(page.items()):
            holiday = calendar.holiday(day)
            self._days[day] = cell = _Day(holiday or str(place + 1), listings, day - today, bool(holiday))
            cell.setAccessibleName(calendar.show(day))
            cell.pressed.connect(partial(self.picked.emit, day))
            cell.opened.connect(partial(self.opened.emit, day))
            self._grid.addWidget(
                cell, *divmod(place + (divide_up(length, week) * week - length if holiday else 0), week)
            )
        for place in range(max(week, self._grid.columnCount())):
            self._grid.setColumnStretch(place, place < week)

    def choose(self, day: int) -> None:
        for each, cell in self._days.items():
            cell.is_chosen = each == day
            cell.update()
