"""The three fields of a date."""

from typing import Any

from acks_desktop.campaign.base.validation import checked, whole
from acks_desktop.core.calendar import Calendar, Date
from acks_desktop.core.errors import Refusal
from acks_desktop.ui.widgets.fields import Choice, whole_field

Place = tuple[int, str]  # a month's place in the year, and the name of one of its holidays or nothing


class DateFields:
    def __init__(self, calendar: Calendar, day: int) -> None:
        self._calendar = calendar
        self._day = day
        date = calendar.date(day)
        place = (date.month, calendar.holiday(day))
        places = _places(calendar)
        places.setdefault(place, place[1] or calendar.month_at(calendar.month_number(day)).name)  # of an earlier one
        self.shown = {"place": place, "day": date.day, "year": date.year}
        self._number = whole_field("day", "Day")
        self._place = Choice("place", "Month or holiday", places)
        self.fields = [self._number, self._place, whole_field("year", "Year")]
        self._number.widget.setEnabled(not place[1])
        self._place.typing.connect(lambda: self._number.widget.setEnabled(not self._place.value()[1]))

    def take_day(self, given: dict[str, Any]) -> int:
        """Takes its own values out of a form's."""
        date = {key: given.pop(key, None) for key in self.shown}
        if date == self.shown:
            return self._day
        place, holiday = date["place"]
        year = checked({"year": date["year"]}, {"year": whole("The year", 1, 100_000)})["year"]
        month = self._calendar.month_at(self._calendar.number_of(year, place))
        if not holiday:
            day = checked({"day": date["day"]}, {"day": whole("The day", 1, month.days)})["day"]
        elif holiday in month.holidays:
            day = month.days + 1 + month.holidays.index(holiday)
        else:
            raise Refusal(f"Year {year} has no {holiday}.", field="place")
        return self._calendar.day_of(Date(year, place, day))


def _places(calendar: Calendar) -> dict[Place, str]:
    months = list(calendar.months)
    if leap := calendar.leap:
        months[leap.month] = leap.lengthened(months[leap.month])
    return {
        (place, holiday): holiday or month.name
        for place, month in enumerate(months)
        for holiday in ("", *month.holidays)
    }
