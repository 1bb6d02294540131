"""Numbers that carry their own arithmetic."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from enum import Enum
from fractions import Fraction
from typing import Any, Final, NamedTuple

from acks_desktop.core.money import gp
from acks_desktop.core.numbers import figure, signed


class Unit(Enum):
    PLAIN = "plain"
    SIGNED = "signed"
    MONEY = "money"
    THROW = "throw"
    PERCENT = "percent"
    FEET = "feet"
    STONE = "stone"
    HALVES = "halves"  # of a day

    def show(self, value: float) -> str:
        match self:
            case Unit.MONEY:
                return gp(int(value))
            case Unit.SIGNED:
                return signed(value)
            case Unit.THROW:
                return f"{figure(value)}+"
            case Unit.PERCENT:
                return f"{figure(value)}%"
            case Unit.FEET:
                return f"{figure(value)}′"
            case Unit.HALVES:
                return figure(value / 2)
            case Unit.STONE:
                return f"{_stone(int(value))} st"
        return figure(value)


STONE = 6000  # weights are whole numbers of this unit, which holds both sixths and thousandths of a stone


def _stone(weight: int) -> str:
    """Items are sixths of a stone, so those are shown as fractions."""
    whole, part = divmod(weight, STONE)
    if weight < 0 or not part or part % (STONE // 6):
        return figure(weight / STONE)
    return f"{figure(whole)} {Fraction(part, STONE)}".removeprefix("0 ")


class HouseMark(NamedTuple):
    """A house rule without which a figure would be different."""

    key: str
    words: str


_MOST_MARKS = 4


@dataclass(slots=True, unsafe_hash=True)  # a frozen one takes five times as long to make, so mypy guards it instead
class Line:
    """A number, how it was reached, and the heading of the rule that says so."""

    label: Final[str]
    value: Final[int]
    unit: Final[Unit] = Unit.SIGNED
    why: Final[str] = ""
    rule: Final[str] = ""
    key: Final[str] = ""
    parts: Final[tuple["Line", ...]] = ()
    by_the_book: Final[int | None] = None  # set when the judge has overridden the value
    reason: Final[str] = ""
    word: Final[str] = ""  # shown instead of the value, where a table gives no number
    marks: Final[tuple[HouseMark, ...]] = field(default=(), compare=False)

    @property
    def text(self) -> str:
        return self.word or self.unit.show(self.value)

    @property
    def is_overridden(self) -> bool:
        return self.by_the_book is not None

    @property
    def all_marks(self) -> tuple[HouseMark, ...]:
        """Its own, and those of its parts."""
        return tuple(dict.fromkeys([*self.marks, *(mark for part in self.parts for mark in part.all_marks)]))

    @property
    def house_rules(self) -> tuple[str, ...]:
        """Its marks, as they are shown."""
        words = tuple(mark.words for mark in self.all_marks)
        if len(words) > _MOST_MARKS:
            return (*words[:_MOST_MARKS], f"{len(words) - _MOST_MARKS} more are listed under House rules.")
        return words

    @property
    def sums(self) -> str:
        """Its parts, on one line."""
        return "; ".join(f"{part.label}: {part.text}" for part in self.parts)

    def overridden(self, value: int, reason: str) -> "Line":
        return replace(self, value=value, by_the_book=self.value, reason=reason)

    def saved(self) -> dict[str, Any]:
        """For a JSON column, so that a closed month keeps its explanation."""
        kept = {"label": self.label, "value": self.value, "why": self.why, "rule": self.rule, "key": self.key}
        if self.marks:
            kept["marks"] = self.marks
        return kept | {"unit": self.unit.value, "parts": [part.saved() for part in self.parts]}

    @classmethod
    def restored(cls, saved: dict[str, Any]) -> "Line":
        parts = tuple(map(cls.restored, saved["parts"]))
        marks = tuple(map(HouseMark._make, saved.get("marks", ())))
        unit = Unit(saved["unit"])
        return cls(saved["label"], saved["value"], unit, saved["why"], saved["rule"], saved["key"], parts, marks=marks)

    def account(self) -> str:
        """The whole explanation as plain text, a line for each part."""
        rows = [self.why] if self.why else []
        rows += [f"{part.label}: {part.text}" + (f" ({part.why})" if part.why else "") for part in self.parts]
        if self.by_the_book is not None:
            rows.append(f"Overridden by the judge ({self.reason}); the book gives {self.unit.show(self.by_the_book)}")
        return "\n".join([*rows, *(f"House rule. {each}" for each in self.house_rules)])


def tally(
    label: str, parts: Iterable[Line], unit: Unit = Unit.PLAIN, *, key: str = "", why: str = "", rule: str = ""
) -> Line:
    """The sum of some lines. Parts that are zero are left out, except the first, which is the base."""
    kept = tuple(part for place, part in enumerate(parts) if part.value or not place)
    return Line(label, sum(part.value for part in kept), unit, why, rule, key, kept)
