"""An order to buy or sell, which is tried with each merchant who comes until it is filled or the venture leaves."""

from contextlib import suppress

from acks_desktop.campaign.adventure.ventures.company_and_cargo import in_detail, link_to, open_visit
from acks_desktop.campaign.adventure.ventures.journey_actions import choose_destination, set_out
from acks_desktop.campaign.adventure.ventures.market_actions import LOADS, enter_market, persuade, trade, ware_check
from acks_desktop.campaign.adventure.ventures.visits import Dealings, dealings_at
from acks_desktop.campaign.base.topic import Phase
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.validation import checked
from acks_desktop.core.errors import Refusal
from acks_desktop.core.numbers import count
from acks_desktop.store.tables.markets import Market
from acks_desktop.store.tables.ventures import Merchant, TradeOrder, Venture, Visit


def fill_order(tx: Tx, venture_id: int, ware: str, loads: int, limit: int | None = None, *, selling: bool) -> None:
    """If the price is no worse than the limit. It takes the place of any earlier order for the ware."""
    checked({"ware": ware, "loads": loads}, {"ware": ware_check(tx), "loads": LOADS})
    venture = in_detail(tx, venture_id)
    visit = open_visit(tx, venture)
    dealings = dealings_at(tx, visit.id if visit else enter_market(tx, venture_id))
    tx.delete(*tx.all(TradeOrder, visit_id=dealings.visit.id, ware=ware))
    wanted = tx.book.trade.wares[ware]
    price = dealings.price(wanted, selling, bargain=True)
    verb = "sold" if selling else "bought"
    if limit is not None and (price.value < limit if selling else price.value > limit):
        told = f"{venture.name} {verb} no {wanted.name.lower()}, which is {price.text} a load"
    else:
        dealt = _deal_with_all(tx, dealings, ware, loads, selling)
        told = f"{venture.name} {verb} {dealt} of {count(loads, 'load')} of {wanted.name.lower()}, at {price.text}"
        if dealt < loads and _can_do_no_more(tx, dealings, ware, selling):
            told += ". No more is aboard" if selling else ". There was no more room, or no more money"
        elif dealt < loads:
            rest = TradeOrder(visit_id=dealings.visit.id, ware=ware, loads=loads - dealt, price=limit, selling=selling)
            more = (
                "Those who are still to come will be asked" if _wait_for_merchants(tx, rest) else "No more are coming"
            )
            told += f". No other merchant could be persuaded to deal in it. {more}"
    tx.tell("trade", told, link_to(venture))
    tx.warn(f"{told}.")


def send_on(tx: Tx, venture_id: int, market_id: int, *, at_once: bool = False) -> None:
    """To a market, which it enters as it arrives. It first waits for any merchants whom its orders are still to try."""
    venture = in_detail(tx, venture_id)
    if venture.bound_id != market_id:
        choose_destination(tx, venture_id, market_id)
    venture.on_orders = True
    if at_once or not _is_dealing(tx, venture):
        set_out(tx, venture_id)
    else:
        told = f"{venture.name} will leave for {tx.get(Market, market_id).name} when its dealing is done"
        tx.tell("trade", told, link_to(venture))
        tx.warn(f"{told}.")


def _is_dealing(tx: Tx, venture: Venture) -> bool:
    visit = open_visit(tx, venture)
    return bool(visit and tx.first(TradeOrder, visit_id=visit.id))


def _present(tx: Tx, dealings: Dealings) -> list[Merchant]:
    return [each for each in tx.all(Merchant, visit_id=dealings.visit.id) if each.day <= tx.today]


def _deal_with_all(tx: Tx, dealings: Dealings, ware: str, loads: int, selling: bool) -> int:
    dealt = 0
    for merchant in sorted(_present(tx, dealings), key=lambda each: each.ware != ware):
        if dealt < loads and merchant.ware != ware and not (merchant.state or merchant.dealt):
            persuade(tx, merchant.id, ware, selling)
        if merchant.ware == ware and (some := min(loads - dealt, dealings.most(merchant, selling))):
            trade(tx, merchant.id, some, selling)
            dealt += some
    return dealt


def _can_do_no_more(tx: Tx, dealings: Dealings, ware: str, selling: bool) -> bool:
    has_none_left = selling and not dealings.held(ware)
    return has_none_left or any(each.ware == ware and dealings.appetite(each) for each in _present(tx, dealings))


def _wait_for_merchants(tx: Tx, order: TradeOrder) -> bool:
    if day := tx.value("SELECT min(day) FROM merchant WHERE visit_id = ? AND day > ?", order.visit_id, tx.today):
        order.day = day
        tx.add(order)
    return bool(day)


def _run(tx: Tx) -> None:
    for order in [each for each in tx.all(TradeOrder) if each.day <= tx.today]:
        visit = tx.get(Visit, order.visit_id)
        ware, loads, limit, selling = order.ware, order.loads, order.price, order.selling
        tx.delete(order)
        if visit.left_day is None and ware in tx.book.trade.wares:
            with suppress(Refusal):  # as when it has gone over to the table of averages
                fill_order(tx, visit.venture_id, ware, loads, limit, selling=selling)
        _leave_if_done(tx, tx.get(Venture, visit.venture_id))


def _leave_if_done(tx: Tx, venture: Venture) -> None:
    if venture.on_orders and venture.bound_id and venture.arrive_day is None and not _is_dealing(tx, venture):
        try:
            set_out(tx, venture.id)
        except Refusal as refusal:
            tx.warn(f"{venture.name} could not leave. {refusal}")


ORDERS = Phase(lambda view: view.value("SELECT min(day) FROM tradeorder"), _run)
