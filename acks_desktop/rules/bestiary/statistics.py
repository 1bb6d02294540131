"""What a monster's Hit Dice and stat block come to."""

from acks_desktop.core.dice import Cup
from acks_desktop.core.explain import Line, Unit, tally
from acks_desktop.core.numbers import figure, signed
from acks_desktop.core.schema import step_at
from acks_desktop.rules.bestiary.attacks import attacks_text
from acks_desktop.rules.roster.build import SAVES
from acks_desktop.rules.rulebook import Rulebook
from acks_desktop.rules.tables.bestiary import Monster
from acks_desktop.rules.tables.effects import Save
from acks_desktop.rules.tables.monster_notation import HitDice


def attack_throw(hit_dice: HitDice, book: Rulebook) -> Line:
    """A bonus to the Hit Dice moves a monster to the next row (ruling M3)."""
    throw = step_at(book.monster_rules.hit_dice.attack, hit_dice.dice + (hit_dice.bonus > 0))
    return Line("Attack throw", throw, Unit.THROW, f"For Hit Dice {hit_dice}.", "Monster Attack Throws", "attack")


def monster_saves(monster: Monster, book: Rulebook) -> dict[Save, Line]:
    """Beyond the end of a class's table its last row holds (ruling M4)."""
    kind = book.classes[monster.save_class if monster.save_level else "normal_human"]
    level = min(monster.save_level, kind.top_level)
    why = f"As a {kind.name.lower()}" + (f" of level {level}" if level else "")
    return {
        save: Line(name, kind.saves[save][level - kind.first_level], Unit.THROW, f"{why}.", "Saving Throws", save)
        for save, name in SAVES.items()
    }


def experience_value(hit_dice: HitDice, book: Rulebook) -> Line:
    """1-1 is less than one die, and a bonus counts only where the table has a row for it (ruling M2)."""
    rules = book.monster_rules.hit_dice
    dice = 0 if hit_dice.dice == 1 and hit_dice.bonus < 0 else hit_dice.dice
    last = max(int(row) for row in rules.xp if row.isdigit())
    row = rules.xp.get(f"{dice}+" if hit_dice.bonus > 0 else "") or rules.xp[str(min(dice, last))]
    base, each = (value + max(0, dice - last) * rules.xp_a_die_beyond for value in row)
    parts = (
        Line(f"Hit Dice {hit_dice}", base, Unit.PLAIN),
        Line("Special abilities", each * hit_dice.stars, why=f"{hit_dice.stars} × {figure(each)}"),
    )
    return tally("XP", parts, key="xp", rule="Monster Experience Points")


def roll_hit_points(monster: Monster, cup: Cup) -> int:
    return max(1, monster.hit_dice.points.roll(cup))


def movement_text(monster: Monster, book: Rulebook) -> str:
    divisor = book.characters.load.combat_divisor
    return ", ".join(
        f"{mode} {feet}′ ({feet // divisor}′)".removeprefix("land ") for mode, feet in monster.movement.items()
    )


def save_text(monster: Monster, book: Rulebook) -> str:
    return f"{book.classes[monster.save_class].name[0]}{monster.save_level}" if monster.save_level else "0"


def stat_line(monster: Monster, book: Rulebook) -> str:
    """As an adventure would print it."""
    return "; ".join(
        (
            f"AC {monster.ac}",
            f"Move {movement_text(monster, book) or 'none'}",
            f"HD {monster.hit_dice}",
            attacks_text(monster.routines) or "no attack",
            f"SV {save_text(monster, book)}",
            f"ML {'–' if monster.morale is None else signed(monster.morale)}",
            f"AL {monster.alignment[0].upper()}",
            f"XP {figure(monster.xp)}",
        )
    )
