"""The throw, the odds and the take of each hijink (Hijinks, Getting Caught)."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple

from acks_desktop.core.dice import Cup
from acks_desktop.core.errors import Refusal
from acks_desktop.core.explain import Line, Unit, tally
from acks_desktop.core.money import GP, WHOLE, gp, percent, share
from acks_desktop.core.numbers import count, figure
from acks_desktop.core.odds import average
from acks_desktop.core.schema import step_at
from acks_desktop.rules.markets.merchandise import average_price, roll_ware
from acks_desktop.rules.roster.build import ABILITIES, Build
from acks_desktop.rules.roster.influences import Influences, easing
from acks_desktop.rules.roster.throws import throws
from acks_desktop.rules.rulebook import Rulebook
from acks_desktop.rules.tables.effects import Effect
from acks_desktop.rules.tables.guilds import Hijink

DIE = 20
CHARGE_DIE = 6
_AVERAGE_SCORE = 10


class Order(NamedTuple):
    hijink: str
    extra: int = 0  # steps of extra loads, at -1 each
    goods: str = ""  # the ware to steal, if it is chosen
    victim_level: int | None = None  # None for whoever the next client names
    victim: str = ""  # named, for the boss's own reasons, so that there is no bounty


class Job(NamedTuple):
    """How one member's month went."""

    die: int
    success: bool = False
    take: int = 0
    hoard: int = 0
    words: str = ""
    charge: str = ""  # if caught


@dataclass(frozen=True, slots=True)
class HijinkQuote:
    throw: Line
    success: float
    caught: float
    take: Line  # expected of one member; for treasure-hunting, the hoards that the maps lead to
    is_cash: bool


def ordinary(class_key: str, level: int, marks: Iterable[str], book: Rulebook) -> Influences:
    """A member who is not on the roster: average scores, no proficiencies, and what the courts have left."""
    penalties = [book.guilds.court.penalties[mark] for mark in marks]
    conditions = tuple(
        (each.mark, tuple(Effect(target=target, amount=amount) for target, amount in each.effects.items()))
        for each in penalties
    )
    return Influences(Build(class_key, level, dict.fromkeys(ABILITIES, _AVERAGE_SCORE), conditions=conditions), book)


def out_of_armor(build: Build, book: Rulebook) -> Influences:
    """Nobody goes on a hijink in plate."""
    gear = tuple(each for each in build.gear if not (each.listed and (each.listed.armor or each.listed.shield)))
    return Influences(replace(build, gear=gear), book)


def barred(hijink: Hijink, class_key: str, book: Rulebook) -> str:
    """Why the book keeps a class from a hijink, or nothing."""
    if not hijink.classes or class_key in hijink.classes:
        return ""
    names = ", ".join(book.classes[key].name for key in hijink.classes)
    return f"{hijink.name} is only for: {names} (Hijinks)."


def against_domain(name: str, morale: int, race: str, book: Rulebook) -> list[Line]:
    """Ruling R54."""
    level = book.domains.morale.levels[morale]
    return [
        Line(f"{name} is {level.name.lower()}", level.hijinks),
        Line(f"{name} is elven", book.guilds.against_elves if race == "elf" else 0),
    ]


def hijink_throw(who: Influences, order: Order, hindrances: Iterable[Line] = ()) -> Line:
    """The d20 that is needed, before any penalty for a victim who is not yet known."""
    hijink = who.book.guilds.hijinks[order.hijink]
    level = who.build.level
    skill = throws(who).get(hijink.skill)
    if skill is None:
        needed = who.book.powers.thief_skills[hijink.skill].name
        raise Refusal(
            f"{hijink.name} takes the skill {needed}, which this {who.kind.name.lower()} lacks.", field="hijink"
        )
    bonuses = [*who.lines(f"throw.{order.hijink}"), *hindrances]
    if hijink.loads:
        bonuses.append(Line(count(order.extra * hijink.extra_loads, "extra load"), -order.extra))
        bonuses.append(Line("Chosen merchandise", hijink.chosen_goods if order.goods else 0))
    if hijink.bounty and order.victim_level is not None:
        bonuses.append(Line(f"A victim of level {order.victim_level}", min(0, level - order.victim_level)))
    base = Line(skill.label, skill.value, Unit.THROW, "; ".join(f"{each.label} {each.text}" for each in skill.parts))
    return tally(f"{hijink.name} throw", [base, *easing(bonuses)], Unit.THROW, rule=hijink.name)


