"""The magic research throw (Magic Research, Libraries, Workshops, Precious Materials)."""

from dataclasses import dataclass, replace
from math import prod

from acks_desktop.core.explain import Line, Unit, tally
from acks_desktop.core.money import gp
from acks_desktop.core.numbers import ordinal, signed
from acks_desktop.rules.research.work import Trial, Work
from acks_desktop.rules.tables.research import ResearchRules

RULE = "Magic Research"


@dataclass(frozen=True, slots=True)
class Researcher:
    level: int  # the effective level (ruling R39)
    int_modifier: int
    facility: int = 0  # the value of the library or the like that this work is done in
    bonuses: tuple[Line, ...] = ()


@dataclass(frozen=True, slots=True)
class Odds:
    name: str
    target: Line
    bonus: Line
    natural_needed: int
    chance: Line

    def succeeds(self, face: int) -> bool:
        return face >= self.natural_needed

    def summary(self, label: str) -> Line:
        """The chance, with everything that goes into the throw."""
        parts = [replace(part, label=f"Target: {part.label}") for part in self.target.parts]
        parts += [replace(part, label=f"Bonus: {part.label}") for part in self.bonus.parts]
        return replace(self.chance, label=label, parts=tuple(parts))


@dataclass(frozen=True, slots=True)
class Quote:
    work: Work
    throws: tuple[Odds, ...]  # one for each of the work's trials

    @property
    def hardest(self) -> Odds:
        return max(self.throws, key=lambda odds: (odds.natural_needed, odds.target.value))

    def chance(self, label: str = "Chance") -> Line:
        """That every throw succeeds."""
        if len(self.throws) == 1:
            return self.throws[0].summary(label)
        parts = tuple(
            replace(odds.chance, label=odds.name, why=f"{odds.target.text} with a bonus of {odds.bonus.text}")
            for odds in self.throws
        )
        percent = round(100 * prod(part.value / 100 for part in parts))
        why = "That every throw succeeds. Each effect has its own, and one that fails loses only that effect."
        return Line(label, percent, Unit.PERCENT, why, "Magic Research Throw", "chance", parts)


def odds_for(who: Researcher, name: str, harder: list[Line], helps: list[Line], rules: ResearchRules) -> Odds:
    """An Intelligence penalty does not count, and no throw succeeds by itself (ruling R39)."""
    by_level = rules.targets[min(who.level, len(rules.targets) - 1)]
    parts = [Line(f"{ordinal(who.level)}-level caster", by_level, Unit.THROW), *harder]
    target = tally("Target", parts, Unit.THROW, key="target", rule=RULE)
    bonuses = [Line("Intelligence bonus", max(0, who.int_modifier)), *helps, *who.bonuses]
    bonus = tally("Bonus", bonuses, Unit.SIGNED, key="bonus", rule=RULE)
    natural = max(target.value - bonus.value, rules.always_fails + 1)
    why = (
        f"The d{rules.die} must show {natural} or more: a target of {target.text} with a bonus of {bonus.text}. "
        f"A natural {rules.always_fails} or less always fails."
    )
    percent = max(0, rules.die + 1 - natural) * 100 // rules.die
    return Odds(name, target, bonus, natural, Line("Chance", percent, Unit.PERCENT, why, RULE, "chance"))


def _facility_bonus(work: Work, trial: Trial, value: int, rules: ResearchRules) -> Line:
    """Ruling R40."""
    step = rules.facilities.bonus_step
    most = rules.facilities.most_bonus
    bonus = max(0, value - trial.facility) // step
    why = f"{gp(value)}, with +1 for each full {gp(step)} above {gp(trial.facility)}"
    if work.caps_facility:
        bonus = min(bonus, most)
        why = f"{why}, to at most {signed(most)}"
    return Line(work.facility.title(), bonus, why=why)


def _precious_bonus(work: Work, precious: int, rules: ResearchRules) -> Line:
    counted = min(precious, work.cost.value) if work.takes_precious else 0
    why = f"+1 for each full {gp(rules.precious_step)} of {gp(counted)}"
    return Line("Precious materials", counted // rules.precious_step, why=why)


def quote(work: Work, who: Researcher, rules: ResearchRules, precious: int = 0) -> Quote:
    rich = _precious_bonus(work, precious, rules)
    throws = (
        odds_for(who, trial.name, [trial.harder], [_facility_bonus(work, trial, who.facility, rules), rich], rules)
        for trial in work.trials
    )
    return Quote(work, tuple(throws))


def research_throw(who: Researcher, rules: ResearchRules) -> Line:
    """What the die must show before a project's own difficulty and facilities."""
    odds = odds_for(who, "", [], [], rules)
    parts = [odds.target.parts[0], *(Line(part.label, -part.value) for part in odds.bonus.parts)]
    return tally("Research throw", parts, Unit.THROW, rule=RULE)
