"""The shapes of data/monsters.toml and data/dragons.toml."""

from typing import Annotated, Any, Literal

from pydantic import Field

from acks_desktop.core.constraints import (
    between,
    constraint,
    require,
    require_in,
)
from acks_desktop.core.dice import MOST_SIDES
from acks_desktop.core.schema import Data, Dice, written
from acks_desktop.rules.tables.abilities import Ability
from acks_desktop.rules.tables.monster_notation import HitDice, Numbers, parse_hit_dice, parse_numbers
from acks_desktop.rules.tables.supply import Supply

Alignment = Literal["lawful", "neutral", "chaotic"]
Mode = Literal["land", "fly", "swim", "burrow", "web"]
Setting = Literal["dungeon", "wilderness"]
Harm = Literal[
    "", "death", "paralysis", "petrification", "charm", "sleep", "fear", "held", "swallowed", "disease", "blindness",
    "drain", "confusion", "sickness",
]  # fmt: skip
WrittenHitDice = Annotated[HitDice, *written(parse_hit_dice)]
WrittenNumbers = Annotated[Numbers, *written(parse_numbers)]


class Attack(Data):
    name: str
    damage: Dice | None = None
    times: int = 1
    bonus: int = 0  # to the throw
    weapon: bool = False
    missile: bool = False
    charge: bool = False  # does double damage in a charge or dive
    special: str = ""  # the name of the ability that a hit brings into play


class Special(Ability):
    name: str
    text: str
    rounds: Dice | None = None
    on_roll: int = 0  # the natural attack roll that it needs
    action: bool = False  # it needs no hit
    uses: int = 0  # a day; 0 for no limit


class Companion(Data):
    """Leaders, families, guards and captives. One with no statistics of any kind does not fight."""

    name: str
    per: str  # a band's noun, or "group", "lair" or "settlement" (a lair in the wilderness)
    number: Supply = Field(default="1", validate_default=True)
    otherwise: bool = False  # only if the one before is absent
    every: int = 0  # the number is rolled once for so many of the males, or of the bands named by `counting`
    counting: str = ""
    percent: int = 0  # of the males (ruling M5)
    at_least: int = 0  # of the rank and file
    at_most: int | None = None
    monster: str = ""  # what it is, or fights as
    like: str = ""  # another companion, whose statistics it has
    hit_dice: WrittenHitDice | None = None
    ac: int | None = None
    damage: Dice | None = None
    damage_bonus: int = 0
    class_key: str = ""
    casts: str = ""
    level: Dice | None = None  # in its class, or as a caster, or else its Hit Dice
    note: str = ""


class Vessel(Data):
    name: str
    ships: Dice
    crew: int
    rowers: int  # slaves
    treasure: tuple[str, ...]


class Spoil(Data):
    """Something of worth besides a treasure type."""

    name: str
    number: Supply
    value: Dice  # gold pieces each
    per: Literal["each", "wanderer", "lair"]


class Monster(Data):
    key: str
    name: str
    entry: str  # the heading that it shares with its kin
    block: str = ""  # the name of its stat block, which all its sizes share
    offshoot: bool = False  # a rare kind, which is met only when it is asked for
    summary: str = ""
    types: tuple[str, ...] = ()
    alignment: Alignment = "neutral"
    in_lair: int = 0
    dungeon: WrittenNumbers | None = None
    wilderness: WrittenNumbers | None = None
    units: dict[str, Dice] = Field(default_factory=dict)  # bands that are never met alone
    movement: dict[Mode, int] = Field(default_factory=dict)  # feet a turn
    ac: int
    hit_dice: WrittenHitDice
    routines: tuple[tuple[Attack, ...], ...] = ()  # one of them each round
    save_class: str = "fighter"
    save_level: int
    morale: int | None = None
    xp: int
    printed_xp: int | None = None  # where the book's figure is not that of its own table (ruling M1)
    treasure: tuple[str, ...] = ()
    treasure_per: str = ""  # a band's noun, or "each"
    carries: bool = False  # has its treasure with it, away from any lair
    spoils: tuple[Spoil, ...] = ()
    specials: tuple[Special, ...] = ()
    company: tuple[Companion, ...] = ()
    vessels: tuple[Vessel, ...] = ()
    surprise: int = 0  # to its opponents' roll
    initiative: int = 0
    harmed_by: Literal["", "silver", "magic"] = ""
    regenerates: int = 0
    turn_as: str = ""
    dragon: tuple[str, str] | None = None  # kind and age

    @property
    def aliases(self) -> tuple[str, ...]:
        return ()

    def but(self, **changes: Any) -> "Monster":
        return self.model_copy(update=changes)


class HitDiceRules(Data):
    attack: dict[int, int]
    xp: dict[str, tuple[int, int]]
    xp_a_die_beyond: int


class MonsterRules(Data):
    types: dict[str, str]
    hit_dice: HitDiceRules
    common: dict[str, Special]
    monsters: dict[str, dict[str, Any]]  # each is validated once it has inherited from its entry


class DragonAge(Data):
    name: str
    years: str
    in_lair: int
    ac: int
    hit_dice: WrittenHitDice
    morale: int
    treasure: tuple[str, ...]
    xp: int
    printed_xp: int | None = None
    number: Dice
    asleep: int
    speech: int
    abilities: int
    spells: tuple[int, ...]
    grown: bool = False
    gem_armor: int = 0


class DragonKind(Data):
    name: str
    habitat: str
    hide: str
    breath: str
    alignment: Alignment | None = None
    movement: dict[Mode, int] | None = None
    summary: str = ""


class DragonAbility(Special):
    only: Literal["", "chaotic", "caster"] = ""
    more_dice: int = 0
    gem_armor: bool = False
    slows: int = 0
    invulnerable: bool = False
    dives: bool = False
    rides_on: tuple[str, ...] = ()  # the attacks that bring it into play
    extra_attack: tuple[str, str, int] | None = None  # its name, the attack whose damage it has, and how many

    @constraint
    def _names_attacks(self) -> None:
        attacks = ["claw", "bite"]
        if self.extra_attack:
            require(self.extra_attack[1] in attacks, "it must be claw or bite", "extra_attack", 2)
            attacks.append(self.extra_attack[0])
        for place, name in enumerate(self.rides_on, 1):
            require_in(name, attacks, "the dragon's attacks", "rides_on", place)


class DragonRules(Data):
    summary: str
    movement: dict[Mode, int]
    breath_die: Annotated[int, between(1, MOST_SIDES)]
    breaths: int
    damage: dict[int, tuple[Dice, Dice]]  # of a claw and of the bite, by Hit Dice
    ages: dict[str, DragonAge]
    kinds: dict[str, DragonKind]
    abilities: tuple[DragonAbility, ...]
