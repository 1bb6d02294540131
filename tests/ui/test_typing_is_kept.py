"""Nothing that is typed is lost, or lands on another subject."""

import shutil
import sqlite3
from contextlib import closing

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from acks_desktop.campaign.base.door import Campaign
from acks_desktop.campaign.land.domains.actions import edit_domain
from acks_desktop.campaign.land.domains.stronghold_actions import raise_troops
from acks_desktop.campaign.people.hirelings.queries import garrison_of
from acks_desktop.campaign.people.roster.actions import edit_character
from acks_desktop.store import connection
from tests.support import ask, character, do, domain

NOTE = "Owes the guild 40 gp"


@pytest.fixture
def names(in_demo):
    """Of two characters. A note on the first is typed, and its field is not yet left."""
    in_demo.click("Roster")
    first, second = (row[0] for row in in_demo.rows("Roster")[:2])
    in_demo.pick("Roster", first)
    in_demo.tab("Details")
    in_demo.type("Notes", NOTE, then=None)
    return first, second


def noted(campaign, names):
    return [ask(campaign, character, name).notes == NOTE for name in names]


def banner(judge):
    shown = judge.window.workspace.banner
    return judge.text() if shown.isVisible() else ""


def rename_over(source, path):
    shutil.copy(source, path.with_suffix(".part")).replace(path)


def another_version(path):
    other = shutil.copy(path, path.with_name("other.acks"))
    with Campaign.open(other) as opened:
        do(opened, edit_domain, ask(opened, domain, "Vigil").id, festivals=3)
    return other


@pytest.mark.parametrize(
    ("mishap", "cause"),
    [
        (lambda path: path.unlink(), "demo.acks was moved, renamed or deleted"),
        (lambda path: rename_over(another_version(path), path), "demo.acks was replaced by another file"),
        (lambda path: shutil.copyfile(another_version(path), path), "Another version was copied over demo.acks"),
    ],
    ids=["deleted", "replaced", "overwritten"],
)
def test_a_note_for_a_lost_file_is_kept_and_goes_into_the_copy(in_demo, names, demo_file, tmp_path, mishap, cause):
    judge = in_demo
    judge.window.workspace.desk.keep_a_spare()
    mishap(demo_file)
    judge.pick("Roster", names[1])
    assert cause in banner(judge)
    assert f"{names[0]}: notes — “{NOTE}”" in banner(judge)
    assert "All changes saved" not in judge.text()
    judge.will_choose(tmp_path / "copy.acks")
    judge.click("Save a copy…")
    assert (judge.campaign.path.name, noted(judge.campaign, names), banner(judge)) == ("copy.acks", [True, False], "")
    assert ask(judge.campaign, domain, "Vigil").festivals != 3


def test_a_moved_file_is_found_again_and_given_the_note(in_demo, names, demo_file, tmp_path):
    moved = demo_file.rename(tmp_path / "moved.acks")
    in_demo.click("Domains")
    in_demo.will_choose(moved)
    in_demo.click("Find it…")
    assert (in_demo.campaign.path, noted(in_demo.campaign, names), banner(in_demo)) == (moved, [True, False], "")


def test_a_note_is_not_put_into_a_version_that_went_another_way(in_demo, names, demo_file):
    judge = in_demo
    other = another_version(demo_file)
    do(judge.campaign, edit_domain, ask(judge.campaign, domain, "Vigil").id, festivals=2)
    rename_over(other, demo_file)
    judge.pick("Roster", names[1])
    judge.click("Reopen")
    assert (ask(judge.campaign, domain, "Vigil").festivals, noted(judge.campaign, names)) == (3, [False, False])
    assert "typed into another version" in banner(judge)
    judge.click("Copy the text")
    assert QApplication.clipboard().text() == NOTE


def test_a_note_that_met_a_lock_is_saved_to_its_own_character_later(monkeypatch, request, demo_file):
    monkeypatch.setattr(connection, "BUSY_SECONDS", 0)
    names = request.getfixturevalue("names")
    judge = request.getfixturevalue("in_demo")
    with closing(sqlite3.connect(demo_file)) as other:
        other.execute("BEGIN IMMEDIATE")
        judge.pick("Roster", names[1])
        assert "being used by another program" in banner(judge)
    judge.click("Try again")
    assert (noted(judge.campaign, names), banner(judge)) == ([True, False], "")


def test_a_read_only_campaign_is_not_closed_over_a_note_without_asking(demo_file, request):
    demo_file.chmod(0o444)
    request.getfixturevalue("names")
    judge = request.getfixturevalue("in_demo")
    for leave in (judge.window.close, lambda: judge.menu("Close campaign")):
        leave()
        judge.settle()
        assert NOTE in judge.text()
        assert "demo.acks is read-only" in judge.text()
        judge.click("Go back")
        assert judge.find("Notes").toPlainText() == NOTE
    judge.window.close()
    judge.click("Discard and close")
    assert not judge.window.isVisible()


