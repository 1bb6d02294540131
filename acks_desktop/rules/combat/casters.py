"""The spells of those who have no sheet: monsters, and NPCs who are not on the roster."""

from typing import NamedTuple

from acks_desktop.core.dice import Cup
from acks_desktop.core.numbers import ordinal
from acks_desktop.rules.roster.magic import forms_for
from acks_desktop.rules.rulebook import Rulebook
from acks_desktop.rules.tables.bestiary import Spellcasting


class Allowance(NamedTuple):
    """What a casting is counted against."""

    key: str
    most: int  # a day; 0 for no limit


def prepared(casts: Spellcasting, cup: Cup, book: Rulebook, intelligence_bonus: int = 0) -> Spellcasting:
    """With its slots and its repertoire. A divine caster has the whole list, and an arcane one a random part."""
    daily = {book.spells[key].name: uses for key, uses in casts.daily.items() if key in book.spells}
    kind = book.classes.get(casts.like)
    if kind is None or kind.magic is None:
        return casts.model_copy(update={"daily": daily})
    row = min(casts.level, len(kind.magic.spells_per_day)) - 1
    slots = kind.magic.spells_per_day[row]
    listed = forms_for(kind, book, own_list=True)
    known: dict[str, int] = {}
    for level, number in enumerate(slots, 1):
        forms = [each for each in listed if each.level == level] if number else []
        if kind.magic.kind == "arcane":
            forms = [each for each in forms if not each.reversed]
            forms = cup.sample(forms, min(len(forms), number + max(0, intelligence_bonus)))
        known |= {each.name: level for each in forms}
    level = max(1, kind.magic.caster_level[row])
    return Spellcasting(level=level, slots=slots, known=known, daily=daily, heals_times=casts.heals_times)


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
