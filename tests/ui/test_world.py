import io

import pytest
from pypdf import PdfReader
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from acks_desktop.campaign.adventure.world.notables import ruler_line
from acks_desktop.campaign.base.checks import problems
from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.store.tables.domains import Domain
from acks_desktop.store.tables.maps import Claim
from acks_desktop.ui.maps.view import MapView
from tests.support import ask, character


def every(judge, table, **equal):
    return ask(judge.campaign, lambda view: view.all(table, **equal))


def on_tab(judge, title):
    judge.click("World")
    judge.tab(title)
    return judge


def printed(judge):
    pages = PdfReader(io.BytesIO(judge.dialog.document.content)).pages
    return " ".join(" ".join(page.extract_text() for page in pages).split())


def test_a_new_world_is_previewed_made_to_fit_created_and_undone(judge, tmp_path):
    judge.click("New world")
    judge.type("Seed", "1")
    judge.choose("Realm", "Kingdom")
    judge.choose("Map", "One sheet: 30 × 40")
    judge.click("Preview")
    assert "A kingdom needs" in judge.text()
    judge.click("Use a principality with 5 vassals to each lord")
    assert "781 domains: 1 principality, 5 duchies, 25 counties, 125 marches, 625 baronies" in judge.text()
    judge.choose("Realm", "County")
    judge.click("Preview")
    shown = judge.find("Preview of the map", MapView).atlas.chart
    (tmp_path / "taken.acks").write_text("mine")
    judge.will_choose(tmp_path / "taken.acks")
    judge.click("Create the world")
    assert (tmp_path / "taken.acks").read_text() == "mine"
    assert "already exists" in judge.text()
    judge.will_choose(tmp_path / "world.acks")
    judge.click("Create the world")
    judge.click("Map")
    made = judge.find("Map", MapView).atlas.chart
    assert (made.terrain == shown.terrain).all()
    assert sorted(made.sites) == sorted(shown.sites)
    assert len(every(judge, Domain)) == 31
    assert len(on_tab(judge, "Region").rows("Points of interest")) == 45 + 20
    judge.window.workspace.desk.go(Link(Subject.DOMAIN, 31))
    judge.settle()
    name = ask(judge.campaign, lambda view: ruler_line(view, view.get(Domain, 31)))
    judge.click(name.partition(",")[0])
    assert ask(judge.campaign, character, name.partition(",")[0]).level == int(name[-1])
    judge.menu("Undo")
    judge.menu("Undo")
    assert every(judge, Domain) == []


def test_a_dragged_part_of_my_map_is_filled(in_demo):
    judge = in_demo
    before = every(in_demo, Claim)
    judge.click("Map")
    judge.menu("Fill my map…")
    judge.choose("Realm", "March")
    view = judge.find("Preview of the map", MapView)
    QTest.mousePress(view, Qt.MouseButton.LeftButton, pos=view.position_of((28, 18)).toPoint())
    QTest.mouseMove(view, end := view.position_of((33, 23)).toPoint())
    QTest.mouseRelease(view, Qt.MouseButton.LeftButton, pos=end)
    assert (judge.find("From hex").text(), judge.find("To hex").text()) == ("2818", "3323")
    judge.click("Fill the map")
    added = every(judge, Claim)[len(before) :]
    assert len(added) in (3, 4)
    assert all(28 <= each.col <= 33 and 18 <= each.row <= 23 for each in added)
    assert ask(judge.campaign, problems) == []


def test_a_loop_drawn_on_my_map_is_filled(in_demo):
    judge = in_demo
    before = every(in_demo, Claim)
    judge.click("Map")
    judge.menu("Fill my map…")
    judge.choose("Realm", "March")
    view = judge.find("Preview of the map", MapView)
    points = [view.position_of(cell).toPoint() for cell in ((28, 18), (28, 23), (33, 23), (28, 18))]
    QTest.mousePress(view, Qt.MouseButton.LeftButton, pos=points[0])
    for point in points[1:]:
        QTest.mouseMove(view, point)
    QTest.mouseRelease(view, Qt.MouseButton.LeftButton, pos=points[-1])
    assert (judge.find("From hex").text(), judge.find("To hex").text()) == ("2818", "3323")
    judge.click("Fill the map")
    added = every(judge, Claim)[len(before) :]
    assert len(added) in (3, 4)
    assert all(0 <= each.col - 28 <= each.row - 18 + 1 for each in added)


def test_a_domain_gets_its_vassals_from_its_realm_tab(in_demo):
    judge = in_demo
    before = len(every(in_demo, Domain))
    judge.click("Domains")
    judge.pick("Domains", "Harrowmark")
    judge.tab("Realm")
    judge.menu("A whole realm, generated")
    judge.choose("Realm", "March")
    judge.type("Vassals to each lord", "many")
    judge.click("Add the vassals")
    assert "“many” is not" in judge.text()
    judge.type("Vassals to each lord", "4")
    judge.click("Add the vassals")
    assert len(every(judge, Domain)) == before + 4


