"""Plain SQL that is made from the names of a table's columns, and the values that it takes."""

import json
from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from acks_desktop.store.tables.row import Row


@cache
def ids_where(table: str, *columns: str) -> str:
    conditions = " AND ".join(f"[{name}] IS ?" for name in columns)
    return f"SELECT id FROM [{table}] WHERE {conditions or 1} ORDER BY id"


@cache
def insertion(table: str, *columns: str) -> str:
    names = ", ".join(f"[{name}]" for name in columns)
    return f"INSERT INTO [{table}] ({names}) VALUES ({', '.join('?' * len(columns))})"


@cache
def update_by_id(table: str, *columns: str) -> str:
    settings = ", ".join(f"[{name}] = ?" for name in columns)
    return f"UPDATE [{table}] SET {settings} WHERE id = ?"


@cache
def update_from_json(table: str, *columns: str) -> str:
    """It takes an object with the new values of each id."""
    settings = ", ".join(f"[{name}] = json_extract(given.value, '$.{name}')" for name in columns)
    return f"UPDATE [{table}] SET {settings} FROM json_each(?) AS given WHERE [{table}].id = given.key + 0"


def stored(value: object) -> object:
    return json.dumps(value) if isinstance(value, list | dict) else value


@cache
def stored_defaults(table: type["Row"]) -> dict[str, object]:
    return {name: stored(value) for name, value in table.defaults().items()}
