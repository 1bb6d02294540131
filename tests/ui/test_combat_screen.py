"""The tracker from the keyboard, and the aftermath."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from acks_desktop.campaign.adventure.aftermath.actions import take_hoard
from acks_desktop.campaign.adventure.combat.foes import Foe
from acks_desktop.campaign.adventure.combat.setup_actions import start_fight
from acks_desktop.campaign.base.door import Campaign
from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.magic.treasure.actions import add_valuable, save_hoard
from acks_desktop.campaign.people.health.actions import hurt
from acks_desktop.campaign.people.roster.advance_actions import set_dead
from acks_desktop.campaign.people.roster.spell_actions import add_spell
from acks_desktop.campaign.records.ledger import purses
from acks_desktop.store.tables.roster import Character
from tests.fights import recruit
from tests.support import ask, character, do
from tests.ui.keys import enter, press

Key = Qt.Key
SHIFT = Qt.KeyboardModifier.ShiftModifier


def figures(judge, name):
    """Initiative, AC, hit points and state."""
    return judge.row("Combatants", name)[1:]


@pytest.fixture
def at_table(judge, empty_file):
    with Campaign.open(empty_file) as campaign, campaign.step("Muster") as tx:
        recruit(tx, "Ada", level=2, hp=12, equipment=["Sword", "Chain Mail", "Shortbow"], player="Pat", gold=100_00)
        add_spell(tx, recruit(tx, "Ida", "mage", hp=4, equipment=["Dagger"]), "Sleep")
    judge.open(empty_file)
    judge.window.workspace.desk.go(Link(Subject.COMBAT))
    judge.settle()
    return judge


def fight(judge, *foes):
    judge.window.workspace.desk.act("Fight", lambda tx: start_fight(tx, 1, foes))
    judge.settle()


def test_a_fight_is_played_from_the_keyboard_and_survives_a_restart(at_table, empty_file):
    judge = at_table
    judge.click("Start a fight…")
    for field, text in (("Monster", "orc"), ("Number", "4"), ("Hit points", "3, 3, 8")):
        judge.type(field, text)
    judge.click("Start")
    press(judge, Key.Key_Down, "d")
    judge.type("Spell", "Sleep")
    judge.click("Declare")
    press(judge, Key.Key_Up)
    enter(judge, "6 2 4", "")
    assert [each[:2] for each in judge.rows("Combatants")][:2] == [["Ada", "6"], ["Orc 1", "4"]]
    assert (judge.card("To hit"), judge.card("Damage")) == ("12+", "1d6+1")

    enter(judge, "12 2")
    assert "Ada against Orc 2 (cleave 1 of 2)" in judge.text()
    enter(judge, "11")
    assert figures(judge, "Orc 1")[2:] == ["0 / 3", "Dead"]

    judge.quit()
    judge.launch()
    judge.open(empty_file)
    assert "Orc 2 against Ada" in judge.text()
    press(judge, Key.Key_Right)
    enter(judge, "15 2", "2", "3")
    assert "Ida is interrupted, and loses Sleep." in judge.find("Log").toPlainText()
    assert "Morale of the foes: a first death" in judge.text()
    enter(judge, "1 1 5")
    assert figures(judge, "Orc 3")[3] == "Retreating (5 rounds)"

    QTest.keySequence(QApplication.focusWidget(), "Ctrl+Z")
    judge.settle()
    assert figures(judge, "Orc 3")[3] == ""

    press(judge, "e", Key.Key_Return)
    assert judge.rows("Spoils") == [["Orc", "", "10"]]


def test_a_bad_die_is_refused_beside_the_box_and_stays_there(at_table):
    fight(at_table, Foe("ogre"))
    enter(at_table, "6 1 1", "", "27")
    assert "A d20 cannot show 27." in at_table.text()
    assert at_table.find("Dice or damage").text() == "27"


def test_keys_change_the_attack_and_the_why_panel_explains_it(at_table):
    judge = at_table
    fight(judge, Foe("ogre", hp=(30,)))
    enter(judge, "6 1 1", "")
    press(judge, "h", "b")
    assert judge.card("To hit") == "9+"
    judge.click("To hit")
    assert {"Charge", "From behind", "Target's AC"} <= set(judge.text().split("\n"))
    judge.find("Dice or damage").setFocus()
    press(judge, Key.Key_Escape)
    judge.choose("Weapon (W)", "Shortbow")
    press(judge, "r")
    enter(judge, "120")
    assert judge.card("To hit") == "18+"
    enter(judge, "18 4")
    assert figures(judge, "Ogre")[2] == "25 / 30"


def test_a_whole_squad_is_blasted_hurt_put_to_sleep_and_woken(at_table):
    judge = at_table
    fight(judge, Foe("orc", 3, "<b>Orc", hp=(20,)))
    judge.pick("Combatants", "<b>Orc 2")
    press(judge, "q", "20 1 1 4 5", "s")
    judge.choose("Save", "Blast")
    judge.type("Damage", "2d6", Key.Key_Return)
    enter(judge, "-2n", "+1")
    assert [each[3:] for each in judge.rows("Combatants")[2:]] == [[f"{hp} / 20", "1 nonlethal"] for hp in (15, 10, 10)]
    press(judge, "c")
    judge.type("Condition", "Asleep")
    judge.click("Add")
    assert "One side has nobody left fighting" in judge.text()
    assert "<b>Orc 1" in judge.find("Log").toPlainText()
    press(judge, "x")
    judge.pick("Combatants", "Ada")
    enter(judge, "1 1 6", "")
    press(judge, (Key.Key_Return, SHIFT))
    assert judge.find("Log").toPlainText().count("(weapon, ") >= 3


def test_healing_the_fallen_opens_mortal_wounds(at_table):
    judge = at_table
    fight(judge, Foe("ogre"))
    enter(judge, "-15", "+5")
    assert "The d20 is at +1: hit points −2, timing +2, healing magic +1." in judge.text()
    enter(judge, "12 2")
    assert figures(judge, "Ada")[1:] == ["3", "2 / 12", "Bed rest"]


def test_a_sea_fight_is_set_up_and_fought_in_the_window(at_table):
    judge = at_table
    fight(judge)
    judge.menu("A vessel…")
    judge.choose("Vessel", judge.campaign.book.travel.vessels["small_galley"].name)
    judge.type("Called", "Sea Wolf")
    judge.type("Structural hit points", "80")
    judge.click("Add")
    judge.menu("Artillery…")
    judge.choose("Side", "The party")
    judge.click("Add")
    judge.pick("Combatants", "Ada")
    enter(judge, "1 1 6 1", "", "12 6 5 5")
    assert figures(judge, "Sea Wolf")[2:] == ["64 / 80", "Makes 120′"]
    assert figures(judge, "Ballista")[3] == "Reloading (5 rounds)"


def test_every_entry_of_the_menus_opens_its_dialog_acts_or_says_why_not(at_table):
    judge = at_table
    fight(judge, Foe("ogre", hp=(99,)))
    enter(judge, "6 1 1", "")
    opened = []
    for action in (*judge.find("Add").menu().actions(), *judge.find("More").menu().actions()):
        judge.pick("Combatants", "Ida" if "selected out" in action.text() else "Ogre")
        action.trigger()
        judge.settle()
        if judge.dialog:
            opened.append(judge.dialog.windowTitle())
            judge.click("Cancel")
    assert (len(opened), opened[-1]) == (17, "The fight")
    assert [each[0] for each in judge.rows("Combatants")] == ["Ada", "Ogre"]


def test_the_dead_are_raised_and_gold_is_squandered_in_the_aftermath(at_table):
    judge = at_table
    do(judge.campaign, hurt, 1, 30)
    judge.tab("Aftermath")
    judge.click("Treat…")
    enter(judge, "2 6")
    assert judge.row("Health", "Ada")[2] == "Dead"
    judge.click("Restore life and limb…")
    judge.type("The caster's level", "14")
    assert "The d20 is at −5" in judge.text()
    judge.type("Real dice (d20, then d6)", "18 3", Key.Key_Return)
    assert judge.row("Health", "Ada")[1:] == ["1 / 12", "In bed until 15 Thaw, year 1", "Hears whispers"]
    judge.click("Reserve XP…")
    judge.click("Squander…")
    judge.type("Amount", "50", Key.Key_Return)
    assert judge.rows("Reserves") == [["Pat", "45", ""]]


def test_a_hired_casters_fee_is_paid_in_the_step_that_raises_the_dead(in_demo):
    judge = in_demo
    with judge.campaign.read() as view:
        wick, payer = (view.first(Character, name=name) for name in ("Wick Tallow", "Saelith"))
        wick_id, purse_id = wick.id, payer.purse_id
    had = ask(judge.campaign, purses.balance, purse_id)
    do(judge.campaign, set_dead, wick_id, True)
    judge.window.workspace.desk.go(Link(Subject.AFTERMATH, 1))
    judge.settle()
    judge.pick("Health", "Wick Tallow")
    judge.click("Restore life and limb…")
    judge.choose("Who pays the 500 gp", "Saelith")
    judge.type("Real dice (d20, then d6)", "20 6", Key.Key_Return)
    assert judge.row("Health", "Wick Tallow")[2] != "Dead"
    assert ask(judge.campaign, purses.balance, purse_id) == had - 50_000
    judge.campaign.undo()
    assert ask(judge.campaign, purses.balance, purse_id) == had


def test_the_demos_spoils_are_shared_with_edited_shares(in_demo):
    judge = in_demo
    judge.window.workspace.desk.go(Link(Subject.AFTERMATH, 1))
    judge.settle()
    assert (judge.card("Treasure"), judge.card("XP to share")) == ("2,190 gp", "2,390")
    judge.edit_cell("Shares", "Wick Tallow", 1, "2")
    judge.edit_cell("Shares", "Saelith", 1, "50%")
    assert [judge.row("Shares", name)[2] for name in ("Wick Tallow", "Saelith")] == ["876 gp", "219 gp"]
    judge.click("Take parts…")
    judge.click("Take")
    judge.click("Share it out")
    assert judge.rows("Spoils") == []


def test_real_dice_for_a_whole_squad_and_a_fight_in_the_dark_out_of_doors(at_table):
    judge = at_table
    fight(judge, Foe("orc", 2))
    judge.menu("Title and ground…")
    judge.click("In the dark")
    judge.click("Outdoors: yards, not feet")
    judge.click("Save")
    assert "2 Orcs, in the dark" in judge.text()
    assert "In yards" in judge.text()
    enter(judge, "2 1 6", "")
    press(judge, "7 3", (Key.Key_Return, SHIFT))
    log = judge.find("Log").toPlainText()
    assert "Orc 1 misses Ada (weapon, 7 against 14+)" in log
    assert "Orc 2 misses Ida (weapon, 3 against 10+)" in log
    assert judge.card("To hit") == "16+"  # 9, with 3 for its AC and 4 for the dark


def test_enter_spares_a_friend_who_was_just_tended_and_a_does_not(at_table):
    judge = at_table
    fight(judge, Foe("ogre", hp=(30,)))
    enter(judge, "6 1 1", "")
    judge.pick("Combatants", "Ida")
    judge.find("Dice or damage").setFocus()
    enter(judge, "-1", "19 1")
    assert "Ida is an ally, so Ogre is selected." in judge.text()
    press(judge, Key.Key_Return)
    assert (figures(judge, "Ida")[2], figures(judge, "Ogre")[2]) == ("3 / 4", "28 / 30")

    QTest.keySequence(QApplication.focusWidget(), "Ctrl+Z")
    judge.settle()
    judge.pick("Combatants", "Ida")
    judge.find("Dice or damage").setFocus()
    press(judge, "19 1", "a")
    assert figures(judge, "Ida")[2] == "1 / 4"


def test_two_squads_of_one_name_are_counted_and_a_narrow_table_shows_their_state(at_table):
    judge = at_table
    fight(judge, Foe("ogre"), Foe("ogre", 2))
    assert "Joining the fight: 3 Ogres." in judge.find("Log").toPlainText()
    table = judge.find("Combatants")
    table.setFixedWidth(table.minimumWidth())
    judge.settle()
    assert table.viewport().width() - table.columnViewportPosition(4) >= 90


def test_enter_completes_the_beginning_of_a_condition(at_table):
    judge = at_table
    fight(judge, Foe("ogre"))
    press(judge, "c")
    QTest.keyClicks(judge.find("Condition").lineEdit(), "Pron")
    QTest.keyClick(QApplication.activePopupWidget(), Key.Key_Return)
    judge.click("Add")
    assert figures(judge, "Ada")[3] == "Prone"


def test_a_crown_is_kept_from_the_spoils_and_still_earns_its_xp(at_table):
    judge = at_table
    with judge.campaign.step("Loot") as tx:
        hoard_id = save_hoard(tx, "Barrow")
        add_valuable(tx, hoard_id, "Crown", 80_00)
        take_hoard(tx, 1, hoard_id)
    judge.window.workspace.desk.go(Link(Subject.AFTERMATH, 1))
    judge.settle()
    judge.click("Back in town…")
    judge.pick("Brought home", "Crown")
    judge.click("Give to…")
    judge.choose("To", "Ada")
    judge.click("Give")
    assert ([row[0] for row in judge.rows("Brought home")], judge.card("XP to share")) == (["Gold pieces"], "80")
    assert ask(judge.campaign, lambda view: purses.balance(view, view.get(Character, 1).purse_id)) == 20_00


def test_the_dead_are_not_said_to_have_nothing_to_restore(in_demo):
    judge = in_demo
    do(judge.campaign, set_dead, ask(judge.campaign, character, "Wick Tallow").id, True)
    judge.window.workspace.desk.go(Link(Subject.AFTERMATH, 1))
    judge.settle()
    judge.click("Cure…")
    judge.choose("What", "Restore Life and Limb (5th level, 2 left)")
    assert judge.row("Targets", "Wick Tallow")[-1] == "Is dead"
    assert "1 target" in judge.text()
    assert "nothing to restore" not in judge.text()
