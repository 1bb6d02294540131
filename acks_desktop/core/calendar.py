"""Time is a day number, from 0. A calendar gives it a name."""

from bisect import bisect_right
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from pydantic import Field

from acks_desktop.core.schema import Data


class Month(Data):
    """Its holidays follow its last day. They are in no month, but this one closes only after them."""

    name: str = Field(min_length=1)
    days: int = Field(ge=1, le=1000)
    holidays: tuple[str, ...] = ()

    @property
    def span(self) -> int:
        return self.days + len(self.holidays)


class Date(NamedTuple):
    year: int  # from 1
    month: int  # from 0
    day: int  # from 1; past the month's last day, one of its holidays


class Reform(Data):
    """Where a calendar takes over from another, which still names every earlier day."""

    before: "Calendar"
    number: int  # of its first month
    year: int
    month: int


class Origin(Data):
    """How far into the calendar the campaign's day 0 and month 0 are. Setting the date moves this, and no row."""

    days: int = 0
    months: int = 0


class Calendar(Data):
    """Months are also counted from the campaign's start, from 0, across years: that is a month's number."""

    months: tuple[Month, ...] = Field(min_length=1)
    days_in_week: int = Field(ge=1)
    months_in_season: int = Field(ge=1)
    reform: Reform | None = None
    origin: Origin | None = None  # only the first of a campaign's calendars has one

    @cached_property
    def _starts(self) -> tuple[int, ...]:
        return (0, *accumulate(month.span for month in self.months))

    @cached_property
    def _lead(self) -> tuple[int, int]:
        """By how many days and months its own count from year 1 is ahead of the campaign's."""
        if not (reform := self.reform):
            return self.first_origin.days, self.first_origin.months
        days = (reform.year - 1) * self.days_in_year + self._starts[reform.month]
        months = (reform.year - 1) * len(self.months) + reform.month
        return days - reform.before.first_day(reform.number), months - reform.number

    @property
    def first_origin(self) -> Origin:
        return self.reform.before.first_origin if self.reform else self.origin or Origin()

    def place_in_season(self, month_number: int) -> int:
        """From 0."""
        return (month_number + self.first_origin.months) % self.months_in_season

    def _place(self, month_number: int) -> tuple[int, int, Month]:
        """A month's year, its place in that year, and itself."""
        if self.reform and month_number < self.reform.number:
            return self.reform.before._place(month_number)
        year, month = divmod(month_number + self._lead[1], len(self.months))
        return year + 1, month, self.months[month]

    def month_at(self, month_number: int) -> Month:
        return self._place(month_number)[2]

    def month_number(self, day: int) -> int:
        year, in_year = divmod(day + self._lead[0], self.days_in_year)
        number = year * len(self.months) + bisect_right(self._starts, in_year) - 1 - self._lead[1]
        return self.reform.before.month_number(day) if self.reform and number < self.reform.number else number

    def first_day(self, month_number: int) -> int:
        if self.reform and month_number < self.reform.number:
            return self.reform.before.first_day(month_number)
        year, month = divmod(month_number + self._lead[1], len(self.months))
        return year * self.days_in_year + self._starts[month] - self._lead[0]

    def date(self, day: int) -> Date:
        number = self.month_number(day)
        year, month, _ = self._place(number)
        return Date(year, month, day - self.first_day(number) + 1)

    def number_of(self, year: int, month: int) -> int:
        """A month that the year lacks is taken as its last."""
        if self.reform and (year, month) < (self.reform.year, self.reform.month):
            return min(self.reform.before.number_of(year, month), self.reform.number - 1)
        return (year - 1) * len(self.months) + min(month, len(self.months) - 1) - self._lead[1]

    def day_of(self, date: Date) -> int:
        return self.day_in(self.number_of(date.year, date.month), date.day, holiday=True)

    def day_in(self, month_number: int, day: int, *, holiday: bool = False) -> int:
        """That day of a month, or the last that it has. Only a `holiday` can be one of those that follow it."""
        month = self.month_at(month_number)
        return self.first_day(month_number) + min(day, month.span if holiday else month.days) - 1

    @property
    def days_in_year(self) -> int:
        return self._starts[-1]

    def months_later(self, day: int, months: int) -> int:
        """The same day of a later month, or its last day if that month is shorter."""
        return self.day_in(self.month_number(day) + months, self.date(day).day) if months else day

    def holiday(self, day: int) -> str:
        """Its name, if the day is outside any month."""
        month = self.month_at(self.month_number(day))
        place = self.date(day).day
        return month.holidays[place - month.days - 1] if place > month.days else ""

    def show_briefly(self, day: int) -> str:
        return ",".join(self.show(day).rsplit(", year", 1))

    def show(self, day: int) -> str:
        number = self.month_number(day)
        (year, _, month) = self._place(number)
        place = day - self.first_day(number) + 1
        return f"{self.holiday(day) if place > month.days else f'{place} {month.name}'}, year {year}"

    def show_month(self, month_number: int) -> str:
        year, _, month = self._place(month_number)
        return f"{month.name}, year {year}"

    def set_to(self, date: Date, today: int) -> "Calendar":
        """As if it had always been in use, with today on that date and in the month that it was in."""
        shape = self.model_dump(exclude={"reform", "origin"})
        plain = Calendar(**shape)
        day = plain.day_of(date)
        return Calendar(
            **shape, origin=Origin(days=day - today, months=plain.month_number(day) - self.month_number(today))
        )

    def giving_way_to(self, new: "Calendar", today: int) -> "Calendar":
        """The new one takes over from the first of this month, or of the next if today would have no place in it.

        If only names differ, they change for the past too.
        """
        shape = new.model_dump(exclude={"reform", "origin"})
        number = self.month_number(today)
        if [(m.days, m.span) for m in new.months] == [(m.days, m.span) for m in self.months]:
            return Calendar(**shape, reform=self.reform, origin=self.origin)
        before = self
        (year, month, day) = self.date(today)
        names = [each.name for each in new.months]
        if self.month_at(number).name in names:
            month = names.index(self.month_at(number).name)
        if month >= len(names) or day > new.months[month].days:
            number = number + 1
            (year, month) = (year, month + 1) if month + 1 < len(names) else (year + 1, 0)
        while before.reform and before.reform.number >= number:  # one that never named a closed month
            before = before.reform.before
        if (number, year, month) == (0, 1, 0) and not before.origin:
            return Calendar(**shape)
        return Calendar(**shape, reform=Reform(before=before, number=number, year=year, month=month))
