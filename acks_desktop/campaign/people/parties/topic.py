"""What parties add to the whole."""

from collections.abc import Sequence

from acks_desktop.campaign.base.links import Subject
from acks_desktop.campaign.base.searches import Search, Standing
from acks_desktop.campaign.base.topic import Topic


class Parties(Topic):
    def searches(self) -> Sequence[Search]:
        return [Search("Party", Subject.TRAVEL, "party", standing=Standing.FOREMOST)]


TOPIC = Parties()
