"""A caster's queue: what starts, what stops, and what it costs to begin."""

from collections.abc import Iterator
from contextlib import contextmanager
from math import ceil

from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.magic.research import components, waiting
from acks_desktop.campaign.magic.research.absence import ABSENT
from acks_desktop.campaign.magic.research.kinds import KINDS, task
from acks_desktop.campaign.magic.research.quotes import price
from acks_desktop.campaign.records.ledger import purses
from acks_desktop.core.money import WHOLE, gp
from acks_desktop.rules.roster.magic import study_needs
from acks_desktop.store.tables.research import OPEN_STATES, Project
from acks_desktop.store.tables.roster import Character

RETRY_KIND = "research_failed"
IN_HAND = ("working", "held")
_HALF_A_DAY = 0.5
_PROGRESS = ("id", "state", "paid", "days_done", "power", "spare", "outcome", "repeats", "awaits")
_DAYS = ("since_day", "due_day", "reveal_day", "power_day", "ended_day")

# The first unpaused project of each caster who is idle and at hand, and how much gold is lacking to begin it.
NEXT_UP = (
    "SELECT project.id, min(position) AS position, CASE WHEN paid THEN 0"
    " ELSE cost + max(0, project.precious - owner.precious) - max(0, balance) END AS lacking FROM project"
    " JOIN character AS owner ON owner.id = owner_id JOIN purse ON purse.id = purse_id WHERE state = 'queued'"
    " AND caster_id NOT IN (SELECT caster_id FROM project WHERE state IN ('working', 'held'))"
    f" AND caster_id NOT IN ({ABSENT}) GROUP BY caster_id"
)
WAITING = "SELECT id FROM project WHERE state = 'paused' AND awaits != ''"
_STARTABLE = f"SELECT id FROM ({NEXT_UP}) WHERE lacking <= 0"
_ABANDONED = f"SELECT id FROM project WHERE caster_id IN ({ABSENT}) AND +state IN ('working', 'held')"


def open_projects(view: View, caster_id: int) -> list[Project]:
    projects = view.all(Project, caster_id=caster_id)
    return sorted((each for each in projects if each.state in OPEN_STATES), key=lambda project: project.position)


def taking_power(view: View, caster_id: int) -> Project | None:
    """The project in hand, if it draws on divine power."""
    return next((each for each in open_projects(view, caster_id) if each.state in IN_HAND and each.power_use), None)


def days_done(project: Project, today: int) -> float:
    return min(project.days, project.days_done + (0 if project.since_day is None else today - project.since_day))


def days_left(project: Project, today: int) -> float:
    return project.days - days_done(project, today)


def gold_to_begin(project: Project, precious_in_store: int) -> int:
    """Precious materials come out of the store first, and the rest are bought."""
    return 0 if project.paid else project.cost + max(0, project.precious - precious_in_store)


def stop_work(tx: Tx, project: Project, state: str) -> None:
    """A held project goes on gathering divine power."""
    project.days_done = days_done(project, tx.today)
    project.state = state
    project.since_day = None
    project.due_day = None
    project.reveal_day = None
    project.power_day = project.power_day if state == "held" else None


def end(tx: Tx, project: Project, state: str, outcome: str) -> None:
    worked = 0 if project.since_day is None else project.days_done + tx.today - project.since_day
    project.spare = worked - project.days == _HALF_A_DAY
    stop_work(tx, project, state)
    project.ended_day = tx.today
    project.outcome = outcome


def schedule_power(tx: Tx, project: Project) -> None:
    """It comes after each week of work."""
    week = tx.calendar.days_in_week
    if not project.power_use or project.state not in IN_HAND:
        project.power_day = None
    elif project.power_day is None:
        project.power_day = tx.today + week - int(days_done(project, tx.today)) % week


def _run(tx: Tx, project: Project) -> None:
    project.state = "working"
    project.since_day = tx.today
    project.due_day = tx.today + max(1, ceil(project.days - project.days_done))
    to_learn = ceil(project.days * tx.book.research.revealed_at / WHOLE - project.days_done)
    if not project.revealed and to_learn > 0:
        project.reveal_day = tx.today + to_learn
    elif project.components and not (project.revealed and project.monster):
        project.reveal_day = tx.today
        components.reveal_due(tx)
    schedule_power(tx, project)


def _price_afresh(view: View, project: Project) -> None:
    if project.kind in KINDS:
        price(view, project)
    else:
        project.cost, project.days = study_needs(project.kind, project.spell_level, view.book.characters.spell_books)


def at_todays_price(view: View, project: Project) -> Project:
    """Itself if it is paid for, and otherwise a copy that is priced by today's rules, formulas and samples."""
    if project.paid:
        return project
    priced = project.but()
    _price_afresh(view, priced)
    return priced


