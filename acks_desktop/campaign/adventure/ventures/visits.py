"""A visit to a market: its merchants, its prices, and the terms of a deal."""

from typing import NamedTuple

from acks_desktop.campaign.adventure.ventures.company_and_cargo import VentureCompany, company_of, load_of, outfit_of
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.records.ledger import purses
from acks_desktop.core.errors import Refusal
from acks_desktop.core.explain import Line, Unit, tally
from acks_desktop.core.money import gp
from acks_desktop.core.numbers import count, figure
from acks_desktop.rules.tables.markets import Ware
from acks_desktop.rules.ventures import dealing
from acks_desktop.store.tables.markets import Market
from acks_desktop.store.tables.ventures import Cargo, Merchant, Venture, Visit


class Terms(NamedTuple):
    price: Line
    total: Line  # what goes into the purse, or out of it. Its parts are keyed by their kind of booking
    warnings: list[str]


class Dealings:
    """A venture in a market."""

    def __init__(self, view: View, visit: Visit) -> None:
        self.view = view
        self.visit = visit
        self.rules = view.book.trade
        self.venture = view.get(Venture, visit.venture_id)
        self.market = view.get(Market, visit.market_id)
        self.company: VentureCompany = company_of(view, self.venture)

    def price(self, ware: Ware, selling: bool, bargain: bool = False) -> Line:
        roll, demand, special, _ = self.visit.prices[ware.good]
        monopoly = ware.good in self.company.monopolies
        points = dealing.price_points(self.market.market_class, demand, selling, monopoly, special, self.rules)
        bargaining = (self.company.bargaining if bargain else 0) * (1 if selling else -1)
        return dealing.market_price(ware, roll, points, bargaining, self.rules)

    def persuasion(self, ware: Ware, selling: bool, modifier: int = 0) -> Line:
        bonuses = [*dealing.reaction(self.company.speaker), Line("The judge's modifier", modifier)]
        demand = self.visit.prices[ware.good][1]
        monopoly = ware.good in self.company.monopolies
        return dealing.persuasion(ware, demand, selling, monopoly, bonuses, self.rules)

    def appetite(self, merchant: Merchant) -> int:
        """The loads that he will still buy or sell."""
        times = self.rules.monopoly_loads if self.rules.wares[merchant.ware].good in self.company.monopolies else 1
        return 0 if merchant.state == "lost" else max(0, merchant.loads * times - merchant.dealt)

    def held(self, ware: str) -> int:
        return sum(lot.loads for lot in self.view.all(Cargo, venture_id=self.venture.id, ware=ware))

    def most(self, merchant: Merchant, selling: bool) -> int:
        """The largest deal that draws no warning."""
        ware = self.rules.wares[merchant.ware]
        if selling:
            return min(self.appetite(merchant), self.held(ware.key))
        room = (
            outfit_of(self.view, self.venture).capacity.value - load_of(self.view, self.venture).value
        ) // ware.stone
        each = self.price(ware, False, True).value + dealing.labor(ware.stone, self.rules).value
        return max(0, min(self.appetite(merchant), room, purses.balance(self.view, self.venture.purse_id) // each))

    def terms(self, merchant: Merchant, loads: int, selling: bool, bargain: bool) -> Terms:
        ware = self.rules.wares[merchant.ware]
        visit = self.visit
        warnings = []
        price = self.price(ware, selling, bargain)
        labor = dealing.labor(loads * ware.stone, self.rules)
        why = f"{count(loads, 'load')} at {price.text}"
        parts = [
            Line(
                ware.name,
                loads * price.value * (1 if selling else -1),
                Unit.MONEY,
                why,
                key="sale" if selling else "purchase",
            )
        ]
        fees = {"labor": labor}
        if selling:
            if loads > (held := self.held(ware.key)):
                raise Refusal(f"{self.venture.name} holds {count(held, 'load')} of {ware.name.lower()}.", field="loads")
            fees["customs"] = dealing.customs(parts[0].value, visit.customs if not visit.sneaked else 0)
            fees["toll"] = Line(
                "Toll", visit.toll_to_sell, why=f"the rest of {gp(self.rules.least_toll)} for each load brought in"
            )
        elif overload := outfit_of(self.view, self.venture).overload(
            load_of(self.view, self.venture).value + loads * ware.stone
        ):
            warnings.append(overload)
        if loads > (wanted := self.appetite(merchant)):
            warnings.append(
                f"The merchant will {'buy' if selling else 'sell'} only {figure(wanted)} more (Exchange goods)."
            )
        parts += [Line(fee.label, -fee.value, Unit.MONEY, fee.why, key=key) for key, fee in fees.items()]
        return Terms(
            price, tally("Sale" if selling else "Purchase", parts, Unit.MONEY, rule="Exchange goods"), warnings
        )


def dealings_at(view: View, visit_id: int) -> Dealings:
    dealings = Dealings(view, view.get(Visit, visit_id))
    if dealings.visit.left_day is not None:
        raise Refusal(f"{dealings.venture.name} has left {dealings.market.name}.")
    return dealings


def willing(view: View, merchant_id: int) -> tuple[Dealings, Merchant]:
    merchant = view.get(Merchant, merchant_id)
    if merchant.day > view.today:
        raise Refusal(f"That merchant takes no interest until {view.calendar.show(merchant.day)}.")
    if merchant.state == "lost":
        raise Refusal("That merchant was not persuaded, and will not deal at all.")
    return dealings_at(view, merchant.visit_id), merchant
