"""Traps, which are the deadlier the deeper they lie (Placing Traps)."""

from collections.abc import Sequence

from acks_desktop.rules.rulebook import Rulebook
from acks_desktop.rules.tables.abilities import Ability
from acks_desktop.rules.tables.amounts import parse_amount
from acks_desktop.rules.tables.world import Trap

_FEET_A_LEVEL = 10
TRAP_STATES = {"": "Hidden", "found": "Found", "disarmed": "Disarmed", "sprung": "Sprung"}


def _times(level: int, book: Rulebook) -> int:
    return 1 + (level - 1) // book.dungeons.levels_a_die


def trap_text(trap: Trap, level: int, book: Rulebook) -> str:
    times = _times(level, book)
    dice = f"{trap.damage}" + (f" × {times}" if times > 1 else "")
    return trap.text.format(dice=dice, level=level, feet=_FEET_A_LEVEL * level)


def trap_ability(trap: Trap, level: int, book: Rulebook) -> Ability:
    ability = trap.does.but(name=trap.name)
    if trap.damage:
        times = _times(level, book)
        ability = ability.but(damage=parse_amount(f"({trap.damage})x{times}" if times > 1 else str(trap.damage)))
    if trap.shoots:
        fighter = book.classes[book.characters.level_zero_becomes]
        ability = ability.but(touch=True, throw=fighter.attack[min(level, fighter.top_level) - fighter.first_level])
    return ability


def trap_in(feature: str, book: Rulebook) -> Trap | None:
    """The one that a room's description names."""
    return next((each for each in book.dungeons.traps if each.name.lower() in feature.lower()), None)


def is_armed(state: str) -> bool:
    return state in ("", "found")


def caught_by(trap: Trap | None, order: Sequence[int], place: int, abreast: int) -> list[int]:
    """Of a marching order, when the one in that place trips it: that one, the whole rank, or everyone."""
    aim = trap.does.aim if trap else "one"
    first = place - place % abreast
    return list(order if aim == "all" else order[first : first + abreast] if aim == "some" else [order[place]])
