"""Casting keeps nothing of its own: what it leaves is conditions."""

from acks_desktop.campaign.base.topic import Topic

TOPIC = Topic()
