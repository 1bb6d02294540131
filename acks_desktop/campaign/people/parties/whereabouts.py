"""Where parties are, for other topics to ask."""

from typing import NamedTuple

from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.records.maps.links import Place
from acks_desktop.core.hexes import Cell
from acks_desktop.store.tables.maps import HexMap
from acks_desktop.store.tables.travel import Journey

_PARTIES_AWAY = "SELECT party_id FROM journey WHERE away UNION SELECT party_id FROM delve"
_VENTURING = (
    "SELECT leader_id FROM venture WHERE arrive_day IS NOT NULL"
    " UNION SELECT character_id FROM venturepartner JOIN venture ON venture.id = venture_id"
    " WHERE arrive_day IS NOT NULL"
)
_CAMPAIGNING = "SELECT commander_id FROM army WHERE is_abroad"
AWAY = (
    f"SELECT character.id FROM character WHERE (party_id IN ({_PARTIES_AWAY})"
    f" OR character.id IN ({_VENTURING} UNION {_CAMPAIGNING}))"
)


class Token(NamedTuple):
    """A party as a map shows it."""

    party_id: int
    name: str
    cell: Cell
    believed: Cell
    route: list[Cell]
    army: str = ""  # its kind, if it is an army and no party


def is_away(view: View, character_id: int) -> bool:
    return bool(view.value(f"{AWAY} AND character.id = ?", character_id))


def party_is_away(view: View, party_id: int) -> bool:
    return bool(view.value(f"SELECT ? IN ({_PARTIES_AWAY})", party_id))


def party_place(view: View, party_id: int) -> Place | None:
    journey = view.first(Journey, party_id=party_id)
    return Place(journey.map_id, journey.cell) if journey else None


def unrested(view: View) -> set[int]:
    """Those who did not heal yesterday: they were on the move or in a dungeon, or are starving or parched."""
    toiling = "SELECT party_id FROM journey WHERE toiled_day >= ? UNION SELECT party_id FROM delve"
    found = {each for (each,) in view.rows(f"SELECT id FROM character WHERE party_id IN ({toiling})", view.today - 1)}
    marching = "SELECT commander_id FROM army WHERE commander_id AND id IN (SELECT army_id FROM marchstep)"
    found |= {each for (each,) in view.rows(f"{_VENTURING} UNION {marching}")}
    wanting = "SELECT character_id, hungry_days, parched FROM privation JOIN journey ON journey.id = journey_id"
    for character_id, hungry_days, parched in view.rows(f"{wanting} WHERE away"):
        if parched or hungry_days > view.book.travel.food.days_without_food:
            found.add(character_id)
    return found


def tokens(view: View, map_id: int) -> list[Token]:
    names = dict(view.rows("SELECT id, name FROM party"))
    return [
        Token(each.party_id, names[each.party_id], each.cell, each.believed, each.ahead)
        for each in view.all(Journey, map_id=map_id)
    ]


def nearest_party(view: View, place: Place) -> int | None:
    """The first party, if none is on that map."""
    grid = view.get(HexMap, place.map_id).grid
    near = min(tokens(view, place.map_id), key=lambda each: grid.distance(each.cell, place.cell), default=None)
    party_id: int | None = near.party_id if near else view.value("SELECT min(id) FROM party")
    return party_id
