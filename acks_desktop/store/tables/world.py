"""What a generated world has beyond its map and domains: seats, minor people, regions and dungeons."""

from typing import Any

from sqlalchemy import JSON, Index
from sqlmodel import Field

from acks_desktop.store.tables.maps import OnHex
from acks_desktop.store.tables.row import Row, json_column, owned_by, refers_to, secret, secret_rows, table_args


class Seat(OnHex, table=True):
    """Where a domain's stronghold stands. Domains that are smaller than a hex share one, and only one claims it."""

    __table_args__ = table_args(Index(None, "map_id", "col", "row"))

    domain_id: int = owned_by("domain", unique=True)


class Region(OnHex, table=True):
    """A part of a map that is stocked for play, from its top left hex."""

    __table_args__ = table_args()
    __unsearched__ = "Its map and its places are found."

    name: str
    columns: int
    rows: int


class Locale(Row, table=True):
    """A point of interest. A lair that is on no map is dynamic: it is placed when it is found."""

    __table_args__ = table_args()
    __secrets__ = (secret_rows("kind NOT IN ('start', 'settlement')"), secret("description"))

    kind: str  # "start", "settlement", "lair", "dungeon" or "great"
    name: str
    form: str = ""  # such as Catacombs, or Small town
    map_id: int | None = refers_to("hexmap", resets={"col": None, "row": None})
    col: int | None = None
    row: int | None = None
    danger: int = 0  # the dungeon level of its first floor
    monster_key: str = ""  # whose lair it is
    families: int = 0  # of a settlement that has no town in the ledger
    description: str = ""


class Room(Row, table=True):
    __table_args__ = table_args(level="level > 0")
    __secrets__ = (secret_rows(),)

    locale_id: int = owned_by("locale")
    level: int
    number: int
    contents: str  # "empty", "monster", "trap" or "unique"
    name: str = ""
    feature: str = ""  # its trap, or what makes it unique
    notes: str = ""
    meeting: dict[str, Any] | None = Field(default=None, sa_type=JSON)
    monsters: str = ""  # these four are the meeting and the treasure in brief, for lists
    xp: int = 0
    riches: str = ""
    value: int = 0
    treasure: dict[str, Any] | None = Field(default=None, sa_type=JSON)
    hoard_id: int | None = None  # that its treasure became when it was entered, which may since have been shared out
    cleared: bool = False
    area: int = 0  # on its level's floor plan, once that is saved; 0 if it is not on it
    trap_state: str = ""  # "found", "disarmed" or "sprung"
    history: list[list[Any]] = json_column(list)  # each is a day, and what happened here
    survivors: dict[str, list[list[int]]] = json_column(dict)  # of fights, by kind: hit points, damage and the day


class Notable(Row, table=True):
    """A domain's ruler, or someone of note in a settlement, who is only a line of figures until opened."""

    __table_args__ = table_args()

    domain_id: int | None = owned_by("domain", optional=True, unique=True)
    locale_id: int | None = owned_by("locale", optional=True)
    character_id: int | None = refers_to("character")
    role: str = ""
    name: str
    sex: str
    class_key: str
    level: int
