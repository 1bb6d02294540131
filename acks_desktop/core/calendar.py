"""Time is a day number, from 0. A calendar gives it a name."""

import math
from bisect import bisect_right
from functools import cached_property
from itertools import accumulate, count
from typing import NamedTuple

from pydantic import Field

from acks_desktop.core.schema import Data

_PHASES = (
    "new",
    "waxing crescent",
    "first quarter",
    "waxing gibbous",
    "full",
    "waning gibbous",
    "last quarter",
    "waning crescent",
)


class Month(Data):
    """Its holidays have no number, and it closes only after them. They follow its last day, unless they are placed."""

    name: str = Field(min_length=1)
    days: int = Field(ge=1, le=1000)
    holidays: tuple[str, ...] = ()
    holidays_after: tuple[int, ...] = ()  # for each holiday, the day that it follows; 0 is before the first

    @property
    def span(self) -> int:
        return self.days + len(self.holidays)

    @property
    def holiday_places(self) -> tuple[int, ...]:
        return self.holidays_after or (self.days,) * len(self.holidays)

    @cached_property
    def order(self) -> tuple[int, ...]:
        """Its days, as a `Date` numbers them, in the order in which they come."""
        places = [*range(1, self.days + 1), *self.holiday_places]
        return tuple(sorted(range(1, self.span + 1), key=lambda day: places[day - 1]))


class Date(NamedTuple):
    year: int  # from 1
    month: int  # from 0
    day: int  # from 1; past the month's last day, one of its holidays


class Leap(Data):
    """One more day at the end of a month, in each year whose number is a multiple of `every`."""

    every: int = Field(ge=2)
    month: int = Field(ge=0)
    name: str = ""  # if it is a holiday, and not one more numbered day
    but_not_every: int | None = None  # a multiple of `every`, such as 100
    yet_every: int | None = None  # a multiple of that, such as 400

    def days_before(self, year: int) -> int:
        past = year - 1
        skipped = past // self.but_not_every if self.but_not_every else 0
        restored = past // self.yet_every if self.yet_every else 0
        return past // self.every - skipped + restored

    def falls_in(self, year: int) -> bool:
        return self.days_before(year + 1) > self.days_before(year)

    def lengthened(self, month: Month) -> Month:
        if self.name:
            return Month(
                name=month.name,
                days=month.days,
                holidays=(*month.holidays, self.name),
                holidays_after=(*month.holiday_places, month.days),
            )
        places = tuple(place + 1 if place == month.days else place for place in month.holiday_places)
        return Month(name=month.name, days=month.days + 1, holidays=month.holidays, holidays_after=places)


class Week(Data):
    """The names of its days. They run on through holidays, unless each month starts the week afresh."""

    names: tuple[str, ...] = Field(min_length=1)
    first_on: int = 0  # some day that has the first name
    restarts: bool = False


class Moon(Data):
    name: str = Field(min_length=1)
    days: float = Field(ge=4)  # from one full moon to the next
    full_on: int = 0  # some day on which it is full

    def _quarters(self, day: int) -> int:
        """Since it was new, by the end of this day."""
        return math.floor(4 * (day - self.full_on + 0.5) / self.days) + 2

    def phase(self, day: int) -> str:
        """It is new, full or at a quarter on one day only."""
        quarters = self._quarters(day)
        is_between = quarters == self._quarters(day - 1)
        return _PHASES[2 * (quarters % 4) + int(is_between)]

    def days_to_full(self, day: int) -> int:
        return next(ahead for ahead in count() if self.phase(day + ahead) == "full")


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


def _has_room(month: Month, day: int, days_gone: int) -> bool:
    return day <= month.days and days_gone < month.span


