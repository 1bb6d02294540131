"""The declared tables, the migrations and the template that new campaigns copy all say the same."""

import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
from alembic import command
from alembic.script import ScriptDirectory
from sqlalchemy import CheckConstraint

from acks_desktop.store import migrations, pictures, schema, tables, undo  # noqa: F401 (declares the tables)
from acks_desktop.store.migrations import upgrading
from acks_desktop.store.sessions import engine_over
from acks_desktop.store.tables import every_table
from tests.conftest import ROOT


@pytest.fixture
def new(empty_file):
    with closing(sqlite3.connect(empty_file)) as db:
        yield db


def test_a_new_campaign_has_exactly_the_tables_that_the_migrations_give(new):
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as migrated:
        upgrading.upgrade(migrated)
        assert schema.as_text(new) == schema.as_text(migrated), "run: python packaging/draft_migration.py --schema"
        assert migrations.revision_of(new) == migrations.revision_of(migrated)


def test_the_tables_are_those_that_are_declared(new):
    with engine_over(new).connect() as connection:
        command.check(upgrading.configuration(connection))


def test_the_check_constraints_are_those_that_are_declared(new):
    """Alembic neither drafts nor compares these."""
    definitions = dict(new.execute("SELECT name, sql FROM sqlite_master WHERE type = 'table'"))
    for name, table in every_table().tables.items():
        checks = [each for each in table.constraints if isinstance(each, CheckConstraint)]
        declared = {f"CONSTRAINT {each.name} CHECK ({each.sqltext})" for each in checks}
        assert {line.strip(" ,") for line in definitions[name].splitlines() if " CHECK " in line} == declared


def test_each_revision_is_named_as_its_file_and_follows_the_last():
    scripts = list(ScriptDirectory(migrations.FOLDER).walk_revisions())[::-1]
    assert [script.revision for script in scripts] == migrations.revisions()


def test_every_foreign_key_has_an_index_and_no_cascade(new):
    for table in undo.game_tables(new):
        leading = "SELECT i.name FROM pragma_index_list(?) l, pragma_index_info(l.name) i WHERE seqno = 0"
        indexed = {name for (name,) in new.execute(leading, (table,))}
        for column, on_delete in new.execute('SELECT "from", on_delete FROM pragma_foreign_key_list(?)', (table,)):
            assert (column in indexed, on_delete) == (True, "NO ACTION"), (table, column)


def test_every_table_that_names_a_picture_keeps_it_from_being_discarded():
    assert {name for name, table in every_table().tables.items() if "digest" in table.columns} == pictures.HOLDERS


def test_creating_a_campaign_does_not_load_alembic(tmp_path):
    script = """
import pathlib, sys
from acks_desktop.campaign.base.door import Campaign
Campaign.create(pathlib.Path(sys.argv[1])).close()
print("alembic" in sys.modules)
"""
    assert subprocess.check_output([sys.executable, "-c", script, tmp_path / "new.acks"], cwd=ROOT).strip() == b"False"
