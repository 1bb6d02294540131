"""What proficiencies add to the whole."""

from collections.abc import Sequence

from acks_desktop.campaign.base.day_order import MonthEnd, Stage
from acks_desktop.campaign.base.links import Notice
from acks_desktop.campaign.base.topic import MonthEnds, Phases, Reaction, Topic, on
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.people.proficiencies.coming import coming


class Proficiencies(Topic):
    def phases(self) -> Phases:
        from acks_desktop.campaign.people.proficiencies.work import TRAINING_ENDS

        return {Stage.TRAINING_ENDS: TRAINING_ENDS}

    def month_ends(self) -> MonthEnds:
        from acks_desktop.campaign.people.proficiencies.work import pay_trades

        return {MonthEnd.TRADES: pay_trades}

    def coming(self, view: View) -> list[Notice]:
        return coming(view)

    def reactions(self) -> Sequence[Reaction]:
        from acks_desktop.campaign.people.proficiencies.work import break_off
        from acks_desktop.campaign.people.roster.happenings import Died

        return [on(Died, break_off)]


TOPIC = Proficiencies()
