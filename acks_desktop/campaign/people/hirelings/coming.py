"""The searches for hirelings that go on."""

from acks_desktop.campaign.base.links import Link, Notice, Subject
from acks_desktop.campaign.base.view import View
from acks_desktop.rules.hirelings import WEEKS


def coming(view: View) -> list[Notice]:
    rows = view.rows(
        "SELECT search.employer_id, name, weeks, search.kind, next_week FROM search"
        " JOIN character ON character.id = search.employer_id WHERE continuing ORDER BY search.id"
    )
    return [
        Notice(
            f"{name} begins week {weeks + 1} of {WEEKS}, seeking: {view.book.hirelings.kinds[kind].name}",
            Link(Subject.CHARACTER, employer_id),
            day,
        )
        for employer_id, name, weeks, kind, day in rows
    ]
