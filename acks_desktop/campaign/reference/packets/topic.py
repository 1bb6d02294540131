"""Packets keep only where each month and each letter left things, so that the next can say what has changed since."""

from collections.abc import Sequence

from acks_desktop.campaign.base.happenings import ClockStarts, ClockStopped, DaysWillPass
from acks_desktop.campaign.base.topic import Reaction, Topic, on


class Packets(Topic):
    def reactions(self) -> Sequence[Reaction]:
        from acks_desktop.campaign.reference.packets.reckonings import note_experience, reckon

        return [
            on(ClockStarts, lambda tx, _: note_experience(tx)),
            on(DaysWillPass, lambda tx, _: reckon(tx)),
            on(ClockStopped, lambda tx, _: reckon(tx)),
        ]


TOPIC = Packets()
