"""Entering a market, finding merchants, and buying and selling."""

from collections.abc import Sequence
from typing import Any

from acks_desktop.campaign.adventure.ventures.company_and_cargo import (
    at_rest,
    company_of,
    enter,
    in_detail,
    last_day_of,
    link_to,
    open_visit,
    take_from_hold,
    under_way,
)
from acks_desktop.campaign.adventure.ventures.visits import dealings_at, willing
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.validation import Check, checked, one_of, optional, whole
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.land.markets.demand import modifiers
from acks_desktop.core.dice import Cup, Hand
from acks_desktop.core.errors import Refusal
from acks_desktop.core.money import GP, gp
from acks_desktop.core.numbers import count, signed
from acks_desktop.core.odds import odds
from acks_desktop.rules.hirelings import arrivals
from acks_desktop.rules.markets.merchandise import roll_ware
from acks_desktop.rules.ventures import dealing
from acks_desktop.store.tables.markets import Market
from acks_desktop.store.tables.ventures import Cargo, Merchant, Shipment, TradeOrder, Venture, Visit

LOADS = whole("The number of loads", 1, 1_000_000)
MODIFIER = whole("The modifier", -20, 20)


def ware_check(view: View) -> Check:
    return one_of("a kind of merchandise", view.book.trade.wares)


def _arrival_days(tx: Tx, number: int) -> list[int]:
    """Ruling R62."""
    weeks = enumerate(arrivals(max(0, number), tx.book.trade.arrivals))
    return [tx.today + week * tx.calendar.days_in_week for week, arriving in weeks for _ in range(arriving)]


def _add_merchants(tx: Tx, visit: Visit, market: Market, days: Sequence[int], cup: Cup) -> None:
    rules = tx.book.trade
    loads = rules.loads[market.market_class - 1]
    tx.insert_rows(
        Merchant,
        [
            {"visit_id": visit.id, "day": day, "ware": roll_ware(cup, rules).key, "loads": loads.roll(cup)}
            for day in days
        ],
    )


def _add_customers(tx: Tx, visit: Visit, market: Market, cup: Cup) -> None:
    rules = tx.book.trade.transport
    size = market.market_class - 1
    rows = []
    for is_freight, dice in enumerate((rules.passengers[size], rules.contracts[size])):
        for day in _arrival_days(tx, dice.roll(cup)):
            far_miles = rules.far_miles.roll(cup) if cup.roll(20) >= rules.far_from else 0
            loads = tx.book.trade.loads[size].roll(cup) if is_freight else 0
            rows.append(
                {
                    "venture_id": visit.venture_id,
                    "visit_id": visit.id,
                    "day": day,
                    "loads": loads,
                    "far_miles": far_miles,
                }
            )
    tx.insert_rows(Shipment, rows)


def _begin_visit(
    tx: Tx, venture: Venture, market: Market, real_merchants: Sequence[int], real_customs: Sequence[int]
) -> Visit:
    rules = tx.book.trade
    link = link_to(venture)
    cup = tx.free_cup()
    dice = rules.merchants[market.market_class - 1]
    is_home = market.id in company_of(tx, venture).home_markets
    number = (
        max(odds(dice))
        if is_home
        else tx.roll_freely(dice, f"Merchants in {market.name}", link, tx.hand(real_merchants, "real_merchants"))
    )
    customs = tx.roll_freely(rules.customs, f"Customs in {market.name}", link, tx.hand(real_customs, "real_customs"))
    prices = {good: [rules.price_roll.roll(cup), demand, 0, 0] for good, demand in modifiers(tx, market.id).items()}
    given: dict[str, Any] = {"day": tx.today, "review_day": tx.calendar.months_later(tx.today, 1), "prices": prices}
    visit = tx.add(Visit(venture_id=venture.id, market_id=market.id, is_home=is_home, customs=customs, **given))
    _add_merchants(tx, visit, market, _arrival_days(tx, number), cup)
    _add_customers(tx, visit, market, cup)
    tx.log_roll(cup, f"The prices, merchandise, passengers and contracts of {market.name}", link)
    return visit


