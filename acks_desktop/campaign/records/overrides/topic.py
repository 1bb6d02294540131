"""What overrides add to the whole."""

from collections.abc import Sequence

from acks_desktop.campaign.base.topic import (
    Reaction,
    Topic,
    before_removing,
)


class Overrides(Topic):
    def reactions(self) -> Sequence[Reaction]:
        from acks_desktop.campaign.records.overrides.reactions import drop_overrides
        from acks_desktop.store.tables.domains import Domain
        from acks_desktop.store.tables.guilds import Syndicate
        from acks_desktop.store.tables.roster import Character

        return [before_removing(table, drop_overrides) for table in (Character, Domain, Syndicate)]


TOPIC = Overrides()
