"""What slavery adds to the whole."""

from acks_desktop.campaign.base.day_order import MonthEnd
from acks_desktop.campaign.base.topic import (
    MonthEnds,
    Topic,
)


class Slavery(Topic):
    def month_ends(self) -> MonthEnds:
        from acks_desktop.campaign.land.slavery.upkeep import pay_upkeep

        return {MonthEnd.SLAVES: lambda tx, _: pay_upkeep(tx)}


TOPIC = Slavery()
