"""The throw that ends a project, and what follows it."""

from acks_desktop.campaign.base.decisions import ask
from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.marking import marks_house_rules
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.magic.research import components, queue, results
from acks_desktop.campaign.magic.research.kinds import KINDS, task
from acks_desktop.campaign.magic.research.quotes import quote_for, work_today
from acks_desktop.campaign.people.roster.earning import earn
from acks_desktop.campaign.people.roster.queries import level_earned_by
from acks_desktop.core.dice import Cup, show_faces
from acks_desktop.core.explain import Line
from acks_desktop.core.money import gp
from acks_desktop.core.numbers import count
from acks_desktop.rules.research.throws import Quote
from acks_desktop.rules.research.work import research_xp
from acks_desktop.rules.roster.earning import threshold
from acks_desktop.store.tables.research import Project
from acks_desktop.store.tables.roster import Character


@marks_house_rules
def xp_for(view: View, project: Project, spent: int) -> Line:
    """Divine power earns none (ruling R48)."""
    level = level_earned_by(view, view.get(Character, project.caster_id))
    assisting = project.owner_id != project.caster_id
    return research_xp(spent, project.days, threshold(level, view.book), view.book.research, assisting=assisting)


def _account(quote: Quote, faces: list[int], passed: list[bool]) -> str:
    if len(faces) == 1:
        return f"Threw {faces[0]}. {quote.throws[0].chance.why}"
    return " ".join(
        f"{odds.name}: threw {face} for {odds.natural_needed}+, and {'succeeded' if took else 'failed'}."
        for odds, face, took in zip(quote.throws, faces, passed, strict=True)
    )


def conclude(tx: Tx, project: Project, cup: Cup) -> None:
    """The components are used up whatever the dice show."""
    caster = tx.get(Character, project.caster_id)
    quote = quote_for(tx, project)
    faces = [cup.roll(tx.book.research.die) for _ in quote.throws]
    link = Link(Subject.CASTER, caster.id)
    passed = [odds.succeeds(face) for odds, face in zip(quote.throws, faces, strict=True)]
    components.use_up(tx, project)
    queue.end(tx, project, "succeeded" if any(passed) else "failed", _account(quote, faces, passed))
    needs = ", ".join(f"{odds.natural_needed}+" for odds in quote.throws)
    result = "succeeded in part" if any(passed) and not all(passed) else project.state
    tx.offer_roll("research", project.id, cup, f"{caster.name}: {project.name}, needs {needs}", result)
    tx.log_roll(cup, f"Research throw by {caster.name} for {project.name}: {show_faces(faces)}", link)
    if any(passed):
        done, more = results.land(tx, project, passed)
        project.outcome = f"{project.outcome} {more}".strip()
        tx.tell("research", f"{caster.name} {done}", link, project.outcome)
        if project.kind == "item":  # whose formula is now known
            queue.reprice(tx, project.owner_id)
        shares = [trial.cost for trial in quote.work.trials]
        kept = sum(cost for cost, took in zip(shares, passed, strict=True) if took)
        if (xp := xp_for(tx, project, (project.cost + project.precious) * kept // sum(shares))).value:
            earn(tx, caster.id, xp, f"{KINDS[project.kind].doing} {project.name}")
    else:
        project.outcome = f"{project.outcome} {results.lose(tx, project)}"
        tx.tell("research", f"{caster.name} failed to {task(project.kind, project.name)}", link, project.outcome)
    _go_on(tx, project, caster)


def _go_on(tx: Tx, project: Project, caster: Character) -> None:
    """A repeat takes the place in the queue of the project that it follows."""
    is_over = project.state == "succeeded" and (KINDS[project.kind].once or "item_id" in project.design)
    if is_over or caster.dead:
        return
    if project.repeats:
        tx.add(queue.afresh(tx, project, project.repeats - 1))
    elif project.state == "failed":
        work = work_today(tx, project)
        terms = f"{gp(work.cost.value + project.precious)} and {count(work.duration, 'day')}"
        question = f"{caster.name} failed to {task(project.kind, project.name)}. Try again, for {terms}?"
        ask(tx, queue.RETRY_KIND, project.id, question)
