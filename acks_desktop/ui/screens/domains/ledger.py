"""A domain's statement, for the open month or any closed one."""

from collections.abc import Callable

from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.land.domains.queries import DomainReport
from acks_desktop.campaign.land.domains.statements import closed_ledger, history
from acks_desktop.campaign.records.ledger.debt_actions import correct_month
from acks_desktop.core.explain import Line
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.panels.explaining import WhyPanel
from acks_desktop.ui.panels.working import Acting
from acks_desktop.ui.screens.domains.correction import LateCorrection
from acks_desktop.ui.widgets.basics import column, label, menu_button, row, yielding
from acks_desktop.ui.widgets.fields import Choice, Typed, money_field
from acks_desktop.ui.widgets.models import Column

_OPEN = -1
_LATEST = -2


class LedgerPage(Acting):
    """It follows the latest closed month until the judge chooses another."""

    def __init__(self, desk: Desk, why: WhyPanel, refresh: Callable[[], None]) -> None:
        super().__init__(desk)
        self._wanted = _LATEST
        self._latest = _OPEN
        self._refresh = refresh
        self.month = Choice("month", "Month", {})
        self.month.widget.setFixedWidth(216)
        self._state = yielding(label("", "muted"))
        reckoning: Column[Line] = Column("How", lambda line: line.reason or line.why, ink=lambda _: "muted")
        self.table = why.lines_table(
            "Statement",
            reckoning,
            bold=("gross", "cash", "in_all"),
            value_width=120,
            overridable=lambda: self.month.value() == _OPEN,
        )
        self.table.header().resizeSection(0, 196)
        corrections = {"A figure that was wrong…": self._correct_figure, "By an amount…": self._ask_correction}
        self._correct = menu_button("Correct", corrections, "pencil-outline")
        self.setLayout(column(row(self.month.widget, (self._state, 1), self._correct), self.table))
        self.month.finished.connect(self._choose)

    def _choose(self) -> None:
        self._wanted = _LATEST if self.month.value() == self._latest != _OPEN else self.month.value()
        self._refresh()

    def _correct_figure(self) -> None:
        LateCorrection(self.desk, self, self._domain, self.month.value()).open()

    def _ask_correction(self) -> None:
        fields = [money_field("amount", "Amount", hint="Negative to take money out"), Typed("memo", "Reason")]
        intro = "The statement stays as it closed. The money moves today, and is listed under that month."
        title = f"Correct {self.month.combo.currentText()}"
        self.ask_to(title, "Correct", fields, correct_month, self._domain.purse_id, self.month.value(), intro=intro)

    def show_subject(self, view: View, report: DomainReport) -> None:
        name = view.calendar.show_month
        closed = [month for month, *_ in history(view, report.domain.id)][::-1]
        self._latest = closed[0] if closed else _OPEN
        month = self._wanted if self._wanted in (_OPEN, *closed) else self._latest
        self.month.set_options(
            {_OPEN: f"{name(view.settings.open_month)} (open)"} | {each: name(each) for each in closed}
        )
        self.month.show_value(month)
        self._domain = report.domain
        self._correct.setVisible(month != _OPEN)
        self._state.setText("Expected, if nothing changes" if month == _OPEN else "Closed, with the figures of its day")
        ledger = report.ledger if month == _OPEN else closed_ledger(view, report.domain.id, month)
        self.table.show_rows(ledger.in_full())
