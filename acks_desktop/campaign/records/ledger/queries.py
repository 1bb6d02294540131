"""Whose a purse is, and what went through it."""

import json
from collections.abc import Sequence
from typing import NamedTuple

from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.view import View
from acks_desktop.core.errors import Refusal
from acks_desktop.core.explain import Line, Unit, tally
from acks_desktop.core.money import percent
from acks_desktop.core.numbers import count
from acks_desktop.store.tables.ledger import Debt, Recurring

# The tables that have a name and a purse.
OWNERS = {"character": Subject.CHARACTER, "domain": Subject.DOMAIN, "party": Subject.TRAVEL, "venture": Subject.VENTURE}
_OWNED = " UNION ALL ".join(f"SELECT purse_id, name, '{table}' AS noun, id FROM {table}" for table in OWNERS)


class Owner(NamedTuple):
    purse_id: int
    name: str
    noun: str
    link: Link


class Movement(NamedTuple):
    number: int
    day: int
    memo: str
    amount: int
    balance: int


class Commitment(NamedTuple):
    """A monthly line or a debt, as one purse sees it: what comes in is positive."""

    row: Recurring | Debt
    text: str
    monthly: int
    owed: int = 0


def owners(view: View) -> list[Owner]:
    return [Owner(purse, name, noun, Link(OWNERS[noun], row)) for purse, name, noun, row in view.rows(_OWNED)]


def owner_of(view: View, purse_id: int) -> Owner:
    for purse, name, noun, row in view.rows(f"SELECT * FROM ({_OWNED}) WHERE purse_id = ?", purse_id):
        return Owner(purse, name, noun, Link(OWNERS[noun], row))
    raise Refusal("That purse no longer exists.")


def debtors(view: View, purse_ids: Sequence[int], *, everyone: bool) -> list[tuple[int, str]]:
    """Purses that are in debt, with their owners' names: some, or else all but those of background domains."""
    among = "purse_id IN (SELECT value FROM json_each(?1))"
    owing = view.value("SELECT json_group_array(id) FROM purse WHERE balance < 0")
    found = []
    for table in OWNERS:
        counts = {"domain": "followed", "character": "NOT (dead AND estate_settled)"}.get(table, "1")
        found += view.rows(
            f"SELECT purse_id, name FROM json_each(?3) AS owing CROSS JOIN {table} ON purse_id = owing.value"
            f" WHERE {among} OR ?2 AND {counts}",
            json.dumps(list(purse_ids)),
            everyone,
            owing,
        )
    return found


def movements(view: View, purse_id: int) -> list[Movement]:
    """Entries and monthly statements, newest first, with the balance after each."""
    calendar = view.calendar
    statements = view.rows(
        "SELECT month, cash FROM statement WHERE month IN (SELECT number FROM closedmonth)"
        " AND domain_id = (SELECT id FROM domain WHERE purse_id = ?)",
        purse_id,
    )
    rows = [
        (calendar.first_day(month + 1), f"Statement for {calendar.show_month(month)}", cash)
        for month, cash in statements
    ]
    rows += view.rows("SELECT day, memo, amount FROM entry WHERE purse_id = ? ORDER BY id", purse_id)
    listed = []
    balance = 0
    for number, (day, memo, amount) in enumerate(sorted(rows, key=lambda row: row[0])):
        balance += amount
        listed.append(Movement(number, day, memo, amount, balance))
    return listed[::-1]


def explain_balance(view: View, purse_id: int, label: str, recent: int = 5) -> Line:
    listed = movements(view, purse_id)
    earlier = [Line("Earlier entries", listed[recent].balance, Unit.MONEY)] if len(listed) > recent else []
    parts = [Line(movement.memo, movement.amount, Unit.MONEY) for movement in listed[:recent][::-1]]
    return tally(label, earlier + parts, Unit.MONEY, why="The sum of everything that has gone in and out.")


def commitments(view: View, purse_id: int) -> list[Commitment]:
    def told(memo: str, way: str, other: int | None, *terms: str) -> str:
        side = f"{way} {owner_of(view, other).name}" if other else ""
        return ", ".join(filter(None, (memo, side, *terms)))

    found = []
    for sign, own, other in ((1, "purse_id", "other_purse"), (-1, "other_purse", "purse_id")):
        for line in view.all(Recurring, **{own: purse_id}):
            terms = (
                count(line.months_left, "month") + " left" if line.months_left else "",
                "in the statement" if line.in_statement else "",
            )
            way = "from" if sign * line.amount > 0 else "to"
            found.append(Commitment(line, told(line.memo, way, getattr(line, other), *terms), sign * line.amount))
    for sign, own, other in ((-1, "purse_id", "creditor_purse"), (1, "creditor_purse", "purse_id")):
        for debt in view.all(Debt, **{own: purse_id}):
            text = told(
                debt.memo,
                "owed by" if sign > 0 else "owed to",
                getattr(debt, other),
                f"at {percent(debt.interest)} a month" if debt.interest else "",
            )
            found.append(Commitment(debt, text, sign * min(debt.payment, debt.owed), sign * debt.owed))
    return found
