"""The shapes of the character tables in data/."""

from typing import Annotated, Literal

from pydantic import Field

from acks_desktop.core.constraints import (
    PartRate,
    Positive,
    between,
    constraint,
    entries,
    require,
    rolls_between,
)
from acks_desktop.core.schema import Coins, Data, Dice, Rate
from acks_desktop.rules.tables.abilities import Ability
from acks_desktop.rules.tables.effects import Effect, Nature, Save, Score, Style, Throw
from acks_desktop.rules.tables.supply import Supply
from acks_desktop.rules.tables.talents import Drill, Talent, Taming

SpellList = Literal["arcane", "cleric", "bladedancer"]


class Magic(Data):
    kind: Literal["arcane", "divine"]
    spell_list: SpellList
    spells_per_day: tuple[tuple[int, ...], ...]  # for each character level, from spell level 1
    caster_level: tuple[int, ...]
    research_level: tuple[int, ...]


class CharacterClass(Data):
    """data/classes.toml. Every list runs from `first_level` to the class's highest."""

    name: str
    aliases: tuple[str, ...] = ()
    race: Literal["human", "dwarf", "elf"]
    first_level: Annotated[int, between(0, 1)] = 1
    prime_requisites: tuple[Score, ...]
    minimums: dict[Score, int] = Field(default_factory=dict)
    hit_die: Annotated[int, between(2, 20)]
    hp_a_level_after_dice: int
    cleaves_every: int  # levels for each cleave; 0 for none
    class_slots: tuple[int, ...]  # the levels that give a class proficiency
    general_slots: tuple[int, ...]
    xp: tuple[int, ...]
    titles: tuple[str, ...]
    attack: tuple[int, ...]
    saves: dict[Save, tuple[int, ...]]
    magic: Magic | None = None

    @property
    def top_level(self) -> int:
        return self.first_level + len(self.xp) - 1


class Classes(Data):
    classes: dict[str, CharacterClass]


class Pick(Data):
    """A proficiency, with the choice made for it or, on a class list, the choices allowed."""

    proficiency: str
    choices: tuple[str, ...] = ()


class Power(Data):
    name: str
    summary: str
    from_level: int = 1
    effects: tuple[Effect, ...] = ()
    throws: tuple[Throw, ...] = ()
    grants: tuple[Pick, ...] = ()  # free ranks, a rank for each entry (ruling C11)
    backstab: dict[int, int] = Field(default_factory=dict)  # the damage multiplier from each level on
    turns_undead: bool = False
    talents: tuple[Talent, ...] = ()


class KitItem(Data):
    item: str = ""  # a key of data/equipment.toml; empty for something that the price lists lack
    name: str = ""  # what the sheet calls it, if not its listed name
    quantity: Positive = 1

    @constraint
    def _is_something(self) -> None:
        require(self.item or self.name, "it needs an item or a name", "item")


class Template(Data):
    name: str
    proficiencies: tuple[Pick, Pick]  # the class pick, then the general one
    kit: tuple[KitItem, ...]
    spells: tuple[str, ...] = ()
    coins: Coins = 0


class Training(Data):
    """data/class_powers.toml: what a class can do besides its level table."""

    summary: str
    heaviest_armor: int  # base AC
    styles: tuple[Style, ...]  # of "shield", "two_weapons" and "two_handed"
    weapons: tuple[str, ...] | Literal["any"]  # keys of data/equipment.toml
    arms_summary: str
    languages: tuple[str, ...]
    starting_age: Dice
    usual_sex: str = ""  # of a generated NPC, where the class has one
    proficiency_list: tuple[Pick, ...] = ()
    powers: tuple[Power, ...] = ()
    template: Template | None = None


class ClassPowers(Data):
    classes: dict[str, Training]
    thief_skills: dict[str, Throw]
    adventuring_throws: tuple[Throw, ...]  # everyone has these
    turning: dict[str, tuple[str, ...]]  # by undead type, from level 1: a number, "T", "D" or "-"

    @constraint
    def _turning_is_square(self) -> None:
        levels = len(next(iter(self.turning.values()), ()))
        for word, row in self.turning.items():
            require(len(row) >= levels, f"it needs {levels} entries, as the first row has", "turning", word)


