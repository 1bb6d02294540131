"""Finding a backup, and making a campaign of it. Neither the backup nor the original is changed."""

import json
import shutil
import sqlite3
from contextlib import closing, suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from acks_desktop.core.calendar import Calendar
from acks_desktop.core.errors import DamagedFile
from acks_desktop.core.files import draft_of
from acks_desktop.store import backups, file, undo
from acks_desktop.store.connection import address_of


class Backup(NamedTuple):
    path: Path
    made: datetime  # in local time
    reason: str
    size: int
    game_date: str  # empty if it cannot be read
    last_step: str


def shelves() -> dict[Path, str]:
    """Each folder of backups with its campaign's name, the latest used first."""
    folders = sorted(backups.all_folders(), key=lambda folder: backups.backups_in(folder)[-1].name, reverse=True)
    return {folder: folder.name.rpartition("-")[0] for folder in folders}


def shelf_of(campaign: Path) -> Path:
    return backups.folder_for(campaign)


def _peek(path: Path) -> sqlite3.Connection:
    return sqlite3.connect(f"{address_of(path.absolute())}?immutable=1", uri=True)


def backups_on(shelf: Path) -> list[Backup]:
    """Newest first."""
    found = []
    for path in backups.backups_in(shelf)[::-1]:
        game_date = ""
        last_step = ""
        size = 0
        with suppress(OSError, ValueError, TypeError, sqlite3.Error), closing(_peek(path)) as db:
            size = path.stat().st_size
            today, calendar = db.execute("SELECT today, calendar FROM settings").fetchone()
            game_date = Calendar.model_validate(json.loads(calendar)).show(today)
            last_step = undo.next_label(db, redo=False) or ""
        made = backups.made_at(path)
        assert made
        found.append(
            Backup(
                path,
                made=made.astimezone(),
                reason=backups.reason_for(path),
                size=size,
                game_date=game_date,
                last_step=last_step,
            )
        )
    return found


def is_sound(backup: Path) -> bool:
    with suppress(sqlite3.Error, DamagedFile), closing(_peek(backup)) as db:
        file.check_contents(db, backup)
        return True
    return False


def restore(backup: Path, target: Path) -> None:
    """The target must be a new file."""
    if not is_sound(backup):
        raise DamagedFile("That backup is itself damaged, or is gone. Choose an earlier one.")
    with draft_of(target, overwrite=False) as draft:
        shutil.copyfile(backup, draft)
