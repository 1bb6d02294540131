"""Unholy ground, which hinders turning and helps the undead."""

from typing import NamedTuple

from acks_desktop.campaign.view import View
from acks_desktop.rules.rulebook import Rulebook


class Ground(NamedTuple):
    name: str = "Ordinary ground"
    turning: int | None = 0  # levels, for a lawful cleric; None if it is forbidden
    undead_bonus: int = 0


def grounds(book: Rulebook) -> dict[str, Ground]:
    return {"": Ground()}


def sinkhole_under(view: View, party_id: int | None) -> str:
    return ""
