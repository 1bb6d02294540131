"""What the judge's own tables add to the whole."""

from acks_desktop.campaign.base.links import Notice
from acks_desktop.campaign.base.topic import Topic
from acks_desktop.campaign.base.view import View


class OwnTables(Topic):
    def warnings(self, view: View) -> list[Notice]:
        from acks_desktop.campaign.adventure.own_tables import queries

        return queries.notices(view)


TOPIC = OwnTables()
