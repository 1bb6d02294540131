"""The conditions that will end."""

from acks_desktop.campaign.base.links import Link, Notice, Subject
from acks_desktop.campaign.base.view import View

_MOST_ENDINGS = 20


def coming(view: View, only: str = "") -> list[Notice]:
    """Of every kind, or `only` of one."""
    rows = view.rows(
        "SELECT c.id, c.name, kind, condition.name, until_day FROM condition JOIN character c ON c.id = character_id"
        " WHERE until_day > ? + (rounds_left IS NOT NULL AND kind != 'dying') AND NOT dead AND ? IN ('', kind)"
        " ORDER BY until_day LIMIT ?",
        view.today,
        only,
        _MOST_ENDINGS,
    )
    words = {"rest": "{0} is up from bed rest", "dying": "{0} dies, unless healed first"}
    return [
        Notice(words.get(kind, "{0}: {1} ends").format(name, what), Link(Subject.CHARACTER, row_id), day)
        for row_id, name, kind, what, day in rows
    ]
