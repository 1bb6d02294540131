"""SQLModel over a connection. Importing it takes longer than all the rest of a start, so it waits until it is used."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache, lru_cache
from sqlite3 import Connection
from typing import TYPE_CHECKING, Any, TypeVar

from acks_desktop.store.answers import Answers
from acks_desktop.store.undo import game_tables
from acks_desktop.store.writes import NotingConnection

if TYPE_CHECKING:
    from sqlalchemy import Engine
    from sqlmodel import Session

    from acks_desktop.store.saving import RowSession
    from acks_desktop.store.tables.row import Row

R = TypeVar("R", bound="Row")
_MOST_UNSAVED = 20  # rows, each of which is looked at before every query
_WORD = re.compile(r"\w+")
_ALTERING = re.compile(r"\b(?:UPDATE(?: OR \w+)?|DELETE FROM)\s+\W?(\w+)", re.IGNORECASE)
_compiled: dict[Any, Any] = {}


@cache
def _model_engine() -> "Engine":
    """It leaves rolling back to `transaction`, or a first connection would undo one that has already begun."""
    from sqlalchemy import NullPool, create_engine

    engine = create_engine("sqlite://", poolclass=NullPool, skip_autocommit_rollback=True)
    engine.connect().close()  # which tells the dialect what this SQLite can do
    return engine


def engine_over(db: Connection) -> "Engine":
    """Statements are compiled for a dialect, so every engine has the same one."""
    from sqlalchemy import Engine, StaticPool

    model = _model_engine()
    pool = StaticPool(lambda: db, dialect=model.dialect, reset_on_return=None)  # type: ignore[arg-type]
    return Engine(pool, model.dialect, model.url, execution_options={"compiled_cache": _compiled})


@lru_cache(1000)
def _words(sql: str) -> frozenset[str]:
    return frozenset(_WORD.findall(sql.lower()))


@lru_cache(1000)
def _table_altered_by(sql: str) -> str | None:
    """None if it can only add rows."""
    found = _ALTERING.search(sql)
    return found and found[1].lower()


class Sessions:
    """One for each transaction on a connection, begun only if that asks for a row as an object."""

    def __init__(self, db: NotingConnection) -> None:
        self._db = db
        self.tables = frozenset(game_tables(db))
        self.answers = Answers(db, self.tables_read_by)
        self._engine: Engine | None = None
        self._will_write = False
        self._is_saved = False
        self.begun: RowSession | None = None
        self._for_players: list[Session] = []

    @contextmanager
    def for_transaction(self, *, write: bool) -> Iterator[None]:
        self._will_write = write
        try:
            yield
        finally:
            if write and not self._is_saved:
                self._db.note_unknown_write()
            self._is_saved = False
            while self._for_players:
                self._for_players.pop().close()
            if self.begun:
                self.begun.close()
                self.begun = None

    def note_saved(self, handed_on: Iterable["Row"]) -> None:
        """Once a step is committed. What follows need not read again those of its objects that are still true."""
        self._is_saved = True
        whole = (row for row in handed_on if not (row.is_stale or row.__read_on_use__))
        self.answers.keep_saved(row for row in whole if row in self.current())

    def held(self, table: type[R], row_id: int) -> R | None:
        """If it has been read as an object, and need not be read again."""
        row: Any = self.begun.identity_map.get((table, (row_id,), None)) if self.begun else None
        if row is None and (row := self.answers.saved(table, row_id)) and self._will_write:
            row = self.current().hold_a_copy(row)  # a screen may have the first, and this step may yet be rolled back
        return None if row is None or row.is_stale else row

    def current(self) -> "RowSession":
        if self.begun is None:
            from acks_desktop.store.saving import RowSession

            self._engine = self._engine or engine_over(self._db)
            self.begun = RowSession(self._engine, self._db)
        return self.begun

    def for_players(self) -> "Session":
        """Another, which reads no secrets, and so must share no objects with the first."""
        from sqlalchemy import event
        from sqlmodel import Session

        from acks_desktop.store.secrecy import without_secrets

        def censor(_db: object, _cursor: object, query: str, values: object, *_: object) -> tuple[str, object]:
            return without_secrets(query), values

        self._engine = self._engine or engine_over(self._db)
        engine = self._engine.execution_options()
        event.listen(engine, "before_cursor_execute", censor, retval=True)
        self._for_players.append(Session(engine))
        return self._for_players[-1]

    def tables_read_by(self, sql: str) -> frozenset[str]:
        """With any whose name merely comes up in it."""
        _, _, sources = sql.lower().partition("from")
        return self.tables.intersection(_WORD.findall(sources))

    def flush(self) -> None:
        if self.begun and self.begun.identity_map.check_modified():
            self.begun.flush()

    def flush_for(self, sql: str) -> None:
        """Before a statement. Changed rows can wait, unless it names the table of one or deletes what they refer to."""
        if self.begun is None or not self._will_write or not self.begun.identity_map.check_modified():
            return
        changed = self.begun.dirty
        words = _words(sql)
        if len(changed) > _MOST_UNSAVED or "delete" in words:
            self.begun.flush()
        elif named := [row for row in changed if row.__tablename__ in words]:
            self.begun.flush(named)

    def expire_for(self, sql: str) -> None:
        """After a write, so that the rows of the table that it altered are read again."""
        if self.begun and (altered := _table_altered_by(sql)):
            for state in self.begun.identity_map.all_states():
                if state.class_.__tablename__ == altered and not state.expired and (row := state.object) is not None:
                    self.begun.expire(row)
