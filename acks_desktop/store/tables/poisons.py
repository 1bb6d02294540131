"""Poison that is being made, or is on a weapon."""

from acks_desktop.store.tables.row import Row, owned_by, table_args


class PoisonWork(Row, table=True):
    __table_args__ = table_args()

    character_id: int = owned_by("character")
    poison: str
    task: str
    due_day: int


class Coating(Row, table=True):
    """A dose on a melee weapon, or on some missiles."""

    __table_args__ = table_args()

    character_id: int = owned_by("character")
    poison: str
    weapon: str
    day: int
    hits: int = 0
    missiles: int | None = None
