"""What sinkholes of evil add to the whole."""

from acks_desktop.campaign.base.day_order import Stage
from acks_desktop.campaign.base.links import Notice
from acks_desktop.campaign.base.topic import Phases, Topic
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.land.sinkholes.coming import coming


class Sinkholes(Topic):
    def phases(self) -> Phases:
        from acks_desktop.campaign.land.sinkholes.grading import FESTER

        return {Stage.SINKHOLES_FESTER: FESTER}

    def coming(self, view: View) -> list[Notice]:
        return coming(view)


TOPIC = Sinkholes()
