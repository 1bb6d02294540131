"""Research on the clock."""

from acks_desktop.campaign.clock.decisions import Choice, ask
from acks_desktop.campaign.clock.phase import Phase
from acks_desktop.campaign.research.queue import RETRY_KIND, enqueue, quote_for, start_work, startable, stop_work
from acks_desktop.campaign.view import Link, Tx
from acks_desktop.core.money import gp
from acks_desktop.core.numbers import count
from acks_desktop.rules.research.spells import library_growth
from acks_desktop.store.tables.research import Project
from acks_desktop.store.tables.roster import Character, KnownSpell


def _finish_due_projects(tx: Tx) -> None:
    for (project_id,) in tx.rows("SELECT id FROM project WHERE due_day <= ? ORDER BY id", tx.today):
        project, cup = tx.get(Project, project_id), tx.cup("research", project_id)
        caster, quote = tx.get(Character, project.caster_id), quote_for(tx, project)
        face, link = cup.roll(tx.book.research.die), Link("caster", caster.id)
        succeeded = quote.succeeds(face)
        stop_work(tx, project, "succeeded" if succeeded else "failed")
        project.ended_day = tx.today
        project.outcome = f"Threw {face}. {quote.chance.why}"
        tx.offer_roll(
            "research", project_id, cup, f"{caster.name}: {project.name}, needs {quote.natural_needed}+", project.state
        )
        tx.log_roll(cup, f"Research throw by {caster.name} for {project.name}: {face}", link)
        if succeeded:
            _learn(tx, caster, project)
        else:
            tx.note("research", f"{caster.name} failed to research {project.name}", link, project.outcome)
            again = f"Try again, for {gp(project.cost)} and {count(project.days, 'day')}?"
            ask(tx, RETRY_KIND, project_id, f"{caster.name} failed to research {project.name}. {again}")


def _learn(tx: Tx, caster: Character, project: Project) -> None:
    growth = library_growth(project.cost, tx.book.research)
    caster.library += growth
    if not tx.first(KnownSpell, character_id=caster.id, name=project.name):
        spell = KnownSpell(
            character_id=caster.id,
            key=project.spell_key,
            name=project.name,
            level=project.spell_level,
            description=project.description,
        )
        tx.add(spell)
    detail = f"{project.outcome} The notes add {gp(growth)} to the library."
    tx.note("research", f"{caster.name} learned {project.name}", Link("caster", caster.id), detail)


def _retry(tx: Tx, project_id: int, option: str) -> None:
    if option == "again":
        plan = {"caster_id", "name", "spell_key", "spell_level", "is_new", "description", "cost", "days"}
        failed = tx.get(Project, project_id)
        enqueue(tx, Project(position=0, **{name: getattr(failed, name) for name in plan}))


FINISH = Phase(lambda view: view.value("SELECT min(due_day) FROM project"), _finish_due_projects)
START = Phase(lambda view: view.today if startable(view) else None, start_work)
RETRY = Choice(RETRY_KIND, {"drop": "Let it go", "again": "Queue it again"}, _retry)
