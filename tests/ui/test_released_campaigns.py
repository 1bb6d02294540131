"""Campaigns saved by a release open in the window through a real upgrade, and play on there."""

import pytest

from acks_desktop.campaign.base.checks import problems
from acks_desktop.campaign.base.links import Link
from acks_desktop.ui.screens import RAILS
from tests.formats.comparing import assert_it_prints_what_its_release_did
from tests.formats.recording import FOLDER, unpack
from tests.support import ask
from tests.ui.keys import enter


def go(judge, subject):
    judge.window.workspace.desk.go(Link(subject))
    judge.settle()


def fight_on(judge):
    go(judge, "combat")
    before = judge.rows("Combatants"), judge.find("Log").toPlainText()
    judge.find("Dice or damage").setFocus()
    enter(judge, "", "", "")
    assert len(judge.rows("Combatants")) == len(before[0]) > 1
    assert judge.find("Log").toPlainText() != before[1]


def play_on(judge):
    for entry in RAILS[judge.campaign.system]:
        go(judge, entry.subject)
    if ask(judge.campaign, lambda view: view.value("SELECT 1 FROM fight")):
        fight_on(judge)
    today = ask(judge.campaign, lambda view: view.today)
    judge.click("Day")
    assert ask(judge.campaign, lambda view: view.today) == today + 1
    assert ask(judge.campaign, problems) == []


def test_the_judge_is_told_of_the_upgrade_once_and_the_fight_goes_on(judge, tmp_path):
    path = unpack(FOLDER / "0001-played.acks.xz", tmp_path / "played.acks")
    judge.open(path)
    assert "has been upgraded" in judge.text()
    fight_on(judge)
    judge.open(path)
    assert "has been upgraded" not in judge.text()


@pytest.mark.parametrize("name", ["0001-mid-fight", "0001-qualities", "0001-realm-in-play"])
def test_a_released_campaign_shows_what_it_did_and_plays_on(judge, released, tmp_path, name):
    path = unpack(released / f"{name}.acks.xz", tmp_path / "released.acks")
    judge.open(path)
    assert_it_prints_what_its_release_did(name, path)
    play_on(judge)
