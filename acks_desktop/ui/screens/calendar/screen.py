"""The calendar, a month at a time, with the judge's own events and all else that is due."""

from functools import partial

from PySide6.QtWidgets import QWidget

from acks_desktop.campaign.base.clock import MOST_DAYS
from acks_desktop.campaign.base.links import Link
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.records.calendar.actions import delete_reminder
from acks_desktop.campaign.records.calendar.queries import Listing, month_page
from acks_desktop.campaign.records.calendar.reminders import repetition
from acks_desktop.core.calendar import Date
from acks_desktop.core.numbers import count
from acks_desktop.store.tables.calendar import Reminder
from acks_desktop.ui.commands import Commands
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.panels.chronicle import ask_for_note
from acks_desktop.ui.panels.screen import Screen
from acks_desktop.ui.screens.calendar.editor import CalendarEditor
from acks_desktop.ui.screens.calendar.events import ask_for_event
from acks_desktop.ui.screens.calendar.grid import MonthGrid
from acks_desktop.ui.widgets.basics import (
    GAP,
    STRETCH,
    Pressable,
    button,
    column,
    holding,
    label,
    prose,
    refill,
    row,
    scrolled,
    yielding,
)
from acks_desktop.ui.widgets.models import Column, Layout
from acks_desktop.ui.widgets.tables import Table

_MOST_LISTED = 30


class CalendarScreen(Screen):
    outlives_rules = True

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._day = 0
        self._today = -1
        self._month, self._date, self._when = (yielding(label("", role)) for role in ("title", "heading", "muted"))
        self.grid = MonthGrid()
        self._listings = column(gap=4)
        self._earlier = button("", partial(self._turn, -1), "chevron-left", hint="The month before")
        self._advance = button("Advance to this day", self._advance_to_day, "skip-next")
        columns: list[Column[tuple[Reminder, str]]] = [
            Column("Your events", lambda each: each[0].text),
            Column("Next", lambda each: each[1], width=104, ink=lambda _: "muted"),
        ]
        layout = Layout(columns, lambda each: each[0].id, hint=lambda each: repetition(each[0]))
        self.events = Table("Your events", layout, sortable=False, empty="None yet. Double-click a day to add one.")
        self.events.setFixedHeight(176)
        self._write = button("Write a note on this day…", self._write_note, "note-edit-outline")
        self._almanac = prose("", "muted")
        top = row(
            self._earlier,
            button("", partial(self._turn, 1), "chevron-right", hint="The month after"),
            button("This month", lambda: self._go_to(self._today)),
            GAP,
            (self._month, 1),
            button("Edit the calendar…", lambda: CalendarEditor(desk, self).open(), "pencil-outline"),
            button("Add an event…", lambda: self._ask(None), "plus", "primary"),
        )
        day = holding(
            column(
                self._date,
                self._when,
                self._almanac,
                (scrolled(self._listings), 1),
                self._advance,
                self._write,
                margin=12,
                gap=4,
            ),
            "panel",
        )
        side = holding(column((day, 1), self.events))
        side.setFixedWidth(296)
        self.setLayout(column(top, (row((scrolled(column(self.grid)), 1), side, gap=12), 1), margin=2 * GAP, gap=12))
        self.grid.picked.connect(self._pick)
        self.grid.opened.connect(lambda _: self._ask(None))
        self.events.picked.connect(self._show_event)
        self.events.opened.connect(lambda each: self._ask(each[0]))

    def refresh(self, view: View) -> None:
        self._calendar = calendar = view.calendar
        if view.today != self._today:
            self._day = self._today = view.today
        earliest = calendar.day_of(Date(year=1, month=0, day=1))
        self._day = max(self._day, earliest)
        number = calendar.month_number(self._day)
        self._page = month_page(view, number)
        self._month.setText(calendar.show_month(number))
        self._earlier.setEnabled(earliest not in self._page)
        self.grid.show_month(self._page, calendar, view.today)
        reminders = sorted(view.all(Reminder), key=lambda each: (each.due_day is None, each.due_day or 0))
        self.events.show_rows(
            [
                (each, "Past" if each.due_day is None else f"in {count(each.due_day - view.today, 'day')}")
                for each in reminders
            ]
        )
        self._pick(self._day)

    def reveal(self, link: Link) -> None:
        if link.id is not None:
            self._go_to(link.id)

    def _go_to(self, day: int) -> None:
        self._day = day
        with self.desk.read() as view:
            self.refresh(view)

    def _turn(self, months: int) -> None:
        self._go_to(self._calendar.first_day(self._calendar.month_number(self._day) + months))

    def _show_event(self, picked: tuple[Reminder, str] | None) -> None:
        if picked:
            self._go_to(picked[0].due_day or picked[0].first_day)

    def _pick(self, day: int) -> None:
        self._day = day
        ahead = day - self._today
        self.grid.choose(day)
        self._date.setText(self._calendar.show(day))
        self._when.setText(
            f"In {count(ahead, 'day')}" if ahead > 0 else f"{count(-ahead, 'day')} ago" if ahead else "Today"
        )
        self._advance.setVisible(0 < ahead <= MOST_DAYS)
        self._write.setVisible(ahead <= 0)
        self._almanac.setText(self._calendar.almanac(day))
        self._almanac.setVisible(bool(self._almanac.text()))
        lines = [self._line(each) for each in self._page[day][:_MOST_LISTED]]
        refill(self._listings, *(lines or [label("Nothing falls on this day.", "muted")]), STRETCH)

    def _line(self, listing: Listing) -> QWidget:
        words = prose(listing.text, "strong" if listing.reminder else ("muted" if listing.is_past else ""))
        if event := listing.reminder:
            more = [prose(text, "muted") for text in (repetition(event), event.notes) if text]
            edit = button("", partial(self._ask, event), "pencil-outline", "quiet", f"Change {event.text}")
            delete = button("", partial(self._delete, event.id), "trash-can-outline", "quiet", f"Delete {event.text}")
            return holding(column(row((words, 1), edit, delete, gap=0), *more, margin=4, gap=0))
        if listing.link is None:
            return holding(row(words, margin=4))
        line = Pressable("linkRow")
        line.setAccessibleName(listing.text)
        line.setLayout(row(words, margin=4))
        line.pressed.connect(partial(self.desk.go, listing.link))
        return line

    def _ask(self, reminder: Reminder | None) -> None:
        ask_for_event(self.desk, self, self._calendar, self._day, reminder, self._go_to)

    def _write_note(self) -> None:
        ask_for_note(self.desk, self, day=self._day)

    def _delete(self, reminder_id: int) -> None:
        self.desk.act("Delete an event", lambda tx: delete_reminder(tx, reminder_id))

    def _advance_to_day(self) -> None:
        Commands(self.desk, self).advance(self._day - self._today)


create = CalendarScreen
