"""What the second game adds to the whole."""

from collections.abc import Sequence

from acks_desktop.campaign.base.links import Notice
from acks_desktop.campaign.base.topic import (
    Invariant,
    Topic,
)
from acks_desktop.campaign.base.view import Tx, View


class Qualities(Topic):
    games = ("qualities",)

    def set_up(self, tx: Tx) -> None:
        from acks_desktop.campaign.qualities import game_in_play

        game_in_play.set_up(tx)

    def warnings(self, view: View) -> list[Notice]:
        from acks_desktop.campaign.qualities import queries

        return queries.notices(view)

    def invariants(self) -> Sequence[Invariant]:
        from acks_desktop.campaign.qualities.invariants import INVARIANTS

        return INVARIANTS


TOPIC = Qualities()
