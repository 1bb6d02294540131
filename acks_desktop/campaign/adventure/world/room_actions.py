"""Rerolling and editing a dungeon's rooms."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TypedDict, Unpack

from acks_desktop.campaign.adventure.world.lairs import hoard_in
from acks_desktop.campaign.adventure.world.memory import put_treasure
from acks_desktop.campaign.adventure.world.rooms import add_rooms, columns_of, room_names, stock_of, stocker_for
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.validation import Check, checked, line, money, one_of, optional, text, whole
from acks_desktop.campaign.magic.treasure.actions import refill_hoard
from acks_desktop.campaign.magic.treasure.queries import magic_items
from acks_desktop.campaign.people.bestiary.queries import bestiary
from acks_desktop.core.dice import parse_dice
from acks_desktop.core.errors import Refusal
from acks_desktop.rules.bestiary.leaders import npc_block
from acks_desktop.rules.encounters.meetings import recounted, so_many, together, without_company
from acks_desktop.rules.encounters.wandering import TableResult
from acks_desktop.rules.floor_plans.riches import Riches
from acks_desktop.rules.treasure.hoards import Treasure, gathered, type_letters
from acks_desktop.rules.world.stocking import Stock, Stocker, roll_contents
from acks_desktop.rules.world.traps import TRAP_STATES
from acks_desktop.store.tables.aftermath import Spoil
from acks_desktop.store.tables.delves import Delve
from acks_desktop.store.tables.treasure import Hoard
from acks_desktop.store.tables.world import Locale, Room

_MOST_MONSTERS = 1000
_CHECKS: dict[str, Check] = {
    "name": line,
    "feature": text,
    "notes": text,
    "cleared": bool,
    "trap_state": one_of("the state of a trap", TRAP_STATES),
    "number": whole("The room's number", 1, 9999),
}


class RoomChanges(TypedDict, total=False):
    name: str
    feature: str
    notes: str
    cleared: bool
    trap_state: str
    number: int


def _opened(tx: Tx, room_id: int, real: Sequence[int] = ()) -> tuple[Room, Stock, Stocker]:
    room = tx.get(Room, room_id)
    return room, stock_of(room), stocker_for(tx, tx.get(Locale, room.locale_id), room.level, tx.free_cup(real))


def _restock(tx: Tx, room: Room, stock: Stock, **more: bool) -> None:
    columns = columns_of(tx, stock)
    is_other_treasure = columns["treasure"] != room.treasure
    room.sqlmodel_update(columns | more)
    if is_other_treasure:
        _renew_hoard(tx, room, stock.treasure)


def _renew_hoard(tx: Tx, room: Room, treasure: Treasure) -> None:
    """One that a party has already won is left to it."""
    hoard_id = room.hoard_id
    if hoard_id and tx.find(Hoard, hoard_id) and not tx.first(Spoil, hoard_id=hoard_id):
        refill_hoard(tx, hoard_id, treasure)
        return
    room.hoard_id = None
    if treasure.lots:
        put_treasure(tx, room, treasure)
    if tx.first(Delve, room_id=room.id):
        hoard_in(tx, room)


def _contents(tx: Tx, contents: str, stocker: Stocker) -> str:
    checked({"contents": contents}, {"contents": one_of("a kind of room", ("", *tx.book.dungeons.contents))})
    return contents or roll_contents(stocker.cup, tx.book.dungeons)


def add_room(tx: Tx, locale_id: int, level: int, contents: str = "") -> int:
    checked({"level": level}, {"level": whole("The level", 1, 1000)})
    locale = tx.get(Locale, locale_id)
    stocker = stocker_for(tx, locale, level)
    add_rooms(tx, locale_id, level, [stocker.room(_contents(tx, contents, stocker), room_names(tx, locale))])
    return tx.next_id(Room) - 1


def reroll_room(tx: Tx, room_id: int, contents: str = "", real: Sequence[int] = ()) -> None:
    """On Dungeon Stocking, or as the kind given. It keeps its name."""
    room, _, stocker = _opened(tx, room_id, real)
    stock = stocker.room(_contents(tx, contents, stocker), [room.name])
    _restock(tx, room, stock, cleared=False)
    room.trap_state = ""
    room.survivors = {}


def edit_room(tx: Tx, room_id: int, **changes: Unpack[RoomChanges]) -> None:
    """A room that takes another's number swaps with it."""
    room = tx.get(Room, room_id)
    values = checked(changes, _CHECKS)
    if other := tx.first(Room, locale_id=room.locale_id, level=room.level, number=values.get("number", 0)):
        other.number = room.number
    room.sqlmodel_update(values)


