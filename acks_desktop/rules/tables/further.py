"""The shape of data/further.toml."""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import PlainValidator

from acks_desktop.core.constraints import (
    Positive,
    PositiveCoins,
    constraint,
    require,
    require_in,
)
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

    @constraint
    def _lives_fit_the_stages(self) -> None:
        stages = list(self.stages)
        for place, word in enumerate(self.saves_from, 1):
            require_in(word, stages, "further.aging.stages", "saves_from", place)
        saving = max((stages.index(word) + 1 for word in self.saves_from), default=0)
        for race, life in self.races.items():
            least = saving if life.most else 0
            fits = least <= len(life.starts) <= len(stages)
            require(fits, f"it needs from {least} to {len(stages)} ages", "races", race, "starts")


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

    @constraint
    def _what_lasts_is_an_ailment(self) -> None:
        for word, poison in self.kinds.items():
            if poison.lasting:
                require_in(poison.inflicts, self.ailments, "further.poison.ailments", "kinds", word, "inflicts")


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
    altar_a_square_foot: PositiveCoins
    square_feet_a_corpse: Positive
    shrine_a_corpse: Coins
    necromantic: tuple[str, ...]  # spells
    grades: dict[str, Grade]  # from the mildest


class Transforming(Data):
    hit_die: Positive
    base_xp: int
    xp_an_ability: Positive
    rounded_above: int
    rounded_to: Positive
    casting: dict[str, int]


class SlaveKind(Data):
    name: str
    price: Coins | None = None
    upkeep: Coins
    morale: int | None = None


class Slavery(Data):
    laborers_a_family: Positive
    morale: dict[int, int]
    wages_times: int
    less: Coins
    enslaved_adults_morale: int
    kinds: dict[str, SlaveKind]
    troops: dict[str, dict[str, Coins]]

    @constraint
    def _slaves_have_morale(self) -> None:
        for word, kind in self.kinds.items():
            require(
                kind.morale is not None or word == "soldier", "only soldiers can do without it", "kinds", word, "morale"
            )


class FurtherRules(Data):
    aging: Aging
    poison: Poisons
    sinkholes: Sinkholes
    transformation: Transforming
    slavery: Slavery
