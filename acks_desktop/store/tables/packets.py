"""How things stood as each month began, for the players' letters."""

from sqlmodel import Field

from acks_desktop.store.tables.row import Row, table_args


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
