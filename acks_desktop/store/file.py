"""Creating a campaign file, and checking one before it is opened."""

import sqlite3
from pathlib import Path

from acks_desktop.core.errors import FileProblem, NotACampaign
from acks_desktop.core.files import is_read_only
from acks_desktop.store import backups, migrations, undo
from acks_desktop.store.connection import connect, damaged, plain_errors

APPLICATION_ID = b"ACKS"
_MAGIC = b"SQLite format 3\0"


def lay_out(path: Path) -> sqlite3.Connection:
    """Make an empty file into a campaign that has no rows yet."""
    db = connect(path)
    try:
        db.execute(f"PRAGMA application_id = {int.from_bytes(APPLICATION_ID)}")
        migrations.upgrade(db)
    except BaseException:
        db.close()
        raise
    return db


def open_file(path: Path) -> tuple[sqlite3.Connection, bool]:
    """A connection to a sound campaign of the current format, and whether it is read-only."""
    _check_header(path)
    read_only = is_read_only(path)
    with plain_errors(path):
        db = connect(path, read_only=read_only)
        try:
            _check_contents(db, path, read_only)
        except BaseException:
            db.close()
            raise
    return db, read_only


def _check_header(path: Path) -> None:
    """Read by hand, so that SQLite never touches another program's database."""
    try:
        if path.exists() and not path.is_file():
            raise FileProblem(f"{path} is a folder or a device, not a campaign.")
        with path.open("rb") as file:
            header = file.read(100)
    except FileNotFoundError:
        raise NotACampaign(f"There is no campaign at {path}: the file does not exist.") from None
    except OSError as error:
        raise FileProblem(f"{path} cannot be read: {error.strerror}.") from None
    marked = header[68:72] == APPLICATION_ID
    if marked != header.startswith(_MAGIC) and (marked or len(header) < 100):
        raise damaged(path, "its header is broken")
    if not marked:
        what = (
            "empty"
            if not header
            else "another program's database"
            if header.startswith(_MAGIC)
            else "another kind of file"
        )
        raise NotACampaign(f"{path.name} is not an ACKS Desktop campaign: it is {what}.")


def _check_contents(db: sqlite3.Connection, path: Path, read_only: bool) -> None:
    try:
        (verdict,) = db.execute("PRAGMA quick_check(1)").fetchone()
    except UnicodeDecodeError:  # SQLite quotes the broken bytes in its complaint
        verdict = "its list of tables cannot be read"
    if verdict != "ok":
        raise damaged(path, verdict.splitlines()[-1])
    revision = migrations.revision_of(db)
    if revision is None:
        raise damaged(path, "it does not say which format it has")
    if revision not in migrations.REVISIONS:
        raise FileProblem(f"{path.name} was saved by a newer version of ACKS Desktop. Update the app to open it.")
    if revision != migrations.REVISIONS[-1]:
        if read_only:
            raise FileProblem(f"{path.name} is read-only, and must be upgraded to this version's format. Open a copy.")
        backups.back_up(db, path, "before an upgrade")
        migrations.upgrade(db)
    if missing := migrations.missing_tables(db) or undo.unguarded_tables(db):
        raise damaged(path, f"its {missing[0]} table is missing or incomplete")
