"""Earning Experience from Campaigns."""

from acks_desktop.core.explain import Line, Unit, tally
from acks_desktop.core.money import GP, WHOLE, gp, percent
from acks_desktop.rules.rulebook import Rulebook

RULE = "Earning Experience from Campaigns"
HALF_SHARE = "A henchman or follower"


def threshold(level: int, book: Rulebook) -> int:
    """The month's income, in copper, that earns no XP."""
    thresholds = book.characters.gp_thresholds
    return thresholds[min(level, len(thresholds) - 1)]


def over_threshold(label: str, income: int, level: int, book: Rulebook, months: float = 1) -> Line:
    """A point for each gold piece by which it passes the threshold of so many months (ruling R76)."""
    least = round(threshold(level, book) * months)
    why = f"{gp(income)}, less the threshold of {gp(least)} at level {level}"
    return Line(label, max(0, income - least) // GP, Unit.PLAIN, why, RULE)


def campaign_xp(base: Line, halved: bool, adjustment: int, room: int | None, book: Rulebook) -> Line:
    """The half share, then the prime requisite's percentage, rounded down once; then the cap (ruling R78)."""
    rate = book.characters.henchman_xp_share if halved else WHOLE
    own = base.value * rate // WHOLE
    adjusted = base.value * rate * (100 + adjustment) // (WHOLE * 100)
    over = 0 if room is None else max(0, adjusted - max(0, room))
    parts = [
        base,
        Line(HALF_SHARE, own - base.value, why=f"earns {percent(rate)}"),
        Line("Prime requisite", adjusted - own, why=f"{adjustment}%"),
        Line("Lost", -over, why="over the limit on levels at a time"),
    ]
    return tally("XP", parts, key="xp", rule=RULE)
