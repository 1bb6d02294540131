"""Casting, from the tracker, the sheet and the Adventure screen."""

import json

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from acks_desktop.campaign.adventure.casting.offer import User
from acks_desktop.campaign.adventure.casting.queries import cures_in, users_in
from acks_desktop.campaign.adventure.combat.effect_actions import mark
from acks_desktop.campaign.adventure.combat.field import Field
from acks_desktop.campaign.adventure.combat.foes import Foe
from acks_desktop.campaign.adventure.combat.queries import spells_of
from acks_desktop.campaign.adventure.combat.setup_actions import end_fight, start_fight
from acks_desktop.campaign.adventure.combat.turn_actions import declare
from acks_desktop.campaign.adventure.delves.actions import enter_dungeon
from acks_desktop.campaign.base.door import Campaign
from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.magic.treasure.item_actions import give_magic_item
from acks_desktop.campaign.people.health.actions import hurt, rest
from acks_desktop.campaign.people.roster.repertoire import invented_ways
from acks_desktop.campaign.people.roster.spell_actions import add_spell
from acks_desktop.store.tables.roster import Character
from acks_desktop.ui.panels.casting import CastDialog
from tests.fights import recruit
from tests.support import ask
from tests.ui.keys import enter, press
from tests.ui.test_treasure import choose

Key = Qt.Key


@pytest.fixture
def at_table(judge, empty_file):
    with Campaign.open(empty_file) as campaign, campaign.step("Muster") as tx:
        ida = recruit(tx, "Ida", "mage", level=5, hp=12)
        for spell in ("Sleep", "Fireball"):
            add_spell(tx, ida, spell)
        recruit(tx, "Cy", "cleric", level=2, hp=9)
        hurt(tx, ida, 6)
    judge.open(empty_file)
    return judge


def go(judge, link):
    judge.window.workspace.desk.go(link)
    judge.settle()


def fight(judge, *foes):
    go(judge, Link(Subject.COMBAT))
    judge.window.workspace.desk.act("Fight", lambda tx: start_fight(tx, 1, foes))
    judge.settle()


def orcs(judge):
    return [each[3:] for each in judge.rows("Combatants") if each[0].startswith("Orc")]


def test_sleep_is_declared_and_cast_in_a_few_keys_and_one_undo_takes_it_back(at_table):
    judge = at_table
    fight(judge, Foe("orc", 2, hp=(5,)))
    press(judge, "d", "s", Key.Key_Return)
    enter(judge, "6 1 1", "")
    press(judge, Key.Key_Return)
    assert "2d8 Hit Dice, then lasting 4d4 turns" in judge.text()
    judge.type("Real dice", "1 1 1 2 3 4", then=Key.Key_Return)
    assert orcs(judge) == [["5 / 5", "Asleep (10 turns)"]] * 2
    judge.menu("Undo")
    assert orcs(judge) == [["5 / 5", ""]] * 2


def test_one_enter_declares_from_the_list_of_matches_and_dice_can_be_typed_at_once(at_table):
    judge = at_table
    fight(judge, Foe("orc", 3, hp=(5,)))
    press(judge, "w", Key.Key_Escape, "d", "sl")
    matches = QApplication.activePopupWidget()
    assert matches.model().index(0, 0).data() == "Sleep (1st level, 2 left)"
    QTest.keyClick(matches, Key.Key_Return)
    judge.settle()
    assert judge.row("Combatants", "Ida")[-1] == "Casting Sleep"
    enter(judge, "6 1 1", "", "")
    press(judge, "=", "2 9", Key.Key_Return)
    assert [each[1] for each in orcs(judge)] == ["Asleep (9 turns)", "Asleep (9 turns)", ""]


