"""Universal VTT: a picture, with lines for walls and doors. Rooms are whatever those lines enclose."""

import base64
import binascii
from collections.abc import Iterator
from itertools import pairwise
from math import ceil, floor

from pydantic import Field

from acks_desktop.exchange.dungeons.level import Level, Loose, Picture, Position, Unusable, check_size
from acks_desktop.rules.floor_plans.keys import KeyedRoom
from acks_desktop.rules.floor_plans.plan import CORRIDOR, Bounds, Door, Edge, FloorPlan, Square
from acks_desktop.rules.floor_plans.routes import distances

FEET = 5
MOST_LINES = 100_000
_MOST_CROSSINGS = 1_000_000
_OFF_CENTRE = 0.5 + 1e-4  # so that a line through the very middle of a square falls to one side of it


class _Point(Loose):
    x: Position
    y: Position


class _Resolution(Loose):
    map_origin: _Point
    map_size: _Point


class _Portal(Loose):
    bounds: tuple[_Point, _Point]
    closed: bool = True


class _File(Loose):
    resolution: _Resolution
    line_of_sight: list[list[_Point]] = Field(default_factory=list)
    portals: list[_Portal] = Field(default_factory=list)
    image: str = ""


def read(data: dict[str, object]) -> Level:
    file = _File.model_validate(data)
    origin, size = file.resolution.map_origin, file.resolution.map_size
    ground = Bounds(floor(origin.x), floor(origin.y), ceil(origin.x + size.x), ceil(origin.y + size.y))
    if min(ground.width, ground.height) < 1:
        raise Unusable("has no squares.")
    check_size(ground.width, ground.height, ground.width * ground.height)
    lines = [line for points in file.line_of_sight for line in pairwise(points)]
    _check_length([*lines, *(portal.bounds for portal in file.portals)])
    plan = FloorPlan(areas=dict.fromkeys(ground.squares(), CORRIDOR), feet=FEET)
    plan.walls = {edge for line in lines for edge in _crossed(*line)}
    for portal in file.portals:
        plan.doors |= dict.fromkeys(_crossed(*portal.bounds), Door(state="closed" if portal.closed else "open"))
    plan.walls -= plan.doors.keys()
    plan.tidy()
    _find_rooms(plan, ground)
    rooms = [KeyedRoom(area, "", "") for area in sorted(plan.rooms())]
    remarks = [f"Its squares are taken to be {FEET}′, and its rooms are what its walls enclose."]
    return Level("", plan, rooms, len(file.portals), 0, picture=_picture(file), remarks=remarks)


def _check_length(lines: list[tuple[_Point, _Point]]) -> None:
    length = sum(abs(start.x - end.x) + abs(start.y - end.y) for start, end in lines)
    if len(lines) > MOST_LINES or length > _MOST_CROSSINGS:
        raise Unusable(f"has too many walls: the most is {MOST_LINES:,} lines, of {_MOST_CROSSINGS:,} squares in all.")


def _crossed(start: _Point, end: _Point) -> Iterator[Edge]:
    """The steps between two squares' middles that the line cuts."""
    for row, x in _passing(start.y, end.y, start.x, end.x):
        yield (x, row), (x + 1, row)
    for column, y in _passing(start.x, end.x, start.y, end.y):
        yield (column, y), (column, y + 1)


def _passing(first: float, last: float, first_across: float, last_across: float) -> Iterator[tuple[int, int]]:
    """Each row or column whose middle it passes, and the square before the place where it does."""
    for line in range(ceil(min(first, last) - _OFF_CENTRE), ceil(max(first, last) - _OFF_CENTRE)):
        part = (line + _OFF_CENTRE - first) / (last - first)
        yield line, floor(first_across + part * (last_across - first_across) - _OFF_CENTRE)


def _find_rooms(plan: FloorPlan, ground: Bounds) -> None:
    """What has no door and runs off the picture is solid rock. What is nowhere two squares wide is a corridor."""
    regions: list[set[Square]] = []
    met: set[Square] = set()
    for square in plan.areas:
        if square not in met:
            regions.append(set(distances(plan, square, lambda _: False)))
            met |= regions[-1]
    doorsteps = {square for edge in plan.doors for square in edge}
    inner = set(Bounds(ground.left + 1, ground.top + 1, ground.right - 1, ground.bottom - 1).squares())
    kept = [each for each in regions if each <= inner or each & doorsteps] or regions
    plan.areas = {}
    rooms = 0
    for region in kept:
        is_wide = any({(x + 1, y), (x, y + 1), (x + 1, y + 1)} <= region for x, y in region)
        is_room = is_wide and (region <= inner or len(kept) == 1 or not any(each <= inner for each in kept))
        rooms += is_room
        plan.areas.update(dict.fromkeys(sorted(region), rooms if is_room else CORRIDOR))
    plan.tidy()


def _picture(file: _File) -> Picture | None:
    try:
        content = base64.b64decode(file.image, validate=True)
    except (binascii.Error, ValueError):
        raise Unusable("is damaged: its picture cannot be unpacked.") from None
    origin = file.resolution.map_origin
    return Picture(content, origin.x, origin.y, file.resolution.map_size.x) if content else None