def test_a_note_that_another_program_overtakes_is_kept(in_demo, names, demo_file):
    with Campaign.open(demo_file) as other:
        do(other, edit_character, ask(other, character, names[0]).id, notes="Theirs")
    in_demo.window.workspace.desk.look_for_outside_changes()
    assert in_demo.find("Notes").toPlainText() == "Theirs"
    assert NOTE in banner(in_demo)


def test_a_refused_edit_stays_beside_its_field_and_then_in_the_banner(in_demo):
    judge = in_demo
    judge.click("Domains")
    judge.pick("Domains", "Vigil")
    judge.tab("Orders")
    judge.type("Tax a family", "lots")
    assert banner(judge) == ""
    judge.click("Roster")
    assert "Vigil: tax a family — “lots”" in banner(judge)
    judge.click("Domains")
    judge.type("Tax a family", "5")
    assert banner(judge) == ""
    judge.type("Tax a family", "more")
    judge.pick("Domains", "Harrowmark")
    assert "Vigil: tax a family — “more”" in banner(judge)
    judge.click("Discard")
    assert banner(judge) == ""


def test_the_text_of_a_dialog_that_the_file_would_not_take_is_kept(in_demo, demo_file):
    in_demo.menu("Title and date…")
    in_demo.type("Title", "The Long Winter")
    demo_file.unlink()
    in_demo.click("Apply")
    in_demo.click("Cancel")
    assert "Title and date — “The Long Winter”" in banner(in_demo)


def type_in_the_garrison(judge, typed):
    judge.click("Domains")
    judge.pick("Domains", "Harrowmark")
    judge.tab("Garrison")
    judge.table("Garrison").clearSelection()  # a click on a selected cell would open its editor after a delay
    judge.pick("Garrison", judge.rows("Garrison")[0][0], 1)
    QTest.keyClick(judge.table("Garrison"), Qt.Key.Key_F2)
    QApplication.focusWidget().selectAll()
    QTest.keyClicks(QApplication.focusWidget(), typed)


def first_band(campaign):
    return ask(campaign, garrison_of, ask(campaign, domain, "Harrowmark").id)[0].hireling.quantity


def test_an_open_cell_is_saved_before_the_window_closes(in_demo, demo_file):
    type_in_the_garrison(in_demo, "88")
    assert in_demo.window.close()
    in_demo.settle()
    with Campaign.open(demo_file) as saved:
        assert first_band(saved) == 88


def test_an_open_cell_is_saved_before_a_day_passes(in_demo):
    type_in_the_garrison(in_demo, "88")
    QTest.keyClick(QApplication.focusWidget(), Qt.Key.Key_D, Qt.KeyboardModifier.ControlModifier)
    in_demo.settle()
    assert (first_band(in_demo.campaign), in_demo.campaign.history()[0]) == (88, "Advance 1 day")
    assert QApplication.focusWidget() is in_demo.table("Garrison")


def test_an_open_cell_is_saved_before_its_table_is_copied_and_is_what_undo_takes_back(in_demo):
    before = first_band(in_demo.campaign)
    type_in_the_garrison(in_demo, "88")
    next(each for each in in_demo.table("Garrison").actions() if each.text() == "Copy the whole table").trigger()
    assert "\t88\t" in QApplication.clipboard().text()
    type_in_the_garrison(in_demo, "99")
    in_demo.menu("Undo")
    assert (before != 88, first_band(in_demo.campaign)) == (True, 88)


def test_an_open_cell_is_saved_when_another_program_changes_its_table(in_demo, demo_file):
    type_in_the_garrison(in_demo, "88")
    with Campaign.open(demo_file) as other:
        do(other, raise_troops, ask(other, domain, "Harrowmark").id, "light_infantry", 5, "human", paid=True)
    in_demo.window.workspace.desk.look_for_outside_changes()
    in_demo.settle()
    assert "88" in [row[1] for row in in_demo.rows("Garrison")]


def test_a_refused_cell_holds_the_window_open(in_demo):
    type_in_the_garrison(in_demo, "many")
    assert not in_demo.window.close()
    assert "number — “many”" in in_demo.text()


def test_the_same_cell_of_two_subjects_is_two_edits(in_demo, demo_file, tmp_path):
    judge = in_demo
    judge.click("Markets")
    markets = [row[0] for row in judge.rows("Markets")[:2]]
    good = judge.rows("Demand")[0][0]
    column = next(place for place, each in enumerate(judge.table("Demand").rows.layout.columns) if each.edit)
    demo_file.unlink()
    for market, typed in zip(markets, ("7", "8"), strict=True):
        judge.pick("Markets", market)
        judge.edit_cell("Demand", good, column, typed)
    judge.will_choose(tmp_path / "copy.acks")
    judge.click("Save a copy…")
    saved = []
    for market in markets:
        judge.pick("Markets", market)
        saved.append(judge.row("Demand", good)[column])
    assert saved == ["+7", "+8"]
