"""A packet's statements, and the state of its ventures."""

from collections.abc import Sequence

from acks_desktop.campaign.records.ledger.queries import Commitment
from acks_desktop.campaign.reference.packets.accounts import Account, Posting
from acks_desktop.campaign.reference.packets.ventures import PrintedVenture
from acks_desktop.core.money import gold, gp
from acks_desktop.core.names import capitalized
from acks_desktop.core.numbers import figure
from acks_desktop.pdf.column import Box, Column, Strip, kept_together
from acks_desktop.pdf.fonts import BOLD

_POSTINGS = (("Date", 3.2), ("", 8.4), (">In, gp", 1.8), (">Out, gp", 1.8), (">Balance, gp", 2))


def _rows(postings: Sequence[Posting], balance: int) -> list[tuple[str, ...]]:
    rows: list[tuple[str, ...]] = []
    for place, each in enumerate(postings):
        balance += each.amount
        date = "" if place and postings[place - 1].date == each.date else each.date
        money_in, money_out = (gold(each.amount), "") if each.amount >= 0 else ("", gold(-each.amount))
        rows.append((date, each.memo.removeprefix("Correction to "), money_in, money_out, gold(balance)))
    return rows


def lines_and_debts(column: Column, commitments: Sequence[Commitment], heading: str = "") -> list[Strip]:
    rows = [
        (each.text, gold(each.monthly) if each.monthly else "", gold(each.owed) if each.owed else "")
        for each in commitments
    ]
    return column.table(((heading, 6), (">Monthly, gp", 2.2), (">Owed, gp", 2)), rows)


def _statement(column: Column, account: Account) -> list[Strip]:
    def set_rows(rows: Sequence[Sequence[str]], fonts: Sequence[str] = ()) -> list[Strip]:
        return [strip for row in rows for strip in column.row(_POSTINGS, row, fonts)]

    strips = set_rows(
        [("", "Brought forward", "", "", gold(account.opening)), *_rows(account.postings, account.opening)]
    )
    if account.corrections:
        late = sum(each.amount for each in account.corrections)
        strips.append(column.subheading("Corrections to closed months", f"{gp(late)} in all"))
        strips += set_rows(_rows(account.corrections, account.closing - late))
    strips += set_rows([("", "In hand today", "", "", gold(account.closing))], [BOLD] * len(_POSTINGS))
    for each in strips:
        each.again = (column.headings(_POSTINGS),)
    standing = lines_and_debts(column, account.commitments, "Lines and debts")
    return column.section(
        f"The purse of {account.name}", [column.headings(_POSTINGS), *kept_together(strips), *standing]
    )


def statements(column: Column, accounts: Sequence[Account]) -> list[Strip]:
    """A purse through which nothing has gone takes only a few words."""
    moved = [each for each in accounts if each.postings or each.corrections or each.commitments]
    still = "; ".join(f"{each.name}, {gp(each.closing)}" for each in accounts if each not in moved)
    unchanged = column.entries({"Purses with nothing in or out": still})
    if unchanged:
        unchanged[0].lead = 7
    return [*(strip for each in moved for strip in _statement(column, each)), *unchanged]


def venture(column: Column, paper: PrintedVenture) -> list[Strip]:
    if paper.is_quick:
        told = column.entry("Purse", f"{gp(paper.purse)}. Its factors bring in an average profit monthly.")
        return column.section(paper.name, told, paper.where)
    boxes = [
        Box("Purse", gp(paper.purse)),
        Box("Load, in stone", paper.load.text, f"of at most {paper.capacity.text}"),
        Box("Costs a day", gp(paper.daily_cost)),
        Box("Latest expedition", paper.expedition.text if paper.expedition else "None yet", "profit or loss"),
    ]
    cargo = [(name, source, figure(loads), gold(cost)) for name, loads, cost, source in paper.cargo]
    prices = [
        (name, figure(loads) if loads else "None", gold(buy), gold(sell)) for name, loads, buy, sell in paper.prices
    ]
    accounts = "; ".join(f"{each.label} {each.text}" for each in paper.expedition.parts) if paper.expedition else ""
    strips = [
        column.boxes(boxes, 11),
        *column.entries({"Outfit": paper.outfit or "None", "The expedition's accounts": accounts}),
        *column.entries({"The market": paper.market, "Still to do": capitalized("; ".join(paper.orders))}),
        *column.table((("Cargo", 5), ("From", 4), (">Loads", 1.2), (">Cost, gp", 2)), cargo),
        *column.table((("In this market", 5), (">Loads dealt in", 3), (">Buy, gp", 2), (">Sell, gp", 2)), prices),
    ]
    return column.section(paper.name, strips, paper.where)
