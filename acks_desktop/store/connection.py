"""A connection to a campaign file, and SQLite's failures in plain words."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path, PurePath

from acks_desktop.core.errors import DamagedFile, FileProblem
from acks_desktop.store.writes import NotingConnection

BUSY_SECONDS = 15
_KEPT_COMPILED = 1000  # statements; a month uses more than the usual 128
_SETTINGS = ("foreign_keys = ON", "synchronous = FULL", "fullfsync = ON", "cache_size = -65536", "temp_store = MEMORY")

_PROBLEMS = {
    sqlite3.SQLITE_FULL: "could not be saved, because the disk is full",
    sqlite3.SQLITE_IOERR: "could not be read or saved: the disk is full, failing or unplugged",
    sqlite3.SQLITE_READONLY: "is read-only, or its folder is, or it was moved while open",
    sqlite3.SQLITE_CANTOPEN: (
        "could not be opened or saved: check that its folder can be written to and the disk is not full"
    ),
    sqlite3.SQLITE_PERM: "could not be opened: permission denied",
    sqlite3.SQLITE_BUSY: "is being used by another program; try again in a moment",
}


def damaged(path: Path, cause: str) -> DamagedFile:
    advice = "To go back to a backup, use Restore in the File menu, or `acks restore`."
    return DamagedFile(f"{path.name} is damaged ({cause}). It has been left as it is. {advice}")


@contextmanager
def plain_errors(path: Path) -> Iterator[None]:
    """Turn a fault of the disk or the file into a refusal. Any other error is a bug, and passes through."""
    try:
        yield
    except Exception as raised:
        error = getattr(raised, "orig", raised)  # SQLAlchemy wraps it
        if not isinstance(error, sqlite3.Error):
            raise
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
            raise damaged(path, str(error)) from None
        if str(error).startswith("Could not decode to UTF-8"):  # Python's own complaint, which has no code
            raise damaged(path, "some of its text is garbled") from None
        if code in _PROBLEMS:
            raise FileProblem(f"{path.name} {_PROBLEMS[code]}. Nothing was changed.") from None
        raise


@contextmanager
def reading_the_schema(path: Path) -> Iterator[None]:
    """Around SQL that any sound campaign accepts. Python cannot decode a complaint that quotes garbled bytes."""
    try:
        yield
    except (UnicodeDecodeError, sqlite3.OperationalError) as error:
        if getattr(error, "sqlite_errorcode", sqlite3.SQLITE_ERROR) != sqlite3.SQLITE_ERROR:
            raise
        raise damaged(path, "its list of tables cannot be read") from None


def address_of(path: PurePath) -> str:
    """An absolute path as SQLite's URI. It wants a Windows share's host as part of the path."""
    address = path.as_uri()
    if address.startswith("file:///"):
        return address
    return address.replace("file://", "file:////", 1)


def connect(path: Path, *, read_only: bool = False) -> NotingConnection:
    """The default rollback journal is deliberate: with WAL, a copy of the one file can be silently out of date."""
    address = f"{address_of(path.absolute())}?mode={'ro' if read_only else 'rw'}"
    db = sqlite3.connect(
        address,
        factory=NotingConnection,
        uri=True,
        timeout=BUSY_SECONDS,
        isolation_level=None,
        check_same_thread=False,
        cached_statements=_KEPT_COMPILED,
    )
    try:
        with reading_the_schema(path):
            for setting in _SETTINGS:
                db.execute(f"PRAGMA {setting}")
    except BaseException:
        db.close()
        raise
    return db


def copy_in_memory(db: sqlite3.Connection) -> NotingConnection:
    copy = sqlite3.connect(":memory:", factory=NotingConnection, isolation_level=None, check_same_thread=False)
    db.backup(copy)
    return copy


@contextmanager
def transaction(db: sqlite3.Connection, *, write: bool) -> Iterator[None]:
    """Rolls back whatever the block has not committed."""
    db.execute("BEGIN IMMEDIATE" if write else "BEGIN")
    try:
        yield
    finally:
        with suppress(sqlite3.OperationalError):  # after a disk fault, the next opening finishes the rollback
            db.rollback()
