"""Money that the judge moves by hand."""

from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.validation import checked, line, money
from acks_desktop.campaign.records.ledger import purses
from acks_desktop.campaign.records.ledger.queries import owner_of
from acks_desktop.core.errors import Refusal
from acks_desktop.core.money import MOST, gp


def enter(tx: Tx, purse_id: int, amount: int, memo: str) -> None:
    """Income if positive, spending if negative."""
    checked({"amount": amount}, {"amount": money("The amount", -MOST)})
    if not amount:
        raise Refusal("The amount cannot be zero.", field="amount")
    owner = owner_of(tx, purse_id)
    memo = line(memo) or "Entered by the judge"
    purses.post(tx, purse_id, amount, memo)
    tx.note("money", f"{owner.name} {'received' if amount > 0 else 'spent'} {gp(abs(amount))}: {memo}", owner.link)
    if amount < 0:
        purses.warn_of_debt(tx, purse_id, owner.name)


def transfer(tx: Tx, from_purse: int, to_purse: int, amount: int, memo: str = "") -> None:
    checked({"amount": amount}, {"amount": money("The amount", 1)})
    if from_purse == to_purse:
        raise Refusal("Choose two different purses.", field="to_purse")
    payer = owner_of(tx, from_purse)
    payee = owner_of(tx, to_purse)
    reason = f": {line(memo)}" if line(memo) else ""
    purses.post(tx, from_purse, -amount, f"To {payee.name}{reason}")
    purses.post(tx, to_purse, amount, f"From {payer.name}{reason}")
    tx.note("money", f"{payer.name} paid {gp(amount)} to {payee.name}{reason}", payee.link)
    purses.warn_of_debt(tx, from_purse, payer.name)
