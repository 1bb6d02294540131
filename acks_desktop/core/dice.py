"""Keyed dice, and dice expressions.

Each die is a hash of (seed, day, purpose, subject, index). With a single random stream, one physical roll or one new
domain would shift every later result.
"""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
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


class Total(int):
    """A real roll that is surely a total, since it was typed as `=5`."""

    def __str__(self) -> str:
        return f"={int(self)}"


class Hand:
    """The judge's real dice, in the order that they are rolled. A refusal names the `field` that they were typed in.

    Where several dice are added up, the next numbers are their faces if they can be, and else the next is their total.
    """

    __slots__ = ("_field", "_numbers", "_taken")

    def __init__(self, numbers: Sequence[int] = (), field: str = "real") -> None:
        self._numbers = numbers
        self._field = field
        self._taken = 0

    def __bool__(self) -> bool:
        return self._taken < len(self._numbers)

    @property
    def left(self) -> Sequence[int]:
        return self._numbers[self._taken :]

    def take_all(self) -> Sequence[int]:
        left = self.left
        self._taken = len(self._numbers)
        return left

    def has_faces_of(self, dice: Sequence[int]) -> bool:
        faces = self._numbers[self._taken : self._taken + len(dice)]
        return len(faces) == len(dice) and all(
            1 <= face <= sides and not isinstance(face, Total) for face, sides in zip(faces, dice, strict=True)
        )

    def take_face(self, sides: int) -> int:
        face = int(self._numbers[self._taken])
        if not 1 <= face <= sides:
            raise Refusal(f"A d{sides} cannot show {face}.", field=self._field)
        self._taken += 1
        return face

    def take_sum(self, dice: Sequence[int]) -> list[int]:
        """A face for each of the dice, which are given by their sides. A total is spread evenly over them."""
        if len(dice) < 2 or self.has_faces_of(dice):
            return [self.take_face(sides) for sides in dice]
        total = int(self._numbers[self._taken])
        if not len(dice) <= total <= sum(dice):
            wanted = f"their total, from {len(dice):,} to {sum(dice):,}, or all {len(dice):,} faces"
            raise Refusal(f"{name_dice(dice)} cannot come to {total}. Type {wanted}.", field=self._field)
        self._taken += 1
        faces = [0] * len(dice)
        for done, place in enumerate(sorted(range(len(dice)), key=dice.__getitem__)):
            faces[place] = min(dice[place], total // (len(dice) - done))
            total -= faces[place]
        return faces


class Cup:
    """The dice of one roll, in order. The judge's real dice are used first, and the rest are rolled."""

    __slots__ = ("_block", "_key", "_last_sum", "_totals", "doubt", "faces", "hand", "real", "sides")

    def __init__(self, key: bytes = b"", given: Sequence[int] | Hand = ()) -> None:
        self._key = key
        self._block: tuple[int, ...] = ()
        self._totals: dict[int, int] = {}  # the dice of each real total, by the place of its first
        self._last_sum: Sequence[int] = ()  # dice whose real faces could have been meant as totals
        self.hand = given if isinstance(given, Hand) else Hand(given) if given else None
        self.real = 0  # how many of the faces came from the judge
        self.doubt = ""  # of how those were read
        self.faces: list[int] = []
        self.sides: list[int] = []

    def roll(self, sides: int) -> int:
        if self.hand:
            face = self.hand.take_face(sides)
            self.real += 1
        else:
            index = len(self.faces)
            if not self._block or not index % _BLOCK:
                self._block = _unpack_block(blake2b(b"%b#%d" % (self._key, index // _BLOCK)).digest())
            face = self._block[index % _BLOCK] % sides + 1
        self.faces.append(face)
        self.sides.append(sides)
        return face

    def total(self, number: int, sides: int) -> int:
        return self.add_up([sides] * number)

    def add_up(self, dice: Sequence[int]) -> int:
        """The total of some dice, which are given by their sides."""
        if not self.hand or len(dice) < 2:
            if self._last_sum and self._last_sum == dice and self.real == len(self.faces):
                last = self.faces[-len(dice) :]
                self.doubt = (
                    f"{show_faces(last)} were read as one roll of {name_dice(dice)}. Type ={last[0]} for a total."
                )
            return sum(map(self.roll, dice))
        are_faces = self.hand.has_faces_of(dice)
        faces = self.hand.take_sum(dice)
        self._last_sum = dice if are_faces and min(faces) >= len(dice) else ()
        if not are_faces:
            self._totals[len(self.faces)] = len(dice)
        self.real += len(dice)
        self.faces += faces
        self.sides += dice
        return sum(faces)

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
        return self.real > 0

    def shown(self, start: int = 0, most: int = 60) -> str:
        """The faces from that place on, with a real total as it was given."""
        shown: list[object] = []
        place = start
        while place < len(self.faces):
            end = place + self._totals.get(place, 1)
            total = sum(self.faces[place:end])
            shown.append(f"{total} on {name_dice(self.sides[place:end])}" if place in self._totals else total)
            place = end
        return show_faces(shown, most)

    @property
    def account(self) -> str:
        return f"{'Real dice' if self.typed else 'Dice'}: {self.shown(most=200)}"


@dataclass(frozen=True, slots=True)
class Expression:
    """Dice such as `3d6+1`, `2d6+1d4-2`, `d%`, `3d6x10` or `(1d4+1)x10`. A multiplier applies to the whole sum."""

    text: str
    dice: tuple[tuple[int, int], ...]  # (number, sides); a negative number is subtracted
    bonus: int
    times: int

    def roll(self, cup: Cup) -> int:
        if cup.hand and all(number > 0 for number, _ in self.dice):
            rolled = cup.add_up([sides for number, sides in self.dice for _ in range(number)])
        else:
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


@lru_cache(2000)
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
    """Read real dice, such as `4, 5, 2`, `9` or `=5 =6`."""
    words = [word for word in re.split(r"[\s,;]+", re.sub(r"=\s*", " =", text)) if word]
    if not all(re.fullmatch(r"=?\d{1,5}", word, re.ASCII) for word in words):
        raise Refusal(f"“{text.strip()}” is not a list of dice. Type each face, such as 4, 5, 2, or their total.")
    return [Total(word[1:]) if word.startswith("=") else int(word) for word in words]


def name_dice(dice: Sequence[int]) -> str:
    """Such as `2d6+1d4`, from the sides of each."""
    return "+".join(f"{number}d{sides}" for sides, number in Counter(dice).items())


def show_faces(faces: Sequence[object], most: int = 60) -> str:
    shown = ", ".join(map(str, faces[:most]))
    return shown if len(faces) <= most else f"{shown} and {len(faces) - most:,} more"
