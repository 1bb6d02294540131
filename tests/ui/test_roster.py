import json

from pypdf import PdfReader
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QImage
from PySide6.QtPrintSupport import QPrinter
from PySide6.QtWidgets import QPushButton

from acks_desktop.campaign.base.checks import problems
from acks_desktop.campaign.people.roster.item_actions import set_portrait
from tests.support import ask, character, do


def choose(judge, button, entry):
    (action,) = [each for each in judge.find(button, QPushButton).menu().actions() if each.text() == entry]
    action.trigger()
    judge.settle()


def visit(judge, name, tab):
    judge.click("Roster")
    judge.pick("Roster", name)
    judge.tab(tab)


def test_a_mage_is_made_step_by_step(in_empty):
    judge = in_empty
    judge.click("Roster")
    judge.click("New character…")
    judge.click("Next")
    assert "Roll, or type from 3 to 18." in judge.text()
    for name, score in {
        "Strength": 13,
        "Intelligence": 15,
        "Wisdom": 9,
        "Dexterity": 13,
        "Constitution": 8,
        "Charisma": 9,
    }.items():
        judge.type(name, str(score))
    assert judge.row("Classes", "Dwarven Vaultguard")[3] == "No: needs CON 9"
    judge.pick("Classes", "Mage")
    choose(judge, "Trade points", "2 Strength for 1 Intelligence")
    assert judge.row("Classes", "Mage")[3:] == ["Yes", "10%"]
    judge.click("Next")
    judge.type("Name", "Quintus")
    judge.type("Hit Dice, if you roll real ones", "4")
    judge.click("Create")
    judge.click("Learn a proficiency…")
    judge.choose("Proficiency", "Loremastery")
    judge.click("Learn")
    assert (judge.card("Class proficiencies"), judge.card("General proficiencies")) == ("1 of 1", "0 of 3")
    judge.click("Next")
    choose(judge, "Repertoire", "Roll starting spells…")
    judge.choose("First spell", "Sleep")
    judge.type("Real dice (2d12)", "9 11")
    judge.click("Roll")
    assert [row[0] for row in judge.rows("Spells")] == ["Read Languages", "Sleep"]
    judge.click("Next")
    judge.click("Roll starting gold…")
    judge.type("Real dice (3d6x10)", "2 3 4")
    judge.click("Roll")
    judge.click("Shop…")
    judge.type("Wanted", "2 daggers", Qt.Key.Key_Return)
    judge.click("Buy")
    judge.click("Close")
    assert (judge.card("Purse"), judge.card("Load")) == ("84 gp", "1/3 st")
    judge.click("Finish")
    assert [judge.card(name) for name in ("Hit points", "Armor Class", "STR")] == ["3", "1", "11"]
    judge.click("Armor Class")
    assert "Why 1?\nArmor Class" in judge.text()
    assert judge.rows("Attacks")[1][:4] == ["Dagger", "thrown", "9+", "1d4"]


def test_an_advanced_character_chooses_among_five_sets_and_takes_a_template(in_empty):
    judge = in_empty
    judge.click("Roster")
    judge.click("New character…")
    judge.choose("Begins as", "Advanced: Conqueror")
    judge.click("Roll scores")
    assert judge.find("Set of scores").count() == 5
    choose(judge, "Reroll", "Strength")
    assert not judge.find("Reroll").isEnabled()
    judge.click("Next")
    judge.type("Name", "Marcus")
    judge.click("Create")
    judge.click("Take the template")
    judge.click("Next")
    choose(judge, "Add", "A roll for magic items…")
    judge.choose("Give up", "10,000 gp")
    judge.click("Roll")
    assert (judge.card("Purse"), judge.row("Possessions", "Chain Mail")[3]) == ("230,000 gp", "Worn")
    assert any(row[0].startswith(("Potion of", "Oil of", "Philter of")) for row in judge.rows("Possessions"))


def test_an_npc_gains_xp_and_a_level_and_is_drained(in_empty):
    judge = in_empty
    judge.click("Roster")
    judge.click("NPC…")
    judge.type("Level", "2")
    judge.click("Generate")
    choose(judge, "Advance", "Award XP…")
    judge.type("XP", "50,000")
    assert "5,999 (capped)" in judge.text()
    judge.click("Award")
    assert judge.rows("Roster")[0][2] == "3"  # an NPC levels unasked
    choose(judge, "Advance", "Gain a level…")
    judge.click("Gain the level")
    assert "Choose 1 class proficiency under Abilities." in judge.text()
    choose(judge, "Health", "Energy drain…")
    judge.click("Drain")
    assert judge.rows("Roster")[0][2:4] == ["3", "4,000"]


