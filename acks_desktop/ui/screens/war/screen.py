"""Armies, a realm's strength, battles, sieges and the frontier."""

from collections.abc import Callable, Iterator
from functools import partial

from PySide6.QtCore import QSignalBlocker

from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.view import View
from acks_desktop.rules.rulebook import Rulebook
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.importing import Slice
from acks_desktop.ui.loading import monster_rules, rule_tables, sheet_rules
from acks_desktop.ui.panels.explaining import WhyPanel
from acks_desktop.ui.panels.screen import Pages, Screen
from acks_desktop.ui.screens.war.armies import ArmiesPage
from acks_desktop.ui.screens.war.page import WarPage
from acks_desktop.ui.screens.war.sieges import SiegesPage
from acks_desktop.ui.widgets.basics import GAP, row


def _muster(desk: Desk, why: WhyPanel) -> WarPage:
    from acks_desktop.ui.screens.war.muster import MusterPage

    return MusterPage(desk, why)


def _battles(desk: Desk, why: WhyPanel) -> WarPage:
    from acks_desktop.ui.screens.war.battles import BattlesPage

    return BattlesPage(desk, why)


def _frontier(desk: Desk, why: WhyPanel) -> WarPage:
    from acks_desktop.ui.screens.war.frontier import FrontierPage

    return FrontierPage(desk, why)


# Three are imported when they are opened, since they need the code of fights.
_TABS: dict[Subject, tuple[str, Callable[[Desk, WhyPanel], WarPage]]] = {
    Subject.ARMY: ("Armies", ArmiesPage),
    Subject.MUSTER: ("Muster", _muster),
    Subject.BATTLE: ("Battles", _battles),
    Subject.SIEGE: ("Sieges", SiegesPage),
    Subject.FRONTIER: ("Frontier", _frontier),
}


class WarScreen(Screen):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.why = WhyPanel(desk)
        self.pages = Pages[None]({title: partial(page, desk, self.why) for title, page in _TABS.values()}, self._show)
        self.setLayout(row((self.pages, 1), self.why, margin=2 * GAP, gap=2 * GAP))

    def refresh(self, view: View) -> None:
        self.pages.show_subject(view, None)

    def _show(self) -> None:
        with self.desk.read() as view:
            self.refresh(view)

    def _page(self) -> WarPage | None:
        return self.pages.currentWidget().findChild(WarPage)

    def here(self) -> Link:
        page = self._page()
        return Link(list(_TABS)[self.pages.currentIndex()], (page and page.current_id) or None)

    def reveal(self, link: Link) -> None:
        if link.subject in _TABS:
            with QSignalBlocker(self.pages):
                self.pages.turn_to(_TABS[link.subject][0])
            self._show()
            if link.id and (page := self._page()):
                page.turn_to(link.id)


def first_uses(book: Rulebook) -> Iterator[Slice]:
    yield from sheet_rules(book)
    yield from rule_tables(book, "hirelings", "travel", "war")
    yield from monster_rules(book)


create = WarScreen
