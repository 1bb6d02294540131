"""A spell that is cast in a sinkhole of evil."""

from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.people.roster.repertoire import find_form
from acks_desktop.core.numbers import count
from acks_desktop.rules.roster.magic import as_cast
from acks_desktop.rules.sinkholes import level_shift
from acks_desktop.store.tables.roster import Character


def on_this_ground(view: View, caster: Character, name: str, grade: str) -> str:
    """What the spell comes to, if the ground changes its caster's level."""
    magic = view.book.classes[caster.class_key].magic
    rules = view.book.further.sinkholes
    form = find_form(view, caster, name) if magic and grade and name else None
    if not (magic and form and form.key):
        return ""
    if not (shift := level_shift(grade, caster.alignment, magic.kind == "divine", form, rules)):
        return ""
    held = {key for (key,) in view.rows("SELECT key FROM learned WHERE character_id = ?", caster.id)}
    level = max(1, magic.caster_level[caster.level - 1] + shift)
    told = f"On this ground it is cast {count(abs(shift), 'level')} {'higher' if shift > 0 else 'lower'}."
    return f"{told} {as_cast(view.book.spells[form.key], form.reversed, level, held)}"
