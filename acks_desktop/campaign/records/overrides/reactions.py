"""An override goes with its subject."""

from acks_desktop.campaign.base.tx import Tx
from acks_desktop.store.tables.overrides import Override
from acks_desktop.store.tables.row import Row


def drop_overrides(tx: Tx, subject: Row) -> None:
    tx.delete_where(Override, "subject = ? AND subject_id = ?", subject.__tablename__, subject.id)
