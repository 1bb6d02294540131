"""The judge's month in the window: forms in, the review, and packets out."""

import io

import pytest
from pypdf import PdfReader
from PySide6.QtCore import QItemSelection, QItemSelectionModel, QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent, QGuiApplication
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.land.domains.statements import closed_ledger, latest_month
from acks_desktop.campaign.land.markets.actions import add_market
from acks_desktop.campaign.people.roster.advance_actions import set_dead
from acks_desktop.campaign.records.calendar.actions import add_reminder
from acks_desktop.campaign.records.ledger.actions import enter
from acks_desktop.campaign.records.ledger.debt_actions import borrow
from acks_desktop.core.errors import Refusal
from tests.forms import filled_form
from tests.support import ask, character, do, domain, every_row

CTRL = Qt.KeyboardModifier.ControlModifier
ORDERS = {
    "Ines": {
        "Harrowmark: Tax a family": "3",
        "Harrowmark: Spend": "200 gp on a tourney",
        "Maud Ferrers: Plans": "Hunts",
    },
    "Joss": {"The Lamplighters: Thief 1 × 5": "stealing", "Wick Tallow: Buy": "a griffon"},
    "Priya": {"Vigil: Investment a month": "2,000", "Vigil: Build": "gatehouse"},
    "Tomasz": {"Ilvane the Grey: Research a spell": "knock", "Lanternfell: Pay the tithe": "No"},
}


def drop(judge, paths):
    files = QMimeData()
    files.setUrls([QUrl.fromLocalFile(path) for path in paths])
    event = QDropEvent(
        QPointF(9, 9), Qt.DropAction.CopyAction, files, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    )
    judge.window.workspace.dropEvent(event)
    judge.settle()


def press(judge, key, modifier=Qt.KeyboardModifier.NoModifier):
    QTest.keyClick(QApplication.focusWidget(), key, modifier)
    judge.settle()


def test_four_players_month_goes_from_filled_forms_to_packets_and_is_undone(in_demo, tmp_path):
    judge = in_demo
    campaign = judge.campaign
    do(campaign, borrow, ask(campaign, domain, "Vigil").purse_id, owed=5000_00, interest=100, payment=500_00)
    do(campaign, set_dead, ask(campaign, character, "Countess Rowena Cald").id, True)
    forms = [filled_form(campaign, player, tmp_path / f"{player}.pdf", orders) for player, orders in ORDERS.items()]
    before = every_row(campaign)

    drop(judge, forms)
    assert "8 of 8 orders accepted" in judge.text()
    assert any("“griffon” is not in the lists" in row[0] for row in judge.rows("Returned orders"))
    judge.pick("Returned orders", "Lanternfell: Pay the tithe, from Yes to No.")
    press(judge, Qt.Key.Key_Space)
    judge.pick("Returned orders", next(row[0] for row in judge.rows("Returned orders") if "griffon" in row[0]))
    judge.click("Reword…")
    judge.type("Buy", "2 crowbars")
    judge.click("Accept")
    judge.pick("Returned orders", next(row[0] for row in judge.rows("Returned orders") if "Crowbar" in row[0]))
    judge.click("Reword…")
    judge.type("Buy", "3 crowbars")
    judge.click("Accept")
    assert "8 of 9 orders accepted" in judge.text()
    judge.click("Carry out")
    assert ask(campaign, View.value, "SELECT count(*) FROM givenorder WHERE typed = '3 crowbars'") == 1
    assert (ask(campaign, domain, "Harrowmark").tax_rate, ask(campaign, domain, "Lanternfell").pays_tithe) == (
        300,
        True,
    )

    judge.click("Month…")
    judge.choose("Player", "Ines")
    assert [row[0] for row in judge.rows("Statements")] == ["Harrowmark"]
    assert judge.row("People", "Maud Ferrers")[2] == "−625"  # a henchman at 400 gp, and three armorers at 75
    assert [row[0] for row in judge.rows("Rolls") if "families" in row[0]] == []
    judge.click("Show routine rolls")
    judge.edit_cell("Rolls", "Harrowmark: families lost", 2, "9")
    judge.click("Advance")
    families = ask(campaign, closed_ledger, 5, ask(campaign, latest_month)).people[0]
    assert {part.label: part.value for part in families.parts}["Deaths and departures"] <= -9

    judge.menu("Export player packets…")
    (out := tmp_path / "out").mkdir()
    judge.will_choose_folder(out)
    judge.click("Save everyone's…")
    packets = sorted(out.iterdir())
    assert len(packets) == 4
    assert "Tax in Harrowmark was set to 3 gp a family" in " ".join(
        " ".join(page.extract_text() for page in PdfReader(packets[0]).pages).split()
    )
    judge.click("Undo")
    judge.click("Undo")
    assert every_row(campaign) == before


