"""What is coming, and what needs the judge."""

from dataclasses import dataclass
from typing import NamedTuple

from acks_desktop.campaign.base.links import Notice
from acks_desktop.campaign.base.topics import choice_of, topics_of
from acks_desktop.campaign.base.view import View


class Waiting(NamedTuple):
    """A row of `Decision`."""

    id: int
    kind: str
    subject_id: int
    question: str
    due_day: int


@dataclass(frozen=True, slots=True)
class Question:
    decision: Waiting
    options: dict[str, str]


def days_to_next_event(view: View) -> int:
    month_end = view.calendar.first_day(view.settings.open_month + 1)
    days = [notice.day for notice in coming(view) if notice.day is not None]
    return max(1, min([month_end, *days]) - view.today)


def coming(view: View) -> list[Notice]:
    notices = [notice for topic in topics_of(view.settings.system) for notice in topic.coming(view)]
    return sorted(notices, key=lambda notice: notice.day or 0)


def to_play(view: View) -> list[Notice]:
    return [notice for topic in topics_of(view.settings.system) for notice in topic.to_play(view)]


def waiting(view: View) -> list[Waiting]:
    return list(map(Waiting._make, view.rows(f"SELECT {', '.join(Waiting._fields)} FROM decision ORDER BY id")))


def questions(view: View) -> list[Question]:
    return [Question(decision, choice_of(decision.kind).options) for decision in waiting(view)]


def warnings(view: View) -> list[Notice]:
    """The urgent first, and then those of the higher topics, which are nearer to play."""
    highest_first = topics_of(view.settings.system)[::-1]
    ranked = sorted(highest_first, key=lambda topic: not topic.is_urgent)
    return [notice for topic in ranked for notice in topic.warnings(view)]
