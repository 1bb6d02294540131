"""A purse's entries, its monthly lines and its debts: of a domain, a character or a party."""

from collections.abc import Callable
from typing import Any

from PySide6.QtWidgets import QWidget

from acks_desktop.campaign.base.links import Subject
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.records.ledger import actions, debt_actions
from acks_desktop.campaign.records.ledger.queries import Commitment, Movement, commitments, movements, owner_of, owners
from acks_desktop.store.tables.ledger import Debt
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.panels.working import Acting, Counter
from acks_desktop.ui.widgets.basics import STRETCH, button, column, holding, menu_button, row
from acks_desktop.ui.widgets.fields import Choice, Field, Tick, Typed, money_field, rate_field, whole_field
from acks_desktop.ui.widgets.models import Column, Layout, gold_column
from acks_desktop.ui.widgets.tables import Table

_MOST_SHOWN = 4


def _line_fields() -> list[Field]:
    return [
        Typed("memo", "For"),
        money_field("amount", "Amount a month", hint="Negative if it is paid out"),
        whole_field("months_left", "Months", placeholder="Until it is ended", hint="1 for this month alone"),
    ]


def _debt_fields() -> list[Field]:
    return [
        money_field("owed", "Amount"),
        Typed("memo", "For"),
        rate_field("interest", "Interest a month"),
        money_field("payment", "Repaid each month"),
    ]


