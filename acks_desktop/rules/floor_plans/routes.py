"""Getting about a level, and what is seen on the way."""

from collections import deque
from collections.abc import Callable, Collection, Container, Iterable, Iterator
from typing import NamedTuple

from acks_desktop.rules.floor_plans.plan import COMPASS, CORRIDOR, OPENING, Door, Edge, FloorPlan, Square, edge_between

Passable = Callable[[Door], bool]


class Exit(NamedTuple):
    side: str  # such as "north"
    door: Door
    edge: Edge
    inside: Square
    beyond: int  # an area


def any_door(_: Door) -> bool:
    return True


def _spread(
    plan: FloorPlan, start: Square, passable: Passable, within: Container[Square] | None = None
) -> Iterator[tuple[Square, Square, int]]:
    """Each square that can be reached, nearest first, with the one before it and its distance."""
    met = {start}
    waiting = deque([(start, start, 0)])
    while waiting:
        yield (step := waiting.popleft())
        square, _, distance = step
        for other, door in plan.ways_from(square):
            if other not in met and (door is None or passable(door)) and (within is None or other in within):
                met.add(other)
                waiting.append((other, square, distance + 1))


def distances(plan: FloorPlan, start: Square, passable: Passable = any_door) -> dict[Square, int]:
    return {square: distance for square, _, distance in _spread(plan, start, passable)}


def route(
    plan: FloorPlan, start: Square, end: Square, passable: Passable = any_door, within: Container[Square] | None = None
) -> list[Square] | None:
    """The squares of a shortest way, without the first; or None if there is no way."""
    came_from = {}
    for square, before, _ in _spread(plan, start, passable, within):
        came_from[square] = before
        if square == end:
            steps = []
            while square != start:
                steps.append(square)
                square = came_from[square]
            return steps[::-1]
    return None


def way_to(plan: FloorPlan, start: Square, end: Square, seen: Collection[Square]) -> list[Square] | None:
    """As a party would go: over ground that it knows, or else the shortest way, even if a door on it is barred."""
    known = route(plan, start, end, lambda door: not door.bars_the_way, seen) if end in seen else None
    return known or route(plan, start, end, lambda door: not door.is_hidden)


def in_sight(plan: FloorPlan, squares: Collection[Square], feet: int) -> set[Square]:
    """From any of them: the whole of a room, and so many feet of whatever else the light gets to."""
    if not feet:
        return set(squares)
    rooms = {plan.areas[square] for square in squares} - {CORRIDOR}
    seen = {each for each, area in plan.areas.items() if area in rooms} if rooms else set()
    for square in squares:
        for each, _, distance in _spread(plan, square, lambda door: door.can_be_seen_through):
            if distance * plan.feet > feet:
                break
            seen.add(each)
    return seen


def exits_from(plan: FloorPlan, room: Iterable[Square]) -> list[Exit]:
    """Clockwise from the north. A cave's mouth counts as an opening."""
    found: list[Exit] = []
    for square in sorted(room):
        for other, door in plan.ways_from(square):
            if plan.areas[other] != plan.areas[square]:
                side = COMPASS[other[0] - square[0], other[1] - square[1]]
                way = Exit(side, door or OPENING, edge_between(square, other), square, plan.areas[other])
                if door or not any(each.side == side and each.beyond == way.beyond for each in found):
                    found.append(way)
    clockwise = list(COMPASS.values())
    return sorted(found, key=lambda way: clockwise.index(way.side))


def room_reached_by(plan: FloorPlan, way: Exit) -> int | None:
    """The nearest other room that it leads to, along any corridor."""
    if way.beyond != CORRIDOR:
        return way.beyond
    start = way.edge[way.edge[0] == way.inside]
    met = {start}
    waiting = deque([start])
    while waiting:
        for other, _ in plan.ways_from(waiting.popleft()):
            if plan.areas[other] not in (CORRIDOR, plan.areas[way.inside]):
                return plan.areas[other]
            if plan.areas[other] == CORRIDOR and other not in met:
                met.add(other)
                waiting.append(other)
    return None


def as_explored(plan: FloorPlan, seen: Collection[Square]) -> FloorPlan:
    """What the players know. A hidden door is a wall, and no door shows that it is stuck or locked."""
    areas = {square: area for square, area in plan.areas.items() if square in seen}
    doors = {edge: door for edge, door in plan.doors.items() if edge[0] in areas or edge[1] in areas}
    doors |= {  # so that a passage which goes on is not drawn as a dead end
        edge_between(square, other): OPENING
        for square in areas
        for other, door in plan.ways_from(square)
        if door is None and other not in areas
    }
    whole = {area for area, squares in plan.rooms().items() if all(each in areas for each in squares)}
    walls = plan.walls | {edge for edge, door in doors.items() if door.is_hidden}
    return FloorPlan(
        areas=areas,
        rough=plan.rough & areas.keys(),
        round_areas=plan.round_areas & whole,
        walls={edge for edge in walls if edge[0] in areas and edge[1] in areas},
        doors={
            edge: door if door.state == "open" else door._replace(state="closed")
            for edge, door in doors.items()
            if not door.is_hidden
        },
        features={
            square: feature._replace(text="")
            for square, feature in plan.features.items()
            if square in areas and (feature.state or feature.kind not in ("trap", "note"))
        },
        feet=plan.feet,
    )
