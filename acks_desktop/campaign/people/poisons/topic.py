"""What poisons add to the whole."""

from acks_desktop.campaign.base.day_order import Stage
from acks_desktop.campaign.base.links import Notice
from acks_desktop.campaign.base.topic import Phases, Topic
from acks_desktop.campaign.base.view import View


class Poisons(Topic):
    def phases(self) -> Phases:
        from acks_desktop.campaign.people.poisons.doses import FINISH

        return {Stage.POISON_IS_MADE: FINISH}

    def coming(self, view: View) -> list[Notice]:
        from acks_desktop.campaign.people.poisons import doses

        return doses.coming(view)


TOPIC = Poisons()
