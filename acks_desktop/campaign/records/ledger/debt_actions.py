"""The judge's own lines, loans and arrears."""

from typing import TypedDict, Unpack

from acks_desktop.campaign.base.links import Subject
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.validation import Check, checked, line, money, optional, whole
from acks_desktop.campaign.records.ledger import debts, purses
from acks_desktop.campaign.records.ledger.queries import owner_of
from acks_desktop.core.errors import Refusal
from acks_desktop.core.money import GP, WHOLE, gp, percent
from acks_desktop.core.names import clean_name
from acks_desktop.store.tables.ledger import Debt, Recurring

_MOST_A_MONTH = 10**9 * GP


class LineTerms(TypedDict, total=False):
    amount: int
    memo: str
    months_left: int | None


class DebtTerms(TypedDict, total=False):
    owed: int
    memo: str
    interest: int
    payment: int


def _not_zero(amount: int) -> int:
    if not money("The amount", -_MOST_A_MONTH, _MOST_A_MONTH)(amount):
        raise Refusal("The amount cannot be zero.")
    return amount


_LINE: dict[str, Check] = {
    "amount": _not_zero,
    "memo": lambda memo: clean_name(memo, "What it is for"),
    "months_left": optional(whole("The number of months", 1, 1200)),
}
_TERMS: dict[str, Check] = {
    "owed": money("The amount", 1),
    "memo": line,
    "interest": whole("The interest", 0, WHOLE, percent),
    "payment": money("The payment", 0, _MOST_A_MONTH),
}


def _refuse_the_same(tx: Tx, purse_id: int | None, other: int | None, field: str) -> None:
    if other == purse_id:
        raise Refusal("Choose two different purses.", field=field)
    if other:
        owner_of(tx, other)


def add_line(
    tx: Tx, purse_id: int, other_purse: int | None = None, *, in_statement: bool = False, **terms: Unpack[LineTerms]
) -> int:
    """An `amount` and a `memo`, as each month closes, or for `months_left`. The other purse takes the other side."""
    owner = owner_of(tx, purse_id)
    values = checked(terms, _LINE)
    _refuse_the_same(tx, purse_id, other_purse, "other_purse")
    if in_statement and (other_purse or owner.link.subject != Subject.DOMAIN):
        raise Refusal("Money that passes between two purses stays outside a domain's income.", field="in_statement")
    return tx.add(Recurring(purse_id=purse_id, other_purse=other_purse, in_statement=in_statement, **values)).id


def edit_line(tx: Tx, line_id: int, **terms: Unpack[LineTerms]) -> None:
    """Without `months_left`, it runs until it is ended."""
    tx.get(Recurring, line_id).sqlmodel_update(checked({"months_left": None} | terms, _LINE))


def end_line(tx: Tx, line_id: int) -> None:
    tx.delete(tx.get(Recurring, line_id))


def borrow(
    tx: Tx,
    purse_id: int | None,
    creditor_purse: int | None = None,
    *,
    already: bool = False,
    **terms: Unpack[DebtTerms],
) -> int:
    """The amount `owed` changes hands now, unless it has `already`."""
    values = checked(terms, _TERMS)
    _refuse_the_same(tx, purse_id, creditor_purse, "creditor_purse")
    values["memo"] = values.get("memo") or "A loan"
    debt = tx.add(Debt(purse_id=purse_id, creditor_purse=creditor_purse, **values))
    if not already:
        debts.pay(tx, creditor_purse, purse_id, debt.owed, debt.memo)
    debts.tell(tx, debt, f"owes {gp(debt.owed)}")
    return debt.id


def edit_debt(tx: Tx, debt_id: int, **terms: Unpack[DebtTerms]) -> None:
    tx.get(Debt, debt_id).sqlmodel_update(checked(terms, _TERMS))


def repay(tx: Tx, debt_id: int, amount: int | None = None) -> None:
    debt = tx.get(Debt, debt_id)
    debts.reduce_debt(
        tx, debt, checked({"amount": amount or debt.owed}, {"amount": money("The payment", 1, debt.owed)})["amount"]
    )


def forgive(tx: Tx, debt_id: int) -> None:
    debt = tx.get(Debt, debt_id)
    debts.tell(tx, debt, f"was forgiven a debt of {gp(debt.owed)}")
    tx.delete(debt)


def correct_month(tx: Tx, purse_id: int, month: int, amount: int, memo: str) -> None:
    """A closed month is never rewritten: the money moves today, and is listed under that month."""
    values = checked({"amount": amount, "memo": memo}, _LINE)
    owner = owner_of(tx, purse_id)
    if not tx.value("SELECT 1 FROM closedmonth WHERE number = ?", month):
        raise Refusal("Only a month that has closed can be corrected.", field="month")
    told = f"Correction to {tx.calendar.show_month(month)}: {values['memo']}"
    purses.post(tx, purse_id, amount, told, month)
    tx.tell("money", f"{told} ({owner.name}, {gp(amount)})", owner.link)
