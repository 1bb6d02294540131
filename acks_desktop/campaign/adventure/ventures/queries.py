"""Where the ventures are, what is on offer to them, and what needs the judge."""

from collections.abc import Iterable
from typing import NamedTuple

from acks_desktop.campaign.adventure.ventures import shipments
from acks_desktop.campaign.adventure.ventures.coming import WITH_PLACES
from acks_desktop.campaign.adventure.ventures.company_and_cargo import aboard, open_visit, running_costs
from acks_desktop.campaign.adventure.ventures.visits import Dealings
from acks_desktop.campaign.base.links import Link, Notice, Subject
from acks_desktop.campaign.base.marking import marks_house_rules
from acks_desktop.campaign.base.view import View
from acks_desktop.core.errors import Refusal
from acks_desktop.core.explain import Line, Unit
from acks_desktop.core.money import gp
from acks_desktop.core.numbers import count, figure
from acks_desktop.rules.tables.markets import Ware
from acks_desktop.store.tables.markets import Market
from acks_desktop.store.tables.ventures import LaterOrder, Merchant, Shipment, TradeOrder, Venture, Visit

_IS_INSIDE = "EXISTS (SELECT 1 FROM visit WHERE venture_id = venture.id AND visit.left_day IS NULL)"


class ListedVenture(NamedTuple):
    id: int
    name: str
    where: str


class Offer(NamedTuple):
    merchant: Merchant
    ware: Ware
    left: int
    held: int
    price: Line
    status: str


class Quotation(NamedTuple):
    ware: Ware
    roll: int
    demand: int
    special: int
    held: int
    price: Line


class Customer(NamedTuple):
    shipment: Shipment
    name: str
    destination: str
    stone: int
    fee: Line | None
    status: str


def ventures(view: View) -> list[ListedVenture]:
    listed = []
    query = (
        f"SELECT venture.id, venture.name, quick, arrive_day, here.name, goal.name, {_IS_INSIDE}"
        f" {WITH_PLACES} ORDER BY quick != '', 1"
    )
    for row_id, name, quick, arrive_day, here, goal, is_inside in view.rows(query):
        if arrive_day is not None:
            where = f"Bound for {goal or 'nowhere'}"
        else:
            where = "By the table" if quick else f"{'In' if is_inside else 'At'} {here}" if here else "At no market"
        listed.append(ListedVenture(row_id, name, where))
    return listed


@marks_house_rules
def offers(view: View, visit: Visit) -> list[Offer]:
    """The merchants who have come so far."""
    dealings = Dealings(view, visit)
    found = []
    for merchant in (each for each in view.all(Merchant, visit_id=dealings.visit.id) if each.day <= view.today):
        ware = dealings.rules.wares[merchant.ware]
        held = dealings.held(ware.key)
        dealt = f"{figure(merchant.dealt)} dealt" if merchant.dealt else ""
        status = {"lost": "Not persuaded", "persuaded": dealt or "Persuaded"}.get(merchant.state, dealt)
        found.append(
            Offer(
                merchant,
                ware,
                left=dealings.appetite(merchant),
                held=held,
                price=dealings.price(ware, bool(held)),
                status=status,
            )
        )
    return found


@marks_house_rules
def quotations(view: View, visit: Visit) -> list[Quotation]:
    """A monopolist's price is for selling what is held, and for buying anything else."""
    dealings = Dealings(view, visit)
    held = dict(
        dealings.view.rows("SELECT ware, sum(loads) FROM cargo WHERE venture_id = ? GROUP BY 1", dealings.venture.id)
    )
    found = []
    for key, ware in dealings.rules.wares.items():
        roll, demand, special, _ = dealings.visit.prices[ware.good]
        found.append(
            Quotation(ware, roll, demand, special, held=held.get(key, 0), price=dealings.price(ware, key in held))
        )
    return found


def still_to_come(view: View, visit_id: int, table: str) -> list[tuple[int, int]]:
    """Of merchants or of shipments: each day, and how many come on it."""
    return view.rows(
        f"SELECT day, count(*) FROM {table} WHERE visit_id = ? AND day > ? GROUP BY 1", visit_id, view.today
    )


