"""What a market has for sale, and commissions (Equipment Availability, Commissioning Equipment)."""

from acks_desktop.core.explain import Line, Unit, tally
from acks_desktop.core.money import gp, share
from acks_desktop.core.numbers import divide_up, figure
from acks_desktop.rules.tables.markets import MarketRules
from acks_desktop.rules.tables.roster import Equipment
from acks_desktop.rules.tables.supply import Amount


def market_class(people: int, rules: MarketRules) -> int:
    return next(number for number, least in enumerate(rules.from_people, 1) if people >= least)


def monthly_stock(price: int, market: int, rules: MarketRules, *, commissioned: bool = False) -> Amount:
    """By list price (ruling E16), in the first band that reaches it (E7). A commission counts a band cheaper (E9)."""
    band = next(place for place, each in enumerate(rules.bands) if each.up_to is None or price <= each.up_to)
    return rules.bands[max(0, band - commissioned)].stock[market - 1]


def days_to_make(item: Equipment, quantity: int, rules: MarketRules) -> int:
    return max(1, divide_up(item.price * quantity, rules.made_a_day[item.made_as]))


def cost_of(each: int, quantity: int, bargaining: int) -> Line:
    """`bargaining` is the percent that the buyer's proficiency takes off."""
    listed = Line("List price", each * quantity, Unit.MONEY, f"{figure(quantity)} × {gp(each)}")
    off = Line("Bargaining", -share(listed.value, bargaining * 100), Unit.MONEY, f"{bargaining}%")
    return tally("Cost", [listed, off], Unit.MONEY, rule="Purchasing Equipment")
