"""Drawing and changing a level's plan. A plan that has only been shown is saved by the first change to it."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import pairwise
from typing import get_args

from acks_desktop.campaign.adventure.floor_plans.keeping import (
    lay_out,
    plan_of,
    save_plan,
    saved_floor,
    seen_on,
    set_seen,
)
from acks_desktop.campaign.adventure.world.rooms import add_rooms
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.validation import checked, one_of, text, whole
from acks_desktop.core.errors import Refusal
from acks_desktop.rules.floor_plans.plan import (
    CORRIDOR,
    LONGEST_SIDE,
    MOST_SQUARES,
    OPENING,
    Bounds,
    Door,
    DoorKind,
    DoorState,
    Feature,
    FeatureKind,
    FloorPlan,
    Square,
    beside,
    edge_between,
)
from acks_desktop.rules.world.stocking import Stock
from acks_desktop.store import pictures
from acks_desktop.store.tables.delves import SpentChance
from acks_desktop.store.tables.floor_plans import Explored, FloorPicture
from acks_desktop.store.tables.world import Room

LARGEST_PICTURE = 32 * 2**20
_LEVEL = whole("The level", 1, 1000)


@contextmanager
def _drawing(tx: Tx, locale_id: int, level: int) -> Iterator[FloorPlan]:
    floor = saved_floor(tx, locale_id, _LEVEL(level))
    plan = plan_of(tx, floor)
    yield plan
    bounds = Bounds.of(plan.areas)
    if max(bounds.width, bounds.height) > LONGEST_SIDE or len(plan.areas) > MOST_SQUARES:
        raise Refusal(f"A level can have {LONGEST_SIDE} squares on a side, and {MOST_SQUARES:,} of floor.")
    save_plan(tx, floor, plan)
    left = set(plan.areas.values())
    for room in tx.all(Room, locale_id=locale_id, level=level):
        if room.area not in left:
            room.area = CORRIDOR


def generate_again(tx: Tx, locale_id: int, level: int) -> None:
    """Another plan for the same rooms, of which nothing has been explored."""
    floor = saved_floor(tx, locale_id, _LEVEL(level))
    tx.delete(*tx.all(Explored, floor_id=floor.id), *tx.all(SpentChance, floor_id=floor.id))
    lay_out(tx, floor, tx.free_cup())


def clear_plan(tx: Tx, locale_id: int, level: int) -> None:
    """Its rooms stay in the key, to be outlined afresh."""
    with _drawing(tx, locale_id, level) as plan:
        plan.areas.clear()


def outline_room(
    tx: Tx, locale_id: int, level: int, squares: Sequence[Square], room_id: int | None = None, shape: str = "built"
) -> int:
    """The squares go to this room, else to the first in the key that has none, else to a new one. Gives its id."""
    checked({"shape": shape}, {"shape": one_of("a shape", ("built", "round", "cave"))})
    if not squares:
        raise Refusal("Drag over the squares of the room.")
    with _drawing(tx, locale_id, level) as plan:
        room = tx.get(Room, room_id) if room_id else _room_to_outline(tx, locale_id, level)
        if (room.locale_id, room.level) != (locale_id, level):
            raise Refusal("That room is on another level.")
        is_new = room.area == CORRIDOR
        room.area = room.area or max(plan.areas.values(), default=CORRIDOR) + 1
        _hollow(plan, squares, room.area, shape == "cave")
        if shape == "round" and is_new:
            plan.round_areas.add(room.area)
    return room.id


def _room_to_outline(tx: Tx, locale_id: int, level: int) -> Room:
    if waiting := tx.all(Room, locale_id=locale_id, level=level, area=CORRIDOR):
        return min(waiting, key=lambda room: room.number)
    add_rooms(tx, locale_id, level, [Stock("empty")])
    return tx.get(Room, tx.next_id(Room) - 1)


def _hollow(plan: FloorPlan, squares: Sequence[Square], area: int, is_rough: bool) -> None:
    plan.round_areas -= {area, *(plan.areas.get(square, CORRIDOR) for square in squares)}
    plan.areas.update(dict.fromkeys(squares, area))
    plan.rough = plan.rough | set(squares) if is_rough else plan.rough - set(squares)


def dig_corridor(tx: Tx, locale_id: int, level: int, trail: Sequence[Square], is_rough: bool = False) -> None:
    """Along the trail. It leaves rooms as they are, and has a door wherever it goes into one."""
    with _drawing(tx, locale_id, level) as plan:
        _hollow(plan, [square for square in trail if square not in plan.areas], CORRIDOR, is_rough)
        for one, other in pairwise(trail):
            if other in beside(one) and not plan.is_open(one, other) and edge_between(one, other) not in plan.doors:
                is_plain = is_rough or plan.rough & {one, other} or plan.areas[one] == plan.areas[other]
                plan.join(one, other, OPENING if is_plain else Door())


def fill_in(tx: Tx, locale_id: int, level: int, squares: Sequence[Square]) -> None:
    with _drawing(tx, locale_id, level) as plan:
        for square in squares:
            plan.round_areas.discard(plan.areas.pop(square, CORRIDOR))


def set_door(tx: Tx, locale_id: int, level: int, one: Square, other: Square, door: Door | None) -> None:
    """With no door, there is a wall between the two squares."""
    with _drawing(tx, locale_id, level) as plan:
        if other not in beside(one) or one not in plan.areas or other not in plan.areas:
            raise Refusal("A door or a wall goes between two squares of floor.")
        edge = edge_between(one, other)
        if door:
            checks = {"kind": one_of("a door", get_args(DoorKind)), "state": one_of("its state", get_args(DoorState))}
            checked({"kind": door.kind, "state": door.state}, checks)
            plan.join(one, other, door)
        else:
            plan.doors.pop(edge, None)
            if plan.is_open(one, other):
                plan.walls.add(edge)


def set_feature(tx: Tx, locale_id: int, level: int, squares: Sequence[Square], feature: Feature | None) -> None:
    with _drawing(tx, locale_id, level) as plan:
        on_the_floor = [square for square in squares if square in plan.areas]
        if not on_the_floor:
            raise Refusal("Choose a square of floor.")
        for square in on_the_floor:
            plan.features.pop(square, None)
            if feature:
                one_of("a feature", get_args(FeatureKind))(feature.kind)
                plan.features[square] = feature._replace(text=text(feature.text))


def reveal(tx: Tx, locale_id: int, level: int, squares: Sequence[Square], is_seen: bool = True) -> None:
    """On the players' plan."""
    floor = saved_floor(tx, locale_id, _LEVEL(level))
    seen = seen_on(tx, floor)
    set_seen(tx, floor, seen | (set(squares) & plan_of(tx, floor).areas.keys()) if is_seen else seen - set(squares))


