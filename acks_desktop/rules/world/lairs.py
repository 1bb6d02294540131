"""Small lairs in the wilderness, whether they are placed beforehand or when they are found."""

import math
from collections.abc import Container, Mapping
from typing import NamedTuple

from acks_desktop.core.dice import Cup
from acks_desktop.core.errors import Refusal
from acks_desktop.rules.bestiary.groups import roll_group
from acks_desktop.rules.encounters.meetings import Meeting
from acks_desktop.rules.encounters.wandering import wilderness_entry
from acks_desktop.rules.rulebook import Rulebook
from acks_desktop.rules.tables.bestiary import Monster
from acks_desktop.rules.treasure.hoards import treasure_of
from acks_desktop.rules.world.stocking import Stock, Stocker, roll_contents

_CANDIDATES = 5
_MOST_ROLLS = 200


class Lair(NamedTuple):
    monster: Monster
    danger: int
    description: str
    rooms: list[Stock]


def _occupants(monster: Monster, cup: Cup, book: Rulebook) -> Meeting:
    group = roll_group(monster, "wilderness", cup, book, in_lair=True)
    return Meeting(monster.name, group, (), group.account)


def _off_the_mark(meeting: Meeting, xp: int) -> float:
    return abs(math.log(max(1, meeting.group.xp if meeting.group else 0) / xp))


def _furnished(meeting: Meeting, column: str, monsters: Mapping[str, Monster], cup: Cup, book: Rulebook) -> Lair:
    """Its danger is the level whose lairs are nearest to it in XP. The way in may have a room or two."""
    assert meeting.group
    rules = book.dungeons.region
    group = meeting.group
    danger = 1 + min(range(len(rules.lair_xp)), key=lambda row: _off_the_mark(meeting, rules.lair_xp[row]))
    stocker = Stocker(danger, monsters, cup, book)
    approach = (roll_contents(cup, book.dungeons) for _ in range(rules.sizes["lair"].rooms.roll(cup) - 1))
    rooms = [
        stocker.room(each, [name])
        for each, name in zip(approach, ("Approach", "Threshold"), strict=False)
        if each != "monster"
    ]
    rooms.append(Stock("monster", "Lair", meeting=meeting, treasure=treasure_of(group, cup, book)))
    den = cup.choose(rules.dens.get(column) or rules.dens["hills"])
    return Lair(monsters[group.monster.key], danger, f"{den.capitalize()}. {group.monster.summary}".strip(), rooms)


def lair_of(monster: Monster, column: str, monsters: Mapping[str, Monster], cup: Cup, book: Rulebook) -> Lair:
    return _furnished(_occupants(monster, cup, book), column, monsters, cup, book)


def lair_for(column: str, danger: int, cup: Cup, book: Rulebook, unwanted: Container[str] = ()) -> Lair:
    """Of a few monsters from the terrain's encounter table, the one whose lair best suits the danger."""
    found: list[Meeting] = []
    for tries in range(_MOST_ROLLS):
        key = wilderness_entry(column if tries < _MOST_ROLLS // 2 else "hills", cup, book).monster
        if key and key not in unwanted and book.monsters[key].in_lair and "land" in book.monsters[key].movement:
            found.append(_occupants(book.monsters[key], cup, book))
        if (
            len(found) >= _CANDIDATES
            and min(_off_the_mark(each, book.dungeons.region.lair_xp[danger - 1]) for each in found) < 0.7
        ):
            break
    if not found:
        raise Refusal("No monster is left to put in a lair. Allow fewer lairs, or more of a kind, in the house rules.")
    best = min(found, key=lambda each: _off_the_mark(each, book.dungeons.region.lair_xp[danger - 1]))
    return _furnished(best, column, book.monsters, cup, book)
