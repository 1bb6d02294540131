"""The line of a hex's note that counts those in a pinned lair."""

import re

from acks_desktop.campaign.adventure.encounters.met_creatures import those_left
from acks_desktop.campaign.adventure.world.rooms import stock_of
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.rules.bestiary.groups import head_count
from acks_desktop.store.tables.encounters import Encounter
from acks_desktop.store.tables.maps import HexNote
from acks_desktop.store.tables.world import Room

_NOBODY = "none is left"


def _count(tx: Tx, encounter: Encounter) -> str:
    left = stock_of(tx.get(Room, encounter.room_id)).meeting if encounter.room_id else those_left(encounter)
    if left is None:
        return _NOBODY
    members = left.group.members if left.group else ()
    return head_count(members, (each.name for each in left.npcs))


def recount(tx: Tx) -> None:
    """A line that the judge has reworded, or that the players may read, stays as it is."""
    for encounter in tx.all(Encounter, pinned=True):
        note = tx.first(HexNote, map_id=encounter.map_id, col=encounter.col, row=encounter.row)
        if note is None or not note.secret:
            continue
        name = encounter.place.rpartition(" (")[0]
        one = "|".join([r"\d[\d,]* [^.,\n]+", *(re.escape(each["name"]) for each in encounter.npcs)])
        lines = list(re.finditer(rf"(?m)^{re.escape(name)}: ((?:{one})(?:, [^.\n]+)?)\.", note.text))
        if len(lines) == 1:
            start, end = lines[0].span(1)
            note.text = note.text[:start] + _count(tx, encounter) + note.text[end:]
