"""The spells of those who have no sheet: monsters, and NPCs who are not on the roster."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from acks_desktop.core.dice import Cup
from acks_desktop.core.names import Matcher
from acks_desktop.core.numbers import ordinal
from acks_desktop.rules.roster.magic import forms_for
from acks_desktop.rules.rulebook import Rulebook
from acks_desktop.rules.tables.bestiary import Spellcasting

_AROUND_A_SPELL = re.compile(r"^\s*(?:and |(?:level |L)?\d(?:st|nd|rd|th)?(?: level)? ?[:–—-])|\(?\b[x×] ?\d\)?|\(\d\)")


class Allowance(NamedTuple):
    """What a casting is counted against."""

    key: str
    most: int  # a day; 0 for no limit


def prepared(casts: Spellcasting, cup: Cup, book: Rulebook, intelligence_bonus: int = 0) -> Spellcasting:
    """With its slots and its repertoire. A divine caster has the whole list, and an arcane one a random part.

    Any spells that it is said to know take their place.
    """
    daily = {book.spells[key].name: uses for key, uses in casts.daily.items() if key in book.spells}
    kind = book.classes.get(casts.like)
    if kind is None or kind.magic is None:
        return knowing(casts.model_copy(update={"daily": daily}), casts.known)
    row = min(casts.level, len(kind.magic.spells_per_day)) - 1
    slots = kind.magic.spells_per_day[row]
    listed = forms_for(kind, book, own_list=True)
    known: dict[str, int] = {}
    for level, number in enumerate(slots, 1):
        forms = [each for each in listed if each.level == level] if number and not casts.known else []
        if kind.magic.kind == "arcane":
            forms = [each for each in forms if not each.reversed]
            forms = cup.sample(forms, min(len(forms), number + max(0, intelligence_bonus)))
        known |= {each.name: level for each in forms}
    level = max(1, kind.magic.caster_level[row])
    ready = Spellcasting(level=level, slots=slots, known=known, daily=daily, heals_times=casts.heals_times)
    return knowing(ready, casts.known)


def spells_listed(typed: str, like: str, book: Rulebook) -> tuple[dict[str, int], list[str]]:
    """The spells of a list such as “1st: sleep (x2); 2nd: web”, with their levels; and whatever in it is no spell."""
    kinds = sorted(book.classes.items(), key=lambda pair: pair[0] == like)
    levels = {form.name: form.level for _, kind in kinds if kind.magic for form in forms_for(kind, book, own_list=True)}
    matcher = Matcher.of(levels)
    found = {}
    unknown = []
    for piece in filter(None, (_AROUND_A_SPELL.sub("", each).strip() for each in re.split("[,;]", typed))):
        for words in [piece] if matcher.match(piece).key else piece.split(" and "):
            if name := matcher.match(words).key:
                found[name] = levels[name]
            else:
                unknown.append(words)
    return found, unknown


def knowing(casts: Spellcasting, spells: Mapping[str, int]) -> Spellcasting:
    """A spell for which it has no slot can be cast once a day."""
    slots = dict(enumerate(casts.slots, 1))
    daily = {name: 1 for name, level in spells.items() if not slots.get(level)} | casts.daily
    return casts.model_copy(update={"known": casts.known | dict(spells), "daily": daily})


def allowances(casts: Spellcasting | None) -> dict[str, Allowance]:
    """By the spell's name."""
    if casts is None:
        return {}
    slots = dict(enumerate(casts.slots, 1))
    return {
        name: Allowance(f"{ordinal(level)} level", slots[level])
        for name, level in casts.known.items()
        if slots.get(level)
    } | {name: Allowance(name, uses) for name, uses in casts.daily.items()}
