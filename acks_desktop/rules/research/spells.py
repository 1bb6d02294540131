"""Researching spells, identifying items, and learning and casting rituals."""

from dataclasses import replace

from acks_desktop.core.explain import Line
from acks_desktop.core.money import WHOLE, gp, percent, share
from acks_desktop.rules.research.work import Trial, Work, cost_line, days_line, facility_for
from acks_desktop.rules.tables.research import ResearchRules

RULE = "Researching Spells"
RITUALS = "Ritual Spells"


def _by_level(level: int, cost: int, days: int, harder: Line, rule: str, rules: ResearchRules) -> Work:
    return Work(
        cost=cost_line(cost * level, f"{gp(cost)} × spell level {level}", rule),
        days=days_line(days * level, f"{days} days × spell level {level}", rule),
        trials=(Trial("The throw", harder, facility_for(level, rules), cost * level),),
        facility="library",
        from_level=rules.rituals.from_level if rule == RITUALS else rules.spells.from_level,
        rule=rule,
    )


def spell_work(level: int, is_new: bool, rules: ResearchRules) -> Work:
    rate = rules.spells.known_level
    known = Line(f"{percent(rate)} of the spell's level", level * rate // WHOLE)
    harder = Line("A new spell's level", level) if is_new else known
    return _by_level(level, rules.spells.cost, rules.spells.days, harder, RULE, rules)


def identifying_work(rules: ResearchRules) -> Work:
    """It takes the library of a 1st-level spell."""
    job = rules.identifying
    trial = Trial("The throw", Line("Identifying", 0), facility_for(1, rules), job.cost)
    why = "The same for any item."
    return Work(
        cost=cost_line(job.cost, why, RULE),
        days=days_line(job.days, why, RULE),
        trials=(trial,),
        facility="library",
        from_level=job.from_level,
        rule=RULE,
    )


def ritual_work(level: int, rules: ResearchRules) -> Work:
    return _by_level(level, rules.spells.cost, rules.spells.days, Line("The ritual's level", level), RITUALS, rules)


def casting_work(level: int, rules: ResearchRules) -> Work:
    days = rules.items.uses["once"].days
    harder = Line("The ritual's level", level)
    work = _by_level(level, rules.items.cost, days, harder, RITUALS, rules)
    return replace(work, facility="workshop", takes_components=True, takes_precious=True)


def rituals_a_level(prime_modifier: int) -> int:
    return max(0, prime_modifier)


def library_growth(cost: int, rules: ResearchRules) -> int:
    return share(cost, rules.facilities.library_growth)
