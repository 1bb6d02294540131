"""The accounts of syndicates and ventures."""

from sqlalchemy import Index

from acks_desktop.store.tables.row import Row, table_args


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
