"""What the roster adds to the whole."""

from collections.abc import Sequence

from acks_desktop.campaign.base.day_order import Stage
from acks_desktop.campaign.base.links import Notice
from acks_desktop.campaign.base.topic import (
    Invariant,
    Phases,
    Topic,
)
from acks_desktop.campaign.base.view import View


class Roster(Topic):
    def phases(self) -> Phases:
        from acks_desktop.campaign.people.roster.repertoire import FADE

        return {Stage.SPELLS_FADE: FADE}

    def warnings(self, view: View) -> list[Notice]:
        from acks_desktop.campaign.people.roster import queries

        return queries.notices(view)

    def invariants(self) -> Sequence[Invariant]:
        from acks_desktop.campaign.base.hierarchy import without_loops
        from acks_desktop.campaign.people.roster.invariants import INVARIANTS

        return [without_loops("character", "employer"), *INVARIANTS]


TOPIC = Roster()
