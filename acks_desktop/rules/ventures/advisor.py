"""What a tour of markets can be expected to make, found by playing it many times."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, partial
from typing import NamedTuple

import numpy as np

from acks_desktop.core.explain import Line, Unit, tally
from acks_desktop.core.money import GP, gp
from acks_desktop.core.numbers import count, figure
from acks_desktop.core.odds import average, odds
from acks_desktop.rules.hirelings import WEEKS
from acks_desktop.rules.ventures import transport
from acks_desktop.rules.ventures.fairs import (
    NEVER,
    Bazaar,
    Fair,
    Grid,
    Town,
    Trader,
    come_within,
    known_fair,
    roll_fair,
    rolled,
)
from acks_desktop.rules.ventures.haggling import Hold, Outlook, best_deal, outlook

_TRIAL_RUNS = 40  # to choose how long to stay
RUNS = 240
_NAMED = 3  # wares of a cargo


class Leg(NamedTuple):
    goal: Town
    days: int
    paid_miles: float  # that passengers and freight go


@dataclass(frozen=True, slots=True)
class TourForecast:
    weeks: int  # of waiting in each market
    days: int
    line: Line
    risk: float  # of a loss
    unsold: int  # at the end, at cost
    cargo: str

    @property
    def profit(self) -> int:
        return self.line.value

    @property
    def a_day(self) -> int:
        return round(self.profit / self.days)

    @property
    def merit(self) -> float:
        """A loss is no better for being spread over more days."""
        return self.profit / self.days if self.profit > 0 else self.profit


class Advisor:
    def __init__(self, trader: Trader, origin: Town) -> None:
        self.trader = trader
        self.origin = origin
        self.bazaar = cache(partial(Bazaar, trader))

    def promise(self, leg: Leg) -> float:
        """A rough profit for each day, by which to choose the markets that are worth playing."""
        trader = self.trader
        rules = trader.rules
        here = self.bazaar(self.origin)
        ahead = outlook(self.bazaar(leg.goal), None, 0, leg.days, 1)
        known = self.origin.known
        low = np.array([known.rolls[each.good] for each in trader.wares]) if known else min(odds(rules.price_roll)) + 3
        margins = np.maximum(0, ahead.worth - here.prices(np.asarray(low), selling=False))
        trade = np.sort(margins * ahead.takes * ahead.lot)[-_NAMED:].mean() * ahead.merchants[0]
        held = Hold.of(trader, 1).loads[0]
        trade += (np.minimum(held, ahead.takes * ahead.lot * ahead.merchants[0]) * ahead.worth).sum()
        shippers = come_within(odds(rules.transport.contracts[here.size]), 1, rules.arrivals)
        contracts = shippers * trader.wins_over(rules.transport.trust)
        stone = min(trader.stone, round(contracts * average(rules.loads[here.size]) * rules.transport.load_stone))
        fees = transport.freight(stone, leg.paid_miles, trader.outfit.afloat, rules.transport).value
        return float(trade + fees) / (leg.days + 2 * trader.outfit.book.calendar.days_in_week)

    def forecast(self, legs: Sequence[Leg]) -> TourForecast:
        """With the stay that pays best. Fresh dice give the figures, so that a lucky trial is not what is promised."""
        trials = [_Tour(self, legs, weeks, _TRIAL_RUNS, seed=0).played() for weeks in range(WEEKS)]
        return _Tour(self, legs, max(trials, key=lambda each: each.merit).weeks, RUNS, seed=1).played()


class _Tour:
    """All of its dealing in a market is done on the last day there."""

    def __init__(self, advisor: Advisor, legs: Sequence[Leg], weeks: int, runs: int, seed: int) -> None:
        self.advisor = advisor
        self.trader = advisor.trader
        self.rules = self.trader.rules
        self.legs = legs
        self.weeks = weeks
        self.runs = runs
        self.chance = np.random.default_rng(seed)
        self.stay = weeks * self.trader.outfit.book.calendar.days_in_week
        self.day = 0
        self.hold = Hold.of(self.trader, runs)
        self.books = defaultdict[str, Grid](lambda: np.zeros(runs))
        self.deals = np.zeros(len(self.trader.wares))  # in each ware, in all futures together
        self.carried: list[str] = []
        self.fairs = {
            town: known_fair(advisor.bazaar(town), town.known, runs)
            for town in (advisor.origin, *(leg.goal for leg in legs))
            if town.known
        }

    def played(self) -> TourForecast:
        town = self.advisor.origin
        for leg in self.legs:
            fair = self._call_at(town, leg)
            self._carry(town, fair, leg)
            town = leg.goal
        self._call_at(town, None)
        return self._summed_up()

    def _book(self, account: str, amount: Grid | int) -> None:
        self.books[account] += amount
        self.hold.purse += amount

    def _pass(self, days: int, berthed: int) -> None:
        self.day += days
        for cost in self.trader.outfit.running_costs(days, berthed):
            self._book(cost.label, cost.value)
        self._book("Fodder", -days * (self.hold.loads @ self.trader.fodder))

    def _call_at(self, town: Town, onward: Leg | None) -> Fair:
        bazaar = self.advisor.bazaar(town)
        if town not in self.fairs or self.fairs[town].until < self.day:
            self.fairs[town] = roll_fair(bazaar, self.day, self.runs, self.chance)
        fair = self.fairs[town]
        toll_to_sell = np.zeros(self.runs)
        if not (town.is_home or (town.known and town.known.is_inside and not self.day)):
            toll = GP * rolled(odds(self.rules.tolls[bazaar.size]), self.runs, self.chance)
            self._book("Tolls", -toll)
            toll_to_sell = np.maximum(0, self.hold.loads.sum(axis=1) * self.rules.least_toll - toll)
        self._pass(self.stay, 0 if town.is_home else self.stay)
        ahead = onward and outlook(
            self.advisor.bazaar(onward.goal), self.fairs.get(onward.goal), self.day, onward.days, self.weeks
        )
        sales_before = self.books["Goods sold"].copy()
        for merchant in np.flatnonzero((fair.day <= self.day).any(axis=0)):
            self._deal(bazaar, fair, int(merchant), ahead)
        self._book("Tolls", -toll_to_sell * (self.books["Goods sold"] > sales_before))
        return fair

    def _deal(self, bazaar: Bazaar, fair: Fair, merchant: int, ahead: Outlook | None) -> None:
        hold = self.hold
        deal = best_deal(bazaar, fair, merchant, self.day, hold, ahead)
        is_asked = deal.loads > 0
        loads = deal.loads * (self.chance.random(self.runs) < deal.chance)
        fair.is_open[:, merchant] &= ~is_asked
        fair.day[is_asked & (loads == 0), merchant] = NEVER
        fair.ware[:, merchant] = np.where(loads > 0, deal.ware, fair.ware[:, merchant])
        fair.dealt[:, merchant] += loads
        at = np.arange(self.runs), deal.ware
        sold = loads * deal.is_sale
        bought = loads - sold
        sale = sold * fair.sell[at]
        purchase = bought * fair.buy[at]
        cost = hold.cost[at] * sold / np.maximum(1, hold.loads[at])
        stone = self.trader.weights[deal.ware]
        hold.loads[at] += bought - sold
        hold.cost[at] += purchase - cost
        hold.room -= (bought - sold) * stone
        hold.purse -= purchase
        np.add.at(self.deals, deal.ware, loads > 0)
        self._book("Goods sold", sale)
        self.books["What they cost"] -= cost
        self._book("Customs", -sale * fair.customs)
        self._book("Labor", -np.ceil(loads * stone / self.rules.labor_stone) * self.rules.labor)

    def _carry(self, town: Town, fair: Fair, leg: Leg) -> None:
        """Passengers and freight fill what room the cargo leaves."""
        rules = self.rules.transport
        stages = transport.legs(leg.paid_miles, self.trader.outfit.afloat, rules)
        room = self.hold.room.copy()
        for customer, is_freight in enumerate(fair.is_freight):
            stone = fair.customer_stone[:, customer]
            is_asked = (fair.customer_day[:, customer] <= self.day) & (stone <= room)
            agrees = is_asked & (self.chance.random(self.runs) < self.trader.wins_over(rules.trust))
            fair.customer_day[is_asked, customer] = NEVER
            room -= agrees * stone
            fee = np.ceil(stone / rules.freight_stone) * rules.freight if is_freight else rules.fare
            self._book("Freight" if is_freight else "Fares", agrees * fee * stages)
        goods = (self.hold.loads @ self.trader.weights).mean()
        others = (self.hold.room - room).mean()
        self.carried.append(
            f"From {town.name}: {figure(round(goods))} stone of goods, and {figure(round(others))} for others."
        )
        self._pass(leg.days, 0)

    def _summed_up(self) -> TourForecast:
        profits = np.sum(list(self.books.values()), axis=0)
        low, high = (gp(int(round(each, -2))) for each in np.percentile(profits, [10, 90]))
        risk = float((profits < 0).mean())
        unsold = round(self.hold.cost.sum(axis=1).mean())
        foremost = [each for each in np.argsort(-self.deals)[:_NAMED] if self.deals[each]]
        cargo = ", ".join(self.trader.wares[each].name.partition(",")[0].split(": ")[-1].lower() for each in foremost)
        waiting = (
            f"waiting {count(self.weeks, 'week')} in each market" if self.weeks else "dealing on the day of arrival"
        )
        why = [
            f"The average of {self.runs} trial tours of {count(self.day, 'day')}, {waiting}.",
            f"{figure(100 * risk, 0)}% of them lost money, and four in five made from {low} to {high}.",
            *self.carried,
            f"Goods that cost {gp(round(unsold, -2))} are still unsold at the end, and count for nothing.",
        ]
        order = ("Goods sold", "What they cost", "Freight", "Fares", *self.books)
        parts = [Line(each, round(round(self.books[each].mean()), -2), Unit.MONEY) for each in dict.fromkeys(order)]
        line = tally("Profit", parts, Unit.MONEY, why="\n".join(why), rule="Arbitrage Trading")
        return TourForecast(self.weeks, self.day, line, risk, unsold, cargo.capitalize())
