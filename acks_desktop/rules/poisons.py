"""Poisons, and Use of Poison."""

from operator import ge
from typing import NamedTuple

from acks_desktop.core.dice import Cup
from acks_desktop.core.explain import Line, Unit, tally
from acks_desktop.core.numbers import count, signed
from acks_desktop.rules.tables.poisons import Poison, Poisons, Task
from acks_desktop.rules.tables.rulings import Makes
from acks_desktop.rules.tables.spans import Span

WAYS = {"injury": "By a wound", "ingestion": "In food or drink"}


class Poisoning(NamedTuple):
    saved: bool
    damage: int
    length: int  # of its ailment, in the poison's own unit
    words: str


def onset_of(poison: Poison, way: str) -> Span | None:
    return poison.injury if way == "injury" else poison.ingestion


def effect_of(poison: Poison) -> str:
    parts = [f"{poison.damage} damage"] if poison.damage else []
    if poison.lasting:
        parts.append(f"{poison.inflicts} for {poison.lasting.text}")
    return "Death" if poison.deadly else " and ".join(parts).capitalize()


def is_spent(poison: Poison, wear: int, rules: Poisons) -> bool:
    """`wear` is the days since it was applied, plus its melee hits."""
    return wear >= len(rules.deadly_bonuses if poison.deadly else rules.strengths)


def strength_of(poison: Poison, wear: int, rules: Poisons) -> str:
    if is_spent(poison, wear, rules):
        return "Gone"
    if wear and poison.deadly:
        return f"Saved against at {signed(rules.deadly_bonuses[wear])}"
    return f"{rules.strengths[wear]}% damage" if wear else "Full"


def save_against(poison: Poison, save: int, wear: int, rules: Poisons) -> Line:
    parts = [
        Line("Poison & Death", save, Unit.THROW),
        Line(poison.name, -poison.save),
        Line("Partly evaporated", -rules.deadly_bonuses[wear] if poison.deadly else 0),
    ]
    return tally("Saving throw", parts, Unit.THROW, rule="Poisons")


def take_effect(
    poison: Poison, onset: Span, target: int, wear: int, cup: Cup, rules: Poisons, makes: Makes = ge
) -> Poisoning:
    """The dice are the save, the onset, the damage and the ailment's length."""
    die = cup.roll(20)
    if makes(die, target):
        return Poisoning(True, 0, 0, f"saved ({die} against {target}+)")
    delay = f"after {onset.show(onset.roll(cup))}" if onset.dice else "at once"
    damage = max(1, poison.damage.roll(cup) * rules.strengths[wear] // 100) if poison.damage else 0
    length = poison.lasting.roll(cup) if poison.lasting else 0
    harms = []
    if poison.deadly:
        harms.append("death")
    if damage:
        harms.append(f"{count(damage, 'point')} of damage")
    if poison.lasting:
        harms.append(f"{poison.inflicts} for {poison.lasting.show(length)}")
    return Poisoning(
        False, damage, length, f"failed the save ({die} against {target}+): {delay}, {' and '.join(harms)}"
    )


def task_throw(task: Task, poison: Poison, ranks: int, rank_step: int) -> Line:
    """Each further rank helps, as it does with any proficiency throw."""
    parts = [
        Line(task.name, task.throw or poison.throw, Unit.THROW),
        Line("Further ranks", -rank_step * max(0, ranks - 1)),
    ]
    return tally("Proficiency throw", parts, Unit.THROW, rule="Poisons")


def tasks_for(poison: Poison, rules: Poisons) -> dict[str, str]:
    """The ways in which it can be got by hand, with their names."""
    keys = {"venom": ["venom"], "plant": ["gather", "fresh", "dried"]}.get(poison.source, [])
    return {key: rules.tasks[key].name for key in keys}
