"""Unholy ground, which helps necromancy and allows blood sacrifice (Sinkholes of Evil)."""

from typing import NamedTuple

from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.land.sinkholes.grading import active_sinkholes


class UnholyGround(NamedTuple):
    name: str
    bonus: int  # to the throw for necromancy


def grounds(view: View) -> dict[str, UnholyGround]:
    """By key. A project keeps only the key, so ground that is cleansed stops counting."""
    bonuses = view.book.research.sinkholes
    marked = {f"sinkhole:{each.id}": UnholyGround(each.name, bonuses[grade]) for each, grade in active_sinkholes(view)}
    return marked | {grade: UnholyGround(f"A {grade} sinkhole", bonus) for grade, bonus in bonuses.items()}
