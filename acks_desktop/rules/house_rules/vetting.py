"""Refusing house rules that would break play, by their key and the cause."""

import math
import re
from functools import cache
from itertools import pairwise
from typing import Any

from acks_desktop.core.errors import Refusal
from acks_desktop.core.money import gp, percent
from acks_desktop.core.names import did_you_mean, slug
from acks_desktop.core.numbers import figure
from acks_desktop.core.overlay import Key, as_number, children, dotted, everything_in, is_numbered, wrong
from acks_desktop.rules.house_rules.classes import vet_classes
from acks_desktop.rules.house_rules.cross_checks import check_tables
from acks_desktop.rules.house_rules.guide import Patterns, fits, guide, rule_at
from acks_desktop.rules.house_rules.precedent import Precedent, lists_holding, names_in, precedent
from acks_desktop.rules.rulebook import Rulebook, standard_rulebook

LONGEST_TEXT = 10_000
_MOST_TIMES = 100  # the book's largest
_AT_LEAST = {"money": 1_000_000, "rate": 10_000}  # so much is never too large
_OPTIONAL_ROWS = ("by_level", "by_rank", "backstab", "may_be")  # of which an entry has only those that it needs
_WANTED = {
    "flag": ((bool,), "true or false"),
    "whole": ((int,), "a whole number"),
    "number": ((int, float), "a number"),
    "money": ((str,), "an amount in quotes with its coin, such as “2gp”"),
    "rate": ((str,), "a percentage in quotes, such as “20%”"),
    "dice": ((str,), "dice in quotes, such as “2d6”"),
    "word": ((str,), "a key in quotes"),
}
_NAMED = (("classes", "classes"), ("spells", "spells"), ("equipment", "equipment"), ("proficiencies", "proficiencies"))


@cache
def _largest() -> Patterns[int]:
    return Patterns(guide().largest)


def vet_table_name(name: str) -> None:
    if name not in guide().tables:
        hint = did_you_mean(name, guide().tables) or f" The tables are: {', '.join(guide().tables)}."
        raise Refusal(f"The rule {name} is wrong: there is no table of that name.{hint}")


def vet(book: Rulebook) -> None:
    tables = dict.fromkeys(key[0] for key in book.changes)
    values = [pair for key, value in book.changes.items() if value is not None for pair in everything_in(value, key)]
    for key, value in book.changes.items():
        _vet_place(book, key, value)
    for key, value in values:
        _vet_value(key, value, precedent(key))
    for key in dict.fromkeys((*(key[:-1] for key in book.changes), *(key for key, _ in values))):
        _vet_rows(key, rule_at(book, key))
    check_tables(book)
    for key, value in values:
        _vet_reference(book, key, value, precedent(key))
    for key in _NAMED:
        if key[0] in tables:
            _vet_names(book, key)
    if "classes" in tables or "class_powers" in tables:
        vet_classes(book)


def can_add_to(key: Key) -> bool:
    """Whether a table can take keys that none of its kind has in the book."""
    usual = precedent(key)
    return dotted(key) in guide().open or not usual.has_entries or "*" in usual.key or not _has_named_rows(usual)


def _has_named_rows(usual: Precedent) -> bool:
    return any(isinstance(each, dict) and not is_numbered(each) for each in usual.examples)


def can_remove(key: Key) -> bool:
    """A row of a table, a field that some like entries lack, or anything that is not the book's."""
    book = standard_rulebook()
    around = precedent(key[:-1])
    if rule_at(book, key) is None or not _has_named_rows(around):
        return True
    return not around.has_entries and len(around.fields.get(key[-1], ())) < len(around.examples)


def _vet_place(book: Rulebook, key: Key, value: Any) -> None:
    printed = standard_rulebook()
    if fits(key, guide().fixed):
        raise wrong(key, "the campaign's maps depend on it, so it cannot be changed")
    if value is None and not can_remove(key):
        raise wrong(key, "the rules need it, so it cannot be removed")
    if value is None or rule_at(printed, key) is not None:
        return
    siblings = rule_at(printed, key[:-1])
    if is_numbered(siblings) and as_number(key[-1]) is None:
        raise wrong(key, "the rows of that table are numbered")
    if not can_add_to(key[:-1]):
        raise wrong(
            key,
            (
                f"the book has no such entry, and that list takes no new ones.{did_you_mean(key[-1], siblings or ())}"
            ).rstrip("."),
        )
    if dotted(key[:-1]) in guide().open and not (isinstance(value, dict) and re.fullmatch(r"[^\W_]\w*", key[-1])):
        raise wrong(key, "a new entry is a table whose key has only letters, digits and underscores")


