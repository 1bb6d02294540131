"""Testing a Quality, a Dwarf's sense, and the worth of a jewel."""

from acks_desktop.core.explain import Line, Unit, tally
from acks_desktop.core.names import fold
from acks_desktop.core.numbers import count, figure, signed
from acks_desktop.qualities.game import ASSUMED, OWN, STATED, Number
from acks_desktop.qualities.tables import Rules

MOST_DIFFICULTY = 40
_RULE = "Testing Qualities"


def highest_possible(rules: Rules) -> int:
    """The best Quality, under every item that can raise it."""
    raising = (kind.amount for kind in rules.items.values() if kind.quality or kind.any_quality)
    return rules.scores.highest + sum(raising)


def needed(quality: Line, difficulty: int, rules: Rules) -> Line:
    """The highest face of the die that succeeds."""
    parts = [*(quality.parts or [quality]), Line("Difficulty", -difficulty, why=f"{signed(difficulty)} on the roll")]
    room = quality.value - difficulty
    tests = rules.tests
    if room >= tests.fails_from:
        parts.append(Line(f"{tests.fails_from} and {tests.die} always fail", tests.fails_from - 1 - room))
    elif room < 0:
        parts.append(Line("No roll is low enough", -room))
    return tally("Highest roll that succeeds", parts, why=quality.why, rule=_RULE)


def chance(highest: Line, rules: Rules) -> Line:
    die = rules.tests.die
    why = f"{highest.value} of the d{die}'s faces succeed"
    return Line("Chance", 100 * highest.value // die, Unit.PERCENT, why, _RULE, parts=highest.parts)


def verdict(face: int, quality: int, difficulty: int, rules: Rules) -> tuple[bool, str]:
    """Whether the test is passed, and why."""
    if face >= rules.tests.fails_from:
        return False, f"{face} always fails"
    total = face + difficulty
    rolled = f"{face} {'+' if difficulty > 0 else '−'} {abs(difficulty)} = {figure(total)}" if difficulty else str(face)
    return total <= quality, f"{rolled} is {'within' if total <= quality else 'over'} {figure(quality)}"


def senses(roll: int, difficulty: int | None) -> bool:
    """`difficulty` is None when nothing is there. The text says both that a higher roll succeeds and that it fails."""
    return difficulty is not None and roll >= difficulty


def price_a_carat(name: str, silver: int, rules: Rules) -> Number:
    def among(prices: dict[str, int]) -> bool:
        return any((fold(each), price) == (fold(name), silver) for each, price in prices.items())

    jewels = rules.jewels
    return Number(silver, STATED if among(jewels.stated) else ASSUMED if among(dict(jewels.table.values())) else OWN)


def jewel_value(name: str, carats: int, price: Number) -> Line:
    why = f"{count(carats, 'carat')} × {figure(price.value or 0)} silver{price.mark}"
    return Line(f"{name}, in silver", carats * (price.value or 0), Unit.PLAIN, why, "Jewels")
