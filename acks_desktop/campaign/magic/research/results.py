"""What a project that succeeds leaves in the campaign, and what one that fails takes with it."""

from typing import NamedTuple

from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.land.domains.effects import end_effect, set_effect
from acks_desktop.campaign.magic.research import creatures, items
from acks_desktop.campaign.magic.research.components import draw_monster, worth
from acks_desktop.campaign.magic.research.formulas import learn_ritual, write_formula
from acks_desktop.campaign.magic.research.kinds import design_of
from acks_desktop.campaign.magic.treasure.item_actions import identify_item
from acks_desktop.campaign.people.roster.advance_actions import set_dead
from acks_desktop.campaign.people.roster.repertoire import has_room, write_spell
from acks_desktop.core.money import gp
from acks_desktop.rules.research.designs import (
    CreatureDesign,
    Enchantment,
    Identification,
    ItemDesign,
    RitualDesign,
    SpellDesign,
)
from acks_desktop.rules.research.items import usual_name, what_took
from acks_desktop.rules.research.listed_items import name_for
from acks_desktop.rules.research.spells import casting_work, library_growth
from acks_desktop.rules.roster.magic import SpellForm
from acks_desktop.store.tables.domains import Domain, DomainEffect
from acks_desktop.store.tables.research import Project
from acks_desktop.store.tables.roster import Character, Item


class Landed(NamedTuple):
    deed: str  # to follow the caster's name
    detail: str = ""


def _spell(tx: Tx, project: Project, design: SpellDesign) -> Landed:
    caster = tx.get(Character, project.caster_id)
    growth = library_growth(project.cost, tx.book.research)
    caster.library += growth
    listed = tx.book.spells.get(design.key)
    form = SpellForm(
        design.key, bool(listed and listed.name != design.name), design.name, design.level, design.description
    )
    if not write_spell(tx, caster, form, in_repertoire=has_room(tx, caster, form.level)).in_repertoire:
        tx.warn(f"{caster.name} has no room in the repertoire for {form.name}, so it is only in the spell book.")
    effects = "" if listed else " Its effects can be given on the sheet's Magic tab."
    return Landed(f"learned {design.name}", f"The notes add {gp(growth)} to the library.{effects}")


def _identified(tx: Tx, design: Identification) -> Landed:
    item = tx.first(Item, id=design.item_id)
    if item is None:
        return Landed(f"could not name {design.name}", "It had been given away or lost.")
    if item.known_as:
        identify_item(tx, item.id)
    return Landed(f"found that {design.name} is {item.name}")


def _item(tx: Tx, project: Project, design: ItemDesign, passed: list[bool]) -> Landed:
    if design.item_id:
        return Landed(*items.improve(tx, design))
    if not all(passed):
        design = what_took(design, passed)
        design = design.model_copy(update={"name": name_for(design, tx.book), "description": ""})
    items.give(tx, project.owner_id, design)
    is_new = write_formula(tx, project.owner_id, "item", design, project.monster)
    return Landed(f"made {design.name}", "Its formula is now known." if is_new else "")


def _ritual(tx: Tx, project: Project, design: RitualDesign) -> Landed:
    """Its components are learned with it."""
    needed = casting_work(design.level, tx.book.research).components
    monster = project.monster or draw_monster(tx, project, needed)
    learn_ritual(tx, project.caster_id, design, monster)
    return Landed(f"learned the ritual {design.name}", f"It needs {worth(tx, monster, needed)}.")


def take_effect(tx: Tx, design: RitualDesign) -> Landed:
    """Harvest and ravage cancel each other, and do not stack (ruling R18)."""
    rules = tx.book.research.rituals
    listed = rules.listed.get(design.key)
    if listed and listed.land and (domain := tx.first(Domain, id=design.domain_id)):
        running = tx.first(DomainEffect, domain_id=domain.id, key="ritual")
        if running and running.land * listed.land < 0:
            result = f"It undoes {running.label.lower()}."
            end_effect(tx, domain.id, "ritual")
        else:
            set_effect(tx, domain.id, "ritual", listed.name, land=listed.land, months=rules.land_months)
            change = f"{gp(abs(listed.land))} {'more' if listed.land > 0 else 'less'}"
            result = f"For {rules.land_months} months, its land yields {change} for each family."
        tx.tell("domains", f"{listed.name} was cast on {domain.name}", Link(Subject.DOMAIN, domain.id), result)
        return Landed(f"cast {design.name} on {domain.name}", result)
    if subject := tx.first(Character, id=design.subject_id):
        if listed and listed.raises_dead:
            set_dead(tx, subject.id, False)
            subject.damage = subject.nonlethal = 0
        elif listed and listed.reverses and rules.listed[listed.reverses].raises_dead:
            set_dead(tx, subject.id, True)
        return Landed(f"cast {design.name} on {subject.name}")
    return Landed(f"cast {design.name}", design.description)


def _casting(tx: Tx, project: Project, design: RitualDesign) -> Landed:
    """One that has no domain to bless or blight is kept on a scroll, rather than wasted."""
    listed = tx.book.research.rituals.listed.get(design.key)
    store = design.store or ("scroll" if listed and listed.land and not tx.first(Domain, id=design.domain_id) else "")
    if not store:
        return take_effect(tx, design)
    effect = Enchantment(spell=design.name, level=design.level, use="once")
    item = ItemDesign(name="", form=store, effects=(effect,), description=design.description)
    item = item.model_copy(update={"name": usual_name(item, tx.book)})
    items.give(tx, project.owner_id, item)
    return Landed(f"cast {design.name}, and stored it as a {item.name}")


def land(tx: Tx, project: Project, passed: list[bool]) -> Landed:
    match design := design_of(project):
        case SpellDesign():
            return _spell(tx, project, design)
        case ItemDesign():
            return _item(tx, project, design, passed)
        case RitualDesign():
            return (_ritual if project.kind == "ritual" else _casting)(tx, project, design)
        case CreatureDesign() if project.kind == "design":
            write_formula(tx, project.owner_id, "construct", design)
            return Landed(f"designed {design.name}", "With its formula, it can now be built.")
        case CreatureDesign():
            return Landed(f"created {design.name}", creatures.bring_to_life(tx, project, design))
    assert isinstance(design, Identification)
    return _identified(tx, design)


def lose(tx: Tx, project: Project) -> str:
    """The subject of necromancy dies before the result is known."""
    lost = ["the gold", "the days"]
    if project.precious:
        lost.append("the precious materials")
    if project.components:
        lost.append("the components")
    if project.kind == "crossbreed":
        lost.append("the progenitors")
    if project.kind == "undead" and (subject := tx.first(Character, id=project.design.get("subject_id"))):
        set_dead(tx, subject.id, True)
        lost.append(f"the life of {subject.name}")
    return f"Lost: {', '.join(lost[:-1])} and {lost[-1]}."
