"""The judge's own tables, and what is pinned beside the screens."""

from typing import Any

from sqlmodel import Field

from acks_desktop.store.tables.row import Row, json_column, owned_by, refers_to, secret_rows, table_args


class OwnTable(Row, table=True):
    """It may take the place of the book's encounters: in dungeons, in a terrain, or in an area of a map."""

    __table_args__ = table_args(replaces="replaces IN ('', 'dungeon', 'terrain', 'area')")
    __secrets__ = (secret_rows(),)
    __unsearched__ = "It is found as an entry of the Library."

    name: str
    name_key: str = Field(unique=True)
    dice: str
    entries: list[list[Any]] = json_column(list)  # each is its lowest roll, its highest, and its result
    replaces: str = ""
    locale_id: int | None = refers_to("locale", resets={"replaces": "", "level": None})  # or every dungeon
    level: int | None = None  # or every level
    terrain: str = ""
    map_id: int | None = refers_to("hexmap", resets={"replaces": "", "col": None, "row": None})
    col: int | None = None  # of the area's top left hex
    row: int | None = None
    columns: int = 0
    rows: int = 0


class Pin(Row, table=True):
    """An entry of the Library, one of its tables, or a table of the judge's own."""

    __table_args__ = table_args()
    __unsearched__ = "It only points to an entry of the Library."

    shelf: str
    name: str = ""
    part: str = ""
    table_id: int | None = owned_by("owntable", optional=True)
