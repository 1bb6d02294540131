"""What a caster can cast, what is in the spell book, and how spells are learned and lost over time."""

from typing import Any, NamedTuple

from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.topic import Phase
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.people.roster.builds import statistics_of
from acks_desktop.core.errors import Refusal
from acks_desktop.core.names import Matcher
from acks_desktop.core.numbers import ordinal
from acks_desktop.rules.roster.levels import spells_per_day
from acks_desktop.rules.roster.magic import Gist, SpellForm, as_cast, forms_for, gist_of
from acks_desktop.store.tables.research import Project
from acks_desktop.store.tables.roster import Character, KnownSpell


class SpellRow(NamedTuple):
    name: str
    level: int
    description: str
    can_cast: bool
    known: KnownSpell | None  # None for a spell that a divine caster has from the class's list
    key: str  # empty for an invented spell
    reversed: bool
    gist: Gist

    @property
    def status(self) -> str:
        if self.known is None or (self.known.in_repertoire and self.known.in_book):
            return "Ready" if self.can_cast else "Too high"
        return "Fading" if self.known.in_repertoire else "In the book" if self.known.in_book else "Forgotten"


def spell_rows(view: View, caster: Character) -> list[SpellRow]:
    """By level. A divine caster has the whole list, in both forms (ruling S3)."""
    kind = view.book.classes[caster.class_key]
    top = len(spells_per_day(kind, caster.level))
    rows = {}
    level = kind.magic.caster_level[caster.level - 1] if kind.magic else 0  # ruling S2
    held = {key for (key,) in view.rows("SELECT key FROM learned WHERE character_id = ?", caster.id)} if level else ()
    if kind.magic and kind.magic.kind == "divine":
        forms = forms_for(kind, view.book, own_list=True)
        rows = {
            form.name: SpellRow(
                form.name,
                form.level,
                description=as_cast(view.book.spells[form.key], form.reversed, level, held),
                can_cast=True,
                known=None,
                key=form.key,
                reversed=form.reversed,
                gist=gist_of(view.book.spells[form.key], form.reversed, level, held),
            )
            for form in forms
            if form.level <= top
        }
    for spell in view.all(KnownSpell, character_id=caster.id):
        listed = view.book.spells.get(spell.key) if spell.key else None
        description = as_cast(listed, spell.reversed, level, held) if listed else spell.description
        rows[spell.name] = SpellRow(
            spell.name,
            spell.level,
            description,
            can_cast=spell.in_repertoire and spell.level <= top,
            known=spell,
            key=spell.key,
            reversed=spell.reversed,
            gist=gist_of(listed, spell.reversed, level, held) if listed else Gist(spell.description),
        )
    return sorted(rows.values(), key=lambda row: (row.level, row.name))


def cast_today(view: View, caster: Character) -> list[int]:
    """How many spells of each level have been cast since the last rest or dawn."""
    cast = caster.spells_cast if caster.cast_day == view.today else []
    levels = len(spells_per_day(view.book.classes[caster.class_key], caster.level))
    return cast + [0] * (levels - len(cast))


def forms_open_to(view: View, caster: Character) -> list[SpellForm]:
    """The listed spells that suit the class, and then those that anyone has invented."""
    invented = view.rows("SELECT name, level, description, min(id) FROM knownspell WHERE key = '' GROUP BY name")
    return [
        *forms_for(view.book.classes[caster.class_key], view.book),
        *(SpellForm("", False, *row[:3]) for row in invented),
    ]


def invented_ways(view: View, name: str) -> list[dict[str, Any]]:
    """What an invented spell does, which is the same for all who know it."""
    return next((list(each.does) for each in view.all(KnownSpell, key="", name=name) if each.does), [])


def find_form(view: View, caster: Character, name: str) -> SpellForm | None:
    forms = forms_open_to(view, caster)
    key = view.book.spells.find(name)
    named = Matcher((form.name, form) for form in reversed(forms)).find(name)
    return named or next((form for form in forms if form.key == key), None)


