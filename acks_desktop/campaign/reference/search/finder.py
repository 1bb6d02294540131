"""Searching the campaign and its rules. Names are held in memory, and the rest is read for the best few."""

import json
from collections.abc import Collection, Iterator, Sequence
from heapq import merge
from itertools import islice
from typing import NamedTuple

from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.reads import Reads
from acks_desktop.campaign.base.searches import Search, Standing
from acks_desktop.campaign.base.topics import searches
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.records.journal.subjects import name_of
from acks_desktop.campaign.records.maps.links import Place, hex_link, without_brackets
from acks_desktop.campaign.reference.library import library_entries
from acks_desktop.campaign.reference.search.lookup import Lookup, read_early
from acks_desktop.campaign.reference.search.matching import Fit, Names, excerpt, words_in
from acks_desktop.rules.library.entry import LibraryEntry, entry_id
from acks_desktop.rules.library.shelves import RULES, SHELVES, article_entry, entries_on
from acks_desktop.rules.reference.articles import articles
from acks_desktop.rules.rulebook import Rulebook
from acks_desktop.store.tables.maps import HexMap

MOST_FOUND = 40
_MOST_ANSWERS = 5  # that come before any note
_ENTRIES_AT_A_TIME = 40


class Found(NamedTuple):
    fit: Fit
    kind: str
    name: str
    about: str
    link: Link


class _Rows:
    """The names in one search, with the newest first."""

    def __init__(self, view: View, search: Search) -> None:
        self._search = search
        ids, names = view.rows(
            f"SELECT json_group_array(id), json_group_array(words) FROM (SELECT id, {search.words} AS words"
            f" FROM {search.table} it WHERE words != '' AND {search.only} ORDER BY id DESC)"
        )[0]
        self._ids: list[int] = json.loads(ids)
        listed = json.loads(names)
        if search.spell_out:
            spelled = {each: search.spell_out(each, view.book) for each in set(listed)}
            listed = [spelled[each] for each in listed]
        self.names = Names(listed, is_prose=search.is_prose)

    def found(self, view: View, place: int, fit: Fit, words: Sequence[str]) -> Found | None:
        search = self._search
        query = f"SELECT {search.name}, {search.about}, {search.words}, {search.target} FROM {search.table} it"
        for name, about, text, *target in view.rows(f"{query} WHERE id = ?", self._ids[place]):
            link = Link(search.subject, target[0])
            told = without_brackets(about or "")[:200]
            if search.subject == Subject.HEX:
                link = hex_link(Place(target[0], (target[1], target[2])))
                told = name_of(view, link)
            shown = excerpt(without_brackets(text), words) if search.is_prose else " ".join(told.split())
            called = search.spell_out(name, view.book) if search.spell_out else name
            return Found(fit, search.kind, without_brackets(called) or told, shown, link)
        return None


def _entry_found(entry: LibraryEntry, name: str, fit: Fit, about: str) -> Found:
    return Found(fit, entry.kind, name, about, Link(Subject.LIBRARY_ENTRY, entry_id(entry.shelf, name)))


class _Library:
    """Its entries by name, and as answers to a question."""

    def __init__(self, entries: Sequence[LibraryEntry]) -> None:
        self._listed = [(entry, name) for entry in entries for name in dict.fromkeys(entry.names)]
        self.names = Names([name for _, name in self._listed])
        self._lookup = Lookup(entries)

    def found(self, view: View, place: int, fit: Fit, words: Sequence[str]) -> Found:
        entry, name = self._listed[place]
        if entry.shelf == RULES:
            return _entry_found(entry, entry.name, fit, entry.summary[:200])
        return _entry_found(entry, name, fit, entry.brief if name == entry.name else entry.name)

    def answers(self, typed: str, words: Sequence[str], most: int) -> list[Found]:
        """If the best is only a guess, a note that has every word comes first."""
        answers = self._lookup.answers(typed, most)
        leading = Fit.ANSWER if answers and answers[0].is_sure else Fit.TEXT
        found = []
        for place, (entry, is_sure) in enumerate(answers):
            is_leading = place < _MOST_ANSWERS and (is_sure or len(words) > 2)
            fit = leading if is_leading else Fit.TEXT if is_sure else Fit.NEAR
            about = entry.summary[:200] if entry.shelf == RULES else excerpt(entry.prose, words)
            found.append(_entry_found(entry, entry.name, fit, about))
        return found


