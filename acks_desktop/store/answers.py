"""What was last read, kept until a table that it came from is changed."""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, NamedTuple

from acks_desktop.store.writes import NotingConnection

if TYPE_CHECKING:
    from acks_desktop.store.tables.row import Row

_MOST = 500


class Answer(NamedTuple):
    rows: list[Any]
    tables: frozenset[str]
    read_at: int


class Answers:
    def __init__(self, db: NotingConnection, tables_read_by: Callable[[str], frozenset[str]]) -> None:
        self._db = db
        self._tables_read_by = tables_read_by
        self._kept: dict[tuple[str, tuple[object, ...]], Answer] = {}
        self._version = 0
        self._saved: dict[tuple[type[Row], int], Row] = {}
        self._saved_at = 0

    def begin(self) -> None:
        """In a transaction that has read something."""
        (version,) = self._db.execute("PRAGMA data_version").fetchone()
        if version != self._version:  # another program has written
            self._db.note_unknown_write()
        self._version = version

    def to(self, sql: str, values: tuple[object, ...]) -> Answer:
        answer = self._kept.get((sql, values))
        if answer is None or self._db.has_written(answer.tables, since=answer.read_at):
            if len(self._kept) > _MOST:
                self._kept.clear()
            rows = self._db.execute(sql, values).fetchall()
            answer = self._kept[sql, values] = Answer(rows, self._tables_read_by(sql), self._db.now)
        return answer

    def keep_saved(self, rows: Iterable["Row"]) -> None:
        """Objects that are as a step has just saved them."""
        self._saved = {(type(row), row.id): row for row in rows}
        self._saved_at = self._db.now

    def saved(self, table: type["Row"], row_id: int) -> "Row | None":
        row = self._saved.get((table, row_id))
        return None if row is None or self._db.has_written([table.__tablename__], since=self._saved_at) else row
