import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from acks_desktop.campaign.base.agenda import coming, days_to_next_event
from acks_desktop.campaign.base.checks import problems
from acks_desktop.campaign.base.clock import advance_days, advance_months
from acks_desktop.campaign.base.door import Campaign
from acks_desktop.campaign.land.domains.statements import closed_ledgers, latest_month
from acks_desktop.campaign.land.markets.actions import add_market
from acks_desktop.campaign.land.markets.stock import take_from_stock
from acks_desktop.campaign.people.hirelings.actions import hire
from acks_desktop.campaign.people.roster.actions import create_character
from acks_desktop.campaign.records.calendar.actions import add_reminder, edit_reminder, set_calendar, set_start_date
from acks_desktop.campaign.records.calendar.coming import on_today
from acks_desktop.campaign.records.calendar.queries import month_page
from acks_desktop.campaign.records.calendar.reminders import between
from acks_desktop.campaign.records.journal.queries import happenings
from acks_desktop.campaign.records.ledger import purses
from acks_desktop.campaign.reference.sheets import sheets
from acks_desktop.core.calendar import Calendar, Month
from acks_desktop.core.errors import Refusal
from acks_desktop.store.tables.markets import Market, Stock
from acks_desktop.store.tables.roster import Character
from tests.support import ask, character, do, scores, warnings_from

MOONS = [{"name": f"Moon {n}", "days": 28, "holidays": ["Yule"] * (n == 13)} for n in range(1, 14)]


def date(campaign, day=None):
    return ask(campaign, lambda view: view.calendar.show(view.today if day is None else day))


def falls_on(campaign, days):
    return [date(campaign, day) for day, _ in ask(campaign, between, 0, days)]


def test_thirteen_months_and_a_holiday_pay_thirteen_sets_of_wages(campaign):
    do(campaign, set_calendar, MOONS)
    ada = do(campaign, create_character, "Ada", "fighter", living_cost=0, gold=1000_00, **scores())
    do(campaign, hire, ada, "light_infantry", 10)
    do(campaign, advance_days, 364)
    assert date(campaign) == "Yule, year 1"
    do(campaign, advance_days, 1)
    assert date(campaign) == "1 Moon 1, year 2"
    assert ask(campaign, lambda view: purses.balance(view, character(view, "Ada").purse_id)) == (1000 - 13 * 60) * 100
    assert ask(campaign, problems) == []


def test_a_change_in_play_keeps_past_dates_closed_months_and_ages(demo):
    def past(view):
        ages = [each.age for each in sheets(view, [who.id for who in view.all(Character)])]
        month = view.settings.open_month - 1
        lines = [ledger.lines for ledger in closed_ledgers(view, month).values()]
        return [view.calendar.show(day) for day in range(view.today)], view.calendar.show_month(month), lines, ages

    before = ask(demo, past)
    closed = ask(demo, latest_month)
    do(demo, set_calendar, MOONS)
    assert (ask(demo, past), date(demo)) == (before, "1 Moon 6, year 3")
    do(demo, advance_days, 28)
    assert (date(demo), ask(demo, latest_month), ask(demo, problems)) == ("1 Moon 7, year 3", closed + 1, [])
    with pytest.raises(Refusal, match="season's length is fixed"):
        do(demo, set_calendar, MOONS, months_in_season=4)


def test_a_calendar_with_no_place_for_today_waits_for_the_next_month(campaign):
    do(campaign, advance_days, 29)
    assert "on 1 Moon 2, year 1" in warnings_from(campaign, set_calendar, MOONS)
    assert (date(campaign), date(campaign, 30), ask(campaign, problems)) == ("30 Thaw, year 1", "1 Moon 2, year 1", [])


def test_the_first_date_can_be_set_after_the_calendar_and_events_keep_their_dates(campaign):
    do(campaign, set_start_date, 5, 3, 1)
    do(campaign, set_calendar, MOONS)
    do(campaign, add_reminder, "Fair", ask(campaign, lambda view: view.today + 4), unit="year")
    do(campaign, set_start_date, 2, 12, 29)
    assert date(campaign) == "Yule, year 2"
    assert falls_on(campaign, 3 * 365) == ["5 Moon 4, year 5"]
    assert ask(campaign, problems) == []


def test_setting_the_date_moves_no_row(demo_with_no_closed_month):
    before = demo_with_no_closed_month.dump()
    do(demo_with_no_closed_month, set_start_date, 412, 7, 19)
    after = demo_with_no_closed_month.dump()
    assert {table for table in before if before[table] != after[table]} == {"settings", "reminder"}


@pytest.fixture
def demo_with_no_closed_month(demo):
    with demo.step("Forget the past") as tx:
        tx.execute("DELETE FROM closedmonth")
    return demo