def test_a_room_is_edited_printed_and_played(in_demo):
    judge = on_tab(in_demo, "Dungeons")
    judge.menu("Stocked by the book…")
    judge.type("Name", "<b>Pit & pendulum")
    judge.type("Rooms on each", "1")
    judge.click("Stock it")
    judge.menu("With real dice…")
    judge.type("Real dice (d100)", "61")
    judge.click("Reroll")
    judge.tab("Key")
    assert judge.rows("Rooms")[0][2] == "Trap"
    judge.click("Set the monsters")
    judge.type("Monster", "Ogre")
    judge.type("Number", "2")
    judge.click("Apply")
    judge.click("Set the treasure")
    judge.click("Keep what is there")
    judge.type("The thing’s worth", "840")
    judge.click("Apply")
    judge.type("Notes", "A <i>very</i> deep hole")
    xp = int(judge.card("Monsters’ XP"))
    assert judge.card("Gold to XP") == f"{840 / xp:.1f} : 1".replace(".0", "")
    judge.menu("Plans and key…")
    text = printed(judge)
    assert all(each in text for each in ("<b>Pit & pendulum", "A <i>very</i> deep hole", "2 ogres", "840 gp", "AC 4"))
    judge.click("Cancel")
    judge.menu("With " + ask(judge.campaign, lambda view: view.value("SELECT name FROM party")))
    assert "Met: 2 ogres" in judge.text()
    assert "<b>Pit & pendulum" in judge.text()


def test_the_gazetteer_has_the_starting_city_and_keeps_secrets_from_players(in_demo):
    judge = on_tab(in_demo, "Region")
    judge.click("Gazetteer…")
    secrets = ("Hollowmere", "The Sunless Stair", "Gryphon Ledge", "Rumor", "Dynamic lairs")
    text = printed(judge)
    assert all(each in text for each in (*secrets, "The starting city", "NPCs by class and level"))
    judge.choose("Copy", "The players’")
    text = printed(judge)
    assert "Cald" in text
    assert not any(each in text for each in secrets[1:])
    assert "Hollowmere" not in text.partition("page 1")[2]  # it is on their map, and has no entry


def test_the_further_rules_are_played_from_their_tabs(in_demo):
    judge = in_demo
    judge.click("Roster")
    judge.tab("Body")
    name, _, age, *_ = judge.row("Ages", "Brannoc Deepdelver")
    judge.menu("Grow older…")
    judge.type("Years", "3")
    judge.click("Apply")
    assert judge.row("Ages", name)[2] == str(int(age) + 3)
    judge.pick("Roster", "Duke Aldous Wex")  # whose sheet gives no age
    judge.click("Add years…")
    judge.type("Years", "3")
    judge.type("Age until now", "40")
    judge.click("Apply")
    assert [judge.row("Ages", each)[2] for each in (name, "Duke Aldous Wex")] == [str(int(age) + 3), "43"]

    judge.tab("Poisons")
    judge.menu("Poison…")
    judge.choose("Poison", "Wyvern venom")
    judge.type("Real dice (d20)", "20")
    judge.click("Roll the save")
    assert "Duke Aldous Wex saves" in judge.text()
    judge.pick("Poisons", "Wyvern venom")
    judge.click("Poison someone…")
    judge.choose("Victim", "Someone not on the roster")
    judge.type("Their save against Poison", "14")
    judge.type("Real dice (d20)", "13")
    judge.click("Roll the save")
    assert "saves against wyvern venom (13 against 13+)" in judge.text()

    on_tab(judge, "Sinkholes")
    assert judge.row("Effects", "Turning undead")[1] == "−4 levels"
    judge.menu("On the altar")
    assert judge.rows("Sinkholes") == [["Cinder Court", "Shadowed"]]

    judge.click("Roster")
    judge.tab("Transformations")
    judge.menu("Transform…")
    judge.type("Character", "Ilvane the Grey")
    judge.type("Into", "Mummy")
    judge.click("Transform")
    assert judge.rows("Transformed")[0][:2] == ["Ilvane the Grey", "Mummy"]

    on_tab(judge, "Slavery")
    judge.click("Turn them on")
    judge.click("Acquire…")
    judge.choose("Kind", "Professional")
    judge.type("A free professional’s wage", "40")
    assert "1,284 gp" in judge.text()
    judge.type("Owner", "Ilvane the Grey")
    judge.click("Acquire")
    assert judge.rows("Slaves") == [["Professional", "1", "Ilvane the Grey", "", "−2", "3 gp"]]
    assert ask(judge.campaign, problems) == []


@pytest.mark.parametrize("tab", ["Region", "Dungeons", "Demographics", "Sinkholes"])
def test_an_empty_tab_says_what_it_is_for(in_empty, tab):
    assert "No " in on_tab(in_empty, tab).text()
