"""Poisons, and Use of Poison."""

from acks_desktop.core.explain import Line, Unit, tally
from acks_desktop.core.numbers import signed
from acks_desktop.rules.combat.profile import combat_conditions
from acks_desktop.rules.rulebook import Rulebook
from acks_desktop.rules.tables.abilities import DEATH, Ability
from acks_desktop.rules.tables.amounts import Duration, parse_amount
from acks_desktop.rules.tables.poisons import Poison, Poisons, Task

WAYS = {"injury": "By a wound", "ingestion": "In food or drink"}


def onset_of(poison: Poison, way: str) -> Duration | None:
    return poison.injury if way == "injury" else poison.ingestion


def effect_of(poison: Poison) -> str:
    parts = [f"{poison.damage} damage"] if poison.damage else []
    if poison.lasting:
        parts.append(f"{poison.inflicts} for {poison.lasting.text}")
    return "Death" if poison.deadly else " and ".join(parts).capitalize()


def days_to_evaporate(poison: Poison, rules: Poisons) -> int:
    return len(rules.deadly_bonuses if poison.deadly else rules.strengths)


def is_spent(poison: Poison, wear: int, rules: Poisons) -> bool:
    """`wear` is the days since it was applied, plus its melee hits."""
    return wear >= days_to_evaporate(poison, rules)


def strength_of(poison: Poison, wear: int, rules: Poisons) -> str:
    if is_spent(poison, wear, rules):
        return "Gone"
    if wear and poison.deadly:
        return f"Saved against at {signed(rules.deadly_bonuses[wear])}"
    return f"{rules.strengths[wear]}% damage" if wear else "Full"


def ability_of(poison: Poison, onset: Duration, wear: int, book: Rulebook) -> Ability:
    """The save comes at once, and the harm after the onset."""
    rules = book.further.poison
    harm = Ability(name=poison.name, nature=("poison",), inflicts=DEATH if poison.deadly else "")
    if poison.damage:
        strength = rules.strengths[min(wear, len(rules.strengths) - 1)]
        harm = harm.but(damage=parse_amount(str(poison.damage)), percent=max(1, strength))
    if poison.lasting and poison.lasting.terms and not poison.deadly:
        ailment = rules.ailments[poison.inflicts]
        listed = combat_conditions(book).get(ailment.condition)
        effects = tuple(each for each in ailment.effects if not (listed and each in listed.effects))
        harm = harm.but(inflicts=ailment.condition if listed else "", effects=effects, lasts=poison.lasting)
    if onset.terms:
        harm = Ability(name=poison.name, nature=("poison",), lasts=onset, then=harm)
    return harm.but(save="poison_death", save_bonus=poison.save + (rules.deadly_bonuses[wear] if poison.deadly else 0))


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
