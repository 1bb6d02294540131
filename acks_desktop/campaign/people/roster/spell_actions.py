"""Repertoires, spell books and casting."""

from collections.abc import Sequence
from typing import Unpack

from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.validation import checked, line, one_of, text, whole
from acks_desktop.campaign.people.bestiary.abilities import AbilityFields, changed_ability
from acks_desktop.campaign.people.roster import repertoire
from acks_desktop.campaign.people.roster.builds import influences_on, proficiencies_learned, statistics_of
from acks_desktop.campaign.people.roster.repertoire import caster_of, warn_if_full
from acks_desktop.core.errors import Refusal
from acks_desktop.core.money import WHOLE
from acks_desktop.core.names import clean_name
from acks_desktop.core.numbers import ordinal
from acks_desktop.rules.roster.creation import pick, starting_spells
from acks_desktop.rules.roster.magic import SpellForm, forms_for, listed_form, spell_names
from acks_desktop.rules.tables.abilities import Ability
from acks_desktop.store.tables.roster import Character, KnownSpell


def add_spell(
    tx: Tx, character_id: int, name: str, level: int = 1, description: str = "", *, in_repertoire: bool = True
) -> int:
    """At once, as for a new character or a formula that is found. A listed spell has its own level and description."""
    caster = caster_of(tx, character_id)
    name = clean_name(name, "The spell's name")
    checked({"level": level}, {"level": whole("A spell's level", 1, tx.book.research.spells.highest)})
    form = repertoire.find_form(tx, caster, name)
    if form is None:
        if not description and (hint := spell_names(tx.book).hint(name)) and not listed_form(name, tx.book):
            raise Refusal(f"“{name}” is not in the book.{hint} To invent a spell, describe it.", field="name")
        if not description:
            tx.warn(f"{name} is not on the list of {caster.name}'s class, and does nothing until it is given effects.")
        form = SpellForm(key="", reversed=False, name=name, level=level, description=text(description))
    if in_repertoire and not tx.first(KnownSpell, character_id=character_id, name=form.name, in_repertoire=True):
        warn_if_full(tx, caster, form.level)
    spell = repertoire.write_spell(tx, caster, form, in_repertoire=in_repertoire)
    _warn_of_apostasy(tx, caster, spell)
    return spell.id


def _warn_of_apostasy(tx: Tx, caster: Character, spell: KnownSpell) -> None:
    kind = tx.book.classes[caster.class_key]
    if not (kind.magic and kind.magic.kind == "divine" and spell.key):
        return
    granted = {form.key for form in forms_for(kind, tx.book, own_list=True)}
    foreign = {each.key for each in tx.all(KnownSpell, character_id=caster.id) if each.key} - granted
    allowed = sum(each.foreign_spells for each in proficiencies_learned(tx, caster.id))
    if spell.key in foreign and len(foreign) > allowed:
        tx.warn(
            f"{caster.name} may have {allowed or 'no'} spells from beyond the {kind.name.lower()}'s list (Apostasy)."
        )


def choose_spells(tx: Tx, character_id: int, names: Sequence[str]) -> None:
    """These become the repertoire at once. Any other that was in it keeps its formula in the book."""
    for spell in tx.all(KnownSpell, character_id=character_id, in_repertoire=True):
        if spell.name not in names:
            drop_spell(tx, spell.id)
    for name in names:
        if not tx.first(KnownSpell, character_id=character_id, name=name, in_repertoire=True):
            add_spell(tx, character_id, name)


def roll_starting_spells(tx: Tx, character_id: int, first: str, real: Sequence[int] = ()) -> None:
    """`first` is the key of the judge's pick."""
    caster = caster_of(tx, character_id, "arcane")
    cup = tx.free_cup(real)
    forms = {form.key: form for form in forms_for(tx.book.classes[caster.class_key], tx.book) if not form.reversed}
    one_of("an arcane spell", forms)(first)
    for key in starting_spells(first, max(0, statistics_of(tx, caster).modifiers["int"]), cup, tx.book):
        repertoire.write_spell(tx, caster, forms[key], in_repertoire=True)
    if cup.faces:
        tx.log_roll(cup, f"Starting spells for {caster.name}", Link(Subject.CHARACTER, character_id))


