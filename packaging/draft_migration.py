"""Draft the next format from the difference between the table models and the latest format.

    python packaging/draft_migration.py "What the format gains."
    python packaging/draft_migration.py --schema

The first writes acks_desktop/store/migrations/versions/format_NNNN.py. Read and correct it: a draft has no CHECK
constraint that was added to an existing table, and converts no data. The second rewrites acks_desktop/store/schema.sql,
which new campaigns copy. Run it after correcting the draft, and after a merge.
"""

import sqlite3
import subprocess
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from alembic import command

from acks_desktop.store import migrations, schema
from acks_desktop.store.migrations import upgrading
from acks_desktop.store.sessions import engine_over


def migrated() -> sqlite3.Connection:
    db = sqlite3.connect(":memory:", isolation_level=None)
    upgrading.upgrade(db)
    return db


def draft(message: str) -> None:
    revision = f"{int(migrations.revisions()[-1]) + 1:04}"
    with engine_over(migrated()).connect() as connection:
        config = upgrading.configuration(connection)
        config.set_main_option("file_template", "format_%%(rev)s")
        command.revision(config, message, autogenerate=True, rev_id=revision)
    path = migrations.FOLDER / "versions" / f"format_{revision}.py"
    lines = path.read_text(encoding="utf-8").splitlines(keepends=True)
    path.write_text("".join(line for line in lines if "# ###" not in line), encoding="utf-8")
    subprocess.run([sys.executable, "-m", "ruff", "format", "--quiet", str(path)], check=True)
    print(f"Correct {path}, and then run this again with --schema.")


if sys.argv[1:] == ["--schema"]:
    schema.TEMPLATE.write_text(schema.as_text(migrated()), encoding="utf-8", newline="\n")
elif len(sys.argv) == 2 and not sys.argv[1].startswith("-"):
    draft(sys.argv[1])
else:
    sys.exit(__doc__)
