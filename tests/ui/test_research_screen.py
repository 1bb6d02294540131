import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest

from acks_desktop.campaign.base.checks import problems
from acks_desktop.campaign.land.domains.actions import found_domain
from acks_desktop.campaign.people.roster.item_actions import add_item
from acks_desktop.campaign.people.roster.spell_actions import add_spell
from acks_desktop.store.tables.roster import Item, KnownSpell
from tests.scholars import rows, scholar
from tests.support import ask, do
from tests.ui.judge import LEFT

CARDS = ("Cost", "Days", "Components", "Target", "Chance", "XP")


@pytest.fixture
def at_work(judge, campaign, empty_file):
    mage = scholar(campaign, intelligence=16, alignment="chaotic")
    scholar(campaign, "Nib", level=1, gold=0, employer="Quill")
    priest = scholar(campaign, "Abbot", "cleric", wisdom=16, alignment="chaotic")
    do(campaign, add_spell, mage, "Fireball")
    do(campaign, add_item, priest, "Ring of Wonders", magic=True, known_as="A tin ring")
    do(campaign, found_domain, name="Glebe", ruler_id=priest, families=500, morale=0, classification="civilized")
    judge.open(empty_file)
    judge.click("Research")
    judge.pick("Casters", "Quill")
    return judge


def cards(judge):
    return [judge.card(name) for name in CARDS]


def add_parts(judge, monster, number):
    judge.tab("Holdings")
    judge.click("Add parts…")
    judge.choose("Monster", monster)
    judge.type("Number", number)
    judge.click("Add")
    judge.tab("Queue")


def finish_at_once(judge, days):
    """The planner's project, entered with a day left, and thrown with a real 20."""
    judge.type("Days already done", str(days - 1))
    judge.click("Wait for real dice")
    judge.click("Queue it")
    judge.click("Day")
    judge.click("Throw…")
    judge.type("Real dice (1d20)", "20")
    judge.click("Throw")


def drag(widget, start, end):
    QTest.mousePress(widget, LEFT, pos=start)
    QTest.mouseMove(widget, end)
    QTest.mouseRelease(widget, LEFT, pos=end)


def test_a_wand_goes_from_plan_to_inventory_beside_an_assistants_potions_and_is_undone(at_work):
    judge = at_work
    start = judge.campaign.dump()
    judge.click("Make an item…")
    judge.choose("Form", "Wand")
    judge.choose("Spell", "Fireball")
    assert cards(judge) == ["30,000 gp", "120", "30,000 XP", "9+", "70%", "0"]
    assert "unknown until halfway" in judge.text()
    assert "A workshop of 18,000 gp: 75%" in judge.text()
    judge.type("Charges", "-4")
    judge.click("Queue it")
    assert "The number of charges must be from 1 to 1,000" in judge.text()
    judge.type("Charges", "4")
    judge.choose("Components from", "Troll")
    assert (cards(judge)[:2], "9 × Troll" in judge.text()) == (["6,000 gp", "24"], True)
    judge.click("Queue it")

    add_parts(judge, "Troll", "11")
    judge.tab("Holdings")
    judge.menu("An item's formula…")
    judge.choose("Start from", "Potion of Invisibility")
    judge.choose("Components from", "Troll")
    judge.click("Add")
    judge.tab("Queue")
    judge.pick("Casters", "Nib")
    judge.click("Make an item…")
    judge.choose("Start from", "Formula: Potion of Invisibility")
    judge.type("Repeats", "1")
    assert cards(judge)[:5] == ["500 gp", "7", "500 XP", "17+", "20%"]
    assert "The master is making an item too" in judge.text()
    judge.click("Queue it")
    assert [bar.lane.name for bar in judge.find("Timeline").bars()] == ["Quill", "Nib", "Nib"]

    before = judge.campaign.dump()
    judge.click("Month…")
    judge.edit_cell("Rolls", "Quill: Wand of Fire Balls, needs 7+", 2, "7")
    judge.edit_cell("Rolls", "Nib: Potion of Invisibility, needs 17+", 2, "17")
    judge.click("Advance")
    judge.pick("Casters", "Quill")
    assert (
        judge.row("Queue", "Wand of Fire Balls")[1],
        len(rows(judge.campaign, Item, name="Potion of Invisibility")),
    ) == ("Succeeded", 1)
    judge.tab("Holdings")
    assert (judge.row("Formulas", "Wand of Fire Balls")[1:], judge.rows("Monster parts")) == (["Formula", "Troll"], [])
    judge.click("On the roster")
    judge.tab("Gear")
    assert any(row[0].startswith("Wand of Fire Balls") for row in judge.rows("Possessions"))
    assert rows(judge.campaign, Item, name="Wand of Fire Balls")[0].charges == 4

    judge.click("Undo")
    assert (judge.campaign.dump(), ask(judge.campaign, problems)) == (before, [])
    for _ in range(4):
        judge.click("Undo")
    assert judge.campaign.dump() == start


def test_dragging_a_row_or_a_bar_reorders_the_queue(in_demo):
    judge = in_demo
    judge.click("Research")
    judge.pick("Casters", "Ilvane the Grey")
    table = judge.find("Queue")
    names = [row[0] for row in judge.rows("Queue")]
    drag(table.viewport(), *(table.visualRect(table.rows.index(row, 0)).center() for row in (2, 0)))
    judge.settle()
    assert [row[0] for row in judge.rows("Queue")][:3] == [names[2], *names[:2]]
    timeline = judge.find("Timeline")
    first, _, third, *_ = (bar.rect.center().toPoint() for bar in timeline.bars())
    drag(timeline, first, third + QPoint(2, 0))
    judge.settle()
    assert [row[0] for row in judge.rows("Queue")] == names


