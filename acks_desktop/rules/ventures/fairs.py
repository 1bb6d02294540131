"""A market as a trader may find it, with a row for each of many futures and a column for each ware or merchant."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from acks_desktop.core.dice import Expression
from acks_desktop.core.odds import chance_of, odds
from acks_desktop.rules.hirelings import arrivals
from acks_desktop.rules.tables.markets import TradeRules, Ware
from acks_desktop.rules.ventures.outfits import Outfit

Grid = NDArray[Any]
NEVER = 10**6  # the day on which a merchant or customer comes who does not exist


@dataclass(frozen=True)
class Trader:
    outfit: Outfit
    purse: int
    stone: int  # that is free
    reaction: int = 0
    bargaining: int = 0  # percent
    monopolies: frozenset[str] = frozenset()
    held: tuple[tuple[str, int, int], ...] = ()  # each ware, with its loads and their cost

    @cached_property
    def rules(self) -> TradeRules:
        return self.outfit.book.trade

    @cached_property
    def wares(self) -> list[Ware]:
        return list(self.rules.wares.values())

    @cached_property
    def places(self) -> dict[str, int]:
        return {ware.key: place for place, ware in enumerate(self.wares)}

    @cached_property
    def weights(self) -> Grid:
        return np.array([ware.stone for ware in self.wares])

    @cached_property
    def base_prices(self) -> Grid:
        return np.array([ware.price for ware in self.wares])

    @cached_property
    def fodder(self) -> Grid:
        """For a load, for a day."""
        return np.array([ware.fodder / self.outfit.book.calendar.days_in_week for ware in self.wares])

    @cached_property
    def chances(self) -> Grid:
        """That a merchant deals in each ware unasked."""
        return np.array([ware.chance for ware in self.wares])

    @cached_property
    def is_monopoly(self) -> Grid:
        return np.array([ware.good in self.monopolies for ware in self.wares])

    @cached_property
    def times(self) -> Grid:
        """The loads that a merchant handles, for each that was rolled."""
        return np.where(self.is_monopoly, self.rules.monopoly_loads, 1)

    def wins_over(self, needed: int) -> float:
        return _chance_of(self.outfit.book.hirelings.reaction_roll, needed - self.reaction)


_chance_of = cache(chance_of)


class Stall(NamedTuple):
    day: int  # from today, on which the merchant comes
    ware: str
    loads: int
    dealt: int
    is_open: bool  # to persuasion


class Known(NamedTuple):
    """What a visit has shown."""

    until: int  # the last day, from today, on which a return is still this visit (ruling R64)
    is_inside: bool
    rolls: Mapping[str, int]  # of each good's price, with the judge's modifier
    customs: int
    stalls: tuple[Stall, ...]
    customers: tuple[tuple[int, int, bool], ...]  # each one's day, stone, and whether it is freight


@dataclass(frozen=True, eq=False)
class Town:
    name: str
    market_class: int
    demand: Mapping[str, int]
    is_home: bool = False
    known: Known | None = None


class Bazaar:
    """A town's prices and tempers for one trader, whatever the dice."""

    def __init__(self, trader: Trader, town: Town) -> None:
        rules = trader.rules
        self.trader = trader
        self.town = town
        self.size = town.market_class - 1
        self._demand = np.array([town.demand[ware.good] for ware in trader.wares])
        usual = np.array([rules.persuade_precious if each.precious else rules.persuade_common for each in trader.wares])
        needed = usual - trader.is_monopoly * rules.monopoly_roll
        self.finds_buyer = np.array([trader.wins_over(each) for each in (needed - self._demand).tolist()])
        self.finds_seller = np.array([trader.wins_over(each) for each in (needed + self._demand).tolist()])

    def prices(self, rolls: Grid, *, selling: bool) -> Grid:
        trader = self.trader
        rules = trader.rules
        favor = 1 if selling else -1
        monopoly = favor * rules.monopoly_price * trader.is_monopoly
        points = rolls + self._demand + rules.class_prices[self.size] + monopoly
        percent = np.maximum(rules.lowest_price, points * rules.a_price_point)
        return np.asarray(trader.base_prices * percent * (100 + favor * trader.bargaining) / 10_000)

    @cached_property
    def usual_sale(self) -> Grid:
        chances = odds(self.trader.rules.price_roll)
        prices = self.prices(np.array(list(chances))[:, None], selling=True)
        return np.asarray(np.array(list(chances.values())) @ prices)

    @cached_property
    def merchant_odds(self) -> Mapping[int, float]:
        chances = odds(self.trader.rules.merchants[self.size])
        return {max(chances): 1.0} if self.town.is_home else chances


