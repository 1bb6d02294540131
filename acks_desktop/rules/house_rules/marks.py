"""Marking an explanation with the house rules that touch it. No rule function needs to know."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from acks_desktop.core.explain import Line
from acks_desktop.core.overlay import Key, children
from acks_desktop.rules.house_rules.guide import Patterns, guide, rule_at
from acks_desktop.rules.house_rules.wording import change_in_words
from acks_desktop.rules.rulebook import Rulebook

MOST_MARKS = 4
_OF_A_CLASS = (("classes", "classes"), ("class_powers", "classes"))
_PROSE = ("name", "aliases", "summary", "text", "arms_summary", "titles", "kit", "template")


class _Reach(NamedTuple):
    key: Key
    places: frozenset[str]  # the headings and keys of the lines that it feeds; * for any
    name: str  # of the entry that it belongs to, if it counts only where that is named


@lru_cache(16)
def _reaches(book: Rulebook) -> list[_Reach]:
    touches = Patterns(guide().touches)
    found = []
    for key in book.changes:
        places = touches.nearest(key) or frozenset()
        if len(key) > 3 and key[3] in _PROSE:
            continue
        if key[:2] in _OF_A_CLASS:
            name = book.classes[key[2]].name  # which is the heading of its spells a day
            found.append(_Reach(key, places | {name} if key[3:4] == ("magic",) else places, name))
        elif "*" in places:
            entries = (children(rule_at(book, key[:length])) for length in range(len(key), 2, -1))
            names = [str(entry.get("name") or entry.get("entry") or "") for entry in entries if _is_entry(entry)]
            found += [_Reach(key, places, name) for name in names[:1] if name]
        else:
            found.append(_Reach(key, places, ""))
    return [reach._replace(name=reach.name.casefold()) for reach in found]


def _is_entry(fields: dict[str, object]) -> bool:
    """An attack or an ability has a name too, which many monsters share."""
    return ("name" in fields or "entry" in fields) and ("summary" in fields or not {"damage", "text"} & fields.keys())


def _within(line: Line) -> Iterator[Line]:
    yield line
    for part in line.parts:
        yield from _within(part)


def marks_on(line: Line, book: Rulebook, class_name: str = "") -> tuple[str, ...]:
    """`class_name` is that of the character whose number it is."""
    if line.house_rules is not None or not book.changes:
        return line.house_rules or ()
    lines = list(_within(line))
    places = {place.casefold() for each in lines for place in (each.rule, *each.key.split(" ")[:1])}
    words = " ".join(f"{each.label} {each.why} {each.rule}" for each in lines).casefold()
    keys = [
        key
        for key, fed, name in _reaches(book)
        if ("*" in fed and name in words)
        or (any(place.casefold() in places for place in fed) and (name in words or name == class_name.casefold()))
    ]
    more = [f"{len(keys) - MOST_MARKS} more are listed under House rules."] if len(keys) > MOST_MARKS else []
    return (*(change_in_words(book, key) for key in keys[:MOST_MARKS]), *more)


def with_marks(line: Line, book: Rulebook, class_name: str = "") -> Line:
    """Once marked, a line keeps those marks under any later rules."""
    return replace(line, house_rules=marks_on(line, book, class_name))