def hold_if_waiting(tx: Tx, project: Project) -> bool:
    """One that the judge has resumed, though it was held, goes ahead."""
    if project.paid or project.awaits or not (awaited := waiting.awaited(tx, project)):
        return False
    project.awaits = awaited
    stop_work(tx, project, "paused")
    caster = tx.get(Character, project.caster_id)
    told = f"{caster.name} cannot {task(project.kind, project.name)} without {awaited}, so that work is held"
    tx.tell("research", told, Link(Subject.CASTER, caster.id))
    return True


def release_waiting(tx: Tx) -> None:
    for (project_id,) in tx.rows(WAITING):
        project = tx.get(Project, project_id)
        if not waiting.wants(tx, project):
            project.awaits = ""
            project.state = "queued"
            _price_afresh(tx, project)


def catch_up(tx: Tx) -> None:
    """With whatever has changed since the clock last moved: a price, a spell that was found, a caster's life."""
    for (project_id,) in tx.rows(f"SELECT id FROM ({NEXT_UP}) WHERE lacking > 0"):
        _price_afresh(tx, tx.get(Project, project_id))
    start_work(tx)


def _pay(tx: Tx, project: Project) -> bool:
    """In full, when it first starts (ruling R46). Gives False if the purse cannot."""
    caster = tx.get(Character, project.caster_id)
    owner = tx.get(Character, project.owner_id)
    _price_afresh(tx, project)
    gold = gold_to_begin(project, owner.precious)
    if gold > max(0, purses.balance(tx, owner.purse_id)):
        return False
    memo = f"Research: {project.name}" if project.kind in KINDS else project.name
    purses.post(tx, owner.purse_id, -project.cost, memo + (f", by {caster.name}" if caster is not owner else ""))
    purses.post(tx, owner.purse_id, project.cost - gold, f"Precious materials: {project.name}")
    owner.precious = max(0, owner.precious - project.precious)
    project.paid = True
    began = f"began to {task(project.kind, project.name)}"
    if caster is not owner:
        began += f", for {gp(gold)} of {owner.name}'s"
    elif gold:
        began = f"paid {gp(gold)} and {began}"
    tx.tell("research", f"{caster.name} {began}", Link(Subject.CASTER, caster.id))
    return True


def has_work_to_settle(view: View) -> bool:
    is_any_queued = view.value("SELECT 1 FROM project WHERE state = 'queued' LIMIT 1")
    return bool((is_any_queued and view.rows(_STARTABLE)) or view.rows(_ABANDONED))


def start_work(tx: Tx) -> None:
    """Those who are away stop, and those who are idle start."""
    for (project_id,) in tx.rows(_ABANDONED):
        stop_work(tx, tx.get(Project, project_id), "queued")
    if tx.holds_research:
        return
    release_waiting(tx)
    afternoons = dict(tx.rows("SELECT caster_id, id FROM project WHERE spare AND ended_day = ?", tx.today))
    startable = tx.rows(f"{_STARTABLE} ORDER BY id")
    while startable:
        project = tx.get(Project, startable.pop(0)[0])
        if hold_if_waiting(tx, project):
            startable = tx.rows(f"{_STARTABLE} ORDER BY id")
        elif project.paid or _pay(tx, project):
            if project.caster_id in afternoons and project.days - project.days_done > _HALF_A_DAY:
                tx.get(Project, afternoons[project.caster_id]).spare = False
                project.days_done += _HALF_A_DAY
            _run(tx, project)


@contextmanager
def starting_afterwards(tx: Tx) -> Iterator[None]:
    """Work is paid for as it starts, so none does until a queue's changes are all made."""
    tx.holds_research = True
    try:
        yield
    finally:
        tx.holds_research = False
    start_work(tx)


def enqueue(tx: Tx, project: Project) -> int:
    project.position = (tx.value("SELECT max(position) FROM project WHERE caster_id = ?", project.caster_id) or 0) + 1
    tx.add(project)
    start_work(tx)
    return project.id


def afresh(tx: Tx, project: Project, repeats: int = 0) -> Project:
    """The same plan again, not yet begun or saved."""
    again = Project(**project.model_dump(exclude={*_PROGRESS, *_DAYS}), repeats=repeats)
    price(tx, again)
    return again


def reprice(tx: Tx, owner_id: int) -> None:
    """For when the owner gains or loses a formula."""
    for project_id, kind in tx.rows("SELECT id, kind FROM project WHERE owner_id = ? AND NOT paid", owner_id):
        if kind in KINDS:
            price(tx, tx.get(Project, project_id))


def release_held(tx: Tx, owner_id: int) -> None:
    """Work that has its components at last makes its throw the next day."""
    for project in tx.all(Project, owner_id=owner_id, state="held"):
        if not project.own_dice and not components.shortfall(tx, project):
            _run(tx, project)
