"""The judge's own additions to the Library."""

from typing import Any

from acks_desktop.store.tables.row import Row, json_column, table_args


class Invention(Row, table=True):
    """A monster or magic item. One that is retired is in no list, but what already refers to it still finds it."""

    __table_args__ = table_args(kind="kind IN ('monster', 'item')")

    kind: str
    fields: dict[str, Any] = json_column(dict)
    retired: bool = False
