"""Trying an order to buy or sell with each merchant who comes, until it is filled or the venture leaves."""

from collections.abc import Collection, Sequence
from contextlib import suppress

from acks_desktop.campaign.adventure.ventures.company_and_cargo import (
    link_to,
    open_visit,
)
from acks_desktop.campaign.adventure.ventures.journey_actions import set_out
from acks_desktop.campaign.adventure.ventures.market_actions import (
    persuade,
    trade,
)
from acks_desktop.campaign.adventure.ventures.queries import order_in_words
from acks_desktop.campaign.adventure.ventures.tour_actions import solicit_those_who_fit
from acks_desktop.campaign.adventure.ventures.visits import Dealings, dealings_at
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.core.errors import Refusal
from acks_desktop.core.numbers import count
from acks_desktop.store.tables.ventures import Merchant, TradeOrder, Venture, Visit


def is_dealing(tx: Tx, venture: Venture) -> bool:
    visit = open_visit(tx, venture)
    return bool(visit and tx.first(TradeOrder, visit_id=visit.id))


def _present(tx: Tx, dealings: Dealings) -> list[Merchant]:
    return [each for each in tx.all(Merchant, visit_id=dealings.visit.id) if each.day <= tx.today]


def _next_arrival(tx: Tx, visit_id: int) -> int | None:
    day: int | None = tx.value("SELECT min(day) FROM merchant WHERE visit_id = ? AND day > ?", visit_id, tx.today)
    return day


def is_spent(tx: Tx, dealings: Dealings) -> bool:
    """It has stood long enough to seek more merchants, and has not done so today."""
    visit = dealings.visit
    weeks = (tx.today - visit.day) // tx.calendar.days_in_week
    is_fresh = tx.value("SELECT 1 FROM merchant WHERE visit_id = ? AND day >= ?", visit.id, tx.today)
    return weeks >= tx.book.trade.search_weeks and not is_fresh and not tx.first(TradeOrder, visit_id=visit.id)


def announce(tx: Tx, venture: Venture, told: str) -> None:
    tx.tell("trade", told, link_to(venture))
    tx.warn(f"{told}.")


def is_worth_it(tx: Tx, dealings: Dealings, order: TradeOrder) -> bool:
    ware = tx.book.trade.wares[order.ware]
    price = dealings.price(ware, order.selling, bargain=True)
    if order.price is None or (price.value >= order.price if order.selling else price.value <= order.price):
        return True
    verb = "sold" if order.selling else "bought"
    announce(
        tx, dealings.venture, f"{dealings.venture.name} {verb} no {ware.name.lower()}, which is {price.text} a load"
    )
    return False


def report(tx: Tx, dealings: Dealings, order: TradeOrder, dealt: int, of_the_rest: str, *, waits: bool) -> None:
    """A try that comes to nothing is no news while there will be another."""
    ware = tx.book.trade.wares[order.ware]
    price = dealings.price(ware, order.selling, bargain=True)
    verb = "sold" if order.selling else "bought"
    told = f"{dealings.venture.name} {verb} {dealt} of {count(order.loads, 'load')} of {ware.name.lower()}"
    told += f", at {price.text}" + (f". {of_the_rest}" if dealt < order.loads else "")
    if dealt or not waits:
        announce(tx, dealings.venture, told)
    else:
        tx.note("trade", told, link_to(dealings.venture))


def deal(tx: Tx, dealings: Dealings, order: TradeOrder, *, persuades: bool, spared: Collection[str] = ()) -> int:
    """Gives the loads dealt in. Those who deal in a `spared` ware are not asked to change."""
    dealt = 0
    for merchant in sorted(_present(tx, dealings), key=lambda each: each.ware != order.ware):
        is_open = merchant.ware not in (order.ware, *spared) and not (merchant.state or merchant.dealt)
        if persuades and is_open and dealt < order.loads:
            persuade(tx, merchant.id, order.ware, order.selling)
        if merchant.ware == order.ware and (some := min(order.loads - dealt, dealings.most(merchant, order.selling))):
            trade(tx, merchant.id, some, order.selling)
            dealt += some
    return dealt


def _hindrance(tx: Tx, dealings: Dealings, order: TradeOrder) -> str:
    """Why it is the venture that can do no more, if it is."""
    if order.selling:
        return "" if dealings.held(order.ware) else "No more is aboard"
    is_on_offer = any(each.ware == order.ware and dealings.appetite(each) for each in _present(tx, dealings))
    return "There was no more room, or no more money" if is_on_offer else ""


def _try_again(tx: Tx, order: TradeOrder) -> bool:
    """Gives whether it goes on waiting."""
    if tx.get(Visit, order.visit_id).left_day is not None or order.ware not in tx.book.trade.wares:
        return False
    dealings = dealings_at(tx, order.visit_id)
    if not is_worth_it(tx, dealings, order):
        return False
    wanted = {each.ware for each in tx.all(TradeOrder, visit_id=order.visit_id)}
    dealt = deal(tx, dealings, order, persuades=True, spared=wanted)
    hindrance = _hindrance(tx, dealings, order)
    day = _next_arrival(tx, order.visit_id)
    more = "Those who are still to come will be asked" if day else "No more are coming"
    why = hindrance or f"No other merchant could be persuaded to deal in it. {more}"
    report(tx, dealings, order, dealt, why, waits=bool(day and not hindrance))
    if hindrance or day is None or dealt == order.loads:
        return False
    order.sqlmodel_update({"loads": order.loads - dealt, "day": day})
    return True


def try_those_due(tx: Tx, orders: Sequence[TradeOrder]) -> None:
    for order in [each for each in orders if each.day <= tx.today]:
        waits = False
        with suppress(Refusal):  # as when it has gone over to the table of averages
            waits = _try_again(tx, order)
        if not waits:
            tx.delete(order)


def stop_dealing(tx: Tx, venture: Venture) -> None:
    """After a last try with the merchants who are there."""
    if visit := open_visit(tx, venture):
        try_those_due(tx, tx.all(TradeOrder, visit_id=visit.id))
        for order in tx.all(TradeOrder, visit_id=visit.id):
            announce(tx, venture, f"{venture.name} did not stay to {order_in_words(tx, order)}")
            tx.delete(order)


def leave(tx: Tx, venture: Venture) -> None:
    stop_dealing(tx, venture)
    if venture.takes_customers and (visit := open_visit(tx, venture)):
        solicit_those_who_fit(tx, visit.id)
    set_out(tx, venture.id)
