"""Rooms as the rules take them, and as they are kept."""

import json
from collections.abc import Sequence
from functools import cache
from typing import Any

from pydantic import TypeAdapter

from acks_desktop.campaign.adventure.own_tables.queries import dungeon_table, encounters_on
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.people.bestiary.queries import bestiary
from acks_desktop.core.dice import Cup
from acks_desktop.rules.encounters.meetings import Meeting
from acks_desktop.rules.treasure.hoards import Treasure
from acks_desktop.rules.world.stocking import Stock, Stocker, who_is_there, xp_of
from acks_desktop.store.tables.world import Locale, Room


@cache
def _meetings() -> TypeAdapter[Meeting]:
    return TypeAdapter(Meeting)


def stock_of(room: Room) -> Stock:
    meeting = _meetings().validate_python(room.meeting) if room.meeting else None
    return Stock(
        room.contents,
        room.name,
        room.feature,
        room.notes,
        meeting,
        treasure=Treasure.model_validate(room.treasure or {}),
    )


def columns_of(view: View, stock: Stock) -> dict[str, Any]:
    meeting = stock.meeting
    treasure = stock.treasure
    return {
        "contents": stock.contents,
        "name": stock.name,
        "feature": stock.feature,
        "notes": stock.notes,
        "meeting": meeting and _meetings().dump_python(meeting, mode="json", exclude_defaults=True),
        "monsters": who_is_there(meeting, view.book),
        "xp": xp_of(meeting, view.book),
        "riches": treasure.text if treasure.lots else "",
        "value": treasure.value,
        "treasure": treasure.model_dump(mode="json", exclude_defaults=True) if treasure.lots else None,
    }


def add_rooms(tx: Tx, locale_id: int, level: int, stocks: Sequence[Stock]) -> None:
    """They are numbered on from the level's last."""
    last = tx.value("SELECT max(number) FROM room WHERE locale_id = ? AND level = ?", locale_id, level) or 0
    rows = [
        columns_of(tx, stock) | {"locale_id": locale_id, "level": level, "number": number}
        for number, stock in enumerate(stocks, last + 1)
    ]
    tx.insert_rows(
        Room, [{key: json.dumps(each) if isinstance(each, dict) else each for key, each in row.items()} for row in rows]
    )


def stocker_for(tx: Tx, locale: Locale, level: int, cup: Cup | None = None) -> Stocker:
    """For one of its floors, from 1."""
    depth = depth_of(locale, level)
    own_entry = encounters_on(tx, dungeon_table(tx, locale.id, depth))
    return Stocker(depth, bestiary(tx), cup or tx.free_cup(), tx.book, own_entry)


def depth_of(locale: Locale, level: int) -> int:
    return max(1, locale.danger) + level - 1


def room_names(view: View, locale: Locale) -> tuple[str, ...]:
    rules = view.book.dungeons
    return rules.rooms[next((form.rooms for form in rules.forms if form.name == locale.form), "natural")]


def stock_floors(tx: Tx, locale: Locale, cup: Cup, levels: int | None = None, rooms: int | None = None) -> None:
    """More floors under those that it has. What is not given is rolled for its size."""
    size = tx.book.dungeons.region.sizes[locale.kind]
    last = tx.value("SELECT max(level) FROM room WHERE locale_id = ?", locale.id) or 0
    for level in range(last + 1, last + 1 + (levels or size.levels.roll(cup))):
        stocks = stocker_for(tx, locale, level, cup).stock_level(rooms or size.rooms.roll(cup), room_names(tx, locale))
        add_rooms(tx, locale.id, level, stocks)
