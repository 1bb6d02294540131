"""The calendar's weekdays, leap years and moons."""

from collections.abc import Callable
from functools import partial
from itertools import count
from typing import Any

from PySide6.QtWidgets import QWidget

from acks_desktop.campaign.records.calendar.actions import checked_moon
from acks_desktop.core.calendar import Calendar, Moon
from acks_desktop.core.errors import Refusal
from acks_desktop.core.numbers import figure, parse_decimal, parse_whole
from acks_desktop.ui.widgets.basics import GAP, STRETCH, button, column, label, prose, row
from acks_desktop.ui.widgets.fields import Choice, Tick, Typed, whole_field
from acks_desktop.ui.widgets.forms import Form
from acks_desktop.ui.widgets.models import Column, Layout
from acks_desktop.ui.widgets.tables import Table

_Listed = tuple[int, Moon]


def names_in(typed: str) -> list[str]:
    return [name.strip() for name in typed.replace(";", ",").split(",") if name.strip()]


class Cycles(QWidget):
    def __init__(self, calendar: Calendar, today: int) -> None:
        super().__init__()
        self._today = today
        self._ids = count()
        self._moons = {next(self._ids): moon for moon in calendar.moons}
        self._names = Typed("names", "Weekdays, with commas between", placeholder="Not named")
        self._weekday = Choice("weekday", "Today is", {})
        self._week = Form([self._names, self._weekday, Tick("restarts", "Each month starts the week")], wide=["names"])
        self._months = {place: month.name for place, month in enumerate(calendar.months)}
        self._month = Choice("month", "At the end of", self._months)
        self._leap = Form(
            [
                whole_field("every", "Leap day, every so many years", placeholder="Never"),
                whole_field("but_not_every", "But not every", placeholder="No exception"),
                whole_field("yet_every", "Yet still every", placeholder="No exception"),
                self._month,
                Typed("name", "As a holiday named", placeholder="A numbered day"),
            ],
            3,
        )
        self._table = Table("Moons", Layout(self._columns(), lambda each: each[0]), sortable=False, empty="No moons.")
        self._problem = prose("", "error")
        tools = row(
            label("Moons", "strong"),
            STRETCH,
            button("Add a moon", self._add, "plus"),
            button("", self._remove, "trash-can-outline", hint="Remove the moon"),
        )
        self.setLayout(column(self._week, self._leap, tools, (self._table, 1), self._problem, margin=GAP, gap=12))
        if week := calendar.week:
            self._week.show_values({"names": ", ".join(week.names), "restarts": week.restarts})
        self._offer_weekdays()
        self._weekday.show_value(calendar.place_in_week(today))
        self._leap.show_values(calendar.leap.model_dump() if calendar.leap else {})
        self._week.typing.connect(self._offer_weekdays)
        self._show_moons()

    def _columns(self) -> list[Column[_Listed]]:
        def edit(field: str, read: Callable[[str], Any]) -> Callable[[_Listed, str], None]:
            return partial(self._edit, field, read)

        length = edit("days", lambda typed: float(parse_decimal(typed)))
        next_full = edit("full_on", lambda typed: self._today + parse_whole(typed))
        return [
            Column("Moon", lambda each: each[1].name, edit=edit("name", str)),
            Column("Days from full to full", lambda each: each[1].days, figure, 168, True, edit=length),
            Column(
                "Days until full", lambda each: each[1].days_to_full(self._today), figure, 128, True, edit=next_full
            ),
        ]

    def has_field(self, key: str | None) -> bool:
        return key in self._week.fields or (key in self._leap.fields and key != "name")

    def offer_months(self, months: dict[int, str]) -> None:
        """In their order, by keys that outlast a move."""
        self._months = months
        self._month.set_options(months)

    def _offer_weekdays(self) -> None:
        self._weekday.set_options(dict(enumerate(names_in(self._names.text()))))
        self._weekday.widget.setEnabled(not self._week.fields["restarts"].value())

    def _show_moons(self, problem: str = "") -> None:
        self._table.show_rows(list(self._moons.items()))
        self._problem.setText(problem)
        self._problem.setVisible(bool(problem))

    def _edit(self, field: str, read: Callable[[str], Any], listed: _Listed, typed: str) -> None:
        key, moon = listed
        coming = {"full_on": self._today + moon.days_to_full(self._today)} if field == "days" else {}
        try:
            self._moons[key] = checked_moon(moon.model_dump() | coming | {field: read(typed)})
        except Refusal as refusal:
            self._show_moons(str(refusal))
        else:
            self._show_moons()

    def _add(self) -> None:
        name = f"Moon {len(self._moons) + 1}" if self._moons else "Moon"
        self._moons[next(self._ids)] = Moon(name=name, days=28, full_on=self._today)
        self._show_moons()

    def _remove(self) -> None:
        if self._moons:
            current = self._table.current()
            del self._moons[current[0] if current else max(self._moons)]
            self._show_moons()

    def values(self) -> dict[str, Any]:
        """As `set_calendar` takes them."""
        given = self._week.values()
        names = names_in(given["names"])
        week = {"names": names, "restarts": given["restarts"], "first_on": self._today - (given["weekday"] or 0)}
        leap = self._leap.values()
        leap["month"] = list(self._months).index(leap["month"])
        return {
            "week": week if names else None,
            "leap": None if leap["every"] is None else leap,
            "moons": [moon.model_dump() for moon in self._moons.values()],
        }
