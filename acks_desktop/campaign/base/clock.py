"""Moving the clock."""

from acks_desktop.campaign.base.happenings import ClockStarts, ClockStopped, DaysWillPass
from acks_desktop.campaign.base.topics import choice_of, phases
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.validation import checked, one_of, whole
from acks_desktop.campaign.base.view import View
from acks_desktop.core.numbers import count

MOST_DAYS = 36_600
MOST_MONTHS = 1200


def advance_days(tx: Tx, days: int, *, take_defaults: bool = False) -> None:
    """Jump from one due day to the next. With `take_defaults`, no decision is left waiting and nothing halts it."""
    checked({"days": days}, {"days": whole("The number of days", 1, MOST_DAYS)})
    _advance_to(tx, tx.today + days, take_defaults)


def advance_months(tx: Tx, months: int, *, take_defaults: bool = False) -> None:
    checked({"months": months}, {"months": whole("The number of months", 1, MOST_MONTHS)})
    _advance_to(tx, tx.calendar.months_later(tx.today, months), take_defaults)


def _advance_to(tx: Tx, target: int, take_defaults: bool) -> None:
    start = tx.today
    report = tx.progress
    halts_before = len(tx.outcome.halts)
    _lapse_decisions(tx, take_defaults)
    tx.announce(ClockStarts())
    while (due := next_due(tx)) is not None and due <= target:
        before, after = ((max(day, start) - start) / (target - start) for day in (tx.today, due))
        tx.progress = lambda done, before=before, after=after: report(before + (after - before) * done)  # type: ignore[misc]
        _jump_to(tx, due)
        for phase in phases():
            if (day := phase.next_due(tx)) is not None and day <= tx.today:
                phase.run(tx)
        _lapse_decisions(tx, take_defaults)
        tx.progress(1)
        if not take_defaults and (reasons := tx.outcome.halts[halts_before:]):
            tx.warn(f"The clock stopped on {tx.calendar.show(tx.today)}. {' '.join(reasons)}")
            if tx.today < target:
                tx.outcome.label += f", stopped after {count(tx.today - start, 'day')}"
            target = tx.today
            break
    tx.progress = report
    _jump_to(tx, target)
    tx.announce(ClockStopped())


def _jump_to(tx: Tx, day: int) -> None:
    if day > tx.today:
        tx.announce(DaysWillPass())
        tx.settings.today = day


def _lapse_decisions(tx: Tx, everything: bool) -> None:
    """One answer may withdraw another question, so each is looked up afresh."""
    while found := tx.rows("SELECT id, kind FROM decision WHERE ? OR due_day <= ? ORDER BY id", everything, tx.today):
        decide(tx, found[0][0], next(iter(choice_of(found[0][1]).options)))


def decide(tx: Tx, decision_id: int, option: str) -> None:
    from acks_desktop.store.tables.campaign import Decision  # the first painting of Today loads no table

    decision = tx.get(Decision, decision_id)
    choice = choice_of(decision.kind)
    one_of("an answer to this question", choice.options)(option)
    tx.delete(decision)
    choice.carry_out(tx, decision.subject_id, option)


def next_due(view: View) -> int | None:
    days = [phase.next_due(view) for phase in phases()] + [view.value("SELECT min(due_day) FROM decision")]
    return min((day for day in days if day is not None), default=None)
