"""The orders that any purse takes: spending, transfers and debts."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.validation import money
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.records.ledger.actions import enter, transfer
from acks_desktop.campaign.records.ledger.debt_actions import add_line, borrow, edit_debt, end_line, repay
from acks_desktop.campaign.records.ledger.queries import Commitment, Owner, commitments, owner_of, owners
from acks_desktop.campaign.reference.orders.lines import MONEY, Deed, Lines, OrderLine, means_nothing
from acks_desktop.campaign.reference.orders.number_words import in_figures
from acks_desktop.core.errors import Refusal
from acks_desktop.core.money import gp, parse_rate, percent, read_money
from acks_desktop.core.names import capitalized, fold, meant_by
from acks_desktop.core.numbers import count, parse_whole
from acks_desktop.store.tables.ledger import Debt, Recurring

Booking = Callable[[Tx, int, str], object]
_AS_A_LOAN = re.compile(
    r",? +\(?(?:as a|on) loan(?:,? at ([\d.]+ ?%)(?: a month| monthly)?|,? (?:with )?no interest)?\)?\.?$",
    re.IGNORECASE,
)
_LEND = re.compile(r"lend (\D+?) (\d[\d,.]*k?(?: ?[cegps]p)?)( at .+)?", re.IGNORECASE)
_EACH_MONTH = r"(?:,? +(?:(?:a|per|each|every) month|monthly)| ?/ ?month)\b"
_MONTHLY = re.compile(rf"(?:(?<=\d)|(?<=\d[cegps]p)|(?<=\d [cegps]p)){_EACH_MONTH}|{_EACH_MONTH}\.?$", re.IGNORECASE)
_ANOTHER_RATE = re.compile(
    r"(?:\b(?:a|per|each|every) |/ ?)(?:day|week|season|year)\b(?! of)"
    r"|\b(?:dai|week|year)ly\.?$|\dk? ?(?:[cegps]p )?each\b",
    re.IGNORECASE,
)
_FOR_MONTHS = re.compile(r",? +for (\w+) months?\b\.?", re.IGNORECASE)
_A_PURSE_OF = re.compile(r"^(?:the )?(?:treasury|purse) of |(?:['’]s)? (?:treasury|purse)$", re.IGNORECASE)


class _Monthly(NamedTuple):
    months: int | None

    @property
    def words(self) -> str:
        return f"each month for {count(self.months, 'month')}" if self.months else "each month until it is ended"


def _how_often(typed: str) -> tuple[str, _Monthly | None]:
    """With the rest of the order."""
    term = _FOR_MONTHS.search(typed)
    rest, times = _MONTHLY.subn("", _FOR_MONTHS.sub("", typed), 1)
    if rate := _ANOTHER_RATE.search(rest):
        raise Refusal(f"“{rate[0].strip()}” is not worked out. Give one sum, or so much a month.")
    return (rest, _Monthly(parse_whole(in_figures(term[1])) if term else None)) if times else (typed, None)


def _amount_and(typed: str, joints: str, example: str) -> tuple[int, str]:
    found = re.fullmatch(rf"(.*?\d.*?)\s+(?:{joints})\s+(.+)", typed, re.IGNORECASE)
    if not found:
        raise Refusal(f"“{typed}” should read like “{example}”.")
    return money("The amount", 1)(read_money(found[1])), found[2]


def _spending(lines: Lines, purse_id: int, book: Booking | None) -> OrderLine:
    def read(_: View, typed: str) -> Deed:
        typed, monthly = _how_often(in_figures(typed))
        typed = re.sub(r"^(\S+ ?[cgps]p) (?!on |for )", r"\1 on ", typed)
        amount, purpose = _amount_and(typed, "on|for", "500 gp on a feast")
        words = f"Spend {gp(amount)} on {purpose}"
        if monthly and book:
            raise Refusal("An expedition's expenses are ordered month by month.")
        if monthly:
            memo = capitalized(purpose)
            return Deed(
                f"{words}, {monthly.words}",
                lambda tx: add_line(tx, purse_id, amount=-amount, memo=memo, months_left=monthly.months),
            )
        return Deed(words, lambda tx: book(tx, amount, purpose) if book else enter(tx, purse_id, -amount, purpose))

    return lines.line("spend", "Spend", read, hint="Such as: 500 gp on a feast")


def _payee(view: View, name: str, payer: int) -> Owner:
    payees = {each.purse_id: each.name for each in owners(view) if each.purse_id != payer}
    namesakes = sum(fold(each) == fold(name) for each in payees.values())
    if namesakes > 1:
        raise Refusal(f"More than one purse belongs to a “{name}”.")
    payee = owner_of(view, meant_by(name if namesakes else _A_PURSE_OF.sub("", name), payees, "anyone with a purse"))
    if view.value("SELECT 1 FROM character WHERE purse_id = ? AND dead", payee.purse_id):
        raise Refusal(f"{payee.name} is dead.")
    return payee


def _transferring(lines: Lines, purse_id: int) -> OrderLine:
    def read(view: View, typed: str) -> Deed:
        if lent := _LEND.fullmatch(typed):
            typed = f"{lent[2]} to {lent[1]} as a loan{lent[3] or ''}"
        loan = _AS_A_LOAN.search(typed)
        typed, monthly = _how_often(in_figures(_AS_A_LOAN.sub("", typed)))
        amount, name = _amount_and(typed, "to", "500 gp to a character or a domain")
        payee, name, *_ = _payee(view, name, purse_id)
        if loan and monthly:
            raise Refusal("A loan is one sum, and cannot be monthly.")
        if loan:
            rate = parse_rate(loan[1]) if loan[1] else 0
            words = f"Lend {gp(amount)} to {name}" + (f", at {percent(rate)} a month" if rate else "")
            return Deed(words, lambda tx: borrow(tx, payee, purse_id, owed=amount, interest=rate))
        words = f"Transfer {gp(amount)} to {name}"
        if monthly:
            return Deed(
                f"{words}, {monthly.words}",
                lambda tx: add_line(tx, purse_id, payee, amount=-amount, memo="Allowance", months_left=monthly.months),
            )
        return Deed(words, lambda tx: transfer(tx, purse_id, payee, amount))

    return lines.line("transfer", "Transfer", read, hint="500 gp to someone; or add: as a loan", secretive="in reading")


def _repayment(view: View, debtor: str, debt: Debt) -> OrderLine:
    debt_id = debt.id
    owed = debt.owed
    whose = f"to {owner_of(view, debt.creditor_purse).name}" if debt.creditor_purse else f"“{debt.memo}”"

    def read(_: View, typed: str) -> Deed | None:
        if means_nothing(typed):
            return None
        words, monthly = _how_often(in_figures(re.sub(r"^(?:re)?pay ", "", fold(typed).rstrip("."))))
        if monthly and monthly.months:
            raise Refusal("A monthly payment goes on until the debt is paid, or until another is ordered.")
        if monthly:
            payment = money("The payment", 0, owed)(MONEY.read(words))
            told = f"Repay {gp(payment)} of the debt {whose} each month"
            return Deed(told, lambda tx: edit_debt(tx, debt_id, payment=payment))
        is_all = re.fullmatch(r"(?:it )?(?:all|off|in full)|it|everything|yes", words)
        amount = money("The payment", 1, owed)(owed if is_all else owed // 2 if words == "half" else MONEY.read(words))
        return Deed(f"Repay {gp(amount)} of the debt {whose}", lambda tx: repay(tx, debt_id, amount))

    now = f"{gp(owed)} owed" + (f", at {percent(debt.interest)}" if debt.interest else "")
    hint = "Such as: 500 gp; 50 gp a month; all"
    return Lines("debt", debt_id, debtor).line("repay", f"Repay the debt {whose}", read, now=now, hint=hint)


def _outlay(payer: str, paid: Commitment) -> OrderLine:
    lines = Lines("recurring", paid.row.id, payer)
    line = lines.choice("end", paid.text, f"{gp(-paid.monthly)} a month", {"End it": end_line, "Stop": end_line})
    return replace(line, hint="Or write: end it")


def purse_lines(view: View, lines: Lines, purse_id: int, book: Booking | None = None) -> list[OrderLine]:
    """What is spent is entered in the purse, unless there is some other way to `book` it."""
    own = (each for each in commitments(view, purse_id) if each.row.purse_id == purse_id and each.monthly < 0)
    return [
        _spending(lines, purse_id, book),
        _transferring(lines, purse_id),
        *(
            _outlay(lines.subject, each)
            for each in own
            if isinstance(each.row, Recurring) and not each.row.in_statement
        ),
        *(_repayment(view, lines.subject, each) for each in view.all(Debt, purse_id=purse_id)),
    ]