class Bribe(Data):
    bonus: int  # to a new reaction roll
    days: Positive  # of the target's pay


class Proficiency(Data):
    name: str
    aliases: tuple[str, ...] = ()
    summary: str
    general: bool
    most_ranks: int = 1  # of the same choice; 0 for no limit
    choose: str = ""  # what is chosen on taking it, such as "craft"; it may then be taken again with another choice
    choices: tuple[str, ...] = ()
    other_choices: bool = False  # whether the choices are only examples
    effects: tuple[Effect, ...] = ()
    throws: tuple[Throw, ...] = ()
    weapons_by_choice: dict[str, tuple[str, ...]] = Field(default_factory=dict)  # arms that it permits
    controls_undead: bool = False  # as a cleric of half the level
    lifespan: Positive = 1  # times the race's
    foreign_spells: int = 0  # that a divine caster may have from beyond the class's list
    oversees: Coins = 0  # of building work, for each rank
    talents: tuple[Talent, ...] = ()
    earns: dict[int, Dice] = Field(default_factory=dict)  # gp a month, from each rank on
    earns_for_each_rank: bool = False
    drills: dict[str, Drill] = Field(default_factory=dict)  # by the kind of mercenary
    most_drilled: int = 0
    taming: Taming | None = None
    builds: tuple[str, ...] = ()  # equipment, with its last rank
    familiar_divisor: int = 0  # of the master's Hit Dice and hit points
    is_approach: bool = False  # its bonus to reactions counts when the speaker chooses it
    cows_up_to: int | None = None  # Hit Dice, unless they are outnumbered or far outranked
    awes_from: int | None = None  # the reaction at which they are as if charmed
    bribes: dict[str, Bribe] = Field(default_factory=dict)  # by its size, in words


class Proficiencies(Data):
    proficiencies: dict[str, Proficiency]


class Weapon(Data):
    damage: Dice | None = None  # in one hand
    damage_two_handed: Dice | None = None
    melee: bool = True
    ranges: tuple[int, int, int] | None = None  # short, medium and long, in feet
    pole: bool = False
    initiative: int = 0
    most_cleaves: int | None = None  # with missiles
    minimum_str: int = 0
    ammunition: str = ""
    nature: tuple[Nature, ...] = ()
    maneuvers: dict[str, int] = Field(default_factory=dict)  # that it is made for, each with its bonus


class Carrier(Data):
    """An animal, vehicle or vessel. Loads are in stone, speed in feet a turn."""

    team: str = ""  # such as "2 mules"
    speed: int = 0
    normal_load: int
    maximum_load: int


class Equipment(Data):
    name: str
    aliases: tuple[str, ...] = ()
    category: Literal[
        "Armor", "Weapons", "Adventuring gear", "Clothing", "Food", "Lodging", "Livestock", "Land transport", "Ships"
    ]
    summary: str
    price: Coins
    highest_price: Coins | None = None  # where the book gives a range (ruling E15)
    bulk: Literal["none", "item", "heavy", "armor"]  # none: clothes that are worn, services, and what moves itself
    stone: int | None = None  # a fixed weight, instead of `bulk`
    made_as: Literal["goods", "animal", "building"] = "goods"  # sets the pace of a commission; vehicles are "building"
    service: bool = False  # paid for, and not kept
    armor: int | None = None
    shield: int | None = None
    barding: int | None = None
    weapon: Weapon | None = None
    shots: int = 0  # that come with one
    outlasts_its_shots: bool = False
    holds: float | None = None  # stone
    carrier: tuple[Carrier, ...] = ()


class EquipmentList(Data):
    equipment: dict[str, Equipment]


