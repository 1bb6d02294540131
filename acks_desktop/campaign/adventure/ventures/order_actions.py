"""Giving a venture orders, which it carries out as the clock moves."""

from typing import TypedDict, Unpack

from acks_desktop.campaign.adventure.ventures.company_and_cargo import (
    at_rest,
    cargo_of,
    in_detail,
    link_to,
    open_visit,
    outfit_of,
)
from acks_desktop.campaign.adventure.ventures.filling import (
    announce,
    deal,
    is_dealing,
    is_spent,
    is_worth_it,
    leave,
    report,
)
from acks_desktop.campaign.adventure.ventures.journey_actions import choose_destination
from acks_desktop.campaign.adventure.ventures.market_actions import (
    LOADS,
    enter_market,
    seek_merchants,
    ware_check,
)
from acks_desktop.campaign.adventure.ventures.passages import passage
from acks_desktop.campaign.adventure.ventures.visits import Dealings, dealings_at
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.validation import checked, money, optional
from acks_desktop.core.errors import Refusal
from acks_desktop.store.tables.markets import Market
from acks_desktop.store.tables.ventures import Cargo, LaterOrder, TradeOrder, Venture


class LaterTerms(TypedDict, total=False):
    ware: str
    loads: int | None
    price: int | None
    selling: bool
    goal_id: int


def _in_the_market(tx: Tx, venture_id: int) -> Dealings:
    visit = open_visit(tx, in_detail(tx, venture_id))
    return dealings_at(tx, visit.id if visit else enter_market(tx, venture_id))


def fill_order(tx: Tx, venture_id: int, ware: str, loads: int, limit: int | None = None, *, selling: bool) -> None:
    """At once with those who deal in the ware, if the price is no worse than the limit.

    A merchant who is not persuaded is lost, so the others are asked only as the clock moves, once every order is in.
    """
    checked({"ware": ware, "loads": loads}, {"ware": ware_check(tx), "loads": LOADS})
    dealings = _in_the_market(tx, venture_id)
    tx.delete(*tx.all(TradeOrder, visit_id=dealings.visit.id, ware=ware, selling=selling))
    if is_spent(tx, dealings):
        seek_merchants(tx, dealings.visit.id)
    order = TradeOrder(visit_id=dealings.visit.id, ware=ware, loads=loads, price=limit, selling=selling, day=tx.today)
    if is_worth_it(tx, dealings, order):
        dealt = deal(tx, dealings, order, persuades=False)
        report(tx, dealings, order, dealt, "The other merchants will be asked as the clock moves", waits=True)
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
    if at_once or not is_dealing(tx, venture):
        leave(tx, venture)
    else:
        announce(
            tx, venture, f"{venture.name} will leave for {tx.get(Market, market_id).name} when its dealing is done"
        )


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
    """But for any ware that has an order of its own. What gains most on a load is offered to each merchant first."""
    if not (held := cargo_of(tx, venture_id)):
        return
    dealings = _in_the_market(tx, venture_id)
    ordered = {each.ware for each in tx.all(TradeOrder, visit_id=dealings.visit.id, selling=True)}

    def gain(ware: str) -> float:
        cost = sum(lot.cost for lot in tx.all(Cargo, venture_id=venture_id, ware=ware))
        return dealings.price(tx.book.trade.wares[ware], selling=True).value - cost / held[ware]

    for ware in sorted((each for each in held if each not in ordered), key=gain, reverse=True):
        fill_order(tx, venture_id, ware, held[ware], selling=True)


def cancel_orders(tx: Tx, venture_id: int) -> None:
    """It stays where it is."""
    venture = in_detail(tx, venture_id)
    venture.on_orders = False
    tx.delete(*tx.all(LaterOrder, venture_id=venture_id))
    if visit := open_visit(tx, venture):
        tx.delete(*tx.all(TradeOrder, visit_id=visit.id))
    tx.tell("trade", f"The orders of {venture.name} were called off", link_to(venture))
