"""Characters, and what they know and own."""

from typing import Any

from sqlmodel import Field

from acks_desktop.store.tables.row import Row, json_column, refers_to, table_args


class Character(Row, table=True):
    __table_args__ = table_args(level="level >= 0", xp="xp >= 0", employer="employer_id != id")

    name: str
    name_key: str = Field(unique=True)
    class_key: str
    level: int
    xp: int = 0
    strength: int
    intelligence: int
    wisdom: int
    dexterity: int
    constitution: int
    charisma: int
    hit_dice: list[int] = json_column(list)
    alignment: str = "neutral"
    player: str = ""
    employer_id: int | None = refers_to("character", optional=True)
    purse_id: int = refers_to("purse", unique=True)
    library: int = 0
    borrowed_library: int = 0
    notes: str = ""


class Learned(Row, table=True):
    """One rank of a proficiency."""

    __table_args__ = table_args()

    character_id: int = refers_to("character")
    key: str  # a key of the rule data, or the name of a proficiency that it lacks
    choice: str = ""


class Item(Row, table=True):
    __table_args__ = table_args(quantity="quantity > 0")

    character_id: int = refers_to("character")
    key: str = ""  # empty for a custom item
    name: str
    quantity: int = 1
    place: str = "carried"
    plus: int = 0
    weight: int | None = None
    effects: list[dict[str, Any]] = json_column(list)


class KnownSpell(Row, table=True):
    __table_args__ = table_args(level="level > 0")

    character_id: int = refers_to("character")
    key: str = ""  # empty for an invented spell
    name: str
    level: int
    description: str = ""
