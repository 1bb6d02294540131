from acks_desktop.store.tables.domains import Domain
from tests.support import ask, do, every_row
from tests.wars import BLUE, RED, borderland, call_out


def test_from_a_call_to_arms_to_a_conquest_and_back(in_empty):
    judge = in_empty
    with judge.campaign.step("Set the scene") as tx:
        borderland(tx)
    do(judge.campaign, call_out, BLUE)
    at_peace = every_row(judge.campaign)
    judge.click("War")
    judge.tab("Muster")
    assert [judge.card(each) for each in ("At home", "From vassals")] == ["399", "89"]
    judge.click("Declare war…")
    judge.choose("Against", "Blue")
    judge.click("Declare")
    judge.click("Raise an army…")
    judge.click("Pink: 89")
    judge.click("Raise")
    assert judge.card("Fit to fight") == "238"

    judge.click("March…")
    assert "48 miles in 4 days" in judge.text()
    judge.click("March")
    judge.click("Week")
    judge.tab("Battles")
    assert int(judge.card("Attackers win").removesuffix("%")) > 80
    judge.type("Real dice (d6, d6, then morale)", "6 1")
    judge.click("One round")
    assert "the host of Red moves first, 7 to 1" in judge.find("Account").toPlainText()
    judge.click("Enter a result…")
    judge.edit_cell("Losses", "The host of Blue", 3, "20")
    judge.click("Enter")
    assert ["The host of Blue", "Heavy Infantry", "13", "0", "0", "20", "0", "0"] in judge.rows("Order of battle")

    judge.tab("Sieges")
    judge.click("Lift the siege")
    judge.tab("Armies")
    judge.menu("Lay siege…")
    judge.click("Lay siege")
    assert judge.card("Walls, shp") == "900"
    judge.click("Assault")
    judge.menu("The garrison of Blue withdraws")
    judge.tab("Sieges")
    judge.click("Conquer…")
    judge.click("Conquer")
    assert ask(judge.campaign, lambda view: view.get(Domain, BLUE).liege_id) == RED

    while judge.campaign.history()[0] != "call_out":
        judge.menu("Undo")
    assert every_row(judge.campaign) == at_peace


def test_a_muster_takes_all_but_the_levy_in_one_tick(in_demo):
    judge = in_demo
    judge.click("War")
    judge.click("Muster…")
    judge.click("Take all but the levy")
    judge.click("Muster")
    assert judge.rows("Armies")[0] == ["The host of Cald", str(199 + (22 + 17 + 7 + 4) + 56)]


def test_the_demos_war_is_fought_in_one_click(in_demo):
    judge = in_demo
    judge.click("War")
    judge.click("March…")
    judge.click("March")
    judge.click("Week")
    judge.tab("Battles")
    judge.click("Fight it out")
    assert "holds the field" in judge.find("Account").toPlainText()
    judge.tab("Frontier")
    judge.click("The frontier acts")
    judge.click("An event now")
    assert "It would cost" in judge.text()
