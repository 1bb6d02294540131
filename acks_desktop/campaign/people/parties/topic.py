"""What parties add to the whole."""

from collections.abc import Sequence

from acks_desktop.campaign.base.links import Subject
from acks_desktop.campaign.base.searches import Search, Standing
from acks_desktop.campaign.base.topic import Reaction, Topic, before_removing, on


class Parties(Topic):
    def searches(self) -> Sequence[Search]:
        return [Search("Party", Subject.TRAVEL, "party", standing=Standing.FOREMOST)]

    def reactions(self) -> Sequence[Reaction]:
        from acks_desktop.campaign.people.parties import bodies
        from acks_desktop.campaign.people.parties.adventuring import PartyLeftOrReturned
        from acks_desktop.campaign.people.roster.happenings import Died
        from acks_desktop.store.tables.delves import Delve

        return [
            on(Died, lambda tx, died: bodies.take_up(tx, died.character)),
            on(PartyLeftOrReturned, lambda tx, party: bodies.lay_down_if_home(tx, party.party_id)),
            before_removing(Delve, lambda tx, delve: bodies.lay_down_if_home(tx, delve.party_id)),
        ]


TOPIC = Parties()
