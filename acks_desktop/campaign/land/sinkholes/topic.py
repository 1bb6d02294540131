"""What sinkholes of evil add to the whole."""

from collections.abc import Sequence

from acks_desktop.campaign.base.day_order import Stage
from acks_desktop.campaign.base.links import Notice, Subject
from acks_desktop.campaign.base.searches import Search
from acks_desktop.campaign.base.topic import Phases, Topic
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.land.sinkholes.coming import coming


class Sinkholes(Topic):
    def phases(self) -> Phases:
        from acks_desktop.campaign.land.sinkholes.grading import FESTER

        return {Stage.SINKHOLES_FESTER: FESTER}

    def coming(self, view: View) -> list[Notice]:
        return coming(view)

    def searches(self) -> Sequence[Search]:
        return [Search("Sinkhole", Subject.SINKHOLE, "sinkhole")]


TOPIC = Sinkholes()
