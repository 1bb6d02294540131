"""The commissioned magic items that will be due."""

from acks_desktop.campaign.base.links import Link, Notice, Subject
from acks_desktop.campaign.base.view import View
from acks_desktop.core.money import gp


def coming(view: View) -> list[Notice]:
    rows = view.rows(
        "SELECT character_id, character.name, magicorder.name, fee, due_day FROM magicorder"
        " JOIN character ON character.id = character_id ORDER BY magicorder.id"
    )
    return [
        Notice(f"{buyer}'s commission is due: {item}, for {gp(fee)}", Link(Subject.CHARACTER, buyer_id), day)
        for buyer_id, buyer, item, fee, day in rows
    ]