def set_monsters(
    tx: Tx,
    room_id: int,
    monster: str = "",
    number: int | None = None,
    in_lair: bool = False,
    kept: Sequence[int] = (),
    level: int | None = None,
) -> None:
    """`kept` is how many stay of each kind that is there, and `monster` joins them. It may be a class, of that `level`.

    A number that is given is exact. A lair brings its own leaders, young and treasure.
    """
    checked({"number": number}, {"number": optional(whole("The number", 1, _MOST_MONSTERS))})
    for place, each in enumerate(kept):
        checked({str(place): each}, {str(place): whole("The number", 0, _MOST_MONSTERS)})
    room, stock, stocker = _opened(tx, room_id)
    staying = recounted(stock.meeting, kept) if stock.meeting and any(kept) else None
    treasure = stock.treasure
    stock.meeting = staying
    if kind := tx.book.classes.get(monster):
        checked({"level": level or 1}, {"level": whole("The level", 1, kind.top_level)})
        stock.meeting = together(staying, so_many(npc_block(monster, level or 1, tx.book), number or 1))
    elif monster and level:
        raise Refusal("A monster has no level. Choose a class, or leave this empty.", field="level")
    elif monster:
        key = bestiary(tx).key_of(monster, "monster")
        met = stocker.meet(TableResult(stocker.monsters[key].name, key, parse_dice(str(number)) if number else None))
        stock.meeting = without_company(met) if number else met
        stocker.house(stock, in_lair)
        if staying:
            stock.treasure = gathered([*treasure.lots, *stock.treasure.lots])
        elif not in_lair and treasure.lots:
            stock.treasure = treasure
        stock.meeting = together(staying, stock.meeting)
    if stock.contents in ("empty", "monster"):
        stock.contents = "monster" if stock.meeting else "empty"
    _restock(tx, room, stock, cleared=False)


def set_treasure(tx: Tx, room_id: int, letters: str = "", value: int = 0, what: str = "", keep: bool = False) -> None:
    """Rolled for some treasure types, with gold, a list in words, or a thing of some value."""
    checked({"value": value}, {"value": money("The value")})
    room, stock, stocker = _opened(tx, room_id)
    lots = list(stock.treasure.lots) if keep else []
    stock.treasure = Treasure()
    if type_letters(letters, tx.book.treasure):
        stocker.hide(stock, letters)
    lots = Riches(magic_items(tx), stocker.cup, tx.book).amended(lots, line(what), value)
    found = gathered([*lots, *stock.treasure.lots])
    _restock(tx, room, replace(stock, treasure=found, notes=room.notes))


def delete_room(tx: Tx, room_id: int) -> None:
    tx.delete(tx.get(Room, room_id))


def balance_level(tx: Tx, locale_id: int, level: int) -> None:
    """Bring a level's treasure near the book's ratio, without touching a monster's own or a cleared room."""
    rooms = tx.all(Room, locale_id=locale_id, level=level, cleared=False)
    stocks = list(map(stock_of, rooms))
    stocker = stocker_for(tx, tx.get(Locale, locale_id), level)
    stocker.balance(stocks)
    for room, stock in zip(rooms, stocks, strict=True):
        _restock(tx, room, stock)
    if -stocker.shortfall(stocks) > sum(each.treasure.value for each in stocks) / 4:
        tx.warn("The monsters’ own treasure is more than the ratio allows. Reroll a lair, or add monsters.")
