"""What floor plans add to the whole."""

from collections.abc import Sequence

from acks_desktop.campaign.base.topic import Invariant, Topic, none_of


class FloorPlans(Topic):
    def invariants(self) -> Sequence[Invariant]:
        return [
            none_of(
                "Two rooms of {} have the same place on its plan.",
                "SELECT locale.name FROM room JOIN locale ON locale.id = locale_id WHERE area > 0"
                " GROUP BY locale_id, level, area HAVING count(*) > 1",
            )
        ]


TOPIC = FloorPlans()
