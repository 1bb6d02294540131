"""Hex maps. Hexes go by the column and row that the judge's own map prints."""

from typing import Any

from sqlalchemy import JSON, UniqueConstraint
from sqlmodel import Field

from acks_desktop.core.hexes import Cell, Grid, hex_number, parse_hex_number
from acks_desktop.store.tables.row import Row, json_column, owned_by, refers_to, secret_rows, table_args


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
    digits: int = 2  # these three are how a hex's number is printed
    separator: str = ""
    row_first: bool = False
    overlay_col: int = 3  # the hex at the centre of one of the overlay's large hexes
    overlay_row: int = 3

    @property
    def grid(self) -> Grid:
        return Grid(self.pointy, self.shift_even)

    def holds(self, cell: Cell) -> bool:
        return 0 <= cell[0] - self.first_column < self.columns and 0 <= cell[1] - self.first_row < self.rows

    def number(self, cell: Cell) -> str:
        return hex_number(cell, self.digits, self.separator, self.row_first)

    def parse(self, number: str) -> Cell | None:
        return parse_hex_number(number, self.digits, self.separator, self.row_first)


class Block(Row):
    """A square of hexes, a byte for each, column by column. A missing block is all zeros."""

    map_id: int = owned_by("hexmap")
    across: int
    down: int
    codes: bytes


class TerrainBlock(Block, table=True):
    __table_args__ = table_args(UniqueConstraint("map_id", "across", "down"))


class FogBlock(Block, table=True):
    """What the players know of each hex."""

    __table_args__ = table_args(UniqueConstraint("map_id", "across", "down"))


class OwnTerrain(Row, table=True):
    """A terrain that the judge has added. Its fields are those of the terrains in the rules."""

    __table_args__ = table_args(code="code BETWEEN 1 AND 255")
    __unsearched__ = "It is a kind of hex, and no one place."

    code: int = Field(unique=True)
    name: str
    colour: str
    glyph: str
    movement: str
    navigation: str
    distance: str
    encounters: str
    picture: bytes | None = None  # a square PNG, shown in place of the glyph


class Picture(Row, table=True):
    """A PNG or JPEG file to trace."""

    __table_args__ = table_args()

    map_id: int = owned_by("hexmap", unique=True)
    digest: str  # see store/pictures.py


class PicturePlace(Row, table=True):
    """In hexes from the map's top left corner. `cover` is the percentage to which painted terrain hides it."""

    __table_args__ = table_args()

    map_id: int = owned_by("hexmap", unique=True)
    across: float = 0
    down: float = 0
    width: float
    height: float
    cover: int = 60


class OnHex(Row):
    map_id: int = owned_by("hexmap")
    col: int
    row: int


class Claim(OnHex, table=True):
    __table_args__ = table_args(UniqueConstraint("map_id", "col", "row"))

    domain_id: int = owned_by("domain")


class MapIcon(Row, table=True):
    """A picture of the judge's own, for sites."""

    __table_args__ = table_args()
    __unsearched__ = "It is a symbol, and no one place."

    name: str
    picture: bytes  # a square PNG


class Site(OnHex, table=True):
    __table_args__ = table_args()
    __secrets__ = (secret_rows("secret"),)

    kind: str
    name: str = ""
    secret: bool = False
    look: dict[str, Any] | None = Field(default=None, sa_type=JSON)  # of its name, where the judge has styled that
    icon_id: int | None = refers_to("mapicon")
    original_id: int | None = refers_to("site")  # on a detail map: the site that it shows, which has the market


class MapLabel(OnHex, table=True):
    __table_args__ = table_args()
    __secrets__ = (secret_rows("secret"),)

    text: str
    secret: bool = False
    look: dict[str, Any] | None = Field(default=None, sa_type=JSON)


class HexNote(OnHex, table=True):
    __table_args__ = table_args(UniqueConstraint("map_id", "col", "row"))
    __secrets__ = (secret_rows("secret"),)

    text: str
    secret: bool = True


class MapPath(Row, table=True):
    """A river, road or the like, through hexes that each touch the last."""

    __table_args__ = table_args()
    __secrets__ = (secret_rows("secret"),)

    map_id: int = owned_by("hexmap")
    kind: str
    name: str = ""
    cells: list[list[int]] = json_column(list)
    secret: bool = False


class HexDetail(OnHex, table=True):
    __table_args__ = table_args(UniqueConstraint("map_id", "col", "row"))

    classification: str = ""  # where it is not its domain's
    inlets: int = 0  # a bit for each edge by which water cuts into it


class Heraldry(Row, table=True):
    __table_args__ = table_args()

    domain_id: int = owned_by("domain", unique=True)
    colour: str = ""
    arms: dict[str, str] = json_column(dict)


class Area(OnHex):
    """So many columns and rows from a hex. It stays where it is when hexes are moved."""

    columns: int
    rows: int


class Inset(Area, table=True):
    """The part of a map that a detail map shows. The centre of its first hex is that of the detail map's named one."""

    __table_args__ = table_args(finer="times > 1", other="detail_id != map_id")

    detail_id: int = owned_by("hexmap", unique=True)
    detail_col: int
    detail_row: int
    times: float


class PastBorders(Area, table=True):
    """From a month's close until the next row's.

    `holders` is a domain's id for each hex, column by column, in four bytes with the lowest first, compressed by zlib.
    """

    __table_args__ = table_args(UniqueConstraint("map_id", "month"))

    month: int
    holders: bytes


class PastRealms(Row, table=True):
    """Likewise, as compressed JSON: each domain's id, name, liege and classification. It outlives the domains."""

    __table_args__ = table_args()

    month: int = Field(unique=True)
    domains: bytes
