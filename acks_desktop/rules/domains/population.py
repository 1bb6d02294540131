"""A month's change in families (Growing the Domain)."""

from typing import NamedTuple

from acks_desktop.core.dice import Cup, show_faces
from acks_desktop.core.explain import Line, Unit, tally
from acks_desktop.core.money import WHOLE, gp, percent
from acks_desktop.core.numbers import count, divide_up, figure
from acks_desktop.rules.domains.holding import Holding
from acks_desktop.rules.domains.tables import DomainRules, GrowthRules


class Growth(NamedTuple):
    gain: int
    loss: int
    morale: int  # negative for a loss
    investment: int
    adventuring: int
    closing: int


def monthly_growth(holding: Holding, invested: int, cup: Cup, rules: DomainRules) -> Growth:
    """The dice are rolled in the order gain, loss, morale, investment."""
    families = holding.families
    if not holding.secured:
        return Growth(0, 0, 0, 0, 0, families)
    growth, mood = rules.growth, rules.morale.levels[holding.morale]
    sets = divide_up(families, growth.families_a_die) or 1
    small = families < growth.small_below
    base_roll = _small_roll if small else _open_roll
    gain = 0 if mood.revolt else base_roll(cup, sets, growth.die)
    loss = base_roll(cup, sets, growth.die)
    morale = investment = adventuring = 0
    if mood.population_dice:
        dice = abs(mood.population_dice) * sets
        morale = _small_roll(cup, dice, growth.die) if small else cup.total(dice, growth.die)  # ruling R15
        morale = morale if mood.population_dice > 0 else -morale
    if invested and not mood.revolt:
        investment = cup.total(invested // growth.investment_a_die, growth.die)
    if holding.adventuring and not mood.revolt:
        adventuring = families * adventuring_rate(families, holding.race, rules) // WHOLE
    closing = families + gain - loss + morale + investment + adventuring
    if closing > families and closing > holding.most_families:
        closing = max(families, holding.most_families)  # a lowered limit evicts nobody (ruling R19)
    return Growth(gain, loss, morale, investment, adventuring, max(closing, 0))


def _open_roll(cup: Cup, dice: int, die: int) -> int:
    """Each top face is rolled again and added."""
    total = 0
    while dice:
        face = cup.roll(die)
        total += face
        if face != die:
            dice -= 1
    return total


def _small_roll(cup: Cup, dice: int, die: int) -> int:
    """Only top faces count, one family each, and each is rolled again."""
    families = 0
    while dice:
        if cup.roll(die) == die:
            families += 1
        else:
            dice -= 1
    return families


def adventuring_rate(families: int, race: str, rules: DomainRules) -> int:
    """A race's shift along the table stops at its ends (ruling R17)."""
    rows = sorted(rules.growth.adventuring.items())
    row = max(0, sum(families >= start for start, _ in rows) - 1) + rules.races[race].growth_shift
    return rows[min(max(row, 0), len(rows) - 1)][1]


def explain_growth(holding: Holding, invested: int, faces: list[int], rules: DomainRules) -> Line:
    """The closing population, from the faces that were rolled."""
    change = monthly_growth(holding, invested, Cup(given=faces), rules)
    mood, growth = rules.morale.levels[holding.morale], rules.growth
    sets = divide_up(holding.families, growth.families_a_die) or 1
    base, of_morale = _describe_dice(holding.families, sets, abs(mood.population_dice) * sets, growth)
    rate = adventuring_rate(holding.families, holding.race, rules)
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
    if beyond < 0:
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
