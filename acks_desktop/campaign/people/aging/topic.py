"""What aging adds to the whole."""

from collections.abc import Sequence

from acks_desktop.campaign.base.day_order import Stage
from acks_desktop.campaign.base.links import Notice
from acks_desktop.campaign.base.topic import (
    Phases,
    Reaction,
    Topic,
    on,
)
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.people.aging.coming import coming


class Aging(Topic):
    def phases(self) -> Phases:
        from acks_desktop.campaign.people.aging.lifespans import GROW_OLDER

        return {Stage.BIRTHDAYS: GROW_OLDER}

    def coming(self, view: View) -> list[Notice]:
        return coming(view)

    def reactions(self) -> Sequence[Reaction]:
        from acks_desktop.campaign.people.aging.lifespans import keep_ages
        from acks_desktop.campaign.records.calendar.happenings import YearResized

        return [on(YearResized, keep_ages)]


TOPIC = Aging()
