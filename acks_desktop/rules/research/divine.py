"""Divine power, and the congregations that give it (rulings R48 and R49)."""

from collections.abc import Sequence

from acks_desktop.core.dice import Cup
from acks_desktop.core.explain import Line, Unit, tally
from acks_desktop.core.money import GP, gp
from acks_desktop.core.numbers import count, divide_up, figure, signed
from acks_desktop.core.schema import step_at
from acks_desktop.rules.rulebook import Rulebook
from acks_desktop.rules.tables.research import Divine

RULE = "Congregations"


def congregation_power(congregants: int, rules: Divine) -> Line:
    why = f"{gp(rules.power)} for each full {rules.congregants} of {count(congregants, 'congregant')}"
    return Line("The congregation", congregants // rules.congregants * rules.power, Unit.MONEY, why, RULE)


def worship_power(families: int, morale: int, rules: Divine) -> Line:
    rate = step_at(rules.worship, morale)
    why = (
        f"{gp(rate)} for each full {rules.families} of {count(families, 'family', 'families')}, at morale "
        f"{signed(morale)}"
    )
    return Line("The domain's worship", families // rules.families * rate, Unit.MONEY, why, "Domain Worship")


def weekly_power(sources: Sequence[Line], *, same_people: bool) -> Line:
    why = "It comes only while a project that serves the deity is under way, and is lost when that project ends."
    if same_people:
        sources = [max(sources, key=lambda line: line.value)]
        why += " The congregants are among the domain's people, so only the greater source counts."
    return tally("Power a week", sources, Unit.MONEY, why=why, rule="Divine Power")


def daily_charity(spells_per_day: Sequence[int], book: Rulebook) -> int:
    """What all of a day's spells would cost from a hired caster."""
    kinds = (book.hirelings.kinds.get(f"divine_caster_{level}") for level in range(1, len(spells_per_day) + 1))
    return sum(number * (kind.fee or 0) for number, kind in zip(spells_per_day, kinds, strict=True) if kind)


def proselytizing(daily: int, days: int, missionaries: int, works: int, rules: Divine) -> Line:
    parts = [
        Line("Spells cast in charity", daily * days, Unit.MONEY, f"{gp(daily)} a day for {count(days, 'day')}"),
        Line("Missionaries", missionaries, Unit.MONEY),
        Line("This month's buildings and good works", works, Unit.MONEY),
    ]
    why = (
        f"Each full {gp(rules.works_step)} wins 1d{rules.die} congregants, plus the Charisma bonus, as the "
        "month closes."
    )
    return tally("Proselytizing", parts, Unit.MONEY, why=why, rule=RULE)


def convert_dice(value: int, rules: Divine) -> int:
    return value // rules.works_step


def converts(value: int, charisma: int, cup: Cup, rules: Divine) -> int:
    return sum(max(0, cup.roll(rules.die) + charisma) for _ in range(convert_dice(value, rules)))


def upkeep(congregants: int, rules: Divine) -> Line:
    why = (
        f"{gp(rules.upkeep)} for each of {count(congregants, 'congregant')}. Unpaid, 1d{rules.die} leave for each "
        f"{figure(rules.losses_step)} or part of it, and the highest face is rolled again and added."
    )
    return Line("Upkeep a month", congregants * rules.upkeep, Unit.MONEY, why, RULE)


def lapsed(congregants: int, cup: Cup, rules: Divine) -> int:
    """How many leave in a month without upkeep."""
    lost = 0
    dice = divide_up(congregants, rules.losses_step)
    while dice:
        face = cup.roll(rules.die)
        lost = lost + face
        dice = dice - (face < rules.die)
    return min(lost, congregants)


def sacrifice_power(victim_xp: int, successes: int, *, unwilling_chaotic: bool) -> int:
    return 0 if unwilling_chaotic else victim_xp * successes * GP
