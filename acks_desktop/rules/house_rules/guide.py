"""The shapes of data/house_*.toml, which say what can be changed and what it is called."""

from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any, TypeVar

from pydantic import Field

from acks_desktop.core.overlay import Key, undotted, value_at
from acks_desktop.core.schema import Data, read_table, validated
from acks_desktop.rules.rulebook import Rulebook

T = TypeVar("T")


class Guide(Data):
    signed: frozenset[str]
    free: frozenset[str]
    fixed: tuple[str, ...]
    open: frozenset[str]
    largest: dict[str, int]
    tables: dict[str, str]


class Ruling(Data):
    group: str
    title: str
    usual: str = ""
    options: dict[str, dict[str, Any]] = Field(default_factory=dict)
    key: str = ""
    hint: str = ""

    @property
    def keys(self) -> list[Key]:
        named = [self.key] if self.key else dict.fromkeys(key for each in self.options.values() for key in each)
        return list(map(undotted, named))

    def chosen(self, book: Rulebook) -> str | None:
        """The option that is in force, or None if its keys have been given other values."""
        if not any(changed[: len(key)] == key for key in self.keys for changed in book.changes):
            return self.usual
        for option, values in self.options.items():
            if all(rule_at(book, undotted(key)) == value for key, value in values.items()):
                return option
        return None


@cache
def guide() -> Guide:
    return validated(Guide, "house_rules", read_table("house_rules"))


@cache
def rulings() -> dict[str, Ruling]:
    return {key: validated(Ruling, "house_rulings", each) for key, each in read_table("house_rulings").items()}


def rule_at(book: Rulebook, key: Key) -> Any:
    """As it is written, or None."""
    return value_at(book.table(key[0]), key[1:]) if key[0] in guide().tables else None


def _begins(key: Key, pattern: Key) -> bool:
    return len(pattern) <= len(key) and all(each in ("*", part) for each, part in zip(pattern, key, strict=False))


def fits(key: Key, patterns: Iterable[str]) -> bool:
    return any(_begins(key, undotted(pattern)) for pattern in patterns)


class Patterns(Mapping[Key, T]):
    """Values by pattern, found by a key of the same length."""

    def __init__(self, values: Mapping[str, T]) -> None:
        self._values = {undotted(pattern): value for pattern, value in values.items()}
        self._by_start: dict[tuple[str, int], list[Key]] = {}
        for pattern in self._values:
            self._by_start.setdefault((pattern[0], len(pattern)), []).append(pattern)

    def __getitem__(self, key: Key) -> T:
        for pattern in self._by_start.get((key[0], len(key)), ()):
            if _begins(key, pattern):
                return self._values[pattern]
        raise KeyError(key)

    def __iter__(self) -> Any:
        return iter(self._values)

    def __len__(self) -> int:
        return len(self._values)
