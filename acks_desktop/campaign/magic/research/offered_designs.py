"""The spells, rituals and designs that a caster can choose from."""

from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.people.bestiary.queries import bestiary
from acks_desktop.campaign.people.roster.repertoire import forms_open_to, spell_rows
from acks_desktop.rules.research.creatures import abilities_of
from acks_desktop.rules.research.designs import CreatureDesign, RitualDesign
from acks_desktop.rules.roster.magic import SpellForm, forms_for
from acks_desktop.store.tables.research import Formula
from acks_desktop.store.tables.roster import Character


def spells_for(view: View, caster: Character, *, of_any_class: bool = False) -> dict[str, SpellForm]:
    """By name: the listed spells, at their level for the caster's class, and those that anyone has invented."""
    others = [form for kind in view.book.classes.values() if of_any_class for form in forms_for(kind, view.book)]
    return dict(sorted({form.name: form for form in (*others, *forms_open_to(view, caster)[::-1])}.items()))


def spells_to_enchant(view: View, caster: Character) -> dict[str, SpellForm]:
    """Every spell, with those that the caster knows first."""
    known = {row.name for row in spell_rows(view, caster) if row.status != "Forgotten"}
    return dict(sorted(spells_for(view, caster, of_any_class=True).items(), key=lambda pair: pair[0] not in known))


def listed_rituals(view: View) -> dict[str, RitualDesign]:
    return {
        each.name: RitualDesign(name=each.name, key=key, level=each.level, description=each.summary)
        for key, each in view.book.research.rituals.listed.items()
    }


def known_rituals(view: View, caster_id: int) -> dict[str, RitualDesign]:
    """By name."""
    formulas = view.all(Formula, character_id=caster_id, kind="ritual")
    return {each.name: RitualDesign.model_validate(each.design) for each in formulas}


def rituals_for(view: View, caster: Character) -> dict[str, RitualDesign]:
    """By name: the listed rituals, and the caster's own."""
    return listed_rituals(view) | known_rituals(view, caster.id)


def stored_rituals(view: View, character_id: int) -> dict[int, RitualDesign]:
    """By the id of the scroll or ring that holds one."""
    rituals = rituals_for(view, view.get(Character, character_id))
    forms = view.book.research.items.forms
    names = {f"{forms[store].name} of {name}": name for store in view.book.research.rituals.stores for name in rituals}
    owned = view.rows("SELECT id, name FROM item WHERE character_id = ? AND known_as = ''", character_id)
    return {item_id: rituals[names[name]] for item_id, name in owned if name in names}


def unidentified_items(view: View, caster_id: int) -> dict[int, str]:
    """Anyone's, by id, and the caster's own first."""
    rows = view.rows(
        "SELECT item.id, known_as, character.name FROM item JOIN character ON character.id = character_id"
        " WHERE known_as != '' ORDER BY character_id != ?, name_key, item.id",
        caster_id,
    )
    return {item_id: f"{looks} ({owner})" for item_id, looks, owner in rows}


def creature_designs(view: View, caster: Character, kind: str) -> dict[str, CreatureDesign]:
    """By name: the constructs whose formulas the caster has, and the bestiary's constructs or undead."""
    formulas = [] if kind == "undead" else view.all(Formula, character_id=caster.id, kind="construct")
    own = {each.name: CreatureDesign.model_validate(each.design) for each in formulas}
    return own | {
        each.name: CreatureDesign(
            name=each.name, model=key, hit_dice=max(1, each.hit_dice.dice), abilities=tuple(abilities_of(each))
        )
        for key, each in bestiary(view).items()
        if ("undead" if kind == "undead" else "construct") in each.types and each.name not in own
    }
