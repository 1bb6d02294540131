"""What ventures add to the whole."""

from collections.abc import Sequence

from acks_desktop.campaign.adventure.ventures.coming import coming
from acks_desktop.campaign.base.day_order import MonthEnd, Stage
from acks_desktop.campaign.base.links import Notice, Subject
from acks_desktop.campaign.base.searches import Search, Standing, name_in
from acks_desktop.campaign.base.topic import (
    Invariant,
    MonthEnds,
    Phases,
    Reaction,
    Topic,
    on,
)
from acks_desktop.campaign.base.view import View


class Ventures(Topic):
    def phases(self) -> Phases:
        from acks_desktop.campaign.adventure.ventures.order_phase import ORDERS
        from acks_desktop.campaign.adventure.ventures.phases import VENTURES
        from acks_desktop.campaign.adventure.ventures.tour_actions import TOURS

        return {Stage.VENTURES_GO_ON: VENTURES, Stage.TRADE_ORDERS_ARE_TRIED: ORDERS, Stage.TOURS_GO_ON: TOURS}

    def month_ends(self) -> MonthEnds:
        from acks_desktop.campaign.adventure.ventures.phases import close_month

        return {MonthEnd.VENTURES: lambda tx, _: close_month(tx)}

    def coming(self, view: View) -> list[Notice]:
        return coming(view)

    def warnings(self, view: View) -> list[Notice]:
        from acks_desktop.campaign.adventure.ventures import queries

        return queries.notices(view)

    def invariants(self) -> Sequence[Invariant]:
        from acks_desktop.campaign.adventure.ventures.invariants import INVARIANTS

        return INVARIANTS

    def reactions(self) -> Sequence[Reaction]:
        from acks_desktop.campaign.adventure.ventures.reactions import follow_hexes, follow_map, keep_on_map
        from acks_desktop.campaign.records.maps.happenings import HexesMoved, MapCropped, MapEdited

        return [on(MapEdited, follow_map), on(HexesMoved, follow_hexes), on(MapCropped, keep_on_map)]

    def searches(self) -> Sequence[Search]:
        leader = name_in("character", "leader_id", "led by ")
        return [Search("Venture", Subject.VENTURE, "venture", leader, standing=Standing.FOREMOST)]


TOPIC = Ventures()
