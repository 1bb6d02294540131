"""The shape of data/further.toml."""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import PlainValidator

from acks_desktop.core.dice import Cup, Expression, parse_dice
from acks_desktop.core.numbers import count
from acks_desktop.core.schema import Coins, Data, Dice
from acks_desktop.rules.tables.effects import Ability, Effect


@dataclass(frozen=True, slots=True)
class Span:
    """A length of time, written `1d10 turns` or `instant`."""

    text: str
    dice: Expression | None
    unit: str

    def roll(self, cup: Cup) -> int:
        return self.dice.roll(cup) if self.dice else 0

    def show(self, length: int) -> str:
        return count(length, self.unit)


def _span(text: str) -> Span:
    dice, _, unit = text.partition(" ")
    return Span(text, parse_dice(dice) if unit else None, unit.removesuffix("s"))


Time = Annotated[Span, PlainValidator(_span)]


class Stage(Data):
    name: str
    changes: dict[Ability, int]


class Lifetime(Data):
    starts: tuple[int, ...]
    most: int | None = None


class Aging(Data):
    save_within: Dice
    saves_from: tuple[str, ...]
    stages: dict[str, Stage]
    races: dict[str, Lifetime]


class Task(Data):
    name: str
    proficiency: str
    throw: int | None = None  # or else the plant's own
    days: int


class Poison(Data):
    name: str
    source: Literal["venom", "plant", "magic"]
    plant: str = ""
    throw: int = 0  # to find the plant
    cost: Coins
    injury: Time | None = None  # these two are the onset, by each way that it works
    ingestion: Time | None = None
    save: int = 0
    damage: Dice | None = None
    deadly: bool = False
    inflicts: str = ""
    lasting: Time | None = None


class Ailment(Data):
    name: str
    note: str = ""
    effects: tuple[Effect, ...] = ()


class Poisons(Data):
    missiles: int
    strengths: tuple[int, ...]
    deadly_bonuses: tuple[int, ...]
    tasks: dict[str, Task]
    kinds: dict[str, Poison]
    ailments: dict[str, Ailment]


class Grade(Data):
    name: str
    rising: int  # percent of corpses
    after: Time
    evil_levels: int
    lawful_levels: int = 0
    turning: int = 0
    no_turning: bool = False
    undead_bonus: int = 0
    animated_times: int = 1


class Sinkholes(Data):
    altar_a_square_foot: Coins
    square_feet_a_corpse: int
    shrine_a_corpse: Coins
    necromantic: tuple[str, ...]  # spells
    grades: dict[str, Grade]  # from the mildest


class Transforming(Data):
    hit_die: int
    base_xp: int
    xp_an_ability: int
    rounded_above: int
    rounded_to: int
    casting: dict[str, int]


class SlaveKind(Data):
    name: str
    price: Coins | None = None
    upkeep: Coins
    morale: int | None = None


class Slavery(Data):
    laborers_a_family: int
    morale: dict[int, int]
    wages_times: int
    less: Coins
    enslaved_adults_morale: int
    kinds: dict[str, SlaveKind]
    troops: dict[str, dict[str, Coins]]


class FurtherRules(Data):
    aging: Aging
    poison: Poisons
    sinkholes: Sinkholes
    transformation: Transforming
    slavery: Slavery
