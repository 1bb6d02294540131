"""A venture that follows the advisor: the clock takes it from market to market, and deals for it."""

from collections.abc import Sequence
from itertools import pairwise

from acks_desktop.campaign.adventure.ventures.company_and_cargo import (
    at_rest,
    company_of,
    in_detail,
    link_to,
    open_visit,
    outfit_of,
    pay_running_costs,
)
from acks_desktop.campaign.adventure.ventures.journey_actions import choose_destination, set_out, solicit
from acks_desktop.campaign.adventure.ventures.market_actions import enter_market, persuade, trade
from acks_desktop.campaign.adventure.ventures.passages import passage
from acks_desktop.campaign.adventure.ventures.prospects import near_customers, town_of, trader_of
from acks_desktop.campaign.adventure.ventures.shipments import stone_of
from acks_desktop.campaign.base.topic import Phase
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.validation import checked, whole
from acks_desktop.campaign.base.view import View
from acks_desktop.core.errors import Refusal
from acks_desktop.rules.hirelings import WEEKS
from acks_desktop.rules.ventures.fairs import Bazaar, known_fair
from acks_desktop.rules.ventures.haggling import Hold, best_deal, outlook
from acks_desktop.store.tables.markets import Market
from acks_desktop.store.tables.ventures import Expedition, Merchant, TourStop, Venture, Visit

_NEXT_STOPS = (
    "FROM tourstop JOIN venture ON venture.id = venture_id WHERE arrive_day IS NULL"
    " AND tourstop.id IN (SELECT min(id) FROM tourstop GROUP BY venture_id)"
)


def follow_tour(tx: Tx, venture_id: int, market_ids: Sequence[int], weeks: int, forecast: int | None = None) -> None:
    """From the first of the markets, where it is or is bound, waiting so many weeks in each."""
    checked({"weeks": weeks}, {"weeks": whole("The number of weeks", 0, WEEKS - 1)})
    venture = in_detail(tx, venture_id)
    markets = [tx.get(Market, each) for each in market_ids]
    if len(markets) < 2 or any(one is other for one, other in pairwise(markets)):
        raise Refusal("A tour leads from one market to another.")
    if markets[0].id != (venture.market_id if venture.arrive_day is None else venture.bound_id):
        raise Refusal(f"{venture.name} is neither at {markets[0].name} nor bound there.", field="market_id")
    for start, goal in pairwise(markets):
        passage(tx, start, goal, outfit_of(tx, venture).means(0))
    give_up_tour(tx, venture_id)
    for market in markets:
        tx.add(TourStop(venture_id=venture_id, market_id=market.id, weeks=weeks))
    tx.note("trade", f"{venture.name} began a tour: {', '.join(each.name for each in markets)}", link_to(venture))
    if venture.arrive_day is None:
        _keep_to_tour(tx, venture)
    if forecast is not None and (expedition := tx.first(Expedition, venture_id=venture_id, ended=None)):
        expedition.forecast = (expedition.forecast or 0) + forecast


def give_up_tour(tx: Tx, venture_id: int) -> None:
    tx.delete(*tx.all(TourStop, venture_id=venture_id))


def _keep_to_tour(tx: Tx, venture: Venture) -> None:
    stop, *later = tx.all(TourStop, venture_id=venture.id)
    try:
        if at_rest(tx, in_detail(tx, venture.id)).id != stop.market_id:
            raise Refusal("It is not at the market that came next.")
        visit = open_visit(tx, venture) or tx.get(Visit, enter_market(tx, venture.id))
        if stop.leave_day is None:
            stop.leave_day = tx.today + stop.weeks * tx.calendar.days_in_week
        if stop.leave_day <= tx.today:
            tx.delete(stop)
            _deal_and_leave(tx, venture, visit, later[0] if later else None)
    except Refusal as refusal:
        give_up_tour(tx, venture.id)
        tx.warn(f"{venture.name} gave up its tour. {refusal}")


def _deal_and_leave(tx: Tx, venture: Venture, visit: Visit, onward: TourStop | None) -> None:
    pay_running_costs(tx, venture)
    _deal(tx, venture, visit, onward)
    if onward is None:
        tx.note("trade", f"{venture.name} came to the end of its tour", link_to(venture))
        tx.halt(f"{venture.name} has finished its tour, and its crew is still paid. Send it on, or end the expedition.")
        return
    choose_destination(tx, venture.id, onward.market_id)
    solicit_those_who_fit(tx, visit.id)
    set_out(tx, venture.id)


def solicit_those_who_fit(tx: Tx, visit_id: int) -> None:
    visit = tx.get(Visit, visit_id)
    venture = tx.get(Venture, visit.venture_id)
    for customer in near_customers(tx, visit):
        if customer.day <= tx.today and stone_of(tx, customer) <= trader_of(tx, venture).stone:
            solicit(tx, customer.id)


def _deal(tx: Tx, venture: Venture, visit: Visit, onward: TourStop | None) -> None:
    company = company_of(tx, venture)
    trader = trader_of(tx, venture)
    market = tx.get(Market, visit.market_id)
    bazaar = Bazaar(trader, town_of(tx, market, company, venture.id))
    assert bazaar.town.known
    fair = known_fair(bazaar, bazaar.town.known, 1)
    ahead = None
    if onward:
        goal = tx.get(Market, onward.market_id)
        there = Bazaar(trader, town_of(tx, goal, company, venture.id))
        days = max(1, passage(tx, market, goal, trader.outfit.means(0)).days.value)
        ahead = outlook(there, there.town.known and known_fair(there, there.town.known, 1), 0, days, onward.weeks)
    hold = Hold.of(trader, 1)
    for place, merchant in enumerate(tx.all(Merchant, visit_id=visit.id)):
        deal = best_deal(bazaar, fair, place, 0, hold, ahead)
        ware = trader.wares[deal.ware[0]].key
        is_sale = bool(deal.is_sale[0])
        if deal.loads[0] and (merchant.ware == ware or persuade(tx, merchant.id, ware, is_sale)):
            trade(tx, merchant.id, int(deal.loads[0]), is_sale)
            hold = Hold.of(trader_of(tx, venture), 1)


def _next_due(view: View) -> int | None:
    day: int | None = view.value(f"SELECT min(ifnull(leave_day, ?)) {_NEXT_STOPS}", view.today)
    return day


def _run(tx: Tx) -> None:
    for (venture_id,) in tx.rows(f"SELECT venture_id {_NEXT_STOPS} AND ifnull(leave_day, ?1) <= ?1", tx.today):
        _keep_to_tour(tx, tx.get(Venture, venture_id))


TOURS = Phase(_next_due, _run)
