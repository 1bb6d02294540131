"""What maps add to the whole."""

from collections.abc import Sequence

from acks_desktop.campaign.base.day_order import MonthEnd
from acks_desktop.campaign.base.links import Subject
from acks_desktop.campaign.base.searches import HEX, Search
from acks_desktop.campaign.base.topic import (
    Invariant,
    MonthEnds,
    Topic,
)


class Maps(Topic):
    def month_ends(self) -> MonthEnds:
        from acks_desktop.campaign.records.maps.history import record_month

        return {MonthEnd.BORDERS_ARE_RECORDED: record_month}

    def invariants(self) -> Sequence[Invariant]:
        from acks_desktop.campaign.records.maps.invariants import INVARIANTS

        return INVARIANTS

    def searches(self) -> Sequence[Search]:
        middle = "json_extract(cells, '$[' || (json_array_length(cells) / 2) || '][{}]')"
        return [
            Search("Site", Subject.HEX, "site", target=HEX, only="original_id IS NULL"),
            Search("Label", Subject.HEX, "maplabel", words="text", name="text", target=HEX),
            Search("River or road", Subject.HEX, "mappath", target=f"map_id, {middle.format(0)}, {middle.format(1)}"),
            Search("Map", Subject.MAP, "hexmap"),
            Search("Hex note", Subject.HEX, "hexnote", name="''", target=HEX).in_text("text"),
        ]


TOPIC = Maps()
