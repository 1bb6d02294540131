"""Lengths of time. Whatever runs out is counted in rounds, and spoken of as the table would."""

from acks_desktop.core.dice import Cup
from acks_desktop.core.numbers import count
from acks_desktop.rules.rulebook import Rulebook
from acks_desktop.rules.tables.amounts import Duration

_MINUTES_AN_HOUR = 60


def rounds_in(unit: str, book: Rulebook) -> int:
    rules = book.travel.dungeon
    a_day = rules.rounds_a_turn * rules.turns_a_day
    return {
        "round": 1,
        "minute": rules.rounds_a_turn // rules.minutes_a_turn,
        "turn": rules.rounds_a_turn,
        "hour": rules.rounds_a_turn * _MINUTES_AN_HOUR // rules.minutes_a_turn,
        "day": a_day,
        "week": a_day * book.calendar.days_in_week,
        "month": a_day * (book.calendar.days_in_year // len(book.calendar.months)),
    }[unit]


def roll_rounds(duration: Duration, level: int, cup: Cup, book: Rulebook) -> int:
    return max(1, sum(dice.roll(cup) * rounds_in(unit, book) for unit, dice in duration.at(level).items()))


def whole_units(rounds: int, unit: str, book: Rulebook) -> int:
    """Part of one counts as a whole."""
    return -(-rounds // rounds_in(unit, book))


def spoken(rounds: int, book: Rulebook) -> str:
    """Such as “7 rounds”, “3 turns” or “2 days”."""
    unit = next((each for each in ("day", "turn") if rounds >= rounds_in(each, book)), "round")
    return count(whole_units(rounds, unit, book), unit)
