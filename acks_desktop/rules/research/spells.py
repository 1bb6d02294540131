"""The cost, time and throw of spell research (Researching Spells, Libraries)."""

from dataclasses import dataclass, replace

from acks_desktop.core.explain import Line, Unit, tally
from acks_desktop.core.money import gp, share
from acks_desktop.core.numbers import ordinal, signed
from acks_desktop.rules.research.tables import Facility, ResearchRules

RULE = "Researching Spells"


@dataclass(frozen=True, slots=True)
class Researcher:
    level: int  # the effective level (ruling R39)
    int_modifier: int
    library: int
    bonuses: tuple[Line, ...] = ()


@dataclass(frozen=True, slots=True)
class Quote:
    cost: Line
    days: Line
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


def facility_needed(spell_level: int, facility: Facility) -> int:
    return facility.base + facility.a_level * spell_level


def quote_spell(who: Researcher, spell_level: int, is_new: bool, rules: ResearchRules) -> Quote:
    spells, library = rules.spells, rules.library
    needed = facility_needed(spell_level, library)
    harder = Line("A new spell's level", spell_level) if is_new else Line("Half the spell's level", spell_level // 2)
    by_level = Line(
        f"{ordinal(who.level)}-level caster", rules.targets[min(who.level, len(rules.targets) - 1)], Unit.THROW
    )
    target = tally("Target", [by_level, harder], Unit.THROW, key="target", rule=RULE)
    from_library = Line(
        "Library",
        min(max(0, who.library - needed) // library.bonus_step, library.most_bonus),
        why=f"{gp(who.library)}, with +1 for each full {gp(library.bonus_step)} above {gp(needed)}, "
        f"to at most {signed(library.most_bonus)}",
    )
    bonuses = [Line("Intelligence bonus", max(0, who.int_modifier)), from_library, *who.bonuses]
    bonus = tally("Bonus", bonuses, Unit.SIGNED, key="bonus", rule="Magic Research")
    natural = max(target.value - bonus.value, rules.always_fails + 1)
    odds = (
        f"The d{rules.die} must show {natural} or more: a target of {target.text} with a bonus of {bonus.text}. "
        f"A natural {rules.always_fails} or less always fails."
    )
    return Quote(
        Line(
            "Cost",
            spells.cost * spell_level,
            Unit.MONEY,
            f"{gp(spells.cost)} × spell level {spell_level}",
            RULE,
            "cost",
        ),
        Line(
            "Days",
            spells.days * spell_level,
            Unit.PLAIN,
            f"{spells.days} days × spell level {spell_level}",
            RULE,
            "days",
        ),
        target,
        bonus,
        natural,
        Line(
            "Chance", max(0, rules.die + 1 - natural) * 100 // rules.die, Unit.PERCENT, odds, "Magic Research", "chance"
        ),
    )


def unmet_conditions(who: Researcher, spell_level: int, quote: Quote, rules: ResearchRules) -> list[str]:
    needed, from_level = facility_needed(spell_level, rules.library), rules.spells.from_level
    problems = {
        f"Research needs a {ordinal(from_level)}-level caster (Magic Research).": who.level < from_level,
        f"A {ordinal(spell_level)}-level spell needs a library of {gp(needed)}, not {gp(who.library)} (Libraries).": (
            who.library < needed
        ),
        f"The throw cannot succeed: it needs a natural {quote.natural_needed}.": not quote.chance.value,
    }
    return [text for text, applies in problems.items() if applies]


def library_growth(cost: int, rules: ResearchRules) -> int:
    return share(cost, rules.library.growth)


def research_throw(who: Researcher, rules: ResearchRules) -> Line:
    """What the die must show before a project's own difficulty and library."""
    quote = quote_spell(replace(who, library=0), 0, False, rules)
    parts = [quote.target.parts[0], *(Line(part.label, -part.value) for part in quote.bonus.parts)]
    return tally("Research throw", parts, Unit.THROW, rule="Magic Research")
