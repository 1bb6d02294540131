"""Putting a level that was read into a campaign."""

from acks_desktop.campaign.adventure.floor_plans.module_actions import (
    add_empty_dungeon,
    add_empty_level,
    bring_in_level,
    stock_by_the_book,
)
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.core.names import LONGEST_NAME
from acks_desktop.exchange.dungeons.level import Level


def import_level(tx: Tx, level: Level, name: str = "", under_id: int | None = None, stocked: bool = False) -> int:
    """As a new dungeon, or as one more level under another. Gives the dungeon's id."""
    locale_id = under_id or add_empty_dungeon(tx, name or level.name[:LONGEST_NAME])
    number = add_empty_level(tx, locale_id) if under_id else 1
    picture = level.picture
    backdrop = (picture.content, picture.left, picture.top, picture.width) if picture else None
    bring_in_level(tx, locale_id, number, level.plan, level.rooms, level.description, backdrop)
    if stocked and level.rooms:
        stock_by_the_book(tx, locale_id, number)
    for remark in level.remarks:
        tx.warn(remark)
    return locale_id
