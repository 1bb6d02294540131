"""The campaign's clock, money, journal and the judge's rulings."""

from typing import Any

from sqlalchemy import Index, UniqueConstraint
from sqlmodel import Field

from acks_desktop.store.tables.row import Row, json_column, refers_to, table_args


class Settings(Row, table=True):
    """The one row that describes the campaign."""

    __table_args__ = table_args(single="id = 1", today="today >= 0")

    title: str = ""
    system: str
    seed: int
    today: int = 0
    open_month: int = 0  # the number of the first month that has not been closed
    calendar: dict[str, Any] = json_column(dict)
    free_rolls: int = 0  # keys the rolls that have no subject of their own


class Purse(Row, table=True):
    __table_args__ = table_args(whole="typeof(balance) = 'integer'")

    balance: int = 0


class Entry(Row, table=True):
    """A movement of money. A domain's monthly statement is one too, kept in its own table."""

    __table_args__ = table_args(whole="typeof(amount) = 'integer'")

    purse_id: int = refers_to("purse")
    day: int
    amount: int
    memo: str
    month: int | None = None  # set if it is listed under that month's statement


class Recurring(Row, table=True):
    """Money that comes in, or goes out if negative, as each month closes.

    A line that is `in_statement` is part of a domain's own revenue or costs, and so of its tax, tithe and XP.
    """

    __table_args__ = table_args(amount="typeof(amount) = 'integer' AND amount != 0", months="months_left > 0")

    purse_id: int = refers_to("purse")
    other_purse: int | None = refers_to("purse", optional=True)
    amount: int
    memo: str
    months_left: int | None = None
    in_statement: bool = False


class Debt(Row, table=True):
    """A loan, or arrears. Either side may be someone outside the campaign's purses."""

    __table_args__ = table_args(owed="typeof(owed) = 'integer' AND owed > 0", sides="purse_id IS NOT creditor_purse")

    purse_id: int | None = refers_to("purse", optional=True)
    creditor_purse: int | None = refers_to("purse", optional=True)
    owed: int
    memo: str
    interest: int = 0  # a month, in hundredths of a percent
    payment: int = 0  # a month


class Event(Row, table=True):
    """A line of the Journal. Its subject may since have been deleted."""

    __table_args__ = table_args(Index("ix_event_subject", "subject", "subject_id"), known="known IN ('', 'own', 'all')")

    day: int
    topic: str = Field(index=True)
    text: str
    detail: str = ""
    subject: str = ""
    subject_id: int | None = None
    known: str = ""  # to the judge alone, to the player whose "own" its subject is, or to "all"


class Mention(Row, table=True):
    """Something else that a line of the Journal is about, which also may have been deleted."""

    __table_args__ = table_args(Index("ix_mention_subject", "subject", "subject_id"))

    event_id: int = refers_to("event")
    words: str  # of a note's link
    subject: str
    subject_id: int


class Decision(Row, table=True):
    """A choice that waits for the judge, and takes its default on the due day."""

    __table_args__ = table_args()

    kind: str
    question: str
    subject_id: int
    due_day: int


class Override(Row, table=True):
    """The judge's own value for a derived number."""

    __table_args__ = table_args(UniqueConstraint("subject", "subject_id", "key"))

    subject: str
    subject_id: int
    key: str
    value: int
    reason: str
