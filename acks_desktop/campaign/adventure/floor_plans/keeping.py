"""Plans as the rules take them, and as they are kept."""

import json
from collections.abc import Iterable, Iterator, Mapping
from copy import copy
from dataclasses import replace
from functools import lru_cache
from itertools import groupby
from typing import Any

from acks_desktop.campaign.adventure.world.rooms import depth_of
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.view import View
from acks_desktop.core.dice import Cup, dice_key
from acks_desktop.core.names import slug
from acks_desktop.rules.floor_plans.generating import generate_plan
from acks_desktop.rules.floor_plans.plan import Door, Edge, Feature, FloorPlan, Square
from acks_desktop.rules.tables.world import PlanStyle
from acks_desktop.store.tables.floor_plans import Doorway, Explored, Floor
from acks_desktop.store.tables.world import Locale, Room

_DOOR_COLUMNS = ("x", "y", "is_south", "kind", "state", "is_secret", "is_found")


def _runs(squares: Iterable[Square]) -> list[list[int]]:
    in_rows = enumerate(sorted(squares, key=lambda each: each[::-1]))
    runs = (list(run) for _, run in groupby(in_rows, lambda pair: (pair[1][1], pair[1][0] - pair[0])))
    return [[*run[0][1], len(run)] for run in runs]


def _squares(runs: Iterable[list[int]]) -> Iterator[Square]:
    return ((x + step, y) for x, y, length in runs for step in range(length))


def _side(edge: Edge) -> tuple[int, int, bool]:
    return *edge[0], edge[0][0] == edge[1][0]


def _edge(x: int, y: int, is_south: bool) -> Edge:
    return (x, y), ((x, y + 1) if is_south else (x + 1, y))


def _layout(plan: FloorPlan) -> dict[str, Any]:
    by_area = groupby(sorted(plan.areas, key=plan.areas.__getitem__), plan.areas.__getitem__)
    return {
        "feet": plan.feet,
        "areas": {str(area): _runs(squares) for area, squares in by_area},
        "rough": _runs(plan.rough),
        "round": sorted(plan.round_areas),
        "walls": [list(_side(edge)) for edge in sorted(plan.walls)],
        "features": [[*square, *feature] for square, feature in sorted(plan.features.items())],
    }


def doors_of(view: View, floor: Floor) -> Mapping[Edge, tuple[int, Door]]:
    """Each with the id of its row."""
    query = f"SELECT id, {', '.join(_DOOR_COLUMNS)} FROM doorway WHERE floor_id = ? ORDER BY id"
    return dict(map(_door_in, view.rows_again(query, floor.id)))


@lru_cache(10_000)
def _door_in(row: tuple[Any, ...]) -> tuple[Edge, tuple[int, Door]]:
    row_id, x, y, is_south, kind, state, is_secret, is_found = row
    return _edge(x, y, is_south), (row_id, Door(kind, state, bool(is_secret), bool(is_found)))


@lru_cache(8)
def _without_doors(stored: str) -> FloorPlan:
    """Remembered, since every move reads it again."""
    layout = json.loads(stored)
    return FloorPlan(
        areas={square: int(area) for area, runs in layout["areas"].items() for square in _squares(runs)},
        rough=set(_squares(layout["rough"])),
        round_areas=set(layout["round"]),
        walls={_edge(*side) for side in layout["walls"]},
        features={(x, y): Feature(*feature) for x, y, *feature in layout["features"]},
        feet=layout["feet"],
    )


def plan_to_read(view: View, floor: Floor) -> FloorPlan:
    """All but its doors is shared with every other reading of it, and must not be changed."""
    ((layout,),) = view.rows_again("SELECT layout FROM floor WHERE id = ?", floor.id)
    stone = _without_doors(layout)
    return replace(stone, doors={edge: door for edge, (_, door) in doors_of(view, floor).items()})


def plan_of(view: View, floor: Floor) -> FloorPlan:
    return FloorPlan(**{name: copy(part) for name, part in vars(plan_to_read(view, floor)).items()})


