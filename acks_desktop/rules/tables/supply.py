"""How many of something there are: `15`, `3d8`, or `1d2 (50%)`."""

import re
from dataclasses import dataclass
from typing import Annotated

from pydantic import PlainSerializer, PlainValidator

from acks_desktop.core.dice import Cup, Expression, parse_dice
from acks_desktop.core.errors import Refusal


@dataclass(frozen=True, slots=True)
class Amount:
    number: Expression
    chance: int = 100  # percent

    @property
    def certain(self) -> int | None:
        """The number, if it needs no dice."""
        return None if self.number.dice or self.chance < 100 else self.number.bonus

    def roll(self, cup: Cup) -> int:
        """The percentage first, then the number (ruling E11)."""
        return 0 if self.chance < 100 and cup.roll(100) > self.chance else max(0, self.number.roll(cup))

    def __str__(self) -> str:
        return (
            f"{self.number} ({self.chance}%)"
            if self.chance < 100
            else "none"
            if self.certain == 0
            else str(self.number)
        )


def _read(text: object) -> Amount:
    match = re.fullmatch(r"(.*?)(?: \((\d+)%\))?", str(text), re.DOTALL)
    assert match
    try:
        return Amount(parse_dice("0" if match[1] in ("", "none") else match[1]), int(match[2] or 100))
    except Refusal as refusal:
        raise ValueError(str(refusal)) from None


Supply = Annotated[Amount, PlainValidator(_read), PlainSerializer(str, when_used="json")]
