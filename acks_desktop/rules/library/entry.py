"""A page of the Library."""

from hashlib import blake2b
from typing import Any, NamedTuple

_KINDS = {"classes": "Class", "proficiencies": "Proficiency"}


class LibraryEntry(NamedTuple):
    shelf: str
    name: str
    brief: str
    summary: str
    facts: dict[str, str]  # an empty one is not shown
    data: dict[str, Any]  # for programs
    table: tuple[tuple[str, ...], ...] = ()  # headings first
    keys: tuple[str, ...] = ()  # of a monster in each of its sizes, or of a magic item
    also: tuple[str, ...] = ()  # the other headings and the tables of a rule
    asked: str = ""  # a player's words for a rule, between commas
    fine_print: str = ""  # more words by which it can be found

    @property
    def kind(self) -> str:
        return _KINDS.get(self.shelf) or self.shelf.removesuffix("s").replace("-", " ").capitalize()

    @property
    def names(self) -> list[str]:
        """With those of a monster's sizes, or of a rule's parts."""
        return [self.name, *(form["name"] for form in self.data.get("forms", ())), *self.also]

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
