"""When the judge's own events fall, and their place on the clock."""

from collections.abc import Iterator
from itertools import count as counting
from itertools import takewhile

from acks_desktop.campaign.base.links import Link, Notice, Subject
from acks_desktop.campaign.base.topic import Phase, none_of
from acks_desktop.campaign.base.view import Tx, View
from acks_desktop.core.calendar import Calendar
from acks_desktop.core.numbers import count
from acks_desktop.store.tables.calendar import Reminder

UNITS = {"": "Never", "day": "By the day", "week": "By the week", "month": "By the month", "year": "By the year"}


def _occurrence(reminder: Reminder, calendar: Calendar, number: int) -> int:
    """Each is counted from the first, so that a short month does not pull the later ones forward."""
    first = reminder.first_day
    units = number * reminder.every
    if reminder.unit == "month":
        return calendar.months_later(first, units)
    if reminder.unit == "year" and units:
        year, month, day = calendar.date(first)
        name = calendar.month_at(calendar.month_number(first)).name
        names = [each.name for each in calendar.months]
        later = calendar.number_of(year + units, month)
        if calendar.month_at(later).name != name and name in names:
            later = calendar.number_of(year + units, names.index(name))
        return calendar.day_in(later, day, holiday=bool(calendar.holiday(first)))
    return first + units * (calendar.days_in_week if reminder.unit == "week" else 1)


def days_of(reminder: Reminder, calendar: Calendar, start: int) -> Iterator[int]:
    """The days on which it falls, from one on."""
    low, high = 0, max(0, start - reminder.first_day)
    while low < high:
        middle = (low + high) // 2
        low, high = (middle + 1, high) if _occurrence(reminder, calendar, middle) < start else (low, middle)
    times = reminder.times if reminder.unit else 1
    for number in counting(low) if times is None else range(low, times):
        yield _occurrence(reminder, calendar, number)


def between(view: View, start: int, end: int) -> list[tuple[int, Reminder]]:
    """Each that falls from the start to the day before the end."""
    return [
        (day, each)
        for each in view.all(Reminder)
        for day in takewhile(lambda day: day < end, days_of(each, view.calendar, start))
    ]


def repetition(reminder: Reminder) -> str:
    if not reminder.unit:
        return "Once"
    period = reminder.unit if reminder.every == 1 else count(reminder.every, reminder.unit)
    return f"Every {period}" + (f", {count(reminder.times, 'time')}" if reminder.times else "")


def schedule(tx: Tx, *reminders: Reminder) -> None:
    for each in reminders:
        each.due_day = next(days_of(each, tx.calendar, tx.today + 1), None)


def _remind(tx: Tx) -> None:
    for each in tx.all(Reminder, due_day=tx.today):
        tx.note("reminder", each.text, None, each.notes, known="all" if each.known else "")
        tx.warn(f"On the calendar: {each.text}")
        schedule(tx, each)


REMIND = Phase(lambda view: view.value("SELECT min(due_day) FROM reminder"), _remind)
INVARIANTS = (
    none_of("The event “{}” has been passed over.", "SELECT text FROM reminder, settings WHERE due_day <= today"),
)


def coming(view: View) -> list[Notice]:
    rows = view.rows("SELECT text, due_day FROM reminder WHERE due_day IS NOT NULL ORDER BY due_day, id")
    return [Notice(text, Link(Subject.CALENDAR, day), day) for text, day in rows]


def on_today(view: View) -> list[Notice]:
    return [Notice(each.text, Link(Subject.CALENDAR, day)) for day, each in between(view, view.today, view.today + 1)]


def redate(tx: Tx, before: Calendar) -> None:
    """When the first date is set, each keeps the date that it was given."""
    for each in tx.all(Reminder):
        each.first_day = tx.calendar.day_of(before.date(each.first_day))
        schedule(tx, each)
