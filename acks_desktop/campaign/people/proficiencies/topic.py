"""What proficiencies add to the whole."""

from acks_desktop.campaign.base.topic import Topic

TOPIC = Topic()
