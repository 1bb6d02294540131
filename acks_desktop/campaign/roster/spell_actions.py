"""Repertoires, spell books, casting and rest."""

from collections.abc import Sequence

from acks_desktop.campaign.health.actions import rest_days
from acks_desktop.campaign.research.queue import enqueue, open_projects
from acks_desktop.campaign.roster import repertoire
from acks_desktop.campaign.roster.builds import influences_on, statistics_of
from acks_desktop.campaign.validation import checked, line, one_of, text, whole
from acks_desktop.campaign.view import Link, Tx
from acks_desktop.core.errors import Refusal
from acks_desktop.core.money import WHOLE
from acks_desktop.core.names import clean_name
from acks_desktop.core.numbers import ordinal
from acks_desktop.rules.characters.creation import pick, starting_spells
from acks_desktop.rules.characters.magic import STUDIES, Form, forms_for, study_needs
from acks_desktop.store.tables.research import Project
from acks_desktop.store.tables.roster import Character, KnownSpell


def _caster(tx: Tx, character_id: int, kind: str = "") -> Character:
    caster = tx.get(Character, character_id)
    magic = tx.book.classes[caster.class_key].magic
    if magic is None or kind not in ("", magic.kind):
        raise Refusal(f"{caster.name} does not cast {kind + ' ' if kind else ''}spells.")
    return caster


def _warn_if_full(tx: Tx, caster: Character, level: int) -> None:
    if not repertoire.has_room(tx, caster, level):
        tx.warn(f"{caster.name} has no room for another {ordinal(level)}-level spell (Arcane Spell Repertoire).")


def add_spell(
    tx: Tx, character_id: int, name: str, level: int = 1, description: str = "", *, in_repertoire: bool = True
) -> int:
    """At once, as for a new character or a formula that is found. A listed spell has its own level and description."""
    caster = _caster(tx, character_id)
    name = clean_name(name, "The spell's name")
    checked({"level": level}, {"level": whole("A spell's level", 1, tx.book.research.spells.highest)})
    form = repertoire.find_form(tx, caster, name) or Form("", False, name, level, text(description))
    if in_repertoire and not tx.first(KnownSpell, character_id=character_id, name=form.name, in_repertoire=True):
        _warn_if_full(tx, caster, form.level)
    return repertoire.write_spell(tx, caster, form, in_repertoire=in_repertoire).id


def roll_starting_spells(tx: Tx, character_id: int, first: str, real: Sequence[int] = ()) -> None:
    """`first` is the key of the judge's pick."""
    caster = _caster(tx, character_id, "arcane")
    cup = tx.free_cup(real)
    forms = {form.key: form for form in forms_for(tx.book.classes[caster.class_key], tx.book) if not form.reversed}
    one_of("an arcane spell", forms)(first)
    for key in starting_spells(first, max(0, statistics_of(tx, caster).modifiers["int"]), cup, tx.book):
        repertoire.write_spell(tx, caster, forms[key], in_repertoire=True)
    if cup.faces:
        tx.log_roll(cup, f"Starting spells for {caster.name}", Link("character", character_id))


def roll_repertoire(tx: Tx, character_id: int, rolled: int = WHOLE) -> None:
    """Fill that rate of the empty places at each level with random spells."""
    caster = _caster(tx, character_id, "arcane")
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
        tx.log_roll(cup, f"Spells for {caster.name}", Link("character", character_id))


def study_spell(tx: Tx, spell_id: int, replaces_id: int | None = None) -> int:
    """Queue the weeks that it takes to learn a spell from the book, swap it for another, or rewrite a lost one."""
    spell = tx.get(KnownSpell, spell_id)
    caster = _caster(tx, spell.character_id, "arcane")
    study = "rewrite" if not spell.in_book else "swap" if replaces_id else "learn"
    if spell.in_book and spell.in_repertoire:
        raise Refusal(f"{spell.name} is already in the repertoire.")
    if any(project.spell_id == spell_id for project in open_projects(tx, caster.id)):
        raise Refusal(f"{spell.name} is already in the queue.")
    if study == "learn":
        _warn_if_full(tx, caster, spell.level)
    if replaces_id and tx.get(KnownSpell, replaces_id).level != spell.level:
        tx.warn("A spell can replace only another of its own level (Adding New Spells to the Repertoire).")
    cost, days = study_needs(study, spell.level, tx.book.characters.spell_books)
    project = Project(
        caster_id=caster.id,
        owner_id=caster.id,
        kind=study,
        spell_id=spell_id,
        replaces_id=replaces_id,
        name=f"{STUDIES[study]} {spell.name}",
        spell_level=spell.level,
        cost=cost,
        days=days,
    )
    return enqueue(tx, project)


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


def set_book_lost(tx: Tx, character_id: int, lost: bool) -> None:
    caster = _caster(tx, character_id, "arcane")
    for spell in tx.all(KnownSpell, character_id=character_id):
        spell.in_book = not lost
    repertoire.schedule_fading(tx, caster)
    tx.note(
        "roster", f"{caster.name} {'lost' if lost else 'recovered'} the spell book", Link("character", character_id)
    )


def cast_spell(tx: Tx, character_id: int, name: str) -> None:
    caster = _caster(tx, character_id)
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
    if influences_on(tx, caster).cannot("spells"):
        tx.warn(f"A wound keeps {caster.name} from casting spells (Mortal Wounds).")
    if stats.is_hampered:
        tx.warn(f"{caster.name} cannot cast spells in forbidden armor (Purchasing Equipment).")
    caster.spells_cast = cast
    caster.cast_day = tx.today


def rest(tx: Tx, character_id: int, *, full_day: bool = False, real: Sequence[int] = ()) -> None:
    """A night's rest restores spells. A full day's also heals."""
    character = tx.get(Character, character_id)
    character.spells_cast = []
    if full_day:
        rest_days(tx, [character_id], real=real)
