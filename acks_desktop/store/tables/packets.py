"""How things stood as each month began, for the players' letters."""

from sqlmodel import Field

from acks_desktop.store.tables.row import Row, owned_by, refers_to, table_args


class Reckoning(Row, table=True):
    """The highest ids of an entry and of a line of the Journal, once the month before had closed."""

    __table_args__ = table_args()

    month: int = Field(unique=True)
    last_entry: int
    last_event: int


class PastXp(Row, table=True):
    """It outlives its character, as a statement does its domain."""

    __table_args__ = table_args()

    month: int = Field(index=True)
    character_id: int
    xp: int


class PastPeople(Row, table=True):
    """As the ruler was told of them, which a later correction does not change."""

    __table_args__ = table_args()

    month: int = Field(index=True)
    domain_id: int = owned_by("domain")
    ruler_id: int | None = refers_to("character")
    families: int
    morale: int


class Letter(Row, table=True):
    """The highest ids of an entry and of a line of the Journal, when a packet was handed over on the 1st."""

    __table_args__ = table_args()

    month: int = Field(index=True)
    player: str  # folded
    last_entry: int
    last_event: int
