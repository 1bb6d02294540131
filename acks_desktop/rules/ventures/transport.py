"""Passenger and Cargo Transport (ruling R69), and the sharing of an expedition's profit (ruling R76)."""

from collections.abc import Sequence
from fractions import Fraction
from math import ceil

from acks_desktop.core.explain import Line, Unit
from acks_desktop.core.money import gp
from acks_desktop.core.numbers import count, divide_up, figure
from acks_desktop.rules.roster.experience import xp_shares
from acks_desktop.rules.rulebook import Rulebook
from acks_desktop.rules.tables.markets import TransportRules

RULE = "Passengers and Shipping Contracts"


def legs(miles: float, afloat: bool, rules: TransportRules) -> int:
    return max(1, ceil(miles / (rules.sea_miles if afloat else rules.road_miles)))


def _distance(miles: float, afloat: bool, rules: TransportRules) -> str:
    band = rules.sea_miles if afloat else rules.road_miles
    return f"{count(legs(miles, afloat, rules), 'stage')} of {band} miles in {figure(miles)}"


def fare(miles: float, afloat: bool, rules: TransportRules) -> Line:
    why = f"{gp(rules.fare)} × {_distance(miles, afloat, rules)}."
    return Line("Fare", rules.fare * legs(miles, afloat, rules), Unit.MONEY, why, RULE)


def freight(stone: int, miles: float, afloat: bool, rules: TransportRules, *, round_trip: bool = False) -> Line:
    fee = divide_up(stone, rules.freight_stone) * rules.freight * legs(miles, afloat, rules) * (1 + round_trip)
    why = (
        f"{gp(rules.freight)} for each {rules.freight_stone} stone of {figure(stone)} × "
        f"{_distance(miles, afloat, rules)}"
    )
    return Line("Freight", fee, Unit.MONEY, why + (", there and back" if round_trip else "") + ".", RULE)


def profit_shares(profit: int, are_henchmen: Sequence[bool], book: Rulebook) -> list[int]:
    """A henchman has half a share. The odd coppers go to the first."""
    shares = [xp_shares(is_henchman, False, book) for is_henchman in are_henchmen]
    parts = [int(profit * each / sum(shares, Fraction(0))) for each in shares]
    return [part + (profit - sum(parts) if not place else 0) for place, part in enumerate(parts)]
