"""The months, their lengths, and the days outside them."""

from collections.abc import Callable
from functools import partial
from itertools import count as counting
from typing import Any, NamedTuple

from PySide6.QtWidgets import QWidget

from acks_desktop.campaign.records.calendar.actions import checked_month, set_calendar
from acks_desktop.core.calendar import Month
from acks_desktop.core.errors import Refusal
from acks_desktop.core.numbers import count, figure, parse_whole
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.widgets.basics import STRETCH, button, label, prose, row
from acks_desktop.ui.widgets.fields import whole_field
from acks_desktop.ui.widgets.forms import Dialog, Form
from acks_desktop.ui.widgets.models import Column, Layout
from acks_desktop.ui.widgets.tables import Table

_ABOUT = (
    "Select a cell and type. Wages and revenue fall once in each month, and holidays are reckoned with the "
    "month before "
    "them. New lengths count from the first of this month: earlier days keep their dates, and people their ages."
)


class _Draft(NamedTuple):
    id: int
    month: Month


def _names(typed: str) -> list[str]:
    return [name for name in typed.replace(";", ",").split(",") if name.strip()]


class CalendarEditor(Dialog):
    def __init__(self, desk: Desk, parent: QWidget) -> None:
        with desk.read() as view:
            calendar = view.calendar
        self._desk = desk
        self._ids = counting()
        self._drafts = [_Draft(next(self._ids), month) for month in calendar.months]
        columns: list[Column[_Draft]] = [
            Column("Month", lambda each: each.month.name, width=168, edit=partial(self._edit, "name", str)),
            Column(
                "Days", lambda each: each.month.days, figure, 64, True, edit=partial(self._edit, "days", parse_whole)
            ),
            Column(
                "Holidays after it, with commas between",
                lambda each: ", ".join(each.month.holidays),
                edit=partial(self._edit, "holidays", _names),
            ),
        ]
        self.table = Table("Months", Layout(columns, lambda each: each.id), sortable=False)
        self.table.setMinimumHeight(348)
        self._total = label("", "strong")
        self._form = Form(
            [whole_field("days_in_week", "Days in a week"), whole_field("months_in_season", "Months in a season")]
        )
        self._form.show_values(calendar.model_dump())
        tools = row(
            button("Add a month", self._add, "plus"),
            button("", partial(self._move, -1), "arrow-up", hint="Move up"),
            button("", partial(self._move, 1), "arrow-down", hint="Move down"),
            button("", self._remove, "trash-can-outline", hint="Remove the month"),
            button("Give all this length", self._level, hint="Make every month as long as the selected one"),
            STRETCH,
            self._total,
        )
        about = prose(_ABOUT, "muted")
        super().__init__(
            parent, "The calendar", "Apply", self._apply, about, (self.table, 1), tools, self._form, width=680
        )
        self._show(self._drafts[0])

    @property
    def _current(self) -> _Draft:
        return self.table.current() or self._drafts[-1]

    def _show(self, chosen: _Draft | None = None) -> None:
        column = max(0, self.table.currentIndex().column())
        self.table.show_rows(list(self._drafts))
        if chosen and self.table.select(chosen.id):
            self.table.setCurrentIndex(self.table.currentIndex().siblingAtColumn(column))
        days = sum(each.month.span for each in self._drafts)
        self._total.setText(f"{count(len(self._drafts), 'month')}, {count(days, 'day')}")

    def _edit(self, field: str, read: Callable[[str], Any], draft: _Draft, typed: str) -> None:
        try:
            month = checked_month(draft.month.model_dump() | {field: read(typed)})
        except Refusal as refusal:
            self.show_refusal(Refusal(str(refusal)))
            return
        self.show_refusal(None)
        self._drafts = [each._replace(month=month) if each.id == draft.id else each for each in self._drafts]
        self._show(self._current)

    def _add(self) -> None:
        names = {each.month.name for each in self._drafts}
        name = next(name for number in counting(len(names) + 1) if (name := f"Month {number}") not in names)
        self._drafts.append(_Draft(next(self._ids), Month(name=name, days=self._drafts[-1].month.days)))
        self._show(self._drafts[-1])

    def _move(self, by: int) -> None:
        place = self._drafts.index(draft := self._current)
        self._drafts.insert(max(0, place + by), self._drafts.pop(place))
        self._show(draft)

    def _remove(self) -> None:
        if len(self._drafts) > 1:
            place = self._drafts.index(self._current)
            del self._drafts[place]
            self._show(self._drafts[min(place, len(self._drafts) - 1)])

    def _level(self) -> None:
        days = {"days": self._current.month.days}
        self._drafts = [each._replace(month=each.month.model_copy(update=days)) for each in self._drafts]
        self._show()

    def _apply(self) -> None:
        months = [each.month.model_dump() for each in self._drafts]
        lengths = self._form.values()
        try:
            self._desk.act("Change the calendar", lambda tx: set_calendar(tx, months, **lengths))
        except Refusal as refusal:
            raise Refusal(str(refusal), field=refusal.field if refusal.field in lengths else None) from None
