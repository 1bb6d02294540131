"""The casters and their queues."""

from dataclasses import dataclass
from math import ceil
from typing import NamedTuple

from acks_desktop.campaign.base.marking import marks_house_rules
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.magic.research import components
from acks_desktop.campaign.magic.research.absence import absence_of
from acks_desktop.campaign.magic.research.kinds import KINDS
from acks_desktop.campaign.magic.research.queue import at_todays_price, days_done, gold_to_begin, open_projects
from acks_desktop.campaign.magic.research.quotes import quote_for
from acks_desktop.campaign.people.roster.builds import influences_on
from acks_desktop.campaign.records.ledger import purses
from acks_desktop.core.money import gp
from acks_desktop.core.numbers import figure
from acks_desktop.rules.research.throws import Quote
from acks_desktop.store.tables.research import OPEN_STATES, Project
from acks_desktop.store.tables.roster import Character


class Caster(NamedTuple):
    id: int
    name: str
    class_key: str
    level: int
    queued: int
    master_id: int | None


@dataclass(frozen=True, slots=True)
class QueueEntry:
    project: Project
    status: str
    days_done: float
    ends: int | None
    quote: Quote | None = None  # while it is open, if it ends in a throw
    starts: float | None = None  # as a day number; for work that is under way, today
    is_stuck: bool = False

    @property
    def id(self) -> int:
        return self.project.id

    @property
    def title(self) -> str:
        """Its name, with what is being done to it where the name alone would not say."""
        project = self.project
        is_plain = project.kind in ("spell", "item") or project.kind not in KINDS
        name = project.name if is_plain else f"{KINDS[project.kind].verb.title()} {project.name}"
        return name + (f" × {project.repeats + 1}" if project.repeats and project.state in OPEN_STATES else "")

    @property
    def progress(self) -> str:
        return f"{figure(self.days_done)} of {figure(self.project.days)}"


class Lane(NamedTuple):
    caster_id: int
    name: str
    entries: list[QueueEntry]


def casters(view: View) -> list[Caster]:
    """Those who cast spells or can assist with potions, and any others who have projects or monster parts."""
    rows = view.rows(
        "SELECT character.id, character.name, class_key, level, total(state IN (?, ?, ?, ?)),"
        " coalesce(employer_id, leader_id), count(state) OR character.id IN (SELECT character_id FROM component"
        " UNION SELECT character_id FROM creature UNION SELECT character_id FROM sanctumdungeon WHERE character_id"
        " UNION SELECT character_id FROM learned WHERE key = 'alchemy' GROUP BY 1 HAVING count(*) >= ?) FROM character"
        " LEFT JOIN project ON caster_id = character.id GROUP BY character.id ORDER BY name_key",
        *OPEN_STATES,
        view.book.research.assistants.alchemy_ranks,
    )
    return [
        Caster(id=row, name=name, class_key=kind, level=level, queued=int(queued), master_id=master)
        for row, name, kind, level, queued, master, involved in rows
        if involved or view.book.classes[kind].magic
    ]


def held_for(view: View, project: Project) -> str:
    short = components.shortfall(view, project)
    return f"Needs {figure(short)} XP of parts" if short else "Ready for the throw"


def state_of(view: View, project: Project) -> str:
    """For the judge: how a project ended, or what there is to know of it besides its days."""
    if project.state not in OPEN_STATES:
        return project.outcome
    facts = [f"For {view.get(Character, project.owner_id).name}."] if project.owner_id != project.caster_id else []
    if project.pattern:
        facts.append(f"From a {project.pattern}.")
    if project.components:
        facts.append(f"Uses {components.worth(view, project.monster, project.components)}.")
        if not project.revealed:
            facts.append("The caster learns which halfway through.")
    if project.precious:
        facts.append(f"Has {gp(project.precious)} of precious materials.")
    if project.power_use:
        facts.append(f"Has gathered {gp(project.power)} of divine power.")
    if project.own_dice:
        facts.append("Its throw will wait for real dice.")
    return " ".join(facts)


@marks_house_rules
def open_entries(view: View, caster_id: int) -> list[QueueEntry]:
    """In their order. Dates run on until something that cannot be paid for or finished, or an absence with no end."""
    caster = view.get(Character, caster_id)
    projects = [at_todays_price(view, each) for each in open_projects(view, caster_id)]
    who = influences_on(view, caster) if projects else None
    absence = absence_of(view, caster_id)
    day = float(max(view.today, caster.away_until or 0))
    is_dated = absence in ("", "Away")
    owners = {each.owner_id: view.get(Character, each.owner_id) for each in projects}
    gold = {row: max(0, purses.balance(view, owner.purse_id)) for row, owner in owners.items()}
    precious = {row: owner.precious for row, owner in owners.items()}
    entries = list[QueueEntry]()
    for project in projects:
        done = days_done(project, view.today)
        status = project.state.title()
        starts = day
        stuck = False
        if project.state == "paused" and project.awaits:
            status = f"Held for {project.awaits}"
            stuck = True
        elif project.state != "paused":
            if not project.paid:
                gold[project.owner_id] -= gold_to_begin(project, precious[project.owner_id])
                precious[project.owner_id] = max(0, precious[project.owner_id] - project.precious)
            if project.state == "held":
                status = held_for(view, project)
                stuck = True
            elif is_dated and not project.paid and project.cost and gold[project.owner_id] < 0:
                status = f"Needs {gp(-gold[project.owner_id])} more"
                stuck = True
            elif absence and not any(each.starts is not None for each in entries):
                status = absence
            is_dated = is_dated and not stuck
            day += project.days - done
        ends = project.due_day or (ceil(day) if is_dated and project.state != "paused" else None)
        quote = quote_for(view, project, who) if project.kind in KINDS else None
        entries.append(
            QueueEntry(
                project=project,
                status=status,
                days_done=done,
                ends=ends,
                quote=quote,
                starts=None if project.state == "paused" else starts,
                is_stuck=stuck,
            )
        )
        if project.state != "paused":
            day += project.repeats * project.days
    return entries


@marks_house_rules
def queue_of(view: View, caster_id: int) -> list[QueueEntry]:
    """Open projects in their order, then finished ones, newest first."""
    ended = [project for project in view.all(Project, caster_id=caster_id) if project.state not in OPEN_STATES]
    ended.sort(key=lambda project: (project.ended_day, project.id), reverse=True)
    return open_entries(view, caster_id) + [
        QueueEntry(each, each.state.title(), each.days_done, each.ended_day) for each in ended
    ]


@marks_house_rules
def lanes(view: View, caster_id: int) -> list[Lane]:
    """The queues that are worked side by side: a master's, and those of the assistants."""
    open_work = "FROM project WHERE state IN ('queued', 'working', 'held', 'paused') AND caster_id != owner_id"
    master_id = view.value(f"SELECT owner_id {open_work} AND caster_id = ?", caster_id) or caster_id
    helpers = [
        row for (row,) in view.rows(f"SELECT DISTINCT caster_id {open_work} AND owner_id = ? ORDER BY 1", master_id)
    ]
    return [Lane(row, view.get(Character, row).name, open_entries(view, row)) for row in (master_id, *helpers)]
