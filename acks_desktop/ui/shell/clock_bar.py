"""The date, the buttons that move it, and undo."""

from collections.abc import Callable

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame

from acks_desktop.campaign.base.agenda import days_to_next_event
from acks_desktop.ui.commands import Commands
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.shell.trail import Trail
from acks_desktop.ui.widgets.basics import GAP, STRETCH, button, label, row, tip


class ClockBar(QFrame):
    history_changed = Signal(object, object)  # the steps that Undo and Redo would reverse

    def __init__(self, desk: Desk, trail: Trail, search: Callable[[], None]) -> None:
        super().__init__()
        self.setObjectName("clockBar")
        self._desk = desk
        self._commands = Commands(desk, self)
        self.date = label("", "heading")
        self.date.setMinimumWidth(184)
        self._back = button("", trail.back, "arrow-left", "quiet", "Back")
        self._forward = button("", trail.forward, "arrow-right", "quiet", "Forward")
        self._undo = button("Undo", desk.undo, "undo", "quiet")
        self._redo = button("Redo", desk.redo, "redo", "quiet")
        advances = (
            button("Day", self.advance_day, "weather-sunset-up", hint="Advance one day"),
            button("Week", self.advance_week, "calendar-week", hint="Advance one week"),
            button("Next event", self.advance_to_event, "skip-next", hint="Advance to the next thing that is due"),
            button(
                "Month…", self.review_month, "calendar-month", "primary", "Review the rest of the month, then advance"
            ),
        )
        tools = self._undo, self._redo, button("Search", search, "magnify", hint="Search everything (Ctrl+K)")
        self.setLayout(row(row(self._back, self._forward, gap=0), self.date, *advances, STRETCH, *tools, margin=GAP))
        trail.changed.connect(self._show_trail)
        desk.changed.connect(self._refresh)
        self._refresh()

    def _show_trail(self, back: bool, forward: bool) -> None:
        self._back.setEnabled(back)
        self._forward.setEnabled(forward)

    def _refresh(self) -> None:
        with self._desk.campaign.read() as view:
            self.date.setText(view.calendar.show(view.today))
            self.date.setToolTip(tip(almanac) if (almanac := view.calendar.almanac(view.today)) else "")
            steps = self._desk.campaign.history()
        for each, step in zip((self._undo, self._redo), steps, strict=True):
            each.setEnabled(step is not None)
            each.setToolTip(tip(step or ""))
        self.history_changed.emit(*steps)

    def advance_day(self) -> None:
        self._commands.advance(1)

    def advance_week(self) -> None:
        with self._desk.read() as view:
            days = view.calendar.days_in_week
        self._commands.advance(days)

    def advance_to_event(self) -> None:
        with self._desk.read() as view:
            days = days_to_next_event(view)
        self._commands.advance(days)

    def review_month(self) -> None:
        self._commands.review_month()
