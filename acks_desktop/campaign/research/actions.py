"""Queueing and ordering research."""

from acks_desktop.campaign.research import queue
from acks_desktop.campaign.research.queries import plan_spell
from acks_desktop.campaign.roster.repertoire import find_form
from acks_desktop.campaign.validation import checked, text, whole
from acks_desktop.campaign.view import Link, Tx
from acks_desktop.core.errors import Refusal
from acks_desktop.core.names import clean_name
from acks_desktop.store.tables.research import OPEN_STATES, Project
from acks_desktop.store.tables.roster import Character


def queue_spell(
    tx: Tx,
    caster_id: int,
    name: str,
    spell_level: int,
    *,
    is_new: bool = False,
    description: str = "",
    days_done: int = 0,
) -> int:
    """Work that has `days_done` was begun before the campaign was entered, and counts as paid for."""
    caster, name = tx.get(Character, caster_id), clean_name(name, "The spell's name")
    if tx.book.classes[caster.class_key].magic is None:
        raise Refusal(f"{caster.name} is not a spellcaster.")
    checked({"spell_level": spell_level}, {"spell_level": whole("A spell's level", 1, tx.book.research.spells.highest)})
    form = None if is_new else find_form(tx, caster, name)
    key, name = (form.key, form.name) if form else ("", name)
    plan = plan_spell(tx, caster_id, name, spell_level, is_new, days_done)
    checked({"days_done": days_done}, {"days_done": whole("The days already done", 0, plan.quote.days.value - 1)})
    for warning in plan.warnings:
        tx.warn(warning)
    project = Project(
        caster_id=caster_id,
        position=0,
        name=name,
        spell_key=key,
        spell_level=spell_level,
        is_new=is_new,
        description=text(description),
        cost=plan.quote.cost.value,
        days=plan.quote.days.value,
        days_done=days_done,
        paid=days_done > 0,
    )
    return queue.enqueue(tx, project)


def _open_project(tx: Tx, project_id: int) -> Project:
    project = tx.get(Project, project_id)
    if project.state not in OPEN_STATES:
        raise Refusal(f"The research of {project.name} is over.")
    return project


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
        if project.state == "working" and project is not first:
            queue.stop_work(tx, project, "queued")
    queue.start_work(tx)


def cancel_project(tx: Tx, project_id: int) -> None:
    """Nothing that was paid comes back (ruling R46)."""
    project = _open_project(tx, project_id)
    if project.paid:
        caster = tx.get(Character, project.caster_id)
        queue.stop_work(tx, project, "cancelled")
        project.ended_day = tx.today
        project.outcome = "Given up. The gold and the days are lost."
        tx.note("research", f"{caster.name} gave up researching {project.name}", Link("caster", caster.id))
    else:
        tx.delete(project)
    queue.start_work(tx)
