"""The unit that a heading names, such as the silver of `Treasury (sp)`."""

import re
from fractions import Fraction
from typing import NamedTuple

from acks_desktop.core.money import COIN_NAMES, COINS, GP
from acks_desktop.core.names import slug
from acks_desktop.core.numbers import figure
from acks_desktop.rules.rulebook import Rulebook

_SQUARE_KILOMETRES_A_MILE = Fraction(259, 100)
_THOUSANDS = re.compile(r"(^|_)(k|kgp|thousands?|000s?|x_?1_?000|1_?000s?)(_|$)")
_NO_UNIT = re.compile(
    r"gp|gold|pieces?|per|an?|in|of|each|famil(y|ies)|fam|month(ly)?|mo|hex(es)?|6|miles?|mi|max(imum)?|current|total"
    r"|households?|years?|peasants?|rural|urban|points?|xp|no|number|value|optional|required"
)


class Unit(NamedTuple):
    factor: Fraction = Fraction(1)
    told: str = ""  # how it is converted
    is_total: bool = False  # for the whole domain, where our figure is for a family
    is_for_a_family: bool = False
    is_unknown: bool = False
    may_be_people: bool = False


def unit_in(heading: str, measure: str, book: Rulebook) -> Unit:
    """`measure` is "money", "rate" (money for each family), "area", "families" or "count"."""
    words = slug(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", heading.replace("²", "2")))
    factors = dict[str, Fraction]()
    if _THOUSANDS.search(words):
        factors["from thousands"] = Fraction(1000)
    if measure in ("money", "rate"):
        for coin, worth in COINS.items():
            if worth != GP and re.search(rf"_({coin}|{COIN_NAMES[coin].lower()})(_|$)", words):
                factors[f"from {COIN_NAMES[coin].lower()} to gold"] = Fraction(worth, GP)
    if measure == "rate" and re.search(r"(^|_)(year|yr|yearly|annual)(_|$)", words):
        factors["from a year to a month"] = Fraction(1, 12)
    if measure == "area":
        factors |= _area(words, book)
    if measure == "families" and re.search(r"(^|_)(people|persons|souls|inhabitants|heads|individuals)(_|$)", words):
        people = book.world.demographics.people_a_family
        factors[f"from people, at {people} to a family"] = Fraction(1, people)
    is_for_a_family = measure == "rate" and bool(re.search(r"fam(il(y|ies))?(_|$)", words))
    is_total = measure == "rate" and not is_for_a_family and "total" in words.split("_")
    bracketed = re.search(r"[(\[](.*)", heading)
    unread = bracketed and not factors and not all(map(_NO_UNIT.fullmatch, filter(None, slug(bracketed[1]).split("_"))))
    factor = Fraction(1)
    for each in factors.values():
        factor *= each
    told = " and ".join([*factors, "from a total to a figure for each family"] if is_total else factors)
    may_be_people = measure == "families" and "pop" in words and "famil" not in words
    return Unit(factor, told, is_total, is_for_a_family, is_unknown=bool(unread), may_be_people=may_be_people)


def _area(words: str, book: Rulebook) -> dict[str, Fraction]:
    rules = book.domains
    square_miles = Fraction(rules.hex_square_miles)
    at = f"at {figure(rules.hex_square_miles)} square miles to a hex"
    if re.search(r"(sq|square)_?(km|kilomet)|km_?2", words):
        return {f"from square kilometres, {at}": 1 / square_miles / _SQUARE_KILOMETRES_A_MILE}
    if re.search(r"(sq|square)_?m(i|_|$)|mi(les)?_?2", words):
        return {f"from square miles, {at}": 1 / square_miles}
    if "acre" in words:
        return {f"from acres, {at}": 1 / square_miles / rules.acres_a_square_mile}
    if (across := re.search(r"(?<!\d)(\d{1,3})(?:_(\d))?_?mi", words)) and (
        miles := Fraction(f"{across[1]}.{across[2] or 0}")
    ) not in (0, rules.hex_miles):
        return {f"from {figure(float(miles))}-mile hexes": (miles / Fraction(rules.hex_miles)) ** 2}
    return {}
