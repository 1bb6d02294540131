"""Immunity and resistance, which go by the nature of what strikes: a blow's as much as a spell's."""

from collections.abc import Sequence

from acks_desktop.rules.combat.profile import Stance
from acks_desktop.rules.tables.effects import nature_words

_MAGICAL = {"magic", "magic_weapon"}


def immunity_to(natures: Sequence[str], target: Stance) -> str:
    """As words that follow a name; or nothing."""
    if barrier := target.has("immune.any"):
        return f"is proof against everything ({barrier.lower()})"
    for nature in natures:
        if target.has(f"immune.{nature}") or nature in target.born_immunities:
            return f"is immune to {nature_words(nature)}"
        if target.has(f"proof.{nature}") and _MAGICAL.isdisjoint(natures):
            return f"is immune to {nature_words(nature)} that is not magic"
    return ""


def harm_barred(natures: Sequence[str], target: Stance) -> str:
    """For one that only a few things harm. Damage of no nature is the judge's, and always counts."""
    only = target.harmed_only_by
    if not (natures and only) or any(nature in only for nature in natures):
        return ""
    return f"is harmed only by {' or '.join(map(nature_words, only))}"


def why_damage_differs(natures: Sequence[str], target: Stance) -> str:
    """As words that follow a name; or nothing, if it takes damage as it is rolled."""
    if barred := harm_barred(natures, target):
        return barred
    reasons = []
    for nature in natures:
        for line in target.lines(f"resist.{nature}"):
            reasons.append(f"takes {line.value} less from each die of {nature_words(nature)} ({line.label})")
        if source := target.has(f"double.{nature}"):
            reasons.append(f"takes double from {nature_words(nature)} ({source})")
        if source := target.has(f"halve.{nature}"):
            reasons.append(f"takes half from {nature_words(nature)} ({source})")
    if source := target.has("halve.any"):
        reasons.append(f"takes half from everything ({source})")
    return ", and ".join(reasons)


def damage_taken(points: int, dice: int, natures: Sequence[str], target: Stance) -> int:
    """Resistance takes so much off each die, but leaves a point for each. Halving rounds down."""
    if harm_barred(natures, target):
        return 0
    if off_a_die := target.total(*(f"resist.{nature}" for nature in natures)):
        points = max(min(points, dice), points - off_a_die * dice)
    if any(target.has(f"double.{nature}") for nature in natures):
        points *= 2
    if any(target.has(f"halve.{nature}") for nature in (*natures, "any")):
        points //= 2
    return points
