"""The shapes of data/treasure.toml and data/magic_items.toml."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Annotated, Literal, TypeVar

from pydantic import Field

from acks_desktop.core.constraints import (
    CountingDice,
    PartRate,
    Positive,
    at_least,
    between,
    constraint,
    require,
)
from acks_desktop.core.dice import Cup
from acks_desktop.core.money import WHOLE, percent
from acks_desktop.core.schema import Coins, Data, Dice, Rate, Written
from acks_desktop.rules.tables.abilities import Ability
from acks_desktop.rules.tables.amounts import HIGHEST_LEVEL, WrittenDuration
from acks_desktop.rules.tables.effects import Effect, Nature
from acks_desktop.rules.tables.roster import Spell
from acks_desktop.rules.tables.supply import Supply

T = TypeVar("T")
Category = Literal["potion", "ring", "scroll", "rod", "sword", "misc", "weapon", "armor"]
CATEGORIES: dict[Category, str] = {
    "potion": "Potion",
    "ring": "Ring",
    "scroll": "Scroll",
    "rod": "Rod, staff or wand",
    "sword": "Sword",
    "misc": "Miscellaneous item",
    "weapon": "Other weapon",
    "armor": "Armor",
}


def row_at(table: Mapping[int, T], roll: int) -> T:
    """Of a table that gives each row by its highest roll."""
    return table[min(top for top in table if top >= roll)]


def roll_on(table: Mapping[int, T], cup: Cup) -> T:
    return row_at(table, cup.roll(max(table)))


class ItemUse(Ability):
    """One way to use an item. Where it copies a spell, whatever else it says takes the place of the spell's own."""

    spell: str = ""  # by its key
    way: str = ""  # the only one of the spell's that it has
    level: Annotated[int, between(0, HIGHEST_LEVEL)] = 0  # of its caster; if none, the lowest that has the spell
    reach: str = ""

    charges: Annotated[int, at_least(0)] = 1  # or doses, if the item has any
    charges_for: dict[str, int] = Field(default_factory=dict)  # instead, by the first kind that its target is
    at_once: Annotated[int, between(1, 5)] = 1  # the doses or missiles that can be spent together
    uses: Positive = 1
    per: WrittenDuration | None = None
    is_last: bool = False  # it takes all that the item has, and its level is the charges that were left

    sustains: bool = False  # it lasts on its user, and what it does to others ends with that
    strikes: bool = False  # it is a blow with the item, and spends nothing if it misses
    on_item: Literal["", "lends", "drains", "devours"] = ""  # another item is its target
    when_put_on: bool = False  # and not by choice

    @constraint
    def _can_be_used(self) -> None:
        require(self.spell or not self.way, "it needs a spell", "way")
        require(self.per or self.uses == 1, "it needs a length of time", "uses")
        require(self.lasts or not (self.sustains or self.on_item in ("lends", "devours")), "it needs one", "lasts")
        require(self.heals or self.damage or self.at_once == 1, "it needs damage or healing", "at_once")


class Guard(Data):
    """What an item stops on its way to the owner, at a charge each time."""

    against: tuple[str, ...]  # natures, the keys of spells, or "spell" for any that a foe casts
    reflects: bool = False
    by_points: bool = False  # a charge for each point of damage instead
    most_a_turn: int = 0  # points, past which it `rests`
    rests: WrittenDuration | None = None
    breaks_over: int = 0  # points in a turn


class MagicItem(Data):
    name: str
    category: Category
    summary: str = ""
    rolls: tuple[int, int] = (0, 0)  # on its category's table, or on that of the item of which it is a variant
    variant_of: str = ""
    may_be: dict[int, str] = Field(default_factory=dict)  # a chance in percent of being another item
    parts: tuple[str, ...] = ()  # the items that it is, where a row gives two
    title: str = ""  # its name in an inventory, if that is shorter
    looks: str = ""  # its name until it is identified, or the key of a list of such names
    quantity: Dice | None = None
    stone: int | None = None
    cursed: bool = False
    users: tuple[str, ...] = ()  # "arcane", "divine" or classes; empty for anyone

    equipment: str = ""  # the key of what it counts as, or of a table of such things
    plus: int = 0
    versus: dict[str, int] = Field(default_factory=dict)  # its whole bonus against some foes
    dwarven: int = 0  # its bonus in a dwarf's hand
    ammunition: bool = False
    famed: bool = False  # twice as likely to be sentient
    slays: bool = False
    beheads: bool = False
    nature: tuple[Nature, ...] = ()  # that a weapon takes on command
    effects: tuple[Effect, ...] = ()

    charges: Dice | None = None
    refills: bool = False
    renews: bool = False  # its charges, each morning
    doses: int = 0
    consumed: bool = False  # as every potion and scroll is
    powers: tuple[str, ...] = ()
    spells: tuple[str, ...] = ()
    spell_count: Dice | None = None
    does: dict[str, ItemUse] = Field(default_factory=dict)
    guards: Guard | None = None
    levels: dict[int, int] = Field(default_factory=dict)  # that it adds, from each level of its drinker on
    rests: int = 0
    realigns: bool = False
    deludes: bool = False
    curses: bool = False
    leads_to: dict[str, Supply] = Field(default_factory=dict)

    made: tuple[tuple[int, str], ...] = ()
    price: Coins = 0  # the base cost, where it is stated rather than worked out
    aliases: tuple[str, ...] = ()

    @property
    def is_consumed(self) -> bool:
        return self.consumed or self.ammunition or self.category in ("potion", "scroll")

    @property
    def takes_any_arms(self) -> bool:
        """Whether it can be had as one kind of weapon or armor or another."""
        return bool(self.equipment) and self.category in ("sword", "weapon", "armor") and not self.ammunition


