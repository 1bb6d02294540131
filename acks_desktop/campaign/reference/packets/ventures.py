"""A venture as those who go with it know it: nothing of a market's demand, or of merchants yet to come."""

from collections import Counter
from typing import NamedTuple

from acks_desktop.campaign.adventure.ventures.accounts import profit_of
from acks_desktop.campaign.adventure.ventures.company_and_cargo import (
    load_of,
    open_visit,
    outfit_of,
    running_costs,
    when_it_renews,
)
from acks_desktop.campaign.adventure.ventures.prospects import near_customers
from acks_desktop.campaign.adventure.ventures.queries import ventures, waiting_orders
from acks_desktop.campaign.adventure.ventures.visits import Dealings
from acks_desktop.campaign.base.marking import marks_house_rules
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.records.ledger.purses import balance
from acks_desktop.core.explain import Line
from acks_desktop.core.numbers import figure
from acks_desktop.store.tables.ventures import Cargo, Expedition, Merchant, Venture


class PrintedVenture(NamedTuple):
    name: str
    where: str
    purse: int
    is_quick: bool
    outfit: str
    load: Line
    capacity: Line
    daily_cost: int
    cargo: list[tuple[str, int, int, str]]  # the goods, their loads, their cost and where they were bought
    prices: list[tuple[str, int, int, int]]  # in its market: the goods, the loads dealt in, and a load's two prices
    market: str  # what else is known of it
    orders: list[str]  # that are waiting
    expedition: Line | None  # the profit of the latest


def _prices(view: View, venture: Venture) -> list[tuple[str, int, int, int]]:
    """Of what the merchants who have come deal in, and of the cargo."""
    visit = open_visit(view, venture)
    if visit is None:
        return []
    dealings = Dealings(view, visit)
    loads = Counter({each.ware: 0 for each in view.all(Cargo, venture_id=venture.id)})
    for merchant in view.all(Merchant, visit_id=visit.id):
        if merchant.day <= view.today and (appetite := dealings.appetite(merchant)):
            loads[merchant.ware] += appetite
    wares = [view.book.trade.wares[key] for key in loads]
    return [
        (ware.name, loads[ware.key], dealings.price(ware, False, True).value, dealings.price(ware, True, True).value)
        for ware in wares
    ]


def _of_the_market(view: View, venture: Venture) -> str:
    visit = open_visit(view, venture)
    if visit is None:
        return ""
    waiting = sum(each.day <= view.today for each in near_customers(view, visit))
    customers = f"Passengers and shippers who are waiting: {waiting}. " if waiting else ""
    return customers + when_it_renews(view, visit)


@marks_house_rules
def venture_paper(view: View, venture_id: int) -> PrintedVenture:
    venture = view.get(Venture, venture_id)
    outfit = outfit_of(view, venture)
    expeditions = view.all(Expedition, venture_id=venture_id)
    where = next(each.where for each in ventures(view) if each.id == venture_id)
    wares = view.book.trade.wares
    return PrintedVenture(
        name=venture.name,
        where=where
        if venture.arrive_day is None
        else f"{where}, to arrive on {view.calendar.show(venture.arrive_day)}",
        purse=balance(view, venture.purse_id),
        is_quick=bool(venture.quick),
        outfit=", ".join(f"{part.name} × {figure(number)}" for part, number in outfit.parts),
        load=load_of(view, venture),
        capacity=outfit.capacity,
        daily_cost=-sum(each.value for each in running_costs(view, venture, 1)),
        cargo=[
            (wares[each.ware].name, each.loads, each.cost, each.source)
            for each in view.all(Cargo, venture_id=venture_id)
        ],
        prices=_prices(view, venture),
        market=_of_the_market(view, venture),
        orders=waiting_orders(view, venture),
        expedition=profit_of(view, expeditions[-1]) if expeditions else None,
    )
