"""The floor plans of dungeons."""

from typing import Any

from sqlalchemy import UniqueConstraint

from acks_desktop.store.tables.row import Row, json_column, owned_by, table_args


class Floor(Row, table=True):
    """One level's squares. A level that has no row yet has the plan that its dungeon's seed gives."""

    __table_args__ = table_args(UniqueConstraint("locale_id", "level"), level="level > 0")
    __read_on_use__ = ("layout",)

    locale_id: int = owned_by("locale")
    level: int
    layout: dict[str, Any] = json_column(dict)


class Doorway(Row, table=True):
    """On the east or the south side of a square. It has a row of its own, since play changes it."""

    __table_args__ = table_args()

    floor_id: int = owned_by("floor")
    x: int
    y: int
    is_south: bool
    kind: str
    state: str
    is_secret: bool = False
    is_found: bool = False


class Explored(Row, table=True):
    """The squares of a level that the players have seen."""

    __table_args__ = table_args()

    floor_id: int = owned_by("floor", unique=True)
    runs: list[list[int]] = json_column(list)  # each is x, y and how many squares eastward


class FloorPicture(Row, table=True):
    """A module's map, to outline. Its place is in squares."""

    __table_args__ = table_args(width="width > 0")

    floor_id: int = owned_by("floor", unique=True)
    digest: str  # see store/pictures.py
    across: float = 0
    down: float = 0
    width: float
