"""Unholy ground, which helps necromancy and allows blood sacrifice (Sinkholes of Evil)."""

from typing import NamedTuple

from acks_desktop.campaign.view import View


class Ground(NamedTuple):
    name: str
    bonus: int  # to the throw for necromancy


def grounds(view: View) -> dict[str, Ground]:
    """By key. A project keeps only the key, so ground that is cleansed stops counting."""
    return {grade: Ground(f"A {grade} sinkhole", bonus) for grade, bonus in view.book.research.sinkholes.items()}
