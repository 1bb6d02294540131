"""Time is a day number, from 0. A calendar gives it a name."""

from bisect import bisect_right
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from pydantic import Field

from acks_desktop.core.schema import Data


class Month(Data):
    name: str = Field(min_length=1)
    days: int = Field(ge=1, le=1000)


class Date(NamedTuple):
    year: int  # from 1
    month: int  # from 0
    day: int  # from 1


class Calendar(Data):
    """Months are also counted from the campaign's start, from 0, across years: that is a month's number."""

    months: tuple[Month, ...] = Field(min_length=1)
    days_in_week: int = Field(ge=1)
    months_in_season: int = Field(ge=1)

    @cached_property
    def _starts(self) -> tuple[int, ...]:
        return (0, *accumulate(month.days for month in self.months))

    def date(self, day: int) -> Date:
        year, in_year = divmod(day, self._starts[-1])
        month = bisect_right(self._starts, in_year) - 1
        return Date(year + 1, month, in_year - self._starts[month] + 1)

    def day_of(self, date: Date) -> int:
        return (date.year - 1) * self._starts[-1] + self._starts[date.month] + date.day - 1

    def month_number(self, day: int) -> int:
        date = self.date(day)
        return (date.year - 1) * len(self.months) + date.month

    def first_day(self, month_number: int) -> int:
        year, month = divmod(month_number, len(self.months))
        return year * self._starts[-1] + self._starts[month]

    @property
    def days_in_year(self) -> int:
        return self._starts[-1]

    def months_later(self, day: int, months: int) -> int:
        """The same day of a later month, or its last day if that month is shorter."""
        number = self.month_number(day) + months
        return min(self.first_day(number) + self.date(day).day, self.first_day(number + 1)) - 1

    def show(self, day: int) -> str:
        date = self.date(day)
        return f"{date.day} {self.months[date.month].name}, year {date.year}"

    def show_month(self, month_number: int) -> str:
        year, month = divmod(month_number, len(self.months))
        return f"{self.months[month].name}, year {year + 1}"
