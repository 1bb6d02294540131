"""What the calendar adds to the whole."""

from collections.abc import Sequence

from acks_desktop.campaign.base.day_order import Stage
from acks_desktop.campaign.base.links import Notice, Subject
from acks_desktop.campaign.base.searches import Search
from acks_desktop.campaign.base.topic import (
    Invariant,
    Phases,
    Topic,
)
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.records.calendar.coming import coming


class Calendar(Topic):
    games = ("acks", "qualities")

    def phases(self) -> Phases:
        from acks_desktop.campaign.records.calendar import reminders

        return {Stage.REMINDERS: reminders.REMIND}

    def coming(self, view: View) -> list[Notice]:
        return coming(view)

    def invariants(self) -> Sequence[Invariant]:
        from acks_desktop.campaign.records.calendar import reminders

        return reminders.INVARIANTS

    def searches(self) -> Sequence[Search]:
        day = "coalesce(due_day, first_day)"
        event = Search("Event", Subject.CALENDAR, "reminder", about="notes", words="text", name="text", target=day)
        return [event, event.in_text("notes")]


TOPIC = Calendar()
