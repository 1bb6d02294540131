"""Spell lists, and the time and gold that changing a repertoire takes."""

import re
from collections.abc import Collection
from typing import NamedTuple

from acks_desktop.core.numbers import count, divide_up
from acks_desktop.core.schema import step_at
from acks_desktop.rules.rulebook import Rulebook
from acks_desktop.rules.tables.roster import CharacterClass, Figure, Spell, SpellBookRules

STUDIES = {"learn": "Learn", "swap": "Swap in", "rewrite": "Rewrite"}
_BY_LEVEL = re.compile(r"(?:(\d+) (\w+?)s? plus )?(\d+) (\w+?)s? per level")


class SpellForm(NamedTuple):
    """A listed spell, or its reverse, at its level for one class."""

    key: str
    reversed: bool
    name: str
    level: int
    description: str


def _level(spell: Spell, kind: CharacterClass) -> int | None:
    """A divine caster's own list comes first; another faith's spell can still be granted."""
    if kind.magic is None:
        return None
    lists = [kind.magic.spell_list]
    if kind.magic.kind == "divine":
        lists += ["cleric", "bladedancer"]
    return next((level for name in lists for on, level in spell.levels.items() if on == name), None)


def describe(spell: Spell, is_reversed: bool = False) -> str:
    summary = spell.reverse.summary if is_reversed and spell.reverse else spell.summary
    return f"Range {spell.range}; duration {spell.duration}. {summary}"


def _worked_out(figure: Figure, level: int) -> str:
    levels = max(0, level - figure.above)
    steps = divide_up(levels, figure.every) if figure.rounds_up else levels // figure.every
    number = step_at(figure.by_level, level, max(0, figure.base + figure.amount * steps))
    return figure.text.replace("#", str(number if figure.most is None else min(number, figure.most)))


def _lasting(duration: str, level: int) -> list[str]:
    if not (found := _BY_LEVEL.fullmatch(duration)):
        return []
    first, first_unit, each, unit = found.groups()
    if first and first_unit != unit:
        return [f"lasts {count(int(first), first_unit)} and {count(int(each) * level, unit)}"]
    return [f"lasts {count(int(first or 0) + int(each) * level, unit)}"]


def as_cast(spell: Spell, is_reversed: bool, caster_level: int, proficiencies: Collection[str] = ()) -> str:
    """Its description, with whatever follows the caster's level worked out."""
    form = spell.reverse if is_reversed and spell.reverse else spell
    level = caster_level + sum(more for key, more in form.raised_by.items() if key in proficiencies)
    figures = [*(_worked_out(each, level) for each in form.figures), *_lasting(spell.duration, level)]
    return describe(spell, is_reversed) + (
        f" At caster level {level}: {'; '.join(figures)}." if figures and level else ""
    )


def forms_for(kind: CharacterClass, book: Rulebook, *, own_list: bool = False) -> list[SpellForm]:
    """Each spell that suits the class, followed by its reverse, by level."""
    forms = []
    for key, spell in book.spells.items():
        level = _level(spell, kind)
        if level and kind.magic and (kind.magic.spell_list in spell.levels or not own_list):
            forms.append(SpellForm(key, False, spell.name, level, describe(spell)))
            if spell.reverse:
                forms.append(SpellForm(key, True, spell.reverse.name, level, describe(spell, True)))
    return sorted(forms, key=lambda form: form.level)


def study_needs(study: str, spell_level: int, rules: SpellBookRules) -> tuple[int, int]:
    """Its cost and days. Filling an empty place is free."""
    if study == "learn":
        return 0, rules.days_to_learn
    return rules.cost_a_level * spell_level, rules.days_a_level * spell_level
