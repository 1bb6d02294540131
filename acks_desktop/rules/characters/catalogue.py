"""A rule table whose entries can be found by the names that people type."""

from collections.abc import Iterator, Mapping
from typing import Protocol, TypeVar

from acks_desktop.core.errors import Refusal
from acks_desktop.core.names import did_you_mean, slug


class Named(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def aliases(self) -> tuple[str, ...]: ...


N = TypeVar("N", bound=Named)


class Catalogue(Mapping[str, N]):
    def __init__(self, noun: str, entries: dict[str, N]) -> None:
        self._noun = noun
        self._entries = entries
        self._keys = {slug(name): key for key, entry in entries.items() for name in (*entry.aliases, entry.name, key)}

    def __getitem__(self, key: str) -> N:
        return self._entries[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._entries)

    def __len__(self) -> int:
        return len(self._entries)

    def find(self, name: str) -> str | None:
        """The key of the entry with this name, alias or key."""
        return self._keys.get(slug(name))

    def key_of(self, name: str, field: str | None = None) -> str:
        key = self.find(name)
        if key is None:
            hint = did_you_mean(name, (entry.name for entry in self._entries.values()))
            raise Refusal(f"“{name}” is not a known {self._noun}.{hint}", field=field)
        return key
