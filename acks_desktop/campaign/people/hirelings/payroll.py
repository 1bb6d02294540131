"""Wages by the days served. A payroll can change only while the clock stands, so it is noted whenever that moves."""

from collections import Counter
from typing import NamedTuple

from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.people.hirelings.queries import monthly_wages
from acks_desktop.campaign.records.ledger import purses
from acks_desktop.store.tables.hirelings import Service

_DAYS = "max(0, coalesce(until_day, ?2) - max(since_day, ?1))"  # served from one day to another
_GARRISONS = (
    "SELECT domain.id, purse_id, iif(paid, 'paid', 'unpaid'), sum(quantity * wage)"
    " FROM hireling CROSS JOIN domain ON domain.id = domain_id GROUP BY 1, 3"
)


class _Line(NamedTuple):
    purse_id: int
    kind: str
    memo: str
    monthly: int


def _payroll(view: View) -> list[_Line]:
    wages = Counter[tuple[int, str]]()
    for purse_id, amount, memo in monthly_wages(view):
        wages[purse_id, memo] += amount
    lines = [_Line(purse_id, "wages", memo, monthly) for (purse_id, memo), monthly in wages.items()]
    return lines + [_Line(purse_id, kind, "", monthly) for _, purse_id, kind, monthly in view.rows(_GARRISONS)]


def note_service(tx: Tx) -> None:
    query = f"SELECT id, {', '.join(_Line._fields)} FROM service WHERE until_day IS NULL"
    standing = {_Line(*line): row for row, *line in tx.rows_again(query)}
    begun = [line for line in _payroll(tx.remembering()) if standing.pop(line, None) is None]
    since = tx.today
    if not tx.settings.counts_service:
        since = tx.calendar.first_day(tx.settings.open_month)
        tx.change_settings(counts_service=True)
    if standing:
        tx.execute_many("UPDATE service SET until_day = ? WHERE id = ?", [(tx.today, row) for row in standing.values()])
    tx.insert_rows(Service, [line._asdict() | {"since_day": since} for line in begun])


def _part(daily_sum: int, days: int) -> int:
    """Rounded half up."""
    return (2 * daily_sum + days) // (2 * days)


def wages_earned(view: View, month: int, only: int | None = None) -> list[tuple[int, int, str]]:
    """From the start of a month until today: a purse, an amount and a memo."""
    first = view.calendar.first_day(month)
    length = view.calendar.first_day(month + 1) - first
    rows = view.rows(
        f"SELECT purse_id, memo, sum(monthly * {_DAYS}), sum({_DAYS}) FROM service"
        " WHERE kind = 'wages' AND purse_id = coalesce(?3, purse_id) GROUP BY 1, 2 ORDER BY min(id)",
        first,
        view.today,
        only,
    )
    return [
        (purse_id, _part(earned, length), memo if days == length else f"{memo}, for {days} of {length} days")
        for purse_id, memo, earned, days in rows
        if days
    ]


def pay_off(tx: Tx, purse_id: int) -> None:
    """What a purse owes so far this month, before it passes to someone else."""
    for _, amount, memo in wages_earned(tx, tx.settings.open_month, purse_id):
        purses.post(tx, purse_id, -amount, memo)
    tx.execute("DELETE FROM service WHERE purse_id = ?", purse_id)


def garrison_changes(view: View) -> tuple[dict[int, int], dict[int, int]]:
    """By domain, how the open month's troops differ in worth from a whole month of today's; and the unpaid part."""
    if not view.value("SELECT counts_service FROM settings"):
        return {}, {}
    first = view.calendar.first_day(view.settings.open_month)
    length = view.calendar.first_day(view.settings.open_month + 1) - first
    query = f"SELECT domain.id, kind, sum(monthly * {_DAYS}) FROM service CROSS JOIN domain USING (purse_id)"
    beyond = Counter({(row, kind): sums for row, kind, sums in view.rows(f"{query} GROUP BY 1, 2", first, view.today)})
    for row, _, kind, monthly in view.rows(_GARRISONS):
        beyond[row, kind] -= monthly * (view.today - first)
    troops = Counter[int]()
    for (row, _), sums in beyond.items():
        troops[row] += _part(sums, length)
    return troops, {row: _part(sums, length) for (row, kind), sums in beyond.items() if kind == "unpaid"}