def test_the_calendar_offers_the_review_whose_warnings_are_the_players_first_and_no_events(in_demo):
    judge = in_demo
    today = ask(judge.campaign, lambda view: view.today)
    do(judge.campaign, add_reminder, "The fair", today + 1)
    for name in ("Oakhanger", "Vigil"):
        do(judge.campaign, enter, ask(judge.campaign, domain, name).purse_id, -9_000_000_00, "Folly")
    judge.click("Calendar")
    judge.click("The month after")
    judge.click(ask(judge.campaign, lambda view: view.calendar.show(view.calendar.months_later(today, 1))))
    judge.click("Advance to this day")
    assert [line.split()[0] for line in judge.text().splitlines() if "in debt" in line] == ["Vigil", "Oakhanger"]
    assert "On the calendar" not in judge.text()
    assert "The fair" in [row[1] for row in judge.rows("Events")]
    assert ask(judge.campaign, lambda view: view.today) == today


def test_orders_are_typed_on_a_players_page(in_demo):
    judge = in_demo
    judge.click("Orders")
    judge.tab("Priya")
    judge.edit_cell("Orders", "    Tax a family", 2, "1gp 5sp")
    QTest.keyClicks(QApplication.focusWidget(), "5")  # Enter has gone on to the next line
    press(judge, Qt.Key.Key_Return)
    vigil = ask(judge.campaign, domain, "Vigil")
    assert (vigil.tax_rate, vigil.garrison_rate) == (150, 500)
    assert judge.row("Orders", "    Tax a family")[1:4] == ["1.50 gp", "", "1gp 5sp"]


def test_the_grid_edits_fills_down_and_pastes_as_one_step(in_demo):
    judge = in_demo

    def taxes():
        return [rate for (rate,) in ask(judge.campaign, View.rows, "SELECT tax_rate FROM domain ORDER BY id")]

    judge.click("Domains")
    judge.click("Grid")
    grid = judge.table("All domains")
    titles = [column.title for column in grid.rows.layout.columns]
    tax = titles.index("Tax, gp")
    day = ask(judge.campaign, lambda view: view.today)
    judge.edit_cell("All domains", "Duchy of Wexmouth", tax, "3")
    cells = QItemSelection(grid.rows.index(0, tax), grid.rows.index(2, tax))
    grid.selectionModel().select(cells, QItemSelectionModel.SelectionFlag.ClearAndSelect)
    press(judge, Qt.Key.Key_D, CTRL)
    assert (taxes(), ask(judge.campaign, lambda view: view.today)) == ([300, 300, 300, 200, 200, 200, 200], day)

    before = every_row(judge.campaign)
    grid.copy(everything=True)
    press(judge, Qt.Key.Key_V, CTRL)
    assert every_row(judge.campaign) == before
    QGuiApplication.clipboard().setText("Domain\tTax, gp\tRuler\r\nvigil\t1,5\t\r\nOakhanger\t1\tOld Wat\r\n")
    press(judge, Qt.Key.Key_V, CTRL)
    assert taxes() == [300, 300, 100, 200, 200, 200, 150]
    assert judge.row("All domains", "Oakhanger")[1] == "Old Wat"
    judge.click("Undo")
    assert every_row(judge.campaign) == before
    QGuiApplication.clipboard().setText("4\nlots")
    with pytest.raises(Refusal, match="Caldwick, tax, gp: “lots” is not an amount"):
        grid.paste()
    assert every_row(judge.campaign) == before
    families = ask(judge.campaign, View.value, "SELECT sum(families) FROM domain")
    assert judge.find("Totals").texts[titles.index("Families")] == f"{families:,}"


def test_an_estate_is_settled_from_today_on_someone_new(in_demo):
    judge = in_demo
    judge.window.workspace.desk.act("Die", lambda tx: set_dead(tx, 1, True))
    judge.settle()
    judge.click("Maud Ferrers is dead. Nothing passes on until you settle the estate.")
    judge.choose("Everything to", "Someone new")
    judge.type("The new heir's name", "Edda Ferrers")
    judge.click("Settle")
    edda = ask(judge.campaign, character, "Edda Ferrers")
    assert (edda.player, ask(judge.campaign, domain, "Harrowmark").ruler_id) == ("Ines", edda.id)
    judge.click("Today")
    assert "settle the estate" not in judge.text()


