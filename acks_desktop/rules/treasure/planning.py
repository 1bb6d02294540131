"""What a treasure type is worth on average, and the type that suits some monsters (Planned Treasure Generation)."""

from fractions import Fraction

from acks_desktop.core.dice import Expression
from acks_desktop.core.explain import Line, Unit, tally
from acks_desktop.core.money import COIN_NAMES, COINS, GP, gp
from acks_desktop.core.numbers import figure
from acks_desktop.rules.tables.treasure import TreasureRules

RULE = "Planned Treasure Generation"


def _mean(dice: Expression) -> Fraction:
    return (
        sum((Fraction(number * (sides + 1), 2) for number, sides in dice.dice), Fraction(0)) + dice.bonus
    ) * dice.times


def estimate(letter: str, rules: TreasureRules) -> Line:
    """From the row's chances and dice, and the book's average for each grade."""
    parts = []
    for key, supply in rules.types[letter].holds.items():
        each = COINS[key] * rules.coins_a_lot if key in COINS else rules.grades[key].average
        value = round(_mean(supply.number) * each * supply.chance / 100)
        why = f"{supply.chance}% of {supply.number} × {gp(each)}"
        parts.append(Line(COIN_NAMES.get(key, key.title()), value, Unit.MONEY, why))
    why = f"The book rounds it to {gp(rules.types[letter].average)}. Magic items are not counted."
    return tally(f"Type {letter}, on average", parts, Unit.MONEY, why=why, rule="Treasure Type Table")


def planned_value(xp: int, rules: TreasureRules) -> Line:
    why = f"{rules.gold_an_xp} gp for each of the monsters' {figure(xp)} XP."
    return Line("Treasure to place", xp * rules.gold_an_xp * GP, Unit.MONEY, why, RULE)


def nearest_type(value: int, rules: TreasureRules, category: str = "") -> str:
    letters = [letter for letter, row in rules.types.items() if category in ("", row.category)]
    return min(letters, key=lambda letter: abs(rules.types[letter].average - value))
