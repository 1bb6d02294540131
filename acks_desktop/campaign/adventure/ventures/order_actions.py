"""An order to buy or sell, which is tried with each merchant who comes until it is filled or the venture leaves."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from typing import TypedDict, Unpack

from acks_desktop.campaign.adventure.ventures.company_and_cargo import (
    at_rest,
    cargo_of,
    in_detail,
    link_to,
    open_visit,
    outfit_of,
)
from acks_desktop.campaign.adventure.ventures.journey_actions import choose_destination, set_out
from acks_desktop.campaign.adventure.ventures.market_actions import (
    LOADS,
    enter_market,
    persuade,
    seek_merchants,
    trade,
    ware_check,
)
from acks_desktop.campaign.adventure.ventures.passages import passage
from acks_desktop.campaign.adventure.ventures.queries import order_in_words
from acks_desktop.campaign.adventure.ventures.tour_actions import solicit_those_who_fit
from acks_desktop.campaign.adventure.ventures.visits import Dealings, dealings_at
from acks_desktop.campaign.base.topic import Phase
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.validation import checked, money, optional
from acks_desktop.campaign.base.view import View
from acks_desktop.core.errors import Refusal
from acks_desktop.core.numbers import count
from acks_desktop.store.tables.markets import Market
from acks_desktop.store.tables.ventures import LaterOrder, Merchant, TradeOrder, Venture, Visit

_LATER_AND_DUE = (
    "FROM laterorder JOIN venture ON venture.id = venture_id WHERE laterorder.market_id IS NOT venture.bound_id"
)


class LaterTerms(TypedDict, total=False):
    ware: str
    loads: int | None
    price: int | None
    selling: bool
    goal_id: int


def fill_order(tx: Tx, venture_id: int, ware: str, loads: int, limit: int | None = None, *, selling: bool) -> None:
    """At once with those who deal in the ware, if the price is no worse than the limit.

    A merchant who is not persuaded is lost, so the others are asked only as the clock moves, once every order is in.
    """
    checked({"ware": ware, "loads": loads}, {"ware": ware_check(tx), "loads": LOADS})
    visit = open_visit(tx, in_detail(tx, venture_id))
    dealings = dealings_at(tx, visit.id if visit else enter_market(tx, venture_id))
    tx.delete(*tx.all(TradeOrder, visit_id=dealings.visit.id, ware=ware, selling=selling))
    if _is_spent(tx, dealings):
        seek_merchants(tx, dealings.visit.id)
    order = TradeOrder(visit_id=dealings.visit.id, ware=ware, loads=loads, price=limit, selling=selling, day=tx.today)
    if _is_worth_it(tx, dealings, order):
        dealt = _deal(tx, dealings, order, persuades=False)
        _report(tx, dealings, order, dealt, "The other merchants will be asked as the clock moves", waits=True)
        if dealt < loads:
            order.loads -= dealt
            tx.add(order)


def send_on(tx: Tx, venture_id: int, market_id: int, *, at_once: bool = False) -> None:
    """To a market, which it enters as it arrives. It first waits for any merchants whom its orders are still to try."""
    venture = in_detail(tx, venture_id)
    if venture.bound_id != market_id:
        choose_destination(tx, venture_id, market_id)
    _refuse_no_way(tx, venture, at_rest(tx, venture).id, market_id)
    venture.on_orders = True
    if at_once and (visit := open_visit(tx, venture)):
        _try_those_due(tx, tx.all(TradeOrder, visit_id=visit.id))
    if at_once or not _is_dealing(tx, venture):
        _leave(tx, venture)
    else:
        _tell(tx, venture, f"{venture.name} will leave for {tx.get(Market, market_id).name} when its dealing is done")


def _leave(tx: Tx, venture: Venture) -> None:
    if visit := open_visit(tx, venture):
        for order in tx.all(TradeOrder, visit_id=visit.id):
            _tell(tx, venture, f"{venture.name} did not stay to {order_in_words(tx, order)}")
            tx.delete(order)
        if venture.takes_customers:
            solicit_those_who_fit(tx, visit.id)
    set_out(tx, venture.id)


def take_customers(tx: Tx, venture_id: int, takes_customers: bool) -> None:
    """Whenever it leaves a market on orders."""
    in_detail(tx, venture_id).takes_customers = bool(takes_customers)


def order_for_later(tx: Tx, venture_id: int, **order: Unpack[LaterTerms]) -> None:
    """For the market to which it is bound. It replaces any other of the same kind and ware."""
    venture = in_detail(tx, venture_id)
    if venture.bound_id is None:
        raise Refusal(f"{venture.name} is bound for no market.")
    checks = {"ware": ware_check(tx), "loads": optional(LOADS), "price": optional(money("The price"))}
    checked({key: value for key, value in order.items() if key in checks}, checks)
    later = LaterOrder(venture_id=venture_id, market_id=venture.bound_id, **order)
    if later.goal_id:
        _refuse_no_way(tx, venture, later.market_id, later.goal_id)
    for other in tx.all(LaterOrder, venture_id=venture_id, ware=later.ware, selling=later.selling):
        if bool(other.goal_id) == bool(later.goal_id):
            tx.delete(other)
    venture.on_orders = True
    tx.add(later)


def _refuse_no_way(tx: Tx, venture: Venture, origin_id: int, goal_id: int) -> None:
    origin, goal = (tx.get(Market, each) for each in (origin_id, goal_id))
    if origin is goal:
        raise Refusal(f"{venture.name} will be at {goal.name} already.")
    passage(tx, origin, goal, outfit_of(tx, venture).means(0), venture.miles if goal_id == venture.bound_id else None)


def sell_what_is_aboard(tx: Tx, venture_id: int) -> None:
    """But for any ware that has an order of its own."""
    visit = open_visit(tx, in_detail(tx, venture_id))
    ordered = {each.ware for each in tx.all(TradeOrder, visit_id=visit.id, selling=True)} if visit else set()
    for ware, loads in cargo_of(tx, venture_id).items():
        if ware not in ordered:
            fill_order(tx, venture_id, ware, loads, selling=True)


def cancel_orders(tx: Tx, venture_id: int) -> None:
    """It stays where it is."""
    venture = in_detail(tx, venture_id)
    venture.on_orders = False
    tx.delete(*tx.all(LaterOrder, venture_id=venture_id))
    if visit := open_visit(tx, venture):
        tx.delete(*tx.all(TradeOrder, visit_id=visit.id))
    tx.tell("trade", f"The orders of {venture.name} were called off", link_to(venture))


def _is_dealing(tx: Tx, venture: Venture) -> bool:
    visit = open_visit(tx, venture)
    return bool(visit and tx.first(TradeOrder, visit_id=visit.id))


def _present(tx: Tx, dealings: Dealings) -> list[Merchant]:
    return [each for each in tx.all(Merchant, visit_id=dealings.visit.id) if each.day <= tx.today]


def _next_arrival(tx: Tx, visit_id: int) -> int | None:
    day: int | None = tx.value("SELECT min(day) FROM merchant WHERE visit_id = ? AND day > ?", visit_id, tx.today)
    return day


def _is_spent(tx: Tx, dealings: Dealings) -> bool:
    """It has stood long enough to seek more merchants, and has not done so today."""
    visit = dealings.visit
    weeks = (tx.today - visit.day) // tx.calendar.days_in_week
    is_fresh = tx.value("SELECT 1 FROM merchant WHERE visit_id = ? AND day >= ?", visit.id, tx.today)
    return weeks >= tx.book.trade.search_weeks and not is_fresh and not tx.first(TradeOrder, visit_id=visit.id)


def _tell(tx: Tx, venture: Venture, told: str) -> None:
    tx.tell("trade", told, link_to(venture))
    tx.warn(f"{told}.")


def _is_worth_it(tx: Tx, dealings: Dealings, order: TradeOrder) -> bool:
    ware = tx.book.trade.wares[order.ware]
    price = dealings.price(ware, order.selling, bargain=True)
    if order.price is None or (price.value >= order.price if order.selling else price.value <= order.price):
        return True
    verb = "sold" if order.selling else "bought"
    _tell(tx, dealings.venture, f"{dealings.venture.name} {verb} no {ware.name.lower()}, which is {price.text} a load")
    return False


def _report(tx: Tx, dealings: Dealings, order: TradeOrder, dealt: int, of_the_rest: str, *, waits: bool) -> None:
    """A try that comes to nothing is no news while there will be another."""
    ware = tx.book.trade.wares[order.ware]
    price = dealings.price(ware, order.selling, bargain=True)
    verb = "sold" if order.selling else "bought"
    told = f"{dealings.venture.name} {verb} {dealt} of {count(order.loads, 'load')} of {ware.name.lower()}"
    told += f", at {price.text}" + (f". {of_the_rest}" if dealt < order.loads else "")
    if dealt or not waits:
        _tell(tx, dealings.venture, told)
    else:
        tx.note("trade", told, link_to(dealings.venture))


def _deal(tx: Tx, dealings: Dealings, order: TradeOrder, *, persuades: bool, spared: Collection[str] = ()) -> int:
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
    if not _is_worth_it(tx, dealings, order):
        return False
    wanted = {each.ware for each in tx.all(TradeOrder, visit_id=order.visit_id)}
    dealt = _deal(tx, dealings, order, persuades=True, spared=wanted)
    hindrance = _hindrance(tx, dealings, order)
    day = _next_arrival(tx, order.visit_id)
    more = "Those who are still to come will be asked" if day else "No more are coming"
    why = hindrance or f"No other merchant could be persuaded to deal in it. {more}"
    _report(tx, dealings, order, dealt, why, waits=bool(day and not hindrance))
    if hindrance or day is None or dealt == order.loads:
        return False
    order.sqlmodel_update({"loads": order.loads - dealt, "day": day})
    return True


def _try_those_due(tx: Tx, orders: Sequence[TradeOrder]) -> None:
    for order in [each for each in orders if each.day <= tx.today]:
        waits = False
        with suppress(Refusal):  # as when it has gone over to the table of averages
            waits = _try_again(tx, order)
        if not waits:
            tx.delete(order)


def _take_up(tx: Tx, later: LaterOrder) -> None:
    venture_id = later.venture_id
    if later.goal_id:
        send_on(tx, venture_id, later.goal_id)
    elif not later.ware:
        sell_what_is_aboard(tx, venture_id)
    elif loads := later.loads or cargo_of(tx, venture_id).get(later.ware):
        fill_order(tx, venture_id, later.ware, loads, later.price, selling=later.selling)


def _take_up_those_due(tx: Tx) -> None:
    """Those for a market to which it is no longer bound are dropped."""
    due = [tx.get(LaterOrder, row) for (row,) in tx.rows(f"SELECT laterorder.id {_LATER_AND_DUE} ORDER BY 1")]
    for later in sorted(due, key=lambda each: (bool(each.goal_id), not each.selling)):
        venture = tx.get(Venture, later.venture_id)
        try:
            if at_rest(tx, venture).id == later.market_id:
                _take_up(tx, later)
        except Refusal as refusal:
            _give_up(tx, venture, "could not carry out an order", refusal)
        tx.delete(later)


def _give_up(tx: Tx, venture: Venture, what: str, refusal: Refusal) -> None:
    """The cause may name a place that the player does not know."""
    tx.tell("trade", f"{venture.name} {what}", link_to(venture), str(refusal))
    tx.warn(f"{venture.name} {what}. {refusal}")


def _run(tx: Tx) -> None:
    _take_up_those_due(tx)
    orders = tx.all(TradeOrder)
    venture_ids = sorted({tx.get(Visit, each.visit_id).venture_id for each in orders})
    _try_those_due(tx, orders)
    for venture_id in venture_ids:
        _leave_if_done(tx, tx.get(Venture, venture_id))


def _leave_if_done(tx: Tx, venture: Venture) -> None:
    if venture.on_orders and venture.bound_id and venture.arrive_day is None and not _is_dealing(tx, venture):
        try:
            _leave(tx, venture)
        except Refusal as refusal:
            _give_up(tx, venture, "could not leave, and waits for new orders", refusal)


def _next_due(view: View) -> int | None:
    if view.value(f"SELECT 1 {_LATER_AND_DUE}"):
        return view.today
    day: int | None = view.value("SELECT min(day) FROM tradeorder")
    return day


ORDERS = Phase(_next_due, _run)
