"""Designing a stronghold from the price list, with its cost and time as the judge types."""

from functools import partial
from typing import Any

from PySide6.QtWidgets import QWidget

from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.land.domains.queries import domain_report
from acks_desktop.campaign.land.domains.rulers import custom_of
from acks_desktop.campaign.land.domains.stronghold_actions import begin_works, checked_design, draw_plan
from acks_desktop.campaign.land.domains.works import quote_for
from acks_desktop.core.errors import Refusal
from acks_desktop.core.money import gp, percent
from acks_desktop.core.numbers import figure, parse_whole
from acks_desktop.rules.domains.strongholds import Design, unit_price
from acks_desktop.store.tables.strongholds import Works
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.panels.explaining import WhyPanel
from acks_desktop.ui.widgets.basics import button, column, label, prose, row, show_lines
from acks_desktop.ui.widgets.fields import Choice, Field, Tick, Typed, money_field, whole_field
from acks_desktop.ui.widgets.forms import Dialog, Form
from acks_desktop.ui.widgets.models import Column, Layout, gold_column
from acks_desktop.ui.widgets.tables import Table


class Designer(Dialog):
    def __init__(self, desk: Desk, parent: QWidget, domain_id: int, plan: Works | None = None) -> None:
        self._desk = desk
        self._domain_id = domain_id
        self._plan = plan
        self._begins = False
        self._rules = rules = desk.book.strongholds
        with desk.read() as view:
            self._report = domain_report(view, domain_id)
            self._custom = custom = custom_of(view, self._report.domain)
        self._numbers = {"parts": dict(plan.parts) if plan else {}, "buried": dict(plan.buried) if plan else {}}
        self._design = Design({})
        self._why = WhyPanel(desk)
        self._table = Table(
            "Price list",
            Layout(self._columns(), lambda key: key, is_bold=lambda key: bool(self._numbers["parts"].get(key))),
            sortable=False,
        )
        self._table.show_rows(list(rules.parts))
        hurries = {
            saved: f"{saved}% sooner, for {percent(more)} more" if saved else "The usual"
            for saved, more in rules.hurry.items()
        }
        fields: list[Field] = [
            Typed("name", "Name"),
            Choice("hurry", "Pace", hurries),
            money_field("other", "Work not listed", placeholder="None"),
            Choice(
                "builder_pays",
                "Paid from",
                {False: "The treasury"} | ({True: "The ruler's purse"} if self._report.ruler else {}),
            ),
        ]
        fields.append(whole_field("days_done", "Days already done", placeholder="None"))
        if custom.favored:
            fields.append(Tick("favored", "In divine favor"))
        self._form = Form(
            fields,
            len(fields),
        )
        usual = {
            "name": custom.stronghold if not self._report.domain.stronghold else "An addition",
            "favored": custom.favored,
        }
        self._form.show_values(plan.model_dump() | {"other": plan.other or None} if plan else usual)
        self._cards = self._why.cards(5)
        self._notes = prose("", "notice")
        left = column(self._form, row(*((card, 1) for card in self._cards)), (self._table, 1), self._notes)
        title = f"Design for {self._report.domain.name}"
        super().__init__(parent, title, "Save the plan", self._save, (row((left, 1), self._why), 1), width=980)
        self.buttons.insertWidget(0, label("Select a part and type how many, or double-click to add one.", "muted"))
        self.buttons.insertWidget(3, button("Begin building", self._begin, "hammer"))
        self.resize(1120, max(520, min(760, parent.window().height() - 48)))
        self.main_button.setDefault(False)  # Enter belongs to the cell that is being edited
        self._form.typing.connect(self._reckon)
        self._table.doubleClicked.connect(
            lambda index: None if self._table.rows.layout.columns[index.column()].edit else self._add_one()
        )
        self._reckon()

    def _columns(self) -> list[Column[str]]:
        parts = self._rules.parts

        def price(key: str) -> int:
            return unit_price(key, self._design, self._custom, self._rules)

        def number(title: str, which: str) -> Column[str]:
            return Column(
                title,
                lambda key: self._numbers[which].get(key) or None,
                figure,
                92,
                True,
                edit=partial(self._set, which),
            )

        columns = [number("How many", "parts")]
        if self._custom.underground:
            columns.append(number("Underground", "buried"))
        columns += [
            Column("Part", lambda key: parts[key].name, width=230),
            Column("Size", lambda key: parts[key].size, ink=lambda _: "muted"),
            gold_column("Each", price, 76),
            gold_column("In all", lambda key: self._numbers["parts"].get(key, 0) * price(key) or None, 92),
        ]
        return columns

    def _set(self, which: str, key: str, typed: str) -> None:
        try:
            changed = self._numbers | {which: self._numbers[which] | {key: parse_whole(typed.strip() or "0")}}
            with self._desk.read() as view:
                checked_design(view, changed)
        except Refusal as refusal:
            self.show_refusal(refusal)
        else:
            self._numbers = changed
            self._reckon()

    def _add_one(self) -> None:
        if key := self._table.current():
            self._set("parts", key, str(self._numbers["parts"].get(key, 0) + 1))

    def _given(self) -> dict[str, Any]:
        values = self._form.values()
        return values | {"other": values["other"] or 0} | self._numbers

    def _reckon(self) -> None:
        try:
            with self._desk.read() as view:
                self._design = checked_design(view, self._given())
                quote = quote_for(view, self._domain_id, self._design)
                days_done = self._given()["days_done"] or 0
                calendar = view.calendar
                today = view.today
        except Refusal as refusal:
            self.show_refusal(refusal)
            return
        self.show_refusal(None)
        short = self._report.minimum_stronghold - self._report.domain.stronghold - quote.value.value
        notes = (
            f"{gp(short)} too little" if short > 0 else "secures all its land",
            "with the engineers",
            calendar.show(today + max(0, quote.days.value - days_done)),
            f"{quote.wages.text} in wages",
            "when it is finished",
        )
        for card, line, note in zip(
            self._cards, (quote.value, quote.total, quote.days, quote.engineers, quote.xp), notes, strict=True
        ):
            card.show_line(line, note)
        show_lines(self._notes, quote.objections)
        self._why.refresh(None)
        self._table.viewport().update()

    def _begin(self) -> None:
        self._begins = True
        self.submit()
        self._begins = False

    def _save(self) -> None:
        given = self._given()
        days_done = given.pop("days_done") or 0
        begins = self._begins or bool(days_done)

        def save(tx: Tx) -> None:
            works_id = draw_plan(tx, self._domain_id, works_id=self._plan.id if self._plan else None, **given)
            if begins:
                begin_works(tx, works_id, days_done)

        self._desk.act(f"{'Build' if begins else 'Plan'} {given['name']}", save)
