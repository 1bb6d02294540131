"""The party that travels."""

from acks_desktop.campaign.roster.queries import party_members
from acks_desktop.campaign.roster.sheets import sheet
from acks_desktop.campaign.view import View
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.screens.adventure.party_tab import PartyTab
from acks_desktop.ui.widgets.basics import GAP, STRETCH, column, label


class TravelTab(PartyTab):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._members = label("", wrap=True)
        self.setLayout(column(self._members, STRETCH, margin=GAP))

    def fill(self, view: View) -> None:
        self._members.setText(
            ", ".join(sheet(view, each).character.name for each in party_members(view, self.party_id))
        )


create = TravelTab
