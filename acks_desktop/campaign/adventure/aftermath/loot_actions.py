"""Taking a hoard, and deciding who carries what."""

from collections.abc import Mapping, Sequence
from typing import Any

from acks_desktop.campaign.adventure.aftermath.hauling import ANIMALS, LOOT, Haul, Pile, loot_of
from acks_desktop.campaign.adventure.aftermath.stashes import leave_lying
from acks_desktop.campaign.adventure.world.memory import has_a_trap, remember
from acks_desktop.campaign.base.links import Subject
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.validation import whole
from acks_desktop.campaign.magic.treasure.actions import HoardChanged, delete_hoard, save_hoard
from acks_desktop.campaign.people.parties.adventuring import record
from acks_desktop.core.errors import Refusal
from acks_desktop.core.explain import Unit
from acks_desktop.core.money import gp
from acks_desktop.core.numbers import count, figure
from acks_desktop.rules.treasure.hoards import Treasure
from acks_desktop.rules.world.traps import is_armed
from acks_desktop.store.tables.aftermath import Spoil
from acks_desktop.store.tables.roster import Party
from acks_desktop.store.tables.treasure import Hoard, HoardLot
from acks_desktop.store.tables.world import Room


def _row(pile: Pile, hoard_id: int, quantity: int) -> HoardLot:
    lot = pile.lot
    find = lot.find.model_dump(mode="json", exclude_defaults=True) if lot.find else {}
    columns: dict[str, Any] = lot.model_dump(exclude={"find"}) | {"quantity": quantity}
    return HoardLot(hoard_id=hoard_id, find=find, identified=pile.is_identified, **columns)


def _in_brief(piles: Sequence[Pile], numbers: Sequence[int]) -> str:
    lots = [pile.lot.model_copy(update={"quantity": number}) for pile, number in zip(piles, numbers, strict=True)]
    treasure = Treasure(lots=tuple(lot for lot in lots if lot.quantity))
    magic = sum(lot.kind == "magic" for lot in treasure.lots)
    worth = gp(treasure.value) + (f" and {count(magic, 'magic item')}" if magic else "")
    return f"{worth}, weighing {Unit.STONE.show(treasure.weight)}"


def _check(haul: Haul, loads: Sequence[Mapping[int, int]]) -> None:
    if len(loads) != len(haul.piles):
        raise Refusal("The treasure has changed. Share it out again.")
    for pile, load in zip(haul.piles, loads, strict=True):
        for bearer, number in load.items():
            if bearer not in haul.bearers:
                raise Refusal("Only a member of the party who is up can carry anything.")
            whole("The number", 0, pile.lot.quantity)(number)
        if sum(load.values()) > pile.lot.quantity:
            raise Refusal(f"There are only {figure(pile.lot.quantity)} of {pile.lot.name}.")


def _own_hoard(tx: Tx, party: Party) -> int:
    if hoard_id := loot_of(tx, party.id):
        return hoard_id
    hoard_id = save_hoard(tx, f"The loot of {party.name[:80]}")
    tx.add(Spoil(party_id=party.id, kind=LOOT, name="Loot", hoard_id=hoard_id))
    return hoard_id


def carry_loot(
    tx: Tx, party_id: int, hoard_id: int | None = None, loads: Sequence[Mapping[int, int]] | None = None
) -> None:
    """The hoard and the party's loot are borne as `loads` says of each pile of their `Haul`, or else by capacity.

    What nobody takes stays where the hoard is, or else where the party is.
    """
    party = tx.get(Party, party_id)
    source = tx.get(Hoard, hoard_id).id if hoard_id and hoard_id != loot_of(tx, party_id) else None
    haul = Haul(tx, party_id, source)
    if not haul.piles:
        raise Refusal("There is nothing to carry.")
    loads = haul.shared_out() if loads is None else loads
    _check(haul, loads)
    taken = [sum(load.values()) for load in loads]
    left = [pile.lot.quantity - number for pile, number in zip(haul.piles, taken, strict=True)]
    for room in tx.all(Room, hoard_id=source) if source else ():
        if has_a_trap(room, tx.book) and is_armed(room.trap_state):
            tx.warn(f"The trap in room {room.number} is still armed. If it guards this, risk it under Dungeon.")
    own = _own_hoard(tx, party)
    rest = source or (save_hoard(tx, f"Left by {party.name[:80]}") if any(left) else None)
    tx.delete_where(HoardLot, "hoard_id IN (?, ?)", own, rest)
    tx.delete_where(Spoil, "hoard_id = ?", rest)
    for pile, load, over in zip(haul.piles, loads, left, strict=True):
        for bearer, number in load.items():
            if number:
                row = _row(pile, own, number)
                row.is_packed = bearer == ANIMALS
                row.bearer_id = haul.packer.id if haul.packer and row.is_packed else bearer
                tx.add(row)
        if over and rest:
            tx.add(_row(pile, rest, over))
    if not any(taken):
        delete_hoard(tx, own)
    feet, miles = haul.speeds(haul.laden([dict(load) for load in loads]))
    told = f"{party.name} carries {_in_brief(haul.piles, taken)}, at {feet.text} a turn and {miles.text} miles a day"
    if rest:
        told += _leave_the_rest(tx, party_id, rest, _in_brief(haul.piles, left) if any(left) else "")
    record(tx, party_id, told, tab=Subject.DELVE if haul.is_below else Subject.TRAVEL)
    tx.warn(f"{told}.")


def _leave_the_rest(tx: Tx, party_id: int, hoard_id: int, left: str) -> str:
    """Gives the end of the line of the log."""
    for room in tx.all(Room, hoard_id=hoard_id):
        remember(tx, room, f"Treasure was taken, and {left}, was left" if left else "Its treasure was taken")
    if not left:
        delete_hoard(tx, hoard_id)
        return ""
    tx.execute("UPDATE encounter SET owns_hoard = 0 WHERE hoard_id = ?", hoard_id)
    tx.announce(HoardChanged(hoard_id))
    return f". It left {left}, {leave_lying(tx, party_id, hoard_id)}"
