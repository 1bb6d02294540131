"""What the Journal adds to the whole."""

from collections.abc import Sequence

from acks_desktop.campaign.base.topic import (
    Reaction,
    Topic,
    on,
)


class Journal(Topic):
    def reactions(self) -> Sequence[Reaction]:
        from acks_desktop.campaign.records.journal.mentions import follow_map
        from acks_desktop.campaign.records.maps.happenings import MapEdited

        return [on(MapEdited, follow_map)]


TOPIC = Journal()
