"""The judge's tables are rolled, call each other, stand in for the book's, and travel."""

import json
import re

import pytest

from acks_desktop.campaign.adventure.delves.actions import enter_dungeon
from acks_desktop.campaign.adventure.encounters.actions import roll_encounter, roll_for_hex
from acks_desktop.campaign.adventure.encounters.queries import standing
from acks_desktop.campaign.adventure.own_tables import actions
from acks_desktop.campaign.adventure.own_tables.queries import listing_of, notices, table_named, where_used
from acks_desktop.campaign.adventure.world.region_actions import add_dungeon
from acks_desktop.campaign.adventure.world.room_actions import add_room
from acks_desktop.campaign.base.door import Campaign
from acks_desktop.campaign.reference.consulting.actions import roll_table
from acks_desktop.core.errors import Refusal
from acks_desktop.store.tables.maps import HexMap
from acks_desktop.store.tables.own_tables import OwnTable
from acks_desktop.store.tables.world import Room
from tests.journeys import MAP, PARTY, START, log, set_out
from tests.support import ask, do, warnings_from


def add(campaign, name, text):
    return do(campaign, actions.add_table, text, name)


def roll(campaign, name, *real):
    return do(campaign, roll_table, name, real=real)[0].text


def met(campaign, encounter_id):
    return ask(campaign, standing, encounter_id).encounter.title


def test_a_result_rolls_its_dice_and_calls_other_tables(campaign):
    add(campaign, "Weather", "1-4. Rain for 2d6 hours\n5-6. Sun")
    add(campaign, "Road", "1. [[weather]], then 1d4 [[Ogre]] with 1d6x100 gp\n2. Nothing")
    assert roll(campaign, "road", 1, 3, 2, 5, 3, 4) == "Rain for 7 hours, then 3 × Ogre with 400 gp"


def test_a_result_calls_a_treasure_or_an_npc(campaign):
    add(campaign, "Cart", "1. [[Treasure R]]\n2. [[NPC mage 5]]")
    assert "Potion" in roll(campaign, "Cart", 1)  # type R always has some
    assert re.fullmatch(r".+ \(\w+ mage, level 5\)", roll(campaign, "Cart", 2))


def test_an_unknown_name_is_told_with_its_row_until_it_exists(campaign):
    assert "Row 2 of Road names “Omens”" in warnings_from(campaign, actions.add_table, "Rain\n[[Omens]]", "Road")
    assert (len(ask(campaign, notices)), roll(campaign, "Road", 2)) == (1, "[[Omens]]")
    add(campaign, "Omens", "A crow")
    assert (ask(campaign, notices), roll(campaign, "Road", 2)) == ([], "A crow")


def test_tables_that_call_each_other_for_ever_are_refused(campaign):
    add(campaign, "Hen", "[[Egg]]\nA [[Egg]]")
    with pytest.raises(Refusal, match=r"for ever.* Row 1 of Egg calls Hen\. Row 1 of Hen calls Egg"):
        add(campaign, "Egg", "[[Hen]]")
    add(campaign, "Egg", "[[Hen]]\nchick")
    assert roll(campaign, "Hen", 2, 1, 1, 2) == "A chick"
    with pytest.raises(Refusal, match="only 20 deep"):
        roll(campaign, "Hen", *[1] * 20)


def test_counts_have_limits(campaign):
    with pytest.raises(Refusal, match=r"Row 1 of Horde calls for Orc up to 2,000 times, and the most is 1,000"):
        add(campaign, "Horde", "20d100 [[Orc]]\nNothing")
    add(campaign, "One", "Rain")
    add(campaign, "Many", "100[[One]]")
    add(campaign, "More", "100[[Many]]")
    with pytest.raises(Refusal, match="past 1,000 calls"):
        roll(campaign, "More")
    with pytest.raises(Refusal, match="number of rolls"):
        do(campaign, roll_table, "One", times=1001)


