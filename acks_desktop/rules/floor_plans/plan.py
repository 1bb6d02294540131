"""One level's floor, on squares. Walls are not kept: they stand wherever two squares are not open to each other."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

Square = tuple[int, int]
Edge = tuple[Square, Square]  # two squares side by side, the upper or the left one first
DoorKind = Literal["opening", "door", "portcullis"]
DoorState = Literal["closed", "open", "stuck", "locked"]
FeatureKind = Literal["up", "down", "steps", "trap", "column", "water", "note"]
CORRIDOR = 0  # the area of any square that is in no room
LONGEST_SIDE = 400  # squares
MOST_SQUARES = 40_000
COMPASS: dict[Square, str] = {(0, -1): "north", (1, 0): "east", (0, 1): "south", (-1, 0): "west"}


class Door(NamedTuple):
    kind: DoorKind = "door"
    state: DoorState = "closed"
    is_secret: bool = False
    is_found: bool = False

    @property
    def is_hidden(self) -> bool:
        return self.is_secret and not self.is_found

    @property
    def bars_the_way(self) -> bool:
        """A door that is only closed is opened in passing."""
        return self.is_hidden or (self.kind != "opening" and self.state in ("stuck", "locked"))

    @property
    def can_be_seen_through(self) -> bool:
        return not self.is_hidden and (self.kind != "door" or self.state == "open")

    @property
    def words(self) -> str:
        if self.kind == "opening" and not self.is_secret:
            return "opening"
        state = "" if self.state == "closed" else f"{self.state} "
        if self.is_secret:
            return f"{state}secret door{' (found)' if self.is_found else ''}"
        return f"{state}{self.kind}"


OPENING = Door("opening", "open")


class Feature(NamedTuple):
    kind: FeatureKind
    text: str = ""
    state: str = ""  # of a trap: "found", "disarmed" or "sprung"


class Bounds(NamedTuple):
    """The right and the bottom are just outside."""

    left: int
    top: int
    right: int
    bottom: int

    @classmethod
    def of(cls, squares: Iterable[Square]) -> "Bounds":
        across, down = zip(*(list(squares) or [(0, 0)]), strict=True)
        return cls(min(across), min(down), max(across) + 1, max(down) + 1)

    @property
    def width(self) -> int:
        return self.right - self.left

    @property
    def height(self) -> int:
        return self.bottom - self.top

    def squares(self) -> list[Square]:
        return [(x, y) for y in range(self.top, self.bottom) for x in range(self.left, self.right)]


def edge_between(one: Square, other: Square) -> Edge:
    return (one, other) if one < other else (other, one)


def beside(square: Square) -> list[Square]:
    x, y = square
    return [(x + across, y + down) for across, down in COMPASS]


@dataclass
class FloorPlan:
    """Squares of one area are open to each other, and so are any two rough ones, unless a wall or a door is between."""

    areas: dict[Square, int] = field(default_factory=dict)  # every square of floor
    rough: set[Square] = field(default_factory=set)  # of natural rock
    round_areas: set[int] = field(default_factory=set)
    walls: set[Edge] = field(default_factory=set)
    doors: dict[Edge, Door] = field(default_factory=dict)
    features: dict[Square, Feature] = field(default_factory=dict)
    feet: int = 10  # to a square

    def is_open(self, one: Square, other: Square) -> bool:
        """With neither a wall nor a door between them."""
        edge = edge_between(one, other)
        if one not in self.areas or other not in self.areas or edge in self.walls or edge in self.doors:
            return False
        return self.areas[one] == self.areas[other] or (one in self.rough and other in self.rough)

    def ways_from(self, square: Square) -> Iterator[tuple[Square, Door | None]]:
        for other in beside(square):
            if door := self.doors.get(edge_between(square, other)):
                yield other, door
            elif self.is_open(square, other):
                yield other, None

    def rooms(self) -> dict[int, list[Square]]:
        found = defaultdict(list)
        for square, area in self.areas.items():
            if area != CORRIDOR:
                found[area].append(square)
        return dict(found)

    def stairs(self, kind: FeatureKind) -> list[Square]:
        return sorted(square for square, feature in self.features.items() if feature.kind == kind)

    @property
    def entrance(self) -> Square | None:
        """Its first stair up, or else its first room, or else any square."""
        first_room = min(self.rooms().items(), default=None)
        ways_in = self.stairs("up") or ([middle_of(first_room[1])] if first_room else sorted(self.areas))
        return ways_in[0] if ways_in else None

    def join(self, one: Square, other: Square, door: Door = OPENING) -> None:
        """Where they are already open to each other, an opening is not needed."""
        edge = edge_between(one, other)
        self.walls.discard(edge)
        self.doors.pop(edge, None)
        if door != OPENING or not self.is_open(one, other):
            self.doors[edge] = door

    def tidy(self) -> None:
        """Drop whatever no longer has floor under it."""
        floor = self.areas.keys()
        self.rough &= floor
        self.round_areas &= set(self.areas.values())
        self.walls = {edge for edge in self.walls if floor >= set(edge)}
        self.doors = {edge: door for edge, door in self.doors.items() if floor >= set(edge)}
        self.features = {square: each for square, each in self.features.items() if square in floor}


def middle_of(squares: list[Square]) -> Square:
    """The one nearest to their centre."""
    x = sum(each[0] for each in squares) / len(squares)
    y = sum(each[1] for each in squares) / len(squares)
    return min(squares, key=lambda each: ((each[0] - x) ** 2 + (each[1] - y) ** 2, each))