def roll_repertoire(tx: Tx, character_id: int, rolled: int = WHOLE) -> None:
    """Fill that rate of the empty places at each level with random spells."""
    caster = caster_of(tx, character_id, "arcane")
    cup = tx.free_cup()
    known = {spell.name for spell in tx.all(KnownSpell, character_id=character_id, in_repertoire=True)}
    forms = [
        form
        for form in forms_for(tx.book.classes[caster.class_key], tx.book)
        if not form.reversed and form.name not in known
    ]
    for level, places in enumerate(repertoire.open_places(tx, caster), 1):
        for _ in range(-(-places * rolled // WHOLE)):
            if offers := [form for form in forms if form.level == level]:
                forms.remove(form := pick(offers, cup))
                repertoire.write_spell(tx, caster, form, in_repertoire=True)
    if cup.faces:
        tx.log_roll(cup, f"Spells for {caster.name}", Link(Subject.CHARACTER, character_id))


def drop_spell(tx: Tx, spell_id: int) -> None:
    """From the repertoire, keeping its formula; or, if it is not in the repertoire or is divine, altogether."""
    spell = tx.get(KnownSpell, spell_id)
    caster = tx.get(Character, spell.character_id)
    magic = tx.book.classes[caster.class_key].magic
    if spell.in_repertoire and magic and magic.kind == "arcane":
        spell.in_repertoire = False
    else:
        tx.delete(spell)
    repertoire.schedule_fading(tx, caster)


def set_signature(tx: Tx, character_id: int, name: str, signature: str) -> None:
    """How this caster's spell looks. It changes no number."""
    spell = tx.first(KnownSpell, character_id=character_id, name=name) or tx.get(
        KnownSpell, add_spell(tx, character_id, name)
    )
    spell.signature = line(signature)


def set_spell_effects(tx: Tx, name: str, **fields: Unpack[AbilityFields]) -> None:
    """Of an invented spell, for all who know it."""
    known = tx.all(KnownSpell, key="", name=name)
    if not known:
        raise Refusal(f"Nobody knows an invented spell called {name}.")
    usual, *others = repertoire.invented_ways(tx, name) or [{}]
    ability = changed_ability(Ability.model_validate(usual), fields, tx.book)
    for spell in known:
        spell.does = [ability.model_dump(mode="json", exclude_defaults=True), *others] if ability.parts else []


def set_book_lost(tx: Tx, character_id: int, lost: bool) -> None:
    caster = caster_of(tx, character_id, "arcane")
    for spell in tx.all(KnownSpell, character_id=character_id):
        spell.in_book = not lost
    repertoire.schedule_fading(tx, caster)
    tx.note(
        "roster",
        f"{caster.name} {'lost' if lost else 'recovered'} the spell book",
        Link(Subject.CHARACTER, character_id),
    )


def cast_spell(tx: Tx, character_id: int, name: str) -> None:
    caster = caster_of(tx, character_id)
    spell = next((row for row in repertoire.spell_rows(tx, caster) if row.name == name), None)
    if spell is None:
        raise Refusal(f"{caster.name} does not know {name}.")
    stats = statistics_of(tx, caster)
    cast = repertoire.cast_today(tx, caster)
    cast += [0] * (spell.level - len(cast))
    cast[spell.level - 1] += 1
    if not spell.can_cast:
        tx.warn(f"{name} is not among the spells that {caster.name} can cast (Spell Repertoire).")
    elif cast[spell.level - 1] > stats.spells_per_day[spell.level - 1]:
        tx.warn(f"{caster.name} has no {ordinal(spell.level)}-level spells left today (Casting Spells).")
    if hindrances := influences_on(tx, caster).lines("no.spells"):
        tx.warn(f"{caster.name} cannot cast spells: {hindrances[0].label.lower()} (Casting Spells).")
    if stats.is_hampered:
        tx.warn(f"{caster.name} cannot cast spells in forbidden armor (Purchasing Equipment).")
    caster.spells_cast = cast
    caster.cast_day = tx.today
