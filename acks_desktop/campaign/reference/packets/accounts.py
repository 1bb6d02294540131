"""A statement for each of a player's purses."""

from collections.abc import Collection
from typing import NamedTuple

from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.records.ledger.purses import OPENING, balance
from acks_desktop.campaign.records.ledger.queries import Commitment, commitments
from acks_desktop.campaign.reference.packets.reckonings import Start, start_of

_WAGES = "Wages: "


class Posting(NamedTuple):
    date: str
    memo: str
    amount: int


class Account(NamedTuple):
    owner: Link
    name: str
    closing: int
    postings: list[Posting]
    corrections: list[Posting]  # to months that had closed
    commitments: list[Commitment]  # but for a domain's, which are in its report

    @property
    def change(self) -> int:
        return sum(each.amount for each in (*self.postings, *self.corrections))

    @property
    def opening(self) -> int:
        return self.closing - self.change


def _is_late(view: View, entry_id: int, memo: str, month: int | None) -> bool:
    if month is None or month >= view.settings.open_month:
        return False
    return memo.startswith("Correction") or entry_id > start_of(view, month + 1).last_entry


def account_of(view: View, owner: Link, start: Start, strangers: Collection[str]) -> Account:
    """What a purse began with is brought forward. `strangers`, other players' characters, are not named for wages."""
    calendar = view.calendar
    name, purse_id = view.rows(f"SELECT name, purse_id FROM {owner.subject} WHERE id = ?", owner.id)[0]
    closings = "SELECT month, cash FROM statement WHERE month IN (SELECT number FROM closedmonth WHERE number >= ?)"
    months = (
        view.rows(f"{closings} AND domain_id = ?", start.month, owner.id) if owner.subject == Subject.DOMAIN else []
    )
    ordinary = [
        (calendar.first_day(month + 1), f"Net income of {calendar.show_month(month)}", cash) for month, cash in months
    ]
    late = []
    query = "SELECT id, day, memo, amount, month FROM entry WHERE purse_id = ? AND id > ? AND memo != ? ORDER BY id"
    for entry_id, day, memo, amount, month in view.rows(query, purse_id, start.last_entry, OPENING):
        if _is_late(view, entry_id, memo, month):
            late.append((day, memo, amount))
        else:
            is_private = memo.startswith(_WAGES) and any(each in memo for each in strangers)
            ordinary.append((day, f"{_WAGES}a henchman" if is_private else memo, amount))

    def dated(rows: list[tuple[int, str, int]]) -> list[Posting]:
        return [Posting(calendar.show(day), memo, amount) for day, memo, amount in sorted(rows, key=lambda row: row[0])]

    standing = [] if owner.subject == Subject.DOMAIN else commitments(view, purse_id)
    return Account(owner, name, balance(view, purse_id), dated(ordinary), dated(late), standing)
