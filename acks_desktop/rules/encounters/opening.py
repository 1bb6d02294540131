"""How an encounter opens: distance, surprise, sneaking and reaction."""

from collections.abc import Iterable
from fractions import Fraction
from math import floor
from typing import NamedTuple

from acks_desktop.core.dice import Cup
from acks_desktop.core.explain import Line, Unit, tally
from acks_desktop.core.schema import step_at
from acks_desktop.rules.tables.encounters import EncounterRules, Reaction

WATCHES = {"passive": "Passively watching", "distracted": "Distracted", "active": "Actively watching"}


class Sneaking(NamedTuple):
    unnoticed: bool
    how: str


def height_of(monster_key: str, rules: EncounterRules) -> int:
    return rules.heights.get(monster_key, rules.man_height)


def sighting(rolled: int, dice: str, rules: EncounterRules, height: int = 0, elevation: int = 0) -> Line:
    """In yards. Only the greater of the monster's height and the party's own counts (ruling T11)."""
    man = rules.man_height
    tall = Fraction(height, man)
    high = Fraction(elevation + man, man)
    yards = floor(rolled * max(tall, high, Fraction(1)))
    why = f"{height}′ tall: ×{tall}" if tall > high else f"from {elevation}′ up: ×{high}"
    parts = [Line(dice, rolled, Unit.PLAIN), Line("Height", yards - rolled, why=why)]
    return tally("Distance in yards", parts, rule="Encounter Distance")


def surprise_roll(label: str, die: int, modifiers: Iterable[Line], rules: EncounterRules) -> Line:
    """One die for a side, with each creature's own modifiers (ruling F2)."""
    why = f"Surprised on {rules.surprised_up_to} or less."
    return tally(label, [Line("1d6", die, Unit.PLAIN), *modifiers], why=why, rule="Surprise")


def is_surprised(roll: Line, rules: EncounterRules) -> bool:
    return roll.value <= rules.surprised_up_to


def reaction_at(total: int, rules: EncounterRules) -> Reaction:
    reaction: Reaction = step_at(rules.reactions, total, rules.reactions[min(rules.reactions)])
    return reaction


def hearing_throw(alert: bool, rules: EncounterRules) -> int:
    return rules.hear_noise - (rules.alert_hearing if alert else 0)


def sneaking_chance(watch: str, alert: bool, rules: EncounterRules, listeners: int = 1) -> Fraction:
    """Of moving for a round unnoticed (Surprise and Sneaking)."""
    caught_off_guard = Fraction(rules.surprised_up_to - (rules.alert_surprise if alert else 0), 6)
    heard = 1 - Fraction(hearing_throw(alert, rules) - 1, 20) ** listeners
    return {"active": Fraction(0), "passive": caught_off_guard, "distracted": 1 - heard * (1 - caught_off_guard)}[watch]


def sneak(watch: str, alert: bool, listeners: int, cup: Cup, rules: EncounterRules) -> Sneaking:
    """The distracted each throw to hear. If any does, or they were watching anyway, they roll for surprise."""
    if watch == "active":
        return Sneaking(False, "they are actively watching")
    how = ""
    if watch == "distracted":
        throw = hearing_throw(alert, rules)
        if not any(cup.roll(20) >= throw for _ in range(listeners)):
            return Sneaking(True, f"none of them made {throw}+ to hear")
        how = f"one heard, with {cup.faces[-1]} against {throw}+, and "
    roll = surprise_roll("", cup.roll(6), [Line("Alertness", rules.alert_surprise if alert else 0)], rules)
    return Sneaking(is_surprised(roll, rules), f"{how}their surprise roll was {roll.value}")
