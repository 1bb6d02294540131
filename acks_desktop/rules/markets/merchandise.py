"""Rolling on the Common and Precious Merchandise tables."""

from acks_desktop.core.dice import Cup
from acks_desktop.core.errors import Refusal
from acks_desktop.core.names import did_you_mean, slug
from acks_desktop.rules.tables.markets import TradeRules, Ware


def roll_good(cup: Cup, rules: TradeRules) -> str:
    face = cup.roll(100)
    return rules.by_roll[True][cup.roll(100) - 1] if face >= rules.precious_from else rules.by_roll[False][face - 1]


def roll_common_good(cup: Cup, rules: TradeRules) -> str:
    """A face that leads to the precious table is rolled again."""
    while (face := cup.roll(100)) >= rules.precious_from:
        pass
    return rules.by_roll[False][face - 1]


def roll_ware(cup: Cup, rules: TradeRules) -> Ware:
    key = roll_good(cup, rules)
    animals = rules.goods[key].animals
    return rules.wares[f"{key}/{rules.animal_at(animals.roll(cup))}" if animals else key]


def average_price(rules: TradeRules) -> float:
    """Of a load that is rolled for."""
    return sum(ware.price * ware.chance for ware in rules.wares.values())


def ware_named(name: str, rules: TradeRules) -> Ware:
    for ware in rules.wares.values():
        if slug(name) in (slug(ware.key), slug(ware.name)):
            return ware
    hint = did_you_mean(name, (ware.name for ware in rules.wares.values()))
    raise Refusal(f"“{name}” is not a kind of merchandise.{hint}")
