"""Plans and queues."""

from dataclasses import dataclass
from typing import NamedTuple

from acks_desktop.campaign.ledger import purses
from acks_desktop.campaign.research.queue import days_left, open_projects, quote_for, researcher
from acks_desktop.campaign.roster.builds import build_of
from acks_desktop.campaign.view import Link, Notice, View
from acks_desktop.core.money import gp
from acks_desktop.core.names import fold
from acks_desktop.core.numbers import ordinal
from acks_desktop.rules.characters.statistics import statistics
from acks_desktop.rules.research.spells import Quote, quote_spell, unmet_conditions
from acks_desktop.store.tables.research import OPEN_STATES, Project
from acks_desktop.store.tables.roster import Character, KnownSpell


class Caster(NamedTuple):
    id: int
    name: str
    class_key: str
    level: int
    queued: int


@dataclass(frozen=True, slots=True)
class Plan:
    quote: Quote
    ends: int  # the day, if the queue runs without a break
    warnings: list[str]


@dataclass(frozen=True, slots=True)
class QueueEntry:
    project: Project
    status: str
    days_done: int
    ends: int | None
    quote: Quote | None  # while it is open, if it ends in a throw

    @property
    def id(self) -> int:
        return self.project.id


def casters(view: View) -> list[Caster]:
    """Those who cast spells, or who have projects from when they did."""
    rows = view.rows(
        "SELECT character.id, character.name, class_key, level, total(state IN (?, ?, ?)), count(state) FROM character"
        " LEFT JOIN project ON caster_id = character.id GROUP BY character.id ORDER BY name_key",
        *OPEN_STATES,
    )
    return [
        Caster(row, name, kind, level, int(queued))
        for row, name, kind, level, queued, ever in rows
        if ever or view.book.classes[kind].magic
    ]


def plan_spell(view: View, caster_id: int, name: str, spell_level: int, is_new: bool, days_done: int = 0) -> Plan:
    caster, rules = view.get(Character, caster_id), view.book.research
    who, stats = researcher(view, caster), statistics(build_of(view, caster), view.book)
    quote, queue = quote_spell(who, spell_level, is_new, rules), open_projects(view, caster_id)
    known, level = view.all(KnownSpell, character_id=caster_id), ordinal(spell_level)
    places = stats.repertoire[spell_level - 1] if spell_level <= len(stats.repertoire) else None
    owed = (0 if days_done else quote.cost.value) + sum(project.cost for project in queue if not project.paid)
    purse = purses.balance(view, caster.purse_id)
    problems = {
        f"{caster.name} cannot cast {level}-level spells (Researching Spells).": spell_level
        > len(stats.spells_per_day),
        f"{caster.name} has no room for another {level}-level spell in the repertoire (Researching Spells).": (
            places is not None and sum(spell.level == spell_level and spell.in_repertoire for spell in known) >= places
        ),
        f"{caster.name} already knows {name}.": any(fold(spell.name) == fold(name) for spell in known),
        f"The queue would cost {gp(owed)}, and {caster.name} has {gp(purse)}: work waits "
        "until it can be paid for.": owed > purse,
    }
    waiting = sum(days_left(project, view.today) for project in queue if project.state != "paused")
    warnings = unmet_conditions(who, spell_level, quote, rules) + [
        text for text, applies in problems.items() if applies
    ]
    return Plan(quote, view.today + waiting + max(0, quote.days.value - days_done), warnings)


def queue_of(view: View, caster_id: int) -> list[QueueEntry]:
    """Open projects in their order, then finished ones, newest first."""
    gold, day = purses.balance(view, view.get(Character, caster_id).purse_id), view.today
    entries, held = [], False
    for project in open_projects(view, caster_id):
        left, status = days_left(project, view.today), project.state.title()
        if project.state != "paused":
            gold -= 0 if project.paid else project.cost
            if not project.paid and project.cost and gold < 0 and not held:
                held, status = True, f"Needs {gp(-gold)} more"
            day += left
        ends = None if held or project.state == "paused" else day
        entries.append(
            QueueEntry(
                project,
                status,
                project.days - left,
                ends,
                quote_for(view, project) if project.kind == "spell" else None,
            )
        )
    ended = [project for project in view.all(Project, caster_id=caster_id) if project.state not in OPEN_STATES]
    ended.sort(key=lambda project: (project.ended_day, project.id), reverse=True)
    return entries + [QueueEntry(each, each.state.title(), each.days_done, each.ended_day, None) for each in ended]


def coming(view: View) -> list[Notice]:
    rows = view.rows(
        "SELECT caster_id, character.name, project.name, due_day, kind FROM project JOIN character "
        "ON character.id = caster_id"
        " WHERE state = 'working'"
    )
    return [
        Notice(
            f"{caster} makes the throw for {spell}" if kind == "spell" else f"{caster} finishes: {spell}",
            Link("caster", row),
            day,
        )
        for row, caster, spell, day, kind in rows
    ]


def notices(view: View) -> list[Notice]:
    rows = view.rows(
        "SELECT caster_id, character.name, project.name, min(position), cost - balance, paid FROM project"
        " JOIN character ON character.id = caster_id JOIN purse ON purse.id = purse_id WHERE state = 'queued'"
        " AND caster_id NOT IN (SELECT caster_id FROM project WHERE state = 'working') GROUP BY caster_id"
    )
    return [
        Notice(f"{caster} needs {gp(short)} more to begin researching {spell}.", Link("caster", row))
        for row, caster, spell, _, short, paid in rows
        if short > 0 and not paid
    ]
