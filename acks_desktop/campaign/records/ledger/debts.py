"""Recurring lines and debts, as a month closes."""

from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.records.ledger import purses
from acks_desktop.campaign.records.ledger.queries import owner_of
from acks_desktop.core.money import MOST, gp, share
from acks_desktop.store.tables.ledger import Debt, Recurring


def pay(tx: Tx, payer: int | None, payee: int | None, amount: int, memo: str, month: int | None = None) -> None:
    """Between two purses, either of which may be None, for the world outside."""
    for own, other, sign, word in ((payer, payee, -1, "to"), (payee, payer, 1, "from")):
        if own:
            purses.post(tx, own, sign * amount, f"{memo}, {word} {owner_of(tx, other).name}" if other else memo, month)
    if payer and amount:
        purses.warn_of_debt(tx, payer)


def fall_behind(tx: Tx, purse_id: int, creditor_purse: int | None, amount: int, memo: str) -> None:
    if debt := tx.first(Debt, purse_id=purse_id, creditor_purse=creditor_purse, memo=memo):
        debt.owed += amount
    else:
        debt = tx.add(Debt(purse_id=purse_id, creditor_purse=creditor_purse, owed=amount, memo=memo))
    tell(tx, debt, f"owes {gp(debt.owed)}")


def tell(tx: Tx, debt: Debt, news: str) -> None:
    debtor, creditor = (owner_of(tx, purse) if purse else None for purse in (debt.purse_id, debt.creditor_purse))
    told = f"{debtor.name if debtor else 'A borrower'} {news}" + (f" to {creditor.name}" if creditor else "")
    first, *others = (each.link for each in (debtor, creditor) if each)
    tx.tell("money", f"{told}: {debt.memo}", first, also=others)


def reduce_debt(tx: Tx, debt: Debt, amount: int, month: int | None = None) -> None:
    pay(tx, debt.purse_id, debt.creditor_purse, amount, f"Paid on “{debt.memo}”", month)
    if amount < debt.owed:
        debt.owed -= amount
    else:
        tell(tx, debt, "has paid off a debt")
        tx.delete(debt)


def with_interest(owed: int, interest: int) -> int:
    return min(MOST, owed + share(owed, interest))


def settle_month(tx: Tx, month: int) -> None:
    """A line that is in a statement has already been paid by it."""
    for line in tx.all(Recurring):
        if not line.in_statement:
            sides = (line.other_purse, line.purse_id) if line.amount > 0 else (line.purse_id, line.other_purse)
            pay(tx, sides[0], sides[1], abs(line.amount), line.memo, month)
        if line.months_left == 1:
            tx.delete(line)
        elif line.months_left:
            line.months_left -= 1
    for debt in tx.all(Debt):
        debt.owed = with_interest(debt.owed, debt.interest)
        if debt.payment:
            reduce_debt(tx, debt, min(debt.payment, debt.owed), month)
