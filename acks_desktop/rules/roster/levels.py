"""Ability modifiers, and what a class's level table gives."""

from collections.abc import Mapping, Sequence

from acks_desktop.core.explain import Line, Unit
from acks_desktop.core.numbers import signed
from acks_desktop.core.schema import step_at
from acks_desktop.rules.roster.build import ABILITIES
from acks_desktop.rules.tables.effects import Score
from acks_desktop.rules.tables.roster import CharacterClass, CharacterRules


def modifier(score: int, rules: CharacterRules) -> int:
    return int(step_at(rules.modifiers, max(score, rules.lowest_score)))


def title(kind: CharacterClass, level: int) -> str:
    return kind.titles[level - kind.first_level]


def xp_for_level(kind: CharacterClass, level: int) -> int | None:
    return kind.xp[level - kind.first_level] if level <= kind.top_level else None


def xp_for_next_level(kind: CharacterClass, level: int, rules: CharacterRules) -> int | None:
    return xp_for_level(kind, level + 1) if level else rules.level_zero_xp


def usual_living_cost(level: int, rules: CharacterRules) -> int:
    return max(each.cost for each in rules.living.values() if each.from_level is not None and each.from_level <= level)


def level_for_xp(kind: CharacterClass, xp: int) -> int:
    return kind.first_level + sum(xp >= needed for needed in kind.xp) - 1


def hit_dice_at(level: int, rules: CharacterRules) -> int:
    return min(max(level, 1), rules.most_hit_dice)


def spells_per_day(kind: CharacterClass, level: int) -> tuple[int, ...]:
    return kind.magic.spells_per_day[level - 1] if kind.magic else ()


def _with_constitution(faces: Sequence[int], con: int) -> int:
    return sum(max(1, face + con) for face in faces)


def hit_point_total(kind: CharacterClass, level: int, faces: Sequence[int], con: int, rules: CharacterRules) -> int:
    """What `hit_point_parts` adds up to."""
    later = max(0, level - rules.most_hit_dice)
    return _with_constitution(faces[: hit_dice_at(level, rules)], con) + later * kind.hp_a_level_after_dice


def hit_point_parts(
    kind: CharacterClass, level: int, faces: tuple[int, ...], con: int, rules: CharacterRules
) -> list[Line]:
    """Constitution counts on each die, to at least 1 a die, and not on the flat gains after them (ruling C4)."""
    faces = faces[: hit_dice_at(level, rules)]
    with_con = _with_constitution(faces, con)
    later = max(0, level - rules.most_hit_dice)
    return [
        Line(f"{len(faces)}d{kind.hit_die}", sum(faces), Unit.PLAIN, ", ".join(map(str, faces))),
        Line("Constitution", with_con - sum(faces), why=f"{signed(con)} on each die, to at least 1"),
        Line(
            f"Levels after {rules.most_hit_dice}",
            later * kind.hp_a_level_after_dice,
            why=f"{later} × {kind.hp_a_level_after_dice}",
        ),
    ]


def xp_adjustment(kind: CharacterClass, scores: Mapping[Score, int], rules: CharacterRules) -> Line:
    if not kind.prime_requisites:
        return Line("XP bonus", 0, Unit.PERCENT, "There is no prime requisite.", key="xp_adjustment")
    lowest = min(kind.prime_requisites, key=scores.__getitem__)
    which = "The lower prime requisite" if len(kind.prime_requisites) > 1 else "The prime requisite"
    bands = ", ".join(f"+{bonus}% from {score}" for score, bonus in rules.xp_adjustments.items())
    why = f"{which} is {ABILITIES[lowest]} {scores[lowest]}; the table gives {bands}."
    bonus = step_at(rules.xp_adjustments, scores[lowest])
    return Line("XP bonus", bonus, Unit.PERCENT, why, "Classes and Ability Scores", "xp_adjustment")


def minimum_scores(kind: CharacterClass, rules: CharacterRules) -> dict[Score, int]:
    return dict.fromkeys(kind.prime_requisites, rules.prime_minimum) | kind.minimums


def unmet_minimums(kind: CharacterClass, scores: Mapping[Score, int], rules: CharacterRules) -> list[str]:
    return [
        f"{ability.upper()} {least}"
        for ability, least in minimum_scores(kind, rules).items()
        if scores[ability] < least
    ]


def dice_for_hit_points(kind: CharacterClass, level: int, con: int, hp: int, rules: CharacterRules) -> tuple[int, ...]:
    """The most even Hit Dice that give this total, or the nearest that they can come."""
    faces = [1] * hit_dice_at(level, rules)
    for raised in range(len(faces) * (kind.hit_die - 1)):
        if hit_point_total(kind, level, faces, con, rules) >= hp:
            break
        faces[raised % len(faces)] += 1
    return tuple(faces)
