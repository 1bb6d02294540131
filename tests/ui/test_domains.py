"""The domain game, through the real widgets."""

import io

import pypdf
import pytest

from acks_desktop.campaign.base.checks import problems
from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.land.domains.actions import found_domain
from acks_desktop.campaign.people.roster.actions import create_character
from acks_desktop.ui.widgets.charts import Chart
from tests.support import ask, domain, scores


@pytest.fixture
def judge_of_two(in_empty):
    """At a vassal of 500 families, with 40,000 gp and a ruler of level 9."""

    def found(tx):
        lord = create_character(tx, "Marcus", "fighter", level=9, living_cost=0, **scores())
        liege = found_domain(tx, "Liege", families=1000, land_rate=600, unplaced_hexes=2)
        return found_domain(
            tx, "Vassal", liege_id=liege, ruler_id=lord, families=500, land_rate=600, treasury=40_000_00
        )

    desk = in_empty.window.workspace.desk
    desk.go(Link(Subject.DOMAIN, desk.act("Found", found)))
    in_empty.settle()
    return in_empty


def fill(judge, verb, **fields):
    for name, text in fields.items():
        judge.type(name.replace("_", " "), text)
    judge.click(verb)


def test_a_tower_is_designed_built_and_draws_followers(judge_of_two):
    judge = judge_of_two
    judge.tab("Stronghold")
    judge.click("Design…")
    judge.edit_cell("Price list", "Tower, small", 0, "1")
    judge.edit_cell("Price list", "Arrow slit or window", 0, "lots")
    assert "not a number" in judge.text()
    judge.edit_cell("Price list", "Arrow slit or window", 0, "200")
    assert [judge.card(name) for name in ("Value", "Cost", "Days", "XP")] == ["15,500 gp", "16,000 gp", "31", "7,750"]
    judge.click("Begin building")
    assert judge.card("Treasury") == "24,750 gp"
    assert "On their way" in judge.text()
    for _ in range(5):
        judge.click("Week")
    judge.click("Advance")  # the fifth closes a month
    assert (judge.card("Castle"), judge.rows("Works")[0][2]) == ("30,500 gp", "Finished")
    judge.tab("Garrison")
    assert judge.rows("Garrison")


def test_troops_are_raised_to_the_requirement_and_sent_away(judge_of_two):
    judge = judge_of_two
    judge.tab("Garrison")
    judge.type("Flat rate a family", "0")
    judge.click("Add troops…")
    judge.choose("Troops", "Heavy Cavalry (60 gp)")
    judge.click("Add")
    assert (judge.rows("Garrison")[0][1], judge.card("Required"), judge.card("Actual")) == (
        "17",
        "1,000 gp",
        "1,020 gp",
    )
    judge.pick("Garrison", "Heavy Cavalry")
    judge.click("Send away…")
    fill(judge, "Send", How_many="10")
    judge.click("Under attack this month")
    assert judge.card("Actual") == "420 gp"


def test_a_town_is_founded_and_invested_in(judge_of_two):
    judge = judge_of_two
    judge.tab("Town")
    judge.click("Found a town…")
    fill(judge, "Found", Name="Newton", Families="100")
    assert [judge.card(name) for name in ("Village", "Market", "Treasury")] == ["100", "Class VI", "30,000 gp"]
    judge.type("Investment a month", "15,000")
    judge.click("Month…")
    judge.click("Advance")
    assert "of at most 624" in judge.text()
    judge.click("Undo")
    assert "of at most 249" in judge.text()


def test_ten_vassals_are_added_by_their_families_and_one_is_taxed(judge_of_two):
    judge = judge_of_two
    judge.tab("Realm")
    judge.menu("By their families…")
    fill(judge, "Add", Their_families="9 x 160, 1,200")
    assert [judge.card(name) for name in ("Realm's families", "Domains", "Title by size")] == ["3,140", "11", "Marquis"]
    assert "can keep only 4" in judge.text()
    judge.pick("Realm", "Vassal vassal 10")
    judge.menu("Choose one…")
    judge.choose("Favor or duty", "Duty: special tax")
    judge.click("Apply")
    judge.pick("Realm", "Special tax, 1,200 gp a month")
    judge.click("Revoke")
    assert len(judge.rows("Realm")) == 11


