"""A level as it is drawn, for the judge or for the players."""

from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from types import SimpleNamespace
from typing import Any, NamedTuple, cast

from acks_desktop.campaign.adventure.floor_plans.keeping import levels_of, made_up, plan_to_read, seen_on
from acks_desktop.campaign.adventure.world.memory import has_a_trap
from acks_desktop.campaign.base.view import View
from acks_desktop.core.errors import Refusal
from acks_desktop.core.names import fold
from acks_desktop.rules.floor_plans.plan import CORRIDOR, FloorPlan, Square
from acks_desktop.rules.floor_plans.routes import Exit, as_explored, exits_from, room_reached_by
from acks_desktop.rules.rulebook import Rulebook
from acks_desktop.rules.world.traps import is_armed
from acks_desktop.store import pictures
from acks_desktop.store.tables.floor_plans import Floor, FloorPicture
from acks_desktop.store.tables.world import Locale, Room

DUNGEON_KINDS = ("great", "dungeon", "lair")
_BRIEFLY = ("id", "number", "name", "area", "contents", "feature", "monsters", "riches", "cleared", "trap_state")


class PlacedRoom(NamedTuple):
    id: int
    number: int
    name: str
    has_monsters: bool
    has_a_trap: bool
    has_treasure: bool


class Backdrop(NamedTuple):
    digest: str
    across: float
    down: float
    width: float


@dataclass
class ShownLevel:
    locale_id: int
    level: int
    title: str
    plan: FloorPlan
    rooms: dict[int, PlacedRoom] = field(default_factory=dict)  # by area
    seen: set[Square] = field(default_factory=set)
    backdrop: Backdrop | None = None
    is_for_players: bool = False
    stashes: tuple[Square, ...] = ()  # where treasure was left

    @cached_property
    def _squares(self) -> dict[int, list[Square]]:
        return self.plan.rooms()

    def area_of(self, room_id: int) -> int | None:
        return next((area for area, room in self.rooms.items() if room.id == room_id), None)

    def exit_in_words(self, way: Exit) -> str:
        """Such as “North: a locked door, and a passage to room 4”."""
        beyond = self.rooms.get(room_reached_by(self.plan, way) or CORRIDOR)
        leads = f"room {beyond.number}" if beyond else ""
        if way.beyond == CORRIDOR:
            leads = f"a passage to {leads}" if leads else "a passage"
        door = way.door.words
        return f"{way.side.capitalize()}: {'an' if door[0] == 'o' else 'a'} {door}, to {leads or 'a bare chamber'}"

    def notes_in(self, area: int | None) -> list[str]:
        """The traps and notes on its squares."""
        features = (each for square, each in self.plan.features.items() if self.plan.areas[square] == area)
        return list(dict.fromkeys(each.text for each in features if each.text))

    def exits_in_words(self, room_id: int) -> list[str]:
        area = self.area_of(room_id)
        stairs = [
            f"Stairs {feature.kind}"
            for square, feature in self.plan.features.items()
            if feature.kind in ("up", "down") and self.plan.areas[square] == area
        ]
        return [*map(self.exit_in_words, exits_from(self.plan, self._squares.get(area or CORRIDOR, ()))), *stairs]


@lru_cache(2000)
def _in_brief(row: tuple[Any, ...], book: Rulebook) -> tuple[int, PlacedRoom]:
    """With its area. Whole rows would take most of the time that a move has."""
    room = cast(Room, SimpleNamespace(**dict(zip(_BRIEFLY, row, strict=True))))
    return room.area, PlacedRoom(
        id=room.id,
        number=room.number,
        name=room.name,
        has_monsters=bool(room.monsters) and not room.cleared,
        has_a_trap=has_a_trap(room, book) and is_armed(room.trap_state),
        has_treasure=bool(room.riches) and not room.cleared,
    )


def level_shown(view: View, locale_id: int, level: int) -> ShownLevel:
    locale = view.get(Locale, locale_id)
    floor = view.first(Floor, locale_id=locale_id, level=level)
    query = f"SELECT {', '.join(_BRIEFLY)} FROM room WHERE locale_id = ? AND level = ? ORDER BY number, id"
    rooms = [_in_brief(row, view.book) for row in view.rows_again(query, locale_id, level)]
    plan = plan_to_read(view, floor) if floor else made_up(view, locale, level, len(rooms))
    areas = set(plan.areas.values()) - {CORRIDOR}
    by_area = dict(rooms) if floor else {area: room for area, (_, room) in enumerate(rooms, 1)}
    placed = {area: room for area, room in by_area.items() if area in areas}
    picture = floor and view.first(FloorPicture, floor_id=floor.id)
    backdrop = Backdrop(picture.digest, picture.across, picture.down, picture.width) if picture else None
    title = f"{locale.name}, level {level}" if len(levels_of(view, locale_id)) > 1 else locale.name
    stashes = tuple(view.rows("SELECT x, y FROM floorstash WHERE floor_id = ?", floor and floor.id))
    return ShownLevel(locale_id, level, title, plan, placed, seen_on(view, floor), backdrop, stashes=stashes)


def as_players_know_it(level: ShownLevel) -> ShownLevel:
    """Only the squares that they have seen, with no key and no picture, which would show the rest."""
    plan = as_explored(level.plan, level.seen)
    return ShownLevel(level.locale_id, level.level, level.title, plan, seen=set(plan.areas), is_for_players=True)


def backdrop_content(view: View, backdrop: Backdrop) -> bytes | None:
    return pictures.content_of(view.db, backdrop.digest)


class ListedDungeon(NamedTuple):
    id: int
    name: str
    levels: int
    rooms: int


def dungeons(view: View) -> list[ListedDungeon]:
    rows = view.rows(
        "SELECT id, name, (SELECT count(*) FROM room WHERE locale_id = locale.id) FROM locale"
        f" WHERE kind IN {DUNGEON_KINDS} ORDER BY id"
    )
    return [ListedDungeon(row_id, name, len(levels_of(view, row_id)), rooms) for row_id, name, rooms in rows]


def dungeon_named(view: View, name: str) -> int:
    found = [each.id for each in dungeons(view) if fold(each.name) == fold(name)]
    if len(found) != 1:
        many = f"{len(found)} dungeons are called “{name}”: rename one." if found else ""
        raise Refusal(many or f"There is no dungeon called “{name}”. `acks list dungeons` names them.")
    return found[0]
