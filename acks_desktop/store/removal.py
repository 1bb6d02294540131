"""Removing rows, and letting go of them wherever they are referred to, by the policy on each reference.

It is done in ordinary SQL, since ON DELETE CASCADE slips past the undo triggers.
"""

import json
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cache
from sqlite3 import Connection
from typing import NamedTuple

from sqlalchemy import inspect
from sqlmodel import Session

from acks_desktop.core.errors import Refusal
from acks_desktop.store.selects import in_session
from acks_desktop.store.tables import table_classes
from acks_desktop.store.tables.row import Fate, Policy, Row

Hook = Callable[[type[Row], Sequence[int]], None]
_LISTED = "IN (SELECT value FROM json_each(?))"


class Reference(NamedTuple):
    table: type[Row]
    column: str
    target: type[Row]
    policy: Policy


@cache
def references() -> list[Reference]:
    tables = table_classes()
    return [
        Reference(table, name, tables[each.target], each.policy)
        for _, table in sorted(tables.items())
        for name, each in table.__references__.items()
    ]


@cache
def _references_to() -> dict[type[Row], list[Reference]]:
    found = defaultdict(list)
    for reference in references():
        found[reference.target].append(reference)
    return found


@cache
def _belongings_of(table: type[Row]) -> list[Reference]:
    return [each for each in references() if each.table is table and each.policy.is_owner]


class Removal:
    """`before` is called while the rows are still whole, and `after` once they have gone."""

    def __init__(self, db: Connection, session: Session, before: Hook, after: Hook) -> None:
        self._db = db
        self._session = session
        self._before = before
        self._after = after

    def remove(self, table: type[Row], ids: Sequence[int]) -> None:
        if not ids:
            return
        listed = json.dumps(list(ids))
        self._before(table, ids)
        for reference in _references_to()[table]:
            self._let_go(reference, listed)
        belongings = [
            (each.target, self._select(each.column, table, f"id {_LISTED}", listed)) for each in _belongings_of(table)
        ]
        self._release(table, ids)
        self._db.execute(f'DELETE FROM "{table.__tablename__}" WHERE id {_LISTED}', (listed,))
        for owned, owned_ids in belongings:
            self.remove(owned, owned_ids)
        self._after(table, ids)

    def _select(self, column: str, table: type[Row], condition: str, listed: str) -> list[int]:
        self._session.flush()
        query = f'SELECT {column} FROM "{table.__tablename__}" WHERE {condition} ORDER BY id'
        return [value for (value,) in self._db.execute(query, (listed,))]

    def _let_go(self, reference: Reference, listed: str) -> None:
        table, column, target, policy = reference
        refers = f"{column} {_LISTED}"
        if not (ids := self._select("id", table, refers, listed)):
            return
        if policy.fate is Fate.REFUSED:
            raise Refusal(f"That {target.__name__.lower()} cannot be removed while a {table.__name__.lower()} has it.")
        if policy.fate is Fate.REMOVED:
            self.remove(table, ids)
            return
        if policy.other_keeper:
            self.remove(table, self._select("id", table, f"{refers} AND {policy.other_keeper} IS NULL", listed))
        values = {column: None, **dict(policy.resets)}
        settings = ", ".join(f'"{name}" = ?' for name in values)
        self._db.execute(f'UPDATE "{table.__tablename__}" SET {settings} WHERE {refers}', (*values.values(), listed))
        for row in self._held(table, ids):
            self._session.expire(row, list(values))

    def _held(self, table: type[Row], ids: Sequence[int]) -> list[Row]:
        return [row for row_id in ids if (row := in_session(self._session, table, row_id)) is not None]

    def _release(self, table: type[Row], ids: Sequence[int]) -> None:
        """An object that a caller still holds keeps its last values."""
        self._session.flush()
        for row in self._held(table, ids):
            if inspect(row, raiseerr=True).expired_attributes:
                self._session.refresh(row)
            self._session.expunge(row)
