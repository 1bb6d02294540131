"""What the actions of a journey, an encounter and a delve share."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.records.journal.mentions import happened_to_party
from acks_desktop.campaign.records.maps.layers import Fog, places, read_layer, write_layer
from acks_desktop.core.dice import Cup, Hand
from acks_desktop.core.errors import Refusal
from acks_desktop.core.hexes import Cell
from acks_desktop.rules.tables.effects import Effect
from acks_desktop.store.tables.delves import Delve
from acks_desktop.store.tables.encounters import Encounter
from acks_desktop.store.tables.maps import FogBlock, HexMap
from acks_desktop.store.tables.roster import Condition, Party
from acks_desktop.store.tables.travel import Journey

Faces = Mapping[str, Sequence[int]]  # the judge's real dice, by what they are for
NO_FACES: Faces = {}
TOPIC = "travel"
WINDED = "dungeon_weariness"  # the key of a condition
FURTHEST_SIGHT = 6  # hexes, however small they are


class PartyLeftOrReturned(NamedTuple):
    party_id: int


class Cups:
    """A cup for each purpose, so that real dice for one do not shift another."""

    def __init__(self, tx: Tx, real: Faces, field: str = "") -> None:
        self._tx = tx
        self._hands = {purpose: tx.hand(faces, field or purpose) for purpose, faces in real.items()}
        self._cups: dict[str, Cup] = {}

    def __getitem__(self, purpose: str) -> Cup:
        if purpose not in self._cups:
            self._cups[purpose] = self._tx.free_cup(self.hand(purpose))
        return self._cups[purpose]

    def hand(self, purpose: str) -> Hand:
        return self._hands.get(purpose, Hand())


def journey_of(view: View, party_id: int) -> Journey:
    journey = view.first(Journey, party_id=party_id)
    if journey is None:
        raise Refusal(f"{view.get(Party, party_id).name} is not on a map. Click a hex on the Travel tab to place it.")
    return journey


def record(tx: Tx, party_id: int, text: str, detail: Iterable[str] = (), tab: Subject = Subject.TRAVEL) -> None:
    """A line of the Journal, which the tab shows as its log."""
    happened_to_party(tx, tx.note(TOPIC, text, Link(tab, party_id), "\n".join(detail)), party_id)


def record_below(tx: Tx, delve: Delve, text: str, detail: Iterable[str] = ()) -> None:
    record(tx, delve.party_id, f"Turn {delve.turn}: {text}", detail, Subject.DELVE)


def set_away(tx: Tx, journey: Journey, away: bool) -> None:
    """The one place where a party leaves civilization or comes back to it."""
    if journey.away == away:
        return
    journey.away = away
    tx.announce(PartyLeftOrReturned(journey.party_id))


def toil(tx: Tx, journey: Journey) -> None:
    """Today is no day of rest. If yesterday was, the counts start afresh (ruling T3)."""
    if journey.toiled_day is None or journey.toiled_day < tx.today - 1:
        journey.marched = journey.forced_days = journey.weariness = 0
    journey.toiled_day = tx.today


def afflict(
    tx: Tx, character_ids: Iterable[int], key: str, name: str, effects: Mapping[str, int], until_day: int | None = None
) -> None:
    """A condition that replaces any with the same key. With no effects it is only removed."""
    stored = [
        Effect(target=target, amount=by).model_dump(exclude_defaults=True) for target, by in effects.items() if by
    ]
    for character_id in character_ids:
        tx.delete(*tx.all(Condition, character_id=character_id, key=key))
        if stored:
            tx.add(Condition(character_id=character_id, key=key, name=name, effects=stored, until_day=until_day))


def catch_breath(tx: Tx, party_id: int) -> None:
    afflict(tx, [each for (each,) in tx.rows("SELECT id FROM character WHERE party_id = ?", party_id)], WINDED, "", {})


def leave_encounters(tx: Tx, party_id: int) -> None:
    """The party has moved on from any that was still open."""
    if tx.value("SELECT id FROM fight WHERE party_id = ?", party_id):
        tx.warn("The party is still in a fight. End it on the Combat tab, to collect its spoils.")
    for encounter in tx.all(Encounter, party_id=party_id, outcome=""):
        encounter.outcome = "Passed"


def lift_fog(tx: Tx, map_id: int, cells: Iterable[Cell]) -> None:
    """From these hexes and those in sight of them. Hexes that are for the judge only stay so."""
    hexmap = tx.get(HexMap, map_id)
    grid = hexmap.grid
    radius = min(int(tx.book.travel.sight_miles / hexmap.miles), FURTHEST_SIGHT)
    if seen := set(filter(hexmap.holds, (near for cell in cells for near in grid.within(cell, radius)))):
        fog = read_layer(tx, hexmap, FogBlock)
        index = places(hexmap, seen)
        fog[index] = np.where(fog[index] == Fog.SECRET, Fog.SECRET, Fog.EXPLORED)
        write_layer(tx, hexmap, FogBlock, fog)
