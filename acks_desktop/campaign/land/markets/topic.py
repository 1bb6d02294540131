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
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.land.markets.coming import coming


class Markets(Topic):
    def phases(self) -> Phases:
        from acks_desktop.campaign.land.markets.phases import DELIVER

        return {Stage.COMMISSIONS_ARRIVE: DELIVER}

    def coming(self, view: View) -> list[Notice]:
        return coming(view)

    def reactions(self) -> Sequence[Reaction]:
        from acks_desktop.campaign.land.markets.settlements import follow_settlements
        from acks_desktop.campaign.records.maps.happenings import SettlementsRedrawn

        return [on(SettlementsRedrawn, follow_settlements)]

    def searches(self) -> Sequence[Search]:
        return [Search("Market", Subject.MARKET, "market")]


TOPIC = Markets()