def test_the_calls_of_a_table_follow_its_new_name(campaign):
    weather = add(campaign, "Weather", "Rain")
    add(campaign, "Road", "Mud, and [[Weather]]")
    do(campaign, actions.rewrite_table, weather, "Snow", "Sky")
    assert roll(campaign, "Road") == "Mud, and Snow"
    assert "still called by Road" in warnings_from(campaign, actions.delete_table, weather)


def test_an_area_comes_before_a_terrain_and_both_before_the_book(campaign):
    set_out(campaign, "forest")
    here = ask(campaign, lambda view: view.get(HexMap, MAP).number(START))
    do(campaign, actions.tie_to_terrain, add(campaign, "Woods", "1. 2 [[Troll]]"), "forest")
    do(campaign, actions.tie_to_area, add(campaign, "Barrows", "1. 3 [[Wight]]"), MAP, here)
    assert met(campaign, do(campaign, roll_encounter, PARTY)) == "Wight"
    assert met(campaign, do(campaign, roll_for_hex, PARTY, MAP, (1, 1))) == "Troll"
    assert met(campaign, do(campaign, roll_encounter, PARTY, column="woods", real={"table": [3, 5]})) == "Hill Giant"


def test_a_result_with_no_creature_is_only_told(campaign):
    set_out(campaign, "forest")
    do(campaign, actions.tie_to_terrain, add(campaign, "Woods", "A tree falls"), "forest")
    assert do(campaign, roll_encounter, PARTY) is None
    assert "A tree falls" in log(campaign)


def test_a_table_stocks_and_haunts_its_own_level_of_its_own_dungeon(campaign):
    set_out(campaign)
    crypt = do(campaign, add_dungeon, "Crypt", rooms=1, danger=2)
    do(campaign, actions.tie_to_dungeon, add(campaign, "Everywhere", "1. 3 [[Orc]]"))
    deeps = add(campaign, "Deeps", "1. 3 [[Zombie]]")
    assert "suits dungeon level 2" in warnings_from(campaign, actions.tie_to_dungeon, deeps, crypt, 3)
    rooms = [do(campaign, add_room, crypt, level, "monster") for level in (1, 2)]
    assert ask(campaign, lambda view: [view.get(Room, each).monsters[:8] for each in rooms]) == ["3 orcs, ", "3 zombie"]
    do(campaign, enter_dungeon, PARTY, "Crypt")
    assert [met(campaign, do(campaign, roll_encounter, PARTY, level=level)) for level in (2, 3)] == ["Orc", "Zombie"]


def test_a_released_campaigns_wandering_table_is_kept(played):
    table = ask(played, lambda view: view.first(OwnTable, name="The drowned streets").but())
    assert ask(played, where_used, table).startswith("Encounters in ")
    assert roll(played, table.name, 1, 2, 2) == "4 × Skeleton"
    assert roll(played, table.name, 2, 1, 1, 1) == "3 × Giant Rat"


def test_a_table_is_added_and_rolled_by_command_and_travels_in_a_pack(acks, empty_file, tmp_path):
    source = tmp_path / "Moor.txt"
    source.write_text("1–4. Fog\n5–6. Fog, and 2 [[Wolf]]\n", encoding="utf-8")
    added = json.loads(acks("tables", "add", empty_file, source, "--json").stdout)
    assert added == {"name": "Moor", "dice": "1d6", "rows": 2}
    with Campaign.open(empty_file) as campaign:
        do(campaign, actions.tie_to_terrain, 1, "hills")
    other = tmp_path / "other.acks"
    acks("new", other)
    acks("house-rules", "export", empty_file, "-o", tmp_path / "pack.toml")
    acks("house-rules", "add", other, tmp_path / "pack.toml")
    rolled = json.loads(acks("tables", "roll", other, "moor", "--count", 60, "--json").stdout)
    assert {each["text"] for each in rolled} == {"Fog", "Fog, and 2 × Wolf"}
    with Campaign.open(other) as campaign, campaign.read() as view:
        table = table_named(view, "Moor")
        assert (listing_of(table).entries[0], where_used(view, table)) == ((1, 4, "Fog"), "Encounters in hills")
    assert "no table called" in acks("tables", "roll", other, "Heath", exits=1).stderr
