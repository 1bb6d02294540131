"""What an upgrade keeps, whatever its revisions do, and what is left when it cannot be finished."""

import json
import shutil
import sqlite3
from contextlib import ExitStack, closing
from pathlib import Path

import pytest

from acks_desktop.campaign.adventure.combat.field import Field
from acks_desktop.campaign.adventure.combat.prompts import throw_for
from acks_desktop.campaign.base.checks import problems
from acks_desktop.campaign.base.clock import advance_months
from acks_desktop.campaign.base.door import Campaign
from acks_desktop.campaign.magic.treasure.queries import magic_items
from acks_desktop.campaign.people.poisons.doses import holdings
from acks_desktop.campaign.people.transformations.actions import restore_form
from acks_desktop.campaign.people.transformations.forms import forms
from acks_desktop.campaign.records.journal.actions import write_note
from acks_desktop.campaign.reference.sheets import sheet
from acks_desktop.core.errors import FileProblem
from acks_desktop.store import backups, migrations, schema, undo
from acks_desktop.store.tables.ledger import Purse
from tests.conftest import ROOT
from tests.formats.recording import FOLDER, unpack
from tests.store.test_bad_files import SPOILERS, sql
from tests.support import ask, do

NEXT_FORMAT = """
import sqlalchemy as sa
from alembic import op
revision = "9000"
down_revision = {latest!r}
def upgrade():
{body}
"""
LINK_PURSES = """
    with op.batch_alter_table("purse") as batch:
        batch.add_column(sa.Column("keeper_id", sa.Integer()))
        batch.create_foreign_key("fk_purse_keeper_id", "character", ["keeper_id"], ["id"])
"""
REBUILD_EVERYTHING = """
    for table in {tables!r}:
        with op.batch_alter_table(table, recreate="always"):
            pass
"""


@pytest.fixture
def next_format(tmp_path, monkeypatch):
    def add(body):
        folder = shutil.copytree(migrations.FOLDER, tmp_path / "migrations")
        revision = NEXT_FORMAT.format(latest=migrations.revisions()[-1], body=body)
        (folder / "versions" / "format_9000.py").write_text(revision)
        monkeypatch.setattr(migrations, "FOLDER", folder)

    return add


@pytest.fixture
def old_file(tmp_path):
    return Path(shutil.copyfile(ROOT / "tests" / "formats" / "0001.acks", tmp_path / "old.acks"))


def counters(view):
    return dict(view.rows("SELECT name, seq FROM sqlite_sequence WHERE seq > 0"))


def delete_the_latest_purse(path):
    """Gives its id."""
    with Campaign.open(path) as campaign, campaign.step("Add and delete") as tx:
        purse = tx.add(Purse())
        tx.delete(purse)
    return purse.id


def test_rebuilding_every_table_keeps_its_rows_counter_constraints_and_indexes(demo_file, next_format):
    def state():
        with Campaign.open(demo_file) as campaign, campaign.read() as view:
            return schema.as_text(view.db).replace('"', ""), counters(view), campaign.dump()

    delete_the_latest_purse(demo_file)
    before = state()
    next_format(REBUILD_EVERYTHING.format(tables=list(before[2])))
    assert state() == before


def test_a_revision_that_links_a_table_and_adds_to_it_reuses_no_id(demo_file, next_format):
    deleted = delete_the_latest_purse(demo_file)
    next_format(LINK_PURSES + '    op.execute("INSERT INTO purse (balance) VALUES (0)")')
    with Campaign.open(demo_file) as campaign:
        before = campaign.dump()
        assert before["purse"][-1]["id"] == deleted + 1
        assert ask(campaign, counters)["purse"] == deleted + 1
        do(campaign, advance_months, 1)
        campaign.undo()
        assert campaign.dump() == before


def test_check_notices_a_counter_below_an_id_in_use(acks, demo_file):
    sql(demo_file, "UPDATE sqlite_sequence SET seq = 1 WHERE name = 'purse'")
    assert "id counter of the purse table is 1" in acks("check", demo_file, exits=1).stderr


def test_check_notices_a_table_without_autoincrement(acks, demo_file):
    strip = "UPDATE sqlite_master SET sql = replace(sql, 'AUTOINCREMENT', '') WHERE name = 'purse'"
    sql(demo_file, "PRAGMA writable_schema = ON", strip)
    assert "purse table has lost AUTOINCREMENT" in acks("check", demo_file, exits=1).stderr


@pytest.mark.parametrize(
    ("fault", "error"), [("1 / 0", ZeroDivisionError), ("op.execute('DELETE FROM purse')", RuntimeError)]
)
def test_a_faulty_revision_leaves_the_file_as_it_was(demo_file, next_format, fault, error):
    before = demo_file.read_bytes()
    next_format(f"{LINK_PURSES}    {fault}")
    with pytest.raises(error):
        Campaign.open(demo_file)
    assert demo_file.read_bytes() == before


