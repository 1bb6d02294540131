import sys
import threading

import pytest
from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QLabel, QMessageBox, QTabBar

from acks_desktop.campaign.base.clock import advance_months
from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.land.domains.actions import add_domains, edit_domain
from acks_desktop.campaign.records.journal.actions import write_note
from acks_desktop.ui import theme
from acks_desktop.ui.application import report_error
from acks_desktop.ui.widgets import progress
from acks_desktop.ui.widgets.tables import Table
from tests.realms import realm

SCREENS = ("Today", "Map", "Domains", "Roster", "Research", "Adventure", "Library", "Journal")


def test_the_welcome_page_opens_a_fresh_demo_and_then_offers_it(judge):
    assert "Designed for use with the Adventurer Conqueror King System" in judge.text()
    judge.click("Open the demo")
    assert judge.window.windowTitle() == "The Ashen Marches — ACKS Desktop"
    judge.click("Week")
    judge.menu("Close campaign")
    judge.click("Demo")
    assert "8 Reaping, year 3" in judge.text()


def test_about_holds_the_trademark_notice_and_each_licence(judge):
    judge.menu("About")
    assert "are trademarks of Autarch" in judge.find("Licence").toPlainText()
    for name, words in {
        "Open Game License": "Copyright 2011, Autarch",
        "GNU LGPL 3": "GNU LESSER GENERAL PUBLIC LICENSE",
        "GNU GPL 3": "GNU GENERAL PUBLIC LICENSE",
        "Libraries in Qt": "PDFium Authors",
    }.items():
        judge.pick("Licences", name)
        assert words in judge.find("Licence").toPlainText()


@pytest.mark.parametrize("name", ["Light", "Dark"])
def test_every_screen_and_tab_fits_a_small_laptop(in_demo, name, qtmodeltester):
    in_demo.menu(name)
    assert (theme.colour("paper").lightness() < 128) == (name == "Dark")
    for screen in SCREENS:
        in_demo.click(screen)
        for bar in [each for each in in_demo.screen.findChildren(QTabBar) if each.isVisible()]:
            for index in range(bar.count()):
                in_demo.tab(bar.tabText(index).replace("&&", "&"))
        for table in in_demo.screen.findChildren(Table):
            qtmodeltester.check(table.rows)
        least = in_demo.window.minimumSizeHint()
        assert (least.width() <= 1366, least.height() <= 700) == (True, True), screen


def test_each_empty_screen_offers_its_first_action(in_empty):
    assert "Draw a hex map" in in_empty.text()
    for screen, action in (
        ("Map", "New map…"),
        ("Domains", "Found a domain…"),
        ("Roster", "New character…"),
        ("Research", "Go to the roster"),
    ):
        in_empty.click(screen)
        assert in_empty.find(action).isEnabled()


def test_links_lead_from_domain_to_ruler_to_research_and_back(in_demo):
    in_demo.click("Domains")
    in_demo.pick("Domains", "Lanternfell")
    in_demo.click("Ilvane the Grey")
    assert in_demo.card("INT").startswith("17")
    in_demo.click("Research")
    assert in_demo.row("Queue", "Wand of Magic Missiles")[1] == "Working"
    in_demo.click("Back")
    in_demo.click("Back")
    assert in_demo.find("Domains", Table).current().name == "Lanternfell"
    in_demo.click("Forward")
    assert in_demo.find("Roster", Table).current().name == "Ilvane the Grey"


def test_nonsense_is_refused_beside_its_field_and_the_text_is_kept(in_demo):
    in_demo.click("Domains")
    in_demo.tab("Details")
    in_demo.type("Families", "-12")
    assert ("Families cannot be negative." in in_demo.text(), in_demo.find("Families").text()) == (True, "-12")
    in_demo.choose("Liege", "Oakhanger")
    assert "is a cycle" in in_demo.text()
    assert in_demo.campaign.history() == (None, None)


def test_what_is_being_typed_is_saved_on_quitting(in_demo, acks, demo_file):
    in_demo.click("Domains")
    in_demo.tab("Details")
    in_demo.type("Notes", "Owes the duke a favour", then=None)
    in_demo.quit()
    in_demo.launch()
    assert "Owes the duke a favour" in acks("dump", demo_file).stdout


def test_a_line_of_the_open_month_can_be_overridden_and_restored(in_demo):
    in_demo.click("Domains")
    in_demo.pick("Domains", "Vigil")
    in_demo.choose("Month", "Reaping, year 3 (open)")
    in_demo.pick("Statement", "Stronghold upkeep")
    in_demo.click("Override…")
    in_demo.type("Amount a month", "100")
    in_demo.click("Override")
    assert "Give a reason" in in_demo.text()
    in_demo.type("Reason", "The monks mend it")
    in_demo.click("Override")
    assert in_demo.row("Statement", "Stronghold upkeep")[1] == "−100 gp *"
    assert "The book gives −450 gp" in in_demo.text()
    in_demo.click("Go by the book")
    assert in_demo.row("Statement", "Stronghold upkeep")[1] == "−450 gp"


