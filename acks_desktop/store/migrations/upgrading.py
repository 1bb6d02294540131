"""Running the revisions, so that none of them need remember what SQLite forgets when a table is rebuilt."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

from alembic import command
from alembic.config import Config
from sqlalchemy import Connection, Table, event

from acks_desktop.store import migrations, undo
from acks_desktop.store.connection import transaction
from acks_desktop.store.sessions import engine_over

_REBUILDING = "_alembic_tmp_"  # starts the name of a table's new form, until the old one is dropped


def configuration(connection: Connection) -> Config:
    config = Config()
    config.set_main_option("script_location", str(migrations.FOLDER).replace("%", "%%"))
    config.attributes["connection"] = connection
    return config


def upgrade(db: sqlite3.Connection, revision: str = "head") -> None:
    """All in one transaction, so that a failure of any kind leaves the old format.

    The undo history is dropped. Its rows have the old format's meaning, and a revision converts only the live ones.
    """
    db.execute("PRAGMA foreign_keys = OFF")  # a batch alter drops its table
    try:
        with engine_over(db).connect() as connection, transaction(db, write=True), _keeping_ids(db):
            if migrations.revision_of(db) == migrations.revisions()[-1]:
                return  # another program has just done it
            connection.begin()  # so that Alembic leaves the commit to us
            already_broken = _broken_link(db)  # which must not lock the judge out: `acks check` reports it
            undo.remove(db)
            command.upgrade(configuration(connection), revision)
            undo.install(db)
            if not already_broken and (link := _broken_link(db)):
                raise RuntimeError(f"A revision left row {link[1]} of {link[0]} referring to a missing {link[2]}.")
            db.commit()
    finally:
        db.execute("PRAGMA foreign_keys = ON")


def _broken_link(db: sqlite3.Connection) -> tuple[str, int, str, int] | None:
    links = db.execute("PRAGMA foreign_key_check").fetchall()
    return links[0] if links else None


@contextmanager
def _keeping_ids(db: sqlite3.Connection) -> Iterator[None]:
    """Ids key the dice and the Journal's links, so they are never reused.

    Every table that a revision makes or rebuilds gets AUTOINCREMENT, and a rebuilt one inherits its counter before its
    rows are copied. Left to itself, the counter would fall to the highest id that survives.
    """

    def count_ids(table: Table, *_: object, **__: object) -> None:
        if table.primary_key.columns.keys() == ["id"]:
            table.dialect_options["sqlite"]["autoincrement"] = True

    def inherit_counter(table: Table, *_: object, **__: object) -> None:
        if table.name.startswith(_REBUILDING):
            copy = "INSERT INTO sqlite_sequence SELECT ?, seq FROM sqlite_sequence WHERE name = ?"
            db.execute(copy, (table.name, table.name.removeprefix(_REBUILDING)))

    event.listen(Table, "before_create", count_ids)
    event.listen(Table, "after_create", inherit_counter)
    try:
        yield
    finally:
        event.remove(Table, "before_create", count_ids)
        event.remove(Table, "after_create", inherit_counter)
