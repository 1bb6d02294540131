"""The file's formats, as Alembic revisions. Alembic is imported only when a file is created or upgraded."""

import sqlite3
from pathlib import Path
from typing import TYPE_CHECKING

from sqlmodel import SQLModel

from acks_desktop.core.errors import FileProblem
from acks_desktop.store import tables, undo  # noqa: F401 (importing the tables fills the metadata)
from acks_desktop.store.connection import engine_over, transaction

if TYPE_CHECKING:
    from alembic.config import Config

FOLDER = Path(__file__).parent
REVISIONS = ("0001",)  # oldest first


def revision_of(db: sqlite3.Connection) -> str | None:
    if not db.execute("SELECT 1 FROM sqlite_master WHERE name = 'alembic_version'").fetchone():
        return None
    row = db.execute("SELECT version_num FROM alembic_version").fetchone()
    return str(row[0]) if row else None


def missing_tables(db: sqlite3.Connection) -> list[str]:
    present = {name for (name,) in db.execute("SELECT name FROM sqlite_master WHERE type = 'table'")}
    return sorted({*SQLModel.metadata.tables, "undo_step", "undo_cursor"} - present)


def configuration() -> "Config":
    from alembic.config import Config

    config = Config()
    config.set_main_option("script_location", str(FOLDER).replace("%", "%%"))
    return config


def upgrade(db: sqlite3.Connection) -> None:
    """All in one transaction. The undo history is dropped, since its images have the old shape."""
    from alembic import command

    config = configuration()
    db.execute("PRAGMA foreign_keys = OFF")  # a batch alter recreates its table
    try:
        with engine_over(db).connect() as connection, transaction(db, write=True):
            connection.begin()  # so that Alembic leaves the commit to us
            undo.remove(db)
            config.attributes["connection"] = connection
            command.upgrade(config, "head")
            undo.install(db)
            if db.execute("PRAGMA foreign_key_check").fetchone():
                raise FileProblem("The campaign has broken links, so it was not upgraded. Nothing was changed.")
            db.commit()
    finally:
        db.execute("PRAGMA foreign_keys = ON")
