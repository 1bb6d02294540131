"""What the tabs of the Adventure screen share."""

from collections.abc import Callable
from typing import Any

from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.people.parties.whereabouts import party_is_away
from acks_desktop.store.tables.aftermath import Spoil
from acks_desktop.ui.panels.subjects import SubjectPage


class PartyTab(SubjectPage[int]):
    """Only the open tab is kept up to date."""

    subject = 0  # stays 0 while there is no party, on a tab that does not need one

    @property
    def party_id(self) -> int:
        return self.subject

    def reveal(self, link: Link) -> None:
        """Choose what a link to one of the tab's other subjects names. `fill` follows."""

    def pass_time(self, title: str, action: Callable[..., bool | None], *arguments: Any, **keywords: Any) -> None:
        """A step of the party's that may move the clock. An encounter is then shown, or the spoils if it is home."""
        met: list[bool | None] = []
        party_id = self.party_id
        with self.desk.read() as view:
            was_away = party_is_away(view, party_id)
        outcome = self.desk.act_at_length(title, lambda tx: met.append(action(tx, party_id, *arguments, **keywords)))
        if outcome and any(met):
            self.show_encounter(party_id)
        elif outcome and was_away:
            self._welcome_home(party_id)

    def _welcome_home(self, party_id: int) -> None:
        with self.desk.read() as view:
            has_spoils = not party_is_away(view, party_id) and view.first(Spoil, party_id=party_id)
        if has_spoils:
            from acks_desktop.ui.screens.adventure.homecoming import Homecoming

            Homecoming(self.desk, self, party_id).open()

    def show_encounter(self, party_id: int) -> None:
        self.desk.go(Link(Subject.ENCOUNTER, party_id))
