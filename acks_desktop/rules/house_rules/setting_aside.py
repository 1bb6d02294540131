"""Playing on under house rules that an earlier release accepted, and that would break play."""

from collections.abc import Iterator
from itertools import takewhile
from typing import Any

from acks_desktop.core.overlay import Changes, Key, WrongRule, dotted, with_value
from acks_desktop.rules.house_rules.cross_checks import check_tables
from acks_desktop.rules.house_rules.guide import guide
from acks_desktop.rules.house_rules.precedent import precedent
from acks_desktop.rules.rulebook import Rulebook

_MOST_STAND_INS = 5


def usable_book(changes: Changes, days_in_week: int | None) -> Rulebook:
    """The book's value stands in for each such rule. In an entry of the judge's own, that of a like entry does."""
    set_aside: dict[Key, str] = {}
    met = set()
    book = Rulebook(changes, days_in_week, set_aside)
    while book.changes and (fault := _fault_in(book)):
        met.add(str(fault))
        remedies = list(_remedies(book.changes, fault.key))
        working = (each for each in remedies if str(_fault_in(Rulebook(each[1]))) not in met)
        key, changes = next(working, remedies[0])
        set_aside[key] = fault.cause if key == fault.key else f"with it, {dotted(fault.key)} is wrong ({fault.cause})"
        book = Rulebook(changes, days_in_week, set_aside)
    return book


def _fault_in(book: Rulebook) -> WrongRule | None:
    try:
        check_tables(book)
    except WrongRule as fault:
        return fault
    return None


def _remedies(changes: Changes, fault: Key) -> Iterator[tuple[Key, Changes]]:
    """Each rule that could be set aside, likeliest first, with the changes that would be left.

    An entry of the judge's own goes last of all, since the campaign may be using it.
    """

    def nearness(key: Key) -> int:
        return len(list(takewhile(lambda pair: pair[0] == pair[1], zip(key, fault, strict=False))))

    nearest_first = sorted(changes, key=nearness, reverse=True)
    entries = [key for key in nearest_first if dotted(key[:-1]) in guide().open]
    holder = next((key for key in entries if nearness(key) == len(key) < len(fault)), None)
    if holder:
        for value in _stand_ins(fault):
            mended = with_value(changes[holder], fault, value, len(holder))
            if mended != changes[holder]:
                yield fault, {**changes, holder: mended}
    for key in [key for key in nearest_first if key not in entries] + entries:
        yield key, {other: value for other, value in changes.items() if other != key}


def _stand_ins(key: Key) -> list[Any]:
    different = {repr(example): example for example in precedent(key).examples}
    return [*list(different.values())[:_MOST_STAND_INS], None]
