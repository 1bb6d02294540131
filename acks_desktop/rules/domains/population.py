"""A month's change in families (Growing the Domain)."""

from typing import NamedTuple

import numpy as np

from acks_desktop.core.bulk_dice import BulkDice
from acks_desktop.core.columns import Ints, Many, lookup, one, stack
from acks_desktop.core.dice import Cup, show_faces
from acks_desktop.core.explain import Line, Unit, tally
from acks_desktop.core.money import WHOLE, gp, percent
from acks_desktop.core.numbers import count, divide_up, figure
from acks_desktop.rules.domains.holding import People
from acks_desktop.rules.tables.domains import DomainRules, GrowthRules


class Growth(NamedTuple):
    gain: Many
    loss: Many
    morale: Many  # negative for a loss
    investment: Many
    adventuring: Many
    closing: Many


def _sets_of_dice(families: Many, growth: GrowthRules) -> Many:
    """One for each thousand families, and at least one (ruling R15)."""
    size = growth.families_a_die
    return np.maximum(1, divide_up(families, size) if growth.part_thousands_roll else families // size)


def monthly_growth(holding: People, invested: Ints, bulk_dice: BulkDice, rules: DomainRules) -> Growth:
    """The dice are rolled in the order gain, loss, morale, investment."""
    families = holding.families
    growth = rules.growth
    sets = _sets_of_dice(families, growth) * holding.secured
    small = families < growth.small_below
    can_gain = holding.secured * (1 - lookup(rules.morale.levels, holding.morale, "revolt"))

    def base_roll(dice: Ints) -> Ints:
        """Top faces are rolled again. In a small domain only they count, one family each."""
        sums, tops = bulk_dice.throw(dice, open_ended=True)
        return np.where(small, tops, sums)

    bulk_dice.begin("gain")
    gain = base_roll(sets * can_gain)
    bulk_dice.begin("loss")
    loss = base_roll(sets)
    by_morale = lookup(rules.morale.levels, holding.morale, "population_dice") * sets
    bulk_dice.begin("morale")
    morale = np.sign(by_morale) * (
        base_roll(abs(by_morale) * small) + bulk_dice.throw(abs(by_morale) * ~small)[0]
    )  # ruling R15
    bulk_dice.begin("investment")
    investment = bulk_dice.throw(invested // growth.investment_a_die * can_gain)[0]
    adventuring = families * adventuring_rate(families, holding.race, rules) // WHOLE * holding.adventuring * can_gain
    room = np.maximum(families, holding.most_families)  # a lowered limit evicts nobody (ruling R19)
    unbounded = families + gain - loss + morale + investment + adventuring
    leeway = _leeway(holding.anchor, rules)
    steady = np.clip(unbounded, holding.anchor - leeway, holding.anchor + leeway)
    closing = np.clip(np.where(holding.anchor * holding.secured > 0, steady, unbounded), 0, room)
    return Growth(gain, loss, morale, investment, adventuring, closing)


def roll_settlers(hexes: float, classification: str, cup: Cup, rules: DomainRules) -> int:
    """A roll for each hex, and a share of one for part of a hex."""
    dice = rules.classifications[classification].starting_families
    (whole, part) = divmod(min(hexes, rules.most_hexes), 1)
    return sum(dice.roll(cup) for _ in range(int(whole))) + (int(dice.roll(cup) * part) if part else 0)


def _leeway(anchor: Many, rules: DomainRules) -> Many:
    return anchor * rules.steady_within // WHOLE


def adventuring_rate(families: Ints, race: Many, rules: DomainRules) -> Ints:
    """A race's shift along the table stops at its ends (ruling R17)."""
    starts, rates = np.array(sorted(rules.growth.adventuring.items())).T
    row = np.maximum(0, np.searchsorted(starts, families, side="right") - 1) + lookup(rules.races, race, "growth_shift")
    limit = rules.growth.adventuring_up_to
    chosen: Ints = rates[np.clip(row, 0, len(rates) - 1)] * ((families <= limit) | (not limit))
    return chosen


def explain_growth(holding: People, invested: int, faces: list[int], rules: DomainRules) -> Line:
    """The closing population, from the faces that were rolled."""
    alone = stack([holding])
    change = one(monthly_growth(alone, np.array([invested]), BulkDice.showing(faces, rules.growth.die), rules))
    mood = rules.morale.levels[holding.morale]
    growth = rules.growth
    sets = int(_sets_of_dice(holding.families, growth))
    base, of_morale = _describe_dice(holding.families, sets, abs(mood.population_dice) * sets, growth)
    rate = int(adventuring_rate(alone.families, alone.race, rules)[0])
    parts = [
        Line("At the month's opening", holding.families, Unit.PLAIN),
        Line("Births and arrivals", change.gain, why=base),
        Line("Deaths and departures", -change.loss, why=base),
        Line(f"{mood.name} morale", change.morale, why=of_morale),
        Line(
            "Investment",
            change.investment,
            why=f"{invested // growth.investment_a_die}d{growth.die} for {gp(invested)}",
        ),
        Line("The ruler's adventuring", change.adventuring, why=f"{percent(rate)} of {figure(holding.families)}"),
    ]
    beyond = change.closing - sum(part.value for part in parts)
    if holding.anchor and abs(change.closing - holding.anchor) == _leeway(holding.anchor, rules):
        near = f"in the background, it stays within {percent(rules.steady_within)} of {figure(holding.anchor)}"
        parts.append(Line("Held steady", beyond, why=near))
    elif beyond < 0:
        parts.append(
            Line("Turned away", beyond, why=f"the limit is {count(holding.most_families, 'family', 'families')}")
        )
    else:
        parts.append(Line("Nobody left to lose", beyond))
    why = f"The dice, in order: {show_faces(faces)}" if holding.secured else "No change while no land is secured"
    return tally("Families", parts, key="families", why=why, rule="Growing the Domain")


def _describe_dice(families: int, sets: int, morale_dice: int, growth: GrowthRules) -> tuple[str, str]:
    die = growth.die
    if families < growth.small_below:
        rule = f"d{die}; under {growth.small_below} families, one for each {die}, rolled again"
        return f"{sets}{rule}", f"{morale_dice}{rule}"
    return f"{sets}d{die}, with each {die} rolled again", f"{morale_dice}d{die}"
