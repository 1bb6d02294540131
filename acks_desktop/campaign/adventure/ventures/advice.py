"""The trade advisor: cargoes and destinations from one market, ranked by what they should make in a day."""

from dataclasses import dataclass, replace
from functools import cached_property

from acks_desktop.campaign.adventure.ventures.company_and_cargo import (
    VentureCompany,
    company_of,
    load_of,
    open_visit,
    outfit_of,
)
from acks_desktop.campaign.adventure.ventures.passages import Passage, cell_of, passages
from acks_desktop.campaign.adventure.ventures.visits import Dealings
from acks_desktop.campaign.base.marking import marks_house_rules
from acks_desktop.campaign.base.validation import checked, money, whole
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.land.markets.demand import modifiers
from acks_desktop.core.explain import Line
from acks_desktop.rules.ventures import dealing
from acks_desktop.rules.ventures.advisor import Advisor, CargoPlan, Stall, Town, Trader
from acks_desktop.rules.ventures.outfits import Outfit
from acks_desktop.store.tables.maps import HexMap
from acks_desktop.store.tables.markets import Market
from acks_desktop.store.tables.ventures import Merchant, Venture

_NEAREST = 12  # markets of each class that are considered, besides those on a route laid by hand
_MOST = 300


@dataclass(frozen=True)
class Advice:
    plan: CargoPlan
    market: Market
    passage: Passage
    advisor: Advisor
    town: Town

    @property
    def id(self) -> tuple[str, bool, int]:
        return self.plan.ware.key, self.plan.is_held, self.market.id

    @cached_property
    def line(self) -> Line:
        return self.advisor.explain(self.town, self.plan)


@dataclass(frozen=True, slots=True)
class Question:
    """For a venture, or else for a standard outfit with nobody in particular at its head."""

    market_id: int
    purse: int
    stone: int
    venture_id: int | None = None
    kind: str = ""


def _candidates(view: View, origin: Market) -> list[Market]:
    if not origin.map_id:
        return []
    grid = view.get(HexMap, origin.map_id).grid
    by_class = dict[int, list[int]]()
    rows = view.rows(
        "SELECT id, market_class, col, row FROM market WHERE map_id = ? AND id != ?", origin.map_id, origin.id
    )
    start = cell_of(origin)
    for market_id, size, *_ in sorted(rows, key=lambda each: grid.distance(start, each[2:])):
        by_class.setdefault(size, []).append(market_id)
    return [view.get(Market, each) for ids in by_class.values() for each in ids[:_NEAREST]]


def _as_visited(town: Town, dealings: Dealings) -> Town:
    view = dealings.view
    stalls = tuple(
        Stall(max(0, each.day - view.today), each.ware, max(0, each.loads - each.dealt), not (each.state or each.dealt))
        for each in view.all(Merchant, visit_id=dealings.visit.id)
        if each.state != "lost"
    )
    prices = {key: dealings.price(ware, False, True).value for key, ware in dealings.rules.wares.items()}
    return replace(
        town, demand={good: row[1] for good, row in dealings.visit.prices.items()}, prices=prices, stalls=stalls
    )


@marks_house_rules
def advise(view: View, question: Question) -> list[Advice]:
    """The best first. In a market that the venture has entered, the prices and merchants are those of its visit."""
    checked(
        {"purse": question.purse, "stone": question.stone},
        {"purse": money("The purse"), "stone": whole("The capacity", 0, 10**9)},
    )
    origin = view.get(Market, question.market_id)
    book = view.book
    venture = view.get(Venture, question.venture_id) if question.venture_id else None
    if venture:
        company = company_of(view, venture)
        outfit = outfit_of(view, venture)
        visit = open_visit(view, venture)
    else:
        kind = book.trade.outfits[question.kind]
        company = VentureCompany(view, ())
        outfit = Outfit(kind.rig, kind.crew, book)
        visit = None
    laden = load_of(view, venture).value if venture else 0
    reaction = sum(each.value for each in dealing.reaction(company.speaker))
    trader = Trader(outfit, question.purse, question.stone, reaction, company.bargaining, company.monopolies)

    def town_of(market: Market) -> Town:
        return Town(market.name, market.market_class, modifiers(view, market.id), market.id in company.home_markets)

    here = (
        _as_visited(town_of(origin), Dealings(view, visit))
        if visit and visit.market_id == origin.id
        else town_of(origin)
    )
    held = view.rows(
        "SELECT ware, sum(loads), sum(cost) FROM cargo WHERE venture_id = ? GROUP BY 1", question.venture_id
    )
    advisor = Advisor(trader, here)
    found = []
    for market_id, way in passages(
        view, origin, _candidates(view, origin), outfit.means(question.stone + laden)
    ).items():
        town = town_of(market := view.get(Market, market_id))
        days = max(1, way.days.value)
        plans = [*advisor.plans(town, days), *(plan for lot in held for plan in advisor.disposals(town, days, *lot))]
        found += [Advice(plan, market, way, advisor, town) for plan in plans]
    return sorted(found, key=lambda each: each.plan.merit, reverse=True)[:_MOST]
