"""The judge's own events."""

from acks_desktop.store.tables.row import Row, secret_rows, table_args


class Reminder(Row, table=True):
    """It falls on its first day, and then again after `every` so many of its unit."""

    __table_args__ = table_args(every="every > 0", unit="unit IN ('', 'day', 'week', 'month', 'year')")
    __secrets__ = (secret_rows("NOT known"),)

    text: str
    notes: str = ""
    first_day: int
    unit: str = ""  # empty if it does not repeat
    every: int = 1
    times: int | None = None  # in all, if it ever stops
    known: bool = False  # to the players, in whose news it then appears
    due_day: int | None = None  # the next that is after today
