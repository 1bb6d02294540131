"""Casters' queues of research."""

from acks_desktop.store.tables.row import Row, refers_to, table_args

OPEN_STATES = ("queued", "working", "paused")


class Project(Row, table=True):
    """A project is paid for when it first starts. While it is working, only `due_day` says how far it has come."""

    __table_args__ = table_args(
        state="state IN ('queued', 'working', 'paused', 'succeeded', 'failed', 'cancelled')",
        due="(state = 'working') = (due_day IS NOT NULL)",
        size="spell_level > 0 AND cost >= 0 AND days_done BETWEEN 0 AND days",
    )

    caster_id: int = refers_to("character")
    position: int
    kind: str = "spell"  # or a study, which changes the repertoire without a throw
    spell_id: int | None = None  # of a study: the known spell, and the one that it replaces
    replaces_id: int | None = None
    name: str
    spell_key: str = ""  # empty for a spell that the lists lack
    spell_level: int
    is_new: bool = False
    description: str = ""
    cost: int
    days: int
    days_done: int = 0
    paid: bool = False
    state: str = "queued"
    due_day: int | None = None
    ended_day: int | None = None
    outcome: str = ""


class Component(Row, table=True):
    """The parts of some monsters of one kind."""

    __table_args__ = table_args(size="number > 0 AND xp_each > 0")

    character_id: int = refers_to("character")
    monster_key: str = ""
    name: str
    xp_each: int
    abilities: int = 0
    number: int
