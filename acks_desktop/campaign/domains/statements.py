"""A domain's month, explained from the figures and rules of its day."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from acks_desktop.campaign.domains.holdings import load_seats, months_of_season, reckon
from acks_desktop.campaign.domains.seasons import season_of
from acks_desktop.campaign.naming import names_by_id
from acks_desktop.campaign.overrides.queries import Overrides, overrides_by_subject
from acks_desktop.campaign.view import View
from acks_desktop.core.columns import one, stack
from acks_desktop.core.explain import Line, Unit, tally
from acks_desktop.core.schema import validated
from acks_desktop.rules.domains import morale
from acks_desktop.rules.domains.accounts import REVENUE, Accounts, explain_accounts, monthly_accounts
from acks_desktop.rules.domains.holding import Holding
from acks_desktop.rules.domains.population import explain_growth
from acks_desktop.rules.domains.tables import DomainRules
from acks_desktop.store.tables.domains import ClosedMonth, Statement

_FIGURES = ", ".join(f"statement.{name}" for name in (*Holding._fields, *Accounts._fields))


@dataclass(frozen=True, slots=True)
class Ledger:
    """`lines` has revenue positive and expenses negative. `people` is empty until the month has closed."""

    lines: list[Line]
    holding: Holding
    accounts: Accounts
    people: tuple[Line, ...] = ()

    @property
    def gross(self) -> Line:
        parts = [Line(line.label, line.value, Unit.MONEY) for line in self.lines if line.key in REVENUE]
        return tally("Gross revenue", parts, Unit.MONEY, key="gross", rule="Collecting Revenue")

    @property
    def cash(self) -> Line:
        costs = [Line(line.label, line.value, Unit.MONEY) for line in self.lines if line.key not in REVENUE]
        parts = [Line("Gross revenue", self.accounts.gross, Unit.MONEY), *costs]
        return tally("Net income", parts, Unit.MONEY, key="cash", rule="Paying Expenses")

    @property
    def xp_income(self) -> Line:
        own = self.accounts
        parts = [
            Line("Net income", own.cash, Unit.MONEY),
            Line("Festivals do not count", own.festival, Unit.MONEY),
            Line("Investment does not count", own.investment, Unit.MONEY),
        ]
        return tally(
            "Income for XP", parts, Unit.MONEY, key="xp_income", rule="Experience from Domain and Mercantile Income"
        )


def _ledger(
    holding: Holding, accounts: Accounts, payers: Sequence[Line], fixed: Overrides, rules: DomainRules
) -> Ledger:
    lines = explain_accounts(holding, accounts, payers, rules)
    for place, line in enumerate(lines):
        if line.key in fixed:
            others = {key: np.array([value]) for key, (value, _) in fixed.items() if key != line.key}
            others["vassals"] = np.array([accounts.vassals])
            by_the_book = getattr(one(monthly_accounts(stack([holding]), rules, fixed=others)), line.key)
            lines[place] = replace(
                line, by_the_book=by_the_book * (1 if line.key in REVENUE else -1), reason=fixed[line.key][1]
            )
    return Ledger(lines, holding, accounts)


def open_ledger(view: View, domain_id: int) -> Ledger:
    """The month that is open, as it will close if nothing changes."""
    seats, overrides, rules = load_seats(view, domain_id), overrides_by_subject(view, "domain"), view.book.domains
    assert seats
    accounts, row = reckon(seats, overrides, rules), int(seats.rows_of(domain_id))
    vassals = view.rows("SELECT id, name FROM domain WHERE liege_id = ? ORDER BY id", domain_id)
    payers = [Line(name, int(accounts.liege_tax[seats.rows_of(vassal)]), Unit.MONEY) for vassal, name in vassals]
    return _ledger(one(seats.holding, row), one(accounts, row), payers, overrides.get(domain_id, {}), rules)


def latest_month(view: View) -> int | None:
    month: int | None = view.value("SELECT max(number) FROM closedmonth")
    return month


def _rules_of(view: View, month: int) -> DomainRules:
    return validated(DomainRules, "domains", view.all(ClosedMonth, number=month)[0].rules)


def closed_ledgers(view: View, month: int, only: Sequence[int] = ()) -> dict[int, Ledger]:
    """The money of a closed month, by domain, for some domains or for all that still exist."""
    rules, names = _rules_of(view, month), names_by_id(view, "domain")
    chosen = f"IN ({', '.join(map(str, only))})" if only else "IS NOT NULL"
    payers: dict[int, list[Line]] = {}
    query = f"SELECT liege_id, domain_id, liege_tax FROM statement WHERE month = ? AND liege_id {chosen} ORDER BY id"
    for liege_id, vassal, tax in view.rows(query, month):
        payers.setdefault(liege_id, []).append(Line(names.get(vassal, "A former vassal"), tax, Unit.MONEY))
    ledgers, size = {}, len(Holding._fields)
    query = f"SELECT domain_id, overrides, {_FIGURES} FROM statement WHERE month = ? AND domain_id {chosen} ORDER BY id"
    for domain_id, fixed, *figures in view.rows(query, month):
        if domain_id in names:
            holding, accounts = Holding._make(figures[:size]), Accounts._make(figures[size:])
            ledgers[domain_id] = _ledger(holding, accounts, payers.get(domain_id, ()), json.loads(fixed or "{}"), rules)
    return ledgers


def closed_ledger(view: View, domain_id: int, month: int) -> Ledger:
    """One domain's closed month, with its population and morale."""
    (row,) = view.all(Statement, month=month, domain_id=domain_id)
    rules = _rules_of(view, month)
    holding = Holding._make(getattr(row, name) for name in Holding._fields)
    people = [explain_growth(holding, row.investment, list(row.population_dice), rules)]
    if row.morale_dice:
        season = season_of(view, np.array([domain_id]), range(months_of_season(view, month).start, month + 1), rules)
        modifiers = morale.season_modifiers(
            season, np.array([row.race]), np.array([row.at_odds]), np.array([row.new_religion]), rules
        )
        explained = morale.explain_modifiers(one(season), one(modifiers))
        faces, base = list(row.morale_dice), row.base_morale or 0
        people.append(morale.explain_roll(faces, explained, row.morale, base, row.morale_after, rules.morale))
    return replace(closed_ledgers(view, month, [domain_id])[domain_id], people=tuple(people))


def history(view: View, domain_id: int) -> list[Any]:
    """(month, closing families, closing morale, net income) for each closed month, oldest first."""
    return view.rows(
        "SELECT month, families_after, morale_after, cash FROM statement"
        " WHERE month IN (SELECT number FROM closedmonth) AND domain_id = ? ORDER BY month",
        domain_id,
    )
