"""What a character's sheet prints of hijinks."""

from contextlib import suppress
from dataclasses import dataclass
from types import SimpleNamespace
from typing import cast

from acks_desktop.campaign.base.marking import marks_house_rules
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.land.guilds import docket, queries, reports
from acks_desktop.campaign.land.guilds.bosses import Branch
from acks_desktop.campaign.land.guilds.docket import Case
from acks_desktop.campaign.land.guilds.members import Membership
from acks_desktop.campaign.land.guilds.reports import CrewRow, MarkedHoard
from acks_desktop.core.errors import Refusal
from acks_desktop.core.explain import Line
from acks_desktop.rules.guilds.hijinks import Order, barred
from acks_desktop.store.tables.guilds import Crew, Syndicate


@dataclass(frozen=True, slots=True)
class Books:
    """What only the boss sees."""

    branch: Branch
    limit: Line
    expected: Line
    last_month: Line
    prisoners: list[tuple[Case, str]]  # each with the name of the charge
    hoards: list[MarkedHoard]


@dataclass(frozen=True, slots=True)
class PrintedSyndicate:
    syndicate: Syndicate
    base: str
    hijinks: list[str]
    crews: list[tuple[CrewRow, list[str]]]  # each with its throw for every hijink that is open to it
    traitors: frozenset[int]  # the crews that mean to betray, on the judge's copy
    books: Books | None


def in_guilds(view: View) -> set[int]:
    """The characters who are bosses or members."""
    query = "SELECT boss_id FROM syndicate WHERE boss_id > 0 UNION SELECT character_id FROM crew WHERE character_id > 0"
    return {each for (each,) in view.rows(query)}


def _throw(members: Membership, crew: Crew, key: str) -> str:
    if not barred(members.book.guilds.hijinks[key], crew.class_key, members.book):
        with suppress(Refusal):
            return members.throw(cast(Crew, SimpleNamespace(**vars(crew) | Order(key)._asdict()))).text
    return "–"


def _books(view: View, syndicate: Syndicate, rows: list[CrewRow]) -> Books:
    crimes = view.book.guilds.court.crimes
    return Books(
        branch=queries.branch_of(view, syndicate),
        limit=queries.limit_of(view, syndicate),
        expected=reports.forecast(rows),
        last_month=reports.month_result(view, syndicate.id, max(0, view.settings.open_month - 1)),
        prisoners=[
            (case, crimes[case.charge].name) for case in docket.cases(view, syndicate.id, 0) if not case.verdict
        ],
        hoards=reports.hoards(view, syndicate.id),
    )


@marks_house_rules
def guild_papers(view: View, character_id: int) -> list[PrintedSyndicate]:
    """Each syndicate that the character runs, and of one that he or she only serves, the character's own line."""
    syndicates = view.all(Syndicate, boss_id=character_id)
    hijinks = view.book.guilds.hijinks
    pages = []
    if (own := view.first(Crew, character_id=character_id)) and all(each.id != own.syndicate_id for each in syndicates):
        syndicates.append(view.get(Syndicate, own.syndicate_id))
    for syndicate in syndicates:
        members = Membership(view, syndicate)
        is_boss = syndicate.boss_id == character_id
        rows = [row for row in reports.crew_rows(view, syndicate) if is_boss or row.crew.character_id == character_id]
        pages.append(
            PrintedSyndicate(
                syndicate,
                base=members.market.name if members.market else "",
                hijinks=[each.name for each in hijinks.values()],
                crews=[(row, [_throw(members, row.crew, key) for key in hijinks]) for row in rows],
                traitors=frozenset(row.id for row in rows if row.crew.stance == "betray"),
                books=_books(view, syndicate, rows) if is_boss else None,
            )
        )
    return pages