@marks_house_rules
def customers(view: View, venture: Venture) -> list[Customer]:
    """Those aboard, and then those who have come forward in this market."""
    found = []
    visit = open_visit(view, venture)
    for each in aboard(view, venture):
        where = view.get(Market, each.destination_id).name if each.destination_id else _beyond(each)
        fee = Line("Fee", each.fee, Unit.MONEY, f"{gp(each.paid)} was paid in advance, and the rest is due on arrival.")
        found.append(
            Customer(
                shipment=each,
                name=shipments.name_of(each),
                destination=where,
                stone=each.stone,
                fee=fee,
                status="Aboard",
            )
        )
    if visit is None:
        return found
    try:
        near = shipments.next_stop(view, venture)
    except Refusal:
        near = None
    for each in (each for each in view.all(Shipment, visit_id=visit.id) if each.day <= view.today):
        stop = shipments.far_stop(view, view.get(Market, visit.market_id), each.far_miles) if each.far_miles else near
        where = "Along the way" if stop is None else stop.market.name if stop.market else _beyond(each)
        offered = shipments.fee_for(view, venture, each, stop) if stop else None
        status = "Refused" if each.refused else "Would hire it all" if each.far_miles and not each.loads else "Waiting"
        found.append(
            Customer(
                shipment=each,
                name=shipments.name_of(each),
                destination=where,
                stone=shipments.stone_of(view, each),
                fee=offered,
                status=status,
            )
        )
    return found


def _beyond(shipment: Shipment) -> str:
    return f"{figure(shipment.far_miles)} miles away" if shipment.far_miles else "A market that is no more"


def notices(view: View) -> list[Notice]:
    """Those that are paying a crew to stand still."""
    rows = view.rows(
        f"SELECT venture.id, venture.name, here.name, {_IS_INSIDE} {WITH_PLACES} WHERE paid_day IS NOT NULL AND "
        "arrive_day IS NULL"
        " AND venture.id NOT IN (SELECT venture_id FROM tourstop)"
        " AND NOT EXISTS (SELECT 1 FROM visit JOIN merchant ON visit_id = visit.id"
        " WHERE venture_id = venture.id AND visit.left_day IS NULL AND merchant.day >= ?) LIMIT 20",
        view.today,
    )
    found = []
    for row_id, name, here, is_inside in rows:
        cost = gp(-sum(each.value for each in running_costs(view, view.get(Venture, row_id), 1)))
        place = f"{'in' if is_inside else 'outside'} {here}" if here else "at no market"
        found.append(Notice(f"{name} waits {place}, at {cost} a day.", Link(Subject.VENTURE, row_id)))
    return found


def rest_of_tour(view: View, venture_id: int) -> str:
    """In words, or nothing if it follows no advice."""
    query = "SELECT name, leave_day FROM tourstop JOIN market ON market.id = market_id WHERE venture_id = ?"
    return ", then ".join(
        name if day is None else f"{name} until {view.calendar.show(day)}"
        for name, day in view.rows(f"{query} ORDER BY tourstop.id", venture_id)
    )


def party_at_encounter(view: View, venture_id: int) -> int | None:
    """The party that stands for it, while something that it has met is still to be played."""
    party_id: int | None = view.value(
        "SELECT party_id FROM escort JOIN encounter USING (party_id) WHERE venture_id = ? AND outcome = ''", venture_id
    )
    return party_id


def in_turn(orders: Iterable[LaterOrder]) -> list[LaterOrder]:
    """Selling, then buying, and then going on."""
    return sorted(orders, key=lambda each: (bool(each.goal_id), not each.selling))


def waiting_orders(view: View, venture: Venture) -> list[str]:
    """Such as "buy 3 loads of salt", in the order in which they will be carried out."""
    visit = open_visit(view, venture)
    orders = [order_in_words(view, each) for each in view.all(TradeOrder, visit_id=visit.id)] if visit else []
    later = in_turn(view.all(LaterOrder, venture_id=venture.id))
    if (orders or later) and venture.on_orders and venture.bound_id:
        orders.append(f"go to {view.get(Market, venture.bound_id).name}")
        orders += [order_in_words(view, each) for each in later]
    return orders


def order_in_words(view: View, order: TradeOrder | LaterOrder) -> str:
    if isinstance(order, LaterOrder) and order.goal_id:
        return f"go on to {view.get(Market, order.goal_id).name}"
    ware = view.book.trade.wares.get(order.ware)
    return dealing_in_words(ware.name if ware else "", order.loads, order.price, selling=order.selling)


def dealing_in_words(ware: str, loads: int | None, limit: int | None, *, selling: bool) -> str:
    goods = f"{count(loads, 'load') if loads else 'all'} of {ware.lower()}" if ware else "all that is aboard"
    terms = "" if limit is None else f", at {gp(limit)} or {'more' if selling else 'less'}"
    return f"{'sell' if selling else 'buy'} {goods.replace('all of', 'all the')}{terms}"
