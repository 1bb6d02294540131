"""The Why panel explains only what is shown."""

import pytest
from PySide6.QtWidgets import QLabel, QPushButton

from acks_desktop.store.tables.overrides import Override
from tests.support import ask, character


def said(judge):
    """The panel's heading, and its buttons."""
    why = judge.screen.why
    heading = next(each.text() for each in why.findChildren(QLabel) if each.isVisible())
    return heading, [each.text() for each in why.findChildren(QPushButton) if each.isVisible()]


@pytest.mark.parametrize(
    ("screen", "table", "figure", "tab"),
    [("Roster", "Saving throws", "Spells", "Gear"), ("Domains", "Statement", "Taxes", "Orders")],
)
def test_a_figure_on_a_hidden_tab_is_neither_explained_nor_overridden(in_demo, screen, table, figure, tab):
    judge = in_demo
    judge.click(screen)
    first, second = (row[0] for row in judge.rows(screen)[:2])
    judge.pick(screen, first)
    if screen == "Domains":
        judge.choose("Month", judge.find("Month").itemText(0))
    judge.pick(table, figure)
    assert said(judge) == (f"Why {judge.row(table, figure)[1]}?", ["Override…"])
    judge.tab(tab)
    assert judge.screen.why.isHidden()
    judge.pick(screen, second)
    assert judge.screen.why.isHidden()


def test_back_on_its_tab_the_figure_is_the_new_subjects_own(in_demo):
    judge = in_demo
    judge.click("Roster")
    first, second = (row[0] for row in judge.rows("Roster")[:2])
    judge.pick("Roster", first)
    judge.pick("Saving throws", "Spells")
    judge.tab("Gear")
    judge.pick("Roster", second)
    judge.tab("Sheet")
    shown = judge.row("Saving throws", "Spells")[1]
    assert said(judge)[0] == f"Why {shown}?"
    judge.click("Override…")
    judge.type("Reason", "A charm")
    judge.click("Override")
    made = ask(judge.campaign, lambda view: view.all(Override))[-1]
    assert (made.subject_id, f"{made.value}+") == (ask(judge.campaign, character, second).id, shown)


def test_the_panel_follows_a_card_that_its_page_refills(in_demo):
    in_demo.click("Domains")
    in_demo.click("Treasury")
    families, treasury, *_ = in_demo.screen.cards
    treasury.show_line(families.line)
    in_demo.settle()
    assert said(in_demo)[0] == f"Why {families.line.text}?"


def test_a_why_tab_that_is_not_chosen_stays_out_of_sight_when_its_figure_changes(in_demo):
    in_demo.click("Adventure")
    in_demo.tab("Travel")
    in_demo.click("Days to go")
    in_demo.tab("Log")
    in_demo.click("One day")
    assert "Why " not in in_demo.text()
