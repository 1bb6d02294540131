"""What play has changed in a room, which is kept from one visit to the next."""

from collections.abc import Mapping
from dataclasses import replace

from acks_desktop.campaign.adventure.world.rooms import columns_of, stock_of
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.magic.treasure.actions import HoardChanged
from acks_desktop.campaign.magic.treasure.queries import treasure_in
from acks_desktop.core.numbers import count
from acks_desktop.rules.encounters.meetings import without
from acks_desktop.rules.rulebook import Rulebook
from acks_desktop.rules.tables.monster_notation import plural
from acks_desktop.rules.treasure.hoards import Treasure, gathered
from acks_desktop.rules.world.traps import is_armed, tells_of_a_trap
from acks_desktop.store.tables.treasure import Hoard
from acks_desktop.store.tables.world import Room

ENTERED = "First entered"
HEARD = "Heard through the door"


def remember(tx: Tx, room: Room, text: str) -> None:
    if [tx.today, text] not in room.history[-1:]:
        room.history = [*room.history, [tx.today, text]]


def was_entered(room: Room) -> bool:
    return any(text == ENTERED for _, text in room.history)


def has_a_trap(room: Room, book: Rulebook) -> bool:
    """Whether or not it is still armed."""
    is_named = room.contents == "trap" or bool(room.feature and tells_of_a_trap(room.feature, book))
    return is_named and not (room.cleared and is_armed(room.trap_state))


def clear_if_bare(tx: Tx, room: Room) -> None:
    if not (room.meeting or room.treasure or (has_a_trap(room, tx.book) and is_armed(room.trap_state))):
        room.cleared = True


def lose(tx: Tx, room: Room, gone: Mapping[str, int], how: str) -> None:
    """These, by kind, are there no longer. `how` is a word such as “Slain”."""
    stock = stock_of(room)
    if stock.meeting is None or not any(gone.values()):
        return
    told = [count(many, name, plural(name)) if stock.meeting.group else name for name, many in gone.items() if many]
    room.sqlmodel_update(columns_of(tx, replace(stock, meeting=without(stock.meeting, gone))))
    remember(tx, room, f"{how}: {', '.join(told)}")
    clear_if_bare(tx, room)


def follow_hoard(tx: Tx, changed: HoardChanged) -> None:
    """A room's treasure is whatever is left of the hoard that it became."""
    for room in tx.all(Room, hoard_id=changed.hoard_id):
        put_treasure(tx, room, gathered(treasure_in(tx, changed.hoard_id).lots))


def forget_hoard(tx: Tx, hoard: Hoard) -> None:
    for room in tx.all(Room, hoard_id=hoard.id):
        room.hoard_id = None
        put_treasure(tx, room, Treasure())


def put_treasure(tx: Tx, room: Room, treasure: Treasure) -> None:
    stock = replace(stock_of(room), treasure=treasure)
    if room.cleared and treasure.lots:  # nothing else comes back with it
        stock.meeting = None
        room.trap_state = "disarmed" if is_armed(room.trap_state) else room.trap_state
        room.cleared = False
    room.sqlmodel_update(columns_of(tx, stock))
    clear_if_bare(tx, room)
