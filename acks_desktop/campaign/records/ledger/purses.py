"""The only code that changes a purse. It uses plain SQL, so read one by `balance` and never as an object."""

from collections.abc import Sequence

from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.records.ledger.queries import debtors, owner_of
from acks_desktop.core.errors import Refusal
from acks_desktop.core.money import gp
from acks_desktop.core.numbers import figure
from acks_desktop.store.tables.ledger import Entry, Purse

OPENING = "Opening balance"
_MOST_DEBTS = 50


def balance(view: View, purse_id: int) -> int:
    return int(view.value("SELECT balance FROM purse WHERE id = ?", purse_id))


def open_purses(tx: Tx, balances: Sequence[int]) -> range:
    ids = range(first := tx.next_id(Purse), first + len(balances))
    funded = {purse: amount for purse, amount in zip(ids, balances, strict=True) if amount}
    tx.insert_many(Purse, {"id": ids, "balance": balances})
    alike: dict[str, list[object]] = {"day": [tx.today] * len(funded), "memo": [OPENING] * len(funded)}
    tx.insert_many(Entry, {"purse_id": list(funded), "amount": list(funded.values()), **alike})
    return ids


def post(tx: Tx, purse_id: int, amount: int, memo: str, month: int | None = None) -> None:
    """With a `month`, it is listed under that month's statement."""
    if amount:
        if not tx.db.execute("UPDATE purse SET balance = balance + ? WHERE id = ?", (amount, purse_id)).rowcount:
            raise Refusal("That purse no longer exists.")
        query = "INSERT INTO entry (purse_id, day, amount, memo, month) VALUES (?, ?, ?, ?, ?)"
        tx.db.execute(query, (purse_id, tx.today, amount, memo, month))


def post_many(tx: Tx, entries: Sequence[tuple[int, int, str]]) -> None:
    """Each is a purse, an amount and a memo."""
    if entries:
        purse_ids, amounts, memos = zip(*entries, strict=True)
        tx.insert_many(Entry, {"purse_id": purse_ids, "amount": amounts, "memo": memos, "day": [tx.today] * len(memos)})
        tx.execute_many("UPDATE purse SET balance = balance + ? WHERE id = ?", zip(amounts, purse_ids, strict=True))


def spend(tx: Tx, purse_id: int, payer: str, amount: int, memo: str) -> None:
    """An empty purse goes into debt, with a warning (ruling R05)."""
    post(tx, purse_id, -amount, memo)
    if amount:
        warn_of_debt(tx, purse_id, payer)


def warn_of_debt(tx: Tx, purse_id: int, name: str = "") -> None:
    """It replaces whatever the step has said of this purse, so only the latest balance is told."""
    outcome = tx.outcome
    if (earlier := outcome.debts.pop(purse_id, None)) in outcome.warnings:
        outcome.warnings.remove(earlier)
    if (left := balance(tx, purse_id)) < 0:
        outcome.debts[purse_id] = f"{name or owner_of(tx, purse_id).name} is now {gp(-left)} in debt."
        outcome.warnings.append(outcome.debts[purse_id])


def warn_of_closing_debts(tx: Tx) -> None:
    """Once the clock has stopped. After a month's close that is every debt but those of background domains."""
    outcome = tx.outcome
    told = set(outcome.debts.values())
    outcome.warnings[:] = [each for each in outcome.warnings if each not in told]
    touched = list(outcome.debts)
    outcome.debts.clear()
    if touched or outcome.closes_month:
        owing = debtors(tx, touched, everyone=outcome.closes_month)
        for purse_id, name in owing[:_MOST_DEBTS]:
            warn_of_debt(tx, purse_id, name)
        if len(owing) > _MOST_DEBTS:
            tx.warn(f"{figure(len(owing) - _MOST_DEBTS)} more are in debt.")


def post_statements(tx: Tx, month: int, domains: int) -> None:
    """Move the money of a month's statements, each of which is an entry of its domain's purse."""
    statements = "statement JOIN domain ON domain.id = domain_id WHERE month = ? AND purse.id = purse_id"
    tx.update_many(Purse, {"balance": "balance + cash"}, statements, month, rows=domains)
