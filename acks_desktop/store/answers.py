"""The rows that some queries last gave, kept until a table that they name is changed."""

from collections.abc import Collection
from sqlite3 import Connection
from typing import Any, NamedTuple

_MOST = 100


class _Answer(NamedTuple):
    rows: list[Any]
    tables: frozenset[str]


class Answers:
    """They are of the file as it was last saved, so a step can use them only until it writes."""

    def __init__(self, db: Connection) -> None:
        self._db = db
        self._kept: dict[tuple[str, tuple[object, ...]], _Answer] = {}
        self._version = 0
        self._changes = 0

    def begin(self) -> None:
        """In a transaction that has read something, and changed none of the game's tables."""
        (version,) = self._db.execute("PRAGMA data_version").fetchone()
        if version != self._version:  # another program has written
            self._kept.clear()
        self._version = version
        self._changes = self._db.total_changes

    def forget(self, tables: Collection[str]) -> None:
        self._kept = {key: each for key, each in self._kept.items() if each.tables.isdisjoint(tables)}

    def to(self, sql: str, values: tuple[object, ...], tables: frozenset[str]) -> list[Any]:
        if self._db.total_changes != self._changes:
            return self._db.execute(sql, values).fetchall()
        answer = self._kept.pop((sql, values), None) or _Answer(self._db.execute(sql, values).fetchall(), tables)
        self._kept[sql, values] = answer
        if len(self._kept) > _MOST:
            del self._kept[next(iter(self._kept))]
        return list(answer.rows)
