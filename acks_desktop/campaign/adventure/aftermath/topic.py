"""What the aftermath of an adventure adds to the whole."""

from collections.abc import Sequence

from acks_desktop.campaign.base.links import Notice
from acks_desktop.campaign.base.topic import (
    Invariant,
    Reaction,
    Topic,
    none_of,
    on,
)
from acks_desktop.campaign.base.view import View


class Aftermath(Topic):
    def warnings(self, view: View) -> list[Notice]:
        from acks_desktop.campaign.adventure.aftermath import estates, queries

        return estates.unsettled(view) + queries.notices(view)

    def invariants(self) -> Sequence[Invariant]:
        return [
            none_of(
                "More carcasses of {} are left than were defeated.", "SELECT name FROM spoil WHERE carcasses > number"
            )
        ]

    def reactions(self) -> Sequence[Reaction]:
        from acks_desktop.campaign.adventure.aftermath.reserves import rename_reserve
        from acks_desktop.campaign.adventure.aftermath.stashes import drop_load
        from acks_desktop.campaign.people.roster.happenings import Died, PlayerRenamed

        return [on(PlayerRenamed, rename_reserve), on(Died, drop_load)]


TOPIC = Aftermath()
