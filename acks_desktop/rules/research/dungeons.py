"""A dungeon that lures monsters, and what it costs the peasants (rulings R33 and R50)."""

from typing import NamedTuple

from acks_desktop.core.explain import Line, Unit
from acks_desktop.core.money import GP
from acks_desktop.core.numbers import count, divide_up, figure
from acks_desktop.rules.domains import strongholds
from acks_desktop.rules.rulebook import Rulebook
from acks_desktop.rules.tables.domains import Custom
from acks_desktop.rules.tables.research import Dungeons


class Burden(NamedTuple):
    """For each family."""

    needed: Line
    covered: int  # the part of that which the garrison already has
    morale: int


def digging(squares: int, fittings: int, book: Rulebook) -> tuple[Line, Line]:
    """Its cost, with engineers, and its days: those of a stronghold."""
    design = strongholds.Design({book.research.dungeons.part: squares}, other=fittings)
    quote = strongholds.quote(design, Custom(), 0, book.strongholds, book.hirelings)
    return quote.total, quote.days


def most_lairs(rooms: int, rules: Dungeons) -> int:
    return divide_up(rooms, rules.rooms_a_lair)


def lair_chance(in_lair: int, usual_treasure: int, bait: int, rules: Dungeons) -> int:
    """A monster with no treasure type ignores bait."""
    return min(100, in_lair * (rules.seeded_times if 0 < usual_treasure <= bait else 1))


def burden(monster_xp: int, families: int, extra_garrison: int) -> Burden:
    """`extra_garrison` is what is spent for each family above the normal. Each gold piece short, or part, is -1."""
    needed = (2 * monster_xp + families) // (2 * families) * GP if families else 0
    covered = min(needed, max(0, extra_garrison))
    why = f"{figure(monster_xp)} XP of monsters ÷ {count(families, 'family', 'families')}, to the nearest gold piece"
    line = Line("More garrison a family", needed, Unit.MONEY, why, "Peasants and Dungeons")
    return Burden(line, covered, -divide_up(needed - covered, GP))
