"""A domain's month, explained from the figures and rules of its day.

A closed month shows the figures that it kept. Parts that are worked out again are left out if they disagree.
"""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from acks_desktop.campaign.base.columns import rows_of
from acks_desktop.campaign.base.marking import marks_house_rules
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.land.domains.archive import Figures
from acks_desktop.campaign.land.domains.closed import Closed
from acks_desktop.campaign.land.domains.holdings import Seats, load_seats, month_overrides, months_of_season
from acks_desktop.campaign.land.domains.ruler_xp import personal_domains, ruler_xp
from acks_desktop.campaign.land.domains.seasons import season_of
from acks_desktop.campaign.records.overrides.queries import Overrides
from acks_desktop.core.columns import Ints, one, stack
from acks_desktop.core.explain import Line, Unit, tally
from acks_desktop.rules.domains import morale, towns
from acks_desktop.rules.domains.account_lines import explain_accounts
from acks_desktop.rules.domains.accounts import RARE_LINES, REVENUE, Accounts, income_for_xp, monthly_accounts
from acks_desktop.rules.domains.holding import Borough, Holding, People
from acks_desktop.rules.domains.population import explain_growth
from acks_desktop.rules.house_rules.marks import with_marks
from acks_desktop.rules.tables.domains import DomainRules
from acks_desktop.store.tables.domains import Domain

Details = dict[str, list[Line]]  # by the key of a line, its parts; under "xp", the ruler's award
ARREARS = {"liege_tax": "Arrears of tax", "upkeep": "Arrears of upkeep", "urban_upkeep": "Arrears of town upkeep"}
_FORMER_TOWN = "A former town"


@dataclass(frozen=True)
class Ledger:
    """`lines` has revenue positive and expenses negative. `people` is empty until the month has closed."""

    lines: list[Line]
    holding: Holding
    accounts: Accounts
    rules: DomainRules
    xp: Sequence[Line] = ()  # the ruler's, if there is one
    besides: Sequence[Line] = ()  # money of the month that is not the domain's income
    people: Sequence[Line] = ()

    @cached_property
    def gross(self) -> Line:
        parts = [Line(line.label, line.value, Unit.MONEY) for line in self.lines if line.key in REVENUE]
        return tally("Gross revenue", parts, Unit.MONEY, key="gross", rule="Collecting Revenue")

    @cached_property
    def cash(self) -> Line:
        costs = [Line(line.label, line.value, Unit.MONEY) for line in self.lines if line.key not in REVENUE]
        parts = [Line("Gross revenue", self.accounts.gross, Unit.MONEY), *costs]
        return tally("Net income", parts, Unit.MONEY, key="cash", rule="Paying Expenses")

    @cached_property
    def xp_income(self) -> Line:
        own = self.accounts
        parts = [
            Line("Net income", own.cash, Unit.MONEY),
            Line("Festivals do not count", 0 if self.rules.festivals_cost_xp else own.festival, Unit.MONEY),
            Line("Investment does not count", own.investment + own.urban_investment, Unit.MONEY),
        ]
        rule = "Experience from Domain and Mercantile Income"
        return tally("Income for XP", parts, Unit.MONEY, key="xp_income", rule=rule)

    def in_full(self) -> list[Line]:
        """As it is printed: what there is to show of revenue and expenses, with their totals, and then the rest."""
        lines = [line for line in self.lines if line.value or line.is_overridden or line.key not in RARE_LINES]
        revenue, expenses = ([line for line in lines if (line.key in REVENUE) == earns] for earns in (True, False))
        parts = [Line("Net income", self.accounts.cash, Unit.MONEY), *self.besides]
        besides = [*self.besides, tally("In all", parts, Unit.MONEY, key="in_all")] if self.besides else []
        return [*revenue, self.gross, *expenses, self.cash, *besides, self.xp_income, *self.xp, *self.people]


def _by_the_book(holding: Holding, accounts: Accounts, fixed: Overrides, key: str, rules: DomainRules) -> int:
    others = {each: np.array([value]) for each, (value, _) in fixed.items() if each != key}
    others["vassals"] = np.array([accounts.vassals])
    amount: int = getattr(one(monthly_accounts(stack([holding]), rules, fixed=others)), key)
    return amount


def _ledger(holding: Holding, accounts: Accounts, details: Details, fixed: Overrides, rules: DomainRules) -> Ledger:
    lines = explain_accounts(holding, accounts, details, rules)
    for place, line in enumerate(lines):
        if line.key in fixed:
            book = _by_the_book(holding, accounts, fixed, line.key, rules) * (1 if line.key in REVENUE else -1)
            lines[place] = replace(line, by_the_book=book, reason=fixed[line.key][1])
    return Ledger(
        lines=lines,
        holding=holding,
        accounts=accounts,
        rules=rules,
        xp=details.get("xp", ()),
        besides=details.get("besides", ()),
    )


