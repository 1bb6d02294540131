import json

from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent, QGuiApplication
from PySide6.QtTest import QTest

from acks_desktop.campaign.records.calendar.actions import set_start_date
from acks_desktop.core.calendar import Date
from acks_desktop.store.tables.roster import Character, Item
from acks_desktop.store.tables.strongholds import Works
from tests.exchange.files import FOUNDRY_GOODS, STAT_LINES, workbook
from tests.support import ask, character, do, domain

PARTY = (
    "Name\tClass\tLevel\tHP\tEquipment\tNotes\n"
    "Ada\tMagic-User\t5\t12/14\tStaff, lantren, Pig-sticker\tHer pupil is a spy\n"
    "Bors\tPaladin\t6\t26\tlong sword, chainmail\t\n"
    "Cira\tCleric\tfour\t10\tMace\t\n"
)


def paste(judge, text):
    QGuiApplication.clipboard().setText(text)
    judge.menu("Import what is copied…")


def drop(judge, *paths):
    given = QMimeData()
    given.setUrls([QUrl.fromLocalFile(str(path)) for path in paths])
    keys = (Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier)
    judge.window.dropEvent(QDropEvent(QPointF(300, 300), Qt.DropAction.CopyAction, given, *keys))
    judge.settle()


def test_pasted_rows_are_accounted_for_corrected_imported_and_undone(in_empty):
    judge = in_empty
    paste(judge, PARTY)
    assert judge.row("Account", "lantren")[2:] == ["Matched loosely", "Lantern"]
    judge.click("Import")
    assert "2 rows cannot be read" in judge.text()

    judge.pick("Account", "Paladin")
    judge.choose("Read it as", "A copy of Fighter")
    judge.pick("Account", "Pig-sticker")
    judge.type("Read it as", "Dagger")
    judge.edit_cell("Preview", "Cira", 3, "4")
    assert "3 characters to add" in judge.text()
    judge.click("Import")
    assert judge.dialog is None
    with judge.campaign.read() as view:
        ada = character(view, "Ada")
        assert (ada.notes, ada.judge_notes) == ("", "Her pupil is a spy")
        assert [each.key for each in view.all(Item, character_id=ada.id)] == ["staff", "lantern", "dagger"]
        assert (character(view, "Bors").class_key, character(view, "Cira").level) == ("paladin", 4)
    judge.menu("Undo")
    assert ask(judge.campaign, lambda view: (view.all(Character), "paladin" in view.book.classes)) == ([], False)


def test_the_preview_doubts_an_armor_class_that_the_gear_does_not_give(in_empty):
    paste(in_empty, "Name\tClass\tDex\tAC\tEquipment\nBors\tFighter\t10\t7\tChain Mail Armor\n")
    *_, taken, told = in_empty.row("Account", "7")
    assert (taken, "the rules give Bors AC 4" in told) == ("In doubt", True)
    assert ask(in_empty.campaign, lambda view: view.all(Character)) == []
    in_empty.click("Import")
    assert ask(in_empty.campaign, character, "Bors").level == 1


def test_a_dropped_key_and_domains_leave_today_saying_what_is_unplaced(in_empty, tmp_path):
    judge = in_empty
    key = tmp_path / "key.csv"
    key.write_text("x,y,Hex,Going\n1,1,0101,Hills\n2,2,0102,Forest\n2,1,0201,Swamp\n")
    drop(judge, key, key)
    assert "They can come in any order" in judge.text()
    judge.dialog.accept()
    drop(judge, key)
    judge.click("Columns and rows…")
    judge.choose("Going", "Terrain")
    judge.click("Done")
    judge.click("Skip the rows that cannot be read")
    assert [row[0] for row in judge.rows("Terrain")] == ["Hills", "Swamp"]
    judge.click("Import")

    paste(judge, "Domain\tPopulation\tRuler\tHexes\tHex\nAshby\t2500\tAda\t3\t0101\n")
    judge.pick("Account", "Population")
    judge.type("Read it as", "Population (people)")
    judge.click("Import")
    assert ask(judge.campaign, domain, "Ashby").families == 500
    judge.click("Today")
    assert "Ashby has 2 hexes left to claim on the map." in judge.text()
    assert "Ada, who rules Ashby, has no statistics yet." in judge.text()


def test_a_key_with_unknown_headings_asks_for_its_columns(in_empty):
    judge = in_empty
    paste(judge, "Going\tWhere\nHills\t0101\nSwamp\t0102\n")
    judge.choose("It holds", "A map or a hex key")
    judge.click("Preview")
    judge.choose("Going", "Terrain")
    judge.choose("Where", "Hex")
    judge.click("Preview")
    judge.choose("Grid", "Flat tops, odd columns low")
    assert [row[0] for row in judge.rows("Terrain")] == ["Hills", "Swamp"]
    judge.click("Import")
    assert judge.dialog is None


