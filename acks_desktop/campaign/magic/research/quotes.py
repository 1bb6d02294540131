"""A project and its caster, as the research rules see them."""

from dataclasses import replace
from functools import lru_cache

from acks_desktop.campaign.base.marking import marks_house_rules
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.magic.research.kinds import design_of
from acks_desktop.campaign.magic.research.unholy_ground import grounds
from acks_desktop.campaign.people.roster.builds import influences_on
from acks_desktop.core.explain import Line
from acks_desktop.core.money import GP
from acks_desktop.core.names import fold
from acks_desktop.rules.research import spells
from acks_desktop.rules.research.creatures import creature_work
from acks_desktop.rules.research.designs import CreatureDesign, Design, ItemDesign, RitualDesign, SpellDesign
from acks_desktop.rules.research.items import item_work
from acks_desktop.rules.research.listed_items import listing_for
from acks_desktop.rules.research.throws import Quote, Researcher, quote
from acks_desktop.rules.research.work import Work
from acks_desktop.rules.roster.influences import Influences
from acks_desktop.rules.rulebook import Rulebook
from acks_desktop.store.tables.research import Formula, Project
from acks_desktop.store.tables.roster import Character

_RULED = "set in the plan"


def master_of(character: Character) -> int | None:
    """An employer, or the one whom the character follows."""
    return character.employer_id or character.leader_id


def alchemy_ranks(view: View, character_id: int) -> int:
    return int(view.value("SELECT count(*) FROM learned WHERE character_id = ? AND key = 'alchemy'", character_id))


def facility_value(owner: Character, facility: str) -> int:
    return int(max(getattr(owner, facility), getattr(owner, f"borrowed_{facility}")))


def researcher(who: Influences, kind: str = "") -> Researcher:
    """At the effective level for that kind of project (ruling R39), and with no facility."""
    level = who.kind.magic.research_level[who.build.level - 1] if who.kind.magic else 0
    return Researcher(level + who.total(f"research.{kind}"), who.modifier("int"), 0, tuple(who.lines("research")))


def works_as_alchemist(view: View, project: Project) -> bool:
    """Alone, and with no magic of their own."""
    caster = view.get(Character, project.caster_id)
    return (
        project.owner_id == caster.id
        and view.book.classes[caster.class_key].magic is None
        and alchemy_ranks(view, caster.id) >= view.book.research.assistants.alchemist_ranks
    )


def formula_for(view: View, owner_id: int, kind: str, design: Design) -> Formula | None:
    """A formula before a sample. An item's is matched by what it does, and any other by its name."""

    def fits(formula: Formula) -> bool:
        if isinstance(design, ItemDesign):
            return ItemDesign.model_validate(formula.design).recipe == design.recipe
        return fold(formula.name) == fold(design.name)

    if not view.value("SELECT 1 FROM formula WHERE character_id = ? AND kind = ?", owner_id, kind):
        return None
    found = filter(fits, view.all(Formula, character_id=owner_id, kind=kind))
    return min(found, key=lambda formula: formula.is_sample, default=None)


def pattern_for(view: View, owner_id: int, design: ItemDesign) -> tuple[str, str]:
    """What there is to work from, and whose parts it calls for. Any identified item that the owner has is a sample."""
    if formula := formula_for(view, owner_id, "item", design):
        return ("sample", "") if formula.is_sample else ("formula", formula.monster)
    listing = listing_for(design, view.book)
    names = {fold(design.name), fold(listing.design.name if listing else design.name)}
    owned = view.rows("SELECT name FROM item WHERE character_id = ? AND magic AND known_as = ''", owner_id)
    return "sample" if any(fold(name) in names for (name,) in owned) else "", ""


@lru_cache(500)
def _by_the_book(kind: str, design: Design, pattern: str, class_key: str, is_alchemist: bool, book: Rulebook) -> Work:
    """Remembered, since one project is priced, started, shown and thrown for."""
    rules = book.research
    match design:
        case SpellDesign():
            return spells.spell_work(design.level, design.is_new, rules)
        case RitualDesign():
            return (spells.ritual_work if kind == "ritual" else spells.casting_work)(design.level, rules)
        case ItemDesign():
            return item_work(design, book, pattern=pattern, by_alchemist=is_alchemist)
        case CreatureDesign():
            return creature_work(kind, design, class_key, rules)
    return spells.identifying_work(rules)


@marks_house_rules
def work_for(view: View, project: Project) -> Work:
    return _work(view, project, design_of(project), project.pattern)


@marks_house_rules
def work_today(view: View, project: Project) -> Work:
    """If it were begun afresh."""
    design = design_of(project)
    pattern, _ = _pattern_today(view, project, design)
    return _work(view, project, design, pattern)


def _work(view: View, project: Project, design: Design, pattern: str) -> Work:
    class_key = view.get(Character, project.caster_id).class_key
    is_alchemist = works_as_alchemist(view, project)
    work = _by_the_book(project.kind, design, pattern, class_key, is_alchemist, view.book)
    if project.given_cost is not None:
        work = replace(work, cost=work.cost.overridden(project.given_cost, _RULED))
    if project.given_days is not None:
        work = replace(work, days=work.days.overridden(2 * project.given_days, _RULED))
    return work


def _pattern_today(view: View, project: Project, design: Design) -> tuple[str, str]:
    """With the monster whose parts it calls for, if that is known."""
    if isinstance(design, ItemDesign):
        found, monster = pattern_for(view, project.owner_id, design)
        return found if project.given_pattern is None else project.given_pattern, monster
    ritual = formula_for(view, project.owner_id, "ritual", design) if project.kind == "casting" else None
    return project.pattern, ritual.monster if ritual else ""


def price(view: View, project: Project) -> None:
    """Set what it takes, with whatever formula the owner has by now. Once it is paid for, this is fixed."""
    design = design_of(project)
    project.pattern, monster = _pattern_today(view, project, design)
    work = _work(view, project, design, project.pattern)
    project.cost = work.cost.value
    project.days = work.duration
    project.components = work.components
    project.monster = project.monster or monster
    project.revealed = not work.takes_components or project.pattern == "formula" or project.kind == "casting"


def power_for_components(project: Project) -> int:
    """In XP."""
    return min(project.components, project.power // GP) if project.power_use == "components" else 0


@marks_house_rules
def researcher_for(view: View, project: Project, work: Work, who: Influences | None = None) -> Researcher:
    """An assistant works in the master's workshop (ruling R45)."""
    scholar = researcher(who or influences_on(view, view.get(Character, project.caster_id)), project.kind)
    bonuses = [*scholar.bonuses, Line("The judge's modifier", project.modifier)]
    if project.kind == "undead" and (ground := grounds(view).get(project.design.get("ground", ""))):
        bonuses.append(Line(ground.name, ground.bonus))
    is_alchemist = not scholar.level and works_as_alchemist(view, project)
    return Researcher(
        view.book.research.assistants.alchemist_level if is_alchemist else scholar.level,
        scholar.int_modifier,
        facility_value(view.get(Character, project.owner_id), work.facility),
        tuple(bonuses),
    )


def precious_in(project: Project) -> int:
    """With the divine power that stands in for them."""
    return project.precious + project.power - GP * power_for_components(project)


@marks_house_rules
def quote_for(view: View, project: Project, who: Influences | None = None) -> Quote:
    work = work_for(view, project)
    return quote(work, researcher_for(view, project, work, who), view.book.research, precious_in(project))
