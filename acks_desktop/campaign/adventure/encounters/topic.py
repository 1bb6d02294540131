"""What encounters add to the whole."""

from collections.abc import Sequence

from acks_desktop.campaign.base.topic import Reaction, Topic, on
from acks_desktop.campaign.base.tx import Tx


class Encounters(Topic):
    follows = ("encounter",)

    def catch_up(self, tx: Tx) -> None:
        if tx.value("SELECT 1 FROM encounter WHERE pinned"):
            from acks_desktop.campaign.adventure.encounters.lair_notes import recount

            recount(tx)

    def reactions(self) -> Sequence[Reaction]:
        from acks_desktop.campaign.adventure.combat.fight_results import FightEnded

        return [on(FightEnded, lambda tx, _: self.catch_up(tx))]  # for a lair with rooms, which keep its losses


TOPIC = Encounters()
