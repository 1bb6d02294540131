"""What transformations add to the whole."""

from acks_desktop.campaign.base.links import Notice
from acks_desktop.campaign.base.topic import Topic
from acks_desktop.campaign.base.view import View


class Transformations(Topic):
    def warnings(self, view: View) -> list[Notice]:
        from acks_desktop.campaign.people.transformations import forms

        return forms.notices(view)


TOPIC = Transformations()
