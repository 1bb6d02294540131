import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from alembic import command
from alembic.script import ScriptDirectory

from acks_desktop.campaign.checks import problems
from acks_desktop.campaign.clock.actions import advance_months, set_title
from acks_desktop.campaign.door import Campaign
from acks_desktop.campaign.journal.actions import write_note
from acks_desktop.core.errors import Refusal
from acks_desktop.store import backups, migrations, undo
from acks_desktop.store.connection import engine_over
from tests.support import ask, do

SAVED = sorted((Path(__file__).resolve().parents[1] / "formats").glob("*.acks"))
NEXT_FORMAT = """
import sqlalchemy as sa
from alembic import op
revision, down_revision = "next", {latest!r}
def upgrade():
    with op.batch_alter_table("purse", recreate="always", table_kwargs={{"sqlite_autoincrement": True}}) as batch:
        batch.add_column(sa.Column("lining", sa.String()))
    {then}
"""


def test_a_new_step_discards_what_was_undone_but_an_empty_one_does_not(campaign):
    do(campaign, set_title, "One")
    campaign.undo()
    do(campaign, set_title, "")
    assert campaign.history() == (None, "set_title")
    do(campaign, write_note, "Two")
    with pytest.raises(Refusal, match="nothing to redo"):
        campaign.redo()


def test_a_step_that_raises_is_rolled_back(campaign):
    before = campaign.dump()
    with pytest.raises(ZeroDivisionError), campaign.step("Bug") as tx:
        write_note(tx, "Half done")
        tx.session.flush()
        raise ZeroDivisionError
    assert (campaign.dump(), campaign.history()) == (before, (None, None))


def test_pruning_keeps_the_latest_month_and_all_that_follows_it(demo, monkeypatch):
    monkeypatch.setattr(undo, "KEPT_BYTES", 1)
    do(demo, advance_months, 1)
    before = demo.dump()
    do(demo, advance_months, 1)
    do(demo, write_note, "Later")
    demo.undo()
    demo.undo()
    assert (demo.dump(), demo.history()[0]) == (before, None)


def test_backups_are_whole_campaigns_and_rotate(demo, monkeypatch):
    before = demo.dump()
    do(demo, write_note, "The first change is preceded by a backup")
    do(demo, write_note, "The second is too soon for another")
    (first,) = backups.backups_of(demo.path)
    with Campaign.open(first) as copy:
        assert copy.dump() == before
    monkeypatch.setattr(backups, "KEPT", 3)
    made = [demo.back_up() for _ in range(5)]
    assert backups.backups_of(demo.path)[-3:] == made[2:]
    assert len(backups.backups_of(demo.path)) <= 4  # one more, if midnight fell among them


def test_a_backup_that_cannot_be_written_is_a_warning(demo, home):
    home.write_text("in the way")
    with demo.step("Note") as tx:
        write_note(tx, "Saved all the same")
    assert "A backup could not be written" in tx.outcome.warnings[0]
    assert demo.history()[0] == "Note"


def test_the_migrations_give_exactly_the_tables_that_are_declared(empty_file):
    config = migrations.configuration()
    listed = [script.revision for script in ScriptDirectory.from_config(config).walk_revisions()]
    assert tuple(listed[::-1]) == migrations.REVISIONS
    with closing(sqlite3.connect(empty_file)) as db, engine_over(db).connect() as connection:
        config.attributes["connection"] = connection
        command.check(config)


def test_every_foreign_key_has_an_index_and_no_cascade(empty_file):
    with closing(sqlite3.connect(empty_file)) as db:
        for table in undo.game_tables(db):
            leading = "SELECT i.name FROM pragma_index_list(?) l, pragma_index_info(l.name) i WHERE seqno = 0"
            indexed = {name for (name,) in db.execute(leading, (table,))}
            for column, on_delete in db.execute('SELECT "from", on_delete FROM pragma_foreign_key_list(?)', (table,)):
                assert (column in indexed, on_delete) == (True, "NO ACTION"), (table, column)


@pytest.fixture
def next_format(tmp_path, monkeypatch):
    def add(then=""):
        folder = shutil.copytree(migrations.FOLDER, tmp_path / "migrations")
        (folder / "versions" / "next.py").write_text(NEXT_FORMAT.format(latest=migrations.REVISIONS[-1], then=then))
        monkeypatch.setattr(migrations, "FOLDER", folder)
        monkeypatch.setattr(migrations, "REVISIONS", (*migrations.REVISIONS, "next"))

    return add


def test_an_older_file_is_backed_up_and_upgraded_and_can_still_be_undone(demo_file, next_format):
    with Campaign.open(demo_file) as campaign:
        before = campaign.dump()
    next_format()
    with Campaign.open(demo_file) as campaign:
        assert len(backups.backups_of(demo_file)) == 1
        do(campaign, advance_months, 1)
        campaign.undo()
        assert campaign.dump() == before | {"purse": [purse | {"lining": None} for purse in before["purse"]]}


def test_a_failed_upgrade_leaves_the_file_as_it_was(demo_file, next_format):
    before = demo_file.read_bytes()
    next_format(then="1 / 0")
    with pytest.raises(ZeroDivisionError):
        Campaign.open(demo_file)
    assert demo_file.read_bytes() == before


def test_there_is_a_saved_file_of_every_format():
    assert [path.stem for path in SAVED] == list(migrations.REVISIONS)


@pytest.mark.parametrize("saved", SAVED, ids=lambda path: path.stem)
def test_a_saved_file_opens_whole_and_plays_on(saved, tmp_path):
    with closing(sqlite3.connect(f"{saved.as_uri()}?immutable=1", uri=True)) as db:
        sizes = {table: db.execute(f'SELECT count(*) FROM "{table}"').fetchone()[0] for table in undo.game_tables(db)}
    with Campaign.open(Path(shutil.copyfile(saved, tmp_path / "saved.acks"))) as campaign:
        assert sizes.items() <= {table: len(rows) for table, rows in campaign.dump().items()}.items()
        do(campaign, advance_months, 3)
        assert ask(campaign, problems) == []
