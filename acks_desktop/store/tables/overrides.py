"""The judge's own values for derived numbers."""

from sqlalchemy import UniqueConstraint

from acks_desktop.store.tables.row import Row, secret, table_args

NO_REASON_GIVEN = "'As the judge has ruled.'"  # in SQL


class Override(Row, table=True):
    """The judge's own value for a derived number."""

    __table_args__ = table_args(UniqueConstraint("subject", "subject_id", "key"))
    __secrets__ = (secret("reason", seems=NO_REASON_GIVEN),)

    subject: str
    subject_id: int
    key: str
    value: int
    reason: str
