"""Rotating copies of a campaign, under the user's data folder. A backup is an ordinary campaign file."""

import sqlite3
import time
from contextlib import closing, suppress
from datetime import UTC, datetime
from hashlib import blake2b
from pathlib import Path

from acks_desktop.core.errors import FileProblem
from acks_desktop.core.files import draft_of
from acks_desktop.core.paths import data_folder

KEPT = 20
SECONDS_BETWEEN = 30 * 60


def folder_for(campaign: Path) -> Path:
    """Two campaigns of one name, in different places, do not share a folder."""
    place = blake2b(bytes(campaign.resolve()), digest_size=4).hexdigest()
    return data_folder() / "backups" / f"{campaign.stem[:60]}-{place}"


def backups_of(campaign: Path) -> list[Path]:
    """Oldest first."""
    return sorted(folder_for(campaign).glob("*.acks"))


def is_due(campaign: Path) -> bool:
    with suppress(OSError, IndexError):
        return abs(time.time() - backups_of(campaign)[-1].stat().st_mtime) > SECONDS_BETWEEN
    return True


def back_up(db: sqlite3.Connection, campaign: Path) -> Path:
    """Copy through SQLite, since a plain copy can be torn. No transaction may be open."""
    path = folder_for(campaign) / f"{datetime.now(UTC):%Y-%m-%d %H.%M.%S.%f} UTC.acks"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with draft_of(path, overwrite=False) as draft, closing(sqlite3.connect(draft)) as copy:
            copy.execute("PRAGMA journal_mode = OFF")
            db.backup(copy)
        for old in backups_of(campaign)[:-KEPT]:
            old.unlink(missing_ok=True)
    except (OSError, sqlite3.Error, FileProblem) as error:
        raise FileProblem(f"A backup could not be written in {path.parent}: {error}") from None
    return path
