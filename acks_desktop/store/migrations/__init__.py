"""The file's formats. Each is one Alembic revision in `versions`, and Alembic is imported only to upgrade a file."""

import sqlite3
from functools import cache
from pathlib import Path

FOLDER = Path(__file__).parent


def revisions() -> list[str]:
    """Oldest first."""
    return _revisions_in(FOLDER)


@cache
def _revisions_in(folder: Path) -> list[str]:
    return sorted(path.stem.removeprefix("format_") for path in (folder / "versions").glob("format_*.py"))


def revision_of(db: sqlite3.Connection) -> str | None:
    if not db.execute("SELECT 1 FROM pragma_table_info('alembic_version') WHERE name = 'version_num'").fetchone():
        return None
    row = db.execute("SELECT version_num FROM alembic_version").fetchone()
    return str(row[0]) if row else None
