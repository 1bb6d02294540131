"""Marking a character's numbers with the house rules that touch them, for paper, which has no Why panel."""

from collections.abc import Iterator
from dataclasses import fields, replace
from typing import Any

from acks_desktop.core.explain import Line
from acks_desktop.rules.house_rules.marks import with_marks
from acks_desktop.rules.roster.combat import Attack
from acks_desktop.rules.roster.load import Movement
from acks_desktop.rules.roster.statistics import Statistics
from acks_desktop.rules.roster.throws import Turning
from acks_desktop.rules.rulebook import Rulebook

_HOLDERS = (Statistics, Attack, Movement, Turning)


def marked(stats: Statistics, book: Rulebook) -> Statistics:
    def mark(value: Any) -> Any:
        if isinstance(value, Attack):  # its dice are the weapon's, which the bonus does not name
            weapon = value.gear.listed.name if value.gear and value.gear.listed else ""
            value = replace(value, bonus=replace(value.bonus, why=weapon))
        if isinstance(value, Line):
            return with_marks(value, book, stats.kind.name)
        if isinstance(value, _HOLDERS):
            return replace(value, **{each.name: mark(getattr(value, each.name)) for each in fields(value)})
        if isinstance(value, dict):
            return {key: mark(each) for key, each in value.items()}
        return type(value)(map(mark, value)) if type(value) in (list, tuple) else value

    return mark(stats) if book.changes else stats


def lines_in(value: object) -> Iterator[Line]:
    """Each of a character's numbers, without their parts."""
    if isinstance(value, Line):
        yield value
    elif isinstance(value, _HOLDERS):
        yield from lines_in([getattr(value, each.name) for each in fields(value)])
    elif isinstance(value, dict | list | tuple):
        for each in value.values() if isinstance(value, dict) else value:
            yield from lines_in(each)
