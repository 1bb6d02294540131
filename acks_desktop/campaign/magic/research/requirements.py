"""The conditions that the book sets on each kind of project. One that is unmet only brings a warning."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.magic.research.kinds import design_of
from acks_desktop.campaign.magic.research.offered_designs import known_rituals
from acks_desktop.campaign.magic.research.quotes import alchemy_ranks, formula_for, master_of, researcher
from acks_desktop.campaign.people.bestiary.queries import bestiary
from acks_desktop.campaign.people.roster.builds import influences_on
from acks_desktop.campaign.people.roster.repertoire import has_room, spell_rows
from acks_desktop.core.money import gp
from acks_desktop.core.names import fold
from acks_desktop.core.numbers import count, ordinal
from acks_desktop.rules.research import creatures
from acks_desktop.rules.research.designs import CreatureDesign, ItemDesign, RitualDesign, SpellDesign
from acks_desktop.rules.research.spells import rituals_a_level
from acks_desktop.rules.research.throws import Quote, Researcher
from acks_desktop.rules.roster.influences import Influences
from acks_desktop.rules.roster.levels import spells_per_day
from acks_desktop.store.tables.research import Project
from acks_desktop.store.tables.roster import Character

_ITEMS = "Creating Magical Items"
_RITUALS = "Ritual Spells"


class Requirement(NamedTuple):
    met: bool
    label: str
    problem: str  # what to say if it is not met
    rule: str = ""

    @property
    def warning(self) -> str:
        return f"{self.problem} ({self.rule})." if self.rule else f"{self.problem}."


@dataclass(frozen=True, slots=True)
class Attempt:
    view: View
    project: Project
    caster: Character
    who: Influences
    scholar: Researcher
    quote: Quote

    @property
    def magic(self) -> str:
        return self.who.kind.magic.kind if self.who.kind.magic else ""

    def knows(self, spell: str) -> bool:
        rows = spell_rows(self.view, self.caster)
        names = [*(row.name for row in rows if row.status != "Forgotten"), *known_rituals(self.view, self.caster.id)]
        return fold(spell) in map(fold, names)

    def will_learn(self, spell: str) -> bool:
        """By other work in the queue, for which this is held."""
        queued = self.view.all(Project, caster_id=self.caster.id, ended_day=None)
        return any(each.kind in ("spell", "ritual") and fold(each.name) == fold(spell) for each in queued)


def _spell(at: Attempt, design: SpellDesign) -> Iterator[Requirement]:
    name = at.caster.name
    level = ordinal(design.level)
    rule = "Researching Spells"
    can_cast = design.level <= len(spells_per_day(at.who.kind, at.caster.level))
    yield Requirement(can_cast, f"Can cast {level}-level spells", f"{name} cannot cast {level}-level spells", rule)
    if can_cast and at.magic == "arcane":
        full = f"{name} has no room for another {level}-level spell in the repertoire"
        yield Requirement(has_room(at.view, at.caster, design.level), "Room in the repertoire", full, rule)
    if at.knows(design.name):
        yield Requirement(False, "", f"{name} already knows {design.name}")


def _ritual(at: Attempt, design: RitualDesign) -> Iterator[Requirement]:
    rules = at.view.book.research.rituals
    name = at.caster.name
    level = ordinal(design.level)
    listed = rules.listed.get(design.key)
    known = known_rituals(at.view, at.caster.id)
    suits = design.level in rules.levels.get(at.magic, ()) and (not listed or listed.magic == at.magic)
    levels = " or ".join(map(ordinal, rules.levels.get(at.magic, ())))
    problem = f"{name} has only {at.magic} rituals, of {levels} level"
    yield Requirement(suits, f"A ritual for {at.magic} casters", problem, _RITUALS)
    if at.project.kind == "casting":
        if design.name not in known and at.will_learn(design.name):
            yield Requirement(True, f"Waits until {design.name} is learned", "")
        else:
            unknown = f"{name} has not learned {design.name}"
            yield Requirement(design.name in known, f"Knows {design.name}", unknown, _RITUALS)
        if listed and listed.land and not design.store and design.domain_id is None:
            yield Requirement(False, "", "No domain is chosen, so the ritual will be kept on a scroll")
        return
    most = rituals_a_level(at.who.modifier("int" if at.magic == "arcane" else "wis"))
    reverses = {key for key, each in rules.listed.items() if each.reverses}
    held = sum(each.level == design.level and each.key not in reverses for each in known.values())
    problem = f"{name} may know only {count(most, f'{level}-level ritual')}"
    yield Requirement(held < most, f"Room for a {level}-level ritual", problem, _RITUALS)
    if design.name in known:
        yield Requirement(False, "", f"{name} already knows {design.name}")


def _barred_by_class(at: Attempt, design: ItemDesign) -> str:
    """Why the maker's class may not make it, or nothing."""
    book = at.view.book
    training = at.who.training
    base = at.view.book.equipment.get(design.base)
    for effect in design.effects:
        spell = next(
            (each for each in book.spells.values() if effect.spell in (each.name, each.reverse and each.reverse.name)),
            None,
        )
        if spell and at.magic == "arcane" and "arcane" not in spell.levels:
            return f"{effect.spell} is for divine casters alone"
        if spell and at.magic == "divine" and set(spell.levels) == {"arcane"} and design.form in ("scroll", "staff"):
            return f"{at.caster.name} could not use a {design.form} of {effect.spell}"
    if at.magic != "divine":
        return ""
    if book.research.items.forms[design.form].arcane_only:
        return f"{at.caster.name} could not use a {design.form}"
    forbidden = base and (
        (base.weapon and training.weapons != "any" and design.base not in training.weapons)
        or (base.armor or 0) > training.heaviest_armor
        or (base.shield and "shield" not in training.styles)
    )
    return f"{at.caster.name} could not use the {base.name.lower()}" if base and forbidden else ""


