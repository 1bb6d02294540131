"""Adventuring throws, thief skills, proficiency throws and turning undead."""

from dataclasses import dataclass

from acks_desktop.core.explain import Line, Unit, tally
from acks_desktop.core.money import WHOLE
from acks_desktop.core.numbers import count
from acks_desktop.core.schema import step_at
from acks_desktop.rules.roster.influences import Influences, easing, rank_name
from acks_desktop.rules.tables.effects import Throw
from acks_desktop.rules.tables.rulings import Rulings


@dataclass(frozen=True, slots=True)
class Turning:
    verb: str  # "Turn" or "Control"
    lines: tuple[Line, ...]  # for each kind of undead that can be affected
    level: int  # as a cleric


def throws(who: Influences) -> dict[str, Line]:
    """By key: what everyone can try, then class skills, then proficiencies. The easiest source of each counts."""
    rules = who.book.characters
    offers = [(throw, throw.key, throw.name, "Anyone", 1, False) for throw in who.book.powers.adventuring_throws]
    for power in () if who.forbidden else who.powers:
        offers += [(throw, throw.key, throw.name, power.name, 1, False) for throw in power.throws]
    for rank, held in who.ranks.items():
        listed = who.book.proficiencies.get(rank.key)
        for throw in listed.throws if listed else ():
            key, name = (
                (f"{throw.key}:{rank.choice}", f"{throw.name} ({rank.choice})")
                if rank.choice
                else (throw.key, throw.name)
            )
            offers.append((throw, key, name, rank_name(rank, who.book), held, True))
    best: dict[str, Line] = {}
    for throw, key, name, source, held, learned in offers:
        base = _base(who, throw, source, held)
        if base is None or who.cannot(throw.key):
            continue
        targets = [f"throw.{throw.key}"]
        if learned:
            targets.append("learned_throws")
        bonuses = who.lines(*targets)
        if throw.penalty:
            bonuses.append(Line("Its penalty", -throw.penalty))
        if throw.key == "open_doors":
            bonuses.append(who.ability_line("str", rules.open_doors_a_point))
        line = tally(
            name,
            who.fixed(f"throw.{key}", [base, *easing(bonuses)], if_lower=True),
            Unit.THROW,
            key=f"throw.{key}",
            rule="Proficiency Throws",
        )
        if key not in best or line.value < best[key].value:
            best[key] = line
    for key, skill in who.book.powers.thief_skills.items():
        for setting in who.settings(f"throw.{key}") if key not in best and not who.cannot(key) else ():
            best[key] = Line(skill.name, setting.value, Unit.THROW, setting.label, "Proficiency Throws", f"throw.{key}")
    return {key: who.ruled(line) for key, line in best.items()}


def listed_throw(who: Influences, key: str) -> Throw | None:
    """The data of a proficiency's throw, by its key on the sheet."""
    held = filter(None, (who.book.proficiencies.get(rank.key) for rank in who.ranks))
    return next((throw for each in held for throw in each.throws if throw.key == key.partition(":")[0]), None)


def succeeds(throw: Line, face: int, modifier: int, rulings: Rulings) -> bool:
    """On an attack or a thief's skill, a 20 always does and a 1 never."""
    is_skill = any(part.why.startswith("as a thief") for part in throw.parts[:1])
    if face in (1, 20) and (is_skill or throw.key.startswith("attack")):
        return face == 20
    return rulings.makes(face, throw.value - modifier)


def _half_level(who: Influences) -> int:
    """Ruling C18."""
    return max(1, who.build.level * who.book.characters.half_level // WHOLE)


def _base(who: Influences, throw: Throw, source: str, ranks: int) -> Line | None:
    if throw.armor_at_most is not None and who.armor_class > throw.armor_at_most:
        return None
    level = _half_level(who) if throw.half_level else max(1, who.build.level)
    by_level = who.book.powers.thief_skills[throw.as_thief].by_level if throw.as_thief else throw.by_level
    if by_level:
        why = f"as a thief of level {level}" if throw.as_thief else f"level {level}"
        return Line(source, by_level[min(level, len(by_level)) - 1], Unit.THROW, why)
    step = who.book.characters.rank_step
    target = step_at(throw.by_rank, ranks, None) if throw.target is None else throw.target - step * (ranks - 1)
    return None if target is None else Line(source, target, Unit.THROW, count(ranks, "rank") if ranks > 1 else "")


def turning(who: Influences) -> Turning | None:
    if who.forbidden:
        return None
    if any(power.turns_undead for power in who.powers):
        verb = "Turn"
        level = who.build.level
    elif any(listed.controls_undead for rank in who.ranks if (listed := who.book.proficiencies.get(rank.key))):
        verb = "Control"
        level = _half_level(who)
    else:
        return None
    lines = []
    for undead, row in who.book.powers.turning.items():
        entry = row[min(level, len(row)) - 1]
        name = f"{verb} {undead}"
        if entry.isdigit():
            parts = [Line(f"As a cleric of level {level}", int(entry), Unit.THROW), *easing(who.lines("turning"))]
            lines.append(tally(name, parts, Unit.THROW, rule="Turning Undead"))
        elif entry != "-":
            outcome = "destroyed" if entry == "D" else "turned"
            lines.append(
                Line(name, 0, Unit.THROW, f"Always {outcome}, at level {level}.", "Turning Undead", word=outcome)
            )
    return Turning(verb, tuple(lines), level)
