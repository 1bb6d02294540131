"""Sinkholes of Evil."""

from typing import Protocol

from acks_desktop.core.explain import Line, Unit
from acks_desktop.core.money import gp
from acks_desktop.core.numbers import divide_up, figure, signed
from acks_desktop.rules.roster.magic import SpellForm
from acks_desktop.rules.rulebook import Rulebook
from acks_desktop.rules.tables.sinkholes import Sinkholes

RULE = "Sinkholes of Evil"


class Sources(Protocol):
    altar: int
    dead: int
    square_feet: int
    shrine: int
    cremated: bool
    shadowed: bool
    forsaken: bool


def is_at_rest(place: Sources, rules: Sinkholes) -> bool:
    """Whether its dead can shadow nothing."""
    return not place.dead or place.cremated or place.shrine >= place.dead * rules.shrine_a_corpse


def yearly_chance(place: Sources, rules: Sinkholes) -> Line:
    chance = min(100, divide_up(100 * place.dead, place.square_feet))
    why = f"{figure(place.dead)} dead in {figure(place.square_feet)} square feet, rounded up"
    if is_at_rest(place, rules):
        shrine = f"A Lawful shrine of {gp(place.dead * rules.shrine_a_corpse)} or more keeps them at rest"
        chance = 0
        why = "No dead lie here" if not place.dead else "They were cremated" if place.cremated else shrine
    return Line("Chance a year", chance, Unit.PERCENT, why, RULE, "chance")


def extents(place: Sources, rules: Sinkholes) -> tuple[Line, Line]:
    """The square feet that are shadowed by its altar, and by its dead."""
    by_dead = place.dead * rules.square_feet_a_corpse if place.shadowed and not is_at_rest(place, rules) else 0
    why = f"{rules.square_feet_a_corpse} square feet for each of {figure(place.dead)} dead, once they have shadowed it"
    altar = f"A square foot for each {gp(rules.altar_a_square_foot)} of an altar worth {gp(place.altar)}"
    return (
        Line("Square feet, by the altar", place.altar // rules.altar_a_square_foot, Unit.PLAIN, altar, RULE, "altar"),
        Line("Square feet, by the dead", by_dead, Unit.PLAIN, why, RULE, "dead"),
    )


def grade_of(place: Sources, rules: Sinkholes) -> str:
    """At its heart, where the two shadows overlap; or empty if it is clean."""
    grades = ["", *rules.grades]
    return grades[-1] if place.forsaken else grades[sum(bool(each.value) for each in extents(place, rules))]


def under_bless(grade: str, rules: Sinkholes) -> str:
    grades = ["", *rules.grades]
    return grades[max(0, grades.index(grade) - 1)]


def level_shift(grade: str, alignment: str, is_divine: bool, spell: SpellForm, rules: Sinkholes) -> int:
    if alignment == "chaotic" and ((is_divine and spell.reversed) or spell.key in rules.necromantic):
        return rules.grades[grade].evil_levels
    return rules.grades[grade].lawful_levels if alignment == "lawful" and is_divine else 0


def effects_of(key: str, book: Rulebook) -> list[tuple[str, str]]:
    grade = book.further.sinkholes.grades[key]
    necromancy = book.research.sinkholes[key]
    undead = f"{signed(grade.undead_bonus)} to attacks, saves, damage and AC"
    made = (
        f"{signed(book.research.creatures.forsaken_hit_points)} hp a Hit Die, and {grade.animated_times} times "
        f"the Hit Dice"
    )
    found = [
        ("Unburned corpses rise", f"{grade.rising}%, in {grade.after.text}"),
        ("Chaotic casters’ reversed and necromantic spells", f"{signed(grade.evil_levels)} levels"),
        ("Lawful divine spells", f"{signed(grade.lawful_levels)} levels" if grade.lawful_levels else ""),
        (
            "Turning undead",
            "Forbidden" if grade.no_turning else (f"{signed(grade.turning)} levels" if grade.turning else ""),
        ),
        ("Necromancy throws", signed(necromancy)),
        ("Undead here", undead if grade.undead_bonus else ""),
        ("Undead made here", made if grade.animated_times > 1 else ""),
        ("Blood sacrifice", "Possible"),
    ]
    return [each for each in found if each[1]]
