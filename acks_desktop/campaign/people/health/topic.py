"""What health adds to the whole."""

from collections.abc import Sequence

from acks_desktop.campaign.base.day_order import Stage
from acks_desktop.campaign.base.links import Notice
from acks_desktop.campaign.base.topic import (
    Invariant,
    Phases,
    Topic,
    none_of,
)
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.people.health.coming import coming


class Health(Topic):
    is_urgent = True

    def phases(self) -> Phases:
        from acks_desktop.campaign.people.health.phases import RECOVER

        return {Stage.HEALING: RECOVER}

    def coming(self, view: View) -> list[Notice]:
        return coming(view)

    def warnings(self, view: View) -> list[Notice]:
        from acks_desktop.campaign.people.health import queries

        return queries.notices(view)

    def invariants(self) -> Sequence[Invariant]:
        return [
            none_of(
                "{} is both dead and dying.",
                "SELECT c.name FROM condition JOIN character c ON c.id = character_id WHERE kind = 'dying' AND dead",
            )
        ]


TOPIC = Health()
