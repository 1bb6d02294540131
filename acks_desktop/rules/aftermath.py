"""Dividing treasure, and the reserve of experience."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from acks_desktop.core.explain import Line, Unit, tally
from acks_desktop.core.money import GP, WHOLE, gp, percent, share
from acks_desktop.core.numbers import figure
from acks_desktop.rules.tables.combat import CombatRules
from acks_desktop.rules.tables.treasure import TreasureRules


@dataclass(frozen=True, slots=True)
class Claimant:
    id: int
    name: str
    shares: int  # WHOLE is one share
    employer_id: int | None = None
    cut: int = 0  # of what the employer gets


def divide_treasure(total: int, claims: Sequence[Claimant]) -> dict[int, Line]:
    """Shares round down to the copper. A henchman with none has a cut of the employer's instead (ruling E12)."""
    of = sum(each.shares for each in claims)
    parts = {
        each.id: [
            Line(
                "Share",
                total * each.shares // of if of else 0,
                Unit.MONEY,
                f"{figure(each.shares / WHOLE)} of {figure(of / WHOLE)} shares in {gp(total)}",
            )
        ]
        for each in claims
    }
    employers = [each for each in claims if each.shares]
    for employer in employers:
        own = sum(part.value for part in parts[employer.id])
        for henchman in (each for each in claims if each.employer_id == employer.id and not each.shares):
            due = share(own, henchman.cut)
            why = f"{percent(henchman.cut)} of {gp(own)}"
            parts[employer.id].append(Line(f"To {henchman.name}", -due, Unit.MONEY, why))
            parts[henchman.id].append(Line(f"From {employer.name}", due, Unit.MONEY, why))
            employers.append(henchman)
    return {key: tally("Treasure", lines, Unit.MONEY, rule="Henchmen") for key, lines in parts.items()}


def treasure_xp(value: int, rules: TreasureRules) -> int:
    return int(value * Fraction(str(rules.xp_a_gp))) // GP


def reserve_xp(squandered: int, rules: CombatRules) -> int:
    return squandered * rules.reserve_rate // WHOLE // GP