class Figure(Data):
    """A number of a spell that follows its caster's level: `amount` for each `every` levels past `above`."""

    text: str  # with # where the number goes
    base: int = 0
    amount: int = 1
    every: Positive = 1
    above: int = 0
    rounds_up: bool = False
    most: int | None = None
    by_level: dict[int, int] = Field(default_factory=dict)  # instead, where the book lists the steps


class Reverse(Data):
    name: str
    summary: str
    figures: tuple[Figure, ...] = ()
    raised_by: dict[str, int] = Field(default_factory=dict)  # the caster levels that a proficiency adds
    does: tuple[Ability, ...] = ()


def _of_one_form(heading: str, is_reversed: bool) -> str:
    """A heading such as “touch (reversed: 120')” gives both."""
    usual, _, other = heading.partition(" (reversed: ")
    return other.removesuffix(")") if is_reversed and other else usual


class Spell(Data):
    name: str
    aliases: tuple[str, ...] = ()
    levels: Annotated[dict[SpellList, Annotated[int, between(1, 6)]], entries(1)]
    range: str
    duration: str
    summary: str
    figures: tuple[Figure, ...] = ()
    raised_by: dict[str, int] = Field(default_factory=dict)
    does: tuple[Ability, ...] = ()  # the ways to cast it, the usual one first
    reverse: Reverse | None = None

    def range_of(self, is_reversed: bool) -> str:
        return _of_one_form(self.range, is_reversed)

    def duration_of(self, is_reversed: bool) -> str:
        return _of_one_form(self.duration, is_reversed)


class Spells(Data):
    spells: dict[str, Spell]
    lists: dict[SpellList, tuple[tuple[str, ...], ...]]  # for each spell level, the keys in the order of the die roll


class LoadRules(Data):
    most: int
    items_a_stone: Positive
    coins_a_stone: Positive
    bag_weighs: int
    speeds: dict[int, int]
    slowest: int
    combat_divisor: Positive
    climb_divisor: Positive
    stealth_divisor: Positive
    feet_a_mile: Positive


class SpellBookRules(Data):
    pages: Positive
    days_to_learn: Positive
    days_a_level: Positive
    cost_a_level: Coins
    masters_below: int
    first_spells: tuple[str, ...]


class Living(Data):
    name: str
    cost: Coins
    from_level: int | None = None


class Tier(Data):
    name: str
    xp: int
    gold: Coins
    sets: int
    rerolls: int
    rolled_spells: Rate
    trades: int


class Trade(Data):
    cost: Coins
    finds: dict[str, Supply]


class ConditionKind(Data):
    name: str
    effects: tuple[Effect, ...]


class NameParts(Data):
    starts: tuple[str, ...]
    male: tuple[str, ...]
    female: tuple[str, ...]
    byname_starts: tuple[str, ...]
    byname_ends: tuple[str, ...]


class Names(Data):
    races: dict[str, NameParts]


class CharacterRules(Data):
    """data/characters.toml."""

    ability_roll: Annotated[Dice, rolls_between(3, 18)]
    lowest_score: int
    highest_score: int
    modifiers: dict[int, int]
    prime_minimum: int
    xp_adjustments: dict[int, int]
    most_hit_dice: Positive
    henchmen: int
    rank_step: int
    open_doors_a_point: int
    untrained_attack: int
    two_weapon_bonus: int
    most_rings: int
    load: LoadRules
    starting_gold: Dice
    trade_cost: Positive
    trade_floor: int
    literate_from: int
    level_zero_xp: int
    level_zero_becomes: str
    level_zero_forgets_until: int
    level_zero_slot_years: tuple[int, ...]
    henchman_xp_share: Rate
    levels_at_once: Positive
    half_level: PartRate
    gp_thresholds: tuple[Coins, ...]
    natural_healing: Dice
    spell_books: SpellBookRules
    living: dict[str, Living]
    tiers: dict[str, Tier]
    trades: tuple[Trade, ...]
    conditions: dict[str, ConditionKind]

    @constraint
    def _everyone_has_a_living(self) -> None:
        levels = [each.from_level for each in self.living.values()]
        require(0 in levels, "one standard must be the usual one from level 0", "living")
