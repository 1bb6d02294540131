"""The form for one of the judge's own events."""

from collections.abc import Callable
from typing import Any

from PySide6.QtWidgets import QWidget

from acks_desktop.campaign.base.validation import checked, whole
from acks_desktop.campaign.records.calendar.actions import add_reminder, edit_reminder
from acks_desktop.campaign.records.calendar.reminders import UNITS
from acks_desktop.core.calendar import Calendar, Date
from acks_desktop.store.tables.calendar import Reminder
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.widgets.fields import Choice, Notes, Tick, Typed, whole_field
from acks_desktop.ui.widgets.forms import ask

Place = tuple[int, int]  # a month's place in the year, and a holiday's day, or 0 for the month itself


def _places(calendar: Calendar) -> dict[Place, str]:
    return {
        (place, day): name
        for place, month in enumerate(calendar.months)
        for day, name in ((0, month.name), *enumerate(month.holidays, month.days + 1))
    }


def ask_for_event(
    desk: Desk, parent: QWidget, calendar: Calendar, day: int, reminder: Reminder | None, done: Callable[[int], None]
) -> None:
    first = reminder.first_day if reminder else day
    date = calendar.date(first)
    places = _places(calendar)
    if (place := (date.month, date.day if calendar.holiday(first) else 0)) not in places:  # of an earlier calendar
        places[place] = calendar.month_at(calendar.month_number(first)).name
    shown = {"place": place, "day": date.day, "year": date.year}

    def first_day(given: dict[str, Any]) -> int:
        if given == shown:
            return first
        month, holiday = given["place"]
        checked({"year": given["year"]}, {"year": whole("The year", 1, 100_000)})
        days = calendar.month_at(calendar.number_of(given["year"], month)).days
        checked({"day": 1 if holiday else given["day"]}, {"day": whole("The day", 1, days)})
        return calendar.day_of(Date(given["year"], month, holiday or given["day"]))

    def submit(given: dict[str, Any]) -> None:
        start = first_day({key: given.pop(key) for key in shown})
        fields: dict[str, Any] = {"times": None, "first_day": start} | given
        if reminder:
            desk.act("Change an event", lambda tx: edit_reminder(tx, reminder.id, **fields))
        else:
            desk.act("Add an event", lambda tx: add_reminder(tx, **fields))
        done(day if start == first else start)

    fields = [
        Typed("text", "What happens"),
        whole_field("day", "Day"),
        Choice("place", "Month or holiday", places),
        whole_field("year", "Year"),
        Choice("unit", "Repeats", UNITS),
        whole_field("every", "Every"),
        whole_field("times", "Times in all", placeholder="For ever"),
        Notes("notes", "Notes, for you alone"),
        Tick("known", "The players hear of it, in their packets' news"),
    ]
    values = (reminder.model_dump() if reminder else {"every": 1}) | shown
    title, verb = ("Change an event", "Apply") if reminder else ("Add an event", "Add")
    form = ask(parent, title, verb, fields, submit, values, across=3, wide=("text", "known"))

    def enable() -> None:
        unit = form.fields["unit"].value()
        form.fields["day"].widget.setEnabled(not form.fields["place"].value()[1])
        form.set_hint("every", f"So many {unit}s." if unit else "")
        for key in ("every", "times"):
            form.fields[key].widget.setEnabled(bool(unit))

    form.typing.connect(enable)
    enable()
