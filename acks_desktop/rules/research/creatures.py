"""Constructs, crossbreeds and undead: what they take to make, and what they are when made (ruling R47)."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import Any, NamedTuple

from acks_desktop.core.dice import parse_dice
from acks_desktop.core.explain import Line, Unit
from acks_desktop.core.money import gp
from acks_desktop.core.numbers import count
from acks_desktop.rules.bestiary.statistics import experience_value
from acks_desktop.rules.research.designs import CreatureDesign
from acks_desktop.rules.research.throws import Researcher
from acks_desktop.rules.research.work import Trial, Work, cost_line, days_line
from acks_desktop.rules.rulebook import Rulebook
from acks_desktop.rules.tables.bestiary import Attack, Monster, Special
from acks_desktop.rules.tables.monster_notation import HitDice
from acks_desktop.rules.tables.research import ResearchRules

_PLACES_AND_RULES = {
    "design": ("library", "Designing Constructs"),
    "construct": ("workshop", "Creating Constructs"),
    "crossbreed": ("laboratory", "Creating Crossbreeds"),
    "undead": ("mortuary", "Granting Unlife"),
}
_CONSTRUCTS = ("design", "construct")
_INHERITED_TYPES = ("beastman", "enchanted", "giant_humanoid", "humanoid", "ooze", "vermin")
_ONE_OF_A_KIND: dict[str, Any] = {
    **dict.fromkeys(("dungeon", "wilderness", "printed_xp", "dragon")),
    **dict.fromkeys(("company", "vessels", "treasure", "spoils"), ()),
    "in_lair": 0,
}


class Limit(NamedTuple):
    met: bool
    label: str
    problem: str


def _abilities(number: int) -> str:
    return count(number, "special ability", "special abilities")


def creature_work(kind: str, design: CreatureDesign, class_key: str, rules: ResearchRules) -> Work:
    (facility, rule) = _PLACES_AND_RULES[kind]
    costs = rules.creatures
    abilities = design.ability_count
    parts = (
        Line(
            "Hit Dice",
            costs.hit_die_cost * design.hit_dice,
            Unit.MONEY,
            f"{gp(costs.hit_die_cost)} × {design.hit_dice}",
        ),
        Line(
            "Special abilities", costs.ability_cost * abilities, Unit.MONEY, f"{gp(costs.ability_cost)} × {abilities}"
        ),
    )
    cost = sum(part.value for part in parts)
    first = costs.first_days[kind]
    times = costs.unwilling_times if kind == "undead" and not design.willing else 1
    why = f"+{times} for each full {gp(costs.harder_step)}" + (", since the subject is unwilling" if times > 1 else "")
    pace = (f"{first} days, and " if first else "") + f"1 day for each {gp(costs.day_cost)} of {gp(cost)}"
    return Work(
        cost=cost_line(cost, "", rule, parts),
        days=days_line(first + Fraction(cost, costs.day_cost), pace, rule),
        trials=(Trial("The throw", Line("The cost", cost // costs.harder_step * times, why=why), cost, cost),),
        facility=facility,
        from_level=costs.constructs_from_level.get(class_key, costs.from_level)
        if kind in _CONSTRUCTS
        else costs.from_level,
        rule=rule,
        takes_components=kind == "undead",
        takes_precious=kind != "design",
        caps_facility=False,
    )


def usual_ac(hit_dice: int, rules: ResearchRules) -> int:
    return hit_dice // rules.creatures.construct_dice_an_ac


def most_damage(hit_dice: int, rules: ResearchRules) -> int:
    """Of a construct, in a round."""
    return hit_dice * rules.creatures.construct_damage_a_die


def most_abilities(who: Researcher, rules: ResearchRules) -> int:
    """Of a progenitor or an undead."""
    return rules.creatures.abilities + max(0, who.int_modifier)


def _at_most(value: int, most: int, allowed: str, whose: str) -> Limit:
    return Limit(value <= most, f"{whose}: at most {allowed}", f"{whose} may have at most {allowed}, not {value}")


def limits(
    kind: str, design: CreatureDesign, who: Researcher, monsters: Mapping[str, Monster], rules: ResearchRules
) -> Iterator[Limit]:
    dice = who.level * (rules.creatures.construct_dice_a_level if kind in _CONSTRUCTS else 1)
    abilities = most_abilities(who, rules)
    hit_dice = count(dice, "Hit Die", "Hit Dice")
    if kind == "crossbreed":
        parents = [monsters[key] for key in (design.model, design.mate) if key in monsters]
        for parent in parents:
            yield _at_most(parent.hit_dice.dice, dice, hit_dice, parent.name)
            yield _at_most(parent.hit_dice.stars, abilities, _abilities(abilities), parent.name)
        if sizes := [max(1, parent.hit_dice.dice) for parent in parents]:
            span = f"from {min(sizes)} to {max(sizes)}"
            yield Limit(min(sizes) <= design.hit_dice <= max(sizes), f"Hit Dice {span}", f"Its Hit Dice must be {span}")
        return
    whose = "An undead" if kind == "undead" else "A construct"
    yield _at_most(design.hit_dice, dice, hit_dice, whose)
    if kind == "undead":
        yield _at_most(design.ability_count, abilities, _abilities(abilities), whose)
    elif not design.model:
        attacks = rules.creatures.construct_attacks
        damage = most_damage(design.hit_dice, rules)
        yield _at_most(design.attacks, attacks, count(attacks, "attack"), whose)
        yield _at_most(design.attacks * parse_dice(design.damage).highest, damage, f"{damage} damage a round", whose)


def abilities_of(monster: Monster) -> list[str]:
    """One name for each of its asterisks."""
    names = [special.name for special in monster.specials]
    stars = monster.hit_dice.stars
    return (names + [f"Special ability {place + 1}" for place in range(len(names), stars)])[:stars]


def _specials(design: CreatureDesign, *parents: Monster) -> tuple[Special, ...]:
    known = {special.name: special for parent in parents for special in parent.specials}
    return tuple(known.get(name) or Special(name=name, text="") for name in design.abilities)


def _finished(monster: Monster, design: CreatureDesign, book: Rulebook, hit_points_a_die: int = 0) -> Monster:
    hit_dice = HitDice(design.hit_dice, design.hit_dice * hit_points_a_die, design.ability_count)
    names = {special.name for special in monster.specials}
    routines = tuple(
        tuple(each if each.special in names else each.model_copy(update={"special": ""}) for each in routine)
        for routine in monster.routines
    )
    return monster.but(
        **dict.fromkeys(("name", "entry", "block"), design.name),
        **_ONE_OF_A_KIND,
        summary=design.description or monster.summary,
        hit_dice=hit_dice,
        routines=routines,
        save_level=design.hit_dice,
        xp=experience_value(HitDice(design.hit_dice, 0, design.ability_count), book).value,
    )


def built(
    kind: str, design: CreatureDesign, model: Monster | None, book: Rulebook, hit_points_a_die: int = 0
) -> Monster:
    """A construct or an undead: the model's kind, if it has one, or else as designed."""
    rules = book.research
    if model and (model.hit_dice.dice, model.hit_dice.stars, 0) == (
        design.hit_dice,
        design.ability_count,
        hit_points_a_die,
    ):
        return model.but(name=design.name)
    if model:
        return _finished(model.but(specials=_specials(design, model)), design, book, hit_points_a_die)
    blank = Monster(
        key="",
        name="",
        entry="",
        types=(kind,),
        alignment="chaotic" if kind == "undead" else "neutral",
        movement={"land": rules.creatures.speed if design.speed is None else design.speed},
        ac=usual_ac(design.hit_dice, rules) if design.ac is None else design.ac,
        hit_dice=HitDice(design.hit_dice),
        routines=((Attack(name="blow", damage=parse_dice(design.damage), times=design.attacks),),),
        save_level=0,
        morale=rules.creatures.morale,
        xp=0,
        specials=_specials(design),
    )
    return _finished(blank, design, book, hit_points_a_die)


