"""Whether the file that is open is still the one that was opened.

SQLite does not ask: it trusts its cache for as long as the file's change counter is the same. So each write leaves a
stamp, which is a random token and the number of the file that it was made in. Another window or a command only adds
stamps after ours, in this same file. Whatever else changed it is another version.
"""

import os
import secrets
import sqlite3
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from acks_desktop.core.errors import FileLost, FileOverwritten, FileProblem

_KEPT_STAMPS = 1000
_NOT_OURS = (sqlite3.SQLITE_ERROR, sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


class Stamp(NamedTuple):
    id: int
    token: str
    inode: str


class _Status(NamedTuple):
    device: int
    inode: int
    size: int
    modified: int


def _status(file: str) -> _Status:
    found = Path(file).stat()
    return _Status(found.st_dev, found.st_ino, found.st_size, found.st_mtime_ns)


def _stamps(db: sqlite3.Connection, choice: str, *values: object) -> list[Stamp]:
    """A file has no stamps until it is first written."""
    if not db.execute("SELECT 1 FROM pragma_table_info('undo_stamp')").fetchone():
        return []
    return [Stamp(*row) for row in db.execute(f"SELECT id, token, inode FROM undo_stamp {choice}", values)]


def latest_stamp(db: sqlite3.Connection) -> Stamp | None:
    return next(iter(_stamps(db, "ORDER BY id DESC LIMIT 1")), None)


def has_stamp(db: sqlite3.Connection, stamp: Stamp) -> bool:
    return _stamps(db, "WHERE id = ?", stamp.id) == [stamp]


class Watch:
    """Over one connection to a file. `path` is what the judge calls it."""

    def __init__(self, db: sqlite3.Connection, file: str, path: Path) -> None:
        self._db = db
        self._file = file
        self._name = path.name
        self._seen = _status(file)
        self.stamp = latest_stamp(db)
        db.execute("PRAGMA cache_spill = OFF")  # so that a step leaves the file alone until it commits

    @classmethod
    def over(cls, db: sqlite3.Connection, path: Path) -> "Watch | None":
        """None for a campaign that is held in memory."""
        (file,) = db.execute("SELECT CAST(file AS BLOB) FROM pragma_database_list WHERE name = 'main'").fetchone()
        return cls(db, os.fsdecode(file), path) if file else None

    @property
    def size(self) -> int:
        return self._seen.size

    def _status_now(self) -> _Status:
        try:
            status = _status(self._file)
        except OSError:
            raise FileLost(f"{self._name} was moved, renamed or deleted while it was open.") from None
        if (status.device, status.inode) != (self._seen.device, self._seen.inode):
            raise FileLost(f"{self._name} was replaced by another file while it was open.")
        return status

    def check(self, *, thoroughly: bool = False) -> None:
        """Raises `FileLost`. A file's time is coarse and can be set, so only a thorough check will do for a write."""
        status = self._status_now()
        if status == self._seen and not thoroughly:
            return
        self._db.execute("PRAGMA shrink_memory")  # which empties the cache
        if not self._follows_on(is_touched=status != self._seen):
            self._seen = self._seen._replace(modified=-1)  # so that the next check fails too, however quick
            raise FileOverwritten(f"Another version was copied over {self._name} while it was open.")
        self._seen = status

    def _follows_on(self, *, is_touched: bool) -> bool:
        try:
            stamps = _stamps(self._db, "WHERE id >= ? ORDER BY id", self.stamp.id if self.stamp else 0)
        except UnicodeDecodeError:
            return False
        except sqlite3.DatabaseError as error:
            if error.sqlite_errorcode & 0xFF not in _NOT_OURS:
                raise
            return False
        if self.stamp and self.stamp not in stamps:
            return False
        if not stamps:
            return not is_touched
        if any(each.inode != str(self._seen.inode) for each in stamps if each != self.stamp):
            return False
        self.stamp = stamps[-1]
        return True

    def commit(self) -> None:
        """Stamp and commit the open transaction, which must have begun with a thorough check."""
        db = self._db
        stamp = Stamp(self.stamp.id + 1 if self.stamp else 1, secrets.token_hex(8), str(self._seen.inode))
        if self.stamp is None:
            db.execute("CREATE TABLE IF NOT EXISTS undo_stamp (id INTEGER PRIMARY KEY, token TEXT, inode TEXT)")
        db.execute("INSERT INTO undo_stamp VALUES (?, ?, ?)", stamp)
        db.execute("DELETE FROM undo_stamp WHERE id <= ?", (stamp.id - _KEPT_STAMPS,))
        if self._status_now() != self._seen:
            raise FileProblem(f"Another program wrote to {self._name} during the step. Nothing was changed.")
        db.commit()
        self.stamp = stamp
        with suppress(FileLost):  # which the next check finds
            self._seen = self._status_now()
