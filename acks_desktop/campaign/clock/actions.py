"""Moving the clock."""

from acks_desktop.campaign.calendar import reminders
from acks_desktop.campaign.clock.order import CHOICES, PHASES
from acks_desktop.campaign.clock.queries import next_due
from acks_desktop.campaign.domains import dates
from acks_desktop.campaign.guilds import letting_go as guilds
from acks_desktop.campaign.research.letting_go import shift_research
from acks_desktop.campaign.travel.letting_go import shift_days
from acks_desktop.campaign.validation import checked, line, one_of, whole
from acks_desktop.campaign.view import Tx
from acks_desktop.campaign.world import letting_go as world
from acks_desktop.core.calendar import Date
from acks_desktop.core.errors import Refusal
from acks_desktop.store.tables.campaign import Decision
from acks_desktop.store.tables.domains import ClosedMonth

MOST_DAYS = 36_600
MOST_MONTHS = 1200


def advance_days(tx: Tx, days: int, *, take_defaults: bool = False) -> None:
    """Jump from one due day to the next. With `take_defaults`, no decision is left waiting."""
    checked({"days": days}, {"days": whole("The number of days", 1, MOST_DAYS)})
    _advance_to(tx, tx.today + days, take_defaults)


def advance_months(tx: Tx, months: int, *, take_defaults: bool = False) -> None:
    checked({"months": months}, {"months": whole("The number of months", 1, MOST_MONTHS)})
    _advance_to(tx, tx.calendar.months_later(tx.today, months), take_defaults)


def _advance_to(tx: Tx, target: int, take_defaults: bool) -> None:
    start = tx.today
    report = tx.progress
    _lapse_decisions(tx, take_defaults)
    while (due := next_due(tx)) is not None and due <= target:
        before, after = ((max(day, start) - start) / (target - start) for day in (tx.today, due))
        tx.progress = lambda done, before=before, after=after: report(before + (after - before) * done)  # type: ignore[misc]
        tx.settings.today = max(due, tx.today)
        for phase in PHASES:
            if (day := phase.next_due(tx)) is not None and day <= tx.today:
                phase.run(tx)
        _lapse_decisions(tx, take_defaults)
        tx.progress(1)
    tx.progress = report
    tx.settings.today = target


def _lapse_decisions(tx: Tx, everything: bool) -> None:
    """One answer may withdraw another question, so each is looked up afresh."""
    while found := tx.rows("SELECT id, kind FROM decision WHERE ? OR due_day <= ? ORDER BY id", everything, tx.today):
        decide(tx, found[0][0], next(iter(CHOICES[found[0][1]].options)))


def decide(tx: Tx, decision_id: int, option: str) -> None:
    decision = tx.get(Decision, decision_id)
    choice = CHOICES[decision.kind]
    one_of("an answer to this question", choice.options)(option)
    tx.delete(decision)
    choice.carry_out(tx, decision.subject_id, option)


def set_title(tx: Tx, title: str) -> None:
    tx.settings.title = line(title)


def set_start_date(tx: Tx, year: int, month: int, day: int) -> None:
    """Begin play in the middle of a campaign.

    Once time has passed or anything is due, only advancing moves the date.
    """
    before = tx.calendar
    months = tx.calendar.months
    if Date(year, month, day) == before.date(tx.today):
        return
    checked(
        {"year": year, "month": month},
        {"year": whole("The year", 1, 100_000), "month": whole("The month", 0, len(months) - 1)},
    )
    checked({"day": day}, {"day": whole("The day", 1, months[month].span)})
    if tx.first(ClosedMonth) or any(
        tx.value(f"SELECT 1 FROM {table}") for table in ("project", "commission", "expedition", "search")
    ):
        raise Refusal("The date can be set only before the first month closes or any work begins.", field="year")
    tx.calendar = before.unreformed()
    tx.settings.calendar = tx.calendar.model_dump(mode="json")
    today = tx.calendar.day_of(Date(year, month, day))
    for table in ("event", "entry"):
        tx.execute(f"UPDATE {table} SET day = ?", today)
    shift = today - tx.today
    guilds.redate(tx, today)
    tx.execute("UPDATE condition SET until_day = until_day + ?1, peril_day = peril_day + ?1", shift)
    tx.execute("UPDATE character SET healed_day = healed_day + ?1, fell_day = fell_day + ?1", shift)
    shift_days(tx, shift)
    dates.shift(tx, shift, tx.calendar.month_number(today) - tx.settings.open_month)
    tx.execute("UPDATE hoard SET day = day + ?", shift)
    tx.execute("UPDATE magicorder SET due_day = due_day + ?", shift)
    world.shift_days(tx, shift)
    shift_research(tx, shift)
    tx.execute(
        "UPDATE character SET born_day = born_day + ?1, fade_day = fade_day + ?1, cast_day = cast_day + ?1", shift
    )
    tx.settings.today = today
    tx.settings.open_month = tx.calendar.month_number(today)
    reminders.redate(tx, before)
