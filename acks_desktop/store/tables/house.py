"""A campaign's house rules, and the judge's own events."""

from sqlmodel import Field

from acks_desktop.store.tables.row import Row, json_column, refers_to, table_args


class HousePack(Row, table=True):
    """A pack that has been added."""

    __table_args__ = table_args()

    name: str
    about: str = ""
    entries: list[list[str]] = json_column(list)  # the kind and name of each monster, item and terrain that it brought


class HouseRule(Row, table=True):
    """A difference from the book."""

    __table_args__ = table_args(value="json_valid(value)")

    key: str = Field(unique=True)  # such as domains.towns.upkeep
    value: str  # as JSON; null removes the book's
    pack_id: int | None = refers_to("housepack", optional=True)


class Reminder(Row, table=True):
    """It falls on its first day, and then again after `every` so many of its unit."""

    __table_args__ = table_args(every="every > 0", unit="unit IN ('', 'day', 'week', 'month', 'year')")

    text: str
    notes: str = ""
    first_day: int
    unit: str = ""  # empty if it does not repeat
    every: int = 1
    times: int | None = None  # in all, if it ever stops
    known: bool = False  # to the players, in whose news it then appears
    due_day: int | None = None  # the next that is after today
