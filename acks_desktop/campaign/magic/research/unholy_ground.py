"""Unholy ground, which helps necromancy and allows blood sacrifice (Sinkholes of Evil)."""

from typing import NamedTuple

from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.land.sinkholes.festering import active_sinkholes


class Ground(NamedTuple):
    name: str
    bonus: int  # to the throw for necromancy


def grounds(view: View) -> dict[str, Ground]:
    """By key. A project keeps only the key, so ground that is cleansed stops counting."""
    bonuses = view.book.research.sinkholes
    marked = {f"sinkhole:{each.id}": Ground(each.name, bonuses[grade]) for each, grade in active_sinkholes(view)}
    return marked | {grade: Ground(f"A {grade} sinkhole", bonus) for grade, bonus in bonuses.items()}