def test_pasted_stat_lines_are_previewed_as_characters_and_then_as_monsters(in_empty):
    judge = in_empty
    paste(judge, STAT_LINES)
    assert "2 characters to add" in judge.text()
    judge.click("Import")
    assert "1 monster to add" in judge.text()
    judge.click("Import")
    paste(judge, json.dumps(FOUNDRY_GOODS))
    assert judge.row("Account", "Anvil")[2] == "Made custom"
    judge.click("Import")
    assert ask(judge.campaign, lambda view: view.book.equipment["anvil"].price) == 250


def test_the_judge_brings_a_calendar_a_past_and_half_a_tower(in_empty):
    judge = in_empty
    do(judge.campaign, set_start_date, 412, 2, 10)
    paste(judge, "name,families,treasury\nAshby,400,40000\n")
    judge.click("Import")
    judge.tab("Stronghold")
    judge.click("Design…")
    judge.edit_cell("Price list", "Tower, small", 0, "1")
    judge.type("Days already done", "15")
    assert "25 Blossom, year 412" in judge.text()
    judge.click("Begin building")
    assert ask(judge.campaign, lambda view: (view.first(Works).days_done, view.first(Works).days)) == (15, 30)

    judge.click("Calendar")
    judge.click("Edit the calendar…")
    judge.edit_cell("Months", "Thaw", 2, "Eve, Feast (after 15)")
    judge.tab("Weekdays, leap years and moons")
    judge.type("Weekdays, with commas between", "Sun, Moon, Tiw, Woden, Thor, Frig, Saturn")
    judge.choose("Today is", "Thor")
    judge.type("Leap day, every so many years", "4")
    judge.click("Add a moon")
    judge.click("Apply")
    calendar, today = ask(judge.campaign, lambda view: (view.calendar, view.today))
    assert (calendar.weekday(today), calendar.leap.every, len(calendar.moons)) == ("Thor", 4, 1)
    assert calendar.months[0].holidays_after == (15, 15)

    judge.click("Journal")
    judge.click("Write a note…")
    judge.type("Note", "The old duke died", None)
    judge.type("Year", "409")
    judge.click("Write")
    day = ask(judge.campaign, lambda view: view.value("SELECT day FROM event WHERE text = 'The old duke died'"))
    assert calendar.date(day) == Date(409, 2, 10)
    assert judge.row("Journal", "The old duke died")


def test_a_character_goes_out_to_a_file_and_comes_back_under_another_name(in_demo, tmp_path):
    judge = in_demo
    judge.click("Roster")
    judge.pick("Roster", "Saelith")
    judge.will_choose(tmp_path / "Saelith.json")
    judge.menu("Export for another campaign…")
    judge.click("Export")
    drop(judge, tmp_path / "Saelith.json")
    judge.type("Saelith arrives as", "Saelith's twin")
    judge.click("Import")
    twin, first = (ask(judge.campaign, character, name) for name in ("Saelith's twin", "Saelith"))
    assert (twin.class_key, twin.xp) == (first.class_key, first.xp)


def test_escape_does_not_lose_the_corrections_to_a_preview(in_empty):
    judge = in_empty
    paste(judge, PARTY)
    judge.edit_cell("Preview", "Cira", 3, "4")
    QTest.keyClick(judge.dialog, Qt.Key.Key_Escape)
    assert "Your corrections are not imported yet" in judge.text()
    judge.click("Cancel")
    assert judge.dialog is None


def test_a_key_without_terrain_is_offered_to_the_map_that_there_is(in_empty):
    judge = in_empty
    paste(judge, "Hex,Terrain\n0101,Hills\n0102,Forest\n")
    judge.click("Import")
    paste(judge, "0101 A mill stands here.\n\n0102 The lair of a troll.\n")
    judge.click("Import")
    assert ask(judge.campaign, lambda view: view.value("SELECT count(*) FROM hexmap")) == 1
    assert ask(judge.campaign, lambda view: view.value("SELECT count(*) FROM hexnote")) == 2


def test_the_worksheets_of_one_workbook_are_imported_in_turn(in_empty, tmp_path):
    judge = in_empty
    path = tmp_path / "all.xlsx"
    realms = [["Name", "Ruler", "Families"], ["Ash", "Ada", 100]]
    path.write_bytes(workbook(realms, [["Name", "Class"], ["Ada", "Mage"]], [["Name", "Class"], ["Bors", "Thief"]]))
    drop(judge, path)
    judge.click("Preview")
    for told in ("1 character to add", "1 character to add", "1 domain to add"):
        judge.settle()
        assert told in judge.text()
        judge.click("Import")
    with judge.campaign.read() as view:
        assert (len(view.all(Character)), domain(view, "Ash").ruler_id) == (2, character(view, "Ada").id)