def test_the_judge_is_told_once_and_the_old_file_is_kept_for_good(acks, old_file, monkeypatch):
    with closing(sqlite3.connect(old_file)) as db:
        before = list(db.iterdump())
    assert "Undo starts afresh" in acks("list", "domains", old_file).stderr
    (kept,) = backups.backups_of(old_file)
    monkeypatch.setattr(backups, "KEPT", 1)
    monkeypatch.setattr(backups, "THINNED", {})
    with Campaign.open(old_file) as campaign:
        assert (campaign.upgrade_notice, campaign.history()) == ("", (None, None))
        campaign.back_up("before an import")
        latest = campaign.back_up("before an import")
    assert backups.backups_of(old_file) == [kept, latest]
    with closing(sqlite3.connect(kept)) as db:
        assert list(db.iterdump()) == before


def assert_it_only_opens_for_looking(path):
    """Gives what the judge is told."""
    before = path.read_bytes()
    with Campaign.open(path) as campaign:
        assert ask(campaign, problems) == []
        assert campaign.dump()["domain"]
        with pytest.raises(FileProblem, match="read-only"):
            do(campaign, write_note, "Lost")
    assert path.read_bytes() == before
    return campaign.upgrade_notice


def test_a_read_only_old_file_opens_for_looking(old_file):
    old_file.chmod(0o444)
    assert assert_it_only_opens_for_looking(old_file) == ""


def test_an_old_file_that_cannot_be_backed_up_opens_for_looking_and_says_why(old_file, home):
    home.write_text("in the way")
    assert "A backup could not be written" in assert_it_only_opens_for_looking(old_file)


@pytest.mark.parametrize("kind", ["schema that is not text", "misspelt column", "missing table"])
def test_a_damaged_old_file_is_not_upgraded(acks, old_file, kind):
    SPOILERS[kind][0](old_file)
    before = old_file.read_bytes()
    assert "`acks restore`" in acks("list", "domains", old_file, exits=1).stderr
    assert old_file.read_bytes() == before


def test_an_old_file_with_a_broken_link_is_upgraded_and_check_reports_it(acks, old_file):
    sql(old_file, "UPDATE undo_cursor SET open = -1", "UPDATE domain SET ruler_id = 999 WHERE id = 1")
    assert "Row 1 of domain refers to a missing character" in acks("check", old_file, exits=1).stderr
    with closing(sqlite3.connect(old_file)) as db:
        assert (migrations.revision_of(db), undo.unguarded_tables(db)) == (migrations.revisions()[-1], [])


@pytest.fixture
def released_file(tmp_path):
    """Opens the played campaign of the first format, once some statements have been run on it."""
    with ExitStack() as stack:

        def open_after(*statements):
            path = unpack(FOLDER / "0001-played.acks.xz", tmp_path / "released.acks")
            with closing(sqlite3.connect(path)) as db, db:
                triggers = dict(db.execute("SELECT name, sql FROM sqlite_master WHERE type = 'trigger'"))
                drops = [f'DROP TRIGGER "{name}"' for name in triggers]
                for statement in (*drops, *statements, *triggers.values()):
                    db.execute(statement)
            return stack.enter_context(Campaign.open(path))

        yield open_after


def test_partners_privations_and_the_true_names_of_conditions_leave_the_text_that_held_them(released_file):
    campaign = released_file(
        "UPDATE venture SET partners = iif(id = 1, '[3, 9999, 2]', '[]')",
        """UPDATE journey SET hunger = iif(id = 1, '{"1": 3, "2": 1, "9999": 4}', '{}')""",
        "UPDATE journey SET parched = iif(id = 1, '[2, 3, 9999]', '[]')",
        "DELETE FROM condition",
        "INSERT INTO condition (character_id, name, effects, kind, key, number, note) VALUES"
        " (1, 'Murky vial', '[]', 'condition', 'potion', 1, 'Potion of Speed. For 8 turns. Twice as fast.'),"
        " (1, 'Oil', '[]', 'condition', '', 1, 'For 1 turn. Slippery. For 2 turns, on a floor.')",
    )
    with campaign.read() as view:
        assert view.rows("SELECT venture_id, character_id FROM venturepartner ORDER BY id") == [(1, 3), (1, 2)]
        privations = view.rows("SELECT journey_id, character_id, hungry_days, parched FROM privation ORDER BY 2")
        assert privations == [(1, 1, 3, False), (1, 2, 1, True), (1, 3, 0, True)]
        assert view.rows("SELECT name, known_as, note FROM condition ORDER BY id LIMIT 2") == [
            ("Potion of Speed", "Murky vial", "For 8 turns. Twice as fast."),
            ("Oil", "", "For 1 turn. Slippery. For 2 turns, on a floor."),
        ]


