"""Matching another mapper's words to our terrains, sites and paths."""

import re
from collections.abc import Iterable, Mapping
from functools import cache, lru_cache
from typing import NamedTuple

from acks_desktop.core.names import Matcher, slug
from acks_desktop.core.schema import Data, read_table, validated

_Table = dict[str, frozenset[str]]


class _Words(Data):
    blank: frozenset[str]
    decoration: frozenset[str]
    qualifiers: frozenset[str]
    shoreline: frozenset[str]
    terrain: _Table
    combined: dict[str, tuple[str, ...]]
    colours: _Table
    sites: _Table
    paths: _Table


class Meaning(NamedTuple):
    name: str  # the words that stand for the terrain
    terrain: str
    sites: tuple[str, ...] = ()
    unknown: tuple[str, ...] = ()
    doubtful: tuple[str, ...] = ()  # known only in part, such as `hill-giant`


@cache
def _words() -> _Words:
    return validated(_Words, "map_words", read_table("map_words"))


@cache
def _vocabulary() -> frozenset[str]:
    table = _words()
    groups = (table.terrain, table.colours, table.sites, table.paths)
    listed = (word for group in groups for key, words in group.items() for word in (key, *words))
    return table.blank.union(table.decoration, table.qualifiers, table.shoreline, listed)


@lru_cache(4096)
def _terms(name: str) -> tuple[str, ...]:
    """The words of a name, in the singular where that is how they are listed. A listed pair stays together."""
    known = _vocabulary()
    terms = list[str]()
    for part in slug(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name[:200])).split("_"):
        word = next((each for each in (part, part.rstrip("0123456789"), part.removesuffix("s")) if each in known), part)
        if terms and f"{terms[-1]}_{word}" in known:
            terms[-1] += f"_{word}"
        elif word:
            terms.append(word)
    return tuple(terms)


def _keys(terms: Iterable[str], table: Mapping[str, frozenset[str]]) -> list[str]:
    wanted = set(terms)
    return [key for key, words in table.items() if key in wanted or not words.isdisjoint(wanted)]


def _terrain(terms: Iterable[str]) -> str:
    table = _words()
    found = _keys(terms, table.terrain)
    combined = (
        key for key, (base, *covers) in table.combined.items() if [base] == found[:1] and set(covers) & set(found)
    )
    return next(combined, found[0] if found else "")


@cache
def _terrain_words() -> Matcher[str]:
    return Matcher((word, key) for key, words in _words().terrain.items() for word in sorted(words))


def _respelt(term: str) -> str:
    if len(term) < 6 or term in _vocabulary():
        return term
    return _terrain_words().match(term).key or term


def meaning_of_name(name: str) -> Meaning:
    """What a terrain's or tile's name means, such as `Hills Forest Mixed`. A place with no terrain is on clear land."""
    table = _words()
    terms = _terms(name)
    if not terms or set(terms) <= table.blank:
        return Meaning(name, "")
    sites = tuple(_keys(terms, table.sites)[:1])
    terrain = _terrain(map(_respelt, terms)) or next(iter(_keys(terms, table.colours)), "")
    if terrain:  # `Stone Desert` is no landmark
        return Meaning(name, terrain, () if sites == ("landmark",) else sites)
    return Meaning(name, "clear", sites) if sites else Meaning(name, "", unknown=(name,))


def meaning_of(words: Iterable[str]) -> Meaning:
    """What the separate words on one hex add up to. A colour decides only where no word names a terrain."""
    table = _words()
    sure = []
    colours = []
    sites = []
    unknown = []
    doubtful = []
    blank = False
    for word in dict.fromkeys(words):
        terms = _terms(word)
        if slug(word) in table.blank:
            blank = True
        elif any(slug(word) in names for names in table.colours.values()):
            colours.append(word)
        elif len(terms) != 1 or terms[0] not in table.decoration:
            site = _keys(terms, table.sites)[:1]
            terrain = _terrain(terms)
            sites += site
            if not site and not terrain:
                unknown.append(word)
            elif any(len(term) > 2 and term not in _vocabulary() for term in terms):
                doubtful.append(word)
            elif terrain:
                sure.append(word)
    if named := sure or [word for word in doubtful if _terrain(_terms(word))]:
        terrain = _terrain(term for word in named for term in _terms(word))
    elif colours:
        named = colours[-1:]
        terrain = next(key for key, names in table.colours.items() if slug(colours[-1]) in names)
    else:
        terrain = "clear" if sites and not blank else ""
        named = sites[:1] if terrain else unknown
    return Meaning(
        name=" ".join(named),
        terrain=terrain,
        sites=tuple(dict.fromkeys(sites)),
        unknown=tuple(unknown),
        doubtful=tuple(doubtful),
    )


def is_only_terrain(name: str) -> bool:
    """As `Rocky hills` is, but neither `A hermit by the lake` nor `Hill fort`."""
    terms = _terms(name)
    unknown = [term for term in map(_respelt, terms) if term not in _vocabulary() and term != "and"]
    return (
        bool(_terrain(map(_respelt, terms)))
        and not site_kind(name)
        and 2 * len(unknown) <= len(terms)
        and terms[0] not in ("the", "a", "an")
    )


def site_kind(name: str) -> str | None:
    return next(iter(_keys(_terms(name), _words().sites)), None)


def is_shoreline(name: str) -> bool:
    return not _words().shoreline.isdisjoint(_terms(name))


def path_kind(name: str) -> str | None:
    """Tags are free text, so `Kingsroad` is a road."""
    paths = _words().paths
    terms = _terms(name)
    ending = (key for key in paths if any(term.endswith(key) for term in terms))
    return next(iter(_keys(terms, paths)), None) or next(ending, None)