def outcome(die: int, target: int, book: Rulebook) -> tuple[bool, bool]:
    """Whether it succeeds, and whether the member is caught (ruling R54)."""
    return die > 1 and die >= target, die == 1 or target - die >= book.guilds.caught_by


def _victims(hijink: Hijink, order: Order, level: int) -> list[tuple[int, int]]:
    """The equally likely levels of the victim, each with what it adds to the throw."""
    if not hijink.bounty or order.victim_level is not None:
        return [(order.victim_level or 0, 0)]
    return [(max(0, level + apart), max(0, apart)) for apart in hijink.victims]


def _bounty(hijink: Hijink, order: Order, victim_level: int) -> int:
    return 0 if order.victim else hijink.bounty * victim_level or hijink.bounty * hijink.least_bounty // WHOLE


def _loads(hijink: Hijink, order: Order, level: int) -> int:
    return hijink.loads * max(1, level) + hijink.extra_loads * order.extra


def _average_take(hijink: Hijink, order: Order, level: int, book: Rulebook) -> tuple[float, str]:
    if hijink.pays:
        return average(hijink.pays) * GP * max(1, level), f"{hijink.pays} gp × {max(1, level)} for level"
    chosen = order.goods if hijink.chosen_goods else ""
    loads = _loads(hijink, order, level)
    price = book.trade.wares[chosen].price if chosen else average_price(book.trade)
    words = f"{percent(hijink.cut)} of {count(loads, 'load')} at {gp(round(price))}" + (
        " on average" if not chosen else ""
    )
    return loads * price * hijink.cut / WHOLE, words


def _finds_a_map(hijink: Hijink, book: Rulebook) -> bool:
    return bool(hijink.hoard_a_mile) and not book.rulings.treasure_hunting_pays  # ruling R56


def quote(throw: Line, order: Order, level: int, book: Rulebook) -> HijinkQuote:
    hijink = book.guilds.hijinks[order.hijink]
    victims = _victims(hijink, order, level)
    cases = [
        (victim, *outcome(die, throw.value + harder, book)) for victim, harder in victims for die in range(1, DIE + 1)
    ]
    success, caught = (sum(case[place] for case in cases) / len(cases) for place in (1, 2))
    if hijink.bounty:
        take = sum(_bounty(hijink, order, victim) for victim, won, _ in cases if won) / len(cases)
        levels = ", ".join(str(victim) for victim, _ in victims)
        words = "no bounty" if order.victim else f"{gp(hijink.bounty)} for each level of a victim of level {levels}"
    else:
        each, words = _average_take(hijink, order, level, book)
        take = each * success
    why = f"A {figure(success * 100)}% chance of {words}."
    label = "Expected hoard" if _finds_a_map(hijink, book) else "Expected take"
    return HijinkQuote(
        throw, success, caught, Line(label, round(take), Unit.MONEY, why, hijink.name), not _finds_a_map(hijink, book)
    )


def perpetrate(die: int, target: int, order: Order, level: int, cup: Cup, book: Rulebook) -> Job:
    """The cup gives the victim, if one is needed, and then the take or the charge. Level 0 pays as 1 (ruling R55)."""
    hijink = book.guilds.hijinks[order.hijink]
    victim = order.victim_level or 0
    if hijink.bounty and order.victim_level is None:
        victim, harder = _victims(hijink, order, level)[cup.roll(len(hijink.victims)) - 1]
        target += harder
    success, caught = outcome(die, target, book)
    if caught:
        return Job(die, charge=step_at(hijink.charges, cup.roll(CHARGE_DIE)))
    if not success:
        return Job(die)
    if hijink.bounty:
        return Job(die, True, _bounty(hijink, order, victim), words=order.victim or f"a victim of level {victim}")
    if hijink.pays:
        first = len(cup.faces)
        amount = hijink.pays.roll(cup) * GP * max(1, level)
        words = f"{hijink.pays}: {cup.shown(first)}"
        return (
            Job(die, success=True, take=0, hoard=amount, words=words)
            if _finds_a_map(hijink, book)
            else Job(die, True, amount, words=words)
        )
    ware = book.trade.wares[order.goods] if order.goods and hijink.chosen_goods else roll_ware(cup, book.trade)
    loads = _loads(hijink, order, level)
    return Job(die, True, share(loads * ware.price, hijink.cut), words=f"{loads} × {ware.name}")


def hoard_miles(hoard: int, hijink: Hijink) -> int:
    gold, miles = hijink.hoard_a_mile or (1, 0)
    return hoard * miles // (gold * GP)


def member_xp(take: int, book: Rulebook) -> int:
    """Ruling R59."""
    return take * book.guilds.member_xp // (WHOLE * GP)
