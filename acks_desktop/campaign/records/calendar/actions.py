"""Changing the calendar, and putting the judge's own events on it."""

from collections.abc import Mapping, Sequence
from typing import Any, TypedDict, Unpack

from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.rulebook import rulebook_in
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.validation import Check, checked, line, number, one_of, optional, text, whole
from acks_desktop.campaign.records.calendar import reminders
from acks_desktop.campaign.records.calendar.happenings import YearResized
from acks_desktop.campaign.records.calendar.reminders import UNITS, schedule
from acks_desktop.core.calendar import Calendar, Date, Leap, Month, Moon, Week
from acks_desktop.core.errors import Refusal
from acks_desktop.core.names import clean_name, fold
from acks_desktop.core.numbers import count
from acks_desktop.store.tables.calendar import Reminder
from acks_desktop.store.tables.domains import ClosedMonth

MOST_MONTHS = 60
MOST_DAYS = 100  # in a month
MOST_HOLIDAYS = 30  # with a month
MOST_MOONS = 8
_LAST_DAY = 10**9


class ReminderFields(TypedDict, total=False):
    notes: str
    known: bool
    unit: str
    every: int
    times: int | None


class ReminderChanges(ReminderFields, total=False):
    text: str
    first_day: int


def checked_month(month: Mapping[str, Any]) -> Month:
    name = clean_name(month["name"], "A month's name")
    holidays = tuple(clean_name(each, "A holiday's name") for each in month.get("holidays", ()))
    whole(f"The number of holidays after {name}", 0, MOST_HOLIDAYS)(len(holidays))
    days = whole(f"The days of {name}", 1, MOST_DAYS)(month["days"])
    places = tuple(map(whole(f"The day of {name} that a holiday follows", 0, days), month.get("holidays_after", ())))
    if places and len(places) != len(holidays):
        raise Refusal(f"Say which day each of the holidays of {name} follows.")
    return Month(name=name, days=days, holidays=holidays, holidays_after=places if set(places) != {days} else ())


def _checked_leap(leap: Mapping[str, Any], months: int) -> Leap:
    years = whole("The number of years", 2, 10_000)
    checks = {"every": years, "month": whole("The month", 0, months - 1), "name": line}
    values = checked(leap, checks | dict.fromkeys(("but_not_every", "yet_every"), optional(years)))
    for field, wider in (("but_not_every", "every"), ("yet_every", "but_not_every")):
        if values.get(field) and (not values.get(wider) or values[field] % values[wider]):
            raise Refusal("It must be a multiple of the number of years before it.", field=field)
    return Leap(**values)


def _checked_week(week: Mapping[str, Any], days: int) -> Week:
    if len(week["names"]) != days:
        raise Refusal(f"A week has {days} days, and there are {count(len(week['names']), 'name')}.", field="names")
    return Week(**{**week, "names": [clean_name(name, "A weekday's name") for name in week["names"]]})


def checked_moon(moon: Mapping[str, Any]) -> Moon:
    checks: dict[str, Check] = {
        "name": lambda name: clean_name(name, "A moon's name"),
        "days": number("The days from one full moon to the next", 4, 1000),
        "full_on": whole("The day", -_LAST_DAY, _LAST_DAY),
    }
    return Moon(**checked(moon, checks))


def set_calendar(
    tx: Tx,
    months: Sequence[Mapping[str, Any]],
    days_in_week: int | None = None,
    months_in_season: int | None = None,
    *,
    leap: Mapping[str, Any] | None = None,
    week: Mapping[str, Any] | None = None,
    moons: Sequence[Mapping[str, Any]] = (),
) -> None:
    """Each month has a `name`, `days` and any `holidays`. Earlier days keep their dates, and people their ages."""
    old = tx.calendar
    lengths = checked(
        {
            "days_in_week": old.days_in_week if days_in_week is None else days_in_week,
            "months_in_season": old.months_in_season if months_in_season is None else months_in_season,
        },
        {"days_in_week": whole("The days of a week", 2, 15), "months_in_season": whole("A season's months", 1, 12)},
    )
    whole("The number of months", 1, MOST_MONTHS)(len(months))
    whole("The number of moons", 0, MOST_MOONS)(len(moons))
    new = Calendar(
        months=tuple(map(checked_month, months)),
        leap=_checked_leap(leap, len(months)) if leap else None,
        week=_checked_week(week, lengths["days_in_week"]) if week else None,
        moons=tuple(map(checked_moon, moons)),
        **lengths,
    )
    names = [fold(each.name) for each in new.months]
    if twice := next((each.name for each in new.months if names.count(fold(each.name)) > 1), None):
        raise Refusal(f"There are two months called {twice}.")
    if new.months_in_season != old.months_in_season and tx.first(ClosedMonth):
        raise Refusal(
            "A season's length is fixed once a month has closed, since past morale rolls rest on it.",
            field="months_in_season",
        )
    if (new := old.giving_way_to(new, tx.today)).model_dump() == old.model_dump():
        return
    _use(tx, new)
    if old.days_in_year != new.days_in_year:
        tx.announce(YearResized(old.days_in_year, new.days_in_year))
    schedule(tx, *tx.all(Reminder))
    tx.book = rulebook_in(tx.db)
    told = f"The year now has {count(len(new.months), 'month')} and {count(new.days_in_year, 'day')}"
    tx.note("clock", told, Link(Subject.CALENDAR))
    if new.reform and new.reform.number > tx.settings.open_month:
        begins = new.show(new.first_day(new.reform.number))
        tx.warn(f"Today has no place in the new calendar, so it begins when this month ends, on {begins}.")


def _title(typed: str) -> str:
    return clean_name(line(typed), "An event's name")


_REMINDER: dict[str, Check] = {
    "text": _title,
    "notes": text,
    "known": bool,
    "first_day": whole("The day", -_LAST_DAY, _LAST_DAY),
    "unit": one_of("a way to repeat", UNITS),
    "every": whole("The interval", 1, 1000),
    "times": optional(whole("The number of times", 1, 100_000)),
}


def add_reminder(tx: Tx, text: str, first_day: int, **fields: Unpack[ReminderFields]) -> int:
    reminder = tx.add(Reminder(**checked({"text": text, "first_day": first_day} | fields, _REMINDER)))
    schedule(tx, reminder)
    return reminder.id


def edit_reminder(tx: Tx, reminder_id: int, **changes: Unpack[ReminderChanges]) -> None:
    reminder = tx.get(Reminder, reminder_id)
    reminder.sqlmodel_update(checked(changes, _REMINDER))
    schedule(tx, reminder)


def delete_reminder(tx: Tx, reminder_id: int) -> None:
    tx.delete(tx.get(Reminder, reminder_id))


def set_start_date(tx: Tx, year: int, month: int, day: int) -> None:
    """Begin play in the middle of a campaign. Whatever is under way has as long to run as it had."""
    before = tx.calendar
    months = before.months
    if Date(year, month, day) == before.date(tx.today):
        return
    checked(
        {"year": year, "month": month},
        {"year": whole("The year", 1, 100_000), "month": whole("The month", 0, len(months) - 1)},
    )
    checked({"day": day}, {"day": whole("The day", 1, before.month_in(year, month).span)})
    if tx.first(ClosedMonth):
        raise Refusal("The date can be set only before the first month closes.", field="year")
    _use(tx, before.set_to(Date(year, month, day), tx.today))
    reminders.redate(tx, before)


def _use(tx: Tx, calendar: Calendar) -> None:
    tx.change_settings(calendar=calendar.model_dump(mode="json", exclude_defaults=True))
