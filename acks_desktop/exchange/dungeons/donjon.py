"""donjon's random dungeons. Its text is for another game, so it is kept as notes."""

import re
from typing import Any

from pydantic import Field

from acks_desktop.exchange.dungeons.level import Level, Loose, Place, Unusable, check_size
from acks_desktop.rules.floor_plans.keys import KeyedRoom
from acks_desktop.rules.floor_plans.plan import CORRIDOR, OPENING, Door, Feature, FloorPlan, Square, beside

_DOORS = {  # the first that a cell has counts
    "secret": Door(is_secret=True),
    "portcullis": Door("portcullis", "stuck"),
    "locked": Door(state="locked"),
    "trapped": Door(),
    "door": Door(),
    "arch": OPENING,
}
_PARTS = {"room_features": "", "monster": "Monsters: ", "trap": "Trap: ", "hidden_treasure": "Hidden: "}
_IS_A_TRAP = re.compile(r"DC \d+ to (find|disable)")


class _Cell(Loose):
    col: Place
    row: Place


class _Contents(Loose):
    detail: dict[str, str | list[str] | None] = Field(default_factory=dict)


class _Room(Loose):
    id: int = Field(ge=1, le=9999)
    contents: _Contents = Field(default_factory=lambda: _Contents())


class _CorridorFeature(Loose):
    detail: str
    marks: list[_Cell] = Field(default_factory=list)


class _Settings(Loose):
    name: str = ""
    n_rows: Place | None = None
    n_cols: Place | None = None


class _File(Loose):
    cells: list[list[int]]
    cell_bit: dict[str, int]
    rooms: list[_Room | None]
    settings: _Settings = Field(default_factory=lambda: _Settings())
    details: dict[str, Any] = Field(default_factory=dict)
    corridor_features: dict[str, _CorridorFeature] = Field(default_factory=dict)
    wandering_monsters: dict[str, str] = Field(default_factory=dict)


def read(data: dict[str, object]) -> Level:
    file = _File.model_validate(data)
    bits = file.cell_bit
    if not (bits.get("room_id", 0) > 0 and "corridor" in bits):
        raise Unusable("is damaged: it does not say what its cells mean.")
    check_size(max(map(len, file.cells), default=0), len(file.cells))
    cells = {(x, y): cell for y, row in enumerate(file.cells) for x, cell in enumerate(row) if cell}
    plan = FloorPlan()
    any_door = sum(bits.get(name, 0) for name in _DOORS)
    for square, cell in cells.items():
        area = (cell & bits["room_id"]) // (bits["room_id"] & -bits["room_id"])
        if area or cell & (bits["corridor"] | any_door):
            plan.areas[square] = area
    check_size(0, 0, len(plan.areas))
    doorways = {square: cell for square, cell in cells.items() if cell & any_door}
    for square, cell in doorways.items():
        _add_door(plan, square, cell, bits)
    _add_corridor_features(plan, file)
    for square, cell in cells.items():
        for name, stairs in (("stair_up", Feature("up")), ("stair_down", Feature("down"))):
            if cell & bits.get(name, 0):
                plan.features[square] = stairs
    plan.tidy()
    rooms = [KeyedRoom(room.id, "", _text_of(room)) for room in file.rooms if room]
    notes = sum(bool(room.text) for room in rooms) + len(file.corridor_features)
    remarks = ["Its monsters, traps and treasure are for another game, and are kept as notes."] if notes else []
    return Level(file.settings.name, plan, rooms, len(doorways), notes, _description(file), remarks=remarks)


def _add_door(plan: FloorPlan, square: Square, cell: int, bits: dict[str, int]) -> None:
    """A door has a cell to itself, between two rooms or between a room and a corridor."""
    door = next(door for name, door in _DOORS.items() if cell & bits.get(name, 0))
    for other in beside(square):
        if plan.areas.get(other, CORRIDOR) != CORRIDOR:
            plan.join(square, other, door)
            door = OPENING
    if cell & bits.get("trapped", 0):
        plan.features[square] = Feature("trap", "A trapped door")


def _add_corridor_features(plan: FloorPlan, file: _File) -> None:
    """Their places leave out the margin that the cells have all round."""
    settings = file.settings
    down = (len(file.cells) - settings.n_rows) // 2 if settings.n_rows else 0
    across = (len(file.cells[0]) - settings.n_cols) // 2 if settings.n_cols and file.cells else 0
    for feature in file.corridor_features.values():
        text = " ".join(feature.detail.split())
        for mark in feature.marks:
            plan.features[mark.col + across, mark.row + down] = Feature(
                "trap" if _IS_A_TRAP.search(text) else "note", text
            )


def _text_of(room: _Room) -> str:
    lines = []
    for part, detail in room.contents.detail.items():
        said = [detail] if isinstance(detail, str) else [each for each in detail or () if each != "--"]
        if said:
            lines.append(_PARTS.get(part, "") + " ".join(". ".join(said).split()))
    return "\n".join(lines)


def _description(file: _File) -> str:
    details = (f"{name.capitalize()}: {' '.join(str(text).split())}" for name, text in file.details.items() if text)
    wandering = (f"Wandering, {roll}: {text}" for roll, text in file.wandering_monsters.items())
    return "\n".join([*details, *wandering])
