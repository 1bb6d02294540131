"""From town, through a trap and a fight to a hoard that is too heavy, home, and back again."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from acks_desktop.campaign.adventure.floor_plans.actions import set_feature
from acks_desktop.campaign.adventure.travel.actions import give_orders, place_party
from acks_desktop.campaign.adventure.world.room_actions import set_monsters, set_treasure
from acks_desktop.campaign.base.door import Campaign
from acks_desktop.campaign.records.maps.actions import create_map
from acks_desktop.campaign.records.maps.drawing_actions import add_site
from acks_desktop.rules.floor_plans.plan import Feature
from acks_desktop.store.tables.roster import Character
from acks_desktop.ui.floor_plans.view import PlanView
from acks_desktop.ui.screens.adventure.loot import _headings
from tests.crypts import CRYPT, CRYPT_DOOR, STAIRS, dig, slay
from tests.fights import recruit
from tests.support import ask

TOWN = (4, 2)
RUIN = (4, 3)
PIT = (9, 0)


def prepare(tx):
    map_id = create_map(tx, "Vale", 9, 9, "clear")
    add_site(tx, map_id, TOWN, "town", "Fordham", secret=False)
    add_site(tx, map_id, RUIN, "dungeon", "The Crypt", secret=False)
    recruit(tx, "Ada", hp=8, player="Pat", equipment=["Sword"])
    recruit(tx, "Bo", hp=8, player="Sam", equipment=["Sword"])
    place_party(tx, 1, map_id, TOWN)
    give_orders(tx, 1, throws="none", counts_supplies=False)
    set_feature(tx, *dig(tx, "stuck"), [PIT], Feature("trap", "Hidden pit"))
    set_monsters(tx, CRYPT, "ghoul", 2)
    set_treasure(tx, CRYPT, value=50_000_00)


def travel(judge, cell):
    judge.tab("Travel")
    judge.drag_over(cell)
    judge.click("Travel on")


def go_down(judge):
    travel(judge, RUIN)
    judge.tab("Dungeon")
    judge.click("Enter a dungeon…")
    judge.click("Enter")
    judge.tab("Place")
    judge.click("Throw for wandering monsters")
    judge.click("Lantern")


def click(judge, square, button=Qt.MouseButton.LeftButton):
    view = judge.find("Floor plan", PlanView)
    view.fit()
    QTest.mouseClick(view, button, pos=view.position_of(square).toPoint())
    judge.settle()
    return view


def test_a_party_comes_back_to_find_the_room_as_it_left_it(judge, empty_file):
    with Campaign.open(empty_file) as campaign, campaign.step("Prepare") as tx:
        prepare(tx)
    judge.open(empty_file)
    judge.click("Adventure")
    go_down(judge)

    click(judge, (27, 1), Qt.MouseButton.RightButton)
    judge.menu("Walk here, with real dice…")
    judge.type("Traps (a d6 each)", "1", Qt.Key.Key_Return)
    assert "Trap: sprung" in judge.text()
    assert all(row[2] != "8/8" for row in judge.rows("Marching order"))

    click(judge, (27, 1))
    assert judge.card("Turns passed") == "2"  # 250 feet, at 120
    judge.type("Real dice (from the front)", "14")
    judge.click("Force a door")
    click(judge, (27, 1))
    assert "Met: 2 ghouls" in judge.text()
    judge.click("Fight")
    judge.window.workspace.desk.act("Win", lambda tx: slay(tx, 2))
    judge.click("End the fight…")
    judge.click("End the fight")

    judge.click("Take it…")
    # Each can bear 20 stone, of which a sword is a sixth.
    assert [judge.card(each) for each in ("Carried", "Left behind", "Miles a day")] == ["39,666 gp", "10,334 gp", "6"]
    judge.click("Carry it")
    assert judge.card("Feet a turn") == "30′"
    click(judge, STAIRS)
    assert judge.card("Turns passed") == "11"  # and a turn's fight, 10 feet more at 120, and 260 at 30
    judge.click("Take the stairs up")

    travel(judge, TOWN)
    assert (judge.card("Treasure"), judge.card("XP to share")) == ("39,666 gp", "39,724")  # a ghoul is worth 29
    for step in ("Go on", "Share it out", "Ada gains a level", "Bo gains a level", "Done"):
        judge.click(step)
    assert ask(judge.campaign, lambda view: [each.level for each in view.all(Character)]) == [2, 2]

    go_down(judge)
    assert judge.card("Feet a turn") == "120′"
    hit_points = judge.rows("Marching order")
    view = click(judge, (27, 1))
    assert (view.level.plan.doors[CRYPT_DOOR].state, judge.rows("Marching order")) == ("open", hit_points)
    assert all(each in judge.text() for each in ("10,334 gp", "Slain: 2 ghouls", "Treasure was taken"))
    assert "Met: " not in judge.text()


def test_tokens_are_dragged_and_aimed_at_and_the_players_window_follows(judge, empty_file):
    with Campaign.open(empty_file) as campaign, campaign.step("Prepare") as tx:
        prepare(tx)
    judge.open(empty_file)
    judge.click("Adventure")
    judge.click("Show the players")
    theirs = judge.screen.players
    assert theirs.view.isVisible()
    go_down(judge)
    assert (theirs.plan.isVisible(), theirs.plan.party, len(theirs.plan.level.plan.areas)) == (True, STAIRS, 4)

    click(judge, (26, 0), Qt.MouseButton.RightButton)
    judge.menu("Put the party here")
    judge.click("Fight")
    judge.menu("Set out tokens")
    assert [each.name for each in theirs.order.rows.rows] == ["Ada", "Bo", "Foe A1", "Foe A2"]
    field = judge.find("Battlefield")
    start = field.position_of_cell(field.tokens[2].cell).toPoint()
    end = field.position_of_cell((54, 0)).toPoint()
    QTest.mousePress(field, Qt.MouseButton.LeftButton, pos=start)
    QTest.mouseMove(field, end)
    QTest.mouseRelease(field, Qt.MouseButton.LeftButton, pos=end)
    judge.settle()
    assert theirs.plan.tokens[2].cell == (54, 0)
    judge.choose("Area", "Flame Strike")
    QTest.mouseClick(field, Qt.MouseButton.LeftButton, pos=field.position_of_cell((55, 0)).toPoint())
    assert field.chosen == [field.tokens[2].id]
    assert judge.find("Area").currentText() == "Flame Strike"

    def take_up_a_spell(tx):
        tx.execute("UPDATE combatant SET declared = 'spell', spell = 'Fireball', initiative = 6 WHERE id = 1")
        tx.execute("UPDATE fight SET acting_id = 1")

    judge.window.workspace.desk.act("Declare", take_up_a_spell)
    judge.settle()
    assert judge.find("Area").currentText() == "Fireball"
    theirs.close()


def test_a_bearer_is_headed_by_a_name_and_not_a_title():
    names = ["Mother Osyth", "Ilvane the Grey", "The animals", "Wat the Elder", "Wat the Younger"]
    assert list(_headings(dict(enumerate(names))).values()) == ["Osyth", "Ilvane", "Animals", *names[3:]]
