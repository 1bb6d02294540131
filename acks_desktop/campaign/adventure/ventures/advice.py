"""The trade advisor: tours from one market, ranked by what they should make in a day."""

from collections.abc import Iterable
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
from acks_desktop.core.explain import Line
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


def _candidates(view: View, origin: Market) -> list[int]:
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
    return [each for ids in by_class.values() for each in ids[:_NEAREST]]


def _asker(view: View, question: Question) -> tuple[Trader, VentureCompany]:
    if question.venture_id:
        venture = view.get(Venture, question.venture_id)
        return replace(trader_of(view, venture), purse=question.purse, stone=question.stone), company_of(view, venture)
    kind = view.book.trade.outfits[question.kind]
    return Trader(Outfit(kind.rig, kind.crew, view.book), question.purse, question.stone), VentureCompany(view, ())


class _Tours:
    """Where the venture has lately been, the prices and merchants are those that it found."""

    def __init__(self, view: View, question: Question) -> None:
        trader, company = _asker(view, question)
        self._view = view
        self._means = trader.outfit.means(question.stone)
        self._home = question.market_id
        self._town = cache(lambda market_id: town_of(view, self._market(market_id), company, question.venture_id))
        self._advisor = Advisor(trader, self._town(self._home))
        self._leg = cache(self._leg_between)
        self.ways: dict[tuple[int, int], Passage] = {}

    def _market(self, market_id: int) -> Market:
        return self._view.get(Market, market_id)

    def survey(self, start: int, goals: Iterable[int]) -> None:
        found = passages(self._view, self._market(start), list(map(self._market, goals)), self._means)
        for goal, way in found.items():
            self.ways[start, goal] = way
            self.ways.setdefault((goal, start), way._replace(cells=way.cells[::-1]))

    def survey_between(self, corners: Iterable[int]) -> None:
        in_order = sorted(corners)
        for place, corner in enumerate(in_order[:-1]):
            self.survey(corner, in_order[place + 1 :])

    def _leg_between(self, start: int, goal: int) -> Leg:
        way = self.ways[start, goal]
        miles = stop_on(self._view, self._market(start), self._market(goal), way).miles
        return Leg(self._town(goal), max(1, way.days.value), miles)

    def promise(self, goal: int) -> float:
        return self._advisor.promise(self._leg(self._home, goal))

    def advice(self, tour: tuple[int, ...]) -> Advice:
        names = ", ".join(self._market(each).name for each in tour[1:] if each != self._home)
        return Advice(
            id=tour,
            name=f"{names} and back" if tour[-1] == self._home else names,
            forecast=self._advisor.forecast([self._leg(*ends) for ends in pairwise(tour)]),
            miles=sum(self.ways[ends].miles for ends in pairwise(tour)),
            cells=[cell for ends in pairwise(tour) for cell in self.ways[ends].cells],
        )


def advise(view: View, question: Question) -> list[Advice]:
    """The best first. Trying each house rule on all of them would take too long, so only `explain_tour` marks any."""
    checked(
        {"purse": question.purse, "stone": question.stone},
        {"purse": money("The purse"), "stone": whole("The capacity", 0, 10**9)},
    )
    home = question.market_id
    tours = _Tours(view, question)
    tours.survey(home, _candidates(view, view.get(Market, home)))
    goals = sorted((goal for start, goal in tours.ways if start == home), key=tours.promise, reverse=True)
    corners = goals[:_CORNERS]
    tours.survey_between(corners)
    circuits = [(home, *pair, home) for pair in permutations(corners, 2) if pair in tours.ways]
    straight = [tour for goal in goals[:_GOALS] for tour in ((home, goal), (home, goal, home))]
    return sorted(map(tours.advice, straight + circuits), key=lambda each: each.forecast.merit, reverse=True)


@marks_house_rules
def explain_tour(view: View, question: Question, tour: tuple[int, ...]) -> Line:
    """One that was advised."""
    goals = set(tour) - {question.market_id}
    tours = _Tours(view, question)
    tours.survey(question.market_id, goals)
    tours.survey_between(goals)
    return tours.advice(tour).forecast.line
