"""When the judge's own events fall."""

from collections.abc import Iterator
from itertools import count as counting
from typing import NamedTuple

from acks_desktop.campaign.base.links import Link, Notice, Subject
from acks_desktop.campaign.base.view import View
from acks_desktop.core.calendar import Calendar


class Series(NamedTuple):
    """The columns of a `Reminder` that say when it falls."""

    first_day: int
    unit: str
    every: int
    times: int | None


def _occurrence(series: Series, calendar: Calendar, number: int) -> int:
    """Each is counted from the first, so that a short month does not pull the later ones forward."""
    first = series.first_day
    units = number * series.every
    if series.unit == "month":
        return calendar.months_later(first, units)
    if series.unit == "year" and units:
        year, month, day = calendar.date(first)
        name = calendar.month_at(calendar.month_number(first)).name
        names = [each.name for each in calendar.months]
        later = calendar.number_of(year + units, month)
        if calendar.month_at(later).name != name and name in names:
            later = calendar.number_of(year + units, names.index(name))
        if holiday := calendar.holiday(first):
            then = calendar.month_at(later)
            day = then.days + 1 + then.holidays.index(holiday) if then.holidays.count(holiday) == 1 else day
        return calendar.day_in(later, day, holiday=bool(holiday))
    return first + units * (calendar.days_in_week if series.unit == "week" else 1)


def days_of(series: Series, calendar: Calendar, start: int) -> Iterator[int]:
    """The days on which it falls, from one on."""
    low, high = 0, max(0, start - series.first_day)
    while low < high:
        middle = (low + high) // 2
        low, high = (middle + 1, high) if _occurrence(series, calendar, middle) < start else (low, middle)
    times = series.times if series.unit else 1
    for number in counting(low) if times is None else range(low, times):
        yield _occurrence(series, calendar, number)


def coming(view: View) -> list[Notice]:
    rows = view.rows("SELECT text, due_day FROM reminder WHERE due_day IS NOT NULL ORDER BY due_day, id")
    return [Notice(text, Link(Subject.CALENDAR, day), day) for text, day in rows]


def on_today(view: View) -> list[Notice]:
    today = view.today
    rows = view.rows(f"SELECT text, {', '.join(Series._fields)} FROM reminder ORDER BY id")
    return [
        Notice(text, Link(Subject.CALENDAR, today))
        for text, *series in rows
        if next(days_of(Series(*series), view.calendar, today), None) == today
    ]
