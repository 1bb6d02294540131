"""A month with the judge's amendments. Rehearsed and committed alike, so what was shown is what happens."""

from dataclasses import dataclass, field
from typing import NamedTuple

from acks_desktop.campaign.base.agenda import Question, questions
from acks_desktop.campaign.base.clock import advance_months, decide
from acks_desktop.campaign.base.view import Tx
from acks_desktop.campaign.land.domains import order_actions as orders
from acks_desktop.campaign.land.domains.reported_domains import MOST_REPORTED, foremost
from acks_desktop.campaign.land.domains.statements import Ledger, closed_ledgers
from acks_desktop.campaign.land.domains.stronghold_actions import pause_works
from acks_desktop.store.tables.strongholds import Works

Asked = tuple[str, int]  # a decision's kind and subject, which stay the same from one rehearsal to the next


@dataclass(frozen=True)
class Amendments:
    lines: dict[tuple[int, str], tuple[int | None, str]] = field(default_factory=dict)  # an amount, or None to skip
    paused: frozenset[int] = frozenset()  # building work
    answers: dict[Asked, str] = field(default_factory=dict)


class Reviewed(NamedTuple):
    id: int
    name: str
    followed: bool
    ledger: Ledger
    families: int  # at the close
    morale: int
    treasury: int
    works: dict[int, str]  # that were under way, by id


class Review(NamedTuple):
    domains: list[Reviewed]
    unlisted: int
    questions: list[Question]


def asked(question: Question) -> Asked:
    return question.decision.kind, question.decision.subject_id


def play_month(tx: Tx, amendments: Amendments) -> Review:
    month = tx.settings.open_month
    building = tx.all(Works, state="building")
    for (domain_id, key), (value, reason) in amendments.lines.items():
        if value is None:
            orders.skip_payment(tx, domain_id, key)
        else:
            orders.set_line(tx, domain_id, key, value, reason)
    for works_id in sorted(amendments.paused):
        pause_works(tx, works_id)
    waiting = _answer(tx, amendments, [])
    advance_months(tx, 1)
    waiting = _answer(tx, amendments, waiting)
    followed = foremost(tx)
    listed = dict(followed + foremost(tx, followed=False, most=MOST_REPORTED - len(followed)))
    ledgers = closed_ledgers(tx, month, list(listed)) if listed else {}
    query = (
        "SELECT followed, families, morale, balance FROM domain JOIN purse ON purse.id = purse_id WHERE domain.id = ?"
    )
    domains = []
    for row in filter(ledgers.__contains__, listed):
        ((is_followed, families, morale, treasury),) = tx.rows(query, row)
        works = {each.id: each.name for each in building if each.domain_id == row}
        domains.append(
            Reviewed(
                id=row,
                name=listed[row],
                followed=bool(is_followed),
                ledger=ledgers[row],
                families=families,
                morale=morale,
                treasury=treasury,
                works=works,
            )
        )
    return Review(domains, tx.value("SELECT count(*) FROM domain") - len(listed), waiting)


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
