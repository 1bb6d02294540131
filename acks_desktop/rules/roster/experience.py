"""Sharing out experience (Allocating XP, Adjustments to XP)."""

from fractions import Fraction

from acks_desktop.core.explain import Line, Unit, tally
from acks_desktop.core.money import WHOLE
from acks_desktop.core.numbers import figure
from acks_desktop.rules.roster import levels
from acks_desktop.rules.rulebook import Rulebook
from acks_desktop.rules.tables.roster import CharacterClass


def xp_shares(is_henchman: bool, is_dead: bool, book: Rulebook) -> Fraction:
    return Fraction(0 if is_dead else book.characters.henchman_xp_share if is_henchman else WHOLE, WHOLE)


def level_earned(kind: CharacterClass, level: int, xp: int, book: Rulebook) -> int:
    """The level that the XP gives, whether or not it has been taken yet. Caps and thresholds follow it."""
    if level:
        return max(level, levels.level_for_xp(kind, xp))
    rules = book.characters
    return levels.level_for_xp(book.classes[rules.level_zero_becomes], xp) if xp >= rules.level_zero_xp else 0


def most_xp(kind: CharacterClass, level: int, book: Rulebook) -> int | None:
    """One short of a level too many. Level 0 goes by the fighter's table (ruling X6)."""
    future = kind if kind.first_level else book.classes[book.characters.level_zero_becomes]
    too_far = levels.xp_for_level(future, level + book.characters.levels_at_once + 1)
    return None if too_far is None else too_far - 1


def xp_award(pool: int, shares: Fraction, of: Fraction, percent: int, room: int | None) -> Line:
    """The share is rounded down, and so is its bonus (ruling X1); what is over the cap is lost (ruling X2)."""
    own = int(pool * shares / of) if of else 0
    parts = [
        Line("Share", own, Unit.PLAIN, f"{figure(float(shares))} of {figure(float(of))} shares in {figure(pool)}"),
        Line("Prime requisite", own * percent // 100, why=f"{percent}%"),
    ]
    if room is not None:
        parts.append(
            Line(
                "Lost",
                min(0, max(0, room) - sum(part.value for part in parts)),
                why="over the limit on levels at a time",
            )
        )
    return tally("XP", parts, rule="Adjustments to XP")
