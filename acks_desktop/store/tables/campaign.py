"""The campaign's settings, and the decisions that wait for the judge."""

from typing import Any

from acks_desktop.store.tables.row import Row, json_column, table_args


class Settings(Row, table=True):
    """The one row that describes the campaign."""

    __table_args__ = table_args(single="id = 1", today="today >= 0")

    title: str = ""
    system: str
    seed: int
    today: int = 0
    open_month: int = 0  # the number of the first month that has not been closed
    calendar: dict[str, Any] = json_column(dict)
    free_rolls: int = 0  # keys the rolls that have no subject of their own
    counts_ammunition: bool = True
    counts_service: bool = False  # until the clock first moves, whoever is on a payroll has served all month


class Decision(Row, table=True):
    """A choice that waits for the judge, and takes its default on the due day."""

    __table_args__ = table_args()

    kind: str
    question: str
    subject_id: int
    due_day: int


class FurtherOptions(Row, table=True):
    """Which of the rules are in force. A campaign without this row has these defaults."""

    __table_args__ = table_args(single="id = 1")

    aging: bool = True
    slavery: bool = False
    frontier: bool = False
