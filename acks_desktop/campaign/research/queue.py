"""A caster's queue, and the caster as the research rules see one."""

from acks_desktop.campaign.clock.decisions import withdraw
from acks_desktop.campaign.ledger import purses
from acks_desktop.campaign.roster.builds import influences_on
from acks_desktop.campaign.view import Link, Tx, View
from acks_desktop.core.money import gp
from acks_desktop.rules.research.spells import Quote, Researcher, quote_spell
from acks_desktop.store.tables.research import OPEN_STATES, Project
from acks_desktop.store.tables.roster import Character

RETRY_KIND = "research_failed"


def open_projects(view: View, caster_id: int) -> list[Project]:
    projects = view.all(Project, caster_id=caster_id)
    return sorted(
        (project for project in projects if project.state in OPEN_STATES), key=lambda project: project.position
    )


def researcher(view: View, caster: Character) -> Researcher:
    who = influences_on(view, caster)
    level = who.kind.magic.research_level[caster.level - 1] if who.kind.magic else 0
    return Researcher(
        level, who.modifier("int"), max(caster.library, caster.borrowed_library), tuple(who.lines("research"))
    )


def quote_for(view: View, project: Project) -> Quote:
    caster = view.get(Character, project.caster_id)
    return quote_spell(researcher(view, caster), project.spell_level, project.is_new, view.book.research)


def days_left(project: Project, today: int) -> int:
    return project.days - project.days_done if project.due_day is None else project.due_day - today


def stop_work(tx: Tx, project: Project, state: str) -> None:
    project.days_done = project.days - days_left(project, tx.today)
    project.state, project.due_day = state, None


def startable(view: View) -> list[int]:
    """The first unpaused project of each caster who is idle, if it is paid for or the purse can pay."""
    rows = view.rows(
        "SELECT project.id, min(position), paid OR cost <= max(balance, 0) FROM project"
        " JOIN character ON character.id = caster_id JOIN purse ON purse.id = purse_id WHERE state = 'queued'"
        " AND caster_id NOT IN (SELECT caster_id FROM project WHERE state = 'working') GROUP BY caster_id"
    )
    return [project_id for project_id, _, affordable in rows if affordable]


def start_work(tx: Tx) -> None:
    """A project is paid for in full when it first starts (ruling R46)."""
    for project_id in startable(tx):
        project = tx.get(Project, project_id)
        caster = tx.get(Character, project.caster_id)
        project.due_day = tx.today + days_left(project, tx.today)
        project.state = "working"
        if not project.paid:
            project.paid = True
            paid = f"paid {gp(project.cost)} and " if project.cost else ""
            work = f"research {project.name}" if project.kind == "spell" else project.name[0].lower() + project.name[1:]
            purses.post(
                tx,
                caster.purse_id,
                -project.cost,
                f"Research: {project.name}" if project.kind == "spell" else project.name,
            )
            tx.note(
                "research",
                f"{caster.name} {paid}began to {work}",
                Link("caster", caster.id),
            )


def enqueue(tx: Tx, project: Project) -> int:
    project.position = (tx.value("SELECT max(position) FROM project WHERE caster_id = ?", project.caster_id) or 0) + 1
    tx.add(project)
    start_work(tx)
    return project.id


def forget_projects(tx: Tx, caster_id: int) -> None:
    for project in tx.all(Project, caster_id=caster_id):
        withdraw(tx, RETRY_KIND, project.id)
        tx.delete(project)
    tx.execute("DELETE FROM component WHERE character_id = ?", caster_id)