def _item(at: Attempt, design: ItemDesign) -> Iterator[Requirement]:
    barred = _barred_by_class(at, design)
    yield Requirement(not barred, "An item that the class may make", barred, _ITEMS)
    if not at.magic:
        yield Requirement(design.form == "potion", "A potion", "An alchemist can make only potions", "Assistants")
    if at.project.owner_id != at.caster.id:
        yield from _assisting(at)
    elif at.project.pattern:
        yield Requirement(True, f"A {at.project.pattern}, so no spell is needed", "")
    elif at.magic:
        for spell in dict.fromkeys(each.spell for each in design.effects):
            problem = f"{at.caster.name} does not know {spell}, and has no formula or sample"
            if not at.knows(spell) and at.will_learn(spell):
                yield Requirement(True, f"Waits until {spell} is learned", "")
            else:
                yield Requirement(at.knows(spell), f"Knows {spell}", problem, _ITEMS)


def _assisting(at: Attempt) -> Iterator[Requirement]:
    """Ruling R45."""
    view = at.view
    name = at.caster.name
    rules = at.view.book.research.assistants
    master = view.get(Character, at.project.owner_id)
    who = influences_on(view, master)
    is_fit = bool(who.kind.magic and who.kind.magic.kind == "arcane") and researcher(who).level >= rules.master_level
    is_trained = at.magic == "arcane" or alchemy_ranks(view, at.caster.id) >= rules.alchemy_ranks
    work = view.rows(
        "SELECT DISTINCT caster_id FROM project WHERE owner_id = ? AND kind = 'item'"
        " AND state IN ('queued', 'working', 'held')",
        master.id,
    )
    others = {row for (row,) in work} - {master.id, at.caster.id}
    most = rules.usual + max(0, who.modifier("int"))
    for met, label, problem in (
        (bool(at.project.pattern), "A formula or sample", "An assistant needs a formula or a sample"),
        (is_trained, "Trained to assist", f"{name} is neither an arcane caster nor an alchemist's assistant"),
        (master_of(at.caster) == master.id, f"Serves {master.name}", f"{name} does not serve {master.name}"),
        (
            is_fit,
            "A master who may supervise",
            f"Only an arcane caster of {ordinal(rules.master_level)} level has assistants",
        ),
        (len(others) < most, f"One of at most {count(most, 'assistant')}", f"{master.name} can supervise only {most}"),
        ((master.id,) in work, "The master is making an item too", f"{master.name} is not making an item"),
    ):
        yield Requirement(met, label, problem, "Assistants")


def _creature(at: Attempt, design: CreatureDesign) -> Iterator[Requirement]:
    kind = at.project.kind
    rule = at.quote.work.rule
    name = at.caster.name
    limits = creatures.limits(kind, design, at.scholar, bestiary(at.view), at.view.book.research)
    yield from (Requirement(*limit, rule) for limit in limits)
    if kind == "construct":
        has_one = bool(at.project.given_pattern or formula_for(at.view, at.project.owner_id, "construct", design))
        yield Requirement(has_one, "A formula or sample", f"{name} has no formula or sample of {design.name}", rule)
    elif kind == "crossbreed":
        yield Requirement(at.magic == "arcane", "An arcane caster", "Only arcane casters make crossbreeds", rule)
    elif kind == "undead":
        yield Requirement(at.caster.alignment == "chaotic", "A Chaotic caster", f"{name} is not Chaotic", rule)


def _of_its_kind(at: Attempt) -> Iterator[Requirement]:
    match design := design_of(at.project):
        case SpellDesign():
            yield from _spell(at, design)
        case RitualDesign():
            yield from _ritual(at, design)
        case ItemDesign():
            yield from _item(at, design)
        case CreatureDesign():
            yield from _creature(at, design)
        case _:
            problem = "Only an arcane caster identifies items by research"
            yield Requirement(at.magic == "arcane", "An arcane caster", problem, "Identifying and Using Magic Items")


def requirements(at: Attempt) -> Iterator[Requirement]:
    project = at.project
    work = at.quote.work
    if at.caster.dead:
        yield Requirement(False, "", f"{at.caster.name} is dead")
    if project.owner_id == at.caster.id:
        needed = f"caster of {ordinal(work.from_level)} level"
        yield Requirement(
            at.scholar.level >= work.from_level, f"A {needed}", f"This needs a {needed}", "Magic Research"
        )
    elif project.kind != "item":
        yield Requirement(False, "", "An assistant can only make items", "Assistants")
    yield from _of_its_kind(at)
    place = f"{work.facility} of {gp(work.facility_needed)}"
    problem = f"This needs a {place}, not {gp(at.scholar.facility)}"
    yield Requirement(at.scholar.facility >= work.facility_needed, f"A {place}", problem, work.rule)
    if project.precious > (most := (work.cost.value if work.takes_precious else 0)):
        yield Requirement(False, "", f"Only {gp(most)} of precious materials can count", "Precious Materials")
    if project.power_use and at.magic != "divine":
        yield Requirement(False, "", f"{at.caster.name} is not a divine caster", "Divine Power")
    if not at.quote.hardest.chance.value:
        yield Requirement(False, "", f"The throw cannot succeed: it needs a natural {at.quote.hardest.natural_needed}")
