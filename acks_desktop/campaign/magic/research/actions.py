"""Queueing and ordering research."""

from collections.abc import Sequence
from typing import Unpack

from acks_desktop.campaign.base.decisions import withdraw
from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.validation import checked, whole
from acks_desktop.campaign.magic.research import components, queue, waiting
from acks_desktop.campaign.magic.research.drafts import AdjustableTerms, ProjectFields, ProjectTerms, term_checks
from acks_desktop.campaign.magic.research.kinds import KINDS, task
from acks_desktop.campaign.magic.research.plans import ProjectPlan, appraise, plan_project
from acks_desktop.campaign.magic.research.queue import enqueue, open_projects
from acks_desktop.campaign.magic.research.throwing import conclude
from acks_desktop.campaign.people.roster.repertoire import caster_of, warn_if_full
from acks_desktop.core.errors import Refusal
from acks_desktop.core.numbers import count
from acks_desktop.rules.roster.magic import STUDIES, study_needs
from acks_desktop.store.tables.research import OPEN_STATES, Project
from acks_desktop.store.tables.roster import Character, KnownSpell

ADJUSTABLE = ("monster", "repeats", "modifier", "own_dice", "power_use")
LONGEST_ABSENCE = 36_600


class SpellTerms(ProjectTerms, total=False):
    is_new: bool
    description: str


def queue_project(tx: Tx, caster_id: int, kind: str, **fields: Unpack[ProjectFields]) -> int:
    """Work that has `days_done` was begun before the campaign was entered, and counts as paid for."""
    return _enqueue(tx, plan_project(tx, caster_id, kind, **fields))


def _enqueue(tx: Tx, plan: ProjectPlan) -> int:
    for warning in plan.warnings:
        tx.warn(warning)
    project = plan.project
    if held := tx.first(Project, caster_id=project.caster_id, state="held"):
        tx.warn(f"{project.name} cannot begin until {held.name}, which is held up, is finished or paused.")
    for failed in tx.all(Project, caster_id=project.caster_id, kind=project.kind, name=project.name):
        withdraw(tx, queue.RETRY_KIND, failed.id)
    return queue.enqueue(tx, project)


def queue_spell(tx: Tx, caster_id: int, name: str, spell_level: int, **fields: Unpack[SpellTerms]) -> int:
    return queue_project(tx, caster_id, "spell", name=name, spell_level=spell_level, **fields)


def _open_project(tx: Tx, project_id: int) -> Project:
    project = tx.get(Project, project_id)
    if project.state not in OPEN_STATES:
        raise Refusal(f"The work on {project.name} is over.")
    return project


def _thrown_for(project: Project) -> Project:
    if project.kind not in KINDS:
        raise Refusal("Study of the spell book has no throw, and is set from the caster's sheet.")
    return project


def adjust_project(tx: Tx, project_id: int, **terms: Unpack[AdjustableTerms]) -> None:
    """The terms that can change while work goes on."""
    project = _thrown_for(_open_project(tx, project_id))
    checks = term_checks(tx)
    project.sqlmodel_update(checked(terms, {name: checks[name] for name in ADJUSTABLE}))
    if project.components and project.paid and project.revealed and not project.monster:
        project.monster = components.draw_monster(tx, project, project.components)
    queue.schedule_power(tx, project)
    queue.release_held(tx, project.owner_id)


def repeat_project(tx: Tx, project_id: int) -> None:
    """Once more: straight after it, or at the end of the queue if it is over."""
    project = _thrown_for(tx.get(Project, project_id))
    if project.state in OPEN_STATES:
        adjust_project(tx, project_id, repeats=project.repeats + 1)
    else:
        withdraw(tx, queue.RETRY_KIND, project_id)
        _enqueue(tx, appraise(tx, queue.afresh(tx, project)))


def make_throw(tx: Tx, project_id: int, real: Sequence[int] = ()) -> None:
    """For work that has done its days, and waits for real dice or for components."""
    project = tx.get(Project, project_id)
    if project.state != "held":
        raise Refusal(f"{project.name} is not waiting for its throw.")
    if components.shortfall(tx, project):
        tx.warn(f"{project.name} lacks some of its components (Special Components).")
    conclude(tx, project, tx.free_cup(real))
    queue.start_work(tx)


def pause_project(tx: Tx, project_id: int) -> None:
    """The next in the queue starts in its place."""
    queue.stop_work(tx, _open_project(tx, project_id), "paused")
    queue.start_work(tx)


def resume_project(tx: Tx, project_id: int) -> None:
    project = _open_project(tx, project_id)
    if project.state == "paused":
        project.state = "queued"
        _rearrange(tx, queue.open_projects(tx, project.caster_id))


def move_project(tx: Tx, project_id: int, place: int) -> None:
    """Move it to a place in its queue, from 0. Work that is displaced keeps its days."""
    project = _open_project(tx, project_id)
    projects = [other for other in queue.open_projects(tx, project.caster_id) if other.id != project_id]
    projects.insert(max(place, 0), project)
    _rearrange(tx, projects)


def _rearrange(tx: Tx, projects: list[Project]) -> None:
    first = next((project for project in projects if project.state != "paused"), None)
    for position, project in zip(sorted(each.position for each in projects), projects, strict=True):
        project.position = position
        if project.state in queue.IN_HAND and project is not first:
            queue.stop_work(tx, project, "queued")
    queue.start_work(tx)


def cancel_project(tx: Tx, project_id: int) -> None:
    """Nothing that was paid comes back (ruling R46)."""
    project = _open_project(tx, project_id)
    if project.paid:
        caster = tx.get(Character, project.caster_id)
        queue.end(tx, project, "cancelled", "Given up. The gold and the days are lost.")
        text = f"{caster.name} gave up trying to {task(project.kind, project.name)}"
        tx.note("research", text, Link(Subject.CASTER, caster.id))
    else:
        for other in tx.all(Project, owner_id=project.owner_id, state="queued"):
            if other is not project and waiting.supplies(project, waiting.wants(tx, other)):
                queue.hold_if_waiting(tx, other)
        tx.delete(project)
    queue.start_work(tx)


def set_away(tx: Tx, character_id: int, days: int) -> None:
    """Research waits for that many days. With none, the caster is back."""
    caster = tx.get(Character, character_id)
    checked({"days": days}, {"days": whole("The number of days", 0, LONGEST_ABSENCE)})
    caster.away_until = tx.today + days if days else None
    text = f"{caster.name} left off research for {count(days, 'day')}" if days else f"{caster.name} is back at work"
    tx.note("research", text, Link(Subject.CASTER, character_id))
    queue.start_work(tx)


def study_spell(tx: Tx, spell_id: int, replaces_id: int | None = None) -> int:
    """Queue the weeks that it takes to learn a spell from the book, swap it for another, or rewrite a lost one."""
    spell = tx.get(KnownSpell, spell_id)
    caster = caster_of(tx, spell.character_id, "arcane")
    study = "rewrite" if not spell.in_book else "swap" if replaces_id else "learn"
    if spell.in_book and spell.in_repertoire:
        raise Refusal(f"{spell.name} is already in the repertoire.")
    if any(project.spell_id == spell_id for project in open_projects(tx, caster.id)):
        raise Refusal(f"{spell.name} is already in the queue.")
    if study == "learn":
        warn_if_full(tx, caster, spell.level)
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
