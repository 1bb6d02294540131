"""The figures of mustering, feeding, besieging and plundering."""

from collections.abc import Mapping
from typing import NamedTuple

from acks_desktop.core.explain import Line, Unit, tally
from acks_desktop.core.money import WHOLE, gp, percent, share
from acks_desktop.core.numbers import count, divide_up, figure
from acks_desktop.core.odds import average
from acks_desktop.rules.rulebook import Rulebook
from acks_desktop.rules.tables.war import PlunderRules, SiegeRules

MUSTER_RULE = "Mustering"
ARMY_RULE = "Armies"
SIEGE_RULE = "Sieges"
PLUNDER_RULE = "Occupation and Pillage"
FRONTIER_RULE = "The Frontier"


class Draft(NamedTuple):
    kind: str
    race: str
    men: int
    wage: int


def garrison_of_worth(worth: int, people: str, book: Rulebook) -> list[Draft]:
    """The troops that a flat rate pays for."""
    garrisons = book.war.muster.garrisons
    usual = garrisons.get(people) or next(iter(garrisons.values()))
    wages = {kind: book.hirelings.kinds[kind].wages[usual.race] for kind in usual.troops}
    return [Draft(kind, usual.race, share(worth, usual.troops[kind]) // wage, wage) for kind, wage in wages.items()]


def food_cost(men: int, days: int, book: Rulebook, *, by_convoy: bool = False) -> Line:
    rules = book.war.armies
    price = book.equipment[rules.ration].price
    week = book.travel.food.days_a_ration
    times = rules.convoy_times if by_convoy else 1
    why = f"{count(men, 'mouth')} for {count(days, 'day')}, at {gp(price)} for {week}"
    why += f", × {times} by convoy." if by_convoy else "."
    return Line("Rations", divide_up(men * days * price * times, week), Unit.MONEY, why, ARMY_RULE)


def wall_points(stronghold: int, rules: SiegeRules) -> int:
    return stronghold // rules.value_a_point


def points_a_breach(walls: int, rules: SiegeRules) -> int:
    return max(1, share(walls, rules.breach))


def breaches(walls: int, damage: int, rules: SiegeRules) -> int:
    return damage // points_a_breach(walls, rules)


def shots(engines: Mapping[str, int], men: int, days: int, is_skilled: bool, book: Rulebook) -> dict[str, int]:
    """By kind of engine. If there are too few men for all, they work the heaviest."""
    rules = book.war.sieges
    crews = men // rules.men_an_engine
    fired = {}
    for key in sorted(engines, key=lambda each: -average(book.combat.engines[each].damage)):
        manned = min(crews, engines[key])
        crews -= manned
        fired[key] = share(manned * rules.shots_a_day * days, WHOLE if is_skilled else rules.unskilled)
    return fired


def battering(fired: Mapping[str, int], book: Rulebook) -> Line:
    parts = []
    for key, number in fired.items():
        engine = book.combat.engines[key]
        why = f"{count(number, 'shot')} of {engine.damage}"
        parts.append(Line(engine.name, round(number * average(engine.damage)), Unit.PLAIN, why))
    why = f"On average. An engine needs {book.war.sieges.men_an_engine} men, and does more under an engineer."
    return tally("Damage a week", parts, why=why, rule=SIEGE_RULE)


def blockade_needs(garrison: int, rules: SiegeRules) -> Line:
    why = f"{percent(rules.blockade)} of the garrison's {figure(garrison)}. With fewer, food gets in."
    return Line("Needed to blockade", share(garrison, rules.blockade), Unit.PLAIN, why, SIEGE_RULE)


class Pillage(NamedTuple):
    families: int
    gold: Line
    lost: int  # families


def pillage(hit_dice: int, families: int, rules: PlunderRules) -> Pillage:
    plundered = min(hit_dice * rules.families_a_die, share(families, rules.most_plundered))
    why = f"{count(plundered, 'family', 'families')} × {gp(rules.gold_a_family)}"
    gold = Line("Plunder", plundered * rules.gold_a_family, Unit.MONEY, why, PLUNDER_RULE)
    return Pillage(plundered, gold, share(plundered, rules.families_lost))