def open_places(view: View, caster: Character) -> list[int]:
    """An arcane caster's empty places in the repertoire, from spell level 1."""
    held = [spell.level for spell in view.all(KnownSpell, character_id=caster.id, in_repertoire=True)]
    return [places - held.count(level) for level, places in enumerate(statistics_of(view, caster).repertoire, 1)]


def has_room(view: View, caster: Character, spell_level: int) -> bool:
    magic = view.book.classes[caster.class_key].magic
    return bool(magic and magic.kind == "divine") or sum(open_places(view, caster)[spell_level - 1 : spell_level]) > 0


def write_spell(tx: Tx, caster: Character, form: SpellForm, *, in_repertoire: bool) -> KnownSpell:
    spell = tx.first(KnownSpell, character_id=caster.id, name=form.name)
    if spell:
        spell.in_book = True
        spell.in_repertoire = spell.in_repertoire or in_repertoire
        schedule_fading(tx, caster)
        return spell
    fields: dict[str, Any] = form._asdict() | {"description": "" if form.key else form.description}
    does = [] if form.key else invented_ways(tx, form.name)
    return tx.add(KnownSpell(character_id=caster.id, in_repertoire=in_repertoire, does=does, **fields))


def finish_study(tx: Tx, project: Project) -> str:
    """Gives what came of it."""
    caster = tx.get(Character, project.caster_id)
    spell = tx.first(KnownSpell, id=project.spell_id)
    if spell is None:
        return "The spell was no longer known."
    if old := tx.first(KnownSpell, id=project.replaces_id):
        old.in_repertoire = False
    spell.in_book = True
    spell.in_repertoire = spell.in_repertoire or project.kind != "rewrite" or has_room(tx, caster, spell.level)
    schedule_fading(tx, caster)
    outcome = f"{caster.name} has {spell.name} in the {'repertoire' if spell.in_repertoire else 'spell book'}"
    outcome += f", in place of {old.name}" if old else ""
    tx.note("research", outcome, Link(Subject.CHARACTER, caster.id))
    return outcome


def _next_to_fade(tx: Tx, caster: Character) -> KnownSpell | None:
    spells = tx.all(KnownSpell, character_id=caster.id, in_repertoire=True, in_book=False)
    return max(spells, key=lambda spell: spell.level, default=None)


def schedule_fading(tx: Tx, caster: Character) -> None:
    """Without the book, a spell level goes each week, the highest spell first (ruling S4)."""
    spell = _next_to_fade(tx, caster)
    if spell is None:
        caster.fade_day = None
    elif caster.fade_day is None:
        caster.fade_day = tx.today + spell.level * tx.book.characters.spell_books.days_a_level


def _fade(tx: Tx) -> None:
    for (caster_id,) in tx.rows("SELECT id FROM character WHERE fade_day <= ? ORDER BY id", tx.today):
        caster = tx.get(Character, caster_id)
        if spell := _next_to_fade(tx, caster):
            spell.in_repertoire = False
            tx.note(
                "roster",
                f"Without a spell book, {caster.name} has forgotten {spell.name}",
                Link(Subject.CHARACTER, caster_id),
            )
        caster.fade_day = None
        schedule_fading(tx, caster)


FADE = Phase(lambda view: view.value("SELECT min(fade_day) FROM character"), _fade)


def caster_of(tx: Tx, character_id: int, kind: str = "") -> Character:
    caster = tx.get(Character, character_id)
    magic = tx.book.classes[caster.class_key].magic
    if magic is None or kind not in ("", magic.kind):
        raise Refusal(f"{caster.name} does not cast {kind + ' ' if kind else ''}spells.")
    return caster


def warn_if_full(tx: Tx, caster: Character, level: int) -> None:
    if not has_room(tx, caster, level):
        tx.warn(f"{caster.name} has no room for another {ordinal(level)}-level spell (Arcane Spell Repertoire).")
