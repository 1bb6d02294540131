"""A chart of figures by month. pyqtgraph is slow to import, so import this module only when one is shown."""

from collections.abc import Sequence

import pyqtgraph
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from acks_desktop.core.calendar import Calendar
from acks_desktop.core.numbers import figure
from acks_desktop.ui.theme import colour
from acks_desktop.ui.widgets.basics import column, holding, label

_MOST_TICKS = 5


class Chart(pyqtgraph.PlotWidget):  # type: ignore[misc]
    def __init__(self, name: str, limits: tuple[int, int] | None = None) -> None:
        super().__init__(enableMenu=False, background=None)
        self.setAccessibleName(name)
        self.setMouseEnabled(False, False)
        self.hideButtons()
        self.showGrid(y=True, alpha=0.15)
        self.setStyleSheet("background: transparent; border: none")
        self.setMinimumHeight(64)
        axis = self.getAxis("left")
        axis.setWidth(76)
        axis.setStyle(maxTickLevel=1)
        axis.tickStrings = lambda values, *_: [figure(value, 1) for value in values]
        if limits:
            self.setYRange(*limits, padding=0.15)
            axis.setTicks([[(value, figure(value)) for value in (limits[0], 0, limits[1])]])

    def begin(self, days: Sequence[int], calendar: Calendar, *, dated: bool = True) -> None:
        """Clear it for these days."""
        self.clear()
        self._days = list(days)
        for side in ("left", "bottom"):
            self.getAxis(side).setPen(colour("muted"))
            self.getAxis(side).setTextPen(colour("muted"))
        dates = [(day, calendar.date(day)) for day in self._days[:: (len(days) - 1) // _MOST_TICKS + 1]]
        self.getAxis("bottom").setTicks(
            [[(day, f"{calendar.month_at(calendar.month_number(day)).name} {date.year}") for day, date in dates]]
        )
        self.getAxis("bottom").setStyle(showValues=dated)
        self.setXRange(days[0], days[-1], padding=0.1)

    def draw_line(
        self, values: Sequence[float], ink: str = "accent", *, broken: bool = False, dots: bool = False
    ) -> None:
        pen = pyqtgraph.mkPen(colour(ink), width=2, style=Qt.PenStyle.DashLine if broken else Qt.PenStyle.SolidLine)
        marks = {"symbol": "o", "symbolSize": 6, "symbolPen": None, "symbolBrush": colour(ink)} if dots else {}
        self.plot(self._days, values, pen=pen, antialias=True, **marks)

    def draw_band(self, low: Sequence[float], high: Sequence[float], ink: str) -> None:
        tint = colour(ink)
        tint.setAlphaF(0.18)
        edges = [self.plot(self._days, values, pen=pyqtgraph.mkPen(tint), antialias=True) for values in (low, high)]
        self.addItem(pyqtgraph.FillBetweenItem(*edges, brush=tint))


def stacked(charts: Sequence[Chart]) -> QWidget:
    """One above another, each under its name."""
    parts = [part for chart in charts for part in (label(chart.accessibleName(), "strong"), (chart, 1))]
    return holding(column(*parts, margin=12, gap=2), "panel")