def _scaled(attack: Attack, times: Fraction) -> Attack:
    """The number of dice grows, to the nearest whole one."""
    if attack.damage is None or times <= 1:
        return attack
    terms = "".join(f"{int(number * times + Fraction(1, 2)):+}d{sides}" for number, sides in attack.damage.dice)
    bonus = int(attack.damage.bonus * times)
    return attack.model_copy(update={"damage": parse_dice((terms + (f"{bonus:+}" if bonus else "")).removeprefix("+"))})


def crossbred(design: CreatureDesign, first: Monster, second: Monster, book: Rulebook) -> Monster:
    sides = {"first": [first], "second": [second], "both": [first, second]}
    movers = sides[design.moves_as]
    alignments = {first.alignment, second.alignment}
    attacks = tuple(
        _scaled(
            attack, Fraction(design.hit_dice, max(1, parent.hit_dice.dice)) if design.scales_damage else Fraction(1)
        )
        for parent in sides[design.fights_as]
        for attack in next(iter(parent.routines), ())
    )
    morales = [parent.morale for parent in (first, second)]
    blank = Monster(
        key="",
        name="",
        entry="",
        summary=f"A cross of {first.name.lower()} and {second.name.lower()}.",
        types=("fantastic", *(each for each in _INHERITED_TYPES if each in first.types + second.types)),
        alignment="chaotic" if "chaotic" in alignments else "lawful" if alignments == {"lawful"} else "neutral",
        movement={mode: max(each.movement.get(mode, 0) for each in movers) for one in movers for mode in one.movement},
        ac=max(parent.ac for parent in movers),
        hit_dice=HitDice(design.hit_dice),
        routines=(attacks,) if attacks else (),
        save_level=0,
        morale=None if None in morales else max(each or 0 for each in morales),
        xp=0,
        specials=_specials(design, first, second),
    )
    return _finished(blank, design, book)
