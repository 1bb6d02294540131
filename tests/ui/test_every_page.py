import pytest
from PySide6.QtWidgets import QTabBar

from acks_desktop.ui.screens import RAILS


def pages_of(judge, outer=()):
    """Opens each tab, and each tab within it."""
    bar = next((each for each in judge.screen.findChildren(QTabBar) if each.isVisible() and each not in outer), None)
    if bar is None:
        yield [each.tabText(each.currentIndex()) for each in outer]
        return
    for index in filter(bar.isTabVisible, range(bar.count())):
        bar.setCurrentIndex(index)
        judge.settle()
        yield from pages_of(judge, (*outer, bar))


@pytest.mark.parametrize("file", ["demo_file", "empty_file", "qualities_file"])
def test_every_page_of_every_screen_opens_and_changes_nothing(judge, request, file):
    judge.open(request.getfixturevalue(file))
    before = judge.campaign.dump()
    rail = RAILS[judge.campaign.system]
    pages = []
    for entry in rail:
        judge.window.workspace.turn_to(entry.subject)
        judge.settle()
        pages += pages_of(judge)
    assert len(pages) >= len(rail)
    assert judge.campaign.dump() == before
