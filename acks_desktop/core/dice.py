"""Keyed dice, and dice expressions.

Each die is a hash of (seed, day, purpose, subject, index). With a single random stream, one physical roll or one new
domain would shift every later result.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import blake2b
from struct import Struct
from typing import TypeVar

from acks_desktop.core.errors import Refusal
from acks_desktop.core.numbers import plain_signs

T = TypeVar("T")

MOST_DICE = 10_000
MOST_SIDES = 10_000
_LARGEST_NUMBER = 10**9
_BLOCK = 16
_unpack_block = Struct(f"<{_BLOCK}I").unpack


def dice_key(seed: int, day: int, purpose: str, subject: int | str) -> bytes:
    return f"{seed}/{day}/{purpose}/{subject}".encode()


class Cup:
    """The dice of one roll, in order. Faces that are given, such as the judge's real dice, are used first."""

    __slots__ = ("_block", "_given", "_key", "faces", "sides")

    def __init__(self, key: bytes = b"", given: Sequence[int] = ()) -> None:
        self._key = key
        self._given = given
        self._block: tuple[int, ...] = ()
        self.faces: list[int] = []
        self.sides: list[int] = []

    def roll(self, sides: int) -> int:
        index = len(self.faces)
        if index < len(self._given):
            face = self._given[index]
            if not 1 <= face <= sides:
                raise Refusal(f"A d{sides} cannot show {face}.")
        else:
            if not self._block or not index % _BLOCK:
                self._block = _unpack_block(blake2b(b"%b#%d" % (self._key, index // _BLOCK)).digest())
            face = self._block[index % _BLOCK] % sides + 1
        self.faces.append(face)
        self.sides.append(sides)
        return face

    def total(self, number: int, sides: int) -> int:
        total = 0
        for _ in range(number):
            total += self.roll(sides)
        return total

    def choose(self, options: Sequence[T]) -> T:
        """One of them, evenly. No die is rolled where there is no choice."""
        return options[self.roll(len(options)) - 1 if len(options) > 1 else 0]

    def sample(self, options: Sequence[T], number: int) -> list[T]:
        """So many different ones, or all."""
        left = list(options)
        return [left.pop(self.choose(range(len(left)))) for _ in range(min(number, len(left)))]

    @property
    def typed(self) -> bool:
        """Whether any face came from the judge."""
        return bool(self._given)


@dataclass(frozen=True, slots=True)
class Expression:
    """Dice such as `3d6+1`, `2d6+1d4-2`, `d%`, `3d6x10` or `(1d4+1)x10`. A multiplier applies to the whole sum."""

    text: str
    dice: tuple[tuple[int, int], ...]  # (number, sides); a negative number is subtracted
    bonus: int
    times: int

    def roll(self, cup: Cup) -> int:
        rolled = sum(cup.total(abs(number), sides) * (1 if number > 0 else -1) for number, sides in self.dice)
        return (rolled + self.bonus) * self.times

    @property
    def number(self) -> int:
        """Of dice."""
        return sum(abs(number) for number, _ in self.dice)

    def plus(self, bonus: int) -> "Expression":
        terms = "".join(f"{number:+}d{sides}" for number, sides in self.dice)
        total = f"{terms}{self.bonus + bonus:+}".removeprefix("+")
        return parse_dice(total if self.times == 1 else f"({total})x{self.times}")

    @property
    def lowest(self) -> int:
        return (sum(number if number > 0 else number * sides for number, sides in self.dice) + self.bonus) * self.times

    @property
    def highest(self) -> int:
        return (sum(number * sides if number > 0 else number for number, sides in self.dice) + self.bonus) * self.times

    def __str__(self) -> str:
        return self.text


_TERM = r"(?:\d*d(?:\d+|%)|\d+)"
_SUM = rf"[+-]?{_TERM}(?:[+-]{_TERM})*"
_EXPRESSION = re.compile(rf"(?:({_SUM})|\(({_SUM})\))(?:[x*×](\d+))?", re.ASCII)


def parse_dice(text: str) -> Expression:
    typed = re.sub(r"\s*([-+x*×()d])\s*", r"\1", plain_signs(text).lower())
    match = _EXPRESSION.fullmatch(typed) if len(typed) <= 200 else None
    if not match:
        raise Refusal(f"“{text.strip()[:60]}” is not a dice roll. Try 3d6, 1d20+2 or 3d6x10.")
    dice = []
    bonus = 0
    for sign, term in re.findall(rf"([+-]?)({_TERM})", match[1] or match[2]):
        number, is_die, sides = term.partition("d")
        if is_die:
            dice.append((int(sign + (number or "1")), 100 if sides == "%" else int(sides)))
        else:
            bonus += int(sign + number)
    times = int(match[3] or 1)
    if sum(abs(number) for number, _ in dice) > MOST_DICE:
        raise Refusal(f"That is too many dice: one roll takes at most {MOST_DICE:,}.")
    if any(number == 0 for number, _ in dice):
        raise Refusal("A roll needs at least one die.")
    if any(not 1 <= sides <= MOST_SIDES for _, sides in dice):
        raise Refusal(f"A die has from 1 to {MOST_SIDES:,} sides.")
    if max(abs(bonus), times) > _LARGEST_NUMBER:
        raise Refusal(f"A modifier can be at most {_LARGEST_NUMBER:,}.")
    return Expression(typed, tuple(dice), bonus, times)


def parse_faces(text: str) -> list[int]:
    """Read the faces of real dice, such as `4, 5, 2`."""
    words = [word for word in re.split(r"[\s,;]+", text.strip()) if word]
    if not all(re.fullmatch(r"\d{1,5}", word, re.ASCII) for word in words):
        raise Refusal(f"“{text.strip()}” is not a list of dice. Type each face, such as 4, 5, 2.")
    return [int(word) for word in words]


def show_faces(faces: Sequence[int], most: int = 60) -> str:
    shown = ", ".join(map(str, faces[:most]))
    return shown if len(faces) <= most else f"{shown} and {len(faces) - most:,} more"
