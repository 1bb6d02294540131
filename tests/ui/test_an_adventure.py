"""One evening's play, through the widgets: out of town, an encounter, a mortal wound, treasure, and a level."""

from PySide6.QtCore import Qt

from acks_desktop.campaign.adventure.travel.actions import give_orders, place_party
from acks_desktop.campaign.base.checks import problems
from acks_desktop.campaign.base.door import Campaign
from acks_desktop.campaign.people.parties.whereabouts import party_is_away
from acks_desktop.campaign.records.ledger.purses import balance
from acks_desktop.campaign.records.maps.actions import create_map
from acks_desktop.campaign.records.maps.drawing_actions import add_site
from tests.fights import recruit
from tests.support import ask, character
from tests.ui.keys import enter, press

TOWN = (4, 2)
DEN = (4, 6)


def test_from_leaving_town_to_levelling_up(judge, empty_file):
    with Campaign.open(empty_file) as campaign, campaign.step("Prepare") as tx:
        add_site(tx, create_map(tx, "Vale", 9, 9, "clear"), TOWN, "town", "Fordham", secret=False)
        recruit(tx, "Ada", hp=8, player="Pat", strength=16, equipment=["Sword", "Chain Mail"])
        recruit(tx, "Bo", "thief", hp=4, player="Sam", equipment=["Dagger"])
        place_party(tx, 1, 1, TOWN)
        give_orders(tx, 1, throws="none", counts_supplies=False)
    judge.open(empty_file)

    judge.click("Adventure")
    judge.drag_over(DEN)
    judge.click("Travel on")
    assert ask(judge.campaign, party_is_away, 1)

    judge.tab("Encounter")
    judge.click("Choose…")
    judge.choose("What", "Owl Bear")
    judge.choose("Lair", "In its lair")
    judge.type("Lair (d100), numbers", "1")
    judge.type("Surprise (ours, theirs)", "6 6")
    judge.click("Roll")
    judge.click("Fight")

    judge.pick("Combatants", "Owl Bear")
    press(judge, "y")
    judge.type("Hit points, unhurt", "9", Qt.Key.Key_Return)
    judge.pick("Combatants", "Ada")
    enter(judge, "2 1 6", "")
    judge.pick("Combatants", "Bo")
    enter(judge, "19 5", "2", "2", "2")  # a claw fells Bo; the cleave, the other claw and the bite miss Ada
    assert judge.row("Combatants", "Bo")[3:] == ["−1 / 4", "Down"]
    enter(judge, "12 6")  # 1d6, with 2 for Strength and 1 for the class
    assert judge.row("Combatants", "Owl Bear")[4] == "Dead"
    enter(judge, "", "")

    judge.click("Treat…")
    judge.choose("Healing magic", "A 1st-level spell")
    judge.type("Hit points healed", "2")
    assert "The d20 is at −4" in judge.text()
    judge.type("Real dice (d20, then d6)", "13 4", Qt.Key.Key_Return)
    assert "Bo: grievously wounded (9, with −4). Leg lost." in judge.text()

    judge.menu("Other treasure…")
    judge.type("What", "A jeweled collar")
    judge.type("Worth", "4,000", Qt.Key.Key_Return)
    monsters, collar = judge.rows("Spoils")
    assert (monsters, collar) == (["Owl Bear", "", "200"], ["A jeweled collar", "4,000 gp", "4,000"])
    treasure = 4000_00
    assert "XP is due only back in town" in judge.text()

    judge.tab("Travel")
    judge.drag_over(TOWN)
    judge.click("Travel on")
    assert not ask(judge.campaign, party_is_away, 1)
    judge.click("Close")
    judge.click("Today")
    assert "Us has spoils to share out." in judge.text()

    judge.click("Adventure")
    judge.tab("Aftermath")
    judge.click("Share it out")
    ada, bo = (ask(judge.campaign, character, name) for name in ("Ada", "Bo"))
    share = (treasure // 100 + 200) // 2
    assert (ada.xp, bo.xp) == (min(3999, share + share // 10), min(2499, share))
    assert ask(judge.campaign, balance, ada.purse_id) == treasure // 2

    judge.click("Gain a level…")
    enter(judge, "5")
    assert ask(judge.campaign, character, "Ada").level == 2
    assert judge.card("Hit points") == "13"
    judge.pick("Roster", "Bo")
    judge.tab("Abilities")
    assert judge.row("Abilities", "Leg lost")[1] == "Wound"
    assert ask(judge.campaign, problems) == []
