"""After the fighting: the wounded above, and the spoils below."""

from PySide6.QtCore import QTimer

from acks_desktop.campaign.base.links import Link
from acks_desktop.campaign.base.view import View
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.panels.explaining import WhyPanel
from acks_desktop.ui.screens.adventure.aftermath.spoils import Spoils
from acks_desktop.ui.screens.adventure.aftermath.wounded import Wounded
from acks_desktop.ui.screens.adventure.party_tab import PartyTab
from acks_desktop.ui.widgets.basics import GAP, column, row


class AftermathTab(PartyTab):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._why = WhyPanel(desk, 208)
        self._parts = (Wounded(desk, self._why), Spoils(desk, self._why))
        self.setLayout(row((column((self._parts[0], 10), (self._parts[1], 11), gap=12), 1), self._why, gap=2 * GAP))

    def reveal(self, link: Link) -> None:
        """A hoard is offered to whichever party is showing."""
        QTimer.singleShot(0, self, lambda: self._parts[1].ask_hoard(link.id) if self.party_id else None)

    def fill(self, view: View) -> None:
        self._parts[1].setVisible(bool(self.party_id))
        for part in self._parts if self.party_id else self._parts[:1]:
            part.show_subject(view, self.party_id)
        self._why.refresh(None)


create = AftermathTab
