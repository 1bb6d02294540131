"""What the players are shown of a party's play. Nothing here holds a secret."""

from typing import NamedTuple

from acks_desktop.campaign.adventure.combat.field import Field
from acks_desktop.campaign.adventure.combat.queries import fight_of
from acks_desktop.campaign.adventure.combat.tokens import Token, as_players_see_them, level_under
from acks_desktop.campaign.adventure.delves.queries import level_of, square_of
from acks_desktop.campaign.adventure.floor_plans.queries import ShownLevel, as_players_know_it
from acks_desktop.campaign.base.view import View
from acks_desktop.core.hexes import Cell
from acks_desktop.core.numbers import count
from acks_desktop.rules.floor_plans.plan import Square
from acks_desktop.store.tables.delves import Delve
from acks_desktop.store.tables.travel import Journey


class Play(NamedTuple):
    map_id: int | None
    cell: Cell | None  # where the party believes that it is
    level: ShownLevel | None  # shown in place of the map
    square: Square | None
    round: int  # of a fight, or else 0
    order: list[Token]
    words: str

    @property
    def whereabouts(self) -> tuple[object, ...]:
        return self.map_id, self.cell, self.level and self.level.title, self.square, self.round


def busiest_party(view: View) -> int:
    """One that is fighting, or else delving, or else travelling; or 0."""
    found = view.value(
        "SELECT id FROM party ORDER BY id NOT IN (SELECT party_id FROM fight WHERE party_id),"
        " id NOT IN (SELECT party_id FROM delve), id NOT IN (SELECT party_id FROM journey WHERE away), id"
    )
    return int(found or 0)


def play_of(view: View, party_id: int) -> Play:
    journey = view.first(Journey, party_id=party_id)
    delve = view.first(Delve, party_id=party_id)
    fight_id = fight_of(view, party_id)
    field = Field(view, fight_id) if fight_id else None
    level = level_of(view, delve) if delve else None
    square = square_of(delve, level) if delve else None
    if field and field.fight.has_tokens:
        level = level_under(view, field.fight)
    known = level and as_players_know_it(level)
    return Play(
        map_id=journey.map_id if journey else None,
        cell=journey.believed if journey else None,
        level=known,
        square=square,
        round=field.fight.round if field else 0,
        order=as_players_see_them(field, known) if field else [],
        words=f"{count(delve.turn, 'turn')} below" if delve else "",
    )