def withheld(view: View, seats: Seats, accounts: Accounts) -> list[tuple[int, int | None, int, str]]:
    """The arrears that skipped payments leave (ruling R05): the debtor's purse, the creditor's, how much, and what."""
    debts = []
    for domain_id, key in month_overrides(view)[1]:
        row = int(seats.rows_of(domain_id))
        domain = view.get(Domain, domain_id)
        fixed = {line: amount for line, amount in seats.overrides[domain_id].items() if line != key}
        if key in ARREARS:
            owed = _by_the_book(one(seats.holding, row), one(accounts, row), fixed, key, view.book.domains)
            liege = view.get(Domain, domain.liege_id) if key == "liege_tax" and domain.liege_id else None
            if owed > 0:
                debts.append((domain.purse_id, liege.purse_id if liege else None, owed, ARREARS[key]))
    return debts


def open_details(view: View) -> dict[int, Details]:
    """The judge's own lines, and what is affecting the land, by domain."""
    found: dict[int, Details] = {}
    query = "SELECT domain.id, memo, amount FROM recurring CROSS JOIN domain USING (purse_id) WHERE in_statement"
    for domain_id, memo, amount in view.rows(f"{query} ORDER BY recurring.id"):
        lines = found.setdefault(domain_id, {}).setdefault("other_revenue" if amount > 0 else "other_costs", [])
        lines.append(Line(memo, amount, Unit.MONEY))
    for domain_id, label, land in view.rows("SELECT domain_id, label, land FROM domaineffect WHERE land ORDER BY id"):
        found.setdefault(domain_id, {}).setdefault("land", []).append(Line(label, land, Unit.MONEY, "for each family"))
    return found


@marks_house_rules
def open_ledger(view: View, domain_id: int, seats: Seats | None = None) -> Ledger:
    """The month that is open, as it will close if nothing changes. `seats` must hold the domain's whole realm."""
    seats = seats or load_seats(view, domain_id)
    rules = view.book.domains
    assert seats
    everyone = seats.lands.accounts(rules)
    row = int(seats.rows_of(domain_id))
    accounts = one(everyone, row)
    details = open_details(view).get(domain_id, {})
    vassals = view.rows("SELECT id, name FROM domain WHERE liege_id = ? ORDER BY id", domain_id)
    details["vassals"] = [
        Line(name, int(everyone.liege_tax[seats.rows_of(each)]), Unit.MONEY) for each, name in vassals
    ]
    details["urban"] = [
        towns.explain_revenue(name, one(seats.lands.towns, int(rows_of(seats.town_ids, town_id))), rules)
        for town_id, name in view.rows("SELECT id, name FROM town WHERE domain_id = ? ORDER BY id", domain_id)
    ]
    ruler_id = view.get(Domain, domain_id).ruler_id
    managed = personal_domains(view, ruler_id) if ruler_id else []
    details["xp"] = [
        ruler_xp(view, *each[1:], income_for_xp(accounts, rules)) for each in managed if each[0] == domain_id
    ]
    details["besides"] = _entered(view, view.settings.open_month, f"= {domain_id:d}").get(domain_id, [])
    return _ledger(
        one(seats.holding, row),
        accounts,
        details,
        seats.overrides.get(domain_id, {}),
        rules,
    )


def latest_month(view: View) -> int | None:
    month: int | None = view.value("SELECT max(number) FROM closedmonth")
    return month


def _entered(view: View, month: int, chosen: str) -> dict[int, list[Line]]:
    found: dict[int, list[Line]] = {}
    query = "SELECT domain.id, entry.id, day, memo, amount FROM domain CROSS JOIN entry USING (purse_id)"
    for domain_id, entry, day, memo, amount in view.rows(f"{query} WHERE month = ? AND domain.id {chosen}", month):
        why = f"Entered on {view.calendar.show(day)}; outside the gross revenue"
        found.setdefault(domain_id, []).append(Line(memo, amount, Unit.MONEY, why, key=f"entry {entry}"))
    return found


def _names(view: View, table: str, ids: Ints) -> dict[int, str]:
    """Of those that still exist."""
    return dict(view.rows(f"SELECT id, name FROM {table} WHERE id IN ({', '.join(map(str, ids.tolist()))})"))


def closed_ledgers(view: View, month: int, only: Sequence[int] = ()) -> dict[int, Ledger]:
    """The money of a closed month, by domain, for some domains or for all that still exist."""
    return _marked(view, month, lambda closed: _closed_ledgers(view, closed, only))


def _marked(view: View, month: int, work: Callable[[Closed], dict[int, Ledger]]) -> dict[int, Ledger]:
    """A closed month shows the house rules that it closed under, and no later ones."""
    closed = Closed(view, month)
    if not closed.book.changes:
        return work(closed)
    return with_marks(lambda book: work(closed.under(book)), closed.book)


