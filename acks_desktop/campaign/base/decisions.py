"""Choices that wait for the judge. A step never stops to ask."""

from acks_desktop.campaign.base.tx import Tx
from acks_desktop.store.tables.campaign import Decision

DAYS_TO_DECIDE = 30


def ask(tx: Tx, kind: str, subject_id: int, question: str, days: int = DAYS_TO_DECIDE) -> None:
    query = "INSERT INTO decision (kind, subject_id, question, due_day) VALUES (?, ?, ?, ?)"
    tx.execute(query, kind, subject_id, question, tx.today + days)


def withdraw(tx: Tx, kind: str, subject_id: int) -> None:
    tx.delete(*tx.all(Decision, kind=kind, subject_id=subject_id))
