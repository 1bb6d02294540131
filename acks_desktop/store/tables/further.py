"""The judge's further rules: aging, poisons, sinkholes of evil, transformations and slavery."""

from typing import Any

from acks_desktop.store.tables.row import Row, json_column, refers_to, table_args


class FurtherOptions(Row, table=True):
    """Which of the rules are in force. A campaign without this row has these defaults."""

    __table_args__ = table_args(single="id = 1")

    aging: bool = True
    slavery: bool = False


class Lifespan(Row, table=True):
    """How far a character's age has been reckoned. It starts afresh if the birthday or the class is edited."""

    __table_args__ = table_args()

    character_id: int = refers_to("character", unique=True)
    born_day: int
    class_key: str
    stage: int
    adjusted: bool = False  # whether the app has changed the scores for age
    saves: int  # against old age, that have fallen due
    due_day: int | None = None  # the next birthday that matters
    save_day: int | None = None
    ended: bool = False  # by a failed save


class PoisonWork(Row, table=True):
    __table_args__ = table_args()

    character_id: int = refers_to("character")
    poison: str
    task: str
    due_day: int


class Coating(Row, table=True):
    """A dose on a melee weapon, or on some missiles."""

    __table_args__ = table_args()

    character_id: int = refers_to("character")
    poison: str
    weapon: str
    day: int
    hits: int = 0
    missiles: int | None = None


class Sinkhole(Row, table=True):
    """A chaotic altar, a place of death, or both."""

    __table_args__ = table_args(size="square_feet > 0 AND dead >= 0 AND altar >= 0")

    name: str
    map_id: int | None = refers_to("hexmap", optional=True)
    col: int | None = None
    row: int | None = None
    altar: int = 0
    dead: int = 0
    square_feet: int = 2500
    shrine: int = 0
    cremated: bool = False
    shadowed: bool = False  # by its dead
    forsaken: bool = False
    check_day: int


class Rising(Row, table=True):
    """Corpses that will return as undead."""

    __table_args__ = table_args()

    sinkhole_id: int = refers_to("sinkhole")
    number: int
    due_day: int


class Transformation(Row, table=True):
    __table_args__ = table_args()

    character_id: int = refers_to("character", unique=True)
    monster: dict[str, Any] = json_column(dict)
    hit_dice: int
    points: int
    keeps_spells: bool = False
    old_alignment: str = ""
    old_overrides: dict[str, Any] = json_column(dict)  # the judge's, that the form's figures have displaced


class Slaves(Row, table=True):
    """Laborers and soldiers may be put on a domain. Otherwise their owner keeps them."""

    __table_args__ = table_args(number="number > 0")

    owner_id: int | None = refers_to("character", optional=True)
    domain_id: int | None = refers_to("domain", optional=True)
    kind: str
    trade: str = ""  # a soldier's or a professional's key among the hirelings
    race: str = "human"
    number: int
    price: int
    morale: int
