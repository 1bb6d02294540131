"""Building work, and those whom it draws."""

from typing import Any

from acks_desktop.store.tables.row import Row, json_column, owned_by, refers_to, table_args


class Works(Row, table=True):
    """A plan for a stronghold or an addition to one. Its figures are fixed when building begins.

    While it is building, `days_done` is as of `since_day`.
    """

    __table_args__ = table_args(
        state="state IN ('plan', 'building', 'paused', 'finished', 'lost')",
        building="(state = 'building') = (since_day IS NOT NULL)",
        progress="days_done BETWEEN 0 AND paid_days AND paid_days <= days",
    )

    domain_id: int = owned_by("domain")
    builder_id: int | None = refers_to("character")
    name: str
    parts: dict[str, int] = json_column(dict)
    buried: dict[str, int] = json_column(dict)
    other: int = 0
    hurry: int = 0
    favored: bool = False
    builder_pays: bool = False  # or else the domain does
    state: str = "plan"
    value: int = 0
    cost: int = 0
    days: int = 0
    days_done: int = 0
    paid_days: int = 0
    since_day: int | None = None
    xp: int = 0  # to be earned; once it is finished, what the builder was given
    lost_with: int = 0  # the whole stronghold's value when the builder lost it


class Wave(Row, table=True):
    """Settlers and followers on their way. They wait for a day of the work, or else for a date."""

    __table_args__ = table_args(waiting="(works_id IS NULL) != (due_day IS NULL)")

    domain_id: int = owned_by("domain")
    leader_id: int | None = refers_to("character")
    works_id: int | None = owned_by("works", optional=True)
    work_day: int = 0
    due_day: int | None = None
    families: int = 0
    troops: list[Any] = json_column(list)  # each is a kind, race, name and number
    leaders: list[int] = json_column(list)  # their levels
