"""Transformations."""

from acks_desktop.core.explain import Line, Unit
from acks_desktop.core.numbers import count, figure
from acks_desktop.rules.tables.transformations import Transforming


def xp_for_hit_dice(hit_dice: int, abilities: int, rules: Transforming) -> Line:
    """Each figure is rounded before it is multiplied."""
    xp = first = rules.base_xp + abilities * rules.xp_an_ability
    for _ in range(hit_dice - 2):
        xp *= rules.times_a_die
        if xp > rules.rounded_above:
            xp = (xp + rules.rounded_to // 2) // rules.rounded_to * rules.rounded_to
    why = (
        f"{figure(first)} XP for 2 Hit Dice ({figure(rules.base_xp)}, and {rules.xp_an_ability} for each of "
        f"{count(abilities, 'special ability', 'special abilities')}), ×{rules.times_a_die} for each Hit Die after that"
    )
    return Line(f"XP for {hit_dice} Hit Dice", xp, Unit.PLAIN, why, "Transformations")
