"""The hideouts that are being built."""

from acks_desktop.campaign.base.links import Link, Notice, Subject
from acks_desktop.campaign.base.view import View


def coming(view: View) -> list[Notice]:
    return [
        Notice(f"Work on the hideout of {name} is finished", Link(Subject.SYNDICATE, row_id), day)
        for row_id, name, day in view.rows("SELECT id, name, built_day FROM syndicate WHERE built_day > 0")
    ]
