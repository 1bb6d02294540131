"""Characters, and what they know and own."""

from typing import Any

from sqlalchemy import Index, text
from sqlmodel import Field

from acks_desktop.store.tables.row import Row, json_column, owned_by, owns, refers_to, secret, secret_rows, table_args

TOO_SOON = "too_soon"  # the key of a condition that names an item, which its user may not have identified
_UNIDENTIFIED = "known_as != ''"


class Party(Row, table=True):
    __table_args__ = table_args()

    name: str
    name_key: str = Field(unique=True)
    purse_id: int = owns("purse")


class Character(Row, table=True):
    __table_args__ = table_args(
        Index("ix_character_dead", "id", sqlite_where=text("dead")),
        level="level >= 0",
        xp="xp >= 0",
        employer="employer_id != id",
    )
    __secrets__ = (
        secret("judge_notes"),
        secret("morale", "calamities", "fanatic", "grudging", "loyalty_due", "former_employer_id", "hostile"),
    )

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
    party_id: int | None = refers_to("party")
    purse_id: int = owns("purse")
    library: int = 0
    borrowed_library: int = 0
    workshop: int = 0
    borrowed_workshop: int = 0
    laboratory: int = 0
    borrowed_laboratory: int = 0
    mortuary: int = 0
    borrowed_mortuary: int = 0
    precious: int = 0  # materials, in store for research
    away_until: int | None = Field(default=None, index=True)  # from research
    damage: int = Field(default=0, index=True)
    nonlethal: int = 0  # the part of the damage that is
    seared: int = 0  # the part that regeneration cannot mend
    healed_day: int = 0  # the last that the clock has counted towards healing
    fell_day: int | None = None  # of going down untreated, or of death
    dead: bool = False
    body_carried: bool = False  # by the party, from a death away from home until it is back
    heir_id: int | None = refers_to("character")
    estate_settled: bool = False  # until it is, the dead keep all that they held
    killed_instantly: bool = False
    died_in_bed: bool = False
    further_attempts: int | None = 0  # the modifier to another at restoring life, or None if none is allowed
    coins: dict[str, int] = json_column(dict)  # the part of the purse that is carried, by coin
    starting_wealth: int = 0
    living_cost: int = 0  # a month
    tier: str = ""  # of an advanced character
    trades: list[int] = json_column(list)  # that an advanced character has made for magic items

    born_day: int | None = None
    years_worked: int = 0  # at level 0
    rose_from_zero: bool = False
    sex: str = ""
    height: str = ""
    weight: str = ""
    languages: str = ""  # beyond those of the class
    description: str = ""
    notes: str = ""
    judge_notes: str = ""

    spells_cast: list[int] = json_column(list)  # by spell level, on `cast_day`
    cast_day: int = 0
    fade_day: int | None = Field(default=None, index=True)  # when the next spell is lost for want of its book

    leader_id: int | None = refers_to("character")  # whose stronghold drew this follower
    drew_followers: bool = False

    # A henchman's service is kept on this side alone, so the two sides cannot disagree.
    employer_id: int | None = refers_to("character")
    former_employer_id: int | None = refers_to("character", resets={"hostile": False})
    hostile: bool = False  # to the former employer
    wage: int | None = None  # if not the usual one for the level
    draws_wage: bool = True
    treasure_share: int | None = None
    levels_in_service: int = 0
    calamities: int = 0
    morale: int = 0  # for terms and treatment
    fanatic: bool = False
    grudging: bool = False
    loyalty_due: bool = False


class Portrait(Row, table=True):
    __table_args__ = table_args()

    character_id: int = owned_by("character", unique=True)
    digest: str  # of a JPEG: see store/pictures.py


class Condition(Row, table=True):
    """Whatever lasts, on a character, a combatant or a party: a wound, a spell, a hold in a fight, a torch.

    It ends when `rounds_left` have been played for its bearer, or on the morning of `until_day`, whichever is first.
    """

    __table_args__ = table_args(
        one_bearer="(character_id IS NOT NULL) + (combatant_id IS NOT NULL) + (party_id IS NOT NULL) = 1",
        rounds_left="rounds_left >= 0",
    )
    __secrets__ = (
        secret("name", when=_UNIDENTIFIED, seems="known_as"),
        secret("known_as", "note", "source", "ability", when=_UNIDENTIFIED),
        secret_rows(f"key = '{TOO_SOON}'"),
    )
    __unsearched__ = "It is a state that a character is in, and no thing."

    character_id: int | None = owned_by("character", optional=True)
    combatant_id: int | None = owned_by("combatant", optional=True)
    party_id: int | None = owned_by("party", optional=True)
    name: str
    effects: list[dict[str, Any]] = json_column(list)
    kind: str = "condition"
    key: str = ""  # in the rule data for its kind
    number: int = 1
    note: str = ""
    until_day: int | None = None
    peril_day: int | None = None  # when the danger that it brings next comes round
    prior_damage: int | None = None  # the character's when it began, if it lends hit points
    known_as: str = ""  # what the players call it, if an unidentified item brought it on
    rounds_left: int | None = None
    since_round: int = 0  # of the fight in which it began
    source: str = ""  # who or what brought it on
    by_id: int | None = refers_to("combatant")  # that one, while their fight lasts
    caster_level: int | None = None
    ability: dict[str, Any] = json_column(dict)  # that left it, for what it goes on doing
    depends_on_id: int | None = owned_by("condition", optional=True)
    item_id: int | None = owned_by("item", optional=True)  # that it is about, and to which it lends its effects
    since_day: int | None = None  # from which a poison on a weapon has been wearing off
    displaced: dict[str, Any] = json_column(dict)  # what comes back when it ends: alignment, overrides or charges

    @property
    def label(self) -> str:
        return f"{self.name} (seems: {self.known_as})" if self.known_as else self.name


class Learned(Row, table=True):
    """One rank of a proficiency."""

    __table_args__ = table_args()

    character_id: int = owned_by("character")
    key: str  # a key of the rule data, or the name of a proficiency that it lacks
    choice: str = ""
    slot: str  # "class", "general" or "free"


class Item(Row, table=True):
    __table_args__ = table_args(quantity="quantity > 0", charges="charges >= 0")
    __secrets__ = (
        secret("name", when=_UNIDENTIFIED, seems="known_as"),
        secret("known_as", "notes", "value", "used", "made", when=_UNIDENTIFIED),
        secret("magic", "magic_key", "category", "plus", "effects", "charges", "cursed", "lore", when=_UNIDENTIFIED),
    )

    character_id: int = owned_by("character")
    key: str = ""  # empty for a custom item
    name: str
    quantity: int = 1
    place: str = "carried"
    plus: int = 0
    weight: int | None = None
    magic: bool = False
    known_as: str = ""  # what the players call it until it is identified
    notes: str = ""
    effects: list[dict[str, Any]] = json_column(list)
    value: int = 0  # of each, for a gem or the like
    magic_key: str = ""  # among the book's magic items or the judge's own
    category: str = ""
    charges: int | None = None
    shots: int | None = None  # left in the one that has been begun
    cursed: bool = False
    used: bool = False  # so that selling it earns no XP (ruling X5)
    made: bool = False  # by its owner
    lore: dict[str, Any] = json_column(dict)


class KnownSpell(Row, table=True):
    __table_args__ = table_args(level="level > 0")

    character_id: int = owned_by("character")
    key: str = ""  # empty for an invented spell
    name: str
    level: int
    description: str = ""
    reversed: bool = False
    in_repertoire: bool = True
    in_book: bool = True
    signature: str = ""
    does: list[dict[str, Any]] = json_column(list)  # the ways to cast an invented spell