def _closed_ledgers(view: View, closed: Closed, only: Sequence[int]) -> dict[int, Ledger]:
    past = closed.domains
    urban = closed.towns
    month = past.month
    rules = closed.rules
    chosen = f"IN ({', '.join(map(str, only))})" if only else "IS NOT NULL"
    parts: dict[int, Details] = {row: {"besides": lines} for row, lines in _entered(view, month, chosen).items()}
    rows = past.rows_with("liege_id", only or None)
    names = _names(view, "domain", past.ids[rows])
    for vassal_id, liege_id, tax in past.values(("id", "liege_id", "liege_tax"), rows):
        line = Line(names.get(vassal_id, "A former vassal"), tax, Unit.MONEY)
        parts.setdefault(liege_id, {}).setdefault("vassals", []).append(line)
    rows = urban.rows_with("domain_id", only or None)
    names = _names(view, "town", urban.ids[rows])
    for (town_id, domain_id), town in zip(
        urban.values(("id", "domain_id"), rows), urban.records(Borough, rows), strict=True
    ):
        line = towns.explain_revenue(names.get(town_id, _FORMER_TOWN), town, rules)
        parts.setdefault(domain_id, {}).setdefault("urban", []).append(line)
    query = "SELECT domain_id, overrides, details FROM statement JOIN domain ON domain.id = domain_id"
    found = view.rows(f"{query} WHERE month = ? AND domain_id {chosen} ORDER BY 1", month)
    ledgers = {}
    rows = past.rows_with("id", (each[0] for each in found))
    for (domain_id, fixed, kept), holding, accounts in zip(
        found, past.records(Holding, rows), past.records(Accounts, rows), strict=True
    ):
        details = {key: list(map(Line.restored, lines)) for key, lines in json.loads(kept or "{}").items()}
        details |= parts.get(domain_id, {})
        if sum(town.value for town in details.get("urban", ())) != holding.urban_revenue:
            details["urban"] = []
        if domain_id in closed.other_incomes:  # an award cannot be worked out again, but it would have been another
            details["xp"] = [line for line in details.get("xp", ()) if not line.value]
        ledgers[domain_id] = _ledger(holding, accounts, details, json.loads(fixed or "{}"), rules)
    return ledgers


def _families_and_morale(
    view: View, past: Figures, row: int, people: People, invested: int, rules: DomainRules
) -> list[Line]:
    growth = explain_growth(people, invested, past.faces("population", row), rules)
    closing = int(past.at("families_after", row))
    lines = [growth if growth.value == closing else replace(growth, value=closing, parts=())]
    if faces := past.faces("morale", row):
        months = range(months_of_season(view, past.month).start, past.month + 1)
        season = season_of(view, past.ids[[row]], months, towns=past.of_towns)
        race, at_odds, converted = (past.at(name, [row]) for name in ("race", "at_odds", "new_religion"))
        modifiers = morale.season_modifiers(season, race, at_odds, converted, rules)
        explained = morale.explain_modifiers(one(season), one(modifiers))
        ((base, after),) = past.values(("base_morale", "morale_after"), [row])
        lines.append(morale.explain_roll(faces, explained, people.morale, base, after, rules.morale))
    return lines


def closed_ledger(view: View, domain_id: int, month: int) -> Ledger:
    """One domain's closed month, with the population and morale of the domain and its towns."""
    return _marked(view, month, lambda closed: {domain_id: _with_people(view, closed, domain_id)})[domain_id]


def _with_people(view: View, closed: Closed, domain_id: int) -> Ledger:
    past = closed.domains
    urban = closed.towns
    ledger = _closed_ledgers(view, closed, [domain_id])[domain_id]
    (row,) = past.rows_with("id", [domain_id])
    rules = ledger.rules
    rows = urban.rows_with("domain_id", [domain_id])
    people = _families_and_morale(view, past, row, ledger.holding, ledger.accounts.investment, rules)
    names = _names(view, "town", urban.ids[rows])
    for row, town_id, town in zip(rows, urban.ids[rows].tolist(), urban.records(Borough, rows), strict=True):
        people += [
            replace(
                line, label=f"{names.get(town_id, _FORMER_TOWN)}: {line.label.lower()}", key=f"{line.key} {town_id}"
            )
            for line in _families_and_morale(
                view, urban, row, town, int(towns.investing(stack([town]), rules)[0]), rules
            )
        ]
    return replace(ledger, people=people)


def history(view: View, domain_id: int) -> list[Any]:
    """(month, closing families, closing morale, net income) for each closed month, oldest first."""
    return view.rows(
        "SELECT month, families_after, morale_after, cash FROM statement"
        " WHERE month IN (SELECT number FROM closedmonth) AND domain_id = ? ORDER BY month",
        domain_id,
    )