def _hexes(view: View, typed: str) -> list[Found]:
    number = typed.strip().strip("[]").casefold().removeprefix("hex").strip()
    places = [Place(each.id, cell) for each in view.all(HexMap) if (cell := each.parse(number)) and each.holds(cell)]
    query = "SELECT group_concat(name, ', ') FROM site WHERE map_id = ? AND col = ? AND row = ? AND name != ''"
    return [
        Found(
            fit=Fit.WHOLE,
            kind="Hex",
            name=name_of(view, link),
            about=view.value(query, place.map_id, *place.cell) or "",
            link=link,
        )
        for place, link in zip(places, map(hex_link, places), strict=True)
    ]


def _entries_by_degrees(book: Rulebook) -> Iterator[LibraryEntry]:
    """Each article is set out when it is asked for, and each other shelf whole."""
    yield from (article_entry(each.name, book) for each in articles())
    for shelf in SHELVES:
        if shelf != RULES:
            yield from entries_on(shelf, book)


class Finder:
    """Its keeper must say which tables have changed."""

    def __init__(self) -> None:
        self._rows: dict[Search, _Rows] = {}
        self._library: _Library | None = None
        self._library_reads = Reads()
        self._book: Rulebook | None = None
        self._unread: Iterator[LibraryEntry] | None = None

    def forget(self, tables: Collection[str] | None) -> None:
        self._rows = {key: rows for key, rows in self._rows.items() if tables is not None and key.table not in tables}
        self._library_reads.note_change(tables)

    def read_ahead(self, view: View) -> bool:
        """A little of what `prepare` does. Gives False once there is nothing left to do."""
        if search := next((each for each in searches() if each not in self._rows), None):
            self._rows[search] = _Rows(view, search)
        elif view.settings.system != "acks" or not self._read_some_entries(view.book):
            self.prepare(view)
            return False
        return True

    def _read_some_entries(self, book: Rulebook) -> bool:
        """Gives whether there were any left."""
        self._unread = self._unread or _entries_by_degrees(book)
        entries = list(islice(self._unread, _ENTRIES_AT_A_TIME))
        for entry in entries:
            read_early(entry)
        return bool(entries)

    def prepare(self, view: View) -> list[_Rows | _Library]:
        """Read whatever is not yet held."""
        if self._book is not view.book:
            self._book = view.book
            self._library_reads.is_stale = True
            self._rows = {search: rows for search, rows in self._rows.items() if not search.spell_out}
        self._rows = {search: self._rows.get(search) or _Rows(view, search) for search in searches()}
        if view.settings.system == "acks":
            self._library_reads.catch_up(view, self._read_library)
        before = [rows for search, rows in self._rows.items() if search.standing < Standing.RULES]
        after = [rows for search, rows in self._rows.items() if search.standing > Standing.RULES]
        return [*before, *filter(None, [self._library]), *after]

    def _read_library(self, view: View) -> None:
        self._library = _Library(library_entries(view))

    def search(self, view: View, typed: str, most: int = MOST_FOUND) -> list[Found]:
        """By fit. Among equals each kind has its first few listed before any has the rest, so none is crowded out."""
        if not (words := words_in(typed)):
            return []
        shelves = self.prepare(view)
        ranked = sorted(
            (fit, rank // 5, order, rank, place)
            for order, shelf in enumerate(shelves)
            for rank, (fit, place) in enumerate(shelf.names.best(words, most))
        )
        found = {(each.link, each.name): each for each in _hexes(view, typed)}
        answers = self._library.answers(typed, words, most) if self._library else []
        rows = (shelves[order].found(view, place, fit, words) for fit, _, order, _, place in ranked)
        for each in merge(filter(None, rows), sorted(answers, key=_fit_of), key=_fit_of):
            if len(found) >= most:
                break
            found.setdefault((each.link, each.name), each)
        return list(found.values())


def _fit_of(found: Found) -> Fit:
    return found.fit
