"""Bringing in a dungeon that someone else wrote."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Unpack

from acks_desktop.campaign.adventure.floor_plans.actions import place_backdrop, set_backdrop
from acks_desktop.campaign.adventure.floor_plans.keeping import levels_of, rooms_on, save_plan, saved_floor
from acks_desktop.campaign.adventure.floor_plans.key_stocking import stock_as_keyed
from acks_desktop.campaign.adventure.world.region_actions import MOST_LEVELS, LocaleDetails, edit_locale
from acks_desktop.campaign.adventure.world.rooms import add_rooms, columns_of, room_names, stock_of, stocker_for
from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.validation import checked, line, text, whole
from acks_desktop.core.errors import Refusal
from acks_desktop.core.names import clean_name
from acks_desktop.core.numbers import count
from acks_desktop.rules.floor_plans.keys import KeyedRoom, read_key
from acks_desktop.rules.floor_plans.plan import FloorPlan
from acks_desktop.rules.world.stocking import Stock
from acks_desktop.store.tables.world import Locale, Room

MOST_KEYED = 1000


def add_empty_dungeon(tx: Tx, name: str, form: str = "", danger: int = 1, **where: Unpack[LocaleDetails]) -> int:
    """With one level, which has no rooms and no floor."""
    checked({"danger": danger}, {"danger": whole("The dungeon level", 1, MOST_LEVELS)})
    locale = tx.add(Locale(kind="dungeon", name=clean_name(name), form=line(form), danger=danger))
    edit_locale(tx, locale.id, **where)
    saved_floor(tx, locale.id, 1)
    tx.note("map", f"{locale.name} was begun", Link(Subject.DUNGEON, locale.id))
    return locale.id


def add_empty_level(tx: Tx, locale_id: int) -> int:
    """Under the others. Gives its number."""
    level = max(levels_of(tx, locale_id), default=0) + 1
    if level > MOST_LEVELS:
        raise Refusal(f"A dungeon can have at most {MOST_LEVELS} levels.")
    if level > 1:
        tx.get(Locale, locale_id).kind = "great"
    return saved_floor(tx, locale_id, level).level


def paste_key(tx: Tx, locale_id: int, level: int, text: str, stocks: bool = False) -> int:
    """A room that has the number already takes its name and its text. If it `stocks`, empty rooms get what they name.

    Gives how many were read.
    """
    opening, keyed = read_key(text)
    if len(keyed) > MOST_KEYED:
        raise Refusal(f"A level can have at most {MOST_KEYED:,} rooms.", field="text")
    saved_floor(tx, locale_id, whole("The level", 1, MOST_LEVELS)(level))
    _write_key(tx, locale_id, level, keyed)
    _describe(tx, locale_id, opening)
    tx.warn(f"Read {count(len(keyed), 'room')}, numbered from {keyed[0].number} to {keyed[-1].number}.")
    if stocks:
        stock_as_keyed(tx, locale_id, level, keyed)
    return len(keyed)


def _describe(tx: Tx, locale_id: int, more: str) -> None:
    locale = tx.get(Locale, locale_id)
    if more and more not in locale.description:
        locale.description = text(f"{locale.description}\n{more}".strip())


def _write_key(tx: Tx, locale_id: int, level: int, keyed: Sequence[KeyedRoom]) -> None:
    known = {room.number: room for room in rooms_on(tx, locale_id, level)}
    new = [each for each in keyed if each.number not in known]
    for each in keyed:
        if room := known.get(each.number):
            room.sqlmodel_update({"name": line(each.name) or room.name, "notes": text(each.text)})
    first = tx.next_id(Room)
    if new:
        add_rooms(tx, locale_id, level, [Stock("empty", line(each.name), notes=text(each.text)) for each in new])
    tx.execute_many(
        "UPDATE room SET number = ? WHERE id = ?", [(each.number, row) for row, each in enumerate(new, first)]
    )


def bring_in_level(
    tx: Tx,
    locale_id: int,
    level: int,
    plan: FloorPlan,
    keyed: Sequence[KeyedRoom],
    description: str = "",
    backdrop: tuple[bytes, float, float, float] | None = None,
) -> None:
    """Onto a level that is empty. Each room's number is its area; `backdrop` is a picture, its place and its width."""
    if rooms_on(tx, locale_id, level):
        raise Refusal("That level already has rooms.")
    save_plan(tx, saved_floor(tx, locale_id, level), plan)
    _write_key(tx, locale_id, level, list({each.number: each for each in keyed}.values()))
    areas = set(plan.areas.values())
    placed = [(room.id,) for room in rooms_on(tx, locale_id, level) if room.number in areas]
    tx.execute_many("UPDATE room SET area = number WHERE id = ?", placed)
    _describe(tx, locale_id, description)
    if backdrop:
        set_backdrop(tx, locale_id, level, backdrop[0])
        place_backdrop(tx, locale_id, level, *backdrop[1:])


def stock_by_the_book(tx: Tx, locale_id: int, level: int) -> None:
    """Every room that is still empty is rolled on Dungeon Stocking, and keeps its name and its notes."""
    locale = tx.get(Locale, locale_id)
    rooms = [
        room for room in rooms_on(tx, locale_id, level) if room.contents == "empty" and not stock_of(room).treasure.lots
    ]
    if not rooms:
        raise Refusal("This level has no empty room to stock.")
    stocks = stocker_for(tx, locale, level).stock_level(len(rooms), room_names(tx, locale))
    for room, stock in zip(rooms, stocks, strict=True):
        notes = "\n".join(filter(None, (room.notes, stock.notes)))
        room.sqlmodel_update(columns_of(tx, replace(stock, name=room.name or stock.name, notes=notes)))
