"""Everything that a judge wants to know of a project before it begins."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from math import ceil
from typing import Unpack

from acks_desktop.campaign.base.marking import marks_house_rules
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.magic.research import components
from acks_desktop.campaign.magic.research.congregations import power_of
from acks_desktop.campaign.magic.research.creatures import monster_for
from acks_desktop.campaign.magic.research.drafts import ProjectFields, draft
from acks_desktop.campaign.magic.research.kinds import design_of
from acks_desktop.campaign.magic.research.queue import at_todays_price, days_left, gold_to_begin, open_projects
from acks_desktop.campaign.magic.research.quotes import precious_in, researcher_for, work_for
from acks_desktop.campaign.magic.research.requirements import Attempt, Requirement, requirements
from acks_desktop.campaign.magic.research.throwing import xp_for
from acks_desktop.campaign.people.roster.builds import influences_on
from acks_desktop.campaign.people.roster.earning import award_for
from acks_desktop.campaign.records.ledger import purses
from acks_desktop.core.explain import Line, Unit
from acks_desktop.core.money import gp
from acks_desktop.core.numbers import figure
from acks_desktop.rules.bestiary.statistics import stat_line
from acks_desktop.rules.research.designs import CreatureDesign, ItemDesign
from acks_desktop.rules.research.items import item_work
from acks_desktop.rules.research.throws import Quote, Researcher, quote
from acks_desktop.rules.research.work import Work
from acks_desktop.store.tables.research import Project
from acks_desktop.store.tables.roster import Character


@dataclass(frozen=True, slots=True)
class ProjectPlan:
    project: Project
    quote: Quote  # with the divine power that it should gather
    cost: Line  # with precious materials
    ends: int  # the day, if the queue runs without a break
    components: Line | None
    monsters: str  # how many of which, in a few words
    result: str  # what would come of it, where the design does not say
    xp: Line
    checklist: list[Requirement]
    advice: list[str]

    @property
    def warnings(self) -> list[str]:
        return [each.warning for each in self.checklist if not each.met]


def _means(view: View, project: Project) -> Iterator[Requirement]:
    owner = view.get(Character, project.owner_id)
    if not project.paid and project.cost + project.precious:
        waiting = [each for each in view.all(Project, owner_id=owner.id, paid=False) if each.id != project.id]
        precious = project.precious + sum(each.precious for each in waiting)
        owed = project.cost + sum(each.cost for each in waiting) + max(0, precious - owner.precious)
        purse = purses.balance(view, owner.purse_id)
        problem = (
            f"The queue would cost {gp(owed)}, and {owner.name} has {gp(purse)}: work waits until it can be paid for"
        )
        yield Requirement(owed <= purse, f"{gp(gold_to_begin(project, owner.precious))} in the purse", problem)
    if project.components and project.monster:
        short = components.missing(view, project)
        problem = f"It cannot be finished without another {short}"
        yield Requirement(not short, "The components", problem, "Special Components")


def _advice(at: Attempt) -> Iterator[str]:
    """Each thing that would raise the chance, by trying it."""
    view = at.view
    project = at.project
    scholar = at.scholar
    work = at.quote.work
    rules = at.view.book.research
    precious = precious_in(project)
    step = rules.facilities.bonus_step

    def tried(change: str, job: Work = work, who: Researcher = scholar, more: int = 0) -> Iterator[str]:
        if (chance := quote(job, who, rules, precious + more).chance()).value > at.quote.chance().value:
            yield f"{change}: {chance.text}"

    if project.kind == "item" and not project.pattern:
        copied = item_work(ItemDesign.model_validate(project.design), view.book, pattern="formula")
        yield from tried(f"A formula or sample, which also saves {gp(work.cost.value - copied.cost.value)}", copied)
    better = work.facility_needed + (max(0, scholar.facility - work.facility_needed) // step + 1) * step
    yield from tried(f"A {work.facility} of {gp(better)}", who=replace(scholar, facility=better))
    more = rules.precious_step - precious % rules.precious_step
    yield from tried(f"Another {gp(more)} of precious materials", more=more)
    yield from tried("One more caster level", who=replace(scholar, level=scholar.level + 1))
    yield from tried("A rank of Magical Engineering", who=replace(scholar, bonuses=(*scholar.bonuses, Line("", 1))))


def _monsters(view: View, project: Project) -> str:
    if not project.components:
        return ""
    if (kinds := len(project.monster.split(components.SEPARATOR))) > 1:
        return f"of {kinds} kinds"
    if project.monster:
        return components.enough_for(view, project.monster, project.components)
    return "drawn at the start" if project.revealed else "unknown until halfway"


def _result(view: View, project: Project) -> str:
    design = design_of(project)
    magic = view.book.classes[view.get(Character, project.caster_id).class_key].magic
    if project.kind == "spell" and magic and magic.kind == "divine":
        return "The deity must allow it, and usually takes back another spell of that level."
    return stat_line(monster_for(view, project.kind, design), view.book) if isinstance(design, CreatureDesign) else ""


@marks_house_rules
def appraise(view: View, project: Project) -> ProjectPlan:
    """Of a draft, or of a project that is open."""
    caster = view.get(Character, project.caster_id)
    project = at_todays_price(view, project) if project.id else project
    left = days_left(project, view.today)
    weeks = int(project.days // view.calendar.days_in_week - (project.days - left) // view.calendar.days_in_week)
    expected = (
        project.but(power=project.power + weeks * power_of(view, caster.id).value) if project.power_use else project
    )
    who = influences_on(view, caster)
    work = work_for(view, project)
    scholar = researcher_for(view, project, work, who)
    at = Attempt(
        view,
        project=expected,
        caster=caster,
        who=who,
        scholar=scholar,
        quote=quote(work, scholar, view.book.research, precious_in(expected)),
    )
    ahead = [
        each
        for each in open_projects(view, caster.id)
        if each.state != "paused" and (project.id is None or each.position < project.position)
    ]
    waiting = sum(days_left(each, view.today) + each.repeats * each.days for each in ahead)
    cost = work.cost
    advice = list(_advice(at))
    if project.precious:
        parts = (
            *(cost.parts or [replace(cost, label="The work")]),
            Line("Precious materials", project.precious, Unit.MONEY),
        )
        cost = Line("Cost", cost.value + project.precious, Unit.MONEY, "", cost.rule, cost.key, parts)
    if project.power_use:
        advice.insert(0, f"Counted: {gp(expected.power)} of divine power, after {figure(weeks)} more weeks")
    return ProjectPlan(
        project=project,
        quote=at.quote,
        cost=cost,
        ends=max(view.today, caster.away_until or 0) + ceil(waiting + left),
        components=components.explain_components(view, expected) if project.components else None,
        monsters=_monsters(view, project),
        result=_result(view, project),
        xp=award_for(view, caster, xp_for(view, project, project.cost + project.precious)),
        checklist=[*requirements(at), *_means(view, expected)],
        advice=advice,
    )


@marks_house_rules
def plan_project(view: View, caster_id: int, kind: str, **fields: Unpack[ProjectFields]) -> ProjectPlan:
    return appraise(view, draft(view, caster_id, kind, fields))
