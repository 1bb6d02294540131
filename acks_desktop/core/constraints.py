"""What a rule table's types can demand of its values, so that no house rule breaks play.

Demand only what would really break: a house rule that a release accepted is set aside if it fails here.
"""

from collections.abc import Callable, Collection, Sized
from typing import Annotated, Any

from pydantic import AfterValidator, model_validator

from acks_desktop.core.dice import Expression
from acks_desktop.core.money import WHOLE, percent
from acks_desktop.core.numbers import figure
from acks_desktop.core.schema import Coins, Dice, Misfit, Rate


def require(holds: object, cause: str, *key: object) -> None:
    """`key` leads from the table that is being checked to the value at fault."""
    if not holds:
        raise Misfit(cause, tuple(map(str, key)))


def require_in(word: object, known: Collection[Any], where: str, *key: object) -> None:
    require(word in known, f"“{word}” is not in {where}", *key)


def constraint(check: Callable[[Any], None]) -> Any:
    """Marks a table's method that requires its fields to fit together."""

    def validate(table: Any) -> Any:
        check(table)
        return table

    return model_validator(mode="after")(validate)


def _demand(holds: Callable[[Any], bool], cause: str) -> AfterValidator:
    def validate(value: Any) -> Any:
        require(holds(value), cause)
        return value

    return AfterValidator(validate)


def between(low: int, high: int, show: Callable[[int], str] = figure) -> AfterValidator:
    return _demand(lambda value: low <= value <= high, f"it must be from {show(low)} to {show(high)}")


def at_least(low: int, show: Callable[[int], str] = figure) -> AfterValidator:
    return _demand(lambda value: value >= low, f"it must be at least {show(low)}")


def rolls_between(low: int, high: int) -> AfterValidator:
    def holds(dice: Expression) -> bool:
        return low <= dice.lowest and dice.highest <= high

    return _demand(holds, f"it must be from {low} to {high} on every roll")


def entries(least: int) -> AfterValidator:
    def holds(table: Sized) -> bool:
        return len(table) >= least

    return _demand(holds, "it cannot be empty" if least == 1 else f"it needs at least {least} entries")


_POSITIVE = _demand(lambda value: value > 0, "it must be more than zero")

Positive = Annotated[int, _POSITIVE]
PositiveNumber = Annotated[float, _POSITIVE]
PositiveCoins = Annotated[Coins, _POSITIVE]
PositiveRate = Annotated[Rate, _POSITIVE]
PartRate = Annotated[Rate, between(0, WHOLE, percent)]
CountingDice = Annotated[Dice, _demand(lambda dice: dice.lowest >= 0, "no roll of it can be below zero")]
NamePattern = Annotated[str, _demand(lambda text: "{}" in text, "it needs {} where the name goes")]
