"""Watabou's One Page Dungeon. A rectangle of one square is a doorway or a bit of passage, and any other is a room."""

from math import floor

from pydantic import Field

from acks_desktop.exchange.dungeons.level import Level, Loose, Place, Position, Unusable, check_size
from acks_desktop.rules.floor_plans.keys import KeyedRoom
from acks_desktop.rules.floor_plans.plan import CORRIDOR, OPENING, Bounds, Door, Feature, FloorPlan

_DOORS = {
    1: Door(),
    4: Door("portcullis", "stuck"),
    5: Door(),
    6: Door(is_secret=True),
    7: Door(state="locked"),
}
_STAIRS = {3: Feature("up"), 8: Feature("down"), 9: Feature("steps")}


class _Square(Loose):
    x: Place
    y: Place


class _Rect(_Square):
    w: int = Field(ge=1, le=10_000)
    h: int = Field(ge=1, le=10_000)
    rotunda: bool = False

    @property
    def bounds(self) -> Bounds:
        return Bounds(self.x, self.y, self.x + self.w, self.y + self.h)


class _Door(_Square):
    dir: _Square
    type: int = 0


class _Point(Loose):
    x: Position
    y: Position


class _Note(Loose):
    text: str
    pos: _Point


class _File(Loose):
    title: str = ""
    story: str = ""
    rects: list[_Rect]
    doors: list[_Door] = Field(default_factory=list)
    notes: list[_Note] = Field(default_factory=list)
    columns: list[_Point] = Field(default_factory=list)
    water: list[_Square] = Field(default_factory=list)


def read(data: dict[str, object]) -> Level:
    file = _File.model_validate(data)
    if not file.rects:
        raise Unusable("has no rooms.")
    whole = Bounds.of(
        corner for each in file.rects for corner in (each.bounds[:2], (each.x + each.w - 1, each.y + each.h - 1))
    )
    check_size(whole.width, whole.height, sum(each.w * each.h for each in file.rects))
    plan = FloorPlan()
    names: dict[int, str] = {}
    for rect in file.rects:
        area = CORRIDOR if rect.w * rect.h == 1 else len(names) + 1
        if area != CORRIDOR:
            names[area] = "Passage" if min(rect.w, rect.h) == 1 else "Round room" if rect.rotunda else ""
        if area != CORRIDOR and rect.rotunda:
            plan.round_areas.add(area)
        plan.areas.update(dict.fromkeys(rect.bounds.squares(), area))
    plan.features = {(each.x, each.y): Feature("water") for each in file.water}
    plan.features |= {(floor(each.x), floor(each.y)): Feature("column") for each in file.columns}
    for door in file.doors:
        _add_door(plan, door)
    texts = _notes_by_area(plan, file.notes)
    plan.tidy()
    rooms = [KeyedRoom(area, name, "\n".join(texts.get(area, ()))) for area, name in names.items()]
    description = "\n".join([file.story, *texts.get(CORRIDOR, ())]).strip()
    return Level(file.title, plan, rooms, len(file.doors), len(file.notes), description)


def _add_door(plan: FloorPlan, door: _Door) -> None:
    square = (door.x, door.y)
    if abs(door.dir.x) + abs(door.dir.y) != 1 or square not in plan.areas:
        raise Unusable(f"is damaged: the door at {door.x}, {door.y} is in no doorway.")
    sides = [(door.x + door.dir.x * way, door.y + door.dir.y * way) for way in (-1, 1)]
    for side, way in zip(
        [each for each in sides if each in plan.areas], (_DOORS.get(door.type, OPENING), OPENING), strict=False
    ):
        if way != OPENING or tuple(sorted((square, side))) not in plan.doors:
            plan.join(square, side, way)
    if door.type in _STAIRS:
        plan.features[square] = _STAIRS[door.type]


def _notes_by_area(plan: FloorPlan, notes: list[_Note]) -> dict[int, list[str]]:
    """One in a passage is put on its square. One that is on no floor at all is given to the corridors' area."""
    found: dict[int, list[str]] = {}
    for note in notes:
        square = (floor(note.pos.x), floor(note.pos.y))
        if plan.areas.get(square) == CORRIDOR and square not in plan.features:
            plan.features[square] = Feature("note", note.text)
        else:
            found.setdefault(plan.areas.get(square, CORRIDOR), []).append(note.text)
    return found
