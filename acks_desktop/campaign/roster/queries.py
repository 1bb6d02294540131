"""The roster, and the sheet that the screen, the PDF and the command line share."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from acks_desktop.campaign.ledger.queries import explain_balance
from acks_desktop.campaign.roster.builds import load_builds
from acks_desktop.campaign.view import Link, Notice, View
from acks_desktop.core.explain import Line
from acks_desktop.rules.characters import levels
from acks_desktop.rules.characters.build import Build
from acks_desktop.rules.characters.statistics import Statistics, statistics
from acks_desktop.store.tables.domains import Domain
from acks_desktop.store.tables.research import OPEN_STATES, Project
from acks_desktop.store.tables.roster import Character, Item, KnownSpell

MOST_NOTICES = 20


class RosterRow(NamedTuple):
    id: int
    name: str
    class_key: str
    level: int
    xp: int
    player: str
    employer: str | None
    purse: int


@dataclass(frozen=True, slots=True)
class Sheet:
    character: Character
    build: Build
    stats: Statistics
    purse: Line
    items: list[Item]
    spells: list[KnownSpell]
    employer: Character | None
    domains: list[Domain]
    projects: list[Project]


def roster_rows(view: View) -> list[RosterRow]:
    rows = view.rows(
        "SELECT c.id, c.name, c.class_key, c.level, c.xp, c.player, employer.name, balance FROM character c"
        " JOIN purse ON purse.id = c.purse_id LEFT JOIN character employer ON employer.id = c.employer_id"
        " ORDER BY c.name_key"
    )
    return list(map(RosterRow._make, rows))


def sheets(view: View, ids: Sequence[int]) -> list[Sheet]:
    characters = [view.get(Character, each) for each in ids]
    builds = load_builds(view, characters)
    return [
        Sheet(
            each,
            builds[each.id],
            statistics(builds[each.id], view.book),
            explain_balance(view, each.purse_id, "Purse"),
            view.all(Item, character_id=each.id),
            sorted(view.all(KnownSpell, character_id=each.id), key=lambda spell: (spell.level, spell.name)),
            view.get(Character, each.employer_id) if each.employer_id else None,
            view.all(Domain, ruler_id=each.id),
            sorted(
                (p for p in view.all(Project, caster_id=each.id) if p.state in OPEN_STATES), key=lambda p: p.position
            ),
        )
        for each in characters
    ]


def sheet(view: View, character_id: int) -> Sheet:
    return sheets(view, [character_id])[0]


def notices(view: View) -> list[Notice]:
    ready = [
        Notice(f"{row.name} has the XP for level {row.level + 1}.", Link("character", row.id))
        for row in roster_rows(view)
        if levels.level_for_xp(view.book.classes[row.class_key], row.xp) > row.level
    ]
    return ready[:MOST_NOTICES]