def test_a_transfer_frees_held_research_and_today_asks_about_a_failure(in_demo):
    in_demo.click("Saelith needs 1,400 gp more to begin researching Web.")
    assert in_demo.row("Queue", "Web")[1] == "Needs 1,400 gp more"
    in_demo.click("Domains")
    in_demo.tab("Treasury")
    in_demo.click("Transfer…")
    in_demo.type("Amount", "4,000 gp")
    in_demo.choose("To", "Saelith (character)")
    in_demo.click("Transfer")
    in_demo.click("Month…")
    in_demo.edit_cell("Rolls", "Saelith: Web, needs 11+", 2, "21")
    assert "A d20 cannot show 21" in in_demo.text()
    in_demo.edit_cell("Rolls", "Saelith: Web, needs 11+", 2, "2")
    in_demo.click("Advance")
    in_demo.click("Today")
    assert "Saelith failed to research Web. Try again, for 2,000 gp and 28 days?" in in_demo.text()
    in_demo.click("Queue it again")
    assert "Saelith makes the throw for Web" in in_demo.text()


def test_the_dice_bar_logs_real_dice_and_refuses_absurd_ones(in_demo):
    in_demo.type("Dice", "3d6+1 = 4 5 2", then=Qt.Key.Key_Return)
    assert "3d6+1: 12  (4, 5, 2)" in in_demo.text()
    in_demo.type("Dice", "20000d6", then=Qt.Key.Key_Return)
    assert "too many dice" in in_demo.text()
    in_demo.click("Journal")
    assert in_demo.rows("Journal")[0] == ["1 Reaping, 3", "Dice", "3d6+1 came to 12", ""]


def test_markup_and_formulas_stay_text(in_demo):
    name = "=<b>D&D</b>"
    in_demo.window.workspace.desk.act("Rename", lambda tx: edit_domain(tx, 1, name=name))
    in_demo.click("Domains")
    (title,) = [each for each in in_demo.screen.findChildren(QLabel) if each.text() == name]
    assert title.textFormat() == Qt.TextFormat.PlainText
    table = in_demo.find("Domains", Table)
    assert "&lt;b&gt;" in table.rows.index(0, 0).data(Qt.ItemDataRole.ToolTipRole)
    table.copy()
    assert QGuiApplication.clipboard().text().splitlines()[1].startswith("'=<b>D&D</b>\t")


def test_a_large_tree_sorts_filters_and_reveals(in_empty):
    desk = in_empty.window.workspace.desk
    last = desk.act("Realm", lambda tx: add_domains(tx, realm(5, 6)))[-1]
    in_empty.click("Domains")
    in_empty.type("Filter domains", "domain 4")
    table = in_empty.find("Domains", Table)
    table.header().setSortIndicator(1, Qt.SortOrder.DescendingOrder)
    assert [row[:2] for row in in_empty.rows("Domains")[:2]] == [["Domain 4", "1,500"], ["Domain 14", "780"]]
    desk.go(Link(Subject.DOMAIN, last - 1))
    in_empty.type("Filter domains", "nothing")
    desk.go(Link(Subject.DOMAIN, last))
    assert (table.current().id, len(in_empty.rows("Domains"))) == (last, 1555)


def test_the_window_follows_a_change_from_the_command_line(in_demo, acks, demo_file, qtbot):
    acks("advance", demo_file, "--days", 3)
    qtbot.waitUntil(lambda: "4 Reaping, year 3" in in_demo.text(), timeout=20_000)
    in_demo.click("Undo")
    assert "1 Reaping, year 3" in in_demo.text()


def test_a_bad_file_gets_a_message_and_the_open_campaign_stays(in_demo, tmp_path):
    (tmp_path / "letter.acks").write_text("Dear judge")
    in_demo.open(tmp_path / "letter.acks")
    assert "not an ACKS Desktop campaign" in in_demo.text()
    in_demo.dialog.accept()
    assert "1 Reaping, year 3" in in_demo.text()


def test_an_unexpected_error_rolls_back_is_logged_and_leaves_the_window_open(in_demo, home, monkeypatch):
    def buggy(tx, days):
        write_note(tx, "Half done")
        tx.session.flush()
        raise ZeroDivisionError("a bug")

    monkeypatch.setattr(sys, "excepthook", report_error)
    monkeypatch.setattr("acks_desktop.ui.commands.advance_days", buggy)
    before = in_demo.campaign.dump()
    in_demo.click("Day")
    assert isinstance(in_demo.dialog, QMessageBox)
    assert "ZeroDivisionError: a bug" in in_demo.text()
    assert "in buggy" in (home / "log" / "acks-desktop.log").read_text()
    assert (in_demo.campaign.dump(), in_demo.window.isVisible()) == (before, True)


def test_a_long_step_shows_progress_and_can_be_cancelled(in_demo, monkeypatch):
    monkeypatch.setattr(progress, "PATIENCE", 0)
    before = in_demo.campaign.dump()
    cancelled = threading.Event()

    def slow(tx):
        advance_months(tx, 1)
        cancelled.wait(30)
        advance_months(tx, 1)

    def cancel():
        in_demo.click("Cancel")
        cancelled.set()

    QTimer.singleShot(0, cancel)
    assert in_demo.window.workspace.desk.act_at_length("Two months", slow) is None
    assert in_demo.campaign.dump() == before
