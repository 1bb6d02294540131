"""The form for one of the judge's own events."""

from collections.abc import Callable
from typing import Any

from PySide6.QtWidgets import QWidget

from acks_desktop.campaign.records.calendar.actions import add_reminder, edit_reminder
from acks_desktop.campaign.records.calendar.reminders import UNITS
from acks_desktop.core.calendar import Calendar
from acks_desktop.store.tables.calendar import Reminder
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.widgets.dates import DateFields
from acks_desktop.ui.widgets.fields import Choice, Notes, Tick, Typed, whole_field
from acks_desktop.ui.widgets.forms import ask


def ask_for_event(
    desk: Desk, parent: QWidget, calendar: Calendar, day: int, reminder: Reminder | None, done: Callable[[int], None]
) -> None:
    first = reminder.first_day if reminder else day
    date = DateFields(calendar, first)

    def submit(given: dict[str, Any]) -> None:
        start = date.take_day(given)
        fields: dict[str, Any] = {"times": None, "first_day": start} | given
        if reminder:
            desk.act("Change an event", lambda tx: edit_reminder(tx, reminder.id, **fields))
        else:
            desk.act("Add an event", lambda tx: add_reminder(tx, **fields))
        done(day if start == first else start)

    fields = [
        Typed("text", "What happens"),
        *date.fields,
        Choice("unit", "Repeats", UNITS),
        whole_field("every", "Every"),
        whole_field("times", "Times in all", placeholder="For ever"),
        Notes("notes", "Notes, for you alone"),
        Tick("known", "The players hear of it, in their packets' news"),
    ]
    values = (reminder.model_dump() if reminder else {"every": 1}) | date.shown
    title, verb = ("Change an event", "Apply") if reminder else ("Add an event", "Add")
    form = ask(parent, title, verb, fields, submit, values, across=3, wide=("text", "known"))

    def enable() -> None:
        unit = form.fields["unit"].value()
        form.set_hint("every", f"So many {unit}s." if unit else "")
        for key in ("every", "times"):
            form.fields[key].widget.setEnabled(bool(unit))

    form.typing.connect(enable)
    enable()
