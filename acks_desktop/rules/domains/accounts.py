"""A domain's revenue and expenses for one month (Collecting Revenue, Paying Expenses)."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from acks_desktop.core.columns import Ints, Many, lookup
from acks_desktop.core.explain import Line, Unit
from acks_desktop.core.money import GP, WHOLE, gp, percent, share
from acks_desktop.core.numbers import count
from acks_desktop.rules.domains.holding import Holding
from acks_desktop.rules.domains.tables import DomainRules

REVENUE = {"land": "Land", "services": "Services", "taxes": "Taxes", "vassals": "Vassals"}
EXPENSES = {
    "garrison": "Garrison",
    "upkeep": "Stronghold upkeep",
    "liege_tax": "Tax to liege",
    "tithe": "Tithe",
    "festival": "Festivals",
    "investment": "Investment",
}


class Accounts(NamedTuple):
    """Copper, with expenses positive."""

    land: Many
    services: Many
    taxes: Many
    vassals: Many
    garrison: Many
    upkeep: Many
    liege_tax: Many
    tithe: Many
    festival: Many
    investment: Many
    cash: Many

    @property
    def gross(self) -> Many:
        return self.land + self.services + self.taxes + self.vassals

    @property
    def xp_income(self) -> Many:
        """Festivals and investment cost cash, but no experience (ruling R75)."""
        return self.cash + self.festival + self.investment


def monthly_accounts(
    holding: Holding, rules: DomainRules, lieges: Ints | None = None, fixed: Mapping[str, Ints] | None = None
) -> Accounts:
    """`lieges` is the row of each one's liege, or -1. `fixed` has the judge's overrides by line, with -1 for none."""

    def ruled(key: str, amounts: Ints, rows: Many = slice(None)) -> Ints:
        return np.where(fixed[key][rows] >= 0, fixed[key][rows], amounts) if fixed and key in fixed else amounts

    families = holding.families * holding.secured  # ruling R21
    land, services, taxes = map(ruled, REVENUE, _own_revenue(holding, families, rules))
    own, vassals, liege_tax = land + services + taxes, ruled("vassals", np.zeros_like(land)), np.zeros_like(land)
    lieges = np.full(len(own), -1) if lieges is None else lieges
    for tier in _from_the_bottom(lieges):  # a share of the gross, so vassal revenue is taxed at every tier (ruling R07)
        liege_tax[tier] = ruled("liege_tax", share(own[tier] + vassals[tier], holding.liege_rate[tier]), tier)
        payers = tier[lieges[tier] >= 0]
        np.add.at(vassals, lieges[payers], liege_tax[payers])
    in_revolt = lookup(rules.morale.levels, holding.morale, "revolt")
    costs = (
        ruled("garrison", families * holding.garrison_rate),
        ruled("upkeep", share(holding.stronghold, rules.upkeep)),
        liege_tax,
        ruled("tithe", share(own + vassals, rules.tithe) * holding.pays_tithe),
        ruled("festival", families * holding.festivals_held * rules.festival),
        ruled("investment", holding.investment_order * holding.secured * (1 - in_revolt)),
    )
    return Accounts(land, services, taxes, vassals, *costs, own + vassals - sum(costs))


def _own_revenue(holding: Holding, families: Ints, rules: DomainRules) -> tuple[Ints, Ints, Ints]:
    """Land, services and taxes. Unrest takes a share of their sum (ruling R26), and the land takes up the rounding."""
    mood = partial(lookup, rules.morale.levels, holding.morale)
    land = share(families * holding.land_rate, lookup(rules.races, holding.race, "land")) + families * mood(
        "extra_land"
    )
    services = families * (rules.services + mood("extra_services"))
    taxes = families * holding.tax_rate
    total, lost = land + services + taxes, mood("revenue_lost")
    total -= np.where(mood("round_loss"), total * lost // (WHOLE * GP) * GP, share(total, lost))
    services -= share(services, lost)
    taxes -= share(taxes, lost)
    return total - services - taxes, services, taxes


def _from_the_bottom(lieges: Ints) -> Iterator[Ints]:
    """Groups of rows, each after all of its vassals."""
    waiting = np.bincount(lieges[lieges >= 0], minlength=len(lieges))
    tier = np.flatnonzero(waiting == 0)
    while len(tier):
        yield tier
        above, paid = np.unique(lieges[tier][lieges[tier] >= 0], return_counts=True)
        waiting[above] -= paid
        tier = above[waiting[above] == 0]


def festivals_due(each_season: Many, held: Many, month_of_season: int, months_in_season: int) -> Many:
    """A season's festivals are spread over its months, with a single one falling in the last."""
    return np.maximum(0, each_season * (month_of_season + 1) // months_in_season - held)


def explain_accounts(holding: Holding, accounts: Accounts, payers: Sequence[Line], rules: DomainRules) -> list[Line]:
    """A line for each amount in `accounts`, expenses negative. `payers` are the vassals' payments."""
    whys = _whys(holding, accounts, len(payers), rules)
    amounts = accounts._asdict()
    revenue = [
        Line(label, amounts[key], Unit.MONEY, whys[key], "Collecting Revenue", key, tuple(payers) * (key == "vassals"))
        for key, label in REVENUE.items()
    ]
    sources = tuple(Line(line.label, line.value, Unit.MONEY) for line in revenue if line.value)
    on_gross = {"liege_tax": bool(holding.liege_rate), "tithe": holding.pays_tithe}
    return revenue + [
        Line(
            label,
            -amounts[key],
            Unit.MONEY,
            whys[key],
            "Growing the Domain" if key == "investment" else "Paying Expenses",
            key,
            sources if on_gross.get(key) else (),
        )
        for key, label in EXPENSES.items()
    ]


def _whys(holding: Holding, accounts: Accounts, vassals: int, rules: DomainRules) -> dict[str, str]:
    mood, people = rules.morale.levels[holding.morale], rules.races[holding.race]
    families = count(holding.families, "family", "families")
    unrest = f", less {percent(mood.revenue_lost)} while {mood.name}" if mood.revenue_lost else ""

    def revenue(rate: int, extra: int = 0, note: str = "") -> str:
        bonus = f", and {gp(extra)} more each while {mood.name}" if extra else ""
        return f"{families} × {gp(rate)}{note}{bonus}{unrest}"

    poor = f" × {percent(people.land)} for {people.name.lower()} farming" if people.land != WHOLE else ""
    rounding = " (the whole loss is rounded down to the gold piece, on this line)" if mood.round_loss else ""
    normal = rules.classifications[holding.classification]
    of_gross = f"of {gp(accounts.gross)} gross revenue"
    by_family = {
        "land": revenue(holding.land_rate, mood.extra_land, poor) + rounding,
        "services": revenue(rules.services, mood.extra_services),
        "taxes": revenue(holding.tax_rate),
        "garrison": f"{families} × {gp(holding.garrison_rate)}; {gp(normal.garrison)} is normal",
        "festival": f"{count(holding.festivals_held, 'festival')} × {families} × {gp(rules.festival)}"
        if holding.festivals_held
        else "No festival falls in this month",
        "investment": "Nothing can be invested during a revolt"
        if mood.revolt
        else f"By standing order; each full {gp(rules.growth.investment_a_die)} draws 1d{rules.growth.die} families",
    }
    if not holding.secured:
        by_family = dict.fromkeys(by_family, "None, because the stronghold secures no land")
    return by_family | {
        "vassals": f"The tax paid by {count(vassals, 'vassal')}",
        "upkeep": f"{percent(rules.upkeep)} of a {gp(holding.stronghold)} stronghold",
        "liege_tax": f"{percent(holding.liege_rate)} {of_gross}" if holding.liege_rate else "No tax is owed to a liege",
        "tithe": f"{percent(rules.tithe)} {of_gross}" if holding.pays_tithe else "Withheld, which will cost morale",
    }
