"""Urban settlements (Villages, Towns, and Cities)."""

from functools import partial

import numpy as np

from acks_desktop.core.columns import Ints, Many, lookup, stack, stepped, summed
from acks_desktop.core.explain import Line, Unit
from acks_desktop.core.money import GP, WHOLE, gp, percent, share
from acks_desktop.core.numbers import count, figure
from acks_desktop.core.schema import step_at
from acks_desktop.rules.domains.accounts import after_unrest
from acks_desktop.rules.domains.holding import Borough, Holding
from acks_desktop.rules.tables.domains import DomainRules, TownRules, TownSize

RULE = "Villages, Towns, and Cities"


def size_of(families: int, rules: TownRules) -> TownSize:
    size: TownSize = step_at(rules.sizes, families)
    return size


def size_rows(families: Many, rules: TownRules) -> Ints:
    """Numbers that differ where the sizes do."""
    return stepped({start: start for start in rules.sizes}, families)


def most_families(invested: Many, rules: TownRules) -> Ints:
    return stepped(rules.most_families, invested // GP)


def investment_for(families: int, rules: TownRules) -> int:
    """The least that holds so many."""
    return GP * min(
        (gold for gold, most in rules.most_families.items() if most >= families), default=max(rules.most_families)
    )


def paying_families(towns: Borough, rules: TownRules) -> Ints:
    """A hamlet neither earns nor costs (ruling R37)."""
    paying: Ints = towns.families * towns.secured * (_rate(towns.families, rules) > 0)
    return paying


def _rate(families: Many, rules: TownRules) -> Ints:
    return stepped({start: size.revenue for start, size in rules.sizes.items()}, families)


def revenue(towns: Borough, rules: DomainRules) -> Ints:
    mood = partial(lookup, rules.morale.levels, towns.morale)
    families = paying_families(towns, rules.towns)
    usual = share(families * _rate(towns.families, rules.towns), lookup(rules.races, towns.race, "urban"))
    return after_unrest(usual + families * (mood("extra_land") + mood("extra_services")), towns.morale, rules)


def investing(towns: Borough, rules: DomainRules) -> Ints:
    spent: Ints = towns.investment_order * towns.secured * (1 - lookup(rules.morale.levels, towns.morale, "revolt"))
    return spent


def with_room(towns: Borough, rules: DomainRules) -> Borough:
    """As a rule, the month's investment comes before its growth (ruling R02)."""
    invested = towns.invested + investing(towns, rules) * rules.towns.invests_first
    return towns._replace(most_families=most_families(invested, rules.towns))


def with_towns(holding: Holding, towns: Borough, seats: Ints, rules: DomainRules) -> Holding:
    """`seats` is the row of each town's domain."""
    total = partial(summed, rows=seats, length=len(holding.families))
    families = paying_families(towns, rules.towns)
    return holding._replace(
        urban_families=total(families),
        urban_revenue=total(revenue(towns, rules)),
        urban_garrison=total(families * towns.garrison_rate),
        urban_order=total(investing(towns, rules)),
    )


def explain_revenue(name: str, town: Borough, rules: DomainRules) -> Line:
    size = size_of(town.families, rules.towns)
    mood = rules.morale.levels[town.morale]
    people = rules.races[town.race]
    why = f"{count(town.families, 'family', 'families')} × {gp(size.revenue)} in a {size.name.lower()}"
    if people.urban != WHOLE:
        why += f", × {percent(people.urban)} for {people.name.lower()} families"
    if extra := mood.extra_land + mood.extra_services:
        why += f", and {gp(extra)} more each while {mood.name}"
    if mood.revenue_lost:
        why += f", less {percent(mood.revenue_lost)} while {mood.name}"
    if not size.revenue:
        why = "A hamlet neither earns nor costs anything"
    if not town.secured:
        why = "None, because the stronghold secures no land"
    return Line(name, int(revenue(stack([town]), rules)[0]), Unit.MONEY, why, RULE)


def explain_limit(invested: int, rules: TownRules) -> Line:
    limit = int(most_families(np.array([invested]), rules)[0])
    why = f"{gp(invested)} has been invested."
    if step := min((gold for gold in rules.most_families if gold * GP > invested), default=0):
        why += f" Another {gp(step * GP - invested)} makes room for {figure(rules.most_families[step])} families."
    return Line("Population limit", limit, Unit.PLAIN, why, RULE)


def explain_net(name: str, town: Borough, holding: Holding, festivals: int, months: int, rules: DomainRules) -> Line:
    """What it adds to its domain in an average month (ruling R36)."""
    gross = explain_revenue("Revenue", town, rules)
    families = int(paying_families(stack([town]), rules.towns)[0])
    costs = (
        ("Garrison", families * town.garrison_rate, f"{gp(town.garrison_rate)} a family"),
        ("Upkeep", families * rules.towns.upkeep, f"{gp(rules.towns.upkeep)} a family"),
        ("Tax to liege", share(gross.value, holding.liege_rate), percent(holding.liege_rate)),
        ("Tithe", share(gross.value, rules.tithe) * holding.pays_tithe, percent(rules.tithe)),
        ("Festivals", round(families * festivals * rules.festival / months), f"{festivals} a season, spread evenly"),
    )
    parts = (gross, *(Line(label, -cost, Unit.MONEY, why) for label, cost, why in costs if cost))
    why = f"What {name} adds to its domain in an average month."
    return Line("Net income", sum(part.value for part in parts), Unit.MONEY, why, RULE, parts=parts)
