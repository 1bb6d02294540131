"""The judge's own wandering tables."""

from typing import TypedDict, Unpack

from acks_desktop.campaign.adventure.world.region_actions import MOST_LEVELS
from acks_desktop.campaign.base.validation import Check, checked, optional, whole
from acks_desktop.campaign.base.view import Tx
from acks_desktop.campaign.people.bestiary.queries import bestiary
from acks_desktop.core.dice import parse_dice
from acks_desktop.core.errors import Refusal
from acks_desktop.core.names import clean_name
from acks_desktop.core.numbers import figure
from acks_desktop.rules.world.stocking import suited_level
from acks_desktop.store.tables.world import Locale, WanderingTable

MOST_ENTRIES = 100
_MOST_MONSTERS = 1000


class TableChanges(TypedDict, total=False):
    name: str
    locale_id: int | None
    level: int | None


def add_table(tx: Tx, name: str, locale_id: int | None = None, level: int | None = None) -> int:
    """For one dungeon or for all, and for one dungeon level or for all. It is used once it has a row."""
    table = tx.add(WanderingTable(name=clean_name(name)))
    edit_table(tx, table.id, locale_id=locale_id, level=level)
    return table.id


def edit_table(tx: Tx, table_id: int, **changes: Unpack[TableChanges]) -> None:
    checks: dict[str, Check] = {
        "name": clean_name,
        "locale_id": lambda row_id: row_id and tx.get(Locale, row_id).id,
        "level": optional(whole("The dungeon level", 1, 2 * MOST_LEVELS)),
    }
    tx.get(WanderingTable, table_id).sqlmodel_update(checked(changes, checks))


def add_entry(tx: Tx, table_id: int, monster: str = "", dice: str = "") -> None:
    """With no monster it is an NPC party, and with no dice the number is the one that usually wanders."""
    table = tx.get(WanderingTable, table_id)
    monsters = bestiary(tx)
    if len(table.entries) >= MOST_ENTRIES:
        raise Refusal(f"A table has at most {MOST_ENTRIES} rows.")
    key = monster and monsters.key_of(monster, "monster")
    usual = tx.book.encounters.npcs.number
    if key:
        numbers = monsters[key].dungeon
        usual = numbers.wandering.number if numbers and not numbers.wandering.of else parse_dice("1")
    number = checked({"dice": dice}, {"dice": parse_dice})["dice"] if dice.strip() else usual
    if number.highest > (most := _MOST_MONSTERS if key else MOST_LEVELS):
        raise Refusal(f"At most {figure(most)} can wander together.", field="dice")
    table.entries = [*table.entries, [key, str(number)]]
    if (
        key
        and table.level
        and (suited := suited_level(monsters[key].xp, tx.book.dungeons)) != min(table.level, tx.book.dungeons.deepest)
    ):
        tx.warn(f"By its XP, {monsters[key].name} suits dungeon level {suited} (Wandering Monster Table Guidelines).")


def remove_entry(tx: Tx, table_id: int, place: int) -> None:
    table = tx.get(WanderingTable, table_id)
    table.entries = [each for index, each in enumerate(table.entries) if index != place]


def delete_table(tx: Tx, table_id: int) -> None:
    tx.delete(tx.get(WanderingTable, table_id))
