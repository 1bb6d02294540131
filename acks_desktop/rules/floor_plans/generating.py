"""Making up a level.

The ground is cut into plots of uneven size, and each plot holds a room or a crossing. Passages run only between plots
that touch, through the lane that parts them, so none can cut through a room. A tree of them reaches every plot, and
more are added for loops.
"""

from collections import Counter
from itertools import accumulate
from math import ceil, sqrt

from acks_desktop.core.dice import Cup
from acks_desktop.core.schema import step_at
from acks_desktop.rules.floor_plans.plan import (
    CORRIDOR,
    OPENING,
    Bounds,
    Door,
    Edge,
    Feature,
    FloorPlan,
    Square,
    beside,
    edge_between,
    middle_of,
)
from acks_desktop.rules.floor_plans.routes import distances
from acks_desktop.rules.tables.world import PlanStyle

Plot = tuple[int, int]  # its column and row among the plots
_SPARE_PLOTS = 1.5  # the ground has room for this many times as many, so that the outline is ragged
_LEAST_CAVE = 3
_SHORT = 6  # squares of a passage, with its ends, that needs only one door
_ROOMS_TO_A_STAIR = 40


def generate_plan(rooms: int, style: PlanStyle, goes_down: bool, cup: Cup) -> FloorPlan:
    """Its rooms are the areas from 1, in the order that an explorer would meet them."""
    return _Digger(rooms, style, cup).dig(goes_down) if rooms else FloorPlan()


