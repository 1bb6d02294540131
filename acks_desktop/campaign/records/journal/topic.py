"""What the Journal adds to the whole."""

from collections.abc import Sequence

from acks_desktop.campaign.base.happenings import ClockStopped
from acks_desktop.campaign.base.links import Subject
from acks_desktop.campaign.base.searches import Search, Standing
from acks_desktop.campaign.base.topic import (
    Reaction,
    Topic,
    on,
)


class Journal(Topic):
    def reactions(self) -> Sequence[Reaction]:
        from acks_desktop.campaign.records.journal.attention import forget_dismissals
        from acks_desktop.campaign.records.journal.mentions import follow_hexes, follow_map
        from acks_desktop.campaign.records.maps.happenings import HexesMoved, MapEdited

        return [
            on(MapEdited, follow_map),
            on(HexesMoved, follow_hexes),
            on(ClockStopped, lambda tx, _: forget_dismissals(tx)),
        ]

    def searches(self) -> Sequence[Search]:
        note = Search("Note", Subject.JOURNAL, "event", name="text", only="topic = 'note'")
        return [
            note._replace(words="text", about="detail", standing=Standing.MINOR),
            note.in_text("text || ' ' || detail"),
        ]


TOPIC = Journal()
