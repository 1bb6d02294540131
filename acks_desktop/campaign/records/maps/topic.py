"""What maps add to the whole."""

from collections.abc import Sequence

from acks_desktop.campaign.base.topic import (
    Invariant,
    Topic,
)


class Maps(Topic):
    def invariants(self) -> Sequence[Invariant]:
        from acks_desktop.campaign.records.maps.invariants import INVARIANTS

        return INVARIANTS


TOPIC = Maps()