def enter_market(
    tx: Tx,
    venture_id: int,
    *,
    sneak: bool = False,
    real_toll: Sequence[int] = (),
    real_merchants: Sequence[int] = (),
    real_customs: Sequence[int] = (),
) -> int:
    """Each entry pays the toll, but a return within a month of the first is the same visit (rulings R61 and R64)."""
    venture = in_detail(tx, venture_id)
    rules = tx.book.trade
    market = at_rest(tx, venture)
    link = link_to(venture)
    if open_visit(tx, venture):
        raise Refusal(f"{venture.name} is already in {market.name}.")
    under_way(tx, venture)
    visit = tx.first(Visit, venture_id=venture_id, market_id=market.id)
    if visit and last_day_of(tx, visit) < tx.today:
        tx.delete(visit)
        visit = None
    visit = visit or _begin_visit(tx, venture, market, real_merchants, real_customs)
    toll = due = 0
    if not (sneak or visit.is_home):
        toll = GP * tx.roll_freely(
            rules.tolls[market.market_class - 1], f"The toll of {market.name}", link, tx.hand(real_toll, "real_toll")
        )
        due = dealing.toll(toll, sum(lot.loads for lot in tx.all(Cargo, venture_id=venture_id)), rules)
    tx.delete(*tx.all(TradeOrder, visit_id=visit.id))
    visit.days_away += 0 if visit.left_day is None else tx.today - visit.left_day
    visit.left_day = None
    visit.sneaked = bool(sneak)
    visit.toll_to_sell = due - toll
    visit.review_day = max(visit.review_day, tx.today + 1)
    enter(tx, venture, ("toll", -toll, f"Toll: {market.name}"))
    tx.note("trade", f"{venture.name} {'sneaked into' if sneak else 'entered'} {market.name}", link)
    return visit.id


