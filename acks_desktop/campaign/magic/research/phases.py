"""Research on the clock."""

from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.topic import Choice, Phase
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.magic.research import components, queue
from acks_desktop.campaign.magic.research.congregations import WITH_WORSHIPPERS, WORSHIP, weekly_power
from acks_desktop.campaign.magic.research.kinds import KINDS
from acks_desktop.campaign.magic.research.throwing import conclude
from acks_desktop.campaign.people.roster.repertoire import finish_study
from acks_desktop.store.tables.research import Project
from acks_desktop.store.tables.roster import Character

_IN_HAND = "FROM project WHERE +state IN ('working', 'held')"  # the plus has SQLite use the index of the day instead
_NEXT_DAYS = (
    f"SELECT (SELECT min(due_day) {_IN_HAND}), (SELECT min(reveal_day) {_IN_HAND}), (SELECT min(power_day) {_IN_HAND})"
)
_POWER_DUE = (
    f"SELECT due.id, owner_id, state, power, {WORSHIP}"
    f" FROM (SELECT id, owner_id, caster_id, state, power {_IN_HAND} AND power_day <= ?) AS due {WITH_WORSHIPPERS}"
)


def _next_work(view: View) -> int | None:
    (days,) = view.rows(_NEXT_DAYS)
    return min((day for day in days if day is not None), default=None)


def _gather_power(tx: Tx) -> None:
    next_week = tx.today + tx.calendar.days_in_week
    waiting = set()
    gathered = {}
    for project_id, owner_id, state, power, congregants, same_people, families, morale in tx.rows(_POWER_DUE, tx.today):
        gain = weekly_power(congregants, same_people, families, morale, tx.book).value
        gathered[project_id] = {"power": power + gain, "power_day": next_week}
        if state == "held":
            waiting.add(owner_id)
    tx.change(Project, gathered)
    for owner_id in sorted(waiting):
        queue.release_held(tx, owner_id)


def _read_ahead(tx: Tx) -> None:
    """Those that end next, with their casters: fifty rows cost little more to read as objects than one."""
    ending = tx.rows(f"SELECT id, caster_id {_IN_HAND} AND due_day >= ? ORDER BY due_day LIMIT 50", tx.today)
    tx.many(Project, (project_id for project_id, _ in ending))
    tx.many(Character, (caster_id for _, caster_id in ending))


def _work(tx: Tx) -> None:
    _gather_power(tx)
    components.reveal_due(tx)
    due = sorted(tx.rows(f"SELECT id {_IN_HAND} AND due_day <= ?", tx.today))
    is_any_waiting = bool(due) and bool(tx.rows(queue.WAITING))
    for (project_id,) in due:
        if not tx.held(Project, project_id):
            _read_ahead(tx)
        project = tx.find(Project, project_id)
        if project and project.state == "working":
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
