"""How much land a stronghold secures, and how many families that land holds (Limits of Growth)."""

from math import floor

from acks_desktop.core.explain import Line, Unit
from acks_desktop.core.money import WHOLE, gp, percent
from acks_desktop.core.numbers import count, divide_up, figure
from acks_desktop.rules.domains.tables import DomainRules

_SLACK = 1e-6  # sizes are floats: 0.6 hexes of 125 families must be 75, not 74


def standard_hexes(hexes: int, miles: float, rules: DomainRules) -> float:
    """Hexes of any width, as the book's 6-mile hexes of equal area."""
    return hexes * (miles / rules.hex_miles) ** 2


def minimum_stronghold(hexes: float, classification: str, rules: DomainRules) -> int:
    return round(hexes * rules.classifications[classification].stronghold)


def secured_hexes(hexes: float, stronghold: int, classification: str, rules: DomainRules) -> float:
    """All of the land, or else as many whole hexes as the stronghold is worth (ruling R21)."""
    each = rules.classifications[classification].stronghold
    return min(hexes if stronghold >= round(hexes * each) else stronghold // each, rules.most_hexes)


def most_families(secured: float, classification: str, race: str, rules: DomainRules) -> int:
    kind = rules.classifications[classification]
    at_the_top = secured >= rules.most_hexes and not kind.grows_into
    room = rules.most_families if at_the_top else floor(secured * kind.families + _SLACK)
    return room * rules.races[race].room // WHOLE


def hexes_needed(families: int, classification: str, race: str, rules: DomainRules) -> int:
    each = rules.classifications[classification].families * rules.races[race].room
    return min(max(1, divide_up(families * WHOLE, each)), rules.most_hexes)


def promotion(families: int, secured: float, classification: str, race: str, rules: DomainRules) -> str:
    """The classification that a domain of the greatest size earns by filling up, or nothing (ruling R20)."""
    if secured < rules.most_hexes or families < most_families(secured, classification, race, rules):
        return ""
    return rules.classifications[classification].grows_into


def suggested_classification(miles_to_large_town: float | None, rules: DomainRules) -> str:
    civilized, borderlands = (reach * rules.hex_miles for reach in rules.large_town_reach)
    if miles_to_large_town is None or miles_to_large_town > borderlands:
        return "wilderness"
    return "civilized" if miles_to_large_town <= civilized else "borderlands"


def explain_limit(hexes: float, stronghold: int, classification: str, race: str, rules: DomainRules) -> Line:
    kind, people = rules.classifications[classification], rules.races[race]
    secured = secured_hexes(hexes, stronghold, classification, rules)
    limit = most_families(secured, classification, race, rules)
    why = f"{count(secured, 'secured hex', 'secured hexes')} × {kind.families} families in a {kind.name.lower()} domain"
    if secured >= rules.most_hexes and not kind.grows_into:
        why = f"A full {kind.name.lower()} domain holds {figure(rules.most_families)} families"
    if people.room != WHOLE:
        why += f", × {percent(people.room)} for {people.name.lower()} families"
    why += (
        f". The domain has {count(hexes, 'hex', 'hexes')}, and each needs {gp(kind.stronghold)} of stronghold; "
        f"it has {gp(stronghold)}."
    )
    if hexes > rules.most_hexes:
        why += f" At most {rules.most_hexes} hexes count."
    return Line("Population limit", limit, Unit.PLAIN, why, "Limits of Growth", "limit")
