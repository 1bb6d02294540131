"""A syndicate's size and wages, its underbosses, and a change in its management."""

from collections import Counter
from collections.abc import Iterable

from acks_desktop.core.explain import Line, Unit, tally
from acks_desktop.core.money import WHOLE, gp
from acks_desktop.core.numbers import figure
from acks_desktop.rules.guilds.trials import proficiency_among
from acks_desktop.rules.roster.influences import Influences
from acks_desktop.rules.rulebook import Rulebook
from acks_desktop.rules.tables.guilds import GuildRules

TAKEOVER_RESULTS = {
    "attack": "attack at once",
    "betray": "mean to betray",
    "hesitate": "hesitate",
    "accept": "accept",
    "elan": "accept with élan",
}


def member_limit(market_class: int, hideout: int, book: Rulebook) -> Line:
    """The lower of what the market sustains and what the hideout holds (ruling R53)."""
    rules = book.guilds
    steps = list(zip(rules.hideouts, rules.most_members, strict=True))
    sustained = rules.most_members[market_class - 1]
    held = max((members for value, members in steps if hideout >= value), default=0)
    why = (
        f"A class {book.markets.classes[market_class - 1]} market sustains {figure(sustained)}, and a hideout of "
        f"{gp(hideout)} holds {figure(held)}."
    )
    if held < sustained:
        value, members = min(step for step in steps if step[1] > held)
        why += f" One of {gp(value)} would hold {figure(members)}."
    return Line("Most members", min(sustained, held), Unit.PLAIN, why, "Hideout Size and Cost")


def usual_wage(class_key: str, level: int, book: Rulebook) -> int:
    """A ruffian's where the book lists one of that class and level, and otherwise a henchman's (ruling R53)."""
    for kind, ruffian in book.guilds.ruffians.items():
        if (ruffian.class_key, ruffian.level) == (class_key, level):
            return next(iter(book.hirelings.kinds[kind].wages.values()))
    return book.hirelings.henchman_wages[level]


def table_income(level: int, rules: GuildRules) -> int | None:
    """Net of wages and legal costs. None for those who are always rolled (ruling R51)."""
    return rules.income[level] if level < len(rules.income) else None


def latitude(controlled: int, rules: GuildRules) -> int:
    """How many of those whom an underboss controls the boss may order about (ruling R60)."""
    return controlled * rules.control // WHOLE


def controlled_members(own: int, under: Iterable[int], rules: GuildRules) -> int:
    return own + sum(latitude(controlled, rules) for controlled in under)


def loyalty_penalty(ordered: int, controlled: int, rules: GuildRules) -> int | None:
    """None while the underboss has no cause to roll."""
    excess = ordered * WHOLE - controlled * rules.control
    return -(excess // (max(1, controlled) * rules.control_step)) if excess > 0 else None


def takeover_modifier(who: Influences, old_level: int, old_charisma: int, other: int) -> Line:
    """`old_charisma` is the last boss's modifier, which counts only if it is a bonus."""
    rules = who.book.guilds.takeover
    parts = [
        who.ability_line("cha"),
        *proficiency_among(who, rules.sways),
        Line(f"Level {who.build.level} against {old_level}", who.build.level - old_level),
        Line("The last boss's Charisma", -max(0, old_charisma)),
        Line("Reputation and gifts", other),
    ]
    return tally("Modifier", parts, Unit.SIGNED, why=f"Added to {rules.roll}.", rule="Change in Management")


def waverers_betray(results: Counter[str]) -> bool:
    """A tie leaves them loyal (ruling R60)."""
    return results["attack"] + results["betray"] > results["accept"] + results["elan"]
