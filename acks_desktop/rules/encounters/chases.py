"""Evasion and pursuit."""

from collections.abc import Iterable

from acks_desktop.core.explain import Line, Unit, tally
from acks_desktop.core.numbers import count
from acks_desktop.core.schema import step_at
from acks_desktop.rules.roster.influences import easing
from acks_desktop.rules.tables.encounters import ChaseRules, Evasion

NATURAL_ESCAPE = 20


def wilderness_evasion(evaders: int, pursuers: int, rules: ChaseRules, bonuses: Iterable[Line] = ()) -> Line:
    """People are counted, and mounts are not (ruling T12)."""
    evaders = max(1, evaders)
    row: Evasion = step_at(rules.wilderness, evaders)
    band = sum(pursuers * 100 > share * evaders for share in rules.shares)
    numbers = Line(count(pursuers, "pursuer"), row.bonuses[band], why=f"{pursuers / evaders:.0%} of those who flee")
    parts = [Line(f"{evaders:,} fleeing", row.throw, Unit.THROW), *easing([numbers, *bonuses])]
    return tally("Evasion", parts, Unit.THROW, why="A natural 20 always escapes.", rule="Chases in the Wilderness")


def sea_evasion(slower_by: int, rules: ChaseRules, bonuses: Iterable[Line] = ()) -> Line:
    """`slower_by` is in feet a round (ruling T13)."""
    throw = step_at(rules.sea, slower_by, rules.faster_at_sea)
    speed = "Faster than the pursuer" if slower_by < 0 else f"{slower_by}′ a round slower"
    return tally("Evasion", [Line(speed, throw, Unit.THROW), *easing(bonuses)], Unit.THROW, rule="Chases at Sea")


def escapes(die: int, throw: int) -> bool:
    return die == NATURAL_ESCAPE or die >= throw


def gain_at_sea(slower_by: int, rules: ChaseRules) -> int:
    """The feet a round by which a pursuer closes, once evasion has failed."""
    return max(rules.least_gain, slower_by)
