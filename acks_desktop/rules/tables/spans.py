"""A length of time in a rule table."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import PlainValidator

from acks_desktop.core.dice import Cup, Expression, parse_dice
from acks_desktop.core.numbers import count


@dataclass(frozen=True, slots=True)
class Span:
    """A length of time, written `1d10 turns` or `instant`."""

    text: str
    dice: Expression | None
    unit: str

    def roll(self, cup: Cup) -> int:
        return self.dice.roll(cup) if self.dice else 0

    def show(self, length: int) -> str:
        return count(length, self.unit)


def _span(text: str) -> Span:
    dice, _, unit = text.partition(" ")
    return Span(text, parse_dice(dice) if unit else None, unit.removesuffix("s"))


Time = Annotated[Span, PlainValidator(_span)]
