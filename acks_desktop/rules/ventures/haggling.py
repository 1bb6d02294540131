"""What a prudent trader asks of each merchant. The advisor's trial runs and a real tour both go by it."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from acks_desktop.core.money import GP
from acks_desktop.core.odds import average, odds
from acks_desktop.rules.ventures.fairs import Bazaar, Fair, Grid, Trader, come_within


@dataclass
class Hold:
    purse: Grid
    room: Grid  # in stone
    loads: Grid  # these two by ware
    cost: Grid

    @classmethod
    def of(cls, trader: Trader, runs: int) -> "Hold":
        loads = np.zeros((runs, len(trader.wares)))
        cost = np.zeros(loads.shape)
        for key, held, paid in trader.held:
            loads[:, trader.places[key]] = held
            cost[:, trader.places[key]] = paid
        return cls(np.full(runs, float(trader.purse)), np.full(runs, float(trader.stone)), loads, cost)


class Outlook(NamedTuple):
    """What the next market should take."""

    worth: Grid  # of a load of each ware, after customs, labor and fodder
    merchants: Grid  # who can be asked, in each future
    takes: Grid  # the chance that one who is asked takes each ware
    lot: Grid  # the loads of it that he then takes
    kept_back: float  # of the purse, to pay the way there
    is_a_return: bool


class Deal(NamedTuple):
    """With one merchant, in each future. With no loads he is left alone."""

    ware: Grid
    is_sale: Grid
    loads: Grid
    chance: Grid  # that he agrees


def outlook(bazaar: Bazaar, fair: Fair | None, today: int, travel: int, weeks: int) -> Outlook:
    """Of a market so many days off, where the trader will wait so many weeks. `fair` is an earlier visit to it."""
    trader = bazaar.trader
    rules = trader.rules
    stay = weeks * trader.outfit.book.calendar.days_in_week
    is_a_return = fair is not None and today + travel <= fair.until
    if fair and is_a_return:
        sale = fair.sell * (1 - fair.customs[:, None])
        merchants = (fair.is_open & (fair.day <= today + travel + stay)).sum(axis=1)
    else:
        sale = bazaar.usual_sale * (1 - average(rules.customs) / 100)
        merchants = np.array([come_within(bazaar.merchant_odds, weeks, rules.arrivals)])
    labor = 2 * trader.weights * rules.labor / rules.labor_stone
    running = sum(each.value for each in trader.outfit.running_costs(travel + stay, stay))
    return Outlook(
        worth=sale - labor - trader.fodder * (travel + stay),
        merchants=merchants,
        takes=trader.chances + (1 - trader.chances) * bazaar.finds_buyer,
        lot=trader.times * average(rules.loads[bazaar.size]),
        kept_back=max(odds(rules.tolls[bazaar.size])) * GP - running,
        is_a_return=is_a_return,
    )


def _saleable(hold: Hold, ahead: Outlook) -> Grid:
    """The further loads of each ware for which there should be buyers, each merchant being asked for only one ware."""
    lots = np.ceil(hold.loads / ahead.lot)
    takes = np.maximum(ahead.takes, 1e-9)
    spoken_for = np.where(hold.cost < hold.loads * ahead.worth, hold.loads / ahead.lot / takes, 0).sum(axis=1)
    more = np.rint(np.maximum(0, ahead.merchants - spoken_for)[:, None] * takes)
    return np.asarray(np.floor((lots + more) * ahead.lot - hold.loads))


def best_deal(bazaar: Bazaar, fair: Fair, merchant: int, today: int, hold: Hold, ahead: Outlook | None) -> Deal:
    """It buys what should sell for well more ahead, and sells above cost. With nothing ahead it sells at any price."""
    trader = bazaar.trader
    is_his = fair.ware[:, merchant, None] == np.arange(len(trader.wares))
    listens = fair.is_open[:, merchant, None]
    appetite = np.maximum(0, fair.loads[:, merchant, None] * trader.times - fair.dealt[:, merchant, None])
    appetite *= fair.day[:, merchant, None] <= today
    margin = fair.sell * (1 - fair.customs[:, None])
    loads = np.minimum(appetite, hold.loads)
    chance = np.where(is_his, 1, listens * bazaar.finds_buyer)
    if ahead:
        is_cheap = ahead.worth * 100 > fair.buy * (100 + trader.rules.least_margin)
        if ahead.is_a_return:  # to merchants who have been counted, and may be too few to take it
            is_cheap &= np.rint(ahead.merchants[:, None] * ahead.takes) > 0
        margin = (margin - hold.cost / np.maximum(1, hold.loads)) * ~is_cheap
        a_load = fair.buy + np.ceil(trader.weights / trader.rules.labor_stone) * trader.rules.labor
        affordable = (hold.purse[:, None] - ahead.kept_back) // a_load
        most = np.minimum(np.minimum(affordable, hold.room[:, None] // trader.weights), _saleable(hold, ahead))
        loads = np.hstack([loads, np.clip(most, 0, appetite)])
        margin = np.hstack([margin, (ahead.worth - fair.buy) * is_cheap])
        chance = np.hstack([chance, np.where(is_his, 1, listens * bazaar.finds_seller)])
    gains = loads * margin * chance
    best = np.arange(len(gains)), gains.argmax(axis=1)
    wares = len(trader.wares)
    return Deal(best[1] % wares, best[1] < wares, np.where(gains[best] > 0, loads[best], 0), chance[best])
