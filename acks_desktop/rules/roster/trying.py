"""Every d20 throw on a sheet, and the circumstances that can bear on one."""

from collections.abc import Collection
from dataclasses import replace

from acks_desktop.core.explain import STONE, Line, Unit, tally
from acks_desktop.rules.roster import combat
from acks_desktop.rules.roster.influences import Influences, easing
from acks_desktop.rules.roster.load import movement
from acks_desktop.rules.roster.throws import listed_throw, throws, turning

AGAINST_MAGIC = "against magic"


def every_throw(who: Influences) -> dict[str, Line]:
    """By key: saves, throws, attacks against AC 0, and turning."""
    turns = turning(who)
    lines = [
        *combat.saving_throws(who).values(),
        *throws(who).values(),
        replace(combat.attack_throw(who, missile=False), key="attack.melee"),
        replace(combat.attack_throw(who, missile=True), key="attack.missile"),
        *(replace(each.throw, label=attack_name(each), key=attack_key(each)) for each in combat.attacks(who)),
        *(replace(line, key=line.label) for line in (turns.lines if turns else ()) if not line.word),
    ]
    return {line.key: line for line in lines}


def attack_name(attack: combat.Attack) -> str:
    return f"Attack: {attack.weapon}, {attack.use}"


def attack_key(attack: combat.Attack) -> str:
    return f"attack.{'missile' if attack.style == 'missile' else 'melee'}:{attack.weapon}, {attack.use}"


def circumstances(who: Influences, key: str) -> list[Line]:
    """Each with its situation as the reason."""
    family = key.partition(".")[0]
    targets = (family, key.partition(":")[0])
    found = [line for target, line in who.situational() if target in targets]
    if family == "save":
        found.append(Line("Wisdom", combat.save_against_magic(who).value, why=AGAINST_MAGIC))
        found += [
            Line(name, effect.amount, why=f"against {effect.target.removeprefix('ward.')}")
            for name, effect in who.traits()
            if effect.target.startswith("ward.")
        ]
    if listed := listed_throw(who, key.removeprefix("throw.")):
        found += [Line("Circumstances", by, why=situation) for situation, by in listed.circumstances.items()]
    return [line for line in found if line.value]


def needed(who: Influences, throw: Line, situations: Collection[str], modifier: int) -> Line:
    bonuses = [line for line in circumstances(who, throw.key) if line.why in situations]
    bonuses.append(Line("The judge", modifier))
    own = throw.parts if throw.parts and not throw.is_overridden else [replace(throw, label="On the sheet")]
    return tally(throw.label, [*own, *easing(bonuses)], Unit.THROW, rule=throw.rule, key=throw.key)


def objection(who: Influences, key: str) -> str:
    listed = listed_throw(who, key.removeprefix("throw."))
    if listed and listed.under_stone and movement(who).load.value >= listed.under_stone * STONE:
        return f"carries {listed.under_stone} stone or more, and cannot {listed.name.lower()} (Proficiencies)"
    return ""
