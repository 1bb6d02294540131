"""Research on the clock."""

from acks_desktop.campaign.clock.decisions import Choice
from acks_desktop.campaign.clock.phase import Phase
from acks_desktop.campaign.research import components, queue
from acks_desktop.campaign.research.congregations import power_of
from acks_desktop.campaign.research.kinds import KINDS
from acks_desktop.campaign.research.throwing import conclude
from acks_desktop.campaign.roster.repertoire import finish_study
from acks_desktop.campaign.view import Link, Tx, View
from acks_desktop.store.tables.research import Project
from acks_desktop.store.tables.roster import Character

_IN_HAND = "FROM project WHERE state IN ('working', 'held')"


def _due(tx: Tx, column: str) -> list[Project]:
    return [tx.get(Project, row) for (row,) in tx.rows(f"SELECT id {_IN_HAND} AND {column} <= ? ORDER BY id", tx.today)]


def _next_work(view: View) -> int | None:
    (days,) = view.rows(f"SELECT min(due_day), min(reveal_day), min(power_day) {_IN_HAND}")
    return min((day for day in days if day is not None), default=None)


def _work(tx: Tx) -> None:
    for project in _due(tx, "power_day"):
        project.power += power_of(tx, project.caster_id).value
        project.power_day = tx.today + tx.calendar.days_in_week
        if project.state == "held":
            queue.release_held(tx, project.owner_id)
    for project in _due(tx, "reveal_day"):
        components.reveal(tx, project)
    for project in _due(tx, "due_day"):
        if project.state == "working":
            _finish(tx, project)


def _finish(tx: Tx, project: Project) -> None:
    if project.kind not in KINDS:
        queue.end(tx, project, "succeeded", finish_study(tx, project))
    elif project.own_dice or components.shortfall(tx, project):
        queue.stop_work(tx, project, "held")
        caster = tx.get(Character, project.caster_id)
        lack = "its components" if components.shortfall(tx, project) else "the throw"
        tx.note("research", f"{caster.name}'s {project.name} waits for {lack}", Link("caster", caster.id))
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
RETRY = Choice(queue.RETRY_KIND, {"drop": "Let it go", "again": "Queue it again"}, _retry)
