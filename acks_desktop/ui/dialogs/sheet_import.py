"""Importing domains, characters or monsters: a preview that accounts for every value, and lets any be corrected."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from acks_desktop.campaign.base.links import Link
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.core.errors import Cancelled, Refusal
from acks_desktop.core.names import Fit
from acks_desktop.core.numbers import count, figure
from acks_desktop.exchange.sheets import table as tables
from acks_desktop.exchange.sheets.account import Account, Remark
from acks_desktop.exchange.sheets.importing import KINDS, columns_for, import_table, plan_for
from acks_desktop.exchange.sheets.plans import Options, Plan
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.dialogs.sheet_view import SheetView
from acks_desktop.ui.widgets.basics import column, label, prose, row
from acks_desktop.ui.widgets.fields import Choice, Tick
from acks_desktop.ui.widgets.forms import Dialog
from acks_desktop.ui.widgets.models import Column, Layout
from acks_desktop.ui.widgets.tables import Table

_AT_ONCE = 1000  # rows; a longer sheet is read again on the worker thread
_MOST_LISTED = 2000
_BAD = "cannot be read"


class _Line(NamedTuple):
    key: object
    how: str
    told: str
    rows: Sequence[int] = ()
    where: str = ""
    typed: str = ""
    remark: Remark | None = None


def _lines(account: Account) -> list[_Line]:
    remarks = [
        _Line((each.typed, each.heading, each.became), each.fit, each.became, each.rows, each.where, each.typed, each)
        for each in account.remarks
    ]
    asked = {number for each in account.remarks if each.fit is Fit.DOUBT and each.options for number in each.rows}
    bad = [
        _Line(number, _BAD, ": ".join(filter(None, account.bad[number])), [number], str(number))
        for number in sorted(account.bad.keys() - asked)
    ]
    doubts = sum(each.how is Fit.DOUBT for each in remarks)
    warnings = [_Line(text, "", text) for text in dict.fromkeys(account.warnings)]
    return [*bad, *remarks[:doubts], *warnings, *remarks[doubts:]][:_MOST_LISTED]


_LAYOUT = Layout[_Line](
    [
        Column("Rows", lambda each: each.where, width=72, ink=lambda _: "muted"),
        Column("In the file", lambda each: " ".join(each.typed.split()), width=210),
        Column(
            "Taken",
            lambda each: each.how.capitalize(),
            width=124,
            ink=lambda each: "bad" if each.how in (_BAD, Fit.DOUBT) else "",
        ),
        Column("As", lambda each: each.told),
    ],
    key=lambda each: each.key,
    hint=lambda each: each.told,
)


class SheetImport(Dialog):
    def __init__(self, desk: Desk, parent: QWidget, what: str, sheet: tables.RawSheet) -> None:
        self._desk = desk
        self._what = what
        self._kind = KINDS[what]
        self._matches: dict[str, str] = {}
        self._view = SheetView(sheet, self._kind.columns, {"notes": "judge_notes"} if what == "roster" else {})
        self._summary = prose("", "muted")
        self._account = Table("Account", _LAYOUT, sortable=False, empty="Every value is taken just as it stands.")
        self._meaning = Choice("meaning", "Read it as", {}, free=True, proper_names=True)
        self._ticks = [
            Tick("update", "Change those that have the same name"),
            Tick("skip_bad", "Skip the rows that cannot be read"),
        ]
        right = column(
            self._summary,
            (self._view.cells, 1),
            (self._account, 1),
            row(label("Read the selected value as", "muted"), (self._meaning.widget, 1)),
        )
        body = row(self._view.choices, (right, 1), gap=16)
        super().__init__(parent, f"{self._kind.title}: {sheet.name}", "Import", self._import, (body, 1), width=900)
        for place, tick in enumerate(self._ticks):
            self.buttons.insertWidget(place, tick.widget)
            tick.typing.connect(self._show)
        self.main_button.setDefault(False)  # Enter belongs to the cell that is being corrected
        self.main_button.setAutoDefault(False)
        self.cancel_button.setAutoDefault(False)
        self.resize(1180, max(480, min(740, parent.window().height() - 48)))
        self._view.changed.connect(self._show)
        self._account.picked.connect(self._offer)
        self._meaning.finished.connect(self._correct)
        self._first_choices = self._view.chosen()
        self._first_grid = list(sheet.grid)
        self._show()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Escape also leaves a cell or a list, so one too many must not lose the corrections."""
        view = self._view
        if event.key() == Qt.Key.Key_Escape and (
            self._matches or view.chosen() != self._first_choices or view.sheet.grid != self._first_grid
        ):
            self.show_refusal(Refusal("Your corrections are not imported yet. To give them up, press Cancel."))
        else:
            super().keyPressEvent(event)

    def _options(self) -> Options:
        return Options(matches=dict(self._matches), **{tick.key: tick.value() for tick in self._ticks})

    def _table(self) -> tables.Table:
        view = self._view
        return tables.table_in(view.sheet, columns_for(self._what, self._options()), view.header(), view.chosen())

    def _plan(self) -> Plan:
        """Armor Class follows from a whole character, so a sheet that gives it is rehearsed."""
        table = self._table()
        options = self._options()

        def work(_: object = None) -> Plan:
            with self._desk.campaign.read() as view:
                plan = plan_for(view, self._what, table, options)
            if self._what == "roster" and any("ac" in draft for draft in plan.good.values()):
                with suppress(Refusal), self._desk.campaign.step(self._kind.title, rehearsal=True) as tx:
                    self._kind.write(tx, plan)
            return plan

        plan = (
            work() if len(table.rows) <= _AT_ONCE else self._desk.at_length("Reading the rows", work, cancellable=False)
        )
        assert plan
        return plan

    def _show(self) -> None:
        try:
            plan = self._plan()
        except Refusal as refusal:
            self.show_refusal(refusal)
            self._summary.setText("Choose what each column is.")
            self._account.show_rows([])
        else:
            self.show_refusal(None)
            account = plan.table.account
            self._view.show_bad_rows(account.bad)
            self._account.show_rows(_lines(account))
            parts = (
                f"{count(len(plan.added), self._kind.noun)} to add",
                f"{figure(len(plan.changed))} to change" if plan.options.update else "",
                f"{count(len(account.bad), 'row')} that cannot be read" if account.bad else "",
            )
            self._summary.setText(
                f"{', '.join(filter(None, parts))}. Type over any cell to correct it; the file stays as it is."
            )
        self._offer(self._account.current())

    def _offer(self, line: _Line | None) -> None:
        remark = line.remark if line else None
        self._meaning.widget.setEnabled(bool(remark and (remark.name or remark.place is not None)))
        self._meaning.set_options({each: each for each in remark.options} if remark else {})
        self._meaning.show_value(self._matches.get(remark.typed, remark.typed) if remark else "")
        if line and line.rows:
            self._view.reveal(line.rows[0])

    def _correct(self) -> None:
        line = self._account.current()
        remark = line.remark if line else None
        meaning = self._meaning.text().strip()
        if remark is None or meaning == self._matches.get(remark.typed, remark.typed):
            return
        if remark.name:
            self._matches[remark.typed] = meaning
            self._show()
        elif remark.place is not None:
            self._view.correct([(number, remark.place, meaning) for number in remark.rows])

    def _import(self) -> None:
        options = self._options()
        if (bad := self._plan().table.account.bad) and not options.skip_bad:
            raise Refusal(
                f"{count(len(bad), 'row')} cannot be read. Correct each, or tick “Skip the rows that cannot be read”."
            )
        table = self._table()

        def add(tx: Tx) -> None:
            account = import_table(tx, self._what, table, options).account
            tx.outcome.warnings += [str(each) for each in account.remarks if each.fit is Fit.DOUBT]

        if self._desk.act_at_length(self._kind.title, add, back_up=True) is None:
            raise Cancelled
        self._desk.go(Link(self._kind.subject))