def test_what_leaves_one_helpless_is_named_first_and_is_cured_from_the_aftermath(at_table):
    judge = at_table
    desk = judge.window.workspace.desk
    fight(judge, Foe("orc"))
    desk.act("Bless", lambda tx: mark(tx, 1, [1], "blessed", 360))
    desk.act("Touch", lambda tx: mark(tx, 1, [1], "paralysis", 180))
    assert judge.row("Combatants", "Ida")[-1] == "Paralyzed (3 turns), Blessed (6 turns)"
    desk.act("End", lambda tx: end_fight(tx, 1))
    go(judge, Link(Subject.AFTERMATH))
    assert judge.row("Health", "Ida")[-1] == "Blessed (5 turns), Paralyzed (2 turns)"
    judge.click("Cure…")
    assert "Cy casts Cure Light Wounds" in judge.text()
    assert judge.row("Targets", "Ida")[-1] == "Ends: paralyzed"
    judge.click("Cast")
    assert judge.row("Health", "Ida")[-1] == "Blessed (5 turns)"
    assert not ask(judge.campaign, lambda view: cures_in(view, users_in(view, 1)))


def test_an_npc_caster_is_made_up_in_the_tracker_and_a_whole_side_is_aimed_at(at_table):
    judge = at_table
    fight(judge, Foe("chimera"))
    choose(judge, "Add", "An NPC, made up now…")
    judge.choose("Class", "Cleric")
    judge.type("Level", "5")
    judge.type("Called", "Zed", then=Key.Key_Return)
    assert "Bless" in ask(judge.campaign, lambda view: spells_of(view, Field(view, 1)[4]))
    judge.pick("Combatants", "Chimera")
    press(judge, "*")
    judge.click("Whole side (A)")
    assert "2 targets" in judge.text()


def test_the_odds_are_shown_and_a_target_can_be_spared_or_ruled_on(at_table):
    judge = at_table
    fight(judge, Foe("orc", 3, hp=(30,)))
    press(judge, "*", "fi", Key.Key_Tab)
    assert judge.row("Targets", "Orc 1")[2:] == ["16+", "15.2", "", "Roll"]
    judge.pick("Targets", "Orc 2", column=1)
    judge.click("Rule: saves (S)")
    judge.pick("Targets", "Orc 3")
    judge.type("Real dice", "1 4 4 4 4 4")
    judge.click("Cast")
    assert [each[0] for each in orcs(judge)] == ["10 / 30", "20 / 30", "30 / 30"]


def test_cure_light_wounds_after_a_fight_is_one_action(at_table):
    judge = at_table
    go(judge, Link(Subject.CHARACTER, 2))
    judge.tab("Magic")
    judge.pick("Spells", "Cure Light Wounds")
    judge.click("Cast…")
    judge.type("Real dice", "3", then=Key.Key_Return)
    assert ask(judge.campaign, lambda view: view.get(Character, 1).damage) == 2


def test_a_cure_for_the_fallen_is_their_treatment_on_mortal_wounds(at_table):
    """At -4 of 12 is -2, a 1st-level spell +1, and just after the fight -3."""
    judge = at_table
    judge.window.workspace.desk.act("Fall", lambda tx: hurt(tx, 1, 10))
    go(judge, Link(Subject.AFTERMATH, 1))
    judge.click("Cure…")
    judge.type("Real dice", "3 20 6", then=Key.Key_Return)
    journal = ask(
        judge.campaign, lambda view: " ".join(text for (text,) in view.rows("SELECT text || detail FROM event"))
    )
    assert "(16, with −4)" in journal
    ida, cy = ask(judge.campaign, lambda view: view.all(Character))
    assert (ida.damage, len(cy.spells_cast)) == (11, 1)
    assert "needs 7 days in bed" in journal
    judge.window.workspace.desk.act("Rest", lambda tx: rest(tx, 2))
    judge.click("Cure…")
    assert "Ida is on bed rest, so healing can at most shorten it" in judge.text()


def test_real_dice_go_to_the_targets_in_the_order_that_they_are_listed(at_table):
    judge = at_table
    fight(judge, Foe("orc", 3, hp=(30,)))
    third_orc = 5
    CastDialog(judge.screen, judge.window.workspace.desk, {User(1): "Ida"}, "spell Fireball", [third_orc]).open()
    judge.settle()
    for _ in range(2):
        judge.pick("Targets", "Orc 1")
    assert [each[0] for each in judge.rows("Targets")][:3] == ["Orc 3", "Orc 1", "Orc 2"]
    judge.type("Real dice", "1 20 2 4 4 4 4 4")
    judge.click("Cast")
    assert [each[0] for each in orcs(judge)] == ["20 / 30", "10 / 30", "10 / 30"]


