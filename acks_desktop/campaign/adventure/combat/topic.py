"""What combat adds to the whole."""

from collections.abc import Sequence

from acks_desktop.campaign.base.links import Notice
from acks_desktop.campaign.base.topic import (
    Invariant,
    Reaction,
    Topic,
    before_removing,
)
from acks_desktop.campaign.base.view import View


class Combat(Topic):
    is_urgent = True

    def warnings(self, view: View) -> list[Notice]:
        from acks_desktop.campaign.adventure.combat import queries

        return queries.notices(view)

    def invariants(self) -> Sequence[Invariant]:
        from acks_desktop.campaign.adventure.combat.invariants import INVARIANTS

        return INVARIANTS

    def reactions(self) -> Sequence[Reaction]:
        from acks_desktop.campaign.adventure.combat.reactions import drop_fighter
        from acks_desktop.store.tables.roster import Character

        return [before_removing(Character, drop_fighter)]


TOPIC = Combat()