def test_the_odds_of_the_morale_roll_follow_the_orders(judge_of_two):
    judge = judge_of_two
    judge.tab("Orders")
    judge.type("Tax a family", "3")
    judge.tab("Morale")
    assert judge.rows("The season's roll")[0] == ["Taxes", "−1"]
    assert [row[1] for row in judge.rows("Odds of the result")] == ["17%", "42%", "33%", "8%"]  # 6, 15, 12 and 3 in 36


def test_what_the_review_shows_is_what_is_committed(judge_of_two):
    judge = judge_of_two
    before = judge.campaign.dump()
    judge.click("Month…")
    assert [row[0] for row in judge.rows("Statements")] == ["Vassal", "Liege"]
    judge.pick("Statement", "Tax to liege")
    judge.click("Skip")
    judge.pick("Statement", "Land")
    judge.click("Set…")
    fill(judge, "Set", Amount="2,000", Reason="Hail")
    judge.tab("Rolls")
    judge.click("Show routine rolls")
    judge.edit_cell("Rolls", "Vassal: families gained", 2, "9")
    judge.edit_cell("Rolls", "Vassal: families lost", 2, "1")
    judge.tab("Statements")
    shown = judge.rows("Statement")
    assert judge.rows("Statements")[0][1:] == ["+8", "0", "3,425", "43,425"]  # 5,000 less 1,000, 75 and 500
    assert judge.campaign.dump() == before
    judge.click("Advance")
    assert [row[:2] for row in judge.rows("Statement")][: len(shown)] == shown
    assert (judge.card("Families"), judge.card("Treasury")) == ("508", "43,425 gp")
    judge.tab("Treasury")
    judge.pick("Lines and debts", "Arrears of tax, owed to Liege")
    judge.click("Repay…")
    judge.click("Repay")
    assert (judge.card("Treasury"), ask(judge.campaign, problems)) == ("42,425 gp", [])
    judge.click("Undo")
    judge.click("Undo")
    assert judge.campaign.dump() == before


def test_a_decision_that_the_month_raises_can_be_answered_in_its_review(judge_of_two):
    judge = judge_of_two
    judge.window.workspace.desk.act("A player", lambda tx: tx.execute("UPDATE character SET player = 'Ines'"))
    judge.click("Month…")
    judge.tab("Rolls")
    judge.edit_cell("Rolls", "Vassal: favors and duties", 2, "6 6")
    judge.tab("Decisions (1)")
    judge.choose("Liege grants Vassal 1 hex on its border.", "Add it to the domain")
    judge.click("Advance")
    assert (ask(judge.campaign, domain, "Vassal").unplaced_hexes, judge.campaign.dump()["decision"]) == (2, [])


def test_a_line_a_loan_and_a_correction(judge_of_two):
    judge = judge_of_two
    judge.tab("Treasury")
    judge.menu("A monthly line…")
    judge.click("Part of the domain's income")
    fill(judge, "Add", For="Mine", Amount_a_month="1,000")
    judge.menu("Lend…")
    fill(judge, "Lend", Amount="500", Repaid_each_month="100")
    assert judge.rows("Lines and debts") == [["Mine, in the statement", "1,000", ""], ["A loan", "100", "500"]]
    judge.click("Month…")
    judge.click("Advance")
    judge.tab("Ledger")
    judge.menu("By an amount…")
    fill(judge, "Correct", Amount="-25", Reason="Miscounted")
    assert (judge.row("Statement", "Net income")[1], judge.row("Statement", "In all")[1]) == ("3,825 gp", "3,900 gp")


