"""The slider that shows the map as each month closed."""

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QFrame, QSlider

from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.records.maps.charts import Chart
from acks_desktop.campaign.records.maps.history import recorded_months
from acks_desktop.campaign.records.maps.shading import past_figures
from acks_desktop.core.hexes import Cell
from acks_desktop.ui.widgets.basics import GAP, button, column, label, row, yielding
from acks_desktop.ui.widgets.fields import Choice

_THEMES = {"realms": "Borders", "population": "Population", "morale": "Morale"}


class PastBar(QFrame):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("panel")
        self._slider = slider = QSlider(Qt.Orientation.Horizontal)
        self._theme = Choice("past_theme", "Show through time", _THEMES)
        self._date = label("", "strong")
        self._about = yielding(label("", "muted"))
        self._theme.widget.setFixedWidth(120)
        self._date.setFixedWidth(190)
        slider.setAccessibleName("Month")
        slider.setRange(0, 0)
        slider.setPageStep(3)
        steps = (
            button("", lambda: slider.setValue(slider.value() - 1), "chevron-left", "quiet", "The month before"),
            button("", lambda: slider.setValue(slider.value() + 1), "chevron-right", "quiet", "The month after"),
        )
        top = row(self._date, steps[0], (slider, 1), steps[1], self._theme.widget, gap=4)
        self.setLayout(column(top, self._about, margin=GAP, gap=2))
        slider.valueChanged.connect(self.changed)
        self._theme.finished.connect(self.changed)
        self.hide()

    @property
    def month(self) -> int | None:
        """None for the present, which is the slider's right end."""
        return None if self.isHidden() or self._slider.value() == self._slider.maximum() else self._slider.value()

    @property
    def theme(self) -> str:
        return str(self._theme.value())

    def return_to_the_present(self) -> None:
        self._slider.setValue(self._slider.maximum())

    def show_months(self, view: View) -> None:
        months = recorded_months(view)
        month = self.month
        with QSignalBlocker(self._slider):
            self._slider.setRange(months.start, months.stop)
            self._slider.setValue(months.stop if month is None else month)
        self._slider.setEnabled(bool(months))
        dates = (f"End of {view.calendar.show_month(each)} " for each in months[-len(view.calendar.months) :])
        self._date.setFixedWidth(max([190, *map(self._date.fontMetrics().horizontalAdvance, dates)]))
        self._date.setText("Today" if self.month is None else f"End of {view.calendar.show_month(self.month)}")

    def describe(self, view: View, chart: Chart, cell: Cell | None) -> None:
        holder = int(chart.holders[chart.place(cell)]) if cell else 0
        if not self._slider.isEnabled():
            words = "Each month that closes from now on will be here."
        elif self.month is None or cell is None:
            words = "Slide back through the months. A dotted line is where a party had been, and a solid one its month."
        elif not holder:
            words = f"Hex {chart.hexmap.number(cell)} was unclaimed."
        else:
            name, liege = chart.domains[holder]
            fealty = f"a vassal of {chart.domains[liege][0]}" if liege else "sovereign"
            words = (
                f"Hex {chart.hexmap.number(cell)} was in {name}, {fealty}: {past_figures(view, holder, self.month)}."
            )
        self._about.setText(words)
