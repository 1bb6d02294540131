"""What markets add to the whole."""

from collections.abc import Sequence

from acks_desktop.campaign.base.day_order import Stage
from acks_desktop.campaign.base.links import Notice, Subject
from acks_desktop.campaign.base.searches import Search
from acks_desktop.campaign.base.topic import (
    Phases,
    Reaction,
    Topic,
    on,
)
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.land.markets.coming import coming

_FEW_MARKETS = 60  # the routes of more would make every stroke of the brush wait, so they follow when the clock starts


class Markets(Topic):
    follows = ("hexmap", "terrainblock", "mappath", "market")

    def catch_up(self, tx: Tx) -> None:
        if 1 < tx.value("SELECT count(*) FROM market WHERE map_id > 0") <= _FEW_MARKETS:
            from acks_desktop.campaign.land.markets.following import follow_changes

            follow_changes(tx)

    def phases(self) -> Phases:
        from acks_desktop.campaign.land.markets.phases import DELIVER

        return {Stage.COMMISSIONS_ARRIVE: DELIVER}

    def coming(self, view: View) -> list[Notice]:
        return coming(view)

    def reactions(self) -> Sequence[Reaction]:
        from acks_desktop.campaign.base.happenings import ClockStarts
        from acks_desktop.campaign.land.markets.following import follow_before_time
        from acks_desktop.campaign.land.markets.settlements import follow_settlements
        from acks_desktop.campaign.records.maps.happenings import SettlementsRedrawn

        return [on(SettlementsRedrawn, follow_settlements), on(ClockStarts, lambda tx, _: follow_before_time(tx))]

    def searches(self) -> Sequence[Search]:
        return [Search("Market", Subject.MARKET, "market")]


TOPIC = Markets()
