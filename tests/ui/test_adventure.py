from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.ui.maps.view import MapView
from tests.journeys import conditions, journey, today

KEEP = (18, 17)
ABBEY = (22, 21)
OCEAN = (2, 16)


def adventure(judge, path, tab="Travel"):
    judge.open(path)
    judge.click("Adventure")
    judge.tab(tab)


def play_day(judge, **dice):
    titles = {"navigation": "Navigation (d20, then d6 if lost)", "encounter": "Encounter throws (each a d6)"}
    judge.menu("A day with real dice…")
    for key, faces in dice.items():
        judge.type(titles[key], faces)
    judge.click("Play the day")


def test_a_route_is_clicked_explained_travelled_and_undone(judge, demo_file):
    adventure(judge, demo_file)
    start = today(judge.campaign)
    judge.find("Map", MapView).fit()
    judge.drag_over(OCEAN)
    assert "Hex 0216 is ocean, which takes a vessel or wings." in judge.text()
    judge.drag_over(ABBEY)
    assert (judge.card("Miles a day"), judge.card("Days to go")) == ("12", "2")
    judge.click("Days to go")
    assert "6 hexes by trail at 18 miles a day (×3/2): 2 days" in judge.text()
    judge.tab("Orders")
    judge.choose("Encounter throws", "Never")
    judge.choose("Means", "Mounted")
    assert "2 mounts for 6 riders" in judge.text()
    assert not judge.find("Travel on").isEnabled()
    judge.choose("Means", "On foot")
    judge.click("Travel on")
    assert (journey(judge.campaign).cell, today(judge.campaign)) == (ABBEY, start + 2)
    assert "arrived at Vigil Abbey (2221)" in judge.text()
    judge.click("Undo")
    assert (journey(judge.campaign).cell, today(judge.campaign)) == (KEEP, start)
    view = judge.find("Map", MapView)
    QTest.mouseClick(
        view, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.ShiftModifier, view.position_of(KEEP).toPoint()
    )
    assert judge.card("Days to go") == "4"


def test_the_players_see_only_where_a_lost_party_believes_it_is(judge, demo_file):
    adventure(judge, demo_file)
    judge.find("Map", MapView).fit()
    judge.click("Place the party")
    judge.drag_over((27, 19))
    judge.click("Hex by hex")
    judge.drag_over((27, 22))
    play_day(judge, navigation="21")
    assert "A d20 cannot show 21" in judge.text()
    judge.click("Cancel")
    play_day(judge, navigation="1, 1", encounter="1")
    assert "Lost at hex 2718 (forest); thinks it is at 2720" in judge.text()
    judge.click("Map")
    judge.click("Show the players")
    (ours,) = (each for each in judge.screen.view.tokens if not each.army)
    (theirs,) = (each for each in judge.screen.players.view.tokens if not each.army)
    assert (ours.cell, ours.believed, theirs.cell, theirs.route) == ((27, 18), (27, 20), (27, 20), [])
    judge.screen.players.close()
    judge.window.workspace.desk.go(Link(Subject.TRAVEL, 1))
    judge.menu("Let it find its bearings")
    assert "At hex 2718 (forest)" in judge.text()


def test_an_encounter_on_the_way_is_shown_adjusted_pinned_and_fought(judge, demo_file):
    adventure(judge, demo_file)
    with judge.campaign.step("Have no prepared lair, which would pin itself") as tx:
        tx.execute("UPDATE locale SET monster_key = '' WHERE map_id IS NULL")
    play_day(judge, encounter="6")
    assert judge.rows("Encounters")[0][1] == "Now"
    judge.click("Choose…")
    judge.type("What", "Ogre")
    judge.choose("Lair", "In its lair")
    judge.click("Roll")
    judge.edit_cell("Those met", "Ogre", 0, "3")
    judge.click("Adjust…")
    for name, typed in (("Their surprise die", "2"), ("Distance (4d6×10)", "100"), ("Modifier to the reaction", "-20")):
        judge.type(name, typed)
    judge.click("Apply")
    assert [judge.card(each) for each in ("Distance", "They", "Reaction")] == ["150", "Surprised", "Hostile"]
    judge.click("Pin the lair…")
    judge.type("Name", "<b>Gnaw</b> & Co")
    judge.click("Pin")
    assert "<b>Gnaw</b> & Co (1918)" in judge.text()
    judge.menu("Fight only some of them…")
    judge.type("Ogre, of 3", "2")
    judge.click("Fight")
    assert judge.screen.here() == Link(Subject.COMBAT, 1)
    assert len([each for each in judge.campaign.dump()["combatant"] if each["is_foe"]]) == 2


def test_any_hex_of_the_map_rolls_an_encounter_in_one_click(judge, demo_file):
    judge.open(demo_file)
    judge.click("Map")
    judge.drag_over((18, 25))
    judge.click("Roll an encounter here")
    assert "hex 1825 (swamp)" in judge.text()
    assert "Swamp: " in judge.text()


def test_turns_in_a_dungeon(judge, demo_file):
    adventure(judge, demo_file, "Dungeon")
    judge.click("Enter a dungeon…")
    judge.type("Dungeon", "A hole in the ground")
    judge.click("Enter")
    judge.tab("Place")
    judge.click("Throw for wandering monsters")
    judge.click("Torch")
    judge.click("Timer…")
    judge.type("What", "The tide")
    judge.type("Lasts", "4 turns")
    judge.click("Start")
    judge.pick("Marching order", "Maud Ferrers")
    judge.type("Real dice (from the front)", "18")
    judge.click("Secret doors")
    assert judge.rows("Lights and spells") == [["The tide", "3 turns"], ["Torch", "5 turns"]]
    for _ in range(5):
        judge.click("Next turn")
    assert "Searched for secret doors. Maud Ferrers succeeded" in judge.text()
    assert (judge.card("Light"), judge.card("Rest in")) == ("Dark", "Now")
    assert conditions(judge.campaign)["In need of a turn's rest"] == [-1, -1]
    next(each for each in judge.find("More").menu().actions() if each.text() == "Roll an encounter here").trigger()
    judge.settle()
    assert "Met: " in judge.text()
    judge.click("The whole encounter")
    assert "A hole in the ground, level 1" in judge.text()
    judge.click("Carry on")
    judge.menu("Leave the dungeon")
    judge.click("Close")  # it is in town, with spoils to share
    assert "Not in a dungeon" in judge.text()


def test_an_empty_campaign_leads_from_no_party_to_an_encounter(judge, empty_file):
    adventure(judge, empty_file)
    judge.click("New party…")
    judge.type("Name", "The Few")
    judge.click("Form")
    assert "No map to travel on" in judge.text()
    judge.tab("Encounter")
    judge.click("Roll here")
    judge.choose("Where", "Dungeon level 3")
    judge.type("Real dice: tables", "4, 11")
    judge.click("Roll")
    assert judge.rows("Encounters") == [["Wight", "Now"]]


def test_the_treasure_of_monsters_that_were_passed_by_opens_only_from_their_encounter(judge, demo_file):
    adventure(judge, demo_file)
    judge.tab("Encounter")
    judge.click("Choose…")
    judge.type("What", "Ogre")
    judge.choose("Lair", "Wandering")
    judge.click("Roll")
    judge.click("Carry on")
    judge.tab("Treasure")
    assert not any(row[0].startswith("Ogre") for row in judge.rows("Hoards"))
    judge.tab("Encounter")
    judge.click("Open it")
    assert judge.rows("Hoards")[0][0].startswith("Ogre")
