"""Two plans for a domain, run forward side by side."""

from functools import partial
from operator import itemgetter
from typing import Any

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.land.domains import forecasts
from acks_desktop.campaign.land.domains.actions import edit_domain
from acks_desktop.campaign.land.domains.queries import DomainReport
from acks_desktop.campaign.land.domains.town_actions import edit_town
from acks_desktop.campaign.land.domains.works import design_of, quote_for
from acks_desktop.campaign.records.ledger.debt_actions import borrow
from acks_desktop.core.errors import Refusal
from acks_desktop.core.money import GP, gp, parse_money
from acks_desktop.rules.domains.forecast import Futures, likely
from acks_desktop.store.tables.domains import Town
from acks_desktop.store.tables.strongholds import Works
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.screens.domains.history import domain_charts
from acks_desktop.ui.screens.domains.orders_and_details import order_fields
from acks_desktop.ui.widgets.basics import STRETCH, button, column, label, prose, retitle, row, scrolled
from acks_desktop.ui.widgets.charts import stacked
from acks_desktop.ui.widgets.fields import Choice, money_field, number_field, rate_field, whole_field
from acks_desktop.ui.widgets.forms import Dialog, Form
from acks_desktop.ui.widgets.models import Column, Layout
from acks_desktop.ui.widgets.tables import Table

_INKS = ("muted", "accent")
_SETTLE_MS = 350


class Forecast(Dialog):
    def __init__(self, desk: Desk, parent: QWidget, report: DomainReport) -> None:
        self._desk = desk
        self._domain = report.domain
        with desk.read() as view:
            self._calendar = view.calendar
            self._town = view.first(Town, domain_id=report.domain.id)
            plans = {
                each.name: quote_for(view, each.domain_id, design_of(each)).total.value
                for each in view.all(Works, domain_id=report.domain.id, state="plan")
            }
        self._plans = [self._plan_form(letter) for letter in "AB"]
        costs = {cost: f"{gp(cost)}: {name}" for name, cost in plans.items()}
        self._span = Form([whole_field("months", "Months"), Choice("cost", "When can it afford", costs, free=True)], 2)
        self._span.show_values({"months": 24, "cost": next(iter(costs), "")})
        self._charts = domain_charts(desk.book.domains.morale)
        titles = ("", "Plan A, dashed", "Plan B")
        columns: list[Column[tuple[str, ...]]] = [
            Column(title, itemgetter(at), width=0 if at else 130) for at, title in enumerate(titles)
        ]
        self._results = Table("Forecast", Layout(columns, lambda cells: cells[0]), sortable=False)
        plans_row = column(
            *(
                column(label(f"Plan {letter}", "heading"), form, gap=0)
                for letter, form in zip("AB", self._plans, strict=True)
            ),
            gap=16,
        )
        self._about = prose("", "caption")
        side = scrolled(column(self._span, plans_row, STRETCH, self._about))
        body = row(side, (column((stacked(self._charts), 1), self._results), 1), gap=16)
        super().__init__(
            parent, f"Forecast for {report.domain.name}", "Adopt plan B", self._adopt, (body, 1), width=1000
        )
        self.buttons.insertWidget(0, button("Print…", self._print, "printer-outline"))
        side.setFixedWidth(
            max(540, self._plans[0].minimumSizeHint().width() + side.verticalScrollBar().sizeHint().width())
        )
        retitle(self.cancel_button, "Close")
        self.main_button.setDefault(False)
        self.resize(1320, max(560, min(780, parent.window().height() - 40)))
        self._timer = QTimer(self, singleShot=True, interval=_SETTLE_MS)
        self._timer.timeout.connect(self.run)
        for form in (self._span, *self._plans):
            form.typing.connect(self._timer.start)
        self._runs: dict[str, Futures] = {}
        self.run()

    def _plan_form(self, letter: str) -> Form:
        fields = order_fields(self._desk.book.domains)
        fields[4:4] = [money_field("town_investment", "In the town a month")] if self._town else []
        fields[-2:-2] = [
            number_field("more_hexes", "More hexes", placeholder="None"),
            money_field("loan", "A loan of", placeholder="None"),
            rate_field("interest", "Interest a month", placeholder="None"),
            money_field("payment", "Repaid a month", placeholder="Nothing"),
        ]
        for field in fields:
            field.hint = ""
            field.widget.setAccessibleName(f"Plan {letter}: {field.title}")
        form = Form(fields, 4)
        form.show_values(self._domain.model_dump() | {"town_investment": self._town.investment if self._town else 0})
        return form

    def _futures(self, view: View, form: Form, months: int) -> Futures:
        """A plan that has not changed is not run again."""
        try:
            if (key := repr((months, plan := form.values()))) not in self._runs:
                self._runs[key] = forecasts.forecast(view, self._domain.id, months, plan)
        except Refusal as refusal:
            (self._span if refusal.field == "months" else form).show_refusal(refusal)
            raise
        return self._runs[key]

    def run(self) -> None:
        self._timer.stop()
        self.show_refusal(None)
        try:
            span = self._span.values()
            cost = self._cost(span["cost"])
        except Refusal as refusal:
            self._span.show_refusal(refusal)
            return
        try:
            with self._desk.read() as view:
                both = [self._futures(view, form, span["months"]) for form in self._plans]
                self._about.setText(forecasts.method(view, self._domain.id))
                days = forecasts.forecast_days(view, span["months"])
                one, other = (forecasts.summary(view, self._domain.id, futures, cost) for futures in both)
        except Refusal:
            return
        for place, chart in enumerate(self._charts):
            chart.begin(days, self._calendar, dated=chart is self._charts[-1])
            for futures, ink in zip(both, _INKS, strict=True):
                low, middle, high = likely(futures[place]) / (GP if futures[place] is futures.treasury else 1)
                chart.draw_band(low, high, ink)
                chart.draw_line(middle, ink, broken=futures is both[0])
        results: list[tuple[str, ...]] = [(name, one[name], other[name]) for name in one]
        self._results.show_rows(results)
        self._results.fit_height()
        pairs = zip(*(form.fields.values() for form in self._plans), strict=True)
        self._printed = forecasts.PrintedForecast(
            domain=self._domain.name,
            dates=list(map(self._calendar.show, days)),
            orders=[(a.title, a.text(), b.text()) for a, b in pairs if a.text() or b.text()],
            results=results,
            futures=both,
            method=self._about.text(),
        )

    def _print(self) -> None:
        from acks_desktop.pdf.forecast import forecast_document
        from acks_desktop.ui.widgets.preview import Preview

        self.run()
        Preview(self, self.windowTitle(), partial(forecast_document, self._printed)).open()

    @staticmethod
    def _cost(typed: int | str) -> int | None:
        try:
            return typed if isinstance(typed, int) else parse_money(typed) if typed.strip() else None
        except Refusal as refusal:
            raise Refusal(str(refusal), field="cost") from None

    def _adopt(self) -> None:
        def adopt(tx: Tx, plan: dict[str, Any]) -> None:
            hexes, loan, interest, payment = (
                plan.pop(key) or 0 for key in ("more_hexes", "loan", "interest", "payment")
            )
            if loan:
                borrow(tx, self._domain.purse_id, owed=loan, interest=interest, payment=payment)
            if hexes:
                tx.warn("The new land is not adopted: claim it on the Map, and build for it under Stronghold.")
            if self._town:
                edit_town(tx, self._town.id, investment=plan.pop("town_investment"))
            edit_domain(tx, self._domain.id, **plan)

        self._desk.act(f"New orders for {self._domain.name}", lambda tx: adopt(tx, self._plans[1].values()))
