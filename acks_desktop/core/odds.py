"""The exact odds of dice."""

from collections import Counter
from collections.abc import Callable
from functools import cache

from acks_desktop.core.dice import Expression


@cache
def odds(dice: Expression) -> dict[int, float]:
    """The chance of each total. The result is shared: do not change it."""
    ways = Counter({dice.bonus: 1})
    for number, sides in dice.dice:
        for _ in range(abs(number)):
            before = ways
            ways = Counter()
            for total, count in before.items():
                for face in range(1, sides + 1):
                    ways[total + (face if number > 0 else -face)] += count
    return {total * dice.times: count / ways.total() for total, count in sorted(ways.items())}


@cache
def average(dice: Expression) -> float:
    return expected(dice, float)


def expected(dice: Expression, worth: Callable[[int], float]) -> float:
    return sum(chance * worth(total) for total, chance in odds(dice).items())


def chance_of(dice: Expression, at_least: int) -> float:
    return expected(dice, lambda total: total >= at_least)