def _vet_value(key: Key, value: Any, usual: Precedent) -> None:
    if "\\" in key[-1] or not key[-1]:
        raise wrong(key, "a key cannot be empty or have a backslash in it")
    if type(value) not in (dict, list, str, int, float, bool) or (
        isinstance(value, float) and not math.isfinite(value)
    ):
        raise wrong(key, f"{value} is not a number or a text")
    shapes = {type(each) if isinstance(each, dict | list) else None for each in usual.examples}
    if shapes and (type(value) if isinstance(value, dict | list) else None) not in shapes:
        raise wrong(key, f"it must be {'a table' if dict in shapes else 'a list' if list in shapes else 'one value'}")
    if isinstance(value, dict | list):
        return
    types, wanted = _WANTED.get(usual.kind, ((type(value),), ""))
    if type(value) not in types:
        raise wrong(key, f"it must be {wanted}")
    if isinstance(value, str):
        _vet_text(key, value, usual)
    try:
        size = usual.size_of(value)
    except Refusal as refusal:
        raise wrong(key, str(refusal).rstrip(".")) from None
    if size is not None:
        _vet_size(key, size, usual)


def _vet_text(key: Key, text: str, usual: Precedent) -> None:
    if len(text) > LONGEST_TEXT or re.search(r"[\0-\x08\x0b-\x1f]", text):
        raise wrong(key, f"a text can have at most {LONGEST_TEXT:,} characters, and no control characters")
    if not text.strip() and usual.examples and "" not in usual.examples:
        raise wrong(key, "it cannot be empty")
    blanks = {blank for each in usual.texts for blank in re.findall(r"\{\w*\}", each)}
    if blanks and re.search("[{}]", re.sub("|".join(map(re.escape, blanks)), "", text)):
        raise wrong(key, f"the only braces that it can have are {', '.join(sorted(blanks))}")


def _vet_size(key: Key, size: float, usual: Precedent) -> None:
    most = max(_AT_LEAST.get(usual.kind, 100), _MOST_TIMES * max(map(abs, usual.sizes), default=0))
    most = _largest().get(key, most)
    is_signed = min(usual.sizes, default=-1) < 0 or usual.field in guide().signed
    if size < 0 and not is_signed:
        raise wrong(key, "it cannot be negative")
    if abs(size) > most:
        show: Any = {"money": gp, "rate": percent}.get(usual.kind, figure)
        raise wrong(key, f"it must be from {show(-most if is_signed else 0)} to {show(most)}")


def _vet_reference(book: Rulebook, key: Key, value: Any, usual: Precedent) -> None:
    if key[0] in ("monsters", "dragons") and key[-1] == "inflicts":
        return  # which can be any condition, and has been checked as such
    if isinstance(value, str) and value and (options := usual.options(book)) and value not in options:
        listed = f"in {dotted(usual.sources[0])}" if usual.sources else f"one of {', '.join(options)}"
        raise wrong(key, f"“{value}” is not {listed}.{did_you_mean(value, options)}".rstrip("."))
    around = precedent(key[:-1])
    if key[-1] in around.fields or as_number(key[-1]) is not None or dotted(key[:-1]) in guide().open:
        return
    sources = lists_holding(set(around.fields), around.key) if around.fields else []
    if sources and not any(key[-1] in names_in(book, source) for source in sources):
        raise wrong(key, f"“{key[-1]}” is not in {dotted(sources[0])}")


def _vet_rows(key: Key, node: Any) -> None:
    usual = precedent(key)
    printed = rule_at(standard_rulebook(), key)
    if isinstance(node, list):
        lengths = [len(each) for each in usual.examples if isinstance(each, list)]
        is_pool = len(lengths) == 1 and usual.inside("*").kind in ("word", "text") and not usual.inside("*").fields
        least = min(lengths, default=0)
        least = min(least, 1) if is_pool or len(set(lengths)) > 1 else least
        if len(node) < least:
            raise wrong(key, f"it has {len(node)} entries, and needs at least {least}")
    elif is_numbered(printed) and usual.field not in _OPTIONAL_ROWS:
        before, after = (sorted(as_number(part) or 0 for part in children(each)) for each in (printed, node))
        if not after or after[0] > before[0] or after[-1] < before[-1]:
            raise wrong(key, f"its rows must still reach from {before[0]} to {before[-1]}")
        if len(before) > 2 and before[-1] - before[0] == len(before) - 1:
            for row, following in pairwise(after):
                if following > row + 1:
                    raise wrong(key, f"it has a gap, with no row for {row + 1}")


def _vet_names(book: Rulebook, source: Key) -> None:
    names = names_in(book, source)
    for word in {key[2] for key in book.changes if key[:2] == source and len(key) > 2} & set(names):
        if any(slug(name) == slug(names[word]) for other, name in names.items() if other != word):
            raise wrong((*source, word, "name"), f"there is already one called {names[word]}")
