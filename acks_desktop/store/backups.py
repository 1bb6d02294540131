"""Copies of a campaign, under the user's data folder. A backup is an ordinary campaign file."""

import sqlite3
import time
from collections.abc import Sequence
from contextlib import closing, suppress
from datetime import UTC, datetime
from hashlib import blake2b
from pathlib import Path

from acks_desktop.core.errors import FileProblem
from acks_desktop.core.files import draft_of
from acks_desktop.core.paths import data_folder

SECONDS_BETWEEN = 30 * 60
KEPT = 10  # the latest, and as many again of those that were made for a reason
# And the last of each of so many days, weeks and months. Only those with a backup count, so a long break loses none.
THINNED = {"%Y %j": 14, "%G %V": 8, "%Y %m": 36}
BEFORE_UPGRADE = "before an upgrade"  # the latest from each format is kept for good
_STAMP = "%Y-%m-%d %H.%M.%S.%f"


def all_folders() -> list[Path]:
    """Of every campaign, since a file that was moved or deleted can no longer say which is its own."""
    with suppress(OSError):
        return sorted(folder for folder in (data_folder() / "backups").iterdir() if backups_in(folder))
    return []


def folder_for(campaign: Path) -> Path:
    """Two campaigns of one name, in different places, do not share a folder."""
    place = blake2b(bytes(campaign.resolve()), digest_size=4).hexdigest()
    return data_folder() / "backups" / f"{campaign.stem[:60]}-{place}"


def made_at(backup: Path) -> datetime | None:
    """None for a file that someone else put there, which is left alone."""
    try:
        return datetime.strptime(backup.stem.partition(" UTC")[0], _STAMP).replace(tzinfo=UTC)
    except ValueError:
        return None


def reason_for(backup: Path) -> str:
    return backup.stem.partition(" UTC")[2].strip()


def backups_in(folder: Path) -> list[Path]:
    """Oldest first."""
    return sorted(filter(made_at, folder.glob("*.acks")))


def backups_of(campaign: Path) -> list[Path]:
    return backups_in(folder_for(campaign))


def latest_of(campaign: Path) -> Path | None:
    with suppress(OSError, IndexError):
        return backups_of(campaign)[-1]
    return None


def is_recent(backup: Path | None) -> bool:
    with suppress(OSError):
        return backup is not None and abs(time.time() - backup.stat().st_mtime) <= SECONDS_BETWEEN
    return False


def worth_keeping(backups: Sequence[Path]) -> set[Path]:
    """Of some that are oldest first."""
    kept = {*backups[-KEPT:], *list(filter(reason_for, backups))[-KEPT:]}
    upgrades = {reason_for(each): each for each in backups if reason_for(each).startswith(BEFORE_UPGRADE)}
    kept.update(upgrades.values())
    for period, most in THINNED.items():
        last_of = {f"{made_at(each):{period}}": each for each in backups}
        kept.update(list(last_of.values())[-most:])
    return kept


def discard(backup: Path) -> None:
    with suppress(OSError):
        backup.unlink()


def back_up(db: sqlite3.Connection, campaign: Path, reason: str = "") -> Path:
    """Copy through SQLite, since a plain copy can be torn. No transaction may be open."""
    path = folder_for(campaign) / f"{datetime.now(UTC):{_STAMP}} {f'UTC {reason}'.strip()}.acks"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with draft_of(path, overwrite=False) as draft, closing(sqlite3.connect(draft)) as copy:
            copy.execute("PRAGMA journal_mode = OFF")
            db.backup(copy)
        made = backups_of(campaign)
        for old in set(made) - worth_keeping(made) - {path}:
            old.unlink(missing_ok=True)
    except (OSError, sqlite3.Error, FileProblem) as error:
        raise FileProblem(f"A backup could not be written in {path.parent}: {error}") from None
    return path
