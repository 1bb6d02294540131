"""Draft the next migration from the difference between the table models and the latest format.

Usage: python packaging/draft_migration.py "What the format gains."
Read and correct the draft, then add its revision to REVISIONS in acks_desktop/store/migrations/__init__.py.
"""

import sqlite3
import subprocess
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from alembic import command

from acks_desktop.store import migrations
from acks_desktop.store.connection import engine_over

versions = migrations.FOLDER / "versions"
revision = f"{len(list(versions.glob('*.py'))) + 1:04}"
config = migrations.configuration()
config.set_main_option("file_template", "format_%%(rev)s")
with engine_over(sqlite3.connect(":memory:")).connect() as connection:
    config.attributes["connection"] = connection
    command.upgrade(config, "head")
    command.revision(config, sys.argv[1], autogenerate=True, rev_id=revision)
draft = versions / f"format_{revision}.py"
lines = draft.read_text(encoding="utf-8").splitlines(keepends=True)
draft.write_text("".join(line for line in lines if "# ###" not in line), encoding="utf-8")
subprocess.run([sys.executable, "-m", "ruff", "format", "--quiet", str(draft)], check=True)
