"""Moving the clock."""

from collections.abc import Sequence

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
    due = next_due(tx)
    while due is not None and due <= target:
        before, after = ((max(day, start) - start) / (target - start) for day in (tx.today, due))
        tx.progress = lambda done, before=before, after=after: report(before + (after - before) * done)  # type: ignore[misc]
        _jump_to(tx, due)
        due = _run_day(tx, take_defaults)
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


def _run_day(tx: Tx, take_defaults: bool) -> int | None:
    """Gives the next due day. The phases that were asked after the day's last work need not be asked again."""
    last_days: list[int | None] = []
    view = tx.remembering()
    for phase in phases():
        day = phase.next_due(view)
        if day is not None and day <= tx.today:
            phase.run(tx)
            tx.flush()
            view = tx.remembering()
            last_days.clear()
        else:
            last_days.append(day)
    if _lapse_decisions(tx, take_defaults):
        last_days.clear()
    return next_due(tx.remembering(), last_days)


def _jump_to(tx: Tx, day: int) -> None:
    if day > tx.today:
        tx.announce(DaysWillPass())
        tx.change_settings(today=day)


def _lapse_decisions(tx: Tx, everything: bool) -> int:
    """Gives how many. One answer may withdraw another question, so each is looked up afresh."""
    lapsed = 0
    while found := tx.rows("SELECT id, kind FROM decision WHERE ? OR due_day <= ? ORDER BY id", everything, tx.today):
        decide(tx, found[0][0], next(iter(choice_of(found[0][1]).options)))
        lapsed += 1
    return lapsed


def decide(tx: Tx, decision_id: int, option: str) -> None:
    from acks_desktop.store.tables.campaign import Decision  # the first painting of Today loads no table

    decision = tx.get(Decision, decision_id)
    choice = choice_of(decision.kind)
    one_of("an answer to this question", choice.options)(option)
    tx.delete(decision)
    choice.carry_out(tx, decision.subject_id, option)


def next_due(view: View, last_days: Sequence[int | None] = ()) -> int | None:
    """`last_days` are those of the last so many phases, if they are known."""
    unasked = phases()[: len(phases()) - len(last_days)]
    days = [*(phase.next_due(view) for phase in unasked), *last_days, view.value("SELECT min(due_day) FROM decision")]
    return min((day for day in days if day is not None), default=None)
