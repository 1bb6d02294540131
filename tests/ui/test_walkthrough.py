from pypdf import PdfReader

from acks_desktop.campaign.base.checks import problems
from tests.support import ask

MAP = """\
0101 light-green fields village "Ashby"
0102 green forest
0201 light-green grass
0202 light-green hill
0301 green forest
0302 grey swamp
0101-0302 river
include gnomeyland.txt
"""
SHEET = """\
name,liege,classification,hexes,families,land,tax,garrison,stronghold,morale,treasury
Ashby,,borderlands,2,400,6,2,3,90000,0,5000
Fenn,Ashby,wilderness,1,100,5,2,4,30000,0,0
"""


def test_a_judge_runs_a_month_from_an_empty_campaign_and_finds_it_all_after_reopening(judge, tmp_path):
    path = tmp_path / "ours.acks"
    (tmp_path / "map.txt").write_text(MAP)
    (tmp_path / "domains.csv").write_text(SHEET)
    judge.will_choose(path)
    judge.click("New campaign")
    judge.will_choose(tmp_path / "map.txt")
    judge.menu("Import a map…")
    judge.click("Import")
    judge.will_choose(tmp_path / "domains.csv")
    judge.menu("Import domains…")
    judge.click("Import")
    assert [row[:2] for row in judge.rows("Domains")] == [["Ashby", "400"], ["Fenn", "100"]]
    assert "of at most 500" in judge.text()  # 2 hexes of 250

    judge.click("Place it")
    judge.drag_over((1, 1), (2, 1), (3, 1))
    assert "3 hexes, with 400 families of at most 750" in judge.text()

    judge.click("Domains")
    judge.tab("Orders")
    judge.type("Tax a family", "3gp")
    # 400 x (6 + 4 + 3) = 5,200, and a fifth of Fenn's 1,100; less garrison 1,200, upkeep 450 and tithe 542.
    assert judge.card("Net income") == "3,228 gp"

    judge.click("Roster")
    judge.click("New character…")
    judge.click("Roll scores")
    judge.type("Intelligence", "16")
    judge.pick("Classes", "Mage")
    judge.click("Next")
    judge.type("Name", "Odo")
    judge.type("Level", "9")
    judge.click("Create")
    judge.click("Finish later")
    judge.tab("Purse")
    judge.click("Receive…")
    judge.type("Amount", "3,000")
    judge.click("Receive")
    judge.click("Research")
    judge.tab("Holdings")
    judge.type("Own library", "6000")
    judge.tab("Queue")
    judge.click("Research a spell…")
    judge.choose("Spell", "Knock")
    # Level 9 needs 8+, and 1 more for a 2nd-level spell; with +2 for INT, a 7 is enough.
    assert [judge.card(name) for name in ("Cost", "Days", "Target", "Chance")] == ["2,000 gp", "28", "9+", "70%"]
    judge.click("Queue it")
    assert judge.card("Purse") == "1,000 gp"

    before = judge.campaign.dump()
    judge.click("Month…")
    judge.edit_cell("Rolls", "Odo: Knock, needs 7+", 2, "7")
    judge.click("Show routine rolls")
    judge.edit_cell("Rolls", "Ashby: families gained", 2, "9")
    judge.edit_cell("Rolls", "Ashby: families lost", 2, "2")
    judge.click("Advance")
    assert "1 Sowing, year 1" in judge.text()
    assert judge.row("Queue", "Knock")[1] == "Succeeded"

    judge.click("Domains")
    judge.tab("Ledger")
    assert (judge.card("Families"), judge.card("Treasury")) == ("407", "8,228 gp")
    judge.pick("Statement", "Tithe")
    assert "Why −542 gp?\nTithe\n10% of 5,420 gp gross revenue" in judge.text()
    judge.pick("Statement", "Vassals")
    assert "Fenn" in judge.text()

    after = judge.campaign.dump()
    judge.click("Undo")
    assert judge.campaign.dump() == before
    assert (judge.card("Families"), judge.card("Treasury")) == ("400", "5,000 gp")

    judge.click("Roster")
    judge.click("PDF sheet…")
    assert judge.dialog.pdf.pageCount() >= 1
    judge.will_choose(tmp_path / "odo.pdf")
    judge.click("Save as PDF…")
    assert "Wizard" in PdfReader(tmp_path / "odo.pdf").pages[0].extract_text()

    judge.quit()
    judge.launch()
    judge.click("ours")
    assert judge.campaign.dump() == before
    judge.click("Redo")
    assert judge.campaign.dump() == after
    judge.click("Undo")
    judge.menu("Undo: Queue Knock")
    judge.click("Research")
    assert (judge.rows("Queue"), judge.card("Purse")) == ([], "3,000 gp")
    assert ask(judge.campaign, problems) == []