def test_a_construct_is_designed_built_and_found_on_the_roster(at_work):
    judge = at_work
    judge.menu("Design a construct…")
    judge.type("Name", "Tin <b>Man")
    judge.type("Hit Dice", "10")
    judge.type("Special abilities, one to a line", "The usual immunities\nImmune to fire")
    judge.type("Attacks", "3")
    judge.type("Damage of each", "1d12")
    assert cards(judge)[:4] == ["30,000 gp", "37", "None", "12+"]
    assert "at most 30 damage a round, not 36" in judge.text()
    finish_at_once(judge, 37)
    judge.menu("Build a construct…")
    judge.choose("Start from", "Tin <b>Man")
    finish_at_once(judge, 37)
    judge.click("On the roster")
    judge.tab("Creatures")
    assert judge.rows("Creatures")[0][:3] == ["Tin <b>Man", "Construct", "10**"]


def test_a_crossbreed_an_undead_and_an_identification_are_planned(at_work):
    judge = at_work
    judge.menu("Create a crossbreed…")
    judge.choose("First progenitor", "Ogre")
    judge.choose("Second progenitor", "Griffon")
    judge.choose("Movement and AC", "Both")
    assert (cards(judge)[:2], "fly 360′" in judge.text()) == (["19,000 gp", "26"], True)
    judge.click("Queue it")
    judge.menu("Grant unlife…")
    judge.choose("Start from", "Wight")
    judge.choose("Where", "A blighted sinkhole")
    assert (cards(judge)[:4], "with a bonus of +4" in judge.text()) == (["16,000 gp", "16", "16,000 XP", "12+"], True)
    judge.click("Queue it")
    judge.menu("Identify an item…")
    judge.click("Queue it")
    assert [row[0] for row in judge.rows("Queue")] == ["Breed Ogre-Griffon", "Raise Wight", "Identify A tin ring"]


def test_a_priest_feeds_a_harvest_with_worship_and_sacrifice(at_work):
    judge = at_work
    judge.pick("Casters", "Abbot")
    judge.menu("Cast a ritual…")
    judge.choose("Ritual", "Harvest")
    judge.choose("Divine power", "For components first")
    judge.click("Queue it")
    judge.tab("Divine power")
    judge.type("Congregants", "100")
    judge.choose("Domain worship", "Glebe")
    assert [judge.card(name) for name in ("Power a week", "Upkeep a month")] == ["220 gp", "100 gp"]
    judge.click("Blood sacrifice…")
    judge.choose("Victim", "Unicorn")
    judge.choose("Where", "A shadowed sinkhole")
    judge.type("Real dice (a d20 each)", "6")
    judge.click("Sacrifice")
    judge.click("Week")
    assert judge.card("Power gathered") == "355 gp"


def test_a_sanctum_is_opened_and_a_dungeon_dug_stocked_and_harvested(at_work):
    judge = at_work
    judge.tab("Sanctum")
    judge.click("Open a sanctum…")
    judge.type("Real dice (1d6 and 2d6)", "2, 3, 4")
    judge.click("Open it")
    assert (len(judge.rows("Apprentices")), len(judge.rows("Students"))) == (2, 7)
    judge.click("Take an apprentice…")
    judge.click("Take")
    judge.click("Add a student…")
    for field, typed in (("Name", "Pim"), ("Intelligence", "16"), ("Months to the trial", "2")):
        judge.type(field, typed)
    judge.click("Add")
    assert (judge.row("Apprentices", "Nib")[1], judge.row("Students", "Pim")[2]) == ("1", "12+")
    judge.tab("Dungeons")
    judge.click("Dig a dungeon…")
    judge.type("Name", "The Pit")
    assert "It costs 30,500 gp, with its engineers, and takes 60 days." in judge.text()
    judge.click("Dig")
    judge.click("Add monsters…")
    judge.choose("Monster", "Ogre")
    judge.type("Number", "8")
    judge.click("Add")
    assert [judge.card(name) for name in ("Lairs", "More garrison a family", "Domain morale")] == [
        "1 of 4",
        "2 gp",
        "−2",
    ]
    judge.pick("Lairs", "Ogre")
    judge.click("Harvest…")
    judge.click("Harvest")
    judge.tab("Holdings")
    assert judge.rows("Monster parts") == [["Ogre", "0", "8", "140", "1,120"]]


def test_known_spells_are_offered_first_and_an_invented_one_is_in_the_library(at_work):
    judge = at_work
    with judge.campaign.step("Invent") as tx:
        tx.add(KnownSpell(character_id=1, key="", name="Zeal of Brass", level=2, description="Hinges sing."))
    judge.click("Make an item…")
    offered = judge.find("Spell")
    assert offered.findText("Zeal of Brass") < offered.findText("Animate Dead")
    judge.click("Cancel")
    judge.click("Library")
    judge.choose("Shelf", "Your own")
    assert judge.rows("Library") == [["Zeal of Brass", "Spell", "Arcane 2"]]
