"""What the tabs of the Adventure screen share."""

from collections.abc import Callable
from typing import Any

from acks_desktop.campaign.base.links import Link, Subject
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
        """A step of the party's that may move the clock. If it ends in an encounter, that is shown."""
        met: list[bool | None] = []
        party_id = self.party_id
        outcome = self.desk.act_at_length(title, lambda tx: met.append(action(tx, party_id, *arguments, **keywords)))
        if outcome and any(met):
            self.show_encounter(party_id)

    def show_encounter(self, party_id: int) -> None:
        self.desk.go(Link(Subject.ENCOUNTER, party_id))
