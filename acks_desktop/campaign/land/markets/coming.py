"""The commissioned equipment that will arrive."""

from acks_desktop.campaign.base.links import Link, Notice, Subject
from acks_desktop.campaign.base.view import View


def coming(view: View) -> list[Notice]:
    rows = view.rows(
        "SELECT character_id, name, key, due_day FROM commission JOIN character ON character.id = character_id"
        " ORDER BY commission.id"
    )
    return [
        Notice(f"{name} receives: {view.book.equipment[key].name}", Link(Subject.CHARACTER, character_id), day)
        for character_id, name, key, day in rows
    ]
