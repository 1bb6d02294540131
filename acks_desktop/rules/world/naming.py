"""Invented names, no two alike."""

from collections.abc import Iterable, Sequence
from random import Random
from typing import TypeVar

from acks_desktop.core.names import fold
from acks_desktop.rules.tables.roster import NameParts
from acks_desktop.rules.tables.world import PlaceNames

T = TypeVar("T")
_TRIES_WITHOUT_A_NUMBER = 1000
_PLAIN_TRIES = 4


class Namer:
    def __init__(self, parts: PlaceNames, seed: int | str, taken: Iterable[str] = ()) -> None:
        self._parts = parts
        self._random = Random(f"{seed}").random
        self._taken = set(map(fold, taken))

    def pick(self, options: Sequence[T]) -> T:
        return options[int(self._random() * len(options))]  # random() alone is the same in every Python

    def _joined(self, *lists: Sequence[str]) -> str:
        name = ""
        for part in map(self.pick, lists):
            name += part[1:] if name[-1:] == part[:1] else part
        return name

    def _free(self, pattern: str, *lists: Sequence[str]) -> str:
        """When the plain names run short, it puts Upper or Little before one, and at last an old name after it."""
        tries = 0
        while True:
            stem = self._joined(*lists)
            if tries >= 8 * _PLAIN_TRIES:
                stem = f"{stem} {self._joined(self._parts.old_starts, self._parts.old_ends)}"
            elif tries >= _PLAIN_TRIES:
                stem = f"{self.pick(self._parts.qualifiers)} {stem}"
            if tries >= _TRIES_WITHOUT_A_NUMBER:  # house rules can leave very few parts
                stem = f"{stem} {tries - _TRIES_WITHOUT_A_NUMBER + 2}"
            name = pattern.format(stem)
            tries = tries + 1
            if stem.casefold() not in self._taken and name.casefold() not in self._taken:
                self._taken.update((stem.casefold(), name.casefold()))
                return name

    def reserve(self, name: str) -> bool:
        """Gives False if it was taken."""
        is_free = fold(name) not in self._taken
        self._taken.add(fold(name))
        return is_free

    def place(self, setting: str = "inland", pattern: str = "{}") -> str:
        return self._free(pattern, self._parts.starts, self._parts.ends[setting])

    def realm(self, pattern: str = "{}") -> str:
        return self._free(pattern, self._parts.old_starts, self._parts.old_middles, self._parts.old_ends)

    def plain(self, pattern: str) -> str:
        return self._free(pattern, self._parts.starts)

    def river(self) -> str:
        return self._free("River {}", self._parts.old_starts, self._parts.river_ends)

    def feature(self, kind: str) -> str:
        pattern = self.pick(self._parts.features[kind])
        if "{old}" in pattern:
            return self._free(pattern.replace("{old}", "{}"), self._parts.old_starts, self._parts.old_ends)
        return self._free(pattern, self._parts.starts)

    def person(self, parts: NameParts, sex: str) -> str:
        given = self._joined(parts.starts, parts.female if sex == "Female" else parts.male)
        return f"{given} {self._joined(parts.byname_starts, parts.byname_ends)}"
