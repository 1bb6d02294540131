"""What a result calls on: dice, and in brackets another table, a monster, a treasure type or an NPC."""

import re
from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Literal, NamedTuple

from acks_desktop.core.dice import Expression, parse_dice
from acks_desktop.core.errors import Refusal
from acks_desktop.core.names import Matcher, fold
from acks_desktop.rules.own_tables.reading import Entry, Listing
from acks_desktop.rules.rulebook import Rulebook
from acks_desktop.rules.tables.monster_catalogue import Bestiary

Kind = Literal["dice", "table", "monster", "treasure", "npc", "party", "unknown"]
MOST_OF: dict[Kind, int] = {"table": 100, "monster": 1000, "treasure": 20, "npc": 50, "party": 50}

_DICE = r"\d*d(?:\d+|%)(?:(?: ?\+ ?|[-−])(?:\d*d)?\d+)*(?: ?[x×*] ?\d+(?:,\d{3})*)?"
DICE = re.compile(rf"(?<![\w.])(?:\({_DICE}\)[x×*]\d+(?:,\d{{3}})*|{_DICE})(?=[cegps]p\b|\W|$)", re.IGNORECASE)
_BRACKETS = r"\[\[?(?P<name>[^\[\]]{1,200})\]\]?"
_CALL = re.compile(
    rf"(?:(?P<number>{DICE.pattern}|(?<![\w.,])\d{{1,9}}) ?[x×]? ?)?{_BRACKETS}|{DICE.pattern}", re.IGNORECASE
)
_TREASURE = re.compile(r"(?:treasure|tt)(?: type)?:? ([a-z](?:[ ,+]+[a-z])*)")
_NPC = re.compile(r"npc(?::? (?P<kind>.*?))??(?:,? (?:level )?(?P<level>\d{1,2}))?")


class Call(NamedTuple):
    start: int
    end: int
    kind: Kind
    name: str  # as it is written
    key: str = ""  # of the table, the monster or the class, or the letters of a treasure
    number: Expression | None = None
    level: int = 0


def dice_in(text: str) -> Expression:
    return parse_dice(text.replace(",", ""))


class Known:
    """Everything that a result can name. Tables are by their names."""

    def __init__(self, tables: Mapping[str, Listing], monsters: Bestiary, book: Rulebook) -> None:
        self.tables = tables
        self.monsters = monsters
        self.book = book
        self._exact = {fold(name): name for name in tables}
        self._calls: dict[str, list[Call]] = {}

    @cached_property
    def names(self) -> Matcher[str]:
        return Matcher.of(self.tables)

    def calls_in(self, text: str) -> list[Call]:
        """Raises a refusal for dice that cannot be rolled."""
        if text not in self._calls:
            self._calls[text] = [self._call(found) for found in _CALL.finditer(text)]
        return self._calls[text]

    def _call(self, found: re.Match[str]) -> Call:
        name = (found["name"] or found[0]).strip()
        if DICE.fullmatch(name):
            start = found.string.index("[", found.start()) if found["name"] else found.start()
            return Call(start, found.end(), "dice", name, number=dice_in(name))
        number = dice_in(found["number"]) if found["number"] else None
        return self._named(Call(*found.span(), "unknown", name, number=number))

    def _named(self, call: Call) -> Call:
        """A table of just that name comes before a monster, and a monster before a table whose name is only like it."""
        folded = fold(call.name)
        if folded in self._exact:
            return call._replace(kind="table", key=self._exact[folded])
        if treasure := _TREASURE.fullmatch(folded):
            letters = re.sub(r"[\s,+]", "", treasure[1].upper())
            if len(letters) <= MOST_OF["treasure"] and set(letters) <= self.book.treasure.types.keys():
                return call._replace(kind="treasure", key=letters)
        if npc := _NPC.fullmatch(folded):
            return self._npc(call._replace(level=int(npc["level"] or 0)), npc["kind"] or "")
        if key := self.monsters.find(call.name):
            return call._replace(kind="monster", key=key)
        if table := self.names.find(call.name):
            return call._replace(kind="table", key=table)
        return call

    def _npc(self, call: Call, kind: str) -> Call:
        if kind in ("", "party"):
            return call._replace(kind="party" if kind else "npc")
        key = self.book.classes.find(kind)
        return call._replace(kind="npc", key=key) if key and self.book.classes[key].first_level else call

    def faults_of(self, name: str) -> Iterator[str]:
        """What stops a table from being rolled."""
        for entry in self.tables[name].entries:
            try:
                calls = self.calls_in(entry.text)
            except Refusal as refusal:
                yield f"{_row(name, entry)}: {refusal}"
                return
            for call in calls:
                if call.number and call.kind in MOST_OF and call.number.highest > MOST_OF[call.kind]:
                    called = f"{call.name} up to {call.number.highest:,} times"
                    yield f"{_row(name, entry)} calls for {called}, and the most is {MOST_OF[call.kind]:,}."
        yield from self._loops()

    def unknown_in(self, name: str) -> list[str]:
        return [
            f"{_row(name, entry)} names “{call.name}”, which is no table, monster, treasure type or NPC."
            f"{self.names.hint(call.name) or self.monsters.names.hint(call.name)}"
            for entry in self.tables[name].entries
            for call in self.calls_in(entry.text)
            if call.kind == "unknown"
        ]

    def callers_of(self, name: str) -> list[str]:
        calling = (
            other for other, each in self.tables.items() if any(name in self._called(row) for row in each.entries)
        )
        return [other for other in calling if other != name]

    def renamed(self, text: str, old: str, new: str) -> str:
        """A result, with its calls of one table under a new name."""
        for call in reversed(self.calls_in(text)):
            if call.kind == "table" and call.key == old:
                text = f"{text[: text.index('[', call.start)]}[[{new}]]{text[call.end :]}"
        return text

    def _called(self, entry: Entry) -> set[str]:
        return {call.key for call in self.calls_in(entry.text) if call.kind == "table"}

    def _rolled(self, name: str) -> list[Entry]:
        dice = self.tables[name].dice
        return [each for each in self.tables[name].entries if each.high >= dice.lowest and each.low <= dice.highest]

    def _loops(self) -> Iterator[str]:
        """A table can end if one of its rows calls only tables that can."""
        endless = set(self.tables)
        while ending := {
            name for name in endless if any(not self._called(each) & endless for each in self._rolled(name))
        }:
            endless -= ending
        steps = [
            f"{_row(name, entry)} calls {min(self._called(entry) & endless)}"
            for name in sorted(endless)
            for entry in self._rolled(name)[:1]
        ]
        if steps:
            yield f"These tables would call each other for ever, since no row ends it. {'. '.join(steps[:10])}."


def _row(table: str, entry: Entry) -> str:
    return f"Row {entry.label} of {table}"
