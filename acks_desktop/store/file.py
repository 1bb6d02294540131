"""Creating a campaign file, and checking and upgrading one as it is opened."""

import sqlite3
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from typing import NamedTuple

from acks_desktop.core.errors import DamagedFile, FileProblem, NotACampaign
from acks_desktop.core.files import is_read_only
from acks_desktop.store import backups, migrations, schema
from acks_desktop.store.connection import connect, copy_in_memory, damaged, plain_errors, reading_the_schema
from acks_desktop.store.writes import NotingConnection

APPLICATION_ID = b"ACKS"
_MAGIC = b"SQLite format 3\0"


class Opened(NamedTuple):
    db: NotingConnection
    read_only: bool
    notice: str = ""  # what the judge must be told about an upgrade


def lay_out(path: Path, inserts: str = "") -> NotingConnection:
    """Make an empty file into a campaign that has no rows but those of `inserts`."""
    db = connect(path)
    try:
        schema.create(db, migrations.revisions()[-1], inserts)
        db.execute(f"PRAGMA application_id = {int.from_bytes(APPLICATION_ID)}")
    except BaseException:
        db.close()
        raise
    return db


def open_file(path: Path) -> Opened:
    """A connection to a sound campaign of the current format."""
    _check_header(path)
    read_only = is_read_only(path)
    with plain_errors(path), ExitStack() as on_failure:
        db = connect(path, read_only=read_only)
        on_failure.callback(db.close)
        revision = _known_format(db, path)
        if revision == migrations.revisions()[-1]:
            opened = Opened(db, read_only)
        elif read_only:
            opened = _upgrade_a_copy(db)
        else:
            opened = _upgrade(db, path, revision)
        on_failure.pop_all()
    return opened


def vet(path: Path) -> None:
    """Refuses what `open_file` would, and upgrades nothing."""
    _check_header(path)
    with plain_errors(path), closing(connect(path, read_only=is_read_only(path))) as db:
        _known_format(db, path)


def _known_format(db: sqlite3.Connection, path: Path) -> str:
    revision = check_contents(db, path)
    if revision not in migrations.revisions():
        raise FileProblem(f"{path.name} was saved by a newer version of ACKS Desktop. Update the app to open it.")
    return revision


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
        if not header:
            what = "empty"
        elif header.startswith(_MAGIC):
            what = "another program's database"
        else:
            what = "another kind of file"
        raise NotACampaign(f"{path.name} is not an ACKS Desktop campaign: it is {what}.")


def check_contents(db: sqlite3.Connection, path: Path) -> str:
    """Gives the file's format, or refuses it as damaged."""
    with reading_the_schema(path):
        (verdict,) = db.execute("PRAGMA quick_check(1)").fetchone()
        if verdict != "ok":
            raise damaged(path, verdict.splitlines()[-1])
        revision = migrations.revision_of(db)
        if revision is None:
            raise damaged(path, "it does not say which format it has")
        if revision not in migrations.revisions():
            return revision
        faulty = schema.faulty_tables(db, is_current=revision == migrations.revisions()[-1])
        if not faulty and not db.execute("SELECT 1 FROM settings WHERE json_valid(calendar)").fetchall():
            faulty = ["settings"]
    if faulty:
        raise damaged(path, f"its {faulty[0]} table is missing or incomplete")
    return revision


def _upgrade(db: NotingConnection, path: Path, revision: str) -> Opened:
    """A file that cannot be backed up, or has no room to be upgraded, is left as it is and opens for looking."""
    from acks_desktop.store.migrations.upgrading import upgrade

    try:
        with plain_errors(path), ExitStack() as on_failure:
            backup = backups.back_up(db, path, f"{backups.BEFORE_UPGRADE} from format {int(revision)}")
            on_failure.callback(backups.discard, backup)  # or each failed attempt would use more of the disk
            upgrade(db)
            on_failure.pop_all()
    except DamagedFile:
        raise
    except FileProblem as problem:
        notice = f"{path.name} could not be upgraded to this version's format, and is open for looking only. {problem}"
        return _upgrade_a_copy(db, notice)
    with suppress(sqlite3.OperationalError):  # with no room to compact it, the file is only larger than it need be
        db.execute("PRAGMA auto_vacuum = INCREMENTAL")
        db.execute("VACUUM")
    notice = (
        f"{path.name} has been upgraded to this version's format, and Undo starts afresh from here. "
        "A copy as it was, which the earlier version can open, is kept among its backups."
    )
    return Opened(db, False, notice)


def _upgrade_a_copy(db: NotingConnection, notice: str = "") -> Opened:
    from acks_desktop.store.migrations.upgrading import upgrade

    copy = copy_in_memory(db)
    db.close()
    upgrade(copy)
    return Opened(copy, True, notice)
