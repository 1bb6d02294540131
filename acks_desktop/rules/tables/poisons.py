"""The shape of `poison` in data/further.toml."""

from typing import Literal

from acks_desktop.core.constraints import (
    constraint,
    require_in,
)
from acks_desktop.core.schema import Coins, Data, Dice
from acks_desktop.rules.tables.amounts import WrittenDelay
from acks_desktop.rules.tables.effects import Effect


class Task(Data):
    name: str
    proficiency: str
    throw: int | None = None  # or else the plant's own
    days: int


class Poison(Data):
    name: str
    source: Literal["venom", "plant", "magic"]
    plant: str = ""
    potion: str = ""  # the key of a magic item that is a dose of it
    throw: int = 0  # to find the plant
    cost: Coins
    injury: WrittenDelay | None = None  # these two are the onset, by each way that it works
    ingestion: WrittenDelay | None = None
    save: int = 0
    damage: Dice | None = None
    deadly: bool = False
    inflicts: str = ""
    lasting: WrittenDelay | None = None


class Ailment(Data):
    name: str
    note: str = ""
    condition: str = ""  # what it is in a fight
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
