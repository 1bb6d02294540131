"""The corpses that will rise."""

from acks_desktop.campaign.base.links import Link, Notice, Subject
from acks_desktop.campaign.base.view import View
from acks_desktop.core.numbers import count


def coming(view: View) -> list[Notice]:
    query = "SELECT sinkhole.id, name, number, due_day FROM rising JOIN sinkhole ON sinkhole.id = sinkhole_id"
    return [
        Notice(f"{count(number, 'corpse')} will rise at {name}", Link(Subject.SINKHOLE, place), day)
        for place, name, number, day in view.rows(query)
    ]