def save_plan(tx: Tx, floor: Floor, plan: FloorPlan) -> None:
    """Only what has changed is written."""
    plan.tidy()
    if (layout := _layout(plan)) != floor.layout:
        floor.layout = layout
    kept = doors_of(tx, floor)
    gone = [(row_id,) for edge, (row_id, door) in kept.items() if plan.doors.get(edge) != door]
    new = [(*_side(edge), *door) for edge, door in plan.doors.items() if edge not in kept or kept[edge][1] != door]
    tx.execute_many("DELETE FROM doorway WHERE id = ?", gone)
    if new:
        tx.insert_many(
            Doorway, {"floor_id": [floor.id] * len(new)} | dict(zip(_DOOR_COLUMNS, zip(*new, strict=True), strict=True))
        )


def set_door_of(tx: Tx, floor: Floor, edge: Edge, door: Door) -> None:
    """One that is there already."""
    tx.execute(
        "UPDATE doorway SET kind = ?, state = ?, is_secret = ?, is_found = ?"
        " WHERE floor_id = ? AND x = ? AND y = ? AND is_south = ?",
        *door,
        floor.id,
        *_side(edge),
    )


def seen_on(view: View, floor: Floor | None) -> set[Square]:
    runs = floor and view.value("SELECT runs FROM explored WHERE floor_id = ?", floor.id)
    return set(_squares(json.loads(runs))) if runs else set()


def set_seen(tx: Tx, floor: Floor, squares: Iterable[Square]) -> None:
    explored = tx.first(Explored, floor_id=floor.id) or tx.add(Explored(floor_id=floor.id))
    if (runs := _runs(squares)) != explored.runs:
        explored.runs = runs


def rooms_on(view: View, locale_id: int, level: int) -> list[Room]:
    return sorted(view.all(Room, locale_id=locale_id, level=level), key=lambda room: room.number)


def levels_of(view: View, locale_id: int) -> list[int]:
    query = "SELECT level FROM room WHERE locale_id = ?1 UNION SELECT level FROM floor WHERE locale_id = ?1 ORDER BY 1"
    return [level for (level,) in view.rows(query, locale_id)]


def level_at_depth(view: View, locale: Locale, depth: int) -> int | None:
    """Which of its levels the tables count as that one."""
    return next((each for each in levels_of(view, locale.id) if depth_of(locale, each) == depth), None)


def style_of(view: View, locale: Locale) -> PlanStyle:
    rules = view.book.dungeons
    rooms = next(
        (form.rooms for form in rules.forms if form.name == locale.form),
        "natural" if locale.kind == "lair" else "built",
    )
    return rules.plans.get(slug(locale.form)) or rules.plans.get(rooms) or next(iter(rules.plans.values()))


def made_up(view: View, locale: Locale, level: int, rooms: int, cup: Cup | None = None) -> FloorPlan:
    """With no cup it is the same each time, so that a plan can be shown before it is saved."""
    cup = cup or Cup(dice_key(view.settings.seed, 0, "floor plan", f"{locale.id}/{level}"))
    return generate_plan(rooms, style_of(view, locale), level < max(levels_of(view, locale.id), default=0), cup)


def saved_floor(tx: Tx, locale_id: int, level: int) -> Floor:
    """The level's row, which is made now if its plan has so far only been shown."""
    if floor := tx.first(Floor, locale_id=locale_id, level=level):
        return floor
    floor = tx.add(Floor(locale_id=tx.get(Locale, locale_id).id, level=level))
    lay_out(tx, floor)
    return floor


def lay_out(tx: Tx, floor: Floor, cup: Cup | None = None) -> None:
    """A made-up plan, on which its rooms lie in the order of their numbers."""
    rooms = rooms_on(tx, floor.locale_id, floor.level)
    save_plan(tx, floor, made_up(tx, tx.get(Locale, floor.locale_id), floor.level, len(rooms), cup))
    tx.execute_many("UPDATE room SET area = ? WHERE id = ?", [(area, room.id) for area, room in enumerate(rooms, 1)])
