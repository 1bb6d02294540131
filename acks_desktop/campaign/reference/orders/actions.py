"""Carrying out orders."""

from collections import defaultdict
from collections.abc import Sequence

from acks_desktop.campaign.base import validation
from acks_desktop.campaign.base.links import Link
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.reference.orders.lines import OrderLine
from acks_desktop.campaign.reference.orders.sheets import Change
from acks_desktop.core.errors import ItemRefusal, Refusal
from acks_desktop.store.tables.journal import Event, GivenOrder


def carry_out(tx: Tx, changes: Sequence[Change]) -> None:
    """In order. One that cannot be carried out is an `ItemRefusal`.

    Those that make no news of their own are listed for the player, who would otherwise not know that they were taken.
    """
    untold = defaultdict[Link, list[str]](list)
    for index, change in enumerate(changes):
        first_event = tx.next_id(Event)
        try:
            change.do(tx)
        except Refusal as refusal:
            raise ItemRefusal(refusal, index) from None
        tx.add(GivenOrder(month=tx.settings.open_month, key=change.line.key, typed=validation.text(change.typed)))
        if change.line.about and not tx.value("SELECT 1 FROM event WHERE id >= ? AND known != ''", first_event):
            untold[change.line.about].append(change.sentence)
    for about, sentences in untold.items():
        tx.tell("orders", f"Orders taken. {' '.join(sentences)}", about)


def turn_down(tx: Tx, orders: Sequence[tuple[OrderLine, str]]) -> None:
    """Each is a line and its words. The player is told, who would otherwise think that they had been carried out."""
    untaken = defaultdict[Link, list[str]](list)
    for line, typed in orders:
        if line.about and line.kind != "text":
            untaken[line.about].append(f"{line.title}: “{' '.join(typed.split())[:80]}”.")
    for about, sentences in untaken.items():
        told = f"Orders not taken. {' '.join(sentences)}"
        if not tx.value("SELECT 1 FROM event WHERE day = ? AND text = ?", tx.today, told):
            tx.tell("orders", told, about)