def test_a_forecast_compares_two_plans_and_can_adopt_one(judge_of_two):
    judge = judge_of_two
    before = judge.campaign.dump()
    judge.click("Forecast…")
    judge.type("Months", "61")
    judge.dialog.run()
    assert "from 1 to 60" in judge.text()
    judge.type("Months", "2")
    judge.type("Plan B: Tax a family", "3")
    judge.type("When can it afford", "42,500")
    judge.dialog.run()
    assert judge.row("Forecast", "Likely affords it")[1:] == [
        "1 Blossom, year 1",
        "1 Sowing, year 1",
    ]  # 2,292 and 2,642 a month
    assert judge.campaign.dump() == before
    judge.click("Adopt plan B")
    assert ask(judge.campaign, domain, "Vassal").tax_rate == 300


def test_a_domains_report_has_its_statement_works_troops_and_duties(in_demo):
    in_demo.click("Domains")
    in_demo.pick("Domains", "Harrowmark")
    in_demo.click("Report…")
    text = " ".join(
        " ".join(page.extract_text().split())
        for page in pypdf.PdfReader(io.BytesIO(in_demo.dialog.document.content)).pages
    )
    for words in (
        "Gross revenue",
        "The Ford Gate",
        "Gatehouse",
        "Heavy Infantry",
        "Grant of title",
        "For the Ford Gate",
        "Next festival",
    ):
        assert words in text


def test_a_sheets_columns_are_matched_and_previewed(in_empty, tmp_path):
    judge = in_empty
    sheet = tmp_path / "fiefs.csv"
    sheet.write_text("Our fiefs\n\nPlot;Hearths;Land\nAshby;1.200;6,5\nFenn;many;5\n", encoding="utf-8")
    judge.will_choose(sheet)
    judge.menu("Import domains…")
    assert "no “name” column" in judge.text()
    judge.choose("Plot", "Name")
    judge.choose("Hearths", "Families")
    assert judge.row("Account", "Cannot be read")[::3] == ["5", "Hearths: “many” is not a number."]
    judge.click("Import")
    assert judge.campaign.dump()["domain"] == []
    judge.click("Cancel")
    sheet.write_text(sheet.read_text().replace("many", "90"))
    judge.menu("Import domains…")
    judge.choose("Plot", "Name")
    judge.choose("Hearths", "Families")
    assert judge.rows("Preview") == [["4", "Ashby", "1.200", "6,5"], ["5", "Fenn", "90", "5"]]
    judge.click("Import")
    assert [row[:2] for row in judge.rows("Domains")] == [["Ashby", "1,200"], ["Fenn", "90"]]
    judge.will_choose(tmp_path / "out.csv")
    judge.menu("Domains as csv…")
    assert "Ashby,,civilized,2,1200,6.5," in (tmp_path / "out.csv").read_text(encoding="utf-8")


def test_a_party_has_a_purse(in_demo):
    in_demo.click("Roster")
    in_demo.pick("Roster", "Wick Tallow")
    in_demo.menu("The party's purse…")
    in_demo.click("Receive…")
    fill(in_demo, "Receive", Amount="75", For="Loot")
    assert in_demo.rows("Entries")[0][1:3] == ["Loot", "75"]


def test_each_chart_of_the_history_has_room_under_a_warning(in_demo):
    judge = in_demo
    judge.window.resize(1366, 768)
    judge.click("Domains")
    judge.pick("Domains", "Caldwick")
    judge.tab("Details")
    judge.type("Stronghold value", "30,000")
    judge.tab("History")
    assert "secures only 2" in judge.text()
    for name in ("Families", "Treasury, gp"):
        judge.tab(name)
        assert judge.find(name, Chart).height() >= 150


def test_a_long_tree_is_painted_before_its_first_ledger(in_demo, monkeypatch):
    seen = []
    monkeypatch.setattr("acks_desktop.ui.panels.screen._LONG_LIST", 2)
    monkeypatch.setattr("acks_desktop.ui.widgets.tables.Table.paintEvent", lambda table, _: seen.append(table))
    monkeypatch.setattr(
        "acks_desktop.ui.screens.domains.screen.DomainsScreen.show_detail", lambda *_: seen.append("ledger")
    )
    in_demo.click("Domains")
    assert seen.index(in_demo.screen.table) < seen.index("ledger")
