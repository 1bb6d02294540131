"""How much land a stronghold secures, and how many families that land holds (Limits of Growth)."""

import numpy as np

from acks_desktop.core.columns import Ints, Many, lookup
from acks_desktop.core.explain import Line, Unit
from acks_desktop.core.money import WHOLE, gp, percent
from acks_desktop.core.numbers import count, divide_up, figure
from acks_desktop.rules.tables.domains import DomainRules

_SLACK = 1e-6  # sizes are floats: 0.6 hexes of 125 families must be 75, not 74


def standard_hexes(hexes: int, miles: float, rules: DomainRules) -> float:
    """Hexes of any width, as the book's 6-mile hexes of equal area."""
    return hexes * (miles / rules.hex_miles) ** 2


def minimum_stronghold(hexes: float, classification: str, rules: DomainRules) -> int:
    return round(hexes * rules.classifications[classification].stronghold)


def secured_hexes(hexes: Many, stronghold: Many, classification: Many, rules: DomainRules) -> Many:
    """All of the land, or else as many whole hexes as the stronghold is worth (ruling R21)."""
    each = lookup(rules.classifications, classification, "stronghold")
    needed = np.round(np.where(np.mod(hexes, 1), hexes - _SLACK, hexes) * each)  # a part of a hex is kept to six places
    return np.minimum(np.where(stronghold >= needed, hexes, stronghold // each), rules.most_hexes)


def most_families(secured: Many, classification: Many, race: Many, rules: DomainRules) -> Ints:
    each = lookup(rules.classifications, classification, "families")
    at_the_top = (secured >= rules.most_hexes) & (each == max(kind.families for kind in rules.classifications.values()))
    room = np.where(at_the_top, rules.most_families, np.floor(secured * each + _SLACK)).astype(np.int64)
    return room * lookup(rules.races, race, "room") // WHOLE


def room_in(hexes: float, stronghold: int, classification: str, race: str, rules: DomainRules) -> tuple[float, int]:
    """One domain's secured hexes and population limit."""
    secured = secured_hexes(hexes, stronghold, np.array([classification]), rules)
    return secured.item(), most_families(secured, np.array([classification]), np.array([race]), rules).item()


def hexes_needed(families: int, classification: str, race: str, rules: DomainRules) -> int:
    each = rules.classifications[classification].families * rules.races[race].room
    return min(max(1, divide_up(families * WHOLE, each)), rules.most_hexes)


def is_full(families: Many, secured: Many, classification: Many, race: Many, rules: DomainRules) -> Many:
    """Whether a domain of the greatest size has filled it, which earns the next classification (ruling R20)."""
    return (secured >= rules.most_hexes) & (families >= most_families(secured, classification, race, rules))


def promoted(families: Many, secured: Many, classification: Many, race: Many, rules: DomainRules) -> Many:
    """Each one's classification, once those that are full have moved up."""
    full = is_full(families, secured, classification, race, rules)
    after = classification
    for key, kind in rules.classifications.items():
        if kind.grows_into and full.any():
            after = np.where(full & (classification == key), kind.grows_into, after)
    return after


def way_to_grow(hexes: float, stronghold: int, classification: str, race: str, rules: DomainRules) -> str:
    """What a full domain needs for more room, and for the next classification (ruling R20)."""
    kind = rules.classifications[classification]
    secured, _ = room_in(hexes, stronghold, classification, race, rules)
    if secured >= rules.most_hexes:
        room = "More families can live only in a town"
    elif secured < hexes:
        room = "Its countryside needs a greater stronghold to grow, though a town has room of its own"
    else:
        room = (
            f"Its countryside needs more land to grow, with {gp(kind.stronghold)} of stronghold a hex,"
            " though a town has room of its own"
        )
    if not kind.grows_into:
        return room
    seat = minimum_stronghold(rules.most_hexes, classification, rules)
    _, families = room_in(rules.most_hexes, seat, classification, race, rules)
    return (
        f"{room}. It becomes {rules.classifications[kind.grows_into].name.lower()} with {figure(families)} families"
        f" in {rules.most_hexes} hexes, under a stronghold of {gp(seat)}"
    )


def land_price(hexes: float, rules: DomainRules) -> Line:
    acres = round(hexes * rules.hex_square_miles * rules.acres_a_square_mile)
    why = f"{count(hexes * rules.hex_square_miles, 'square mile')} is {count(acres, 'acre')}, at {gp(rules.acre)} each"
    return Line("Price of the land", acres * rules.acre, Unit.MONEY, why, "Securing the Domain")


def suggested_classification(miles_to_large_town: float | None, rules: DomainRules) -> str:
    civilized, borderlands = (reach * rules.hex_miles for reach in rules.large_town_reach)
    if miles_to_large_town is None or miles_to_large_town > borderlands:
        return "wilderness"
    return "civilized" if miles_to_large_town <= civilized else "borderlands"


def explain_limit(hexes: float, stronghold: int, classification: str, race: str, rules: DomainRules) -> Line:
    kind = rules.classifications[classification]
    people = rules.races[race]
    secured, limit = room_in(hexes, stronghold, classification, race, rules)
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