def test_a_spell_is_cast_on_the_road_and_runs_out_there(at_table):
    judge = at_table
    judge.click("Adventure")
    choose(judge, "Magic", "Cast or use…")
    judge.choose("Who", "Cy")
    judge.type("What", "resist c")
    judge.click("Cast")
    assert ask(judge.campaign, lambda view: view.rows("SELECT name, rounds_left FROM condition")) == [
        ("Resist Cold", 360)
    ]
    choose(judge, "Magic", "Let time pass…")
    judge.type("How long", "1 hour", then=Key.Key_Return)
    assert not ask(judge.campaign, lambda view: view.rows("SELECT name FROM condition"))


def test_the_command_line_quotes_a_spell(acks):
    quoted = json.loads(acks("quote", "cast", "fireball", "--caster-level", 5, "--at", "orc", "--json").output)
    assert quoted == {"immune": False, "save_target": 16, "mean_damage": 15.25, "chance": None}
    assert (
        "Did you mean Fireball?" in acks("quote", "cast", "firebal", "--caster-level", 5, "--at", "orc", exits=1).output
    )
    assert sum(each["worked_out"] for each in json.loads(acks("rules", "spells", "--json").output)) == 120 - 7


def test_a_breath_is_aimed_from_the_enter_key_and_a_monster_casts_its_own_spells(at_table):
    judge = at_table
    fight(judge, Foe("chimera"), Foe("lamia"))
    enter(judge, "1 1 6 5", "")
    judge.choose("Weapon (W)", "Breath")
    press(judge, Key.Key_Return)
    assert "Chimera uses Breath" in judge.text()
    assert judge.row("Targets", "Cy")[2] == "16+"
    judge.type("Real dice", "20 6", then=Key.Key_Return)
    assert judge.row("Combatants", "Ida")[3] == "3 / 12"
    press(judge, "*", "mi", Key.Key_Tab)
    judge.type("Real dice", "3", then=Key.Key_Return)
    assert judge.row("Combatants", "Lamia")[-1].startswith("Mirrored × 3")


def test_a_spell_that_is_declared_for_a_monster_with_none_is_worked_out(at_table):
    judge = at_table
    fight(judge, Foe("ogre"))
    judge.window.workspace.desk.act("Declare", lambda tx: declare(tx, 1, [3], "spell", "magic mi"))
    enter(judge, "1 1 6", "")
    press(judge, Key.Key_Return)
    judge.type("Real dice", "2", then=Key.Key_Return)
    assert judge.row("Combatants", "Ida")[3] == "3 / 12"


def test_a_wand_is_used_with_p_and_an_invented_spell_is_given_effects(at_table):
    judge = at_table
    desk = judge.window.workspace.desk
    desk.act("Find", lambda tx: give_magic_item(tx, 1, "Wand of Cold", charges=4))
    desk.act("Invent", lambda tx: add_spell(tx, 1, "Frost Lace"))
    fight(judge, Foe("orc", 2, hp=(30,)))
    press(judge, "p")
    assert judge.row("Targets", "Orc 1")[2:4] == ["16+", "18.3"]
    judge.type("Real dice", "1 20 4 4 4 4 4 4", then=Key.Key_Return)
    assert [each[0] for each in orcs(judge)] == ["6 / 30", "18 / 30"]
    go(judge, Link(Subject.KNOWN_SPELL, 3))
    choose(judge, "Spell", "Effects…")
    judge.type("Damage", "1d4 per level")
    judge.click("Apply")
    assert ask(judge.campaign, invented_ways, "Frost Lace") == [{"damage": "1d4 per level"}]


def test_a_trap_is_sprung_from_the_dungeon_tab(at_table):
    judge = at_table
    judge.window.workspace.desk.act("Enter", lambda tx: enter_dungeon(tx, 1, "The Pit", 2))
    go(judge, Link(Subject.DELVE, 1))
    choose(judge, "Other throws", "Spring a trap…")
    judge.choose("Trap", "Hidden pit")
    judge.click("Cy")
    judge.type("Real dice", "3 4", then=Key.Key_Return)
    assert ask(judge.campaign, lambda view: view.get(Character, 2).damage) == 7
