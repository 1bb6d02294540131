"""Where a fight is: in the dark, or on unholy ground, which hinders turning and helps the undead."""

from typing import NamedTuple

from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.land.sinkholes.grading import sinkhole_at
from acks_desktop.campaign.people.effects.queries import lights_of
from acks_desktop.campaign.people.parties.whereabouts import party_place
from acks_desktop.rules.rulebook import Rulebook
from acks_desktop.store.tables.delves import Delve
from acks_desktop.store.tables.travel import Journey


class FightingGround(NamedTuple):
    name: str = "Ordinary ground"
    turning: int | None = 0  # levels, for a lawful cleric; None if it is forbidden
    undead_bonus: int = 0


def grounds(book: Rulebook) -> dict[str, FightingGround]:
    grades = book.further.sinkholes.grades.items()
    return {"": FightingGround()} | {
        key: FightingGround(f"A {key} sinkhole", None if each.no_turning else each.turning, each.undead_bonus)
        for key, each in grades
    }


def is_in_the_dark(view: View, party_id: int | None) -> bool:
    """In a dungeon, with nothing lit."""
    delve = view.first(Delve, party_id=party_id) if party_id else None
    return bool(delve and not lights_of(view, delve.party_id))


def is_outdoors(view: View, party_id: int) -> bool:
    return bool(view.first(Journey, party_id=party_id, away=True) and not view.first(Delve, party_id=party_id))


def sinkhole_under(view: View, party_id: int | None) -> str:
    place = party_place(view, party_id) if party_id else None
    found = place and sinkhole_at(view, *place)
    return found[1] if found else ""
