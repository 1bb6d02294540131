import datetime

from acks_desktop.core.calendar import Calendar, Date, Leap, Month, Moon, Week

LENGTHS = (31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31)
GREGORIAN = Calendar(
    months=[Month(name=f"M{place}", days=days) for place, days in enumerate(LENGTHS)],
    days_in_week=7,
    months_in_season=3,
    leap=Leap(every=4, month=1, but_not_every=100, yet_every=400),
    week=Week(names=tuple("MTWtFSs")),
)
FEASTS = Calendar(
    months=[
        Month(name="Ash", days=10, holidays=("Dawn", "Eve", "Ember", "Dusk"), holidays_after=(0, 5, 5, 10)),
        Month(name="Elm", days=10),
    ],
    days_in_week=5,
    months_in_season=1,
    leap=Leap(every=2, month=1, name="Moot"),
    week=Week(names=tuple("ABCDE"), restarts=True),
)


def test_leap_years_and_weekdays_agree_with_the_gregorian_calendar():
    for day in (*range(0, 800_000, 997), *range(693_640, 693_670), *range(730_165, 730_190)):
        real = datetime.date.fromordinal(day + 1)
        assert GREGORIAN.date(day) == (real.year, real.month - 1, real.day)
        assert GREGORIAN.day_of(GREGORIAN.date(day)) == day
        assert GREGORIAN.place_in_week(day) == real.weekday()


def test_holidays_fall_where_they_are_placed():
    shown = [FEASTS.show(day).removesuffix(", year 1") for day in (0, 1, 5, 6, 7, 8, 13, 14)]
    assert shown == ["Dawn", "1 Ash", "5 Ash", "Eve", "Ember", "6 Ash", "Dusk", "1 Elm"]
    assert [FEASTS.weekday(day) for day in (0, 1, 6, 8)] == ["", "A", "", "A"]
    assert [FEASTS.show(day) for day in (24, 48, 49)] == ["Dawn, year 2", "Moot, year 2", "Dawn, year 3"]
    assert FEASTS.show(FEASTS.months_later(6, 1)) == "5 Elm, year 1"


def test_a_leap_day_that_is_added_in_play_moves_no_earlier_date():
    plain = FEASTS.model_dump(exclude={"leap"})
    before = Calendar(**plain).set_to(Date(7, 1, 3), 0)
    after = before.giving_way_to(FEASTS, 0)
    assert [after.show(day) for day in (-30, 0)] == [before.show(day) for day in (-30, 0)]
    assert after.show(32) == "Moot, year 8"


def test_a_moon_is_full_once_in_each_of_its_cycles():
    moon = Moon(name="Pale", days=29.5, full_on=3)
    assert [day for day in range(70) if moon.phase(day) == "full"] == [3, 32, 62]
    assert [moon.phase(day) for day in (4, 10, 18, 19)] == ["waning gibbous", "last quarter", "new", "waxing crescent"]
