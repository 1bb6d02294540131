"""Research on the clock."""

from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.topic import Choice, Phase
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.magic.research import components, queue
from acks_desktop.campaign.magic.research.congregations import power_of
from acks_desktop.campaign.magic.research.kinds import KINDS
from acks_desktop.campaign.magic.research.throwing import conclude
from acks_desktop.campaign.people.roster.repertoire import finish_study
from acks_desktop.store.tables.research import Project
from acks_desktop.store.tables.roster import Character

_IN_HAND = "FROM project WHERE state IN ('working', 'held')"


def _next_work(view: View) -> int | None:
    (days,) = view.rows(f"SELECT min(due_day), min(reveal_day), min(power_day) {_IN_HAND}")
    return min((day for day in days if day is not None), default=None)


def _gather_power(tx: Tx) -> None:
    due = tx.rows(f"SELECT id, caster_id, owner_id, state {_IN_HAND} AND power_day <= ? ORDER BY id", tx.today)
    if due:
        next_week = tx.today + tx.calendar.days_in_week
        gains = [(power_of(tx, caster_id).value, next_week, project_id) for project_id, caster_id, *_ in due]
        tx.execute_many("UPDATE project SET power = power + ?, power_day = ? WHERE id = ?", gains)
    for owner_id in sorted({owner_id for *_, owner_id, state in due if state == "held"}):
        queue.release_held(tx, owner_id)


def _work(tx: Tx) -> None:
    """Only a project that ends is read through the ORM, and a day's are read together."""
    _gather_power(tx)
    components.reveal_due(tx)
    due = tx.rows(f"SELECT id, caster_id {_IN_HAND} AND due_day <= ? ORDER BY id", tx.today)
    tx.many(Character, (caster_id for _, caster_id in due))
    is_any_waiting = bool(due) and bool(tx.rows(queue.WAITING))
    for project in tx.many(Project, (project_id for project_id, _ in due)).values():
        if project.state == "working":
            _finish(tx, project)
            if is_any_waiting:
                queue.release_waiting(tx)


def _finish(tx: Tx, project: Project) -> None:
    if project.kind not in KINDS:
        queue.end(tx, project, "succeeded", finish_study(tx, project))
    elif project.own_dice or components.shortfall(tx, project):
        queue.stop_work(tx, project, "held")
        caster = tx.get(Character, project.caster_id)
        lack = "its components" if components.shortfall(tx, project) else "the throw"
        tx.tell("research", f"{caster.name}'s {project.name} waits for {lack}", Link(Subject.CASTER, caster.id))
    else:
        conclude(tx, project, tx.cup("research", project.id))


def _next_start(view: View) -> int | None:
    return view.today if queue.has_work_to_settle(view) else view.value("SELECT min(away_until) FROM character")


def _start(tx: Tx) -> None:
    for (character_id,) in tx.rows("SELECT id FROM character WHERE away_until <= ?", tx.today):
        tx.get(Character, character_id).away_until = None
    queue.start_work(tx)


def _retry(tx: Tx, project_id: int, option: str) -> None:
    if option == "again":
        queue.enqueue(tx, queue.afresh(tx, tx.get(Project, project_id)))


FINISH = Phase(_next_work, _work)
START = Phase(_next_start, _start)
RETRY = Choice(queue.RETRY_KIND, Project, {"drop": "Let it go", "again": "Queue it again"}, _retry)
