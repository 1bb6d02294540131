"""The party's fight, or the offer to start one."""

from PySide6.QtWidgets import QStackedLayout

from acks_desktop.campaign.adventure.combat.queries import fight_of
from acks_desktop.campaign.base.view import View
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.screens.adventure.combat.joining_dialogs import ask_to_start
from acks_desktop.ui.screens.adventure.combat.tracker import Tracker
from acks_desktop.ui.screens.adventure.party_tab import PartyTab
from acks_desktop.ui.widgets.basics import button, empty_page


class CombatTab(PartyTab):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.tracker = Tracker(self)
        self._pages = QStackedLayout(self)
        self._pages.addWidget(
            empty_page(
                "sword-cross",
                "No fight is under way",
                "Start one here, or from an encounter. Enter takes the next step, any die can be typed in, "
                "and every blow lands on the sheets.",
                button("Start a fight…", lambda: ask_to_start(self), "sword-cross", "primary"),
            )
        )
        self._pages.addWidget(self.tracker)

    def fill(self, view: View) -> None:
        fight_id = fight_of(view, self.party_id)
        if fight_id:
            self.tracker.show_fight(view, fight_id)
        self._pages.setCurrentIndex(int(bool(fight_id)))


create = CombatTab
