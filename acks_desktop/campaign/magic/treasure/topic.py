"""What treasure adds to the whole."""

from collections.abc import Sequence

from acks_desktop.campaign.base.day_order import Stage
from acks_desktop.campaign.base.links import Notice, Subject
from acks_desktop.campaign.base.searches import Search, Standing, name_in
from acks_desktop.campaign.base.topic import (
    Invariant,
    Phases,
    Topic,
)
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.magic.treasure.coming import coming


class Treasure(Topic):
    def phases(self) -> Phases:
        from acks_desktop.campaign.magic.treasure.phases import DELIVER

        return {Stage.MAGIC_ITEMS_ARRIVE: DELIVER}

    def coming(self, view: View) -> list[Notice]:
        return coming(view)

    def invariants(self) -> Sequence[Invariant]:
        from acks_desktop.campaign.magic.treasure.invariants import INVARIANTS

        return INVARIANTS

    def searches(self) -> Sequence[Search]:
        hoard = name_in("hoard", "hoard_id", "in ")
        return [
            Search("Hoard", Subject.HOARD, "hoard"),
            Search("Treasure", Subject.HOARD_LOT, "hoardlot", hoard, only="kind != 'coins'", standing=Standing.MINOR),
        ]


TOPIC = Treasure()
