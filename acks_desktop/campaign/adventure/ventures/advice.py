"""The trade advisor: tours from one market, ranked by what they should make in a day."""

from dataclasses import dataclass, replace
from functools import cache
from itertools import pairwise, permutations

from acks_desktop.campaign.adventure.ventures.company_and_cargo import VentureCompany, company_of
from acks_desktop.campaign.adventure.ventures.passages import Passage, cell_of, passages
from acks_desktop.campaign.adventure.ventures.prospects import town_of, trader_of
from acks_desktop.campaign.adventure.ventures.shipments import stop_on
from acks_desktop.campaign.base.marking import marks_house_rules
from acks_desktop.campaign.base.validation import checked, money, whole
from acks_desktop.campaign.base.view import View
from acks_desktop.core.hexes import Cell
from acks_desktop.rules.ventures.advisor import Advisor, Leg, TourForecast
from acks_desktop.rules.ventures.fairs import Trader
from acks_desktop.rules.ventures.outfits import Outfit
from acks_desktop.store.tables.maps import HexMap
from acks_desktop.store.tables.markets import Market
from acks_desktop.store.tables.ventures import Venture

_NEAREST = 6  # markets of each class that are considered, besides those on a route laid by hand
_GOALS = 4  # of those, the most promising are played
_CORNERS = 2  # and of those, the first are joined into circuits


@dataclass(frozen=True)
class Advice:
    id: tuple[int, ...]  # the markets, the first included
    name: str
    forecast: TourForecast
    miles: float
    cells: list[Cell]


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


def _asker(view: View, question: Question) -> tuple[Trader, VentureCompany]:
    if question.venture_id:
        venture = view.get(Venture, question.venture_id)
        return replace(trader_of(view, venture), purse=question.purse, stone=question.stone), company_of(view, venture)
    kind = view.book.trade.outfits[question.kind]
    return Trader(Outfit(kind.rig, kind.crew, view.book), question.purse, question.stone), VentureCompany(view, ())


@marks_house_rules
def advise(view: View, question: Question) -> list[Advice]:
    """The best first. Where the venture has lately been, the prices and merchants are those that it found."""
    checked(
        {"purse": question.purse, "stone": question.stone},
        {"purse": money("The purse"), "stone": whole("The capacity", 0, 10**9)},
    )
    trader, company = _asker(view, question)
    means = trader.outfit.means(question.stone)
    home = question.market_id
    market = cache(lambda market_id: view.get(Market, market_id))
    town = cache(lambda market_id: town_of(view, market(market_id), company, question.venture_id))
    ways = dict[tuple[int, int], Passage]()

    def survey(start: int, goals: list[Market]) -> None:
        for goal, way in passages(view, market(start), goals, means).items():
            ways[start, goal] = way
            ways.setdefault((goal, start), way._replace(cells=way.cells[::-1]))

    @cache
    def leg(start: int, goal: int) -> Leg:
        way = ways[start, goal]
        return Leg(town(goal), max(1, way.days.value), stop_on(view, market(start), market(goal), way).miles)

    advisor = Advisor(trader, town(home))
    survey(home, _candidates(view, market(home)))
    goals = sorted((goal for start, goal in ways if start == home), key=lambda each: -advisor.promise(leg(home, each)))
    corners = goals[:_CORNERS]
    for place, corner in enumerate(corners[:-1]):
        survey(corner, list(map(market, corners[place + 1 :])))
    circuits = [(home, *pair, home) for pair in permutations(corners, 2) if pair in ways]
    tours = [tour for goal in goals[:_GOALS] for tour in ((home, goal), (home, goal, home))] + circuits
    found = [
        Advice(
            id=tour,
            name=", ".join(market(each).name for each in tour[1:] if each != home) + " and back" * (tour[-1] == home),
            forecast=advisor.forecast([leg(*ends) for ends in pairwise(tour)]),
            miles=sum(ways[ends].miles for ends in pairwise(tour)),
            cells=[cell for ends in pairwise(tour) for cell in ways[ends].cells],
        )
        for tour in tours
    ]
    return sorted(found, key=lambda each: each.forecast.merit, reverse=True)
