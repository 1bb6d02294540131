"""The work on poisons that will be finished."""

from acks_desktop.campaign.base.links import Link, Notice, Subject
from acks_desktop.campaign.base.view import View


def coming(view: View) -> list[Notice]:
    rows = view.rows(
        "SELECT name, poison, due_day FROM poisonwork JOIN character ON character.id = character_id"
        " ORDER BY poisonwork.id"
    )
    return [
        Notice(
            f"{name} finishes work on {view.book.further.poison.kinds[poison].name.lower()}", Link(Subject.POISONS), day
        )
        for name, poison, day in rows
    ]
