"""Purses, and what moves money through them."""

from sqlalchemy import Index

from acks_desktop.store.tables.row import Row, owned_by, shared_by, table_args


class Booking(Row, table=True):
    """Says whose business an entry was, and of what kind. It outlives the purse, so it has no foreign keys."""

    __table_args__ = table_args(
        Index("ix_booking_owner", "book", "owner_id", "period"), whole="typeof(amount) = 'integer'"
    )

    book: str  # "syndicate" or "venture"
    owner_id: int
    period: int  # a syndicate's month, or a venture's expedition
    kind: str
    amount: int
    purse_id: int
    entry_id: int


class Purse(Row, table=True):
    __table_args__ = table_args(whole="typeof(balance) = 'integer'")

    balance: int = 0


class Entry(Row, table=True):
    """A movement of money. A domain's monthly statement is one too, kept in its own table."""

    __table_args__ = table_args(whole="typeof(amount) = 'integer'")

    purse_id: int = owned_by("purse")
    day: int
    amount: int
    memo: str
    month: int | None = None  # set if it is listed under that month's statement


class Recurring(Row, table=True):
    """Money that comes in, or goes out if negative, as each month closes.

    A line that is `in_statement` is part of a domain's own revenue or costs, and so of its tax, tithe and XP.
    """

    __table_args__ = table_args(amount="typeof(amount) = 'integer' AND amount != 0", months="months_left > 0")

    purse_id: int = owned_by("purse")
    other_purse: int | None = owned_by("purse", optional=True)
    amount: int
    memo: str
    months_left: int | None = None
    in_statement: bool = False


class Debt(Row, table=True):
    """A loan, or arrears. Either side may be someone outside the campaign's purses."""

    __table_args__ = table_args(owed="typeof(owed) = 'integer' AND owed > 0", sides="purse_id IS NOT creditor_purse")

    purse_id: int | None = owned_by("purse", optional=True)
    creditor_purse: int | None = shared_by("purse", other_keeper="purse_id")
    owed: int
    memo: str
    interest: int = 0  # a month, in hundredths of a percent
    payment: int = 0  # a month
