"""A domain's revenue and expenses for one month (Collecting Revenue, Paying Expenses)."""

from collections.abc import Iterator, Mapping
from functools import partial
from typing import NamedTuple

import numpy as np

from acks_desktop.core.columns import Ints, Many, lookup
from acks_desktop.core.money import GP, WHOLE, share
from acks_desktop.rules.domains.holding import Holding
from acks_desktop.rules.tables.domains import DomainRules

REVENUE = {
    "land": "Land",
    "services": "Services",
    "taxes": "Taxes",
    "urban": "Towns",
    "vassals": "Vassals",
    "other_revenue": "Other revenue",
}
EXPENSES = {
    "garrison": "Garrison",
    "upkeep": "Stronghold upkeep",
    "urban_upkeep": "Town upkeep",
    "liege_tax": "Tax to liege",
    "tithe": "Tithe",
    "festival": "Festivals",
    "investment": "Investment",
    "urban_investment": "Town investment",
    "other_costs": "Other costs",
}
RARE_LINES = ("urban", "vassals", "other_revenue", "urban_upkeep", "investment", "urban_investment", "other_costs")


class Accounts(NamedTuple):
    """Copper, with expenses positive."""

    land: Many
    services: Many
    taxes: Many
    urban: Many
    vassals: Many
    other_revenue: Many
    garrison: Many
    upkeep: Many
    urban_upkeep: Many
    liege_tax: Many
    tithe: Many
    festival: Many
    investment: Many
    urban_investment: Many
    other_costs: Many
    cash: Many

    @property
    def gross(self) -> Many:
        return self.land + self.services + self.taxes + self.urban + self.vassals + self.other_revenue

    @property
    def xp_income(self) -> Many:
        """Festivals and investment cost cash, but no experience (ruling R75)."""
        return self.cash + self.festival + self.investment + self.urban_investment


def monthly_accounts(
    holding: Holding, rules: DomainRules, lieges: Ints | None = None, fixed: Mapping[str, Ints] | None = None
) -> Accounts:
    """`lieges` is the row of each one's liege, or -1. `fixed` has the judge's overrides by line, with -1 for none."""

    def ruled(key: str, amounts: Ints, rows: Many = slice(None)) -> Ints:
        return np.where(fixed[key][rows] >= 0, fixed[key][rows], amounts) if fixed and key in fixed else amounts

    families = holding.families * holding.secured  # ruling R21
    land, services, taxes = map(ruled, REVENUE, _own_revenue(holding, families, rules))
    urban = ruled("urban", holding.urban_revenue)
    own = land + services + taxes + urban + holding.other_income
    vassals = ruled("vassals", np.zeros_like(land))
    liege_tax = np.zeros_like(land)
    lieges = np.full(len(own), -1) if lieges is None else lieges
    keeping = (
        ruled("garrison", holding.troop_wages + unlisted_wages(holding) - holding.unpaid_wages),
        ruled("upkeep", share(holding.stronghold, rules.upkeep)),
        ruled("urban_upkeep", holding.urban_families * rules.towns.upkeep),
    )
    for tier in from_the_bottom(lieges):
        gross = own[tier] + vassals[tier]
        costs_of = np.zeros_like(tier)
        if rules.liege_tax_on == "net":
            tithe = ruled("tithe", share(gross, rules.tithe) * holding.pays_tithe[tier], tier)
            costs_of = tithe + sum(each[tier] for each in keeping)
        taxed = taxable(gross, vassals[tier], costs_of, rules)
        liege_tax[tier] = ruled("liege_tax", share(taxed, holding.liege_rate[tier]), tier)
        payers = tier[lieges[tier] >= 0]
        np.add.at(vassals, lieges[payers], liege_tax[payers])
    in_revolt = lookup(rules.morale.levels, holding.morale, "revolt")
    costs = (
        *keeping,
        liege_tax,
        ruled("tithe", share(own + vassals, rules.tithe) * holding.pays_tithe),
        ruled("festival", (families + holding.urban_families) * holding.festivals_held * rules.festival),
        ruled("investment", holding.investment_order * holding.secured * (1 - in_revolt)),
        holding.urban_order,
        holding.other_outlay,
    )
    return Accounts(land, services, taxes, urban, vassals, holding.other_income, *costs, own + vassals - sum(costs))


def taxable(gross: Many, from_vassals: Many, costs: Many, rules: DomainRules) -> Many:
    """As a rule it is the gross, so that vassal revenue is taxed at every tier (ruling R07)."""
    if rules.liege_tax_on == "net":
        return np.maximum(0, gross - costs)
    return gross - from_vassals if rules.liege_tax_on == "own" else gross


def income_for_xp(accounts: Accounts, rules: DomainRules) -> Many:
    return accounts.xp_income - accounts.festival * rules.festivals_cost_xp  # ruling R75


def unlisted_wages(holding: Holding) -> Many:
    """The rest of the standing order. Those who are in an army are paid, though the order has no room for them."""
    return np.maximum(garrison_ordered(holding) - holding.troop_wages, holding.fielded_wages)


def garrison_ordered(holding: Holding) -> Many:
    return holding.families * holding.secured * holding.garrison_rate + holding.urban_garrison


def average_month(holding: Holding, accounts: Accounts, each_season: Many, months: int, rules: DomainRules) -> Many:
    """Net income with the festivals spread evenly and nothing invested, as in the book's tables (rulings R06, R10)."""
    feasts = (holding.families * holding.secured + holding.urban_families) * each_season * rules.festival
    return accounts.xp_income - (2 * feasts + months) // (2 * months)


def _own_revenue(holding: Holding, families: Ints, rules: DomainRules) -> tuple[Ints, Ints, Ints]:
    """Land, services and taxes. Unrest takes a share of their sum (ruling R26), and the land takes up the rounding."""
    mood = partial(lookup, rules.morale.levels, holding.morale)
    hands = families + holding.laborers * holding.secured
    rate = np.maximum(0, holding.land_rate + holding.land_shift)
    land = share(hands * rate, lookup(rules.races, holding.race, "land")) + families * mood("extra_land")
    services = families * (rules.services + mood("extra_services"))
    taxes = families * holding.tax_rate
    total = after_unrest(land + services + taxes, holding.morale, rules)
    lost = mood("revenue_lost")
    services -= share(services, lost)
    taxes -= share(taxes, lost)
    return total - services - taxes, services, taxes


def after_unrest(revenue: Ints, morale: Many, rules: DomainRules) -> Ints:
    lost, rounded = (lookup(rules.morale.levels, morale, field) for field in ("revenue_lost", "round_loss"))
    left: Ints = revenue - np.where(rounded, revenue * lost // (WHOLE * GP) * GP, share(revenue, lost))
    return left


def from_the_bottom(lieges: Ints) -> Iterator[Ints]:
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
