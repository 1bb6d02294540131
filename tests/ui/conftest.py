import pytest

from acks_desktop.ui.theme import apply_theme
from tests.ui.judge import Judge


@pytest.fixture
def judge(qtbot, monkeypatch):
    """The real window, at its welcome page."""
    apply_theme("light")
    at_the_desk = Judge(qtbot, monkeypatch)
    yield at_the_desk
    at_the_desk.quit()


@pytest.fixture
def in_demo(judge, demo_file):
    judge.open(demo_file)
    return judge


@pytest.fixture
def in_empty(judge, empty_file):
    judge.open(empty_file)
    return judge
