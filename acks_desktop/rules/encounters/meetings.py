"""From a table's entry to those who are met."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from acks_desktop.core.dice import Cup, parse_dice
from acks_desktop.core.numbers import count
from acks_desktop.rules.bestiary.groups import Group, roll_group
from acks_desktop.rules.encounters.npc_parties import Npc, roll_npc_party
from acks_desktop.rules.encounters.wandering import TableResult, number_at_depth
from acks_desktop.rules.rulebook import Rulebook
from acks_desktop.rules.tables.bestiary import Monster, Setting
from acks_desktop.rules.tables.monster_notation import Band, Numbers


@dataclass(frozen=True, slots=True)
class Meeting:
    """A group of monsters, or else an NPC party."""

    title: str
    group: Group | None
    npcs: tuple[Npc, ...] = ()
    account: tuple[str, ...] = ()


def roll_meeting(
    entry: TableResult,
    setting: Setting,
    monsters: Mapping[str, Monster],
    cup: Cup,
    book: Rulebook,
    *,
    in_lair: bool | None = None,
    npc_level: int = 1,
) -> Meeting:
    """An entry with a number of its own is wandering, unless `in_lair` says otherwise. Others throw % In Lair."""
    if not entry.monster:
        number, counted = _number(entry, cup, book)
        level = entry.npc_level or npc_level
        outdoors = setting == "wilderness"
        npcs = roll_npc_party(
            number, level, cup, book, class_key=entry.npc_class, led_only=entry.led_only, outdoors=outdoors
        )
        party = f"A {npcs[0].alignment} party, of base level {level}"
        return Meeting(entry.name, None, npcs, (*entry.account, counted, party))
    monster = monsters[entry.monster]
    if entry.number is None or in_lair:
        group = roll_group(monster, setting, cup, book, in_lair=in_lair)
    else:
        number, counted = _number(entry, cup, book)
        usual = getattr(monster, setting) or monster.dungeon or monster.wilderness
        noun = usual.wandering.noun if usual and not usual.wandering.of else "group"
        counted_out = monster.but(**{setting: Numbers(Band(noun, parse_dice(str(number))))})
        group = replace(roll_group(counted_out, setting, cup, book, in_lair=False), account=(counted,))
    return Meeting(entry.name, group, (), (*entry.account, *group.account))


def _number(entry: TableResult, cup: Cup, book: Rulebook) -> tuple[int, str]:
    dice = entry.number or book.encounters.npcs.number
    rolled = dice.roll(cup)
    number = number_at_depth(rolled, entry.steps, book.encounters)
    counted = f"{dice} came to {rolled}"
    if entry.steps:
        counted += f"; {count(abs(entry.steps), 'level')} {'below' if entry.steps > 0 else 'above'} their own: {number}"
    return number, counted
