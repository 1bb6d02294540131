import sqlite3
from contextlib import closing

import pytest

from acks_desktop.campaign.base.door import Campaign
from acks_desktop.campaign.records.journal.actions import write_note
from acks_desktop.core.errors import FileProblem
from acks_desktop.store import connection
from tests.support import do


def sql(path, *statements):
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        for statement in statements:
            db.execute(statement)


def foreign_database(path):
    path.unlink()
    sql(path, "PRAGMA journal_mode = WAL", "CREATE TABLE recipes (name)")


def overwrite(path, start, length):
    raw = bytearray(path.read_bytes())
    raw[start : start + length] = b"\xa5" * length
    path.write_bytes(raw)


def garble(path, sound, garbled):
    raw = path.read_bytes()
    assert sound in raw and len(sound) == len(garbled)
    path.write_bytes(raw.replace(sound, garbled))


SPOILERS = {
    "text": (lambda path: path.write_text("Dear diary"), "not an ACKS Desktop campaign: it is another kind of file"),
    "empty": (lambda path: path.write_bytes(b""), "not an ACKS Desktop campaign: it is empty"),
    "foreign": (foreign_database, "another program's database"),
    "cut short": (lambda path: path.write_bytes(path.read_bytes()[:30_000]), "is damaged"),
    "cut in the header": (lambda path: path.write_bytes(path.read_bytes()[:50]), "is damaged"),
    "broken header": (lambda path: overwrite(path, 0, 16), "is damaged"),
    "broken pages": (lambda path: overwrite(path, 8192, 16_384), "is damaged"),
    "schema that is not text": (lambda path: garble(path, b"TABLE debt (", b"TAB\xff\xfe debt ("), "is damaged"),
    "column that is not text": (lambda path: garble(path, b"detail VARCHAR", b"det\xff\xfel VARCHAR"), "is damaged"),
    "misspelt column": (lambda path: garble(path, b"question VARCHAR", b"questiQn VARCHAR"), "is damaged"),
    "misspelt link": (lambda path: garble(path, b"REFERENCES purse", b"REFERENCES parse"), "is damaged"),
    "garbled calendar": (lambda path: garble(path, b'"days_in_week":', b'"days_in_week"!'), "is damaged"),
    "missing table": (lambda path: sql(path, "DROP TABLE decision"), "decision table is missing"),
    "missing trigger": (
        lambda path: sql(path, "DROP TRIGGER undo_update_purse"),
        "purse table is missing or incomplete",
    ),
    "newer": (lambda path: sql(path, "UPDATE alembic_version SET version_num = '9999'"), "newer version"),
}


@pytest.mark.parametrize("kind", SPOILERS)
def test_a_bad_file_is_refused_with_its_cause_and_left_untouched(acks, demo_file, kind):
    spoil, cause = SPOILERS[kind]
    spoil(demo_file)
    before = (demo_file.read_bytes(), sorted(demo_file.parent.iterdir()))
    for command in (["advance", demo_file, "--days", 1], ["check", demo_file], ["open", demo_file]):
        assert cause in acks(*command, exits=1).stderr
    assert (demo_file.read_bytes(), sorted(demo_file.parent.iterdir())) == before


def test_garbled_text_is_called_damage(acks, demo_file):
    garble(demo_file, b"Harrowmark", b"Harro\xff\xfeark")
    assert "is damaged (some of its text is garbled)" in acks("list", "domains", demo_file, exits=1).stderr


def test_a_missing_file_is_not_created(acks, tmp_path):
    assert "does not exist" in acks("list", "domains", tmp_path / "none.acks", exits=1).stderr
    assert "is a folder" in acks("list", "domains", tmp_path, exits=1).stderr
    assert "cannot be written" in acks("new", tmp_path / "no" / "such.acks", exits=1).stderr
    assert list(tmp_path.iterdir()) == []


def test_a_read_only_file_can_be_read_but_not_changed(acks, demo_file):
    demo_file.chmod(0o444)
    before = demo_file.read_bytes()
    assert "Harrowmark" in acks("list", "domains", demo_file).stdout
    assert "read-only" in acks("advance", demo_file, "--months", 1, exits=1).stderr
    assert demo_file.read_bytes() == before


def test_nothing_overwrites_a_campaign(acks, demo_file):
    before = demo_file.read_bytes()
    for command in (["new", demo_file], ["demo", demo_file], ["export", "sheet", demo_file, "-o", demo_file]):
        assert "will not be overwritten" in acks(*command, exits=1).stderr
    assert demo_file.read_bytes() == before


def test_a_name_with_the_marks_of_an_address_is_only_a_name(acks, tmp_path):
    path = tmp_path / "100% #1 żółć & co.acks"
    acks("new", path)
    assert "is sound" in acks("check", path).stdout


def test_no_other_program_can_write_past_the_undo_journal(demo_file):
    with pytest.raises(sqlite3.IntegrityError, match="only through ACKS Desktop"):
        sql(demo_file, "UPDATE purse SET balance = 0")


@pytest.mark.parametrize(
    ("tampering", "found"),
    [
        ("UPDATE purse SET balance = balance + 1 WHERE id = 1", "its entries add up to"),
        ("UPDATE domain SET liege_id = 3 WHERE id = 1", "cycle of lieges"),
        ("DELETE FROM statementcolumn WHERE name = 'land'", "do not add up"),
        ("DELETE FROM statementcolumn WHERE name = 'liege_id'", "not what its vassals paid"),
        ("UPDATE statementcolumn SET packed = x'00' WHERE name = 'race'", "year 3 are damaged"),
        ("DELETE FROM statement WHERE id = 1", "not of the same domains"),
        ("DELETE FROM character WHERE id = 1", "refers to a missing character"),
        ("UPDATE settings SET today = today + 40", "without being closed"),
    ],
)
def test_check_finds_a_broken_invariant(acks, demo_file, tampering, found):
    sql(demo_file, "UPDATE undo_cursor SET open = -1", tampering)
    assert found in acks("check", demo_file, exits=1).stderr


def test_a_file_that_another_program_holds_is_reported_as_busy(demo_file, monkeypatch):
    monkeypatch.setattr(connection, "BUSY_SECONDS", 0)
    with Campaign.open(demo_file) as one, Campaign.open(demo_file) as other:
        with one.step("Hold the file") as tx:
            write_note(tx, "First")
            with pytest.raises(FileProblem, match="being used by another program"):
                do(other, write_note, "Second")
        assert (other.changed_elsewhere(), one.changed_elsewhere()) == (True, False)
        do(other, write_note, "Second")
        assert [event["text"] for event in one.dump()["event"][-2:]] == ["First", "Second"]
