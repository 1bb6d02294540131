from acks_desktop.campaign.adventure.encounters.actions import roll_encounter
from acks_desktop.campaign.magic.treasure.item_actions import give_magic_item
from acks_desktop.campaign.people.health.actions import hurt
from acks_desktop.campaign.people.parties.actions import form_party
from acks_desktop.campaign.reference.sheets import printed_sheets
from tests.fights import recruit
from tests.support import ask
from tests.ui.test_roster import choose, visit

SKILLS = ["Tracking", "Laying on Hands", "Craft (smith)", "Familiar", "Diplomacy", "Bribery", "Alchemy"]


def test_proficiencies_are_used_in_the_window(in_empty):
    judge = in_empty

    def gather(tx):
        ada = recruit(tx, "Ada", level=3, proficiencies=SKILLS, equipment=["Sling"])
        hurt(tx, recruit(tx, "Bo"), 10)
        give_magic_item(tx, ada, "Potion of Healing", identified=False)
        roll_encounter(tx, form_party(tx, "Us"), level=1, monster="orc", in_lair=False, real={"reaction": [7]})

    judge.screen.desk.act("Gather", gather)
    visit(judge, "Ada", "Sheet")
    throws = judge.table("Throws")
    throws.select("throw.tracking")
    throws.opened.emit(throws.current())
    judge.settle()
    judge.type("Real dice", "10")
    judge.type("Modifier", "1")
    judge.click("Roll")
    assert judge.rows("Throwing") == [["Ada", "10+", "10", "Succeeds"]]
    judge.choose("Who", "The whole party")
    judge.choose("Throw", "Save: Spells")
    judge.type("Real dice", "20 21")
    judge.click("Roll")
    assert "A d20 cannot show 21." in judge.text()
    judge.type("Real dice", "20 2 7")
    judge.click("Roll")
    assert [row[3] for row in judge.rows("Throwing")] == ["Succeeds", "Fails"]
    assert "1 real die was left over: 7." in judge.text()
    judge.click("Close")

    judge.tab("Abilities")
    judge.click("Use…")
    judge.click("Use")
    assert "Bo regained 6 hit points" in judge.text()

    judge.tab("Pursuits")
    choose(judge, "Begin", "A trade…")
    judge.click("Begin")
    choose(judge, "Begin", "A familiar…")
    judge.type("Name", "Pip")
    judge.click("Gain it")
    judge.pick("Pursuits", "Pip, a familiar")
    assert judge.row("Pursuits", "Craft (smith)")[1] == "Earns 10 gp a month, paid as it closes."

    assert [each.name for each in ask(judge.campaign, printed_sheets, [1])[0].pursuits] == [
        "Craft (smith)",
        "Pip, a familiar",
    ]

    judge.tab("Gear")
    judge.pick("Possessions", "Sling")
    choose(judge, "Item", "Count the shots…")
    judge.type("Shots left in all", "12")
    judge.click("Apply")
    assert judge.row("Possessions", "Sling (12 shots left)")
    potion = next(row[0] for row in judge.rows("Possessions") if "seems" in row[0])
    judge.pick("Possessions", potion)
    choose(judge, "Item", "Identify with a throw…")
    judge.type("Real dice", "11")
    judge.click("Throw")
    assert judge.row("Possessions", "Potion of Healing")[0] == "Potion of Healing"

    judge.click("Adventure")
    judge.tab("Encounter")
    judge.click("Parley…")
    judge.click("Diplomacy +2, when parleying")
    judge.click("Speak")
    assert "Ada spoke with them: indifferent (9)" in judge.text()
