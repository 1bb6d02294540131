"""Using the window while the rest of the app is still being loaded behind it."""

import pytest

from acks_desktop.ui import loading


@pytest.fixture
def starting(judge, demo_file, monkeypatch):
    """In the demo, with a loader that stands still until `finish` is called."""
    monkeypatch.setattr(loading, "is_busy", lambda: True)
    judge.window.loader.start()
    judge.open(demo_file)
    return judge


@pytest.fixture
def finish(judge, qtbot, monkeypatch):
    def let_it_run():
        monkeypatch.setattr(loading, "is_busy", lambda: False)
        qtbot.waitUntil(lambda: not judge.window.loader.is_loading, timeout=60_000)
        judge.settle()

    return let_it_run


def test_warnings_and_answers_follow_the_rest_of_today(starting, finish):
    assert "await trial" in starting.text()
    assert "Checking…" in starting.text()
    finish()
    assert "Checking…" not in starting.text()
    starting.click("Mount the usual defence")
    assert starting.campaign.history()[0] == "Mount the usual defence"


def test_a_screen_that_is_chosen_early_opens_when_it_is_loaded(starting, finish, qtbot):
    starting.click("Domains")
    assert "Opening…" in starting.text()
    finish()
    qtbot.waitUntil(lambda: "Duchy of Wexmouth" in starting.text())
    starting.click("Today")
    assert "Checking…" not in starting.text()


def test_a_step_need_not_wait_for_the_loader(starting):
    starting.click("d20")
    assert starting.campaign.history()[0] == "Roll d20"


def test_a_campaign_may_be_closed_before_it_is_loaded(starting, finish):
    starting.window.files.close()
    finish()
    assert starting.window.workspace is None
