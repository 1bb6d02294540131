"""What the ledger adds to the whole."""

from collections.abc import Sequence

from acks_desktop.campaign.base.day_order import MonthEnd
from acks_desktop.campaign.base.happenings import ClockStopped
from acks_desktop.campaign.base.topic import (
    Invariant,
    MonthEnds,
    Reaction,
    Topic,
    on,
)


class Ledger(Topic):
    def month_ends(self) -> MonthEnds:
        from acks_desktop.campaign.records.ledger.debts import settle_month

        return {MonthEnd.DEBTS: settle_month}

    def reactions(self) -> Sequence[Reaction]:
        from acks_desktop.campaign.records.ledger.purses import warn_of_closing_debts

        return [on(ClockStopped, lambda tx, _: warn_of_closing_debts(tx))]

    def invariants(self) -> Sequence[Invariant]:
        from acks_desktop.campaign.records.ledger.invariants import INVARIANTS

        return INVARIANTS


TOPIC = Ledger()
