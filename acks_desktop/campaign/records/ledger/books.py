"""The accounts of a syndicate or a venture: entries in purses, each booked under a kind."""

from collections.abc import Sequence
from typing import NamedTuple

from acks_desktop.campaign.base.topic import none_of
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.records.ledger import purses
from acks_desktop.store.tables.ledger import Booking, Entry


class Account(NamedTuple):
    book: str
    owner_id: int
    period: int


class Posting(NamedTuple):
    purse_id: int
    kind: str
    amount: int
    memo: str


def book(tx: Tx, account: Account, postings: Sequence[Posting]) -> None:
    if not (kept := [each for each in postings if each.amount]):
        return
    first = tx.next_id(Entry)
    purses.post_many(tx, [(each.purse_id, each.amount, each.memo) for each in kept])
    purse_ids, kinds, amounts, _ = zip(*kept, strict=True)
    alike = {name: [value] * len(kept) for name, value in account._asdict().items()}
    entries = range(first, first + len(kept))
    tx.insert_many(Booking, {"purse_id": purse_ids, "kind": kinds, "amount": amounts, "entry_id": entries, **alike})


def totals(view: View, account: Account) -> dict[str, int]:
    """By kind."""
    query = "SELECT kind, sum(amount) FROM booking WHERE book = ? AND owner_id = ? AND period = ? GROUP BY 1"
    return dict(view.rows(query, *account))


def close_book(tx: Tx, name: str, owner_id: int) -> None:
    """The entries stay in their purses."""
    tx.execute("DELETE FROM booking WHERE book = ? AND owner_id = ?", name, owner_id)


def booked(name: str, *kinds: str) -> str:
    """SQL for what the outer query's syndicate or venture has booked under some kinds."""
    listed = ", ".join(f"'{kind}'" for kind in kinds)
    return f"(SELECT total(amount) FROM booking WHERE book = '{name}' AND owner_id = {name}.id AND kind IN ({listed}))"


ENTRIES_MATCH = none_of(
    "The accounts of {} {} show {} cp, which is not what went through the purse.",
    "SELECT book, owner_id, booking.amount FROM booking JOIN purse ON purse.id = booking.purse_id"
    " LEFT JOIN entry ON entry.id = entry_id AND entry.purse_id = purse.id WHERE entry.amount IS NOT booking.amount",
)
