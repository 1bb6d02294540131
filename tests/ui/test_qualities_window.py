import re

import pytest
from pypdf import PdfReader
from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton

from acks_desktop.campaign.base.checks import problems
from acks_desktop.campaign.base.door import Campaign
from acks_desktop.campaign.base.links import Subject
from acks_desktop.campaign.qualities.roster_actions import add_weapon
from tests.qualities_support import hero
from tests.support import ask

SCORES = {
    "Courage": 12,
    "Intelligence": 11,
    "Charisma": 10,
    "Agility": 12,
    "Strength": 14,
    "Base Attack": 10,
    "Base Defence": 8,
}


def fill(judge, opener, verb, typed=(), chosen=()):
    (judge.menu if opener in ("Wound…", "Roll damage…") else judge.click)(opener)
    for name, text in dict(chosen).items():
        judge.choose(name, text)
    for name, text in dict(typed).items():
        judge.type(name, str(text))
    judge.click(verb)
    assert judge.dialog is None, judge.text()


@pytest.fixture
def at_table(judge, qualities_file):
    with Campaign.open(qualities_file) as campaign, campaign.step("Party") as tx:
        add_weapon(tx, hero(tx, "Borin", "dwarf", vitality=20), "Axe", "1d6+4")
        hero(tx, "Aldith", "magician", level=2, silver=98)
    judge.open(qualities_file)
    judge.click("Table")
    return judge


def test_a_party_goes_through_an_adventure_and_a_level_and_it_is_all_undone(judge, tmp_path):
    judge.will_choose(tmp_path / "ours.acks")
    judge.click("New Qualities campaign")
    empty = judge.campaign.dump()
    judge.click("Roster")
    fill(judge, "New character…", "Create", {"Name": "Wat", "Vitality": 30} | SCORES)
    fill(judge, "New character…", "Create", {"Name": "Borin", "Agility penalty": 2} | SCORES, {"Class": "Dwarf"})
    fill(judge, "Add a weapon…", "Add", {"Name": "Axe", "Damage": "1d6+4"})
    assert judge.rows("Weapons") == [["Axe", "1d6+6", ""]]

    judge.click("Table")
    fill(judge, "Begin an adventure…", "Begin", {"Name": "The barrow"})
    judge.pick("Party", "Borin")
    judge.choose("Quality", "Agility")
    judge.type("Difficulty", "3")
    assert judge.card("Chance") == "35%"  # 12 - 2 - 3 is 7 faces of 20
    judge.type("Real dice", "7")
    judge.click("Roll the test")
    assert "Borin passed a test of Agility: 7 + 3 = 10 is within 10" in judge.text()

    judge.tab("Combat")
    fill(judge, "Add foes…", "Add", {"Number": 2, "Monster Level": 80, "Vitality": 9}, {"Monster": "Ogre"})
    fill(judge, "Wound…", "Apply", {"Vitality lost": 25}, {"Who is hit": "Borin"})
    fill(judge, "Roll damage…", "Roll", {"Real dice": 3})
    assert "Borin's Axe did 9 damage" in judge.text()
    fill(judge, "Wound…", "Apply", {"Vitality lost": 9}, {"Who is hit": "Ogre 1"})
    judge.pick("Fighters", "Ogre 2")
    judge.menu("Defeated")
    judge.click("End the combat")
    fill(judge, "Award points…", "Award", {"Adventure Points": 20, "For": "A riddle"})
    assert judge.row("Party", "Borin")[-2:] == ["100", "Level due"]

    judge.click("Roster")
    judge.click("Gain a level…")
    judge.choose("Raise a Quality", "Agility")
    judge.choose("Agility's new bonus goes to", "Attack")
    assert "so raise Defence" in judge.text()
    judge.choose("Raise Attack or Defence", "Defence")
    judge.click("Become a Warrior")
    judge.type("Real dice", "4")
    judge.click("Gain the level")
    assert [judge.card(name) for name in ("Vitality", "Attack", "Defence")] == ["14 of 39", "11", "9"]
    assert judge.row("Roster", "Borin") == ["Borin", "Dwarf Warrior", "2"]

    judge.click("Table")
    fill(judge, "End the adventure…", "End it", {"Adventure Points for each": 50})
    played = judge.campaign.dump()
    assert ask(judge.campaign, problems) == []
    judge.quit()
    judge.launch()
    judge.open(tmp_path / "ours.acks")
    assert judge.row("Party", "Borin")[2::5] == ["39 of 39", "150"]
    for step, ends_as in (("Undo", empty), ("Redo", played)):
        while judge.find(step, QAbstractButton).isEnabled():
            judge.click(step)
        assert judge.campaign.dump() == ends_as


