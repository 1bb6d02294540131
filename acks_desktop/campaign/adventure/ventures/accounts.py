"""An expedition's profit, and who has what of it (ruling R76)."""

from typing import NamedTuple

from acks_desktop.campaign.adventure.ventures.company_and_cargo import company_of, running_costs
from acks_desktop.campaign.base.marking import marks_house_rules
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.people.roster.earning import award_for
from acks_desktop.campaign.people.roster.queries import level_earned_by
from acks_desktop.campaign.records.ledger.books import Account, totals
from acks_desktop.core.explain import Line, Unit, tally
from acks_desktop.core.money import gp
from acks_desktop.core.numbers import count
from acks_desktop.rules.roster.earning import over_threshold
from acks_desktop.rules.ventures.transport import profit_shares
from acks_desktop.store.tables.roster import Character
from acks_desktop.store.tables.ventures import Expedition, Venture

# The bookings that count toward profit. Purchases count only as goods are sold, and capital never does.
PROFIT = {
    "sale": "Goods sold",
    "fares": "Fares",
    "freight": "Freight",
    "wages": "Wages",
    "rations": "Rations",
    "fodder": "Fodder",
    "stabling": "Stabling and moorage",
    "toll": "Tolls",
    "customs": "Customs",
    "labor": "Labor",
    "other": "Other costs",
}


class Share(NamedTuple):
    who: Character
    amount: int
    xp: Line


@marks_house_rules
def profit_of(view: View, expedition: Expedition) -> Line:
    """While it lasts, the running costs that have not yet been paid are counted too."""
    venture = view.get(Venture, expedition.venture_id)
    booked = totals(view, Account("venture", expedition.venture_id, expedition.id))
    if expedition.ended is None:
        for cost in running_costs(view, venture, view.today - (venture.paid_day or 0)):
            booked[cost.key] = booked.get(cost.key, 0) + cost.value
    parts = [Line(name, booked.get(kind, 0), Unit.MONEY) for kind, name in PROFIT.items()]
    parts[1:1] = [
        Line("What they cost", -expedition.goods_sold, Unit.MONEY),
        Line("Goods lost", -expedition.goods_lost, Unit.MONEY),
    ]
    days = (view.today if expedition.ended is None else expedition.ended) - expedition.began
    why = f"In {count(days, 'day')}. Goods that are still held count for nothing until they are sold."
    if expedition.forecast is not None:
        why += f" The advisor expected {gp(expedition.forecast)} of the tours that it set out on."
    return tally("Profit", parts, Unit.MONEY, why=why, rule="Experience from Domain and Mercantile Income")


@marks_house_rules
def shares_of(view: View, expedition: Expedition, profit: int) -> list[Share]:
    """The profit is shared first, and a henchman's half share is not halved again. Henchmen alone earn half."""
    members = company_of(view, view.get(Venture, expedition.venture_id)).members
    serving = [bool(each.employer_id or each.leader_id) for each in members]
    amounts = profit_shares(max(0, profit), serving, view.book)
    months = max(1, (view.today - expedition.began) / view.book.trade.month_days)
    shares = []
    for who, amount in zip(members, amounts, strict=True):
        base = over_threshold("Trade", amount, level_earned_by(view, who), view.book, months)
        shares.append(Share(who, amount, award_for(view, who, base, henchman_half=all(serving))))
    return shares
