"""Spell lists, and the time and gold that changing a repertoire takes."""

from collections.abc import Collection, Sequence
from functools import lru_cache
from typing import NamedTuple

from acks_desktop.core.names import Matcher
from acks_desktop.core.numbers import divide_up
from acks_desktop.core.schema import step_at
from acks_desktop.rules.rulebook import Rulebook
from acks_desktop.rules.tables.abilities import Ability
from acks_desktop.rules.tables.amounts import duration_in
from acks_desktop.rules.tables.roster import CharacterClass, Figure, Spell, SpellBookRules

STUDIES = {"learn": "Learn", "swap": "Swap in", "rewrite": "Rewrite"}
_CONCENTRATION = "concentration"


class SpellForm(NamedTuple):
    """A listed spell, or its reverse, at its level for one class."""

    key: str
    reversed: bool
    name: str
    level: int
    description: str


class Gist(NamedTuple):
    """A spell at one caster's level. An invented one has only its text."""

    text: str
    range: str = ""
    duration: str = ""
    figures: str = ""


def level_for_class(spell: Spell, kind: CharacterClass) -> int | None:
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


def _lasting(heading: str, level: int) -> str:
    duration = duration_in(heading)
    return duration.shown(level) if duration and any(term.every for term in duration.terms) else ""


def level_for(spell: Spell, is_reversed: bool, caster_level: int, proficiencies: Collection[str]) -> int:
    form = spell.reverse if is_reversed and spell.reverse else spell
    return caster_level + sum(more for key, more in form.raised_by.items() if key in proficiencies)


def ways_of(name: str, does: Sequence[Ability], heading: str = "") -> dict[str, Ability]:
    """By their own names. Each is magic, bears the spell's name, and lasts as the `heading` says unless it says."""
    if not does and (heading == _CONCENTRATION or duration_in(heading)):
        does = [Ability(aim="self")]
    return {way.name or name: _timed(way, heading).but(name=name, magic=True) for way in does}


def _timed(ability: Ability, heading: str) -> Ability:
    ability = ability.but(also=tuple(_timed(part, heading) for part in ability.also))
    if ability.lasts or ability.until_ended or (ability.parts and not ability.leaves_a_condition):
        return ability
    if heading == _CONCENTRATION:
        return ability.but(concentration=True)
    return ability.but(lasts=duration_in(heading))


def ways_to_cast(spell: Spell, is_reversed: bool) -> dict[str, Ability]:
    """None, if casting it rolls, changes and times nothing."""
    form = spell.reverse if is_reversed and spell.reverse else spell
    return ways_of(form.name, form.does, spell.duration)


def listed_forms(book: Rulebook) -> list[SpellForm]:
    """Of every list, each at its lowest level."""
    return [
        SpellForm(key, is_reversed, form.name, min(spell.levels.values()), describe(spell, is_reversed))
        for key, spell in book.spells.items()
        for is_reversed, form in ((False, spell), (True, spell.reverse))
        if form
    ]


@lru_cache(8)
def spell_names(book: Rulebook) -> Matcher[SpellForm]:
    """A spell comes after the reverses, so that it wins over one of the same name."""
    return Matcher(
        (name, form)
        for form in sorted(listed_forms(book), key=lambda form: not form.reversed)
        for name in ((form.name,) if form.reversed else (form.name, *book.spells[form.key].aliases, form.key))
    )


def listed_form(name: str, book: Rulebook) -> SpellForm | None:
    return spell_names(book).find(name)


def gist_of(spell: Spell, is_reversed: bool, caster_level: int, proficiencies: Collection[str] = ()) -> Gist:
    form = spell.reverse if is_reversed and spell.reverse else spell
    level = level_for(spell, is_reversed, caster_level, proficiencies)
    return Gist(
        text=form.summary,
        range=spell.range_of(is_reversed),
        duration=(level and _lasting(spell.duration, level)) or spell.duration_of(is_reversed),
        figures="; ".join(_worked_out(each, level) for each in form.figures) if level else "",
    )


def as_cast(spell: Spell, is_reversed: bool, caster_level: int, proficiencies: Collection[str] = ()) -> str:
    """Its description, with whatever follows the caster's level worked out."""
    gist = gist_of(spell, is_reversed, caster_level, proficiencies)
    lasts = f"lasts {gist.duration}" if gist.duration != spell.duration_of(is_reversed) else ""
    figures = "; ".join(filter(None, (gist.figures, lasts)))
    level = level_for(spell, is_reversed, caster_level, proficiencies)
    return describe(spell, is_reversed) + (f" At caster level {level}: {figures}." if figures else "")


def forms_for(kind: CharacterClass, book: Rulebook, *, own_list: bool = False) -> list[SpellForm]:
    """Each spell that suits the class, followed by its reverse, by level."""
    forms = []
    for key, spell in book.spells.items():
        level = level_for_class(spell, kind)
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
