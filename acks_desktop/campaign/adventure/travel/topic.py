"""What travel adds to the whole."""

from collections.abc import Sequence

from acks_desktop.campaign.base.links import Notice
from acks_desktop.campaign.base.topic import (
    Invariant,
    Reaction,
    Topic,
    on,
)
from acks_desktop.campaign.base.view import View


class Travel(Topic):
    def warnings(self, view: View) -> list[Notice]:
        from acks_desktop.campaign.adventure.travel import queries

        return queries.notices(view)

    def invariants(self) -> Sequence[Invariant]:
        from acks_desktop.campaign.adventure.travel.invariants import INVARIANTS

        return INVARIANTS

    def reactions(self) -> Sequence[Reaction]:
        from acks_desktop.campaign.adventure.travel.reactions import follow_hexes, follow_map, keep_on_map
        from acks_desktop.campaign.records.maps.happenings import HexesMoved, MapCropped, MapEdited

        return [on(MapEdited, follow_map), on(HexesMoved, follow_hexes), on(MapCropped, keep_on_map)]


TOPIC = Travel()
