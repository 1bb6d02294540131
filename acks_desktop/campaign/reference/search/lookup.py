"""Answering a question from the Library, in a player's words.

Each name, each phrase by which a rule is asked for, and each text is a row of an FTS5 index, which stems them. A word
of the question counts for more the rarer it is, and the more of a name or phrase the question fills.
"""

import re
import sqlite3
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from math import log
from typing import NamedTuple

from acks_desktop.campaign.reference.search.matching import plain
from acks_desktop.core.schema import read_table
from acks_desktop.rules.library.entry import LibraryEntry
from acks_desktop.rules.library.shelves import RULES

_NAME = 4.0
_ASKED = 3.4
_OTHER_NAME = 3.0
_TEXT = 0.7
_SYNONYM = 0.75
_RULE = 1.25  # a rule, against a spell or monster that fits as well
_LEAST_FILLED = 0.35  # what one word of a very long name is worth
_MOST_WORDS = 12
_SHORTEST_START = 3


class Answer(NamedTuple):
    entry: LibraryEntry
    is_sure: bool  # half of the question is in its names and phrases, or all of it is somewhere


class _Row(NamedTuple):
    entry: int
    weight: float
    length: int  # in words; 0 for a text


class _Hit(NamedTuple):
    row: int
    likeness: float
    bm25: float


@cache
def _ignored() -> frozenset[str]:
    return frozenset(read_table("reference/synonyms")["ignored"].split())


def _words(text: str) -> list[str]:
    return [word for word in re.findall(r"[^\W_]+", plain(text)) if word not in _ignored()]


def _fields(entry: LibraryEntry) -> Iterator[tuple[str, float]]:
    yield entry.name, _NAME
    yield from ((name, _OTHER_NAME) for name in entry.names[1:])
    yield from ((phrase, _ASKED) for phrase in entry.asked.split(","))
    yield f"{entry.prose} {entry.fine_print}", _TEXT


@lru_cache(10_000)
def _as_indexed(text: str) -> str:
    return " ".join(_words(text))


def read_early(entry: LibraryEntry) -> None:
    """Do ahead of time most of what indexing it takes."""
    for text, _ in _fields(entry):
        _as_indexed(text)


class Lookup:
    def __init__(self, entries: Sequence[LibraryEntry]) -> None:
        self._entries = entries
        self._rows: list[_Row] = []
        texts = []
        for place, entry in enumerate(entries):
            for text, weight in _fields(entry):
                if words := _as_indexed(text):
                    self._rows.append(_Row(place, weight, 0 if weight == _TEXT else words.count(" ") + 1))
                    texts.append(words)
        self._groups = [group.replace("_", "-").split() for group in read_table("reference/synonyms")["groups"]]
        self._db = sqlite3.connect(":memory:", check_same_thread=False)
        self._index("library", texts)
        self._index("synonyms", [" ".join(word for word in group if "-" not in word) for group in self._groups])

    def __del__(self) -> None:
        self._db.close()

    def _index(self, table: str, texts: Sequence[str]) -> None:
        self._db.execute(f"CREATE VIRTUAL TABLE {table} USING fts5(words, content='', tokenize='porter unicode61')")
        self._db.executemany(f"INSERT INTO {table} (rowid, words) VALUES (?, ?)", enumerate(texts))

    def _matching(self, table: str, query: str) -> list[tuple[int, float]]:
        return self._db.execute(f"SELECT rowid, -rank FROM {table} WHERE {table} MATCH ?", (query,)).fetchall()

    def _hits(self, word: str, *, is_last: bool) -> list[_Hit]:
        """The last word may be only half typed."""
        own = self._matching("library", f'"{word}"')
        alike = [each for group, _ in self._matching("synonyms", f'"{word}"') for each in self._groups[group]]
        if is_last and not (own or alike) and len(word) >= _SHORTEST_START:
            own = self._matching("library", f'"{word}"*')
        others = self._matching("library", " OR ".join(f'"{each}"' for each in alike)) if alike else []
        hits = {row: _Hit(row, _SYNONYM, bm25 / 2) for row, bm25 in others}
        return list((hits | {row: _Hit(row, 1, bm25) for row, bm25 in own}).values())

    def answers(self, question: str, most: int) -> list[Answer]:
        """The best first. An entry whose name is the whole question comes before any other."""
        words = list(dict.fromkeys(_words(question[:200])))[:_MOST_WORDS]
        hits = [self._hits(word, is_last=word == words[-1]) for word in words]
        filled = defaultdict[int, float](float)
        for hit in (hit for found in hits for hit in found):
            filled[hit.row] += hit.likeness
        scores = defaultdict[int, float](float)
        anywhere = defaultdict[int, int](int)
        in_names = defaultdict[int, set[int]](set)
        for place, found in enumerate(hits):
            for entry, score in self._scores(found, filled).items():
                scores[entry] += score
                anywhere[entry] += 1
            for hit in found:
                if self._rows[hit.row].length:
                    in_names[self._rows[hit.row].entry].add(place)
        asked = plain(question[:200]).split()

        def standing(place: int) -> tuple[bool, float]:
            entry = self._entries[place]
            share = anywhere[place] / len(words)
            score = scores[place] * (1 + share) * (_RULE if entry.shelf == RULES else 1)
            return plain(entry.name).split() != asked, -score

        return [
            Answer(self._entries[place], anywhere[place] == len(words) or 2 * len(in_names[place]) > len(words))
            for place in sorted(scores, key=standing)[:most]
        ]

    def _scores(self, hits: list[_Hit], filled: dict[int, float]) -> dict[int, float]:
        """For one word: each entry's best name or phrase, and its text."""
        rarity = log(1 + len(self._entries) / (1 + len({self._rows[hit.row].entry for hit in hits})))
        named = defaultdict[int, float](float)
        in_text = defaultdict[int, float](float)
        for hit in hits:
            entry, weight, length = self._rows[hit.row]
            if length:
                fullness = _LEAST_FILLED + (1 - _LEAST_FILLED) * min(1, filled[hit.row] / length)
                named[entry] = max(named[entry], weight * rarity * hit.likeness * fullness)
            else:
                in_text[entry] = weight * hit.bm25
        return {entry: named[entry] + in_text[entry] for entry in {*named, *in_text}}