@pytest.mark.parametrize(
    ("item", "adding", "using", "result"),
    [
        ("All-Seeing Eye", {}, {"Used by": "Aldith"}, "Aldith watches from afar"),
        ("Cornucopia", {}, {}, "fed 2 people"),
        ("Hero's Belt", {}, {}, "Borin used Hero's Belt, for 5 minutes"),
        ("Ring of charm", {}, {}, "for 35 minutes"),
        ("Magic key", {}, {}, "opened a door for good"),
        ("Mirror of truth", {}, {"The truth": "No"}, "answered no"),
        ("Weapon ointment", {}, {}, "Axe is unbreakable"),
        ("Ointment of sleep", {}, {"Victim": "Borin"}, "Borin is asleep"),
        ("Ointment of fear", {}, {"Victim": "Aldith"}, "Aldith is terrified"),
        ("Ointment of weakness", {}, {}, "35 minutes (assumed)"),
        ("Healing potion", {"Vitality restored": 20}, {}, "regained 15 Vitality"),
        ("Potion of a Quality", {}, {}, "used Potion of Courage"),
        ("Potion of transformation", {}, {}, "used Potion of transformation"),
    ],
)
def test_every_magic_item_is_found_and_used(at_table, item, adding, using, result):
    at_table.tab("Magic items")
    fill(at_table, "Add an item…", "Add", adding, {"Item": item})
    at_table.pick("Items", at_table.rows("Items")[0][0])
    fill(at_table, "Use…", "Use", {"Question": "Is it safe?"} if "Mirror" in item else {}, using)
    assert result in at_table.text()


def test_an_effect_shows_on_the_sheet_until_its_minutes_are_gone(at_table):
    judge = at_table
    judge.tab("Magic items")
    fill(judge, "Add an item…", "Add", chosen={"Item": "Potion of a Quality", "Quality raised": "Strength"})
    judge.pick("Items", "Potion of Strength")
    fill(judge, "Use…", "Use")
    judge.click("+30 min")
    judge.tab("Effects")
    assert judge.rows("Effects") == [["Borin", "Potion of Strength", "5 minutes left"]]
    judge.click("Roster")
    judge.pick("Roster", "Borin")
    judge.click("Strength")
    assert "Why 17?" in judge.text()
    assert judge.rows("Weapons")[0][1] == "1d6+9"
    judge.click("Day")
    assert judge.card("Strength") == "10"


def test_a_magician_trains_enchants_and_casts(at_table):
    judge = at_table
    judge.click("Roster")
    judge.tab("Between adventures")
    fill(judge, "Buy Astral Energy…", "Buy", {"Points": 2})
    fill(judge, "Enchant the wand…", "Roll", {"Real dice": "12 8"})
    assert "Aldith raised the wand to level 2" in judge.text()
    judge.click("Rest")
    judge.click("Table")
    judge.tab("Combat")
    fill(judge, "Cast a spell…", "Cast", {"The spell's usual cost": 6})
    assert judge.row("Party", "Aldith")[3] == "28 of 32"


def test_treasure_and_the_sense(at_table):
    judge = at_table
    judge.tab("Treasure and secrets")
    fill(judge, "Sense…", "Roll", {"Real dice": "6 6 6"})
    assert "Borin rolled 18, and does not sense treasure nearby" in judge.text()
    fill(judge, "Find a jewel…", "Value it", {"Carats": 11}, {"Kind": "Topaz", "Sold by": "Borin"})
    fill(judge, "Take from it…", "Take", {"Silver taken": 100}, {"Charisma lost": "3"})
    fill(judge, "Silver…", "Apply", {"Silver": -8})
    judge.click("Roster")
    judge.pick("Roster", "Borin")
    assert (judge.card("Silver"), judge.card("Charisma")) == ("180", "7")


