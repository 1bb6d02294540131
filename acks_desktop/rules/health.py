"""Mortal Wounds, and Tampering with Mortality."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeVar

from acks_desktop.core.dice import Cup
from acks_desktop.core.explain import Line, Unit, tally
from acks_desktop.core.numbers import count, figure
from acks_desktop.core.schema import step_at
from acks_desktop.rules.tables.health import HealthRules, MortalRow, Tampering

R = TypeVar("R")


@dataclass(frozen=True, slots=True)
class Treatment:
    timing: str
    magic_level: int = 0  # of the one best spell (ruling F13)
    by_healer: bool = False
    modifier: int = 0  # the judge's own
    healing: int = 0  # hit points, which count only for the dying


@dataclass(frozen=True, slots=True)
class Fate:
    total: int
    row: MortalRow
    wound: str  # a key, or nothing
    number: int
    words: str  # the wound's name, or what there is instead of one


def mortal_modifier(hp: int, most: int, con: int, nonlethal: int, care: Treatment, rules: HealthRules) -> Line:
    """`hp` is from before any healing (ruling F12), and `con` is the modifier."""
    table = rules.mortal
    timing = table.timings[care.timing]
    depth = table.at_zero if not hp else step_at(table.below_zero, -hp * 100 // max(1, most))
    parts = [
        Line("Hit points", depth, why=f"{figure(hp)} of {figure(most)}"),
        Line("Timing", timing.modifier, why=timing.name.lower()),
        Line("Healing magic", care.magic_level, why="one for each level of the spell"),
        Line("Healing proficiency", table.healer if care.by_healer else 0),
        Line("Constitution", con),
        Line("Nonlethal damage", nonlethal),
        Line("The judge", care.modifier),
    ]
    return tally("Mortal Wounds", parts, Unit.SIGNED, rule="Mortal Wounds")


def row_for(rows: dict[int, R], total: int) -> R:
    """The first row runs on downwards."""
    row: R = step_at(rows, max(total, min(rows)))
    return row


def roll_fate(modifier: int, cup: Cup, rules: HealthRules) -> Fate:
    """A d20, a d6, and then the number of teeth, fingers or toes."""
    return fate_at(cup.roll(20) + modifier, cup, rules)


def fate_at(total: int, cup: Cup, rules: HealthRules) -> Fate:
    row = row_for(rules.mortal.rows, total)
    mark = row.marks[cup.roll(6) - 1]
    wound = rules.wounds.get(mark)
    if wound is None:
        return Fate(total, row, wound="", number=0, words=mark)
    number = wound.number.roll(cup) if wound.number else 1
    return Fate(total, row, mark, number, numbered(wound.name, number))


def numbered(name: str, number: int) -> str:
    return name if number == 1 else f"{name} × {number}"


def most_days_dead(caster_level: int, rules: Tampering) -> int:
    return rules.days_dead + rules.days_dead_a_level * max(0, caster_level - rules.from_level)


@dataclass(frozen=True, slots=True)
class Soul:
    wisdom: int  # the modifier
    days_dead: int = 0
    side_effects: int = 0
    wounds: Sequence[tuple[str, int]] = ()  # each one's key and number
    killed_instantly: bool = False
    earlier_attempt: int = 0


def tampering_modifier(soul: Soul, caster_level: int, in_temple: bool, own: int, rules: HealthRules) -> Line:
    """Ruling F15."""
    table = rules.tampering
    parts = [
        Line("Caster", caster_level // table.levels_a_point, why=f"level {caster_level}"),
        Line("Not in the god's temple", table.away_from_temple if not in_temple else 0),
        Line("Wisdom", soul.wisdom),
        Line(f"{count(soul.days_dead, 'day')} dead", table.a_day_dead * soul.days_dead),
        Line(count(soul.side_effects, "earlier side effect"), table.a_side_effect * soul.side_effects),
        Line("Killed instantly", table.killed_instantly if soul.killed_instantly else 0),
        *(Line(rules.wounds[key].name, rules.wounds[key].body * number) for key, number in soul.wounds),
        Line("An attempt that failed", soul.earlier_attempt),
        Line("The judge", own),
    ]
    return tally("Tampering with Mortality", parts, Unit.SIGNED, rule="Tampering with Mortality")
