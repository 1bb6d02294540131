"""What a cargo can be expected to make, for each day that it takes."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache
from itertools import product
from typing import NamedTuple

from acks_desktop.core.dice import Expression
from acks_desktop.core.explain import Line, Unit, tally
from acks_desktop.core.money import GP, gp
from acks_desktop.core.numbers import count, figure, signed
from acks_desktop.core.odds import average, chance_of, expected, odds
from acks_desktop.rules.hirelings import WEEKS, arrivals
from acks_desktop.rules.tables.markets import Ware
from acks_desktop.rules.ventures import dealing
from acks_desktop.rules.ventures.outfits import Outfit

_SLACK = 1e-9


@dataclass(frozen=True, slots=True)
class Trader:
    outfit: Outfit
    purse: int
    stone: int
    reaction: int = 0
    bargaining: int = 0  # percent
    monopolies: frozenset[str] = frozenset()


class Stall(NamedTuple):
    """A merchant who is already known."""

    wait: int  # days
    ware: str
    loads: int
    is_open_to_persuasion: bool


@dataclass(frozen=True, slots=True)
class Town:
    """A market. One that has been entered has its `prices`, by ware, and its `stalls`."""

    name: str
    market_class: int
    demand: Mapping[str, int]
    is_home: bool = False
    prices: Mapping[str, int] = field(default_factory=dict)
    stalls: tuple[Stall, ...] = ()


class Stay(NamedTuple):
    days: int
    loads: float  # that its merchants can be expected to handle by then


class CargoPlan(NamedTuple):
    ware: Ware
    loads: int
    buy_at: int
    sell_at: int
    buying: Stay
    selling: Stay
    days: int
    profit: int
    limit: str  # what keeps the cargo from being larger
    is_held: bool = False  # so that nothing is to be bought

    @property
    def a_day(self) -> int:
        return round(self.profit / self.days)

    @property
    def merit(self) -> float:
        """A loss is no better for being spread over more days."""
        return self.profit / self.days if self.profit > 0 else self.profit


def _merchants(dice: Expression, is_home: bool, weeks: int) -> list[tuple[int, float]]:
    """How many may have come after so many weeks, each with its chance."""
    chances = {max(odds(dice)): 1.0} if is_home else odds(dice)
    return [(sum(arrivals(max(0, number))[: weeks + 1]), chance) for number, chance in chances.items()]


@cache
def _merchants_by_week(dice: Expression, is_home: bool) -> list[float]:
    return [sum(number * chance for number, chance in _merchants(dice, is_home, weeks)) for weeks in range(WEEKS)]


def _best(plans: Iterable[CargoPlan]) -> list[CargoPlan]:
    return sorted((each for each in plans if each.loads > 0), key=lambda each: each.merit, reverse=True)[:1]


class Advisor:
    """It tries every merchant for the one ware, and stays as many weeks in each market as pay best."""

    def __init__(self, trader: Trader, origin: Town) -> None:
        self.trader = trader
        self.origin = origin
        self.book = trader.outfit.book
        self.rules = self.book.trade
        self._running = cache(lambda *spans: sum(line.value for line in trader.outfit.running_costs(*spans)))
        self._chance = cache(lambda needed: chance_of(self.book.hirelings.reaction_roll, needed))
        self._offers = {key: self._side(origin, ware, False) for key, ware in self.rules.wares.items()}

    def _persuades(self, town: Town, ware: Ware, selling: bool) -> float:
        monopoly = ware.good in self.trader.monopolies
        needed = dealing.persuasion(ware, town.demand[ware.good], selling, monopoly, (), self.rules)
        return self._chance(needed.value - self.trader.reaction)

    def _side(self, town: Town, ware: Ware, selling: bool) -> tuple[int, list[Stay]]:
        """The price of a load, and the stays that could be made."""
        trader = self.trader
        rules = self.rules
        week = self.book.calendar.days_in_week
        demand = town.demand[ware.good]
        monopoly = ware.good in trader.monopolies
        persuaded = self._persuades(town, ware, selling)
        times = rules.monopoly_loads if monopoly else 1
        if town.prices:
            loads = [
                (each.wait, each.loads * (1 if each.ware == ware.key else persuaded * each.is_open_to_persuasion))
                for each in town.stalls
            ]
            waits = sorted({0, *(wait for wait, _ in loads)})
            return town.prices[ware.key], [
                Stay(max(1, day), times * sum(n for wait, n in loads if wait <= day)) for day in waits
            ]
        points = sum(
            each.value for each in dealing.price_points(town.market_class, demand, selling, monopoly, 0, rules)
        )
        bargain = 100 + trader.bargaining * (1 if selling else -1)
        each = times * average(rules.loads[town.market_class - 1]) * (ware.chance + (1 - ware.chance) * persuaded)
        merchants = _merchants_by_week(rules.merchants[town.market_class - 1], town.is_home)
        price = round(ware.price * dealing.usual_percent(points, rules) * bargain / 10_000)
        return price, [Stay(max(1, weeks * week), number * each) for weeks, number in enumerate(merchants)]

    def _toll(self, town: Town, loads_to_sell: int) -> int:
        if town.is_home or town.prices:
            return 0
        least = loads_to_sell * self.rules.least_toll
        return round(expected(self.rules.tolls[town.market_class - 1], lambda roll: max(roll * GP, least)))

    def _spans(self, town: Town, plan: CargoPlan) -> tuple[int, int, int]:
        berthed = (plan.buying.days if not self.origin.is_home else 0) + (plan.selling.days if not town.is_home else 0)
        return plan.days, berthed, plan.ware.fodder * plan.loads

    def _fees(self, town: Town, plan: CargoPlan) -> tuple[int, int, int]:
        """Tolls, labor and customs."""
        labor = (2 - plan.is_held) * dealing.labor(plan.ware.stone * plan.loads, self.rules).value
        customs = round(plan.loads * plan.sell_at * average(self.rules.customs) / 100)
        return (self._toll(self.origin, 0) if not plan.is_held else 0) + self._toll(town, plan.loads), labor, customs

    def plans(self, town: Town, travel_days: int) -> Iterator[CargoPlan]:
        """The best for each ware that sells for more there than it costs here."""
        for key, (buy_at, buyings) in self._offers.items():
            ware = self.rules.wares[key]
            sell_at, sellings = self._side(town, ware, True)
            stays = product(buyings, sellings) if sell_at > buy_at else ()
            drafts = (
                CargoPlan(
                    ware=ware,
                    loads=0,
                    buy_at=buy_at,
                    sell_at=sell_at,
                    buying=buying,
                    selling=selling,
                    days=travel_days,
                    profit=0,
                    limit="",
                )
                for buying, selling in stays
            )
            yield from _best(self._plan(town, each) for each in drafts)

    def disposals(self, town: Town, travel_days: int, key: str, loads: int, cost: int) -> Iterator[CargoPlan]:
        """The best for a ware that is already held, even if it would sell at a loss."""
        ware = self.rules.wares[key]
        sell_at, sellings = self._side(town, ware, True)
        plan = CargoPlan(
            ware=ware,
            loads=0,
            buy_at=round(cost / loads),
            sell_at=sell_at,
            buying=Stay(0, loads),
            selling=sellings[0],
            days=travel_days,
            profit=0,
            limit="",
            is_held=True,
        )
        yield from _best(self._plan(town, plan._replace(selling=stay)) for stay in sellings)

    def _plan(self, town: Town, plan: CargoPlan) -> CargoPlan:
        """Enough of the purse is kept back to pay the way until the sale."""
        plan = plan._replace(days=plan.days + plan.buying.days + plan.selling.days)
        spare = (
            self.trader.purse
            + self._running(*self._spans(town, plan))
            - self._toll(self.origin, 0)
            - self._toll(town, 0)
        )
        a_load = plan.buy_at + plan.ware.stone * self.rules.labor / self.rules.labor_stone
        limits = (
            {"what is held": int(plan.buying.loads)}
            if plan.is_held
            else {
                "the hold": self.trader.stone // plan.ware.stone,
                "the purse": int(spare // (a_load + plan.ware.fodder * plan.days / self.book.calendar.days_in_week)),
                f"the sellers in {self.origin.name}": int(plan.buying.loads + _SLACK),
            }
        )
        limits[f"the buyers in {town.name}"] = int(plan.selling.loads + _SLACK)
        limit = min(limits, key=limits.__getitem__)
        plan = plan._replace(loads=limits[limit], limit=limit)
        if plan.loads <= 0:
            return plan
        margin = plan.loads * (plan.sell_at - plan.buy_at)
        return plan._replace(profit=margin - sum(self._fees(town, plan)) + self._running(*self._spans(town, plan)))

    def _chance_of_no_buyer(self, town: Town, plan: CargoPlan) -> float:
        ware = plan.ware
        weeks = plan.selling.days // self.book.calendar.days_in_week
        declines = (1 - ware.chance) * (1 - self._persuades(town, ware, True))
        numbers = _merchants(self.rules.merchants[town.market_class - 1], town.is_home, weeks)
        return sum(chance * declines**number for number, chance in numbers)

    def explain(self, town: Town, plan: CargoPlan) -> Line:
        tolls, labor, customs = self._fees(town, plan)
        loads = count(plan.loads, "load")
        travel = plan.days - plan.buying.days - plan.selling.days

        def priced(at: Town, price: int) -> str:
            usual = f"the average with a demand of {signed(at.demand[plan.ware.good])}"
            basis = "as they cost" if plan.is_held and at is self.origin else "today's price" if at.prices else usual
            return f"{loads} at {gp(price)}, {basis}"

        bought = "From the hold" if plan.is_held else f"Bought in {self.origin.name}"
        parts = [
            Line(f"Sold in {town.name}", plan.loads * plan.sell_at, Unit.MONEY, priced(town, plan.sell_at)),
            Line(bought, -plan.loads * plan.buy_at, Unit.MONEY, priced(self.origin, plan.buy_at)),
            Line("Customs", -customs, Unit.MONEY, f"{figure(average(self.rules.customs))}% on average"),
            Line("Tolls", -tolls, Unit.MONEY),
            Line(
                "Labor",
                -labor,
                Unit.MONEY,
                f"{figure(plan.loads * plan.ware.stone)} stone" + (", on and off" if not plan.is_held else ""),
            ),
            *self.trader.outfit.running_costs(*self._spans(town, plan)),
        ]
        why = (
            f"{gp(plan.a_day)} a day for {plan.days} days: {plan.buying.days} buying, {travel} on the way and "
            f"{plan.selling.days} selling. The cargo is limited by {plan.limit}. There is a "
            f"{figure(100 * self._chance_of_no_buyer(town, plan), 0)}% chance of finding no buyer in that time."
        )
        return tally(f"{plan.ware.name} to {town.name}", parts, Unit.MONEY, why=why, rule="Arbitrage Trading")