def test_a_sold_out_market_stays_sold_out_when_the_date_is_set(campaign):
    def buy_plate(tx, wanted):
        return take_from_stock(tx, tx.get(Market, market), "plate_armor", "Plate", 6000, wanted, ())

    market = do(campaign, add_market, "Ford", market_class=3)
    assert do(campaign, buy_plate, 2) == 2  # class III has two of anything from 11 to 100 gp
    do(campaign, set_start_date, 9, 4, 2)
    assert [each.left for each in ask(campaign, lambda view: view.all(Stock, month=view.settings.open_month))] == [0]


def test_seasons_and_the_commands_day_count_from_the_calendars_first_day(campaign, acks):
    do(campaign, set_start_date, 2, 4, 20)
    days_ahead = [notice.day for notice in ask(campaign, coming)]
    assert days_ahead == [11, 41]  # the fifth month ends, and then the sixth, which ends the second season
    advanced = json.loads(acks("advance", campaign.path, "--days", 1, "--json").stdout)
    assert advanced["day"] == 360 + 4 * 30 + 20


_CALENDARS = st.lists(st.tuples(st.integers(1, 9), st.integers(0, 2)), min_size=1, max_size=5).map(
    lambda months: Calendar(
        months=[Month(name=f"M{n}", days=days, holidays=("H",) * extra) for n, (days, extra) in enumerate(months)],
        days_in_week=7,
        months_in_season=3,
    )
)


@given(_CALENDARS, st.lists(st.tuples(st.integers(0, 40), _CALENDARS), max_size=3))
def test_any_run_of_changes_keeps_the_past_and_leaves_no_gap(calendar, changes):
    today = 0
    for wait, new in changes:
        today += wait
        old = calendar
        calendar = calendar.giving_way_to(new, today)
        assert [calendar.month_number(day) for day in range(today + 1)] == list(map(old.month_number, range(today + 1)))
        start = old.first_day(old.month_number(today))
        assert list(map(calendar.date, range(start))) == list(map(old.date, range(start)))
    for day in range(today + 60):
        number = calendar.month_number(day)
        assert calendar.first_day(number) <= day < calendar.first_day(number + 1)
        assert calendar.first_day(number + 1) - calendar.first_day(number) == calendar.month_at(number).span
        assert calendar.day_of(calendar.date(day)) == day


@pytest.mark.parametrize(
    ("months", "cause"),
    [
        ([], "number of months must be from 1"),
        ([{"name": "A", "days": 0}], "days of A must be from 1"),
        ([{"name": " ", "days": 9}], "name cannot be empty"),
        ([{"name": "A", "days": 9}, {"name": "a", "days": 9}], "two months called A"),
    ],
)
def test_a_calendar_that_makes_no_sense_is_refused(campaign, months, cause):
    with pytest.raises(Refusal, match=cause):
        do(campaign, set_calendar, months)


def test_the_week_of_the_rules_is_the_campaigns(campaign):
    do(campaign, set_calendar, MOONS, days_in_week=10)
    assert campaign.book.calendar.days_in_week == 10


def test_repeating_events_keep_their_day_through_short_months_and_on_holidays(campaign):
    months = [{"name": "Long", "days": 31}, {"name": "Short", "days": 28, "holidays": ["Yule"]}]
    do(campaign, set_calendar, months)
    event = do(campaign, add_reminder, "Rent", 30, unit="month", times=3)
    assert falls_on(campaign, 999) == ["31 Long, year 1", "28 Short, year 1", "31 Long, year 2"]
    do(campaign, edit_reminder, event, first_day=59, unit="year", every=2, times=None)
    assert falls_on(campaign, 200) == ["Yule, year 1", "Yule, year 3"]
    do(campaign, edit_reminder, event, first_day=0, unit="week", every=2)
    assert falls_on(campaign, 30) == ["1 Long, year 1", "15 Long, year 1", "29 Long, year 1"]


@pytest.mark.parametrize("file", ["empty_file", "qualities_file"])
def test_an_event_is_the_next_event_and_is_told_on_each_of_its_days(request, file):
    with Campaign.open(request.getfixturevalue(file)) as campaign:
        do(campaign, add_reminder, "Market", 4, unit="week")
        assert ask(campaign, days_to_next_event) == 4
        assert warnings_from(campaign, advance_days, 4) == "On the calendar: Market"
        assert [each.text for each in ask(campaign, on_today)] == ["Market"]
        do(campaign, advance_months, 1)
        assert [each.day for each in ask(campaign, happenings) if each.text == "Market"] == [32, 25, 18, 11, 4]
        page = ask(campaign, month_page, 1)
        assert [day for day, listed in page.items() if any(each.reminder for each in listed)] == [32, 39, 46, 53]
        assert ask(campaign, problems) == []
