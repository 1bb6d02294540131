"""Poison that is being made."""

from acks_desktop.store.tables.row import Row, owned_by, table_args


class PoisonWork(Row, table=True):
    __table_args__ = table_args()

    character_id: int = owned_by("character")
    poison: str
    task: str
    due_day: int
