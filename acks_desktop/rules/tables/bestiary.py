"""The shapes of data/monsters.toml and data/dragons.toml."""

import re
from typing import Annotated, Any, Literal

from pydantic import Field, model_validator

from acks_desktop.core.constraints import (
    between,
    constraint,
    require,
    require_in,
)
from acks_desktop.core.dice import MOST_SIDES
from acks_desktop.core.schema import Data, Dice, Written
from acks_desktop.rules.tables.abilities import Ability, Aim
from acks_desktop.rules.tables.effects import Effect, Nature, Save
from acks_desktop.rules.tables.monster_notation import HitDice, Numbers, parse_hit_dice, parse_numbers
from acks_desktop.rules.tables.supply import Supply

Alignment = Literal["lawful", "neutral", "chaotic"]
Mode = Literal["land", "fly", "swim", "burrow", "web"]
Setting = Literal["dungeon", "wilderness"]
Circumstance = Literal["lair", "few", "burned", "blood"]
Harm = Literal[
    "", "death", "paralysis", "petrification", "charm", "sleep", "fear", "held", "swallowed", "disease", "blindness",
    "drain", "confusion", "sickness",
]  # fmt: skip
WrittenHitDice = Annotated[HitDice, Written(parse_hit_dice)]
WrittenNumbers = Annotated[Numbers, Written(parse_numbers)]


class Attack(Data):
    name: str
    damage: Dice | None = None
    times: int = 1
    bonus: int = 0  # to the throw
    weapon: bool = False
    missile: bool = False
    charge: bool = False  # does double damage in a charge or dive
    special: str = ""  # the name of the ability that a hit brings into play
    nature: tuple[Nature, ...] = ()  # if it is neither a plain weapon nor a part of the body
    ranges: tuple[int, int, int] | None = None
    supply: int = 0  # of its missiles; 0 if they are not counted
    first_bonus: int = 0  # to its first throw at each foe
    follow_bonus: int = 0  # once another of its attacks has hit that foe in the round
    ignores_armor: bool = False
    sure_if_held: bool = False


class Ruin(Data):
    """Of gear. What is plain is always ruined, and magic has a save or else a chance of keeping each plus."""

    what: Literal["weapon", "armor"]
    metal_only: bool = False
    save: Save | None = None
    percent_a_plus: int = 0


class Split(Data):
    pieces: Dice
    least: Annotated[int, between(1, 100)]  # Hit Dice of a piece
    damage: Dice  # of the least piece


def rounds_as_duration(dice: object) -> str:
    """The first release gave a duration as dice of rounds, with turns as so many sixties."""
    text = str(dice)
    if turns := re.fullmatch(r"(\d*d\d+)x60", text):
        return f"{turns[1]} turns"
    return {"1": "1 round", "60": "1 turn"}.get(text, f"{text} rounds")


class Special(Ability, defer_build=False):  # built once, for the many tables that hold it
    name: str
    text: str
    aim: Aim = "some"

    # As an action.
    action: bool = False  # it needs no hit
    uses: int = 0  # a day; 0 for no limit
    recharge: int = 0  # rounds from one use to the next
    reach: int = 0  # feet
    ways: tuple[Ability, ...] = ()  # to choose from, in place of its own effect

    # After a hit, by an attack that names it or that it names.
    rides_on: tuple[str, ...] = ()
    on_roll: int = 0  # the natural attack roll that it needs
    by_margin: int = 0  # or else how far the roll must pass its mark
    hits: Annotated[int, between(1, 20)] = 1  # of that attack, on one foe in a round
    charging: bool = False  # only in a charge or dive
    mauls: int = 0  # the percent of its victim's hit points that it must first have taken
    chance: Annotated[int, between(1, 100)] = 100

    # By itself.
    when: Literal["", "struck", "near", "sunlit"] = ""
    by: tuple[Nature, ...] = ()  # what must have struck it
    once: bool = False  # for each who comes near, in a fight

    ruins: Ruin | None = None
    splits: Split | None = None
    severed_by: int = 0  # the damage of one blow that cuts off a limb that has latched on

    @model_validator(mode="before")
    @classmethod
    def _read_rounds(cls, fields: Any) -> Any:
        """Campaigns keep monsters as they were when they were saved."""
        if not isinstance(fields, dict) or "rounds" not in fields:
            return fields
        rest = {name: value for name, value in fields.items() if name != "rounds"}
        return rest if fields["rounds"] is None else rest | {"lasts": rounds_as_duration(fields["rounds"])}


class Spellcasting(Data):
    level: Annotated[int, between(1, 99)]
    like: str = ""  # the class whose spells a day and whose list it has, at that level
    slots: tuple[int, ...] = ()  # by the spell's level
    known: dict[str, int] = Field(default_factory=dict)  # each spell's name, with its level
    daily: dict[str, int] = Field(default_factory=dict)  # spells that need no slot, with their uses; 0 for any
    heals_times: Annotated[int, between(1, 10)] = 1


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
    morale: int = 0  # to the rolls of the others, while it lives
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
    effects: tuple[Effect, ...] = ()  # always in force, such as its immunities
    resists_magic: Annotated[int, between(0, 40)] = 0  # the throw, if it has one
    regenerates: int = 0
    regenerates_except: tuple[Nature, ...] = ()
    when_felled: Literal["", "rises", "escapes"] = ""
    hp_a_head: Annotated[int, between(0, 1000)] = 0  # each head is one of its attacks
    shoots: dict[str, int] = Field(default_factory=dict)  # weapons' keys, each with its bonus to damage
    casts: Spellcasting | None = None
    first_rounds: tuple[int, ...] = ()  # to its initiative, in each
    lurks: dict[str, int] = Field(default_factory=dict)  # `surprise`, in these terrains
    morale_when: dict[Circumstance, int] = Field(default_factory=dict)  # in place of its score
    rallies: int = 0  # a leader's bonus to the morale of its kin
    led: int = 0  # that bonus, from a leader who is alive elsewhere
    kin: str = ""  # the key of the monster that it lives among, where it only fights as this one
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
    nature: tuple[Nature, ...] = ()  # of its breath. The first is its own element
    obscures: bool = False
    rider: Ability | None = None  # on those who fail to save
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
    is_elemental: bool = False  # it has the nature of the breath
    bites_on_a_save: int = 0  # more rolls of the bite's damage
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
    haze: Ability  # what a breath that obscures leaves behind
    damage: dict[int, tuple[Dice, Dice]]  # of a claw and of the bite, by Hit Dice
    ages: dict[str, DragonAge]
    kinds: dict[str, DragonKind]
    abilities: tuple[DragonAbility, ...]
