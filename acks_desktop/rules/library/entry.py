"""A page of the Library."""

from hashlib import blake2b
from typing import Any, NamedTuple


class LibraryEntry(NamedTuple):
    shelf: str
    name: str
    brief: str
    summary: str
    facts: dict[str, str]  # an empty one is not shown
    data: dict[str, Any]  # for programs
    table: tuple[tuple[str, ...], ...] = ()  # headings first
    keys: tuple[str, ...] = ()  # of a monster in each of its sizes, or of a magic item

    @property
    def names(self) -> list[str]:
        """With those of a monster's sizes."""
        return [self.name, *(form["name"] for form in self.data.get("forms", ()))]

    @property
    def prose(self) -> str:
        return " ".join([self.summary, *(f"{name}: {fact}" for name, fact in self.facts.items() if fact)])


def entry_id(shelf: str, name: str) -> int:
    """An entry has no row, so a link to it goes by this."""
    return int.from_bytes(blake2b(f"{shelf} {name}".encode(), digest_size=7).digest())


def beside_the_book(entry: LibraryEntry, printed: LibraryEntry | None) -> LibraryEntry:
    """Each fact or cell that a house rule has changed is marked, with the book's own."""
    if printed is None:
        return entry
    facts = {name: _beside(fact, printed.facts.get(name, fact)) for name, fact in entry.facts.items()}
    if list(map(len, entry.table)) != list(map(len, printed.table)):
        return entry._replace(facts=facts)
    rows = zip(entry.table, printed.table, strict=True)
    return entry._replace(facts=facts, table=tuple(tuple(map(_beside, ours, theirs)) for ours, theirs in rows))


def _beside(ours: str, printed: str) -> str:
    return ours if ours == printed else f"{ours} † (the book has {printed or 'none'})"
