"""A domain's families, treasury and morale, month by month, and what has happened to it."""

from PySide6.QtWidgets import QTabWidget, QWidget

from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.land.domains.queries import DomainReport
from acks_desktop.campaign.land.domains.statements import history
from acks_desktop.campaign.records.ledger.queries import movements
from acks_desktop.core.money import GP
from acks_desktop.rules.tables.domains import MoraleRules
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.panels.chronicle import Chronicle
from acks_desktop.ui.widgets.basics import column, holding, label
from acks_desktop.ui.widgets.charts import Chart

_DOTS_UP_TO = 40


def domain_charts(rules: MoraleRules) -> list[Chart]:
    return [Chart("Families"), Chart("Treasury, gp"), Chart("Morale", (rules.lowest, rules.highest))]


class HistoryPage(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._charts = domain_charts(desk.book.domains.morale)
        self._events = Chronicle(desk, lambda report: Link(Subject.DOMAIN, report.domain.id))
        self._none = label("The charts begin when this domain's first month has closed.", "muted")
        self._panel = QTabWidget()  # one at a time, since there is no room for three above the events
        for chart in self._charts:
            self._panel.addTab(holding(column(chart, margin=12), "panel"), chart.accessibleName())
        self.setLayout(column(self._none, (self._panel, 3), (self._events, 2)))

    def show_subject(self, view: View, report: DomainReport) -> None:
        calendar = view.calendar
        months = history(view, report.domain.id)
        self._events.show_subject(view, report)
        self._none.setVisible(not months)
        self._panel.setVisible(bool(months))
        if not months:
            return
        days = [calendar.first_day(month + 1) for month, *_ in months]
        balances = {entry.day: entry.balance / GP for entry in reversed(movements(view, report.domain.purse_id))}
        series = ([row[1] for row in months], [balances[day] for day in days], [row[2] for row in months])
        for chart, values in zip(self._charts, series, strict=True):
            chart.begin(days, calendar)
            chart.draw_line(values, dots=len(days) < _DOTS_UP_TO)
