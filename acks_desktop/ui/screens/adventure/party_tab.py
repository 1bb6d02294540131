"""What the tabs of the Adventure screen share."""

from acks_desktop.campaign.view import Link, View
from acks_desktop.ui.widgets.working import Acting


class PartyTab(Acting):
    """Only the open tab is kept up to date."""

    party_id = 0  # stays 0 while there is no party, on a tab that does not need one

    def show_subject(self, view: View, party_id: int) -> None:
        self.party_id = party_id
        self.fill(view)

    def fill(self, view: View) -> None:
        """Show the party as it now is."""

    def reveal(self, link: Link) -> None:
        """Choose what a link to one of the tab's other subjects names. `fill` follows."""
