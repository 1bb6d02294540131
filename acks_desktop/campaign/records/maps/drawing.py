"""A whole map that is not yet in a campaign, as an importer or a generator makes one."""

from dataclasses import dataclass, field
from typing import NamedTuple

from acks_desktop.core.hexes import Cell, Grid


class Spot(NamedTuple):
    """A site."""

    cell: Cell
    kind: str
    name: str = ""
    secret: bool = False  # for the judge only


class Caption(NamedTuple):
    cell: Cell
    text: str
    secret: bool = False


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
