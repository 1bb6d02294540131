import json

import pytest
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QPushButton

from acks_desktop.campaign.base.checks import problems
from acks_desktop.campaign.people.bestiary.queries import bestiary
from tests.support import ask


def choose(judge, menu, entry):
    action = next(each for each in judge.find(menu, QPushButton).menu().actions() if each.text() == entry)
    action.trigger()
    judge.settle()


def open_treasure(judge):
    judge.click("Adventure")
    judge.tab("Treasure")


def open_gear(judge, name):
    judge.click("Roster")
    judge.pick("Roster", name)
    judge.tab("Gear")


def page(judge):
    return judge.find("Entry").toPlainText()


def test_a_hoard_is_rolled_with_real_dice_added_to_and_undone(in_empty):
    judge = in_empty
    open_treasure(judge)
    judge.click("Roll a hoard…")
    judge.type("Treasure type", "Z")
    judge.click("Roll")
    assert "“Z” is not a treasure type" in judge.text()
    judge.type("Treasure type", "a")
    judge.type("Real dice (in column order)", "30 2 1 1 20 20 4 31 1 67 39 100")
    judge.click("Roll")
    assert [row[0] for row in judge.rows("Contents")] == ["Silver pieces", "Jasper", "Sword +1"]
    assert (judge.card("Worth"), judge.card("Magic items")) == ("250 gp", "1")
    choose(judge, "Hoard", "Copy for the players")
    assert QGuiApplication.clipboard().text() == "2,000 sp; Jasper (50 gp); Sword"
    choose(judge, "Add", "Scavenged gear…")
    judge.type("Gear", "Sword")
    judge.type("Real dice (d20s)", "19 7 15")
    judge.click("Add")
    assert judge.row("Contents", "Sword (rusty blade, loose hilt)")[2] == "6"
    judge.pick("Contents", "Sword +1")
    choose(judge, "Selected", "Sell…")
    judge.click("Sell")
    assert judge.card("Worth") == "5,256 gp"
    for _ in range(3):
        judge.click("Undo")
    assert "No treasure yet" in judge.text()


def test_treasure_is_planned_for_the_crypt_of_the_example(in_empty):
    judge = in_empty
    open_treasure(judge)
    choose(judge, "Another way", "Planned for some monsters…")
    for name, number in (("Skeleton", 20), ("Wight", 1), ("Giant Vampire Bat", 4), ("Pit Viper", 7)):
        judge.type("Monster", name)
        judge.type("Number", str(number))
        judge.click("Add")
    assert "722 XP. That is 2,888 gp, and the nearest type is I" in judge.text()
    judge.click("Roll")
    assert judge.rows("Hoards")[0][0] == "Type I"


def test_a_found_ring_is_given_worn_identified_and_sold(in_demo):
    judge = in_demo
    open_treasure(judge)
    choose(judge, "Add", "A chosen magic item…")
    judge.type("Magic item", "Ring of Protection +2")
    judge.click("Add")
    judge.pick("Contents", "Ring of Protection +2")
    judge.click("Give to…")
    judge.type("To", "Brannoc Deepdelver")
    judge.click("Give")
    open_gear(judge, "Brannoc Deepdelver")
    seeming = next(row[0] for row in judge.rows("Possessions") if row[0].startswith("Ring of Protection +2 (seems: A "))
    judge.tab("Sheet")
    before = int(judge.card("Armor Class"))
    judge.tab("Gear")
    judge.pick("Possessions", seeming)
    choose(judge, "Move", "Worn")
    choose(judge, "Item", "Identify")
    choose(judge, "Item", "Edit…")
    judge.type("Notes", "A gift")
    judge.click("Apply")
    judge.tab("Sheet")
    assert int(judge.card("Armor Class")) == before + 2
    judge.tab("Gear")
    purse = int(judge.card("Purse").removesuffix(" gp").replace(",", ""))
    choose(judge, "Item", "Sell…")
    judge.choose("Where", "To a buyer of the judge's choosing")
    judge.click("Sell")
    assert judge.card("Purse") == f"{purse + 50_000:,} gp"
    assert ask(judge.campaign, problems) == []


def test_a_wand_is_used_and_a_potion_bought(in_demo):
    judge = in_demo
    open_gear(judge, "Saelith")
    judge.pick("Possessions", "Wand of Magic Missiles (11 charges)")
    choose(judge, "Item", "Use…")
    judge.choose("How", "2 charges")
    judge.click("Use")
    choose(judge, "Add", "Magic, bought or commissioned…")
    judge.choose("Market", "Anywhere, without limit")
    judge.pick("Magic wares", "Potion of Healing")
    judge.type("Number", "2")
    assert "Costs 2,000 gp" in judge.text()
    judge.click("Buy")
    judge.click("Close")
    assert judge.row("Possessions", "Potion of Healing")[1] == "2"
    assert judge.row("Possessions", "Wand of Magic Missiles (9 charges)")


