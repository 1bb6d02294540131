"""SQLModel over a connection. Importing it takes longer than all the rest of a start, so it waits until it is used."""

from collections.abc import Iterator
from contextlib import contextmanager
from sqlite3 import Connection
from typing import TYPE_CHECKING

from acks_desktop.store.tables import every_table

if TYPE_CHECKING:
    from sqlalchemy import Engine
    from sqlmodel import Session


def engine_over(db: Connection) -> "Engine":
    """It leaves rolling back to `transaction`, or its first connection would undo one that has already begun."""
    from sqlalchemy import StaticPool, create_engine

    return create_engine(
        "sqlite://", creator=lambda: db, poolclass=StaticPool, pool_reset_on_return=None, skip_autocommit_rollback=True
    )


class Sessions:
    """One for each transaction on a connection, begun only if that asks for a row as an object."""

    def __init__(self, db: Connection) -> None:
        self._db = db
        self._engine: Engine | None = None
        self._will_write = False
        self.begun: Session | None = None
        self._for_players: list[Session] = []

    @contextmanager
    def for_transaction(self, *, write: bool) -> Iterator[None]:
        self._will_write = write
        try:
            yield
        finally:
            while self._for_players:
                self._for_players.pop().close()
            if self.begun:
                self.begun.close()
                self.begun = None

    def current(self) -> "Session":
        if self.begun is None:
            from sqlmodel import Session

            if self._will_write:
                every_table()  # a flush follows the foreign keys
            self._engine = self._engine or engine_over(self._db)
            self.begun = Session(self._engine, expire_on_commit=False)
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

    def flush(self) -> None:
        if self.begun:
            self.begun.flush()
