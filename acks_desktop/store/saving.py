"""Saving rows that are objects.

The session notes what has changed. Its own flush would spend ten times as long as the writes on ordering them by
relationships, which no table has.
"""

import json
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from operator import attrgetter
from sqlite3 import Connection
from typing import Any

from sqlalchemy import Engine
from sqlalchemy.dialects import sqlite
from sqlalchemy.orm import class_mapper, make_transient_to_detached
from sqlalchemy.orm.attributes import instance_state, set_committed_value
from sqlmodel import Session

from acks_desktop.store.selects import in_session
from acks_desktop.store.statements import insertion, update_by_id, update_from_json
from acks_desktop.store.tables.row import Row


@cache
def _converters(table: type[Row]) -> dict[str, Callable[[Any], Any]]:
    """For the columns whose values SQLite does not take as they are."""
    table.be_mapped()
    dialect = sqlite.dialect()
    types = {name: column.type.dialect_impl(dialect) for name, column in class_mapper(table).columns.items()}
    return {name: convert for name, kind in types.items() if (convert := kind.bind_processor(dialect))}


def _as_stored(table: type[Row], columns: Mapping[str, object]) -> list[object]:
    converters = _converters(table)
    return [converters[name](value) if name in converters else value for name, value in columns.items()]


def insert(db: Connection, table: type[Row], columns: Mapping[str, object]) -> int:
    return db.execute(insertion(table.__tablename__, *columns), _as_stored(table, columns)).lastrowid or 0


def _update(db: Connection, table: type[Row], row_id: int, columns: Mapping[str, object]) -> None:
    db.execute(update_by_id(table.__tablename__, *columns), [*_as_stored(table, columns), row_id])


class RowSession(Session):
    def __init__(self, engine: Engine, db: Connection) -> None:
        super().__init__(engine, autoflush=False, expire_on_commit=False)
        self._db = db

    def insert(self, row: Row) -> None:
        if row in self:
            return
        values = vars(row)
        row.id = insert(self._db, type(row), {name: values.get(name) for name in row.__pydantic_fields__})
        self._hold_as_saved(row)

    def hold_a_copy(self, saved: Row) -> Row:
        row: Row = class_mapper(type(saved)).class_manager.new_instance()
        vars(row).update(vars(saved) | vars(row))
        self._hold_as_saved(row)
        return row

    def _hold_as_saved(self, row: Row) -> None:
        make_transient_to_detached(row)
        self.add(row)

    def change(self, table: type[Row], changes: Mapping[int, Mapping[str, int | str | None]]) -> None:
        """In one statement, since starting each costs more than changing a row."""
        query = update_from_json(table.__tablename__, *next(iter(changes.values())))
        self._db.execute(query, (json.dumps(changes),))
        for row_id, columns in changes.items():
            if row := in_session(self, table, row_id):
                for name, value in columns.items():
                    set_committed_value(row, name, value)

    def flush(self, objects: Sequence[Any] | None = None) -> None:
        for row in sorted(self.dirty if objects is None else objects, key=attrgetter("__tablename__", "id")):
            values = vars(row)
            state = instance_state(row)
            if changes := {name: values[name] for name, old in state.committed_state.items() if values[name] != old}:
                _update(self._db, type(row), row.id, changes)
            state._commit_all(values, self.identity_map)  # as the session's own flush ends
