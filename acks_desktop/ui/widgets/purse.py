"""A purse's entries, for a domain or a character."""

from collections.abc import Callable
from typing import Any

from PySide6.QtWidgets import QWidget

from acks_desktop.campaign.ledger import actions
from acks_desktop.campaign.ledger.queries import Movement, movements, owners
from acks_desktop.campaign.view import View
from acks_desktop.core.money import gold
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.widgets.basics import STRETCH, button, column, row
from acks_desktop.ui.widgets.fields import Choice, Typed, money_field
from acks_desktop.ui.widgets.forms import ask
from acks_desktop.ui.widgets.models import Column, Layout
from acks_desktop.ui.widgets.tables import Table


class PursePage(QWidget):
    def __init__(self, desk: Desk, purse_of: Callable[[Any], int]) -> None:
        super().__init__()
        self._desk = desk
        self._purse_of = purse_of
        self._purse_id = 0
        self._show_day: Callable[[int], str] = str
        columns: list[Column[Movement]] = [
            Column("Date", lambda entry: entry.day, lambda day: self._show_day(day), 160),
            Column("Entry", lambda entry: entry.memo),
            Column("Amount, gp", lambda entry: entry.amount, gold, 96, True, lambda entry: "bad" * (entry.amount < 0)),
            Column("Balance, gp", lambda entry: entry.balance, gold, 104, True),
        ]
        self.table = Table("Entries", Layout(columns, lambda entry: entry.number), empty="No money has gone in or out.")
        buttons = row(
            button("Receive…", lambda: self._enter(1), "cash-plus"),
            button("Spend…", lambda: self._enter(-1), "cash-minus"),
            button("Transfer…", self._transfer, "swap-horizontal"),
            STRETCH,
        )
        self.setLayout(column(buttons, self.table))

    def show_subject(self, view: View, subject: object) -> None:
        self._purse_id, self._show_day = self._purse_of(subject), view.calendar.show
        self.table.show_rows(movements(view, self._purse_id))

    def _enter(self, sign: int) -> None:
        verb, purse_id = "Receive" if sign > 0 else "Spend", self._purse_id
        ask(
            self,
            f"{verb} money",
            verb,
            [money_field("amount", "Amount", hint="Such as 1,200 or 3gp 5sp"), Typed("memo", "For")],
            lambda given: self._desk.act(
                f"{verb} money", lambda tx: actions.enter(tx, purse_id, sign * abs(given["amount"]), given["memo"])
            ),
        )

    def _transfer(self) -> None:
        with self._desk.read() as view:
            purses = {each.purse_id: f"{each.name} ({each.link.subject})" for each in owners(view)}
        other = next((purse for purse in purses if purse != self._purse_id), None)
        ask(
            self,
            "Transfer money",
            "Transfer",
            [
                money_field("amount", "Amount"),
                Typed("memo", "For"),
                Choice("from_purse", "From", purses, searchable=True),
                Choice("to_purse", "To", purses, searchable=True),
            ],
            lambda given: self._desk.act("Transfer money", lambda tx: actions.transfer(tx, **given)),
            {"from_purse": self._purse_id, "to_purse": other},
        )
