"""A domain's families and treasury, month by month."""

import pyqtgraph
from PySide6.QtWidgets import QWidget

from acks_desktop.campaign.domains.queries import DomainReport
from acks_desktop.campaign.domains.statements import history
from acks_desktop.campaign.ledger.queries import movements
from acks_desktop.campaign.view import View
from acks_desktop.core.money import GP
from acks_desktop.core.numbers import figure
from acks_desktop.ui.theme import colour
from acks_desktop.ui.widgets.basics import column, holding, label

_MOST_TICKS = 5


class _Chart(pyqtgraph.PlotWidget):  # type: ignore[misc]
    def __init__(self, name: str) -> None:
        super().__init__(enableMenu=False, background=None)
        self.setAccessibleName(name)
        self.setMouseEnabled(False, False)
        self.hideButtons()
        self.showGrid(y=True, alpha=0.15)
        self.setStyleSheet("background: transparent; border: none")
        axis = self.getAxis("left")
        axis.setWidth(72)
        axis.setStyle(maxTickLevel=0)
        axis.tickStrings = lambda values, *_: [figure(value, 1) for value in values]

    def show_series(self, days: list[int], values: list[float], ticks: list[tuple[int, str]]) -> None:
        self.clear()
        for side in ("left", "bottom"):
            self.getAxis(side).setPen(colour("muted"))
            self.getAxis(side).setTextPen(colour("muted"))
        self.getAxis("bottom").setTicks([ticks])
        dots = (
            {"symbol": "o", "symbolSize": 6, "symbolPen": None, "symbolBrush": colour("accent")}
            if len(days) < 40
            else {}
        )
        self.plot(days, values, pen=pyqtgraph.mkPen(colour("accent"), width=2), antialias=True, **dots)
        if ticks:
            self.setXRange(min(ticks[0][0], *days), max(ticks[-1][0], *days), padding=0.12)


class HistoryPage(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._families, self._treasury = _Chart("Families by month"), _Chart("Treasury by month")
        self._none = label("The charts begin when this domain's first month has closed.", "muted")
        self._charts = holding(
            column(
                label("Families", "strong"), self._families, label("Treasury, gp", "strong"), self._treasury, margin=12
            ),
            "panel",
        )
        self.setLayout(column(self._none, (self._charts, 1)))

    def show_subject(self, view: View, report: DomainReport) -> None:
        calendar, months = view.calendar, history(view, report.domain.id)
        self._none.setVisible(not months)
        self._charts.setVisible(bool(months))
        if not months:
            return
        days = [calendar.first_day(month + 1) for month, *_ in months]
        dates = [(day, calendar.date(day)) for day in days[:: (len(days) - 1) // _MOST_TICKS + 1]]
        ticks = [(day, f"{calendar.months[date.month].name} {date.year}") for day, date in dates]
        balances = {entry.day: entry.balance / GP for entry in reversed(movements(view, report.domain.purse_id))}
        self._families.show_series(days, [families for _, families, *_ in months], ticks)
        self._treasury.show_series(days, [balances[day] for day in days], ticks)
