"""Wars, armies, battles and sieges, and what befalls a domain from the frontier."""

from typing import Any

from sqlalchemy import UniqueConstraint
from sqlmodel import Field

from acks_desktop.store.tables.maps import OnHex
from acks_desktop.store.tables.row import Row, json_column, owned_by, refers_to, secret, secret_rows, table_args


class War(Row, table=True):
    """Each side is a domain with its vassals."""

    __table_args__ = table_args(UniqueConstraint("attacker_id", "defender_id"), sides="attacker_id != defender_id")

    attacker_id: int = owned_by("domain")
    defender_id: int = owned_by("domain")
    since_day: int


class Army(Row, table=True):
    """A garrison is an army only while it is besieged or in battle. Bandits have the domain that they come from."""

    __table_args__ = table_args(kind="kind IN ('host', 'garrison', 'bandits', 'monsters')", loot="loot >= 0")
    __secrets__ = (secret_rows("secret"), secret("morale", "loot", "lair_id"))

    name: str
    kind: str = "host"
    domain_id: int | None = owned_by("domain", optional=True)
    commander_id: int | None = refers_to("character", unique=True)
    lair_id: int | None = refers_to("locale")
    map_id: int | None = refers_to("hexmap", resets={"col": None, "row": None, "is_abroad": False})
    col: int | None = None
    row: int | None = None
    is_abroad: bool = False  # outside the land of its own domain
    fed_until: int | None = None  # None if it lives off the land, or on a stronghold's stores
    hungry_weeks: int = 0
    morale: int = 0
    engines: dict[str, int] = json_column(dict)
    loot: int = 0  # that it carries, for want of a purse
    secret: bool = True


class MarchStep(OnHex, table=True):
    """A hex that an army is yet to enter."""

    __table_args__ = table_args()
    __secrets__ = (secret_rows(),)

    army_id: int = owned_by("army")
    day: int = Field(index=True)


class Unit(Row, table=True):
    """Troops of one kind in an army, from a domain or an employer. The number of hired ones is on their own row."""

    __table_args__ = table_args(
        origin="origin IN ('hired', 'garrison', 'realm', 'levy', 'bandit', 'wild')",
        men="(hireling_id IS NULL) = (men > 0) AND wounded >= 0",
    )

    army_id: int = owned_by("army")
    origin: str
    domain_id: int | None = owned_by("domain", optional=True)
    hireling_id: int | None = owned_by("hireling", optional=True, unique=True)
    kind: str = ""
    race: str = ""
    block: dict[str, Any] = json_column(dict)  # of monsters, or of a rebel hero
    men: int = 0
    wage: int = 0  # each, whoever pays it
    wounded: int = 0
    healed_day: int = 0
    joins_day: int = 0


class Absence(Row, table=True):
    """Men who cannot be mustered yet: they are wounded, on the way home, or not yet replaced.

    With no kind, it is the worth of hired men whom the flat rate has yet to replace.
    """

    __table_args__ = table_args(men="men > 0")

    origin: str
    domain_id: int | None = owned_by("domain", optional=True)
    hireling_id: int | None = owned_by("hireling", optional=True)
    kind: str = ""
    men: int
    wage: int
    until_day: int


class Captives(Row, table=True):
    """They are held by the owner of a purse."""

    __table_args__ = table_args(men="men > 0")
    __unsearched__ = "The name is that of a kind of troop."

    purse_id: int = owned_by("purse")
    name: str
    men: int
    origin: str
    domain_id: int | None = refers_to("domain")
    employer_id: int | None = refers_to("character")
    kind: str = ""
    race: str = ""
    wage: int = 0


class Siege(Row, table=True):
    """Once the stronghold is taken, it stands for the occupation."""

    __table_args__ = table_args(walls="damage BETWEEN 0 AND walls", stores="stores >= 0")

    army_id: int = owned_by("army", unique=True)
    domain_id: int = owned_by("domain", unique=True)
    since_day: int
    next_day: int | None  # on which another week is over; None once it is taken
    walls: int
    damage: int = 0
    stores: int  # days
    starved_weeks: int = 0


class Battle(Row, table=True):
    """Lists of two have the attackers first."""

    __table_args__ = table_args(frontage="frontage > 0")
    __secrets__ = (secret_rows(),)

    name: str
    day: int
    sides: list[str] = json_column(list)
    sighting: str  # its row of the Encounter Distance table
    frontage: int
    cover: int = 0
    is_assault: bool = False
    state: dict[str, Any] = json_column(dict)  # every man's hit points, and so on, until it is over
    heartened: list[int] = json_column(list)  # morale, from the deeds of heroes
    fight_id: int | None = refers_to("fight")
    account: str = ""
    is_over: bool = Field(default=False, index=True)
    winner: int | None = None


class BattleUnit(Row, table=True):
    """A unit as it stood when the battle began, and what became of it."""

    __table_args__ = table_args(losses="min(dead, wounded, taken) >= 0 AND dead + wounded + taken <= men")
    __secrets__ = (secret_rows(),)
    __unsearched__ = "The name is that of a kind of troop."

    battle_id: int = owned_by("battle")
    side: int
    army_id: int | None = refers_to("army")
    unit_id: int | None = refers_to("unit")
    name: str
    block: dict[str, Any] = json_column(dict)
    are_archers: bool = False
    are_mounted: bool = False
    men: int
    facing_heroes: int = 0
    slain_by_heroes: int = 0
    dead: int = 0
    wounded: int = 0
    taken: int = 0


class Incident(Row, table=True):
    """Raiders, settlers, bandits or an event, which waits for the judge's answer."""

    __table_args__ = table_args()
    __secrets__ = (secret("will_settle"),)

    domain_id: int = owned_by("domain")
    army_id: int | None = owned_by("army", optional=True)
    event: str = ""
    will_settle: bool = False
