"""A rule table whose entries can be found by the names that people type."""

from collections.abc import Collection, ItemsView, Iterator, Mapping
from copy import copy
from functools import cached_property
from typing import Protocol, Self, TypeVar

from acks_desktop.core.errors import Refusal
from acks_desktop.core.names import Matcher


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
        self._unlisted: dict[str, N] = {}

    def adding(self, more: Mapping[str, N], unlisted: Collection[str] = ()) -> Self:
        """A copy with further entries. Those that are unlisted can be had only by their keys."""
        listed = {key: entry for key, entry in more.items() if key not in unlisted}
        longer = copy(self)
        longer._entries = self._entries | listed
        vars(longer).pop("names", None)
        longer._unlisted = {key: more[key] for key in unlisted}
        return longer

    def __getitem__(self, key: str) -> N:
        return self._entries[key] if key in self._entries else self._unlisted[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._entries)

    def items(self) -> ItemsView[str, N]:
        """Many times faster than a mapping's own, which looks up each key."""
        return self._entries.items()

    def __len__(self) -> int:
        return len(self._entries)

    @cached_property
    def names(self) -> Matcher[str]:
        return Matcher(
            (name, key) for key, entry in self._entries.items() for name in (entry.name, *entry.aliases, key)
        )

    def find(self, name: str) -> str | None:
        """The key of the entry with this name, alias or key."""
        return name if name in self._unlisted else self.names.find(name)

    def key_of(self, name: str, field: str | None = None) -> str:
        key = self.find(name)
        if key is None:
            raise Refusal(f"“{name}” is not a known {self._noun}.{self.names.hint(name)}", field=field)
        return key
