"""Carrying out orders."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from acks_desktop.campaign.base import validation
from acks_desktop.campaign.base.links import Link
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.reference.orders.lines import OrderLine
from acks_desktop.campaign.reference.orders.sheets import Change
from acks_desktop.core.errors import ItemRefusal, Refusal
from acks_desktop.store.tables.journal import Event, GivenOrder


class Untaken(NamedTuple):
    """`why` is in general words, since a refusal may name what the player does not know of."""

    about: Link
    title: str
    typed: str
    why: str

    @classmethod
    def of(cls, line: OrderLine, typed: str, why: str) -> "Untaken | None":
        return cls(line.about, line.title, typed, why) if line.about and line.kind != "text" else None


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


def turn_down(tx: Tx, orders: Sequence[Untaken]) -> None:
    """The player is told, who would otherwise think that they had been carried out."""
    untaken = defaultdict[Link, list[str]](list)
    for about, title, typed, why in orders:
        untaken[about].append(f"{validation.text(title[:120])}: “{' '.join(typed.split())[:80]}” {why}.")
    for about, sentences in untaken.items():
        told = f"Orders not taken. {' '.join(sentences)}"
        if not tx.value("SELECT 1 FROM event WHERE day = ? AND text = ?", tx.today, told):
            tx.tell("orders", told, about)
