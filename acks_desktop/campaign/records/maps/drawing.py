"""A whole map that is not yet in a campaign, as an importer or a generator makes one."""

from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple
from zlib import crc32

from acks_desktop.core.hexes import Cell, Grid, Point

LONGEST_SIDE = 4000  # hexes
LARGEST_LETTERS = 10  # hexes


class Look(NamedTuple):
    """How the judge has styled a name. What is not given is chosen to suit the zoom and the name's neighbours."""

    size: float = 0  # the height of its letters, in hexes
    angle: float = 0  # degrees clockwise
    curve: float = 0  # the degrees that it turns through, arching upward
    shift: Point | None = None  # from the centre of its hex, in hex sides
    face: str = ""
    colour: str = ""

    @property
    def is_fixed(self) -> bool:
        return bool(self.size or self.angle or self.curve or self.shift)


PLAIN = Look()


class Icon(NamedTuple):
    """A picture of the judge's own, in place of a site's symbol."""

    id: int
    name: str
    picture: bytes  # a square PNG


class Tincture(NamedTuple):
    name: str
    colour: str


TINCTURES = {
    "gules": Tincture("Red", "#b3302b"),
    "azure": Tincture("Blue", "#2f5fa3"),
    "vert": Tincture("Green", "#2f7a45"),
    "sable": Tincture("Black", "#2b2622"),
    "purpure": Tincture("Purple", "#73408c"),
    "or": Tincture("Gold", "#eac04a"),
    "argent": Tincture("Silver", "#f7f4ea"),
}
DIVISIONS = {
    "": "Plain",
    "per_pale": "Halved, side by side",
    "per_fess": "Halved, above and below",
    "quarterly": "Quartered",
    "chief": "A band at the top",
    "pale": "An upright band",
    "fess": "A level band",
    "bend": "A slanting band",
    "chevron": "A chevron",
    "cross": "A cross",
}
CHARGES = ("", "star", "roundel", "lozenge", "crescent", "crown", "tower", "sword", "tree")


class Arms(NamedTuple):
    field: str
    division: str = ""
    second: str = "argent"
    charge: str = ""
    charge_tincture: str = "or"


class Livery(NamedTuple):
    colour: str = ""
    arms: Arms | None = None


class Spot(NamedTuple):
    """A site."""

    cell: Cell
    kind: str
    name: str = ""
    secret: bool = False  # for the judge only
    look: Look = PLAIN
    icon: Icon | None = None


class Caption(NamedTuple):
    cell: Cell
    text: str
    secret: bool = False
    look: Look = PLAIN


class Course(NamedTuple):
    """A river, road or the like, through hexes that each touch the last."""

    kind: str
    name: str
    cells: list[Cell]
    secret: bool = False


class Numbering(NamedTuple):
    """How the judge's paper map prints a hex's column and row: `0102`, `1.2`, or row first."""

    digits: int = 2
    separator: str = ""
    row_first: bool = False


@dataclass
class Drawing:
    grid: Grid = field(default_factory=Grid)
    numbering: Numbering = field(default_factory=Numbering)
    secret_hexes: set[Cell] = field(default_factory=set)  # whose terrain is for the judge only
    terrain: dict[Cell, str] = field(default_factory=dict)  # an empty key is a blank hex
    sites: list[Spot] = field(default_factory=list)
    labels: list[Caption] = field(default_factory=list)
    notes: dict[Cell, str] = field(default_factory=dict)  # for the judge only
    paths: list[Course] = field(default_factory=list)
    inlets: dict[Cell, int] = field(default_factory=dict)  # a bit for each edge by which water cuts into a hex


def through(grid: Grid, kind: str, cell: Cell) -> Point:
    """A river wanders from the centre, always the same way in the same hex, and so stays clear of roads."""
    x, y = grid.centre(cell)
    if kind not in ("river", "canyon"):
        return x, y
    noise = crc32(b"(%d, %d)" % cell)
    return x + (noise % 101 - 50) / 130, y + (noise // 101 % 101 - 50) / 130


def stretches_on(holds: Callable[[Cell], bool], cells: list[Cell], beyond: int = 1) -> list[list[Cell]]:
    """The parts of a path that are on some hexes, each with so many steps beyond them."""
    found = []
    start = 0
    for is_on, run in groupby(cells, holds):
        stop = start + len(list(run))
        if is_on:
            found.append(cells[max(start - beyond, 0) : stop + beyond])
        start = stop
    return [each for each in found if len(each) > 1]


def bent(grid: Grid, course: list[Cell], at: int, to: Cell) -> list[Cell]:
    """With one of its points elsewhere. As many on each side give way as the hexes that it has moved."""
    reach = max(grid.distance(course[at], to), 1)
    before = course[: max(at - reach + 1, 1)] if at else []
    after = course[min(at + reach, len(course) - 1) :] if at < len(course) - 1 else []
    return grid.joined([*before, to, *after])