class Calendar(Data):
    """Months are also counted from the campaign's start, from 0, across years: that is a month's number."""

    months: tuple[Month, ...] = Field(min_length=1)
    days_in_week: int = Field(ge=1)
    months_in_season: int = Field(ge=1)
    leap: Leap | None = None
    week: Week | None = None
    moons: tuple[Moon, ...] = ()
    reform: Reform | None = None
    origin: Origin | None = None  # only the first of a campaign's calendars has one

    @cached_property
    def _starts(self) -> tuple[int, ...]:
        return (0, *accumulate(month.span for month in self.months))

    def _days_before(self, year: int, month: int) -> int:
        """From the start of year 1."""
        days = (year - 1) * self.days_in_year + self._starts[month]
        if self.leap:
            days += self.leap.days_before(year + 1 if month > self.leap.month else year)
        return days

    @cached_property
    def _leap_month(self) -> Month:
        assert self.leap
        return self.leap.lengthened(self.months[self.leap.month])

    def month_in(self, year: int, month: int) -> Month:
        """With any leap day."""
        is_longer = self.leap and month == self.leap.month and self.leap.falls_in(year)
        return self._leap_month if is_longer else self.months[month]

    @cached_property
    def _lead(self) -> tuple[int, int]:
        """By how many days and months its own count from year 1 is ahead of the campaign's."""
        if not (reform := self.reform):
            return self.first_origin.days, self.first_origin.months
        days = self._days_before(reform.year, reform.month)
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
        return year + 1, month, self.month_in(year + 1, month)

    def month_at(self, month_number: int) -> Month:
        return self._place(month_number)[2]

    def _months_before(self, days: int) -> int:
        """Both are counted from the start of year 1."""
        year, in_year = divmod(days, self.days_in_year)
        months = year * len(self.months) + bisect_right(self._starts, in_year) - 1
        if not self.leap:
            return months

        def start(number: int) -> int:
            past_years, month = divmod(number, len(self.months))
            return self._days_before(past_years + 1, month)

        reach = range(-abs(months) - 1, abs(months) + 2)
        return reach[bisect_right(reach, days, key=start) - 1]

    def month_number(self, day: int) -> int:
        number = self._months_before(day + self._lead[0]) - self._lead[1]
        return self.reform.before.month_number(day) if self.reform and number < self.reform.number else number

    def first_day(self, month_number: int) -> int:
        if self.reform and month_number < self.reform.number:
            return self.reform.before.first_day(month_number)
        year, month = divmod(month_number + self._lead[1], len(self.months))
        return self._days_before(year + 1, month) - self._lead[0]

    def date(self, day: int) -> Date:
        number = self.month_number(day)
        year, place, month = self._place(number)
        return Date(year, place, month.order[day - self.first_day(number)])

    def number_of(self, year: int, month: int) -> int:
        """A month that the year lacks is taken as its last."""
        if self.reform and (year, month) < (self.reform.year, self.reform.month):
            return min(self.reform.before.number_of(year, month), self.reform.number - 1)
        return (year - 1) * len(self.months) + min(month, len(self.months) - 1) - self._lead[1]

    def day_of(self, date: Date) -> int:
        return self.day_in(self.number_of(date.year, date.month), date.day, holiday=True)

    def day_in(self, month_number: int, day: int, *, holiday: bool = False) -> int:
        """That day of a month, or the last that it has. Only a `holiday` can be one of its holidays."""
        month = self.month_at(month_number)
        return self.first_day(month_number) + month.order.index(min(day, month.span if holiday else month.days))

    @property
    def days_in_year(self) -> int:
        """Without a leap day."""
        return self._starts[-1]

    def months_later(self, day: int, months: int) -> int:
        """The same day of a later month, or its last day if that month is shorter."""
        if not months:
            return day
        number = self.month_number(day)
        month = self.month_at(number)
        place = self.date(day).day
        if place > month.days and month.holiday_places[place - month.days - 1] < month.days:
            place = max(1, month.holiday_places[place - month.days - 1])
        return self.day_in(number + months, place)

    def place_in_week(self, day: int) -> int | None:
        """From 0. Where each month starts the week afresh, a holiday has none."""
        if self.week and not self.week.restarts:
            return (day - self.week.first_on) % self.days_in_week
        return None if self.holiday(day) else (self.date(day).day - 1) % self.days_in_week

    def weekday(self, day: int) -> str:
        place = self.place_in_week(day)
        return self.week.names[place] if self.week and place is not None else ""

    def almanac(self, day: int) -> str:
        """Its weekday and its moons, if the calendar has any."""
        moons = (f"{moon.name}: {moon.phase(day)}" for moon in self.moons)
        return " · ".join(filter(None, (self.weekday(day), *moons)))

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
        place = month.order[day - self.first_day(number)]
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

    @property
    def _lengths(self) -> object:
        """All that decides which day has which date."""
        leap = self.leap and (self.leap.model_dump(exclude={"name"}), bool(self.leap.name))
        return [(month.days, month.holiday_places) for month in self.months], leap

    def giving_way_to(self, new: "Calendar", today: int) -> "Calendar":
        """The new one takes over from the first of this month, or of the next if today would have no place in it.

        If only names differ, they change for the past too.
        """
        shape = new.model_dump(exclude={"reform", "origin"})
        number = self.month_number(today)
        if new._lengths == self._lengths:
            return Calendar(**shape, reform=self.reform, origin=self.origin)
        before = self
        (year, month, day) = self.date(today)
        names = [each.name for each in new.months]
        if self.month_at(number).name in names:
            month = names.index(self.month_at(number).name)
        if month >= len(names) or not _has_room(new.month_in(year, month), day, today - self.first_day(number)):
            number = number + 1
            (year, month) = (year, month + 1) if month + 1 < len(names) else (year + 1, 0)
        while before.reform and before.reform.number >= number:  # one that never named a closed month
            before = before.reform.before
        if (number, year, month) == (0, 1, 0) and not before.origin:
            return Calendar(**shape)
        return Calendar(**shape, reform=Reform(before=before, number=number, year=year, month=month))
