"""Carrying out orders."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from acks_desktop.campaign.base import validation
from acks_desktop.campaign.base.links import Link
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.land.domains.works import pay_instalments
from acks_desktop.campaign.magic.research.queue import starting_afterwards
from acks_desktop.campaign.reference.orders.lines import OrderLine
from acks_desktop.campaign.reference.orders.sheets import REWORDED, Change
from acks_desktop.core.errors import ItemRefusal, Refusal
from acks_desktop.store.tables.journal import Event, GivenOrder


class Untaken(NamedTuple):
    about: Link
    title: str
    typed: str
    why: str

    @classmethod
    def of(cls, line: OrderLine, typed: str, why: str, cause: str = "") -> "Untaken | None":
        """`why` is in general words, and a `cause` must give nothing away."""
        if cause:
            why = f"{why}. {cause.removesuffix('.')}"
        return cls(line.about, line.title, typed, why) if line.about and line.kind != "text" else None


def carry_out(tx: Tx, changes: Sequence[Change]) -> None:
    """In order. One that cannot be carried out is an `ItemRefusal`.

    Those that make no news of their own are listed for the player, who would otherwise not know that they were taken.
    """
    untold = defaultdict[Link, list[str]](list)
    with starting_afterwards(tx):
        for index, change in enumerate(changes):
            try:
                is_news = _carry_out_one(tx, change)
            except Refusal as refusal:
                raise ItemRefusal(refusal, index) from None
            if change.line.about and not is_news:
                untold[change.line.about].append(change.sentence)
    pay_instalments(tx)  # once any engineers have been hired
    for about, sentences in untold.items():
        tx.tell("orders", f"Orders taken. {' '.join(sentences)}", about)


def _carry_out_one(tx: Tx, change: Change) -> bool:
    """Gives whether it made news. It takes the place of any order on its line that was turned down today."""
    opening = _not_taken(change.line.title)
    tx.execute(
        "UPDATE event SET known = '' WHERE day = ? AND topic = 'orders' AND instr(text, ?) = 1", tx.today, opening
    )
    first_event = tx.next_id(Event)
    warnings = tx.outcome.warnings
    change.do(tx)
    warnings[:] = [f"{change.line.subject}: {each}" if each.startswith("This ") else each for each in warnings]
    tx.add(GivenOrder(month=tx.settings.open_month, key=change.line.key, typed=validation.text(change.typed)))
    if change.instead_of:
        tx.add(GivenOrder(month=tx.settings.open_month, key=change.line.key + REWORDED, typed=change.instead_of))
    return bool(tx.value("SELECT 1 FROM event WHERE id >= ? AND known != ''", first_event))


def _not_taken(title: str) -> str:
    return f"Not taken. {validation.text(title[:120])}: "


def turn_down(tx: Tx, orders: Sequence[Untaken]) -> None:
    """The player is told, who would otherwise think that they had been carried out."""
    for about, title, typed, why in orders:
        told = f"{_not_taken(title)}“{' '.join(typed.split())[:80]}” {validation.text(why[:300])}"
        told += "" if told.endswith("?") else "."
        if not tx.value("SELECT 1 FROM event WHERE day = ? AND text = ? AND known != ''", tx.today, told):
            tx.tell("orders", told, about)
