"""Numbers and lengths of time that follow a caster's level, written as the book says them.

Terms are joined by “plus”: `2d6 plus 1 per level`, `6 turns plus 1 turn per level`, `1 per 5 levels rounded up`,
`12 per level above 7`, `1 per 3 levels at most 4`, `1 plus 2 from level 6`.
"""

import re
from collections import Counter
from dataclasses import dataclass
from typing import Annotated

from acks_desktop.core.dice import Cup, Expression, parse_dice
from acks_desktop.core.errors import Refusal
from acks_desktop.core.numbers import plain_signs
from acks_desktop.core.schema import Written

HIGHEST_LEVEL = 99
UNITS = ("round", "minute", "turn", "hour", "day", "week", "month")
_MOST_TERMS = 5
_TERM = re.compile(
    rf"(?P<dice>[-+x*×()%d\d ]+?)(?: (?P<unit>{'|'.join(UNITS)})s?)?"
    r"(?:(?P<per> per(?: (?P<every>[1-9]\d?))? levels?)(?: above (?P<above>\d\d?))?(?P<up> rounded up)?"
    r"(?: at most (?P<most>\d{1,3}))?| from level (?P<start>\d\d?))?",
    re.ASCII,
)


@dataclass(frozen=True, slots=True)
class Term:
    dice: Expression
    unit: str = ""
    every: int = 0  # levels; 0 if it counts once
    above: int = 0
    rounds_up: bool = False
    most: int = HIGHEST_LEVEL

    def times(self, level: int) -> int:
        if not self.every:
            return 1
        levels = max(0, min(level, HIGHEST_LEVEL) - self.above)
        return min(self.most, (levels + (self.every - 1 if self.rounds_up else 0)) // self.every)


@dataclass(frozen=True, slots=True)
class Amount:
    text: str
    terms: tuple[Term, ...]

    def at(self, level: int) -> Expression:
        return _summed(self.terms, level)

    def roll(self, level: int, cup: Cup) -> int:
        return self.at(level).roll(cup)

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True, slots=True)
class Duration:
    text: str
    terms: tuple[Term, ...]

    def at(self, level: int) -> dict[str, Expression]:
        """The dice of each unit, the longest unit first."""
        units = [unit for unit in reversed(UNITS) if any(term.unit == unit for term in self.terms)]
        return {unit: _summed(tuple(term for term in self.terms if term.unit == unit), level) for unit in units}

    def shown(self, level: int) -> str:
        return " and ".join(f"{dice} {unit}{'' if str(dice) == '1' else 's'}" for unit, dice in self.at(level).items())

    def __str__(self) -> str:
        return self.text


def _summed(terms: tuple[Term, ...], level: int) -> Expression:
    if len(terms) == 1 and terms[0].times(level) == 1:
        return terms[0].dice
    dice = Counter[int]()
    bonus = 0
    for term in terms:
        times = term.times(level)
        bonus += term.dice.bonus * times
        for number, sides in term.dice.dice:
            dice[sides] += number * times
    text = "".join(f"{number:+}d{sides}" for sides, number in dice.items() if number)
    return parse_dice((text + (f"{bonus:+}" if bonus or not text else "")).removeprefix("+"))


def _terms(text: str, example: str) -> tuple[Term, ...]:
    words = " ".join(plain_signs(text).lower().replace(",", " ").split())
    parts = words.split(" plus ") if len(words) <= 200 else []
    matches = [match for match in map(_TERM.fullmatch, parts) if match]
    if not parts or len(matches) < len(parts) or len(parts) > _MOST_TERMS:
        raise Refusal(f"“{text.strip()[:60]}” cannot be worked out. Try {example}.")
    terms = tuple(map(_term, matches))
    if any(term.dice.times > 1 for term in terms) and (len(terms) > 1 or terms[0].every):
        raise Refusal(f"In “{text.strip()[:60]}”, dice that are multiplied must stand alone.")
    _summed(terms, HIGHEST_LEVEL)  # which refuses too many dice
    return terms


def _term(match: re.Match[str]) -> Term:
    dice = parse_dice(match["dice"])
    unit = match["unit"] or ""
    if match["start"]:
        return Term(dice, unit, every=1, above=int(match["start"]) - 1, most=1)
    return Term(
        dice,
        unit,
        every=int(match["every"] or 1) if match["per"] else 0,
        above=int(match["above"] or 0),
        rounds_up=bool(match["up"]),
        most=int(match["most"] or HIGHEST_LEVEL),
    )


def parse_amount(text: str) -> Amount:
    example = "7, 1d6 per level, or 2d6 plus 1 per level"
    terms = _terms(text, example)
    if any(term.unit for term in terms):
        raise Refusal(f"“{text.strip()[:60]}” is a length of time, and a number is wanted. Try {example}.")
    return Amount(text.strip(), terms)


def parse_duration(text: str) -> Duration:
    example = "3 turns, 2d4 rounds, or 6 turns plus 1 turn per level"
    terms = _terms(text, example)
    if not all(term.unit for term in terms):
        raise Refusal(f"“{text.strip()[:60]}” needs its unit of time. Try {example}.")
    return Duration(text.strip(), terms)


def _parse_delay(text: str) -> Duration:
    """A single word, such as “instant”, is no time at all."""
    return Duration(text, ()) if text.isalpha() else parse_duration(text)


def duration_in(text: str) -> Duration | None:
    """Of a spell's heading, which may say something else, such as “permanent”."""
    try:
        return parse_duration(text)
    except Refusal:
        return None


WrittenAmount = Annotated[Amount, Written(parse_amount)]
WrittenDuration = Annotated[Duration, Written(parse_duration)]
WrittenDelay = Annotated[Duration, Written(_parse_delay)]
