"""Syndicates, their members, and what comes of their hijinks."""

from typing import Any

from sqlmodel import Field

from acks_desktop.store.tables.row import Row, json_column, owned_by, refers_to, secret, table_args


class Syndicate(Row, table=True):
    """One with `members` is untended: a line of figures that the month passes by.

    Whose underboss its boss is follows from who employs him, so a henchman who leaves takes his syndicate along.
    """

    __table_args__ = table_args(size="members >= 0 AND hideout >= 0 AND building >= 0")

    name: str
    market_id: int | None = refers_to("market")
    boss_id: int | None = refers_to("character")
    boss_name: str = ""  # these three are of a boss who is not, or no longer, on the roster
    boss_level: int = 0
    boss_charisma: int = 0
    members: int = Field(default=0, index=True)
    independent: bool = False
    hideout: int = 0
    building: int = 0  # what is added to the hideout on `built_day`
    built_day: int | None = Field(default=None, index=True)
    follower_level: int = 0  # the boss's level when followers last came
    attorney: int = 0  # these four are the standing defence
    bribe: int = 0
    payment: str = "fine"
    interpleader_id: int | None = refers_to("character")
    strain: int | None = None  # the modifier of a loyalty roll that the underboss owes
    abandoned: int = 0  # members left to their fate since loyalty was last tested


class Crew(Row, table=True):
    """Members who are alike and have the same orders, or one member. A roster character's own class and level count."""

    __table_args__ = table_args(size="level >= 0 AND extra >= 0")
    __secrets__ = (secret("stance"),)

    syndicate_id: int = owned_by("syndicate")
    character_id: int | None = owned_by("character", optional=True, unique=True)
    name: str = ""
    class_key: str
    level: int
    xp: list[int] = json_column(list)  # of each who is not in custody
    wage: int | None = None  # if not the usual one
    marks: str = ""  # the keys of lasting penalties, between spaces
    stance: str = ""  # "betray" or "elan", after a change in management
    by_table: bool = False
    hijink: str = ""
    extra: int = 0
    goods: str = ""
    victim_level: int | None = None
    victim: str = ""
    domain_id: int | None = refers_to("domain")  # that they work against
    patron_id: int | None = refers_to("character")  # a boss further up, who gives these orders


class Haul(Row, table=True):
    """One crew's month."""

    __table_args__ = table_args()

    syndicate_id: int = owned_by("syndicate")
    month: int
    who: str
    hijink: str  # empty if they were idle, or went by the table
    by_table: bool
    members: int
    target: int
    throws: bytes
    successes: int
    caught: int
    take: int
    wages: int
    jobs: list[Any] = json_column(list)  # for each success: the take, and how it came about


class Arrest(Row, table=True):
    """Until the verdict the prisoner is out of his crew, and his XP is kept here."""

    __table_args__ = table_args()

    syndicate_id: int = owned_by("syndicate")
    crew_id: int | None = owned_by("crew", optional=True)  # None once it is settled
    patron_id: int | None = refers_to("character")
    who: str
    xp: int
    charge: str
    day: int
    verdict: str = ""
    roll: list[Any] = json_column(list)  # the parts of the adjusted roll: a label and a number each
    sentence: str = ""
    costs: int = 0
    fine: int = 0
    damages: int = 0


class TreasureLead(Row, table=True):
    """A hoard that a member has found a map to. Its site may since have been rubbed out."""

    __table_args__ = table_args()

    syndicate_id: int = owned_by("syndicate")
    patron_id: int | None = refers_to("character")
    finder: str
    crew_id: int
    value: int
    miles: int
    site_id: int | None = None