def test_the_library_finds_a_dragon_by_its_kind_and_age(in_empty):
    judge = in_empty
    judge.click("Library")
    judge.type("Filter library", "old red")
    assert page(judge).startswith("Old Red Dragon\nHD 14***")
    assert "14d6" in page(judge) and "Tail lash" in page(judge)


def test_the_judge_writes_a_monster(in_empty):
    judge = in_empty
    judge.click("Library")
    choose(judge, "New", "A monster…")
    judge.type("Name", "<b>Mire</b> Hag")
    judge.type("Hit Dice", "lots")
    judge.click("Add")
    assert "“lots” is not a number of Hit Dice" in judge.text()
    judge.type("Hit Dice", "5**")
    judge.type("Attacks", "2 claws 1d6 + wither, or stone 1d4 (missile)")
    judge.type("In a dungeon, wandering / in lair", "coven (1d3) / lair (2 packs)")
    judge.click("Add")
    assert "Nothing says how many are in one pack" in judge.text()
    judge.type("In a dungeon, wandering / in lair", "coven (1d3) / lair (2 covens)")
    judge.click("Add")
    choose(judge, "Abilities", "Add an ability…")
    judge.type("Name", "Wither")
    judge.type("Damage", "2d4")
    judge.choose("Save against", "Spells")
    judge.click("Apply")
    assert page(judge).startswith("<b>Mire</b> Hag")
    assert "Wither. (2d4, save against Spells)" in page(judge)
    hag = ask(judge.campaign, lambda view: bestiary(view)["own_1"])
    assert (hag.xp, hag.save_level, hag.routines[0][0].special, hag.routines[1][0].missile) == (500, 5, "Wither", True)
    judge.click("Delete")
    assert "own_1" not in list(ask(judge.campaign, bestiary))


def test_a_copied_monster_keeps_its_leaders(in_empty):
    judge = in_empty
    judge.click("Library")
    judge.type("Filter library", "orc")
    judge.click("Copy…")
    judge.type("Name", "Orc")
    judge.click("Add")
    assert "already a monster called Orc" in judge.text()
    judge.type("Name", "Sea Raider")
    judge.type("Swims, feet a turn", "60")
    judge.click("Add")
    assert page(judge).startswith("Sea Raider") and "1 champion" in page(judge) and "swim 60′ (20′)" in page(judge)


def test_the_judge_writes_a_magic_item_and_gives_it(in_demo):
    judge = in_demo
    judge.click("Library")
    choose(judge, "New", "A magic item…")
    judge.type("Name", "Giantbane")
    judge.choose("Kind", "Other weapon")
    judge.type("Counts as", "Battle Axe")
    judge.type("Magic bonus", "1")
    judge.type("Stronger against", "giants")
    judge.type("Bonus against them", "3")
    judge.choose("Change 1", "Initiative")
    judge.click("Add")
    assert "Initiative +1; Attack throws +2 against giants; Damage +2 against giants" in page(judge)
    choose(judge, "Uses", "Add a use…")
    judge.type("Name", "Thunder")
    judge.type("Damage", "3d6")
    judge.type("Heals", "1d6")
    judge.click("Apply")
    assert "cannot both" in judge.find("Heals").accessibleDescription()
    judge.type("Heals", "")
    judge.click("Apply")
    assert "Thunder" in page(judge)
    judge.click("Give to…")
    judge.type("To", "Brannoc Deepdelver")
    judge.click("Give")
    open_gear(judge, "Brannoc Deepdelver")
    assert judge.row("Possessions", "Giantbane")


@pytest.mark.parametrize(("shelf", "size"), [("monsters", 197), ("magic-items", 208)])
def test_the_command_line_lists_every_entry(acks, shelf, size):
    assert len({each["name"] for each in json.loads(acks("rules", shelf, "--json").stdout)}) == size


def test_the_treasure_command(acks):
    first, again = (json.loads(acks("treasure", "q,n", "--count", 20, "--seed", 5, "--json").stdout) for _ in range(2))
    assert first == again and len({each["value_gp"] for each in first}) > 15
    rates = {"pp": 5, "gp": 1, "ep": 0.5, "sp": 0.1, "cp": 0.01}
    for hoard in first:
        coins = sum(rates[coin] * number for coin, number in hoard["coins"].items())
        assert hoard["value_gp"] == coins + sum(each["each_gp"] * each["quantity"] for each in hoard["valuables"])
        assert hoard["magic_items"]
    assert "not a treasure type" in acks("treasure", "Z", exits=1).stderr
    assert "Name a treasure type" in acks("treasure", "", exits=1).stderr
    acks("treasure", "A", "--count", 0, exits=2)
