"""What house rules add to the whole."""

from collections.abc import Sequence

from acks_desktop.campaign.base.links import Notice
from acks_desktop.campaign.base.topic import Invariant, Topic
from acks_desktop.campaign.base.view import View


class HouseRules(Topic):
    def warnings(self, view: View) -> list[Notice]:
        from acks_desktop.campaign.reference.house_rules import queries

        return queries.notices(view)

    def invariants(self) -> Sequence[Invariant]:
        return [lambda view: (notice.text for notice in self.warnings(view))]


TOPIC = HouseRules()
