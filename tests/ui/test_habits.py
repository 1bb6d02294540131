"""What holds on every screen."""

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QFontMetrics
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QPushButton

from acks_desktop.campaign.records.calendar.actions import add_reminder, set_start_date
from acks_desktop.ui.screens import RAILS
from acks_desktop.ui.widgets.models import Column, Layout
from acks_desktop.ui.widgets.tables import Table
from tests.support import ask, do


def test_typing_replaces_what_a_dialogs_first_field_suggests(in_empty):
    in_empty.click("Map")
    in_empty.click("New map…")
    QTest.keyClicks(QApplication.focusWidget(), "Vale")
    assert in_empty.find("Name").text() == "Vale"


def test_typing_in_a_list_filters_it(in_empty):
    in_empty.click("Library")
    for letter in "owlb":
        QTest.keyClicks(QApplication.focusWidget(), letter)
    assert in_empty.find("Filter library").text() == "owlb"


def test_a_filter_that_hides_the_current_row_disables_what_needs_one(qtbot):
    table = Table("Words", Layout([Column("Word", str)], str))
    remove = QPushButton()
    qtbot.addWidget(table)
    box = table.filter_box()
    seen = []
    table.enables(remove)
    for change in (lambda: table.show_rows(["oak", "ash"]), lambda: table.select("oak"), lambda: box.setText("ash")):
        change()
        seen.append(remove.isEnabled())
    assert seen == [False, True, False]


def test_a_warning_hides_the_middle_of_no_button(in_demo):
    workspace = in_demo.window.workspace
    hidden = []
    in_demo.window.resize(1366, 768)
    for entry in RAILS["acks"]:
        workspace.turn_to(entry.subject)
        workspace.toast.say(["The stronghold is too small."])
        in_demo.settle()
        covered = QRect(workspace.toast.geometry())
        hidden += [
            (entry.title, each.accessibleName())
            for each in in_demo.screen.findChildren(QPushButton)
            if each.isVisible() and covered.contains(each.mapTo(workspace, each.rect().center()))
        ]
    assert hidden == []


def test_a_column_of_figures_widens_to_its_total_and_one_of_words_does_not(qtbot):
    total = "−1,213,827.90 gp"
    columns = [Column("Words", str, width=40), Column("Amount", str, width=40, right=True)]
    table = Table("Sums", Layout(columns, str, is_bold=lambda row: row == total))
    qtbot.addWidget(table)
    table.show_rows(["5 gp", total])
    bold = table.font()
    bold.setBold(True)
    assert table.columnWidth(0) == 40
    assert table.columnWidth(1) > QFontMetrics(bold).horizontalAdvance(total)


def test_a_table_that_is_handed_the_focus_picks_nothing(in_empty):
    """Hiding the Advance button hands the focus to the events, which must not turn the calendar to another month."""
    do(in_empty.campaign, add_reminder, "The fair", 100)
    in_empty.click("Calendar")
    in_empty.click(ask(in_empty.campaign, lambda view: view.calendar.show(2)))
    in_empty.click("Advance to this day")
    assert "Today" in in_empty.text().splitlines()
    assert in_empty.table("Your events").current() is None


def test_the_calendar_turns_back_past_the_campaigns_first_day_as_far_as_year_1(in_empty):
    judge = in_empty
    judge.window.workspace.desk.act("Set the date", lambda tx: set_start_date(tx, year=1, month=2, day=5))
    first_month = ask(judge.campaign, lambda view: view.calendar.months[0].name)
    judge.click("Calendar")
    judge.click("The month before")
    judge.click("The month before")
    assert {f"{first_month}, year 1", "64 days ago"} <= set(judge.text().splitlines())
    assert not judge.find("The month before").isEnabled()
    judge.click("Undo")
    assert {f"1 {first_month}, year 1", "Today"} <= set(judge.text().splitlines())


def test_an_npc_of_a_level_that_nobody_has_is_refused_beside_the_field(in_demo):
    in_demo.click("Roster")
    in_demo.click("NPC…")
    in_demo.choose("Class", "Fighter")
    in_demo.type("Level", "-1")
    in_demo.click("Generate")
    assert in_demo.find("Level").accessibleDescription().endswith("levels 1 to 14, not -1.")


def test_a_screens_shortcut_takes_the_keyboard_to_it(in_demo):
    in_demo.find("Search", QPushButton).setFocus()
    QTest.keyClick(QApplication.focusWidget(), Qt.Key.Key_3, Qt.KeyboardModifier.ControlModifier)
    in_demo.settle()
    assert in_demo.screen.isAncestorOf(QApplication.focusWidget())


def test_every_screen_has_the_keyboard_and_an_empty_why_panel_takes_no_room(in_demo):
    assert "Things to try" in in_demo.text()
    for entry in RAILS["acks"]:
        in_demo.click(entry.title)
        holder = QApplication.focusWidget()
        assert holder.isVisible(), entry.title
        holder.clearFocus()
        in_demo.settle()
        assert in_demo.screen.isAncestorOf(QApplication.focusWidget()), entry.title
    in_demo.click("Domains")
    assert in_demo.screen.why.isHidden()
    in_demo.click("Treasury")
    assert in_demo.screen.why.isVisible()
