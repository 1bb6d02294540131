"""What a value can be, judged by those that the book has in the same place of every like entry."""

import re
from collections import Counter
from functools import cache, cached_property
from typing import Any

from acks_desktop.core.dice import parse_dice
from acks_desktop.core.errors import Refusal
from acks_desktop.core.money import parse_money, parse_rate
from acks_desktop.core.names import capitalized
from acks_desktop.core.overlay import Key, children, is_numbered
from acks_desktop.core.schema import read_table
from acks_desktop.rules.house_rules.guide import guide, rule_at
from acks_desktop.rules.rulebook import Rulebook, standard_rulebook

_MONEY = re.compile(r"-?[\d,.]+ ?[pgesc]p( [\d,.]+ ?[pgesc]p)*")
_RATE = re.compile(r"[-+]?[\d.]+%")
_WORD = re.compile(r"[a-z][a-z0-9_]*")
_OF_NAMES = ("names", "place_names")
_MONSTERS = ("monsters", "monsters")
_ITEMS = ("magic_items", "items")
_WARES = ("trade", "goods")


def _is_dice(text: str) -> bool:
    try:
        parse_dice(text)
    except Refusal:
        return False
    return True


class Precedent:
    def __init__(self, key: Key, examples: list[Any]) -> None:
        self.key = key  # with * for the entries of a list
        self.examples = examples
        self._inside: dict[str, Precedent] = {}

    @cached_property
    def fields(self) -> dict[str, list[Any]]:
        """What is inside the examples, by key."""
        found: dict[str, list[Any]] = {}
        for example in self.examples:
            for part, value in children(example).items():
                found.setdefault(part, []).append(value)
        return found

    @cached_property
    def has_entries(self) -> bool:
        """Whether what is inside are like things, rather than the different fields of one thing."""
        if any(isinstance(each, list) or is_numbered(each) for each in self.examples):
            return True
        inside = [value for values in self.fields.values() for value in values]
        if len(self.key) < 2 or len(self.fields) < 2 or not all(isinstance(each, dict) for each in inside):
            return False
        shared = Counter(part for each in inside for part in each).most_common(1)
        return bool(shared) and shared[0][1] > max(1, len(inside) // 2)

    def inside(self, part: str) -> "Precedent":
        part = part if part in self.fields and not self.has_entries else "*"
        if part not in self._inside:
            everything = [value for values in self.fields.values() for value in values]
            alike = self.has_entries or len(set(map(type, everything))) == 1
            self._inside[part] = Precedent((*self.key, part), self.fields.get(part, everything if alike else []))
        return self._inside[part]

    @cached_property
    def texts(self) -> list[str]:
        return [each for each in self.examples if isinstance(each, str) and each]

    @cached_property
    def field(self) -> str:
        return next(part for part in reversed(self.key) if part != "*")

    @cached_property
    def kind(self) -> str:
        """Of the single values: flag, whole, number, money, rate, dice, word (a key of something) or text."""
        types = {type(each) for each in self.examples} - {dict, list}
        texts = self.texts
        if types and str not in types:
            return "flag" if bool in types else "number" if float in types else "whole"
        if not texts or types != {str} or self.field in guide().free or self.key[0] in _OF_NAMES:
            return "text"
        for kind, shape in (("money", _MONEY), ("rate", _RATE), ("word", _WORD)):
            if all(map(shape.fullmatch, texts)):
                return kind
        return "dice" if any("d" in each for each in texts) and all(map(_is_dice, texts)) else "text"

    def size_of(self, value: Any) -> float | None:
        """As a number, if it is one. Raises a refusal if it cannot be read."""
        if self.kind in ("whole", "number"):
            return float(value) if isinstance(value, float) else int(value)
        if self.kind == "dice":
            return parse_dice(value).highest if value else None
        return {"money": parse_money, "rate": parse_rate}[self.kind](value) if self.kind in ("money", "rate") else None

    @cached_property
    def sizes(self) -> list[float]:
        single = (each for each in self.examples if each != "" and not isinstance(each, dict | list))
        return [size for size in map(self.size_of, single) if size is not None]

    @cached_property
    def sources(self) -> list[Key]:
        """The lists of which these words are keys."""
        return lists_holding(set(self.texts), self.key) if self.kind == "word" else []

    def options(self, book: Rulebook) -> dict[str, str]:
        """The words that can stand here, with their names. Empty if any can."""
        if self.sources:
            return {word: name for source in self.sources[::-1] for word, name in names_in(book, source).items()}
        is_choice = self.kind == "word" and 2 * len(set(self.texts)) <= len(self.texts)
        return {word: spoken(word) for word in self.texts} if is_choice else {}


def spoken(word: str) -> str:
    words = re.sub(r"\b(xp|hp|ac|npc)\b", lambda found: found[0].upper(), word.replace("_", " "))
    return capitalized(words)


def names_in(book: Rulebook, source: Key) -> dict[str, str]:
    """With the entries that the rules derive from the list."""
    entries = children(rule_at(book, source))
    found = {word: str(children(entry).get("name") or spoken(word)) for word, entry in entries.items()}
    if source == _MONSTERS:
        monsters = {word: each.name for word, each in book.monsters.items()}
        return names_in(book, ("encounters", "results")) | monsters
    if source == _ITEMS:
        return {word: each.name for word, each in book.magic_items.items()}
    return found | names_in(book, ("trade", "animals")) if source == _WARES else found


@cache
def _lists() -> dict[Key, frozenset[str]]:
    """The keys of each list of named entries in the book, the shortest first."""
    found: dict[Key, frozenset[str]] = {}
    waiting = [precedent((table,)) for table in guide().tables if table not in _OF_NAMES]
    for each in waiting:
        node = each.examples[0]
        if isinstance(node, dict) and not is_numbered(node):
            if each.has_entries or (len(each.key) > 1 and len(set(map(type, node.values()))) == 1 < len(node)):
                found[each.key] = frozenset(names_in(standard_rulebook(), each.key))
            if not each.has_entries:
                waiting += map(each.inside, node)
    return dict(sorted(found.items(), key=lambda item: (not precedent(item[0]).has_entries, len(item[1]))))


def lists_holding(words: set[str], other_than: Key) -> list[Key]:
    return [key for key, known in _lists().items() if words <= known and key != other_than]


@cache
def _of_table(name: str) -> Precedent:
    return Precedent((name,), [read_table(name)])


def precedent(key: Key) -> Precedent:
    found = _of_table(key[0])
    for part in key[1:]:
        found = found.inside(part)
    return found
