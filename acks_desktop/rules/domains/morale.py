"""The season's morale roll, and what morale does (Keeping the Peace)."""

from collections import Counter
from itertools import product
from typing import NamedTuple

import numpy as np

from acks_desktop.core.bulk_dice import BulkDice
from acks_desktop.core.columns import Ints, Many, lookup
from acks_desktop.core.dice import Cup, show_faces
from acks_desktop.core.explain import Line, Unit, tally
from acks_desktop.core.money import WHOLE, gp, percent
from acks_desktop.core.numbers import count, figure, signed
from acks_desktop.rules.domains.holding import People
from acks_desktop.rules.tables.domains import DomainRules, MoraleRules

RULE = "Keeping the Peace"


class Season(NamedTuple):
    """Sums over the months of a season in which the domain was secured. Gaps are copper a family above normal."""

    months: Many
    opening: Many
    change: Many
    garrison_gap: Many
    tax_gap: Many
    festivals: Many
    missed_tithes: Many


class Conduct(NamedTuple):
    """How a month was governed: the last four fields of a `Season`."""

    garrison_gap: Many
    tax_gap: Many
    festivals: Many
    missed_tithes: Many


class MoraleFactors(NamedTuple):
    """What the ruler and the faith bring to a morale roll. `at_odds`: the ruler's alignment is not the people's."""

    base_morale: Many
    at_odds: Many
    new_religion: Many


class Modifiers(NamedTuple):
    alignment: Many
    garrison: Many
    taxes: Many
    festivals: Many
    population: Many
    tithe: Many
    religion: Many


def base_morale(bonus: Many, rules: MoraleRules) -> Many:
    return np.clip(bonus, rules.lowest, rules.highest)


def month_of(people: People, closing: Ints, conduct: Conduct) -> Season:
    """One month's part in its season.

    Summing monthly changes leaves out families that were typed in, came with land or moved to town (ruling R30).
    """
    change = (closing - people.families) * (people.anchor == 0)  # ruling R81
    return Season(*(part * people.secured for part in (1, people.families, change, *conduct)))


def with_month(season: Season, month: Season) -> Season:
    month = month._replace(opening=month.opening * (season.months == 0))
    return Season(*(so_far + more for so_far, more in zip(season, month, strict=True)))


def no_season(rows: int) -> Season:
    return Season(*np.zeros((len(Season._fields), rows), np.int64))


def season_modifiers(season: Season, race: Many, at_odds: Many, new_religion: Many, rules: DomainRules) -> Modifiers:
    morale = rules.morale
    times = lookup(rules.races, race, "morale_times")
    return Modifiers(
        alignment=morale.other_alignment * at_odds,
        garrison=_rate_modifier(season.garrison_gap, season.months, morale) * times,
        taxes=_rate_modifier(-season.tax_gap, season.months, morale),
        festivals=(season.festivals - rules.usual_festivals) * times,
        population=_population_modifier(season.opening, season.change, morale),
        tithe=morale.missed_tithe * (season.missed_tithes > 0),
        religion=morale.new_religion * new_religion,
    )