class PursePage(Acting):
    def __init__(self, desk: Desk, purse_of: Callable[[Any], int]) -> None:
        super().__init__(desk)
        self._purse_of = purse_of
        self._purse_id = 0
        self._is_domain = False
        self._show_day: Callable[[int], str] = str
        columns: list[Column[Movement]] = [
            Column("Date", lambda entry: entry.day, lambda day: self._show_day(day), 136),
            Column("Entry", lambda entry: entry.memo),
            gold_column("Amount", lambda entry: entry.amount, 96),
            gold_column("Balance", lambda entry: entry.balance, 104),
        ]
        self.table = Table("Entries", Layout(columns, lambda entry: entry.number), empty="No money has gone in or out.")
        standing: list[Column[Commitment]] = [
            Column("Lines and debts", lambda each: each.text),
            gold_column("Monthly", lambda each: each.monthly or None, 96),
            gold_column("Owed", lambda each: each.owed or None, 104),
        ]
        self._standing = Table(
            "Lines and debts", Layout(standing, lambda each: (type(each.row), each.row.id)), sortable=False
        )
        self._change = button("Change…", self._edit, "pencil-outline")
        self._repay = button("Repay…", self._ask_repay, "cash-check")
        self._end = button("End it", self._end_chosen, "close", "quiet", "End the line, or forgive the debt")
        self._standing_box = holding(column(self._standing, row(self._change, self._repay, STRETCH, self._end), gap=4))
        more = {
            "A monthly line…": self._add_line,
            "Borrow…": lambda: self._loan(lending=False),
            "Lend…": lambda: self._loan(lending=True),
        }
        buttons = row(
            button("Receive…", lambda: self._enter(1), "cash-plus"),
            button("Spend…", lambda: self._enter(-1), "cash-minus"),
            button("Transfer…", self._transfer, "swap-horizontal"),
            menu_button("More", more),
            STRETCH,
        )
        self.setLayout(column(buttons, (self.table, 1), self._standing_box))
        self._standing.picked.connect(self._enable)
        self._standing.opened.connect(self._edit)

    def show_subject(self, view: View, subject: object) -> None:
        self._purse_id = self._purse_of(subject)
        self._show_day = view.calendar.show_briefly
        self._is_domain = owner_of(view, self._purse_id).link.subject == Subject.DOMAIN
        self.table.show_rows(movements(view, self._purse_id))
        standing = commitments(view, self._purse_id)
        self._standing.show_rows(standing)
        self._standing.fit_height(most_rows=_MOST_SHOWN)
        self._standing_box.setVisible(bool(standing))
        self._enable()

    def _enable(self) -> None:
        chosen = self._standing.current()
        self._repay.setEnabled(bool(chosen and isinstance(chosen.row, Debt)))
        for each in (self._change, self._end):
            each.setEnabled(chosen is not None)

    def _purses(self, *, others: bool = False) -> dict[int | None, str]:
        with self.desk.read() as view:
            found = owners(view)
        return {
            each.purse_id: f"{each.name} ({each.noun})"
            for each in found
            if not others or each.purse_id != self._purse_id
        }

    def _enter(self, sign: int) -> None:
        def enter(tx: Tx, amount: int, memo: str) -> None:
            actions.enter(tx, self._purse_id, sign * abs(amount), memo)

        verb = "Receive" if sign > 0 else "Spend"
        self.ask_to(
            f"{verb} money",
            verb,
            [money_field("amount", "Amount", hint="Such as 1,200 or 3gp 5sp"), Typed("memo", "For")],
            enter,
        )

    def _transfer(self) -> None:
        purses = self._purses()
        fields = [
            money_field("amount", "Amount"),
            Typed("memo", "For"),
            Choice("from_purse", "From", purses, searchable=True),
            Choice("to_purse", "To", purses, searchable=True),
        ]
        values = {
            "from_purse": self._purse_id,
            "to_purse": next((each for each in purses if each != self._purse_id), None),
        }
        self.ask_to("Transfer money", "Transfer", fields, actions.transfer, values=values)

    def _add_line(self) -> None:
        fields = [
            *_line_fields(),
            Choice(
                "other_purse",
                "The other side",
                {None: "Nobody in particular"} | self._purses(others=True),
                searchable=True,
            ),
        ]
        if self._is_domain:
            fields.append(
                Tick(
                    "in_statement",
                    "Part of the domain's income",
                    hint="Revenue is then taxed and tithed, and either counts for XP.",
                )
            )
        self.ask_to(
            "Add a monthly line",
            "Add",
            fields,
            debt_actions.add_line,
            self._purse_id,
            intro="It is paid as each month closes.",
        )

    def _loan(self, *, lending: bool) -> None:
        def lend(tx: Tx, other: int | None = None, **terms: Any) -> None:
            debtor, creditor = (other, self._purse_id) if lending else (self._purse_id, other)
            debt_actions.borrow(tx, debtor, creditor, **terms)

        outside: dict[int | None, str] = {None: "Someone else"}
        other = Choice("other", "To" if lending else "From", outside | self._purses(others=True), searchable=True)
        fields = [*_debt_fields(), other, Tick("already", "The money has already moved")]
        verb = "Lend" if lending else "Borrow"
        self.ask_to(f"{verb} money", verb, fields, lend, values={"interest": 0, "payment": 0})

    def _edit(self) -> None:
        if chosen := self._standing.current():
            fields, action = (
                (_debt_fields(), debt_actions.edit_debt)
                if isinstance(chosen.row, Debt)
                else (_line_fields(), debt_actions.edit_line)
            )
            self.ask_to(
                f"Change “{chosen.row.memo}”", "Apply", fields, action, chosen.row.id, values=chosen.row.model_dump()
            )

    def _ask_repay(self) -> None:
        if chosen := self._standing.current():
            amount = [money_field("amount", "Amount")]
            self.ask_to(
                f"Repay “{chosen.row.memo}”",
                "Repay",
                amount,
                debt_actions.repay,
                chosen.row.id,
                values={"amount": abs(chosen.owed)},
            )

    def _end_chosen(self) -> None:
        if chosen := self._standing.current():
            self.do(
                f"End “{chosen.row.memo}”",
                debt_actions.forgive if isinstance(chosen.row, Debt) else debt_actions.end_line,
                chosen.row.id,
            )


class PurseDialog(Counter):
    """For a purse whose owner has no page of its own."""

    def __init__(self, desk: Desk, parent: QWidget, title: str, purse_id: int) -> None:
        self._page = PursePage(desk, lambda _: purse_id)
        super().__init__(desk, parent, title, "", (self._page, 1), width=760)
        self.main_button.hide()
        self.catch_up()

    def refresh(self, view: View) -> None:
        self._page.show_subject(view, None)
