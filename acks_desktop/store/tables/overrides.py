"""The judge's own values for derived numbers."""

from sqlalchemy import UniqueConstraint

from acks_desktop.store.tables.row import Row, table_args


class Override(Row, table=True):
    """The judge's own value for a derived number."""

    __table_args__ = table_args(UniqueConstraint("subject", "subject_id", "key"))

    subject: str
    subject_id: int
    key: str
    value: int
    reason: str
