"""A venture and its markets, as the advisor's rules take them."""

from acks_desktop.campaign.adventure.ventures.company_and_cargo import (
    VentureCompany,
    company_of,
    last_day_of,
    load_of,
    outfit_of,
)
from acks_desktop.campaign.adventure.ventures.shipments import stone_of
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.land.markets.demand import modifiers
from acks_desktop.campaign.records.ledger.purses import balance
from acks_desktop.rules.ventures import dealing
from acks_desktop.rules.ventures.fairs import NEVER, Known, Stall, Town, Trader
from acks_desktop.store.tables.markets import Market
from acks_desktop.store.tables.ventures import Merchant, Shipment, Venture, Visit


def trader_of(view: View, venture: Venture) -> Trader:
    company = company_of(view, venture)
    outfit = outfit_of(view, venture)
    held = view.rows("SELECT ware, sum(loads), sum(cost) FROM cargo WHERE venture_id = ? GROUP BY 1", venture.id)
    return Trader(
        outfit=outfit,
        purse=max(0, balance(view, venture.purse_id)),
        stone=max(0, outfit.capacity.value - load_of(view, venture).value),
        reaction=sum(each.value for each in dealing.reaction(company.speaker)),
        bargaining=company.bargaining,
        monopolies=company.monopolies,
        held=tuple(held),
    )


def near_customers(view: View, visit: Visit) -> list[Shipment]:
    return view.all(Shipment, visit_id=visit.id, far_miles=0, refused=False)


def _known(view: View, visit: Visit) -> Known:
    today = view.today
    stalls = [
        Stall(
            day=NEVER if each.state == "lost" else each.day - today,
            ware=each.ware,
            loads=each.loads,
            dealt=each.dealt,
            is_open=not (each.state or each.dealt),
        )
        for each in view.all(Merchant, visit_id=visit.id)
    ]
    customers = [(each.day - today, stone_of(view, each), bool(each.loads)) for each in near_customers(view, visit)]
    days_left = last_day_of(view, visit) - today
    return Known(
        until=max(0, days_left) if visit.left_day is None else days_left,
        is_inside=visit.left_day is None,
        rolls={good: roll + special for good, (roll, _, special, _) in visit.prices.items()},
        customs=0 if visit.sneaked and visit.left_day is None else visit.customs,
        stalls=tuple(stalls),
        customers=tuple(customers),
    )


def town_of(view: View, market: Market, company: VentureCompany, venture_id: int | None) -> Town:
    visit = view.first(Visit, venture_id=venture_id, market_id=market.id) if venture_id else None
    is_home = market.id in company.home_markets
    if visit and (known := _known(view, visit)).until >= 0:
        return Town(
            market.name, market.market_class, {good: row[1] for good, row in visit.prices.items()}, is_home, known
        )
    return Town(market.name, market.market_class, modifiers(view, market.id), is_home)