def test_timers_and_the_marks_of_a_fight_become_conditions_with_the_time_that_they_had_left(released_file):
    marks = [
        {"key": "paralysis", "name": "Paralyzed", "until": 122, "since": 2},
        {"key": "blessed", "name": "Blessed or inspired", "until": 12},
        {"key": "burning", "name": "Burning", "until": 4, "dice": "1d8"},
    ]
    venom = {"name": "Poison", "save": "poison_death", "modifier": 2, "inflicts": "death", "text": "Save or die."}
    campaign = released_file(
        *(f"DELETE FROM {table}" for table in ("timer", "condition", "coating", "transformation")),
        "DELETE FROM delve",
        "INSERT INTO delve VALUES (1, 1, 'The Pit', 1, 10, 0, 0, 0, 1, '{}', '[]')",
        "INSERT INTO condition (id, character_id, name, effects, kind, key, number, note)"
        " VALUES (1, 2, 'Potion of Flying', '[]', 'condition', 'potion', 1, '')",
        "INSERT INTO timer (delve_id, name, ends, light_feet, kind, condition_id)"
        " VALUES (1, 'Torch', 14, 30, 'torch', NULL), (1, 'Potion of Flying, on Bo', 13, 0, '', 1)",
        "UPDATE fight SET round = 3, prompts = '[]'",
        "UPDATE combatant SET marks = '[]'",
        "UPDATE combatant SET id = 1 WHERE id = (SELECT min(id) FROM combatant)",
        f"UPDATE combatant SET marks = '{json.dumps(marks)}' WHERE id = 1",
        f"""UPDATE fight SET prompts = '{json.dumps([{"kind": "hazard", "who": 1, "text": "", "hazard": venom}])}'""",
    )
    with campaign.read() as view:
        bearer = "iif(party_id, 'party', iif(character_id, 'character', 'combatant'))"
        assert view.rows(f"SELECT name, kind, {bearer}, rounds_left FROM condition ORDER BY id") == [
            ("Potion of Flying", "potion", "character", 180),
            ("Torch", "light", "party", 240),
            ("Paralyzed", "condition", "character", 120),
            ("Blessed or inspired", "condition", "character", 10),
            ("Burning", "fight", "combatant", 2),
        ]
        field = Field(view, view.value("SELECT fight_id FROM combatant WHERE id = 1"))
        assert str(field[1].mark("burning").ability.damage) == "1d8"
        assert throw_for(field, field.fight.prompts[0]).value == field[1].stance.save("poison_death").value - 2


def test_the_open_command_leaves_the_upgrade_to_the_window_which_tells_of_it(acks, old_file, monkeypatch):
    monkeypatch.setattr("acks_desktop.launch.run_window", lambda _: 0)
    acks("open", old_file)
    with Campaign.open(old_file) as campaign:
        assert "has been upgraded" in campaign.upgrade_notice


def test_coatings_transformations_and_own_items_keep_their_figures(released_file, book):
    block = {"name", "entry", "ac", "hit_dice", "save_level", "xp", "morale", "types", "routines"}
    mummy = json.dumps(book.monsters["mummy"].model_dump(mode="json", include=block) | {"key": "own_9"})
    tea = {"name": "Tea", "category": "potion", "heals": "1d4", "turns": "3", "grants": [{"target": "ac", "amount": 2}]}
    figures = {"hp": 33, "ac": 6, "attack": 4, "movement": 60, "save.spells": 13}
    campaign = released_file(
        *(f"DELETE FROM {table}" for table in ("timer", "coating", "transformation", "override", "condition")),
        "INSERT INTO coating (character_id, poison, weapon, day, hits)"
        " SELECT 1, 'wyvern', 'Sword', today, 1 FROM settings",
        "INSERT INTO transformation"
        " (character_id, monster, hit_dice, points, keeps_spells, old_alignment, old_overrides)"
        f""" VALUES (2, '{mummy}', 7, 33, 0, 'lawful', '{{"ac": [9, "Tough"]}}')""",
        *(
            "INSERT INTO override (subject, subject_id, key, value, reason)"
            f" VALUES ('character', 2, '{key}', {value}, 'Transformed: Mummy')"
            for key, value in figures.items()
        ),
        f"INSERT INTO invention (id, kind, fields, retired) VALUES (90, 'item', '{json.dumps(tea)}', 0)",
    )
    with campaign.step("Look") as tx:
        (coating,) = [each for each in holdings(tx) if each.kind == "coating"]
        assert (coating.what, coating.state) == ("Wyvern venom on sword", "50% damage")
        use = magic_items(tx)["own_90"].does["use"]
        assert (str(use.heals), str(use.lasts), use.effects[0].amount) == ("1d4", "3 turns", 2)
        stats = sheet(tx, 2).stats
        shown = (stats.hp, stats.ac, stats.attack, stats.movement.exploration, stats.saves["spells"])
        assert [each.value for each in shown] == list(figures.values())
        assert (stats.attacks[0].damage, str(forms(tx)[0].monster.hit_dice)) == ("1d12", "7*")
        restore_form(tx, 2)
        assert (sheet(tx, 2).stats.ac.value, sheet(tx, 2).character.alignment) == (9, "lawful")