def _rate_modifier(in_favour: Ints, months: Ints, rules: MoraleRules) -> Many:
    """On the monthly average: a bonus needs a whole step, and a penalty starts past a margin (ruling R29)."""
    step = rules.rate_step * np.maximum(months, 1)
    return np.where(in_favour >= 0, in_favour // step, -((step - in_favour - rules.forgiven_below * months) // step))


def _population_modifier(opening: Ints, change: Ints, rules: MoraleRules) -> Many:
    steps = abs(change) * WHOLE // (np.maximum(opening, 1) * rules.population_step) * (opening > 0)
    modifier: Ints = steps * np.where(change > 0, rules.growth_bonus, rules.shrinkage_penalty)
    return np.clip(modifier, -rules.population_cap, rules.population_cap) if rules.population_cap else modifier


def morale_after(morale: Many, base: Many, total: Many, rules: MoraleRules) -> Many:
    rows = sorted(rules.outcomes.items(), reverse=True)
    shift = np.select([total >= start for start, _ in rows], [by for _, by in rows], rules.worst_outcome)
    return np.clip(morale + np.where(shift == 0, np.sign(base - morale), shift), rules.lowest, rules.highest)


def roll_morale(
    people: People, season: Season, standing: MoraleFactors, bulk_dice: BulkDice, rules: DomainRules
) -> tuple[Many, Ints]:
    """The new scores, and the modifiers. Whatever was not secured in any month of the season does not roll."""
    modifier = np.sum(season_modifiers(season, people.race, standing.at_odds, standing.new_religion, rules), axis=0)
    total = bulk_dice.throw(rules.morale.dice * (season.months > 0))[0] + modifier
    after = morale_after(people.morale, standing.base_morale, total, rules.morale)
    return np.where(season.months > 0, after, people.morale), modifier


def odds(morale: int, base: int, modifier: int, rules: MoraleRules) -> list[Line]:
    """The chance of each score after the roll, the highest first."""
    totals = Counter(map(sum, product(range(1, rules.die + 1), repeat=rules.dice)))
    results: dict[int, list[int]] = {}
    for total in sorted(totals):
        results.setdefault(int(morale_after(morale, base, total + modifier, rules)), []).append(total)
    lines = []
    for score, rolls in sorted(results.items(), reverse=True):
        ways = sum(totals[total] for total in rolls)
        dice = f"{rules.dice}d{rules.die}"
        why = f"{ways} in {totals.total()}: {', '.join(map(str, rolls))} on {dice}, before {signed(modifier)}"
        lines.append(Line(morale_name(score, rules), round(100 * ways / totals.total()), Unit.PERCENT, why, RULE))
    return lines


def bandits(families: int, morale: int, rules: MoraleRules) -> int:
    each = rules.levels[morale].families_a_bandit
    return families // each if each else 0


def hero_chance(families: int, morale: int, rules: MoraleRules) -> int:
    """The percent chance, each month of a revolt, that a hero rises against the ruler (ruling R27)."""
    return min(100, families // rules.hero_families * rules.hero_chance) if rules.levels[morale].revolt else 0


def roll_hero(chance: int, cup: Cup, rules: MoraleRules) -> int:
    """The hero's level, or 0."""
    return rules.hero_level.roll(cup) if cup.roll(100) <= chance else 0


def morale_name(morale: int, rules: MoraleRules) -> str:
    return f"{rules.levels[morale].name} ({signed(morale)})"


def morale_effects(families: int, morale: int, rules: DomainRules, *, in_town: bool = False) -> list[str]:
    """A town has one revenue, and hijinks go by its domain's morale."""
    mood = rules.morale.levels[morale]
    growth = rules.growth
    verb = "arrive" if mood.population_dice > 0 else "leave"
    revenue = "Urban revenue falls" if in_town else "Land, service and tax revenue fall"
    extra = mood.extra_land + mood.extra_services
    effects = {
        f"{abs(mood.population_dice)}d{growth.die} more families {verb} each month, for each "
        f"{figure(growth.families_a_die)}.": mood.population_dice,
        "The people are in revolt, and no families arrive.": mood.revolt,
        f"{revenue} by {percent(mood.revenue_lost)}.": mood.revenue_lost,
        f"{count(bandits(families, morale, rules.morale), 'bandit')} at large.": mood.families_a_bandit,
        f"Land yields {gp(mood.extra_land)} more a family.": mood.extra_land and not in_town,
        f"Services yield {gp(mood.extra_services)} more a family.": mood.extra_services and not in_town,
        f"Urban revenue is {gp(extra)} more a family.": extra and in_town,
        f"Spies and thieves working against the domain throw at {signed(mood.hijinks)}.": mood.hijinks and not in_town,
    }
    return [text for text, applies in effects.items() if applies] or ["No effect on revenue or population."]


def explain_modifiers(season: Season, modifiers: Modifiers) -> list[Line]:
    def against_normal(gap: int) -> str:
        return f"{gp(round(abs(gap) / season.months))} a family {'above' if gap > 0 else 'below'} normal, on average"

    change = f"{signed(100 * season.change / (season.opening or 1))}% from {figure(season.opening)} families"
    return [
        Line("Ruler of another alignment", modifiers.alignment),
        Line("Garrison", modifiers.garrison, why=against_normal(season.garrison_gap)),
        Line("Taxes", modifiers.taxes, why=against_normal(season.tax_gap)),
        Line("Festivals", modifiers.festivals, why=f"{season.festivals} held"),
        Line("Population", modifiers.population, why=change),
        Line("Tithe withheld", modifiers.tithe),
        Line("New religion", modifiers.religion),
    ]


def explain_roll(
    faces: list[int], modifiers: list[Line], before: int, base: int, after: int, rules: MoraleRules
) -> Line:
    dice = Line(f"{rules.dice}d{rules.die}", sum(faces), Unit.PLAIN, show_faces(faces))
    rows = [(f"{min(rules.outcomes) - 1} or less", rules.worst_outcome)]
    rows += [(f"from {start}", shift) for start, shift in sorted(rules.outcomes.items())]
    table = "; ".join(f"{when}, {signed(by) if by else f'a step toward base {signed(base)}'}" for when, by in rows)
    why = f"Morale went from {morale_name(before, rules)} to {morale_name(after, rules)}. The table: {table}."
    return tally("Morale roll", [dice, *modifiers], key="morale_roll", why=why, rule=RULE)
