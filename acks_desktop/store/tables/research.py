"""Casters' queues of research, and what a caster keeps and builds for it."""

from typing import Any

from sqlmodel import Field

from acks_desktop.store.tables.row import Row, json_column, owned_by, refers_to, secret, table_args

OPEN_STATES = ("queued", "working", "held", "paused")


class Project(Row, table=True):
    """A project is paid for when it first starts. One that is held has done its days, and waits to make its throw."""

    __table_args__ = table_args(
        state="state IN ('queued', 'working', 'held', 'paused', 'succeeded', 'failed', 'cancelled')",
        due="(state = 'working') = (due_day IS NOT NULL) AND (state = 'working') = (since_day IS NOT NULL)",
        size="spell_level >= 0 AND cost >= 0 AND days_done BETWEEN 0 AND days",
        means="precious >= 0 AND components >= 0 AND power >= 0 AND repeats >= 0",
    )
    __secrets__ = (secret("monster", when="NOT revealed"),)

    caster_id: int = owned_by("character")
    owner_id: int = owned_by("character")  # who pays and keeps the result: an assistant's master, or else the caster
    position: int = 0
    kind: str
    name: str
    design: dict[str, Any] = json_column(dict)  # empty for a study, which changes the repertoire without a throw
    spell_id: int | None = None  # of a study: the known spell, and the one that it replaces
    replaces_id: int | None = None
    spell_level: int = 0

    pattern: str = ""  # "formula" or "sample"
    given_pattern: str | None = None  # the judge's word on it, whatever the owner has
    cost: int = 0
    days: float = 0  # to the half day
    given_cost: int | None = None
    given_days: int | None = None
    precious: int = 0
    modifier: int = 0
    repeats: int = 0
    own_dice: bool = False

    components: int = 0  # by XP value
    monster: str = ""  # whose parts: a key, a name or "any"; empty until it is drawn by lot
    revealed: bool = True  # whether the caster knows that yet
    power_use: str = ""  # "components" or "materials", if it serves a deity
    power: int = 0

    state: str = Field(default="queued", index=True)
    awaits: str = ""  # what it was paused for want of, which other work was to supply
    paid: bool = False
    days_done: float = 0  # before `since_day`
    since_day: int | None = None
    due_day: int | None = Field(default=None, index=True)
    reveal_day: int | None = Field(default=None, index=True)
    power_day: int | None = Field(default=None, index=True)
    ended_day: int | None = None
    spare: bool = False  # it ended at noon, and the afternoon has not gone to the next project
    outcome: str = ""


class Component(Row, table=True):
    """The parts of some monsters of one kind."""

    __table_args__ = table_args(size="number > 0 AND xp_each > 0")

    character_id: int = owned_by("character")
    monster_key: str = ""
    name: str
    xp_each: int
    abilities: int = 0
    number: int


class Formula(Row, table=True):
    """How to make an item or a construct, or how to cast a ritual."""

    __table_args__ = table_args(kind="kind IN ('item', 'construct', 'ritual')")

    character_id: int = owned_by("character")
    kind: str
    name: str
    design: dict[str, Any] = json_column(dict)
    is_sample: bool = False
    monster: str = ""  # whose parts it calls for


class Creature(Row, table=True):
    """A construct, crossbreed or undead, on its maker's roster."""

    __table_args__ = table_args()

    character_id: int = owned_by("character")
    kind: str
    name: str
    monster: dict[str, Any] = json_column(dict)
    hp: int
    attitude: str


class Congregation(Row, table=True):
    """A divine caster's sources of power."""

    __table_args__ = table_args(size="congregants >= 0 AND missionaries >= 0 AND works >= 0")

    character_id: int = owned_by("character", unique=True)
    congregants: int = 0
    realm_id: int | None = refers_to("domain")  # where they live
    domain_id: int | None = refers_to("domain")  # that the caster rules or advises, and whose people pray
    pays_upkeep: bool = True
    charity_days: int = 0  # each month
    missionaries: int = 0  # their wages, each month
    works: int = 0  # the value of this month's buildings and other deeds
    sacrifices: int = 0  # on `sacrifice_day`
    sacrifice_day: int = 0


class Sanctum(Row, table=True):
    __table_args__ = table_args()

    character_id: int = owned_by("character", unique=True)
    intake_day: int


class Student(Row, table=True):
    """A normal man in a sanctum, who has yet to face the trial. One who passes joins the roster as a follower."""

    __table_args__ = table_args()

    character_id: int = owned_by("character")  # the master
    name: str
    sex: str
    intelligence: int
    trial_day: int


class SanctumDungeon(Row, table=True):
    """A dungeon that is dug to lure monsters. It outlives its maker, but not its domain."""

    __table_args__ = table_args(size="rooms > 0 AND cost >= 0 AND bait >= 0")

    character_id: int | None = refers_to("character")
    domain_id: int = owned_by("domain")
    name: str
    terrain: str
    rooms: int
    cost: int
    finished: bool
    due_day: int  # when it is finished, or after that its next encounter throw
    bait: int = 0  # treasure that no monster has claimed
    hired: bool = False  # its monsters serve as the garrison


class Denizen(Row, table=True):
    """One lair of a dungeon."""

    __table_args__ = table_args(size="number > 0 AND treasure >= 0")
    __unsearched__ = "The name is that of a kind of monster, which the Library has."

    dungeon_id: int = owned_by("sanctumdungeon")
    monster_key: str
    name: str
    number: int
    xp_each: int
    abilities: int
    alignment: str
    treasure: int = 0
    standing: str = "lair"  # or "master", over another's lair; or "waiting" for the judge to say whether it stays
