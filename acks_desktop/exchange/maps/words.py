"""Matching another mapper's words to our terrains, sites and paths."""

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from acks_desktop.core.names import slug
from acks_desktop.core.schema import Data, read_table, validated


class _Words(Data):
    decoration: frozenset[str]
    terrain: dict[str, frozenset[str]]
    combined: dict[str, tuple[str, ...]]
    colours: dict[str, frozenset[str]]
    sites: dict[str, frozenset[str]]
    paths: dict[str, frozenset[str]]


class Meaning(NamedTuple):
    terrain: str
    sites: tuple[str, ...]
    unknown: tuple[str, ...]


@cache
def _words() -> _Words:
    return validated(_Words, "map_words", read_table("map_words"))


def _matches(word: str, table: dict[str, frozenset[str]]) -> list[str]:
    whole = slug(word)
    exact = [key for key, words in table.items() if whole in words or whole == key]
    return exact or [key for key, words in table.items() if not words.isdisjoint(whole.split("_"))]


def meaning_of(words: Iterable[str]) -> Meaning:
    """What the words on one hex add up to. A site or decoration with no terrain stands on clear land."""
    table = _words()
    found: set[str] = set()
    colour, sites, unknown = "", [], []
    for word in words:
        if tint := next((key for key, names in table.colours.items() if slug(word) in names), ""):
            colour = tint
        elif slug(word) not in table.decoration:
            terrains, site = _matches(word, table.terrain), _matches(word, table.sites)[:1]
            found.update(terrains)
            sites += site
            if not terrains and not site:
                unknown.append(word)
    combined = (
        key for key, (base, *covers) in table.combined.items() if base in found and not found.isdisjoint(covers)
    )
    terrain = next(combined, "") or next(
        (key for key in table.terrain if key in found), colour or ("clear" if sites else "")
    )
    return Meaning(terrain, tuple(dict.fromkeys(sites)), tuple(unknown))


def path_kind(word: str) -> str | None:
    return next(iter(_matches(word, _words().paths)), None)
