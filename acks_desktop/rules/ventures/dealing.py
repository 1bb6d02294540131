"""Arbitrage Trading: tolls, merchants, prices and fees."""

from collections.abc import Iterable
from functools import lru_cache

from acks_desktop.core.dice import Expression
from acks_desktop.core.explain import Line, Unit, tally
from acks_desktop.core.money import gp, share
from acks_desktop.core.numbers import count, divide_up, figure, signed
from acks_desktop.core.odds import expected
from acks_desktop.rules.guilds.trials import proficiency_among
from acks_desktop.rules.roster.influences import Influences
from acks_desktop.rules.tables.markets import TradeRules, Ware

_PRICE_RULE = "Determine market price of merchandise"


def toll(rolled: int, loads_to_sell: int, rules: TradeRules) -> int:
    """Ruling R61."""
    return max(rolled, loads_to_sell * rules.least_toll)


def labor(stone: int, rules: TradeRules) -> Line:
    """For one transaction (ruling R67)."""
    why = f"{gp(rules.labor)} for each {rules.labor_stone} stone, or part of it, in {figure(stone)}"
    return Line("Labor", divide_up(stone, rules.labor_stone) * rules.labor, Unit.MONEY, why, "Exchange goods")


def customs(sale: int, percent: int) -> Line:
    return Line("Customs", share(sale, percent * 100), Unit.MONEY, f"{percent}% of {gp(sale)}", "Exchange goods")


def reaction(who: Influences | None) -> list[Line]:
    """What a trader adds to a reaction roll."""
    if who is None:
        return []
    return [who.ability_line("cha"), *who.lines("reaction"), *proficiency_among(who, who.book.trade.parley)]


def persuasion(
    ware: Ware, demand: int, selling: bool, monopoly: bool, bonuses: Iterable[Line], rules: TradeRules
) -> Line:
    """The natural 2d6 that persuades a merchant to deal in a ware (rulings R63 and R65)."""
    needed = rules.persuade_precious if ware.precious else rules.persuade_common
    helps = [
        Line(f"Demand of {signed(demand)}", demand if selling else -demand),
        Line("Monopoly", rules.monopoly_roll if monopoly else 0),
        *bonuses,
    ]
    parts = [Line(f"{'Precious' if ware.precious else 'Common'} merchandise", needed, Unit.THROW)]
    parts += [Line(each.label, -each.value, why=each.why) for each in helps]
    label = f"To find a {'buyer' if selling else 'seller'}"
    return tally(label, parts, Unit.THROW, rule="Determine merchandise of interest to each merchant")


def price_points(
    market_class: int, demand: int, selling: bool, monopoly: bool, special: int, rules: TradeRules
) -> list[Line]:
    """What is added to the roll."""
    return [
        Line("Demand", demand),
        Line("The market's class", rules.class_prices[market_class - 1]),
        Line("Monopoly", (rules.monopoly_price if monopoly else 0) * (1 if selling else -1)),
        Line("The judge's modifier", special),
    ]


def percent_at(points: int, rules: TradeRules) -> int:
    return max(rules.lowest_price, points * rules.a_price_point)


@lru_cache(256)
def _usual(dice: Expression, points: int, a_point: int, lowest: int) -> float:
    return expected(dice, lambda roll: max(lowest, (roll + points) * a_point))


def usual_percent(points: int, rules: TradeRules) -> float:
    """Of the base price, on average, with so many points added to the roll."""
    return _usual(rules.price_roll, points, rules.a_price_point, rules.lowest_price)


def market_price(ware: Ware, roll: int, points: Iterable[Line], bargaining: int, rules: TradeRules) -> Line:
    """Of a load. `bargaining` is the percent that is added last, and is negative for a buyer (ruling R66)."""
    total = tally("Points", [Line(f"Roll of {rules.price_roll}", roll, Unit.PLAIN), *points])
    percent = percent_at(total.value, rules)
    price = share(ware.price, percent * 100)
    parts = total.parts
    if bargaining:
        parts += (Line("Bargaining", bargaining, Unit.PERCENT, "of that price"),)
    why = f"{count(total.value, 'point')}: {percent}% of the base price of {gp(ware.price)}."
    return Line(
        f"{ware.name}, a load", share(price, (100 + bargaining) * 100), Unit.MONEY, why, _PRICE_RULE, parts=parts
    )
