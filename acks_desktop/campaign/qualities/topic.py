"""What the second game adds to the whole."""

from collections.abc import Sequence

from acks_desktop.campaign.base.links import Notice, Subject
from acks_desktop.campaign.base.searches import Search, Standing, name_in
from acks_desktop.campaign.base.topic import (
    Invariant,
    Topic,
)
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.view import View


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

    def searches(self) -> Sequence[Search]:
        about = "'level ' || level || iif(player = '', '', ', played by ' || player)"
        hero = Search("Character", Subject.HERO, "hero", about, standing=Standing.FOREMOST)
        bearer = name_in("hero", "hero_id", "of ")
        return [
            hero,
            hero.in_text("player || ' ' || notes"),
            Search("Monster", Subject.QUALITIES_MONSTER, "qualities_monster"),
            Search("Weapon", Subject.OWN_WEAPON, "qualities_weapon", bearer, standing=Standing.MINOR),
        ]


TOPIC = Qualities()