def set_backdrop(tx: Tx, locale_id: int, level: int, content: bytes | None, width: float = 30) -> None:
    """A picture under the grid, so many squares wide."""
    floor = saved_floor(tx, locale_id, _LEVEL(level))
    tx.delete(*tx.all(FloorPicture, floor_id=floor.id))
    if content:
        if len(content) > LARGEST_PICTURE:
            raise Refusal(f"A picture can be at most {LARGEST_PICTURE // 2**20} MB.")
        tx.add(FloorPicture(floor_id=floor.id, digest=pictures.keep(tx.db, content), width=1))
        place_backdrop(tx, locale_id, level, 0, 0, width)


def place_backdrop(tx: Tx, locale_id: int, level: int, across: float = 0, down: float = 0, width: float = 30) -> None:
    picture = tx.first(FloorPicture, floor_id=saved_floor(tx, locale_id, _LEVEL(level)).id)
    if picture is None:
        raise Refusal("This level has no picture.")
    if not 1 <= width <= LONGEST_SIDE:
        raise Refusal(f"A picture can be from 1 to {LONGEST_SIDE} squares wide.", field="width")
    if not max(abs(across), abs(down)) <= 10_000:
        raise Refusal("That is too far from the plan.", field="across")
    picture.sqlmodel_update({"across": across, "down": down, "width": width})
