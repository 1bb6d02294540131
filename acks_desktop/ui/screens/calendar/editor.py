"""The months, their lengths and holidays; the week; leap years; and moons."""

import re
from collections.abc import Callable
from functools import partial
from itertools import count as counting
from itertools import groupby
from operator import itemgetter
from typing import Any, NamedTuple

from PySide6.QtWidgets import QTabWidget, QWidget

from acks_desktop.campaign.records.calendar.actions import checked_month, set_calendar
from acks_desktop.core.calendar import Month
from acks_desktop.core.errors import Refusal
from acks_desktop.core.numbers import count, figure, parse_whole
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.screens.calendar.cycles import Cycles, names_in
from acks_desktop.ui.widgets.basics import GAP, STRETCH, button, column, holding, label, prose, row
from acks_desktop.ui.widgets.fields import whole_field
from acks_desktop.ui.widgets.forms import Dialog, Form
from acks_desktop.ui.widgets.models import Column, Layout
from acks_desktop.ui.widgets.tables import Table

_ABOUT = (
    "Select a cell and type. Holidays follow the month's last day, unless a run of them says otherwise, as in "
    "“Ember Eve, Ember Day (after 15)”. Wages and revenue fall once in each month. New lengths count from the first "
    "of this month: earlier days keep their dates, and people their ages."
)
_PLACE = itemgetter(0)
_PLACED = re.compile(r"(.*?) *\((?:after (\d{1,3})|before (?:the )?(?:1|1st|first))\)", re.IGNORECASE)


class _Draft(NamedTuple):
    id: int
    month: Month


def _read_holidays(typed: str, month: Month) -> dict[str, Any]:
    """A place is that of the run of holidays which ends with it."""
    names = []
    places = list[int]()
    for name in names_in(typed):
        placed = _PLACED.fullmatch(name)
        names.append(placed[1] if placed else name)
        if placed:
            places += [int(placed[2] or 0)] * (len(names) - len(places))
    return {"holidays": names, "holidays_after": places + [month.days] * (len(names) - len(places))}


def _shown_holidays(month: Month) -> str:
    runs = []
    for place, run in groupby(sorted(zip(month.holiday_places, month.holidays, strict=True), key=_PLACE), _PLACE):
        where = "" if place == month.days else f" (after {place})" if place else " (before 1)"
        runs.append(", ".join(name for _, name in run) + where)
    return ", ".join(runs)


def _with_days(days: int, month: Month) -> dict[str, Any]:
    """Holidays that ended the month still do."""
    places = [days if place == month.days else min(place, days) for place in month.holiday_places]
    return {"days": days, "holidays_after": places}


class CalendarEditor(Dialog):
    def __init__(self, desk: Desk, parent: QWidget) -> None:
        with desk.read() as view:
            calendar = view.calendar
            self._cycles = Cycles(calendar, view.today)
        self._desk = desk
        self._ids = counting()
        self._drafts = [_Draft(next(self._ids), month) for month in calendar.months]
        columns: list[Column[_Draft]] = [
            Column(
                "Month",
                lambda each: each.month.name,
                width=168,
                edit=partial(self._edit, lambda typed, _: {"name": typed}),
            ),
            Column(
                "Days",
                lambda each: each.month.days,
                figure,
                64,
                True,
                edit=partial(self._edit, lambda typed, month: _with_days(parse_whole(typed), month)),
            ),
            Column(
                "Its holidays, with commas between",
                lambda each: _shown_holidays(each.month),
                edit=partial(self._edit, _read_holidays),
            ),
        ]
        self.table = Table("Months", Layout(columns, lambda each: each.id), sortable=False)
        self.table.setMinimumHeight(276)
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
        self._tabs = QTabWidget()
        self._tabs.addTab(holding(column(about, (self.table, 1), tools, self._form, margin=GAP)), "Months")
        self._tabs.addTab(self._cycles, "Weekdays, leap years and moons")
        super().__init__(parent, "The calendar", "Apply", self._apply, (self._tabs, 1), width=720)
        self._show(self._drafts[0])

    @property
    def _current(self) -> _Draft:
        return self.table.current() or self._drafts[-1]

    def _show(self, chosen: _Draft | None = None) -> None:
        place = max(0, self.table.currentIndex().column())
        self.table.show_rows(list(self._drafts))
        if chosen and self.table.select(chosen.id):
            self.table.setCurrentIndex(self.table.currentIndex().siblingAtColumn(place))
        self._cycles.offer_months({each.id: each.month.name for each in self._drafts})
        days = sum(each.month.span for each in self._drafts)
        self._total.setText(f"{count(len(self._drafts), 'month')}, {count(days, 'day')}")

    def _edit(self, read: Callable[[str, Month], dict[str, Any]], draft: _Draft, typed: str) -> None:
        try:
            month = checked_month(draft.month.model_dump() | read(typed, draft.month))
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
        days = self._current.month.days
        self._drafts = [
            each._replace(month=checked_month(each.month.model_dump() | _with_days(days, each.month)))
            for each in self._drafts
        ]
        self._show()

    def _apply(self) -> None:
        months = [each.month.model_dump() for each in self._drafts]
        lengths = self._form.values()
        try:
            cycles = self._cycles.values()
            if cycles["week"]:
                lengths["days_in_week"] = len(cycles["week"]["names"])
            self._desk.act("Change the calendar", lambda tx: set_calendar(tx, months, **lengths, **cycles))
        except Refusal as refusal:
            self._tabs.setCurrentIndex(1 if self._cycles.has_field(refusal.field) else 0)
            is_placed = refusal.field in lengths or self._cycles.has_field(refusal.field)
            raise Refusal(str(refusal), field=refusal.field if is_placed else None) from None
