"""What escorts add to the whole."""

from collections.abc import Sequence

from acks_desktop.campaign.base.links import Link, Notice, Subject
from acks_desktop.campaign.base.topic import Reaction, Topic, before_removing, on
from acks_desktop.campaign.base.view import View


class Escorts(Topic):
    def to_play(self, view: View) -> list[Notice]:
        rows = view.rows(
            "SELECT party_id, venture.name, title, place FROM escort JOIN venture ON venture.id = venture_id"
            " JOIN encounter USING (party_id) WHERE outcome = ''"
        )
        return [
            Notice(f"{name} has met: {title}, at {place}. Play the encounter.", Link(Subject.ENCOUNTER, party_id))
            for party_id, name, title, place in rows
        ]

    def reactions(self) -> Sequence[Reaction]:
        from acks_desktop.campaign.adventure.combat.fight_results import FightBegan
        from acks_desktop.campaign.adventure.escorts import guards, meeting
        from acks_desktop.campaign.adventure.ventures.travelling import VentureMet
        from acks_desktop.campaign.base.happenings import DaysWillPass
        from acks_desktop.store.tables.combat import Fight

        return [
            on(VentureMet, meeting.halt_for),
            on(DaysWillPass, lambda tx, _: meeting.go_on(tx)),
            on(FightBegan, guards.stand_to),
            before_removing(Fight, guards.count_the_cost),
        ]


TOPIC = Escorts()
