"""A page of the Library."""

from typing import Any, NamedTuple


class Entry(NamedTuple):
    shelf: str
    name: str
    brief: str
    summary: str
    facts: dict[str, str]  # an empty one is not shown
    data: dict[str, Any]  # for programs
    table: tuple[tuple[str, ...], ...] = ()  # headings first
    keys: tuple[str, ...] = ()  # of a monster in each of its sizes, or of a magic item
