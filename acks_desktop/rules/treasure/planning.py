"""The treasure type that suits some monsters (Planned Treasure Generation)."""

from acks_desktop.core.explain import Line, Unit
from acks_desktop.core.money import GP
from acks_desktop.core.numbers import figure
from acks_desktop.rules.tables.treasure import TreasureRules

RULE = "Planned Treasure Generation"


def planned_value(xp: int, rules: TreasureRules) -> Line:
    why = f"{rules.gold_an_xp} gp for each of the monsters' {figure(xp)} XP."
    return Line("Treasure to place", xp * rules.gold_an_xp * GP, Unit.MONEY, why, RULE)


def nearest_type(value: int, rules: TreasureRules, category: str = "") -> str:
    letters = [letter for letter, row in rules.types.items() if category in ("", row.category)]
    return min(letters, key=lambda letter: abs(rules.types[letter].average - value))
