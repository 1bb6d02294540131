"""Carrying out orders."""

from collections.abc import Sequence

from acks_desktop.campaign.base import validation
from acks_desktop.campaign.base.view import Tx
from acks_desktop.campaign.reference.orders.sheets import Change
from acks_desktop.core.errors import ItemRefusal, Refusal
from acks_desktop.store.tables.journal import GivenOrder


def carry_out(tx: Tx, changes: Sequence[Change]) -> None:
    """In order. One that cannot be carried out is an `ItemRefusal`."""
    for index, change in enumerate(changes):
        try:
            change.do(tx)
        except Refusal as refusal:
            raise ItemRefusal(refusal, index) from None
        tx.add(GivenOrder(month=tx.settings.open_month, key=change.line.key, typed=validation.text(change.typed)))