def test_lost_figures_are_marked_and_can_be_filled_in(at_table):
    judge = at_table
    judge.click("Lost rules")
    name = "Adventure Points for level 4"
    assert judge.row("Lost numbers", name)[2:4] == ["600", "Assumed"]
    judge.pick("Lost numbers", name)
    fill(judge, "Fill in…", "Apply", {"Your value": 700})
    assert judge.row("Lost numbers", name)[2:4] == ["700", "Your own"]
    fill(judge, "Change…", "Apply", {"Kind": "Pearl", "Silver a carat": 20})
    assert judge.rows("Jewels")[0] == ["2", "Pearl", "20", "Your own"]
    judge.click("Monsters")
    assert judge.text().count("Second-hand") == 8
    judge.type("Monster Level", "12")
    assert judge.row("Monsters", "Orc") == ["Orc", "8", "12"]
    assert "Your own" in judge.text()


def test_a_refused_value_stays_beside_its_cause(at_table):
    judge = at_table
    before = at_table.campaign.dump()
    judge.type("Real dice", "21")
    judge.click("Roll the test")
    assert "A d20 cannot show 21." in judge.text()
    judge.click("Roster")
    judge.tab("Details")
    judge.type("Courage", "21")
    assert "Courage must be from 1 to 20, not 21." in judge.text()
    assert (judge.find("Courage").text(), judge.campaign.dump()) == ("21", before)


def test_each_game_has_its_own_screens_menus_and_sheets(at_table, demo_file, tmp_path):
    def offered():
        buttons = {each.accessibleName() for each in judge.window.workspace.findChildren(QAbstractButton)}
        return buttons | {each.text() for each in judge.window.findChildren(QAction) if each.isVisible()}

    judge = at_table
    acks_only = {"Domains", "Research", "Import d&omains…"}
    assert not acks_only & offered()
    QTest.keyClick(judge.window, Qt.Key.Key_3, Qt.KeyboardModifier.ControlModifier)
    assert judge.screen.subject == Subject.HERO
    judge.click("Month…")
    judge.click("Advance")
    judge.click("Today")
    assert not re.search("domain|revenue|morale", judge.text(), re.IGNORECASE)
    judge.menu("Export the roster's sheets…")
    judge.will_choose(tmp_path / "party.pdf")
    judge.click("Save as PDF…")
    assert len(PdfReader(tmp_path / "party.pdf").pages) == 2
    judge.open(demo_file)
    assert acks_only <= offered()
    assert "Lost rules" not in offered()


def test_a_character_is_rolled_up_and_a_blow_is_one_key(at_table):
    judge = at_table
    judge.click("Roster")
    judge.click("Roll up…")
    judge.type("Real dice", "6 1 1 1 5")
    judge.click("Roll")
    assert "These Qualities allow: Adventurer, Warrior." in judge.text()
    judge.choose("Class", "Warrior")
    judge.type("Name", "Hild")
    judge.click("Create")
    judge.click("Table")
    judge.tab("Combat")
    fill(judge, "Add foes…", "Add", {"Number": 2}, {"Monster": "Goblin"})
    assert "Round 1: Hild against Goblin" in judge.text()
    fill(judge, "Strike with…", "Strike", {"Real dice": "9 7 6"})
    assert "lost 7 Vitality, and has 5 left" in judge.text()  # 6 and 3, less 2
    for _ in range(4):
        QTest.keyClick(judge.window.focusWidget(), Qt.Key.Key_Return)
        judge.settle()
    assert "Round 2: Hild against Goblin" in judge.text() or "Defeated" in str(judge.rows("Fighters"))
    assert judge.campaign.history()[0] == "Strike"
    for foe in ("Goblin 1", "Goblin 2"):
        if "Defeated" not in judge.row("Fighters", foe):
            judge.pick("Fighters", foe)
            judge.menu("Defeated")
    QTest.keyClick(judge.table("Fighters"), Qt.Key.Key_Return)
    judge.settle()
    assert judge.campaign.history()[0] == "End the combat"
