"""A venture's orders on the clock."""

from acks_desktop.campaign.adventure.ventures.company_and_cargo import (
    at_rest,
    cargo_of,
    link_to,
)
from acks_desktop.campaign.adventure.ventures.filling import is_dealing, leave, try_those_due
from acks_desktop.campaign.adventure.ventures.order_actions import fill_order, sell_what_is_aboard, send_on
from acks_desktop.campaign.adventure.ventures.queries import in_turn
from acks_desktop.campaign.base.topic import Phase
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.view import View
from acks_desktop.core.errors import Refusal
from acks_desktop.store.tables.ventures import LaterOrder, TradeOrder, Venture, Visit

_LATER_AND_DUE = (
    "FROM laterorder JOIN venture ON venture.id = venture_id WHERE laterorder.market_id IS NOT venture.bound_id"
)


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
    for later in in_turn(due):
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
    try_those_due(tx, orders)
    for venture_id in venture_ids:
        _leave_if_done(tx, tx.get(Venture, venture_id))


def _leave_if_done(tx: Tx, venture: Venture) -> None:
    if venture.on_orders and venture.bound_id and venture.arrive_day is None and not is_dealing(tx, venture):
        try:
            leave(tx, venture)
        except Refusal as refusal:
            _give_up(tx, venture, "could not leave, and waits for new orders", refusal)


def _next_due(view: View) -> int | None:
    if view.value(f"SELECT 1 {_LATER_AND_DUE}"):
        return view.today
    day: int | None = view.value("SELECT min(day) FROM tradeorder")
    return day


ORDERS = Phase(_next_due, _run)
