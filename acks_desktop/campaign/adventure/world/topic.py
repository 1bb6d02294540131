"""What generated worlds add to the whole."""

from collections.abc import Sequence

from acks_desktop.campaign.base.topic import (
    Invariant,
    Topic,
)


class World(Topic):
    def invariants(self) -> Sequence[Invariant]:
        from acks_desktop.campaign.adventure.world.invariants import INVARIANTS

        return INVARIANTS


TOPIC = World()
