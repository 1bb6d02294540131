"""Setting out, and what befalls a venture on the way; passengers and freight."""

from collections.abc import Sequence

from acks_desktop.campaign.adventure.ventures import shipments
from acks_desktop.campaign.adventure.ventures.company_and_cargo import (
    at_rest,
    in_detail,
    leave_market,
    link_to,
    load_of,
    outfit_of,
    take_from_hold,
    under_way,
    warn_of_load,
)
from acks_desktop.campaign.adventure.ventures.market_actions import LOADS, MODIFIER, ware_check
from acks_desktop.campaign.adventure.ventures.passages import passage
from acks_desktop.campaign.adventure.ventures.phases import arrive
from acks_desktop.campaign.adventure.ventures.visits import dealings_at
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.validation import checked, line, money, number, optional, whole
from acks_desktop.campaign.magic.research.queue import start_work
from acks_desktop.core.errors import Refusal
from acks_desktop.core.money import share
from acks_desktop.core.numbers import count
from acks_desktop.store.tables.markets import Market
from acks_desktop.store.tables.ventures import Cargo, Shipment, Venture


def choose_destination(tx: Tx, venture_id: int, bound_id: int | None = None, miles: float | None = None) -> None:
    """With `miles`, the map is not consulted."""
    checked({"miles": miles}, {"miles": optional(number("The distance", 1, 100_000))})
    venture = in_detail(tx, venture_id)
    if bound_id == at_rest(tx, venture).id:
        raise Refusal(f"{venture.name} is already there.", field="bound_id")
    venture.bound_id = bound_id and tx.get(Market, bound_id).id
    venture.miles = miles


def set_out(tx: Tx, venture_id: int) -> None:
    """For its destination. The clock takes it from there."""
    venture = in_detail(tx, venture_id)
    origin = at_rest(tx, venture)
    outfit = outfit_of(tx, venture)
    if venture.bound_id is None:
        raise Refusal("Choose a destination.", field="bound_id")
    goal = tx.get(Market, venture.bound_id)
    way = passage(tx, origin, goal, outfit.means(load_of(tx, venture).value), venture.miles)
    under_way(tx, venture)
    leave_market(tx, venture)
    days = max(1, way.days.value)
    dates = {"left_day": tx.today, "travelled_day": tx.today, "arrive_day": tx.today + days}
    venture.sqlmodel_update(
        dates | {"lag": 0, "navigation": list(way.navigation), "route": [list(cell) for cell in way.cells]}
    )
    start_work(tx)  # which stops that of those who go
    warn_of_load(tx, venture)
    if outfit.undermanned:
        tx.warn(f"{venture.name} is short of hands. {outfit.undermanned}")
    told = f"{venture.name} left {origin.name} for {goal.name}: {count(way.miles, 'mile')} in {count(days, 'day')}"
    tx.tell("trade", told, link_to(venture), way.days.account())


def delay(tx: Tx, venture_id: int, days: int) -> None:
    """Or hasten, with a negative number: for weather, a fight, or a journey that was played out."""
    checked({"days": days}, {"days": whole("The number of days", -10_000, 10_000)})
    venture = tx.get(Venture, venture_id)
    if venture.arrive_day is None:
        raise Refusal(f"{venture.name} is not on its way anywhere.")
    venture.arrive_day = max(tx.today, venture.arrive_day + days)
    if venture.arrive_day == tx.today:
        arrive(tx, venture)


def add_cargo(tx: Tx, venture_id: int, ware: str, loads: int, cost: int = 0, source: str = "") -> None:
    """Goods that were won, or bought before play began. No money moves, but their `cost` counts when they are sold."""
    allowed = {"ware": ware_check(tx), "loads": LOADS, "cost": money("The cost"), "source": line}
    values = checked({"ware": ware, "loads": loads, "cost": cost, "source": source}, allowed)
    venture = in_detail(tx, venture_id)
    under_way(tx, venture).goods_given += cost
    tx.add(Cargo(venture_id=venture_id, day=tx.today, **values))
    warn_of_load(tx, venture)


def lose_cargo(tx: Tx, cargo_id: int, loads: int) -> None:
    """To robbers, the sea or spoilage. What it cost counts against the expedition."""
    lot = tx.get(Cargo, cargo_id)
    checked({"loads": loads}, {"loads": whole("The number of loads", 1, lot.loads)})
    venture = tx.get(Venture, lot.venture_id)
    name = tx.book.trade.wares[lot.ware].name.lower()
    expedition = under_way(tx, venture)
    cost = take_from_hold(tx, [lot], loads)
    expedition.goods_lost += cost
    tx.tell("trade", f"{venture.name} lost {count(loads, 'load')} of {name}", link_to(venture))


def solicit(tx: Tx, shipment_id: int, modifier: int = 0, real: Sequence[int] = ()) -> bool:
    """One reaction roll. A customer who is won comes aboard, and pays half."""
    checked({"modifier": modifier}, {"modifier": MODIFIER})
    shipment = tx.get(Shipment, shipment_id)
    if shipment.visit_id is None or shipment.refused or shipment.day > tx.today:
        raise Refusal("That customer is not waiting for an offer.")
    dealings = dealings_at(tx, shipment.visit_id)
    venture = dealings.venture
    link = link_to(dealings.venture)
    stop = (
        shipments.far_stop(tx, dealings.market, shipment.far_miles)
        if shipment.far_miles
        else shipments.next_stop(tx, venture)
    )
    fee = shipments.fee_for(tx, venture, shipment, stop)
    needed = shipments.trust(tx, venture, modifier)
    name = shipments.name_of(shipment)
    if tx.roll_freely(tx.book.hirelings.reaction_roll, f"{name}, needing {needed.text}", link, real) < needed.value:
        shipment.refused = True
        tx.note("trade", f"{name}: the customer would not trust {venture.name}", link, needed.account())
        return False
    terms = {
        "destination_id": stop.market and stop.market.id,
        "stone": shipments.stone_of(tx, shipment),
        "fee": fee.value,
    }
    shipment.sqlmodel_update(terms | {"visit_id": None})
    shipments.pay(tx, venture, shipment, share(fee.value, tx.book.trade.transport.advance), "in advance")
    tx.tell("trade", f"{name}: taken aboard {venture.name} for {fee.text}", link, fee.account())
    warn_of_load(tx, venture)
    return True


def discharge(tx: Tx, shipment_id: int, delivered: bool) -> None:
    """By the judge's word: delivered, for the rest of the fee, or set down short, and the advance returned."""
    shipment = tx.get(Shipment, shipment_id)
    if shipment.visit_id is not None:
        raise Refusal("That customer is not aboard.")
    venture = tx.get(Venture, shipment.venture_id)
    under_way(tx, venture)
    if delivered:
        shipments.hand_over(tx, venture, shipment)
    else:
        shipments.pay(tx, venture, shipment, -shipment.paid, "the advance, returned")
        tx.delete(shipment)
