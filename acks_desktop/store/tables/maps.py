"""Hex maps. Hexes go by the column and row that the judge's own map prints."""

from sqlalchemy import UniqueConstraint

from acks_desktop.core.hexes import Cell, Grid
from acks_desktop.store.tables.row import Row, json_column, refers_to, table_args


class HexMap(Row, table=True):
    __table_args__ = table_args(size="columns > 0 AND rows > 0 AND miles > 0")

    name: str
    first_column: int = 1
    first_row: int = 1
    columns: int
    rows: int
    pointy: bool = False
    shift_even: bool = True
    miles: float = 6

    @property
    def grid(self) -> Grid:
        return Grid(self.pointy, self.shift_even)

    def holds(self, cell: Cell) -> bool:
        return 0 <= cell[0] - self.first_column < self.columns and 0 <= cell[1] - self.first_row < self.rows


class TerrainBlock(Row, table=True):
    """A square of terrain codes, a byte for each hex, column by column. A missing block is blank."""

    __table_args__ = table_args(UniqueConstraint("map_id", "across", "down"))

    map_id: int = refers_to("hexmap")
    across: int
    down: int
    codes: bytes


class OnHex(Row):
    map_id: int = refers_to("hexmap")
    col: int
    row: int


class Claim(OnHex, table=True):
    __table_args__ = table_args(UniqueConstraint("map_id", "col", "row"))

    domain_id: int = refers_to("domain")


class Site(OnHex, table=True):
    __table_args__ = table_args()

    kind: str
    name: str = ""


class MapLabel(OnHex, table=True):
    __table_args__ = table_args()

    text: str


class HexNote(OnHex, table=True):
    __table_args__ = table_args(UniqueConstraint("map_id", "col", "row"))

    text: str


class MapPath(Row, table=True):
    """A river, road or the like, through hexes that each touch the last."""

    __table_args__ = table_args()

    map_id: int = refers_to("hexmap")
    kind: str
    name: str = ""
    cells: list[list[int]] = json_column(list)
