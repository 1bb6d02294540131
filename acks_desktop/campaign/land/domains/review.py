"""A month with the judge's amendments. Rehearsed and committed alike, so what was shown is what happens."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from acks_desktop.campaign.base.agenda import Question, questions
from acks_desktop.campaign.base.clock import advance_days, decide
from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.tx import ShownRoll, Tx
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.land.domains import order_actions as orders
from acks_desktop.campaign.land.domains.archive import Figures
from acks_desktop.campaign.land.domains.reported_domains import MOST_REPORTED, foremost
from acks_desktop.campaign.land.domains.statements import Ledger, closed_ledgers
from acks_desktop.campaign.land.domains.stronghold_actions import pause_works
from acks_desktop.campaign.people.hirelings.queries import LIVING, WAGES
from acks_desktop.campaign.records.journal.players import Player, players
from acks_desktop.campaign.records.journal.subjects import name_of
from acks_desktop.campaign.records.ledger.queries import OWNERS
from acks_desktop.core.bulk import without_collection
from acks_desktop.core.explain import Line, Unit, tally
from acks_desktop.store.tables.domains import Town
from acks_desktop.store.tables.ledger import Entry
from acks_desktop.store.tables.strongholds import Works

_ROUTINE = ("population", "town population", "search fee", "healing", "venture wind", "venture navigation")
Asked = tuple[str, int]  # a decision's kind and subject, which stay the same from one rehearsal to the next


@dataclass(frozen=True)
class Amendments:
    lines: dict[tuple[int, str], tuple[int | None, str]] = field(default_factory=dict)  # an amount, or None to skip
    paused: frozenset[int] = frozenset()  # building work
    answers: dict[Asked, str] = field(default_factory=dict)
    watched: frozenset[int] = frozenset()  # domains whose statements and dice are wanted, besides the foremost


class Reviewed(NamedTuple):
    id: int
    name: str
    followed: bool
    families: int  # at the close
    morale: int
    treasury: int
    cash: int
    families_before: int
    morale_before: int


class Household(NamedTuple):
    """What went through a purse that is no domain's. Costs are negative."""

    link: Link
    name: str
    wages: int
    living: int
    income: int
    spent: int
    balance: int
    xp: int
    lines: list[Line]


class Review(NamedTuple):
    domains: list[Reviewed]  # every one, the foremost first
    ledgers: dict[int, Ledger]  # of the foremost and the watched
    works: dict[int, dict[int, str]]  # by domain, the names of those that were under way
    households: list[Household]
    questions: list[Question]
    players: list[Player]
    names: dict[str, set[str]]  # by player, as the labels of rolls begin

    def is_for(self, player: str, roll: ShownRoll) -> bool:
        head, colon, _ = roll.label.partition(":")
        return head in self.names[player] or any(not colon and name in head for name in self.names[player])

    def players_first(self, warnings: list[str]) -> list[str]:
        names = {name for each in self.names.values() for name in each}
        return sorted(warnings, key=lambda text: not any(name in text for name in names))


def is_routine(roll: ShownRoll) -> bool:
    """Such a roll is made every month or every day, and seldom changes much."""
    return roll.key.purpose.partition(":")[0] in _ROUTINE


def days_left(view: View) -> int:
    """Until the open month closes."""
    return view.calendar.first_day(view.settings.open_month + 1) - view.today


def asked(question: Question) -> Asked:
    return question.decision.kind, question.decision.subject_id


