"""Three screens in one: the markets, the ventures that trade between them, and the advisor."""

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QTabWidget

from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.panels.screen import Screen
from acks_desktop.ui.screens.markets.advisor import AdvisorScreen
from acks_desktop.ui.screens.markets.markets import MarketList
from acks_desktop.ui.screens.markets.ventures import VentureList
from acks_desktop.ui.widgets.basics import GAP, column, finish_editing


class MarketsScreen(Screen):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        ventures = VentureList(desk)
        advisor = AdvisorScreen(desk)
        ventures.advice_wanted.connect(advisor.ask_for)
        self.parts: dict[Subject, Screen] = {
            Subject.MARKET: MarketList(desk),
            Subject.VENTURE: ventures,
            Subject.ADVISOR: advisor,
        }
        self._tabs = QTabWidget()
        for part, title in zip(self.parts.values(), ("Markets", "Ventures", "Trade advisor"), strict=True):
            self._tabs.addTab(part, title)
            part.moved.connect(self.moved)
        self._tabs.currentChanged.connect(self._turned)
        layout = column(self._tabs)
        layout.setContentsMargins(GAP, GAP, 0, 0)
        self.setLayout(layout)

    @property
    def _part(self) -> Screen:
        return list(self.parts.values())[self._tabs.currentIndex()]

    def catch_up(self) -> None:
        self._part.catch_up()

    def _turned(self) -> None:
        finish_editing()
        self.catch_up()
        self.moved.emit(self.here())

    def here(self) -> Link | None:
        return self._part.here()

    def reveal(self, link: Link) -> None:
        """The rail's own link, which has no id, leaves the tab as it was."""
        if link != Link(Subject.MARKET):
            with QSignalBlocker(self._tabs):
                self._tabs.setCurrentIndex(list(self.parts).index(link.subject))
            self.catch_up()
            self._part.reveal(link)


create = MarketsScreen