def test_a_correction_is_shown_before_it_is_posted_and_a_forecast_is_printed(in_demo):
    judge = in_demo
    judge.click("Domains")
    judge.pick("Domains", "Vigil")
    judge.menu("A figure that was wrong…")
    judge.type("It has been", "11")
    assert [row[2] for row in judge.rows("Differences")][:3] == ["Land", "Tax to liege", "Tithe"]
    judge.click("Post the differences")
    assert ask(judge.campaign, domain, "Vigil").land_rate == 1100
    judge.click("Forecast…")
    judge.type("Plan B: A loan of", "12,345")
    judge.click("Print…")
    assert "12,345" in PdfReader(io.BytesIO(judge.dialog.document.content)).pages[0].extract_text()


def test_spells_are_ticked_a_basket_is_filled_by_keyboard_and_several_items_are_given(in_demo):
    judge = in_demo

    def held(name):
        query = "SELECT key, quantity FROM item WHERE character_id = ? AND key IN ('crowbar', 'garlic') ORDER BY 1"
        return ask(judge.campaign, View.rows, query, ask(judge.campaign, character, name).id)

    judge.click("Roster")
    judge.window.workspace.desk.go(Link(Subject.CHARACTER, 2))
    judge.tab("Magic")
    judge.menu("Choose from a list…")
    judge.type("Filter spells to choose", "ventril", then=Qt.Key.Key_Return)
    judge.click("Apply")
    assert judge.row("Spells", "Ventriloquism")[2] == "Ready"
    judge.tab("Gear")
    judge.click("Shop…")
    judge.choose("Market", "Anywhere, without limit")
    judge.type("Wanted", "3 crowbars", then=Qt.Key.Key_Return)
    judge.type("Wanted", "garl", then=Qt.Key.Key_Return)
    press(judge, Qt.Key.Key_Return, CTRL)
    judge.click("Close")
    assert held("Ilvane the Grey") == [("crowbar", 3), ("garlic", 1)]
    table = judge.table("Possessions")
    judge.pick("Possessions", "Crowbar")
    garlic = next(each.id for each in table.rows.rows if each.item.key == "garlic")
    flags = QItemSelectionModel.SelectionFlag.Select | QItemSelectionModel.SelectionFlag.Rows
    table.selectionModel().select(table.rows.index_of(garlic), flags)
    judge.menu("Give…")
    judge.choose("To", "Saelith")
    judge.click("Give")
    assert (held("Ilvane the Grey"), held("Saelith")) == ([], [("crowbar", 3), ("garlic", 1)])
    judge.pick("Roster", "Saelith")
    judge.pick("Possessions", "Crowbar")
    judge.menu("Sell…")
    judge.click("Sell")
    assert held("Saelith") == [("garlic", 1)]


def test_a_candidate_is_looked_over_hired_and_named_as_heir(in_demo):
    judge = in_demo
    do(judge.campaign, add_market, "Metropolis", market_class=1)
    judge.window.workspace.desk.go(Link(Subject.CHARACTER, 1))
    judge.settle()
    judge.tab("Hirelings")
    judge.click("Recruit…")
    judge.choose("Market", "Metropolis (class I)")
    judge.pick("Prospects", "Henchman, level 1")
    judge.click("Seek")
    name, _, strength, *_ = judge.rows("Candidates")[1]
    judge.pick("Candidates", name)
    judge.type("Real dice", "6 6")
    judge.click("Make an offer")
    judge.click("Close")
    judge.tab("Details")
    judge.choose("Heir", name)
    hired = ask(judge.campaign, character, name)
    assert (hired.employer_id, str(hired.strength)) == (1, strength)
    assert ask(judge.campaign, character, "Maud Ferrers").heir_id == hired.id


def test_every_hint_of_the_orders_fits_and_a_full_domain_warns_of_investment(in_demo):
    judge = in_demo
    judge.click("Orders")
    grid = judge.screen.grid
    for player in ORDERS:
        judge.tab(player)
        room = grid.columnWidth(4) - 16
        assert [each.hint for each in grid.rows.rows if grid.fontMetrics().horizontalAdvance(each.hint) > room] == []
    judge.tab("Priya")
    assert judge.row("Orders", "    Investment a month")[4].startswith("It is full")
    judge.edit_cell("Orders", "    Investment a month", 2, "3,000")
    assert "Vigil is full, so its investment of 3,000 gp a month can add no families." in judge.text()
