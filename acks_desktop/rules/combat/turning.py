"""Turning undead."""

from collections.abc import Sequence
from dataclasses import dataclass

from acks_desktop.core.dice import Cup
from acks_desktop.rules.combat.profile import Profile
from acks_desktop.rules.rulebook import Rulebook


@dataclass(frozen=True, slots=True)
class Rebuke:
    die: int | None  # if one was needed
    needs: dict[str, int]  # by kind of undead, where a throw can do it
    hit_dice: int
    affected: dict[int, bool]  # by place among the undead: whether it is destroyed


def turning_entry(level: int, turn_as: str, book: Rulebook) -> str:
    row = book.powers.turning[turn_as]
    return row[min(level, len(row)) - 1] if level > 0 else "-"


def rebuke(level: int, bonus: int, undead: Sequence[Profile], cup: Cup, book: Rulebook) -> Rebuke:
    """One d20 is read against every kind, and the weakest go first (ruling C20). One at least is always affected."""
    entries = {each.turn_as: turning_entry(level, each.turn_as, book) for each in undead}
    needs = {kind: int(entry) - bonus for kind, entry in entries.items() if entry.isdigit()}
    die = cup.roll(20) if needs else None
    beaten = {kind for kind, entry in entries.items() if entry in "TD" or (die or 0) >= needs.get(kind, 99)}
    if not beaten:
        return Rebuke(die, needs, 0, {})
    left = total = book.combat.turning.hit_dice.roll(cup) + bonus
    ranks = list(book.powers.turning)
    affected = dict[int, bool]()
    for place, each in sorted(enumerate(undead), key=lambda pair: (ranks.index(pair[1].turn_as), pair[1].hit_dice)):
        if each.turn_as in beaten and (max(1, each.hit_dice) <= left or not affected):
            left -= max(1, each.hit_dice)
            affected[place] = entries[each.turn_as] == "D"
    return Rebuke(die, needs, total, affected)