def seek_merchants(tx: Tx, visit_id: int, real: Sequence[int] = ()) -> int:
    """A further search, which is harder for each week spent in the market (ruling R62). Gives those found."""
    dealings = dealings_at(tx, visit_id)
    rules = tx.book.trade
    visit = dealings.visit
    market = dealings.market
    link = link_to(dealings.venture)
    if (tx.today - visit.day) // tx.calendar.days_in_week < rules.search_weeks:
        tx.warn(f"More merchants can be sought only after {rules.search_weeks} weeks (Market and Merchants).")
    weeks = max(rules.search_weeks, (tx.today - visit.day - visit.days_away) // tx.calendar.days_in_week)
    penalty = weeks * rules.a_week_searched
    dice = rules.merchants[market.market_class - 1]
    found = max(0, tx.roll_freely(dice, f"More merchants in {market.name}", link, real) + penalty)
    cup = tx.free_cup()
    _add_merchants(tx, visit, market, [tx.today] * found, cup)
    tx.note(
        "trade",
        f"{dealings.venture.name} searched at {signed(penalty)}, and found {count(found, 'more merchant')}",
        link,
        f"{dice}, at {signed(rules.a_week_searched)} for each of {count(weeks, 'week')} in the market",
    )
    return found


def persuade(
    tx: Tx, merchant_id: int, ware: str, selling: bool, modifier: int = 0, real: Sequence[int] | Hand = ()
) -> bool:
    """One roll for each merchant. Failure loses him (ruling R63)."""
    checked({"ware": ware, "modifier": modifier}, {"ware": ware_check(tx), "modifier": MODIFIER})
    dealings, merchant = willing(tx, merchant_id)
    if merchant.state or merchant.dealt:
        raise Refusal("That merchant has already settled on what to deal in.")
    wanted = tx.book.trade.wares[ware]
    link = link_to(dealings.venture)
    needed = dealings.persuasion(wanted, selling, modifier)
    purpose = f"{needed.label} of {wanted.name.lower()}, needing {needed.text}"
    succeeds = tx.roll_freely(tx.book.hirelings.reaction_roll, purpose, link, real) >= needed.value
    merchant.sqlmodel_update({"state": "persuaded", "ware": ware} if succeeds else {"state": "lost"})
    deal = f"to deal in {wanted.name.lower()}"
    told = f"agreed {deal}" if succeeds else f"was not persuaded {deal}, and took his trade elsewhere"
    tx.note("trade", f"A merchant of {dealings.market.name} {told}", link, needed.account())
    return succeeds


def persuade_all(tx: Tx, visit_id: int, ware: str, selling: bool, modifier: int = 0, real: Sequence[int] = ()) -> int:
    """Everyone who is there and has not settled on anything. Gives how many agree."""
    waiting = [
        each
        for each in tx.all(Merchant, visit_id=visit_id, state="", dealt=0)
        if each.day <= tx.today and each.ware != ware
    ]
    if not waiting:
        raise Refusal("No merchant is left to persuade.")
    hand = tx.hand(real)
    return sum(persuade(tx, each.id, ware, selling, modifier, hand) for each in waiting)


def trade(tx: Tx, merchant_id: int, loads: int, selling: bool, bargain: bool = True) -> None:
    """Buy or sell the merchant's ware. The oldest lots are sold first."""
    checked({"loads": loads}, {"loads": LOADS})
    dealings, merchant = willing(tx, merchant_id)
    venture = dealings.venture
    market = dealings.market
    ware = tx.book.trade.wares[merchant.ware]
    expedition = under_way(tx, venture)
    terms = dealings.terms(merchant, loads, selling, bargain)
    for warning in terms.warnings:
        tx.warn(warning)
    merchant.dealt += loads
    if selling:
        cost = take_from_hold(tx, tx.all(Cargo, venture_id=venture.id, ware=ware.key), loads)
        expedition.goods_sold = expedition.goods_sold + cost
        dealings.visit.toll_to_sell = 0
    else:
        tx.add(
            Cargo(
                venture_id=venture.id,
                ware=ware.key,
                loads=loads,
                cost=loads * terms.price.value,
                source=market.name,
                day=tx.today,
            )
        )
    enter(tx, venture, *((part.key, part.value, f"{part.label}: {part.why}") for part in terms.total.parts))
    told = (
        f"{venture.name} {'sold' if selling else 'bought'} {count(loads, 'load')} of {ware.name.lower()} in "
        f"{market.name}"
    )
    tx.note(
        "trade",
        f"{told} for {gp(loads * terms.price.value)}",
        link_to(venture),
        f"{terms.price.account()}\n{terms.total.account()}",
    )


def set_merchant(tx: Tx, visit_id: int, merchant_id: int | None, ware: str, loads: int) -> None:
    """The judge's own choice, or real dice, for a merchant. With none given, one is added."""
    values = checked({"ware": ware, "loads": loads}, {"ware": ware_check(tx), "loads": LOADS})
    dealings_at(tx, visit_id)
    merchant = (
        tx.get(Merchant, merchant_id) if merchant_id else tx.add(Merchant(visit_id=visit_id, day=tx.today, **values))
    )
    merchant.sqlmodel_update(values | {"state": merchant.state.replace("lost", "")})


def set_price(tx: Tx, visit_id: int, good: str, *, roll: int | None = None, special: int | None = None) -> None:
    """The total of real dice in place of the roll; or the judge's modifier, for a war or a famine."""
    rules = tx.book.trade
    visit = dealings_at(tx, visit_id).visit
    totals = odds(rules.price_roll)
    allowed = {
        "good": one_of("a kind of merchandise", rules.goods),
        "roll": optional(whole(f"A roll of {rules.price_roll}", min(totals), max(totals))),
        "special": optional(MODIFIER),
    }
    checked({"good": good, "roll": roll, "special": special}, allowed)
    old_roll, demand, old_special, months = visit.prices[good]
    visit.prices = visit.prices | {
        good: [roll or old_roll, demand, old_special if special is None else special, months]
    }
