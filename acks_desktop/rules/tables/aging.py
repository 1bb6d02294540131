"""The shape of `aging` in data/further.toml."""

from acks_desktop.core.constraints import (
    constraint,
    require,
    require_in,
)
from acks_desktop.core.schema import Data, Dice
from acks_desktop.rules.tables.effects import Score


class Stage(Data):
    name: str
    changes: dict[Score, int]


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