class MagicItems(Data):
    items: dict[str, MagicItem]
    single_scroll: str  # the key of the item of which a scroll of each spell is a variant

    def with_scrolls(self, spells: Mapping[str, Spell]) -> dict[str, MagicItem]:
        scrolls = {
            f"scroll_of_{key}": MagicItem(
                name=f"Scroll of {spell.name}",
                category="scroll",
                summary=spell.summary,
                variant_of=self.single_scroll,
                spells=(key,),
            )
            for key, spell in spells.items()
        }
        return self.items | scrolls


class MagicChance(Data):
    chance: int
    items: dict[str, Dice]


class TreasureType(Data):
    category: Literal["incidental", "hoarder", "raider"]
    average: Coins
    holds: dict[str, Supply]  # lots of each coin, and pieces of each grade
    magic: tuple[MagicChance, ...]


class Grade(Data):
    table: Literal["gem", "jewelry"]
    roll: Dice
    average: Coins
    smaller: tuple[str, int] | None = None  # the grade and number that it can be exchanged for (ruling M9)


class Valuation(Data):
    value: Dice
    names: tuple[str, ...]


class Goods(Data):
    name: str
    number: CountingDice
    value: Coins = Field(default="1gp", validate_default=True)
    times: tuple[CountingDice, ...] = ()
    stone: Annotated[Fraction, Written(Fraction)]
    by_size: bool = False  # the first of `times` multiplies the weight too
    heavy: CountingDice | None = None  # multiplies the weight alone

    @constraint
    def _size_is_rolled(self) -> None:
        require(self.times or not self.by_size, "goods that go by size need a roll for it", "times")


class SpecialTable(Data):
    die: Positive
    rows: tuple[Goods, ...]


class Flaw(Data):
    name: str
    effects: tuple[Effect, ...] = ()
    stone: int = 0
    breaks: bool = False


class Scavenging(Data):
    loses: Annotated[Rate, between(0, WHOLE // 2, percent)]
    again_from: Annotated[int, at_least(2)]
    further_rolls: Annotated[int, between(1, 5)]
    blunt: tuple[str, ...]
    tables: dict[str, dict[int, Flaw]]

    @constraint
    def _tables_cover_the_die(self) -> None:
        highest = min(20, self.again_from - 1)
        for word, table in self.tables.items():
            require(max(table, default=0) >= highest, f"its rows must reach {highest}", "tables", word)


class MagicTrade(Data):
    asking_times: int
    commission_class: int
    maker_level: int
    fee_a_month: Coins
    fee_times: int
    days_a_month: Positive


class Curse(Data):
    name: str
    effects: tuple[Effect, ...] = ()
    ability: int = 0  # to one score, at random
    wound: str = ""  # whose effects it has
    loses_item: bool = False
    drains: bool = False


class MagicRules(Data):
    categories: dict[int, Category]
    arms: tuple[Category, ...]
    scroll_kinds: dict[int, Literal["arcane", "divine"]]
    spell_levels: dict[str, dict[int, int]]
    languages: dict[int, str]
    aging: dict[str, int]
    youngest: int
    searing: tuple[str, ...]
    mixed_potions: WrittenDuration
    slain: tuple[str, ...]
    curses: tuple[Curse, ...]
    bases: dict[str, dict[int, tuple[str, str]]]  # a name, and the key of the equipment
    looks: dict[str, tuple[str, ...]]


class Wits(Data):
    intelligence: int
    detections: int
    powers: int
    speech: str


class SentienceRules(Data):
    sword_chance: int
    other_chance: int
    famed_times: int
    ego: Dice
    motive_chance: int
    motivated: int
    touch: Dice
    levels_add_after: int
    wounded: Dice
    badly_wounded: Dice
    badly_below: PartRate
    opposed: Dice
    alignments: dict[int, str]
    languages: dict[int, int]
    further_languages: Annotated[int, between(1, 5)]
    wits: tuple[Wits, ...]
    motives: tuple[str, ...]
    repeatable: tuple[str, ...]
    detections: dict[int, str | int]
    powers: dict[int, str | int]

    @constraint
    def _rolls_come_to_an_end(self) -> None:
        require(any(self.languages.values()), "some row must give a language", "languages")
        require(len(self.touch.dice) == 1, "it must be dice of one kind, such as 1d6", "touch")


class TreasureRules(Data):
    coins_a_lot: Positive
    gold_an_xp: Positive
    xp_a_gp: float
    npc_magic_a_level: int
    forms: tuple[str, ...]
    types: dict[str, TreasureType]
    grades: dict[str, Grade]
    values: dict[str, dict[int, Valuation]]
    special: dict[str, SpecialTable]
    scavenging: Scavenging
    trade: MagicTrade
    magic: MagicRules
    sentience: SentienceRules

    @constraint
    def _values_cover_the_grades(self) -> None:
        for word, grade in self.grades.items():
            top = max(self.values[grade.table])
            require(grade.roll.highest <= top, f"the table of values stops at {top}", "grades", word, "roll")