def test_a_custom_item_is_worn_identified_and_given_away(in_demo):
    judge = in_demo
    visit(judge, "Saelith", "Gear")
    choose(judge, "Add", "An item, free…")
    judge.type("Name", "Cloak of Warding")
    judge.choose("Changes", "Armor Class")
    judge.type("By", "2")
    judge.type("Players know it as", "A grey cloak")
    judge.click("Add")
    judge.pick("Possessions", "Cloak of Warding (seems: A grey cloak)")
    choose(judge, "Move", "Worn")
    choose(judge, "Item", "Identify")
    judge.tab("Abilities")
    judge.click("Add a condition…")
    judge.choose("Condition", "Prone")
    judge.click("Add")
    judge.tab("Sheet")
    assert judge.card("Armor Class") == "5"  # chain 4, Dexterity 1, the cloak 2, prone -2
    judge.tab("Gear")
    choose(judge, "Item", "Give…")
    judge.choose("To", "Wick Tallow")
    judge.click("Give")
    judge.pick("Roster", "Wick Tallow")
    assert judge.row("Possessions", "Cloak of Warding")[3] == "Carried"


def test_spells_are_cast_and_swapped(in_demo):
    judge = in_demo
    visit(judge, "Ilvane the Grey", "Magic")
    judge.pick("Spells", "Sleep")
    judge.click("Cast…")
    judge.click("Cast")
    assert judge.card("1st level") == "3 of 4"
    judge.click("Rest")
    assert judge.card("1st level") == "4 of 4"
    choose(judge, "Repertoire", "Add a spell…")
    judge.choose("Spell", "Darkness (1st)")
    judge.click("In the repertoire at once")
    judge.click("Add")
    judge.pick("Spells", "Darkness")
    choose(judge, "Spell", "Learn or swap in…")
    judge.choose("In place of", "Sleep: 7 days and 1,000 gp")
    judge.click("Queue it")
    judge.click("Research")
    assert judge.row("Queue", "Swap in Darkness")[2:4] == ["0 of 7", "1,000"]


def test_troops_are_recruited_and_stationed_and_a_henchman_is_tested(in_demo):
    judge = in_demo
    visit(judge, "Maud Ferrers", "Hirelings")
    assert judge.card("Due each month") == "1,075 gp"  # living 450, Brannoc 400, three armorers 225
    judge.click("Recruit…")
    judge.pick("Prospects", "Slingers")
    judge.type("Real dice (for this roll)", "10 10")
    judge.click("Seek")
    judge.type("Number", "10")
    judge.type("Real dice (for this roll)", "4 4")
    judge.click("Make an offer")
    assert "Slingers: 9 with +1. Accepts" in judge.text()
    judge.click("Close")
    assert judge.card("Due each month") == "1,135 gp"
    judge.pick("Hirelings", "Slingers")
    choose(judge, "Hireling", "Terms and garrison…")
    judge.choose("Garrison of", "Harrowmark")
    judge.click("Apply")
    assert judge.card("Due each month") == "1,075 gp"
    judge.pick("Hirelings", "Brannoc Deepdelver")
    choose(judge, "Hireling", "Roll loyalty…")
    judge.type("Modifier", "-2")
    judge.type("Real dice (2d6)", "1 1")
    judge.click("Roll")
    assert judge.row("Hirelings", "Brannoc Deepdelver")[2] == "Left"
    choose(judge, "Hireling", "Rehire")
    assert (judge.card("Henchmen"), ask(judge.campaign, problems)) == ("1 of 6", [])


def test_a_sheet_is_previewed_without_a_portrait_that_cannot_be_decoded(in_demo):
    do(in_demo.campaign, set_portrait, ask(in_demo.campaign, character, "Saelith").id, b"\xff\xd8 a picture")
    in_demo.click("Roster")
    in_demo.pick("Roster", "Saelith")
    in_demo.tab("Details")
    assert "The portrait cannot be read" in in_demo.text()
    in_demo.click("PDF sheet…")
    assert "The portrait of Saelith cannot be read" in in_demo.text()


def test_a_party_is_grouped_and_printed_with_a_portrait(in_demo, tmp_path):
    judge = in_demo
    picture = QImage(900, 300, QImage.Format.Format_ARGB32)
    picture.fill(QColor("teal"))
    picture.save(str(tmp_path / "face.png"))
    visit(judge, "Brannoc Deepdelver", "Details")
    judge.will_choose(tmp_path / "face.png")
    judge.click("Choose a portrait…")
    judge.choose("Grouping", "By party")
    judge.pick("Roster", "The Ford Company (6)")
    judge.click("PDF sheet…")
    printer = QPrinter()
    printer.setOutputFileName(str(tmp_path / "printed.pdf"))
    printer.setFromTo(2, 3)
    judge.dialog.print_on(printer)
    assert len(PdfReader(tmp_path / "printed.pdf").pages) == 2
    judge.will_choose(tmp_path / "party")
    judge.click("Save as PDF…")
    saved = PdfReader(tmp_path / "party.pdf")
    assert (len(saved.outline), saved.pages[0].images[0].image.size) == (6, (600, 200))


def test_the_library_finds_a_rule_by_name_or_by_its_text(in_empty, acks):
    judge = in_empty
    judge.click("Library")
    judge.type("Filter library", "fireball")
    assert judge.find("Entry").toPlainText().startswith("Fireball\nArcane 3")
    judge.type("Filter library", "lycanthropy")
    assert "Belladonna" in " ".join(row[0] for row in judge.rows("Library"))
    assert len(json.loads(acks("rules", "spells", "--json").stdout)) == 120
