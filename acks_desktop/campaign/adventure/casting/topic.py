"""Casting keeps nothing of its own: what it leaves is conditions."""

from collections.abc import Sequence

from acks_desktop.campaign.base.topic import Reaction, Topic, on


class Casting(Topic):
    def reactions(self) -> Sequence[Reaction]:
        from acks_desktop.campaign.adventure.casting.item_effects import strike_the_wearer
        from acks_desktop.campaign.people.roster.happenings import PutOn

        return [on(PutOn, strike_the_wearer)]


TOPIC = Casting()
