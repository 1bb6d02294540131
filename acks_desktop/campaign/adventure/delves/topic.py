"""What delves add to the whole."""

from collections.abc import Sequence

from acks_desktop.campaign.base.topic import (
    Reaction,
    Topic,
    before_removing,
    on,
)


class Delves(Topic):
    def reactions(self) -> Sequence[Reaction]:
        from acks_desktop.campaign.adventure.combat.fight_results import FightEnded
        from acks_desktop.campaign.adventure.delves.turns import count_fight
        from acks_desktop.campaign.people.parties.adventuring import catch_breath
        from acks_desktop.store.tables.delves import Delve

        return [before_removing(Delve, lambda tx, delve: catch_breath(tx, delve.party_id)), on(FightEnded, count_fight)]


TOPIC = Delves()
