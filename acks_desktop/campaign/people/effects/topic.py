"""What lasting effects add to the whole."""

from acks_desktop.campaign.base.day_order import Stage
from acks_desktop.campaign.base.topic import Phases, Topic


class Effects(Topic):
    def phases(self) -> Phases:
        from acks_desktop.campaign.people.effects.passing import END_WITH_THE_DAY

        return {Stage.CONDITIONS_END: END_WITH_THE_DAY}


TOPIC = Effects()
