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

    @contextmanager
    def for_transaction(self, *, write: bool) -> Iterator[None]:
        self._will_write = write
        try:
            yield
        finally:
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

    def flush(self) -> None:
        if self.begun:
            self.begun.flush()
