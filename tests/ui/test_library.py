"""Rules beside the work, and the judge's own tables, in the window."""

import re

from PySide6.QtCore import Qt, QUrl
from PySide6.QtWidgets import QLabel

from acks_desktop.campaign.adventure.combat.foes import Foe
from acks_desktop.campaign.adventure.combat.setup_actions import start_fight
from acks_desktop.campaign.adventure.delves.actions import enter_dungeon
from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.records.journal.actions import write_note
from acks_desktop.ui.screens import ADVENTURE_TABS
from acks_desktop.ui.shell.rules_panel import RulesDock, RulesPanel
from tests.ui.test_search_and_journal import act, go, search


def beside(judge):
    panel = judge.window.findChild(RulesPanel)
    assert panel.isVisible()
    return panel.currentWidget()


def follow(judge, reader, words):
    """Click the last link that has these words."""
    addresses = re.findall(rf'<a href="(\d+)"><span[^>]*>{re.escape(words)}</span>', reader.page.toHtml())
    reader.page.anchorClicked.emit(QUrl(addresses[-1]))
    judge.settle()


def test_a_rule_opens_beside_the_work_and_its_table_is_rolled_and_pinned(in_demo):
    judge = in_demo
    judge.window.resize(1366, 768)
    judge.click("Domains")
    judge.pick("Statement", "Tithe")
    domains = judge.screen
    cited = next(each for each in domains.why.findChildren(QLabel) if each.text().startswith("Rule: "))
    cited.linkActivated.emit("0")
    judge.settle()
    assert beside(judge).page.toPlainText().startswith("Paying Expenses")
    dock = judge.window.findChild(RulesDock)
    assert (dock.isFloating(), judge.window.width()) == (False, 1366)
    assert domains.mapTo(judge.window, domains.rect().topRight()).x() < dock.x()

    search(judge, "do the monsters like us, reaction")
    judge.type("Modifier", "1")
    judge.type("Real dice", "4 4")
    follow(judge, beside(judge), "Roll 2d6")
    assert beside(judge).result.text().startswith("Monster Reaction, 9: Indifferent")
    assert judge.screen is domains

    follow(judge, beside(judge), "Pin")
    judge.click("Roster")
    assert beside(judge).page.toPlainText().startswith("Monster Reaction")
    judge.menu("Undo")
    assert "Nothing is pinned" in beside(judge).page.toPlainText()


def test_a_pasted_table_is_rolled_in_the_library_the_dice_bar_and_a_note(in_empty):
    judge = in_empty
    judge.click("Library")
    judge.menu("A table…")
    judge.type("Rows", "Sky\n1-3. Rain\n5-6. Sun", None)
    assert "gap before row 3" in judge.text()
    judge.type("Rows", "Sky\n1–4. Rain for 1d4 hours\n5–6. Sun", None)
    judge.click("Add")
    judge.type("Real dice", "2 3")
    follow(judge, judge.screen.page, "Roll 1d6")
    assert "Sky, 2: Rain for 3 hours" in judge.text()
    assert judge.screen.page.page.document().find("1–4").block().layout().lineCount() == 1

    judge.type("Dice", "sky +1 = 4", Qt.Key.Key_Return)
    assert "Sky, 5: Sun" in judge.text()

    act(judge, write_note, "Each dawn, [[Sky]]")
    go(judge, Link(Subject.JOURNAL))
    judge.pick("Journal", "Each dawn, Sky")
    judge.click("Sky")
    assert beside(judge).result.text().startswith("Sky, ")


def test_every_tab_of_an_adventure_fits_beside_the_rules_on_a_small_laptop(in_demo):
    judge = in_demo
    judge.window.resize(1366, 768)
    act(judge, enter_dungeon, 1, "Hollowmere")
    act(judge, start_fight, 1, [Foe("orc", 2)])
    search(judge, "backstabbing")
    dock = judge.window.findChild(RulesDock)
    for tab in ADVENTURE_TABS:
        go(judge, Link(tab.subject, 1))
        assert judge.screen.mapTo(judge.window, judge.screen.rect().topRight()).x() < dock.x(), tab.title


def test_words_that_no_entry_has_all_of_are_taken_as_a_question(in_empty):
    judge = in_empty
    judge.click("Library")
    judge.type("Filter library", "spiked pit falling damage", None)
    assert judge.rows("Library")[0][0] == "Falling"
    judge.type("Filter library", "zzzqx", None)
    assert judge.rows("Library") == []