class _Digger:
    def __init__(self, rooms: int, style: PlanStyle, cup: Cup) -> None:
        self._rooms = rooms
        self._style = style
        self._cup = cup
        self._plan = FloorPlan()
        self._plots = rooms + rooms * style.crossings // 100
        side = ceil(sqrt(self._plots * _SPARE_PLOTS))
        self._size = (side + side // 4, max(1, side - side // 6))
        self._lanes = [self._lanes_for(plots) for plots in self._size]
        self._squares: dict[Plot, list[Square]] = {}

    def _chance(self, percent: int) -> bool:
        return self._cup.roll(100) <= percent

    def _between(self, low: int, high: int) -> int:
        return low - 1 + self._cup.roll(high - low + 1)

    def _lanes_for(self, plots: int) -> list[int]:
        return [0, *accumulate(self._style.plot.roll(self._cup) + 3 for _ in range(plots))]

    def dig(self, goes_down: bool) -> FloorPlan:
        first = (self._size[0] // 2, self._size[1] - 1)
        plots, links = self._grow(first)
        loops = self._loops(plots, links)
        ways = Counter(plot for link in (*links, *loops) for plot in link)
        junctions = sorted(plots[1:], key=lambda plot: (ways[plot] < 2, self._cup.roll(1000)))
        crossings = set(junctions[: self._plots - self._rooms])
        for area, plot in enumerate(plots, 1):
            self._hollow(plot, CORRIDOR if plot in crossings else area)
        for link in links:
            self._connect(link, is_secret=False)
        for link in loops:
            self._connect(link, is_secret=self._chance(self._style.secret))
        self._put_stairs(self._squares[first], goes_down)
        self._renumber()
        return self._plan

    def _neighbours(self, plot: Plot) -> list[Plot]:
        return [(x, y) for x, y in beside(plot) if 0 <= x < self._size[0] and 0 <= y < self._size[1]]

    def _grow(self, first: Plot) -> tuple[list[Plot], list[Edge]]:
        taken = dict.fromkeys([first])
        links = []
        growing = [first]
        while len(taken) < self._plots:
            plot = growing[-1] if self._chance(self._style.winding) else self._cup.choose(growing)
            if free := [each for each in self._neighbours(plot) if each not in taken]:
                new = self._cup.choose(free)
                taken[new] = None
                growing.append(new)
                links.append(edge_between(plot, new))
            else:
                growing.remove(plot)
        return list(taken), links

    def _loops(self, plots: list[Plot], links: list[Edge]) -> list[Edge]:
        """At least one, wherever two plots touch that are not yet joined."""
        taken = set(plots)
        touching = {edge_between(plot, other) for plot in plots for other in beside(plot) if other in taken}
        spare = sorted(touching - set(links))
        return [link for link in spare if self._chance(self._style.loops)] or self._cup.sample(spare, 1)

    def _hollow(self, plot: Plot, area: int) -> None:
        across, down = self._lanes
        ground = Bounds(across[plot[0]] + 2, down[plot[1]] + 2, across[plot[0] + 1] - 1, down[plot[1] + 1] - 1)
        is_cave = self._chance(self._style.caves)
        if area == CORRIDOR:
            squares = self._within(ground, 1, 1).squares()
        elif is_cave:
            squares = self._cave(ground)
        else:
            squares = self._chamber(ground, area)
        self._squares[plot] = squares
        self._plan.areas.update(dict.fromkeys(squares, area))
        if is_cave:
            self._plan.rough.update(squares)

    def _within(self, ground: Bounds, width: int, height: int) -> Bounds:
        left = self._between(ground.left, ground.right - width)
        top = self._between(ground.top, ground.bottom - height)
        return Bounds(left, top, left + width, top + height)

    def _chamber(self, ground: Bounds, area: int) -> list[Square]:
        if self._chance(self._style.round):
            side = 5 if min(ground.width, ground.height) >= 5 and self._chance(50) else 3
            self._plan.round_areas.add(area)
            return self._within(ground, side, side).squares()
        width, height = (self._between(max(2, most - 2), most) for most in (ground.width, ground.height))
        room = self._within(ground, width, height)
        if min(width, height) >= 4 and self._chance(self._style.pillared):
            for x in range(room.left + 1, room.right - 1, 1 + (width > 4 and width % 2)):
                self._plan.features |= dict.fromkeys([(x, room.top + 1), (x, room.bottom - 2)], Feature("column"))
        elif min(width, height) >= 4 and self._chance(self._style.shaped):
            corners = [(x, y) for x in (room.left, room.right - 1) for y in (room.top, room.bottom - 1)]
            return [each for each in room.squares() if each not in corners]
        return room.squares()

    def _cave(self, ground: Bounds) -> list[Square]:
        """A blot that spreads from one square."""
        inside = set(ground.squares())
        cave = dict.fromkeys([middle_of(sorted(inside))])
        wanted = max(_LEAST_CAVE, len(inside) * self._between(50, 80) // 100)
        while len(cave) < wanted:
            edge = [other for each in cave for other in beside(each) if other in inside and other not in cave]
            cave[self._cup.choose(edge)] = None
        if len(cave) > 12 and self._chance(self._style.wet):
            self._plan.features |= dict.fromkeys(list(cave)[1 : len(cave) // 3], Feature("water"))
        return list(cave)

    def _mouths(self, plot: Plot, axis: int, toward: int) -> dict[int, Square]:
        """The squares at which a passage can leave it along an axis, by their place on the other axis."""
        squares = sorted(self._squares[plot], key=lambda each: each[axis] * toward)
        mouths = {each[1 - axis]: each for each in squares}
        if self._plan.areas[squares[0]] in self._plan.round_areas:
            middle = middle_of(squares)[1 - axis]
            return {middle: mouths[middle]}
        return {line: each for line, each in mouths.items() if each[axis] == squares[-1][axis]}

    def _connect(self, link: Edge, *, is_secret: bool) -> None:
        near, far = link
        axis = int(near[0] == far[0])
        starts = self._mouths(near, axis, 1)
        ends = self._mouths(far, axis, -1)
        straight = sorted(starts.keys() & ends.keys())
        if straight and not self._chance(self._style.winding // 2):
            line = self._cup.choose(straight)
            start, end = starts[line], ends[line]
        else:
            start, end = (self._cup.choose(sorted(each.values())) for each in (starts, ends))
        way = _passage(start, end, axis, self._lanes[axis][far[axis]])
        plan = self._plan
        is_rough = start in plan.rough and end in plan.rough
        for square in way[1:-1]:
            plan.areas.setdefault(square, CORRIDOR)
            if is_rough:
                plan.rough.add(square)
        doors = [Door(is_secret=True)] if is_secret else [OPENING if start in plan.rough else self._door(start)]
        doors.append(OPENING if len(way) <= _SHORT or end in plan.rough else self._door(end))
        plan.join(way[0], way[1], doors[0])
        plan.join(way[-1], way[-2], doors[1])

    def _door(self, square: Square) -> Door:
        if self._plan.areas[square] == CORRIDOR:
            return OPENING
        kind, state = step_at(self._style.doors, self._cup.roll(20))
        return Door(kind, state)

    def _put_stairs(self, first_room: list[Square], goes_down: bool) -> None:
        """The way down is as far as can be from the way in."""
        plan = self._plan
        doorsteps = {square for edge in plan.doors for square in edge}

        def put(kind: Feature, squares: list[Square]) -> Square:
            clear = [each for each in squares if each not in doorsteps and each not in plan.features]
            is_round = plan.areas[squares[0]] in plan.round_areas
            square = middle_of(squares) if is_round else max(clear or squares, key=lambda each: each[::-1])
            plan.features[square] = kind
            return square

        way_in = put(Feature("up"), first_room)
        far = distances(plan, way_in)
        rooms = sorted(plan.rooms().values(), key=lambda squares: -far[squares[0]])
        for squares in rooms[::_ROOMS_TO_A_STAIR] if goes_down else ():
            put(Feature("down"), [each for each in squares if each != way_in])

    def _renumber(self) -> None:
        plan = self._plan
        met = dict.fromkeys(plan.areas[square] for square in distances(plan, plan.stairs("up")[0]))
        numbers = {area: number for number, area in enumerate(filter(None, met), 1)} | {CORRIDOR: CORRIDOR}
        plan.areas = {square: numbers[area] for square, area in plan.areas.items()}
        plan.round_areas = {numbers[area] for area in plan.round_areas}


def _passage(start: Square, end: Square, axis: int, lane: int) -> list[Square]:
    """Out to the lane, along it, and in again; with both ends."""

    def at(along: int, across: int) -> Square:
        return (along, across) if axis == 0 else (across, along)

    leaves, arrives = start[1 - axis], end[1 - axis]
    step = 1 if arrives >= leaves else -1
    return [
        *(at(along, leaves) for along in range(start[axis], lane)),
        *(at(lane, across) for across in range(leaves, arrives + step, step)),
        *(at(along, arrives) for along in range(lane + 1, end[axis] + 1)),
    ]
