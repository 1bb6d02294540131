"""Titles, favors and duties (Realms and Vassals)."""

from collections.abc import Sequence
from typing import NamedTuple

from acks_desktop.core.dice import Cup
from acks_desktop.core.explain import Line, Unit, tally
from acks_desktop.core.money import gp, percent, share
from acks_desktop.core.numbers import count, figure
from acks_desktop.core.schema import step_at
from acks_desktop.rules.tables.domains import RealmRules

RULE = "Realms and Vassals"


class Extent(NamedTuple):
    """A domain with all that are under it."""

    domains: int
    families: int
    urban_families: int
    hexes: float
    garrison: int


def title_for(realm_families: int, rules: RealmRules) -> str:
    return str(step_at(rules.titles, realm_families, ""))


def explain_title(realm_families: int, rules: RealmRules) -> Line:
    why = f"The realm has {count(realm_families, 'peasant family', 'peasant families')}."
    if higher := min((start for start in rules.titles if start > realm_families), default=0):
        why += f" {rules.titles[higher]} begins at {figure(higher)}."
    word = title_for(realm_families, rules) or "None"
    return Line("Title by size", realm_families, Unit.PLAIN, why, "Titles of Nobility", word=word)


def months_of_service(cup: Cup, rules: RealmRules) -> int:
    months = face = cup.roll(rules.service_die)
    while face == rules.service_die:
        months += (face := cup.roll(rules.service_die))
    return months


def amount_of(key: str, realm: Extent, festival: int, rules: RealmRules) -> Line:
    """What a favor or duty comes to, over the vassal's whole realm (ruling R12). `festival` is its cost a family."""
    kind = rules.bonds[key]
    families = realm.families + realm.urban_families * (key == "festival")
    rate = festival if key == "festival" else kind.a_family
    amount = families * rate
    why = f"{count(families, 'family', 'families')} in the realm × {gp(rate)}" if rate else ""
    if key == "stronghold":
        amount = round(realm.hexes * rules.stronghold_a_hex)
        why = f"{count(realm.hexes, 'hex', 'hexes')} × {gp(rules.stronghold_a_hex)}"
    elif key == "arms":
        amount = share(realm.garrison, rules.muster)
        why = f"Troops worth {percent(rules.muster)} of the realm's {gp(realm.garrison)} garrison"
    return Line(kind.name, amount, Unit.MONEY, why, "Favors and Duties")


def loyalty_rolls(bonds: Sequence[str], rules: RealmRules) -> Line:
    """`bonds` are the lasting ones, and the others of this month. Charters count as one (ruling R13)."""
    duties = sum(rules.bonds[key].duty for key in bonds)
    favors = len(bonds) - duties - max(0, bonds.count("monopoly") - 1)
    parts = [Line("Duties", duties, Unit.PLAIN), Line("Safely asked", -rules.safe_duties), Line("Favors", -favors)]
    parts.append(Line("To spare", max(0, -sum(part.value for part in parts))))
    return tally("Loyalty rolls", parts, why="One each month for every duty too many.", rule=RULE)
