"""A connection that knows which tables it may have changed, and when."""

import re
import sqlite3
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

_WRITTEN = re.compile(r"""\b(?:UPDATE(?: OR \w+)?|DELETE\s+FROM|INTO)\s+\W?(?:main\W+)?(\w+)""", re.IGNORECASE)


@lru_cache(1000)
def _tables_written_by(sql: str) -> list[str]:
    return [name.lower() for name in _WRITTEN.findall(sql)]


class NotingConnection(sqlite3.Connection):
    """Time is counted in writes. A change that it cannot account for, such as a cursor's, counts against any table."""

    def __init__(self, *given: Any, **named: Any) -> None:
        super().__init__(*given, **named)
        self.now = 0
        self._written_at: dict[str, int] = {}
        self._any_written_at = 0
        self._accounted_for = 0

    def execute(self, sql: str, values: Any = (), /) -> sqlite3.Cursor:
        before = self.total_changes
        cursor = super().execute(sql, values)
        if self.total_changes != before:
            self._note(_tables_written_by(sql), before)
        return cursor

    def executemany(self, sql: str, rows: Iterable[Any], /) -> sqlite3.Cursor:
        before = self.total_changes
        cursor = super().executemany(sql, rows)
        if self.total_changes != before:
            self._note(_tables_written_by(sql), before)
        return cursor

    def _note(self, tables: list[str], changes_before: int) -> None:
        self.now += 1
        for table in tables:
            self._written_at[table] = self.now
        if not tables or changes_before != self._accounted_for:
            self._any_written_at = self.now
        self._accounted_for = self.total_changes

    def note_unknown_write(self) -> None:
        """Such as another program's, or a rolling back."""
        self._note([], self.total_changes)

    def has_written(self, tables: Iterable[str], *, since: int) -> bool:
        """To any of them."""
        if self.total_changes != self._accounted_for:
            self.note_unknown_write()
        for table in tables:
            if self._written_at.get(table, 0) > since:
                return True
        return self._any_written_at > since
