"""The rules, with the game master's own numbers in the gaps. Every such number says where it came from."""

from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from acks_desktop.qualities.tables import Gap, standard_rules

STATED = "From the game"
FOUND = "Second-hand"
ASSUMED = "Assumed"
BLANK = "Blank"
OWN = "Your own"
MOST_POINTS = 10**7


class Number(NamedTuple):
    value: int | None
    source: str

    @property
    def mark(self) -> str:
        """To follow the number wherever it is shown."""
        return "" if self.source == STATED else f" ({self.source.lower()})"


@cache
def gaps() -> dict[str, Gap]:
    rules = standard_rules()
    factor = rules.levels.assumed_factor
    return rules.gaps | {
        f"level_{level}": Gap(
            topic="Levels",
            name=f"Adventure Points for level {level}",
            note=f"{factor} × {level} × {level - 1}",
            assumed=factor * level * (level - 1),
            high=MOST_POINTS,
        )
        for level in range(1, rules.levels.highest + 1)
        if level not in rules.levels.points
    }


def stand_in(gap: Gap) -> Number:
    if gap.found is not None:
        return Number(gap.found, FOUND)
    return Number(gap.assumed, BLANK if gap.assumed is None else ASSUMED)


class Game:
    def __init__(self, own: Mapping[str, int] | None = None) -> None:
        self.rules = standard_rules()
        self.own = own or {}

    def number(self, key: str, stated: int | None = None) -> Number:
        """The game's figure if it has one, or else whatever fills that gap."""
        if stated is not None:
            return Number(stated, STATED)
        if key in self.own:
            return Number(self.own[key], OWN)
        return stand_in(gaps()[key]) if key in gaps() else Number(None, BLANK)

    def figure(self, key: str) -> int:
        """Of a gap that is never blank."""
        return self.number(key).value or 0

    def points_for(self, level: int) -> Number:
        return self.number(f"level_{level}", self.rules.levels.points.get(level))

    def level_at(self, points: int) -> int:
        levels = range(1, self.rules.levels.highest + 1)
        return max(level for level in levels if (self.points_for(level).value or 0) <= points)

    def starting_vitality(self, class_key: str) -> Number:
        return self.number(f"vitality_{class_key}", self.rules.classes[class_key].vitality)

    def starting_astral_energy(self, class_key: str) -> Number:
        kind = self.rules.classes[class_key]
        return self.number(f"astral_energy_{class_key}", kind.astral_energy if kind.astral else 0)
