"""The judge's own events, and their place on the clock."""

from itertools import takewhile

from acks_desktop.campaign.base.topic import Phase, none_of
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.records.calendar.coming import Series, days_of
from acks_desktop.core.calendar import Calendar
from acks_desktop.core.numbers import count
from acks_desktop.store.tables.calendar import Reminder

UNITS = {"": "Never", "day": "By the day", "week": "By the week", "month": "By the month", "year": "By the year"}


def _series(reminder: Reminder) -> Series:
    return Series(reminder.first_day, reminder.unit, reminder.every, reminder.times)


def between(view: View, start: int, end: int) -> list[tuple[int, Reminder]]:
    """Each that falls from the start to the day before the end."""
    return [
        (day, each)
        for each in view.all(Reminder)
        for day in takewhile(lambda day: day < end, days_of(_series(each), view.calendar, start))
    ]


def repetition(reminder: Reminder) -> str:
    if not reminder.unit:
        return "Once"
    period = reminder.unit if reminder.every == 1 else count(reminder.every, reminder.unit)
    return f"Every {period}" + (f", {count(reminder.times, 'time')}" if reminder.times else "")


def schedule(tx: Tx, *reminders: Reminder) -> None:
    for each in reminders:
        each.due_day = next(days_of(_series(each), tx.calendar, tx.today + 1), None)


def _remind(tx: Tx) -> None:
    for each in tx.all(Reminder, due_day=tx.today):
        tx.note("reminder", each.text, None, each.notes, known="all" if each.known else "")
        tx.outcome.reminders.append(f"On the calendar: {each.text}")
        schedule(tx, each)


REMIND = Phase(lambda view: view.value("SELECT min(due_day) FROM reminder"), _remind)
INVARIANTS = (
    none_of("The event “{}” has been passed over.", "SELECT text FROM reminder, settings WHERE due_day <= today"),
)


def redate(tx: Tx, before: Calendar) -> None:
    """When the first date is set, each keeps the date that it was given."""
    for each in tx.all(Reminder):
        each.first_day = tx.calendar.day_of(before.date(each.first_day))
        schedule(tx, each)
