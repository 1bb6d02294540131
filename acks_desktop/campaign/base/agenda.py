"""What is coming, and what needs the judge."""

from dataclasses import dataclass

from acks_desktop.campaign.base.links import Notice
from acks_desktop.campaign.base.topics import choices, topics_of
from acks_desktop.campaign.base.view import View
from acks_desktop.store.tables.campaign import Decision


@dataclass(frozen=True, slots=True)
class Question:
    decision: Decision
    options: dict[str, str]


def days_to_next_event(view: View) -> int:
    month_end = view.calendar.first_day(view.settings.open_month + 1)
    days = [notice.day for notice in coming(view) if notice.day is not None]
    return max(1, min([month_end, *days]) - view.today)


def coming(view: View) -> list[Notice]:
    notices = [notice for topic in topics_of(view.settings.system) for notice in topic.coming(view)]
    return sorted(notices, key=lambda notice: notice.day or 0)


def questions(view: View) -> list[Question]:
    return [Question(decision, choices()[decision.kind].options) for decision in view.all(Decision)]


def warnings(view: View) -> list[Notice]:
    """The urgent first, and then those of the higher topics, which are nearer to play."""
    highest_first = topics_of(view.settings.system)[::-1]
    ranked = sorted(highest_first, key=lambda topic: not topic.is_urgent)
    return [notice for topic in ranked for notice in topic.warnings(view)]