def play_month(tx: Tx, amendments: Amendments, days: int | None = None) -> Review:
    """To the month's end, or for some days that pass it."""
    month = tx.settings.open_month
    works = defaultdict[int, dict[int, str]](dict)
    for each in tx.all(Works, state="building"):
        works[each.domain_id][each.id] = each.name
    first_entry = tx.next_id(Entry)
    xp = dict(tx.rows("SELECT id, xp FROM character"))
    tx.outcome.watched = amendments.watched
    for (domain_id, key), (value, reason) in amendments.lines.items():
        if value is None:
            orders.skip_payment(tx, domain_id, key)
        else:
            orders.set_line(tx, domain_id, key, value, reason)
    for works_id in sorted(amendments.paused):
        pause_works(tx, works_id)
    waiting = _answer(tx, amendments, [])
    advance_days(tx, days or days_left(tx))
    waiting = _answer(tx, amendments, waiting)
    followed = foremost(tx)
    first = [row for row, _ in followed + foremost(tx, followed=False, most=MOST_REPORTED - len(followed))]
    everyone = players(tx)
    return Review(
        domains=_domains(tx, month, first) if tx.outcome.closes_month else [],
        ledgers=closed_ledgers(tx, month, [*first, *amendments.watched]) if first and tx.outcome.closes_month else {},
        works=works,
        households=_households(tx, first_entry, xp),
        questions=waiting,
        players=everyone,
        names={player.name: _names_of(tx, player) for player in everyone},
    )


def _domains(view: View, month: int, first: list[int]) -> list[Reviewed]:
    rows = view.rows(
        "SELECT domain.id, name, followed, families, morale, balance, cash FROM statement"
        " JOIN domain ON domain.id = domain_id JOIN purse ON purse.id = purse_id WHERE month = ? ORDER BY domain_id",
        month,
    )
    past = Figures(view, month)
    opening = past.values(("families", "morale"), past.rows_with("id", (row[0] for row in rows)))
    with without_collection():
        by_id = {row[0]: Reviewed._make(row + before) for row, before in zip(rows, opening, strict=True)}
    leading = [by_id.pop(row) for row in first if row in by_id]
    return [*leading, *by_id.values()]


def _households(view: View, first_entry: int, xp_before: dict[int, int]) -> list[Household]:
    """Players' characters, and whoever else had money or XP come or go."""
    entered = defaultdict(list)
    query = "SELECT id, purse_id, day, memo, amount FROM entry WHERE id >= ?"
    for entry, purse_id, day, memo, amount in view.rows(query, first_entry):
        entered[purse_id].append(Line(memo, amount, Unit.MONEY, view.calendar.show(day), key=f"entry {entry}"))
    found = []
    for table, subject in OWNERS.items():
        if table == "domain":
            continue
        extra = "xp, player != '' AND NOT dead" if table == "character" else "0, 0"
        query = f"SELECT it.id, name, purse_id, balance, {extra} FROM {table} it JOIN purse ON purse.id = purse_id"
        for row, name, purse_id, balance, xp, is_played in view.rows(f"{query} ORDER BY 6 DESC, name"):
            gained = xp - xp_before.get(row, xp) if table == "character" else 0
            if is_played or gained or purse_id in entered:
                found.append(_household(Link(subject, row), name, entered.get(purse_id, []), balance, gained))
    return found


def _household(link: Link, name: str, lines: list[Line], balance: int, xp: int) -> Household:
    wages = sum(line.value for line in lines if line.label.startswith(WAGES))
    living = sum(line.value for line in lines if line.label == LIVING)
    income = sum(line.value for line in lines if line.value > 0)
    change = sum(line.value for line in lines)
    opening = Line("At the opening", balance - change, Unit.MONEY, key="opening")
    return Household(
        link=link,
        name=name,
        wages=wages,
        living=living,
        income=income,
        spent=change - wages - living - income,
        balance=balance,
        xp=xp,
        lines=[opening, *lines, tally("At the close", [opening, *lines], Unit.MONEY, key="closing")],
    )


def _names_of(view: View, player: Player) -> set[str]:
    towns = (town for each in player.ids(Subject.DOMAIN) for town in view.all(Town, domain_id=each))
    return {name_of(view, link) for link in player.own} | {f"The town of {town.name}" for town in towns}


def _answer(tx: Tx, amendments: Amendments, seen: list[Question]) -> list[Question]:
    """Gives every question so far, answered or not. One that is left waits on Today."""
    known = set(map(asked, seen))
    seen = list(seen)
    for question in questions(tx):
        if asked(question) not in known:
            seen.append(question)
            option = amendments.answers.get(asked(question))
            if option and tx.value("SELECT 1 FROM decision WHERE id = ?", question.decision.id):
                decide(tx, question.decision.id, option)
    return seen
