"""Treasure that lies where it was left."""

from acks_desktop.campaign.adventure.world.lairs import address_of
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.magic.treasure.actions import save_hoard
from acks_desktop.campaign.magic.treasure.queries import HoardRow, hoards
from acks_desktop.campaign.people.parties.whereabouts import party_is_away
from acks_desktop.campaign.people.roster.happenings import Died
from acks_desktop.store.tables.delves import Delve
from acks_desktop.store.tables.maps import HexMap
from acks_desktop.store.tables.travel import Journey
from acks_desktop.store.tables.treasure import FloorStash, HoardLot, Stash
from acks_desktop.store.tables.world import Room

_REACH = 1  # square


def leave_lying(tx: Tx, party_id: int, hoard_id: int) -> str:
    """Where the party is, unless it has its place already. Gives that place in words, such as “in hex 0412”."""
    delve = tx.first(Delve, party_id=party_id)
    journey = tx.first(Journey, party_id=party_id)
    if (room := tx.first(Room, hoard_id=hoard_id)) and (delve or not journey):  # a lair is also met in its hex
        return f"in {address_of(tx, room)}"
    if tx.first(FloorStash, hoard_id=hoard_id):
        return "where it lay"
    stash = tx.first(Stash, hoard_id=hoard_id)
    if stash is None and delve and delve.floor_id:
        tx.add(FloorStash(hoard_id=hoard_id, floor_id=delve.floor_id, x=delve.x, y=delve.y))
        return "where the party stands"
    if stash is None and journey:
        stash = tx.add(Stash(hoard_id=hoard_id, map_id=journey.map_id, col=journey.col, row=journey.row))
    return f"in hex {tx.get(HexMap, stash.map_id).number((stash.col, stash.row))}" if stash else "under Treasure"


def lying_here(view: View, party_id: int) -> list[HoardRow]:
    """What the party could pick up: its room's own treasure, and whatever was left on its square or in its hex."""
    delve = view.first(Delve, party_id=party_id)
    room = view.get(Room, delve.room_id) if delve and delve.room_id else None
    ids = [room.hoard_id] if room and room.hoard_id and not room.cleared else []
    if delve and delve.floor_id:
        near = view.all(FloorStash, floor_id=delve.floor_id)
        ids += [each.hoard_id for each in near if max(abs(each.x - delve.x), abs(each.y - delve.y)) <= _REACH]
    elif journey := view.first(Journey, party_id=party_id):
        ids += [each.hoard_id for each in view.all(Stash, map_id=journey.map_id, col=journey.col, row=journey.row)]
    return [each for each in hoards(view) if each.id in ids and each.lots] if ids else []


def drop_load(tx: Tx, died: Died) -> None:
    """The dead carry nothing home."""
    who = died.character
    borne = tx.all(HoardLot, bearer_id=who.id)
    if borne and who.party_id and party_is_away(tx, who.party_id):
        hoard_id = save_hoard(tx, f"What {who.name[:80]} carried")
        for lot in borne:
            lot.sqlmodel_update({"hoard_id": hoard_id, "bearer_id": None, "is_packed": False})
        tx.warn(f"The loot that {who.name} carried lies {leave_lying(tx, who.party_id, hoard_id)}.")
