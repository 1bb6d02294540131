"""What the ledger adds to the whole."""

from collections.abc import Sequence

from acks_desktop.campaign.base.day_order import MonthEnd
from acks_desktop.campaign.base.topic import (
    Invariant,
    MonthEnds,
    Topic,
)


class Ledger(Topic):
    def month_ends(self) -> MonthEnds:
        from acks_desktop.campaign.records.ledger.debts import settle_month

        return {MonthEnd.DEBTS: settle_month}

    def invariants(self) -> Sequence[Invariant]:
        from acks_desktop.campaign.records.ledger.invariants import INVARIANTS

        return INVARIANTS


TOPIC = Ledger()
