"""What a query is given: the open file, the rules and the date.

SQLModel and NumPy are imported by the methods that use them, so that plain SQL can be read without either.
"""

from __future__ import annotations

import json
from collections import deque
from collections.abc import Iterable, Iterator, Set
from contextlib import contextmanager
from copy import copy
from functools import cached_property, lru_cache
from sqlite3 import Connection
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from acks_desktop.core.calendar import Calendar
from acks_desktop.core.errors import Refusal
from acks_desktop.rules.rulebook import Rulebook
from acks_desktop.store.sessions import Sessions
from acks_desktop.store.statements import ids_where

if TYPE_CHECKING:
    from sqlmodel import Session

    from acks_desktop.store.tables.row import Row

_ROWS_HELD = 1000  # the session forgets a row that nothing holds, and would read it again
R = TypeVar("R", bound="Row")


class SettingsSeen(NamedTuple):
    """The row of `Settings`, which a step changes by `tx.change_settings`."""

    title: str
    system: str
    seed: int
    today: int
    open_month: int
    counts_ammunition: bool
    counts_service: bool


@lru_cache(8)
def _calendar_in(stored: str) -> Calendar:
    return Calendar.model_validate(json.loads(stored))


class View:
    """One consistent reading of the campaign. Keep it short: an open read blocks other writers."""

    for_players = False  # for what no column holds, such as the fog on a map or a henchman's worked-out morale

    def __init__(self, db: Connection, sessions: Sessions, book: Rulebook) -> None:
        self.db = db
        self._sessions = sessions
        self.book = book
        self._lately: deque[Row] = deque(maxlen=_ROWS_HELD)
        self._noting: list[set[str]] = []

    @property
    def session(self) -> Session:
        return self._sessions.current()

    @cached_property
    def settings(self) -> SettingsSeen:
        (row,) = self.rows(f"SELECT {', '.join(SettingsSeen._fields)} FROM settings")
        *plain, counts_ammunition, counts_service = row
        return SettingsSeen._make([*plain, bool(counts_ammunition), bool(counts_service)])

    @cached_property
    def calendar(self) -> Calendar:
        return _calendar_in(self.value("SELECT calendar FROM settings"))

    @property
    def today(self) -> int:
        return self.settings.today

    def as_players_see_it(self) -> View:
        self._sessions.flush()
        seen = PlayersView(self.db, self._sessions, self.book)
        seen._noting = self._noting
        return seen

    def for_copy(self, *, players: bool) -> View:
        """What the players' copy of something is made from, or else the judge's."""
        return self.as_players_see_it() if players else self

    def under(self, book: Rulebook) -> View:
        """The same campaign, read by other rules."""
        seen = copy(self)
        seen.book = book
        return seen

    @contextmanager
    def noting(self, tables: set[str]) -> Iterator[None]:
        """Add to `tables` each one that is read meanwhile.

        SQLite's authorizer could say exactly, but setting one has every statement compiled again.
        """
        self._noting.append(tables)
        self.db.set_trace_callback(self._note_query)
        try:
            yield
        finally:
            self._noting.pop()
            if not self._noting:
                self.db.set_trace_callback(None)

    def _note_query(self, sql: str) -> None:
        self.note_tables(self._sessions.tables_read_by(sql))

    def note_tables(self, read: Set[str]) -> None:
        for tables in self._noting:
            tables |= read

    def forget_settings(self) -> None:
        """So that they are read again if they are wanted, and noted."""
        for name in ("settings", "calendar"):
            vars(self).pop(name, None)

    def get(self, table: type[R], row_id: int) -> R:
        row = self.find(table, row_id)
        if row is None:
            raise Refusal(f"That {table.__name__.lower()} no longer exists.")
        return row

    def find(self, table: type[R], row_id: int) -> R | None:
        if self._noting:
            self.note_tables({table.__tablename__})
        return self.held(table, row_id) or self.many(table, (row_id,)).get(row_id)

    def held(self, table: type[R], row_id: int) -> R | None:
        return self._sessions.held(table, row_id)

    def all(self, table: type[R], **equal: Any) -> list[R]:
        """The rows whose columns have these values, oldest first."""
        found = self.rows(ids_where(table.__tablename__, *equal), *equal.values())
        return list(self.many(table, [row_id for (row_id,) in found]).values())

    def first(self, table: type[R], **equal: Any) -> R | None:
        row_id = self.value(f"{ids_where(table.__tablename__, *equal)} LIMIT 1", *equal.values())
        return None if row_id is None else self.find(table, row_id)

    def many(self, table: type[R], ids: Iterable[int]) -> dict[int, R]:
        """By id, oldest first, in one query. `get` then finds these rows without another."""
        from acks_desktop.store.selects import listed

        wanted = sorted(set(ids))
        if not wanted:
            return {}
        self.note_tables({table.__tablename__})
        found = {row_id: row for row_id in wanted if (row := self.held(table, row_id))}
        if unread := [row_id for row_id in wanted if row_id not in found]:
            self._sessions.flush_for(table.__tablename__)
            read = listed(self.session, table, unread)
            self._lately.extend(read.values())
            found |= read
        return {row_id: found[row_id] for row_id in wanted if row_id in found}

    def rows(self, sql: str, *values: object) -> list[Any]:
        """Plain tuples, for work on more rows than ORM objects can bear."""
        self._sessions.flush_for(sql)
        return self.db.execute(sql, values).fetchall()

    def rows_again(self, sql: str, *values: object) -> list[Any]:
        """The same, for a query of the game's tables that is made at every key, though they seldom change."""
        self._sessions.flush_for(sql)
        answer = self._sessions.answers.to(sql, values)
        if self._noting:
            self.note_tables(answer.tables)
        return list(answer.rows)

    def value(self, sql: str, *values: object) -> Any:
        rows = self.rows(sql, *values)
        return rows[0][0] if rows else None


class RememberingView(View):
    """For asking the same things again and again."""

    rows = View.rows_again


class PlayersView(View):
    """Whatever is read through it, as objects or in SQL, lacks the secrets that the tables declare."""

    for_players = True

    @cached_property
    def session(self) -> Session:
        return self._sessions.for_players()

    def as_players_see_it(self) -> View:
        return self

    def held(self, table: type[R], row_id: int) -> R | None:
        from acks_desktop.store.selects import in_session

        return in_session(self.session, table, row_id)

    def rows(self, sql: str, *values: object) -> list[Any]:
        from acks_desktop.store.secrecy import without_secrets

        return super().rows(without_secrets(sql), *values)

    rows_again = rows