@dataclass
class Fair:
    """One visit. Dealing changes it."""

    until: int
    buy: Grid
    sell: Grid
    customs: Grid  # the part of a sale
    day: Grid  # these five by merchant
    ware: Grid
    loads: Grid
    dealt: Grid
    is_open: Grid
    customer_day: Grid
    customer_stone: Grid
    is_freight: list[bool]


def rolled(chances: Mapping[int, float], shape: int | tuple[int, int], chance: Generator) -> Grid:
    edges = np.cumsum(list(chances.values()))[:-1]
    return np.asarray(np.array(list(chances))[np.searchsorted(edges, chance.random(shape), side="right")])


def come_within(chances: Mapping[int, float], weeks: int, rates: tuple[int, int]) -> float:
    """How many can be expected to have come by the start of a week, the first being week 0."""
    return sum(chance * sum(arrivals(max(0, number), rates)[: weeks + 1]) for number, chance in chances.items())


@cache
def _weeks_of_coming(most: int, rates: tuple[int, int]) -> Grid:
    """By how many come in all, the week of each."""
    weeks = np.full((most + 1, most), NEVER)
    for number in range(most + 1):
        weeks[number, :number] = [week for week, coming in enumerate(arrivals(number, rates)) for _ in range(coming)]
    return weeks


def _days_of_coming(trader: Trader, chances: Mapping[int, float], day: int, runs: int, chance: Generator) -> Grid:
    weeks = _weeks_of_coming(max(0, *chances), trader.rules.arrivals)[np.maximum(0, rolled(chances, runs, chance))]
    return np.asarray(day + weeks * trader.outfit.book.calendar.days_in_week)


def _customers(bazaar: Bazaar, dice: Expression, day: int, runs: int, chance: Generator) -> Grid:
    """Those who want a distant market are turned away."""
    days = _days_of_coming(bazaar.trader, odds(dice), day, runs, chance)
    return np.where(chance.integers(1, 21, days.shape) < bazaar.trader.rules.transport.far_from, days, NEVER)


def roll_fair(bazaar: Bazaar, day: int, runs: int, chance: Generator) -> Fair:
    trader = bazaar.trader
    rules = trader.rules
    transport = rules.transport
    goods = {good: place for place, good in enumerate(rules.goods)}
    rolls = rolled(odds(rules.price_roll), (runs, len(goods)), chance)[:, [goods[each.good] for each in trader.wares]]
    days = _days_of_coming(trader, bazaar.merchant_odds, day, runs, chance)
    passengers = _customers(bazaar, transport.passengers[bazaar.size], day, runs, chance)
    contracts = _customers(bazaar, transport.contracts[bazaar.size], day, runs, chance)
    loads = odds(rules.loads[bazaar.size])
    freight = rolled(loads, (runs, contracts.shape[1]), chance) * transport.load_stone
    return Fair(
        until=day + rules.month_days,
        buy=bazaar.prices(rolls, selling=False),
        sell=bazaar.prices(rolls, selling=True),
        customs=rolled(odds(rules.customs), runs, chance) / 100,
        day=days,
        ware=rolled(dict(enumerate(trader.chances.tolist())), (runs, days.shape[1]), chance),
        loads=rolled(loads, (runs, days.shape[1]), chance),
        dealt=np.zeros(days.shape),
        is_open=np.ones(days.shape, bool),
        customer_day=np.hstack([passengers, contracts]),
        customer_stone=np.hstack([np.full(passengers.shape, transport.passenger_stone), freight]),
        is_freight=[False] * passengers.shape[1] + [True] * contracts.shape[1],
    )


def known_fair(bazaar: Bazaar, known: Known, runs: int) -> Fair:
    trader = bazaar.trader

    def alike(values: list[Any], kind: type = int) -> Grid:
        return np.tile(np.array(values, kind), (runs, 1))

    rolls = alike([known.rolls[ware.good] for ware in trader.wares])
    return Fair(
        until=known.until,
        buy=bazaar.prices(rolls, selling=False),
        sell=bazaar.prices(rolls, selling=True),
        customs=np.full(runs, known.customs / 100),
        day=alike([each.day for each in known.stalls]),
        ware=alike([trader.places[each.ware] for each in known.stalls]),
        loads=alike([each.loads for each in known.stalls]),
        dealt=alike([each.dealt for each in known.stalls], float),
        is_open=alike([each.is_open for each in known.stalls], bool),
        customer_day=alike([day for day, _, _ in known.customers]),
        customer_stone=alike([stone for _, stone, _ in known.customers]),
        is_freight=[is_freight for _, _, is_freight in known.customers],
    )
