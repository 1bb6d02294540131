"""A caravan or a fleet: what it carries, how fast, and what it costs by the day."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from math import ceil
from typing import NamedTuple

from acks_desktop.core.explain import Line, Unit, tally
from acks_desktop.core.money import gp
from acks_desktop.core.numbers import count, divide_up, figure
from acks_desktop.rules.rulebook import Rulebook
from acks_desktop.rules.travel.country import Means
from acks_desktop.rules.travel.pace import RULE, land_miles


class Conveyance(NamedTuple):
    """One vehicle with its team, one pack animal, or one vessel."""

    name: str
    price: int
    stone: int
    most_stone: int
    miles: int  # a day
    berth: int  # stabling or moorage, a day
    wheeled: bool = False
    mariners: int = 0  # that a vessel needs


def conveyances(book: Rulebook) -> dict[str, Conveyance]:
    """A vessel is moored by the middle of its range of structural hit points."""
    rules = book.trade
    found = {}
    for key, each in rules.carriers.items():
        parts = {each.animal: each.animals} | ({each.vehicle: 1} if each.vehicle else {})
        row = book.equipment[each.vehicle or each.animal].carrier[each.team]
        price = sum(book.equipment[part].price * number for part, number in parts.items())
        berth = sum(rules.stabling[part] * number for part, number in parts.items())
        miles = land_miles(min(row.speed, rules.walking), book)
        found[key] = Conveyance(
            name=each.name,
            price=price,
            stone=row.normal_load,
            most_stone=row.maximum_load,
            miles=miles,
            berth=berth,
            wheeled=bool(each.vehicle),
        )
    for key in rules.vessels:
        vessel = book.travel.vessels[key]
        price = book.equipment[key].price
        berth = divide_up(sum(vessel.shp), 2 * rules.moorage_hit_points) * rules.moorage
        miles = max(vessel.sailing_miles, vessel.rowing_miles)
        found[key] = Conveyance(
            name=f"{vessel.name}s",
            price=price,
            stone=vessel.cargo,
            most_stone=vessel.cargo,
            miles=miles,
            berth=berth,
            mariners=vessel.crew,
        )
    return found


def hand_wage(key: str, book: Rulebook) -> int:
    kind = book.hirelings.kinds[book.trade.hands[key].hireling]
    return next(iter(kind.wages.values()), book.hirelings.henchman_wages[kind.level])


@dataclass(frozen=True)
class Outfit:
    rig: Mapping[str, int]
    crew: Mapping[str, int]
    book: Rulebook

    @cached_property
    def parts(self) -> list[tuple[Conveyance, int]]:
        known = conveyances(self.book)
        return [(known[key], number) for key, number in self.rig.items()]

    @property
    def afloat(self) -> bool:
        return any(each.mariners for each, _ in self.parts)

    @property
    def price(self) -> int:
        return sum(each.price * number for each, number in self.parts)

    @property
    def most_stone(self) -> int:
        return sum(each.most_stone * number for each, number in self.parts)

    @cached_property
    def capacity(self) -> Line:
        """At full speed (ruling R68)."""
        parts = [
            Line(each.name, each.stone * n, Unit.PLAIN, f"{n} × {figure(each.stone)} stone") for each, n in self.parts
        ]
        slow = f" Up to {figure(self.most_stone)} can be hauled at half speed." if not self.afloat else ""
        return tally("Capacity", parts, why=f"In stone.{slow}", rule="Transport goods")

    def means(self, stone: int) -> Means:
        miles = Fraction(
            min((each.miles for each, _ in self.parts), default=land_miles(self.book.trade.walking, self.book))
        )
        miles /= self.book.travel.teams.laden_divisor if stone > self.capacity.value else 1
        return Means("water" if self.afloat else "land", miles, any(each.wheeled for each, _ in self.parts))

    def overload(self, stone: int) -> str:
        if stone > self.most_stone:
            return (
                f"{figure(stone)} stone is more than the {figure(self.most_stone)} that can be carried at all "
                "(Transport goods)."
            )
        if stone > self.capacity.value:
            return f"{figure(stone)} stone is more than {self.capacity.text}, so the pace is halved (Transport goods)."
        return ""

    @property
    def undermanned(self) -> str:
        needed = sum(each.mariners * number for each, number in self.parts)
        aboard = sum(number for key, number in self.crew.items() if self.book.trade.hands[key].mariner)
        return (
            f"It takes {count(needed, 'mariner')}, and has {figure(aboard)} (Sea Vessels)." if aboard < needed else ""
        )

    def running_costs(self, days: int, berthed: int = 0, fodder: int = 0) -> list[Line]:
        """Of some days, of which some are `berthed` in a market. `fodder` is the livestock's, for a week."""
        rules = self.book.trade
        week = self.book.calendar.days_in_week
        heads = sum(self.crew.values())
        wages = sum(hand_wage(key, self.book) * number for key, number in self.crew.items())
        berth = sum(each.berth * number for each, number in self.parts)
        span = count(days, "day")
        costs = {
            "wages": ("Wages", wages * days / rules.month_days, f"{span} at {gp(wages)} a month"),
            "rations": (
                "Rations",
                heads * rules.rations * days / week,
                f"{span} for {heads}, at {gp(rules.rations)} a week",
            ),
            "stabling": (
                "Moorage" if self.afloat else "Stabling",
                berth * berthed,
                f"{count(berthed, 'day')} at {gp(berth)}",
            ),
            "fodder": ("Fodder", fodder * days / week, f"{span} at {gp(fodder)} a week"),
        }
        return [Line(label, -round(cost), Unit.MONEY, why, key=key) for key, (label, cost, why) in costs.items()]


def days_for(miles: float, means: Means, book: Rulebook) -> Line:
    """For a way that is on no map: by road through open country, or in average winds."""
    on_land = means.mode == "land"
    pace = means.miles * (Fraction(*book.travel.road) if on_land else 1)
    marches = max(1, ceil(miles / pace))
    between = book.travel.days_between_rests
    parts = [
        Line(
            "Days of travel", marches, Unit.PLAIN, f"{figure(float(pace))} miles a day{' by road' if on_land else ''}"
        ),
        Line(
            "Days of rest",
            (marches - 1) // between if on_land else 0,
            Unit.PLAIN,
            f"one after every {between} of travel",
        ),
    ]
    return tally("Days", parts, why=f"{count(miles, 'mile')}.", rule=RULE if on_land else "Sea Movement")
