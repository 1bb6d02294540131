"""Taking a party into a stocked room."""

from acks_desktop.campaign.adventure.delves.actions import DelveChanges, edit_delve, enter_dungeon
from acks_desktop.campaign.adventure.encounters.rolling import fill_purses, keep, scene_for
from acks_desktop.campaign.adventure.world.lairs import hoard_in
from acks_desktop.campaign.adventure.world.rooms import depth_of, stock_of
from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.view import Tx
from acks_desktop.campaign.people.parties.adventuring import NO_FACES, Cups, record
from acks_desktop.store.tables.delves import Delve
from acks_desktop.store.tables.world import Locale, Room


def enter_room(tx: Tx, room_id: int, party_id: int) -> Link:
    """The party is then delving there. Gives where play goes on: its monsters, or else its treasure."""
    room = tx.get(Room, room_id)
    locale = tx.get(Locale, room.locale_id)
    meeting = stock_of(room).meeting
    where: DelveChanges = {"name": locale.name, "level": depth_of(locale, room.level)}
    if tx.first(Delve, party_id=party_id):
        edit_delve(tx, party_id, **where)
    else:
        enter_dungeon(tx, party_id, locale.name, depth_of(locale, room.level))
    record(
        tx,
        party_id,
        f"Room {room.number}: {room.name}".rstrip(": "),
        [room.feature] if room.feature else [],
        Subject.DELVE,
    )
    hoard_id = hoard_in(tx, room)
    if meeting and not room.cleared:
        encounter = keep(tx, party_id, Cups(tx, NO_FACES), scene_for(tx, party_id), meeting)
        encounter.hoard_id = hoard_id
        encounter.owns_hoard = not room.hoard_id
        if meeting.npcs and not room.hoard_id:
            fill_purses(tx, encounter)
        return Link(Subject.ENCOUNTER, party_id)
    return Link(Subject.HOARD, hoard_id) if hoard_id else Link(Subject.DELVE, party_id)
