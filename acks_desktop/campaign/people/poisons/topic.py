"""What poisons add to the whole."""

from acks_desktop.campaign.base.day_order import Stage
from acks_desktop.campaign.base.links import Notice
from acks_desktop.campaign.base.topic import Phases, Topic
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.people.poisons.coming import coming


class Poisons(Topic):
    def phases(self) -> Phases:
        from acks_desktop.campaign.people.poisons.doses import FINISH

        return {Stage.POISON_IS_MADE: FINISH}

    def coming(self, view: View) -> list[Notice]:
        return coming(view)


TOPIC = Poisons()
