"""Checks on what a judge types. Only nonsense is refused here; a broken game rule gets a warning instead."""

import re
from collections.abc import Callable, Collection, Mapping
from typing import Any

from acks_desktop.core.errors import Refusal
from acks_desktop.core.money import MOST, gp
from acks_desktop.core.names import did_you_mean
from acks_desktop.core.numbers import figure

Check = Callable[[Any], Any]
LONGEST_TEXT = 200_000


def _between(what: str, low: float, high: float, kinds: tuple[type, ...], show: Callable[[Any], str]) -> Check:
    def check(value: Any) -> Any:
        if type(value) not in kinds:
            raise Refusal(f"{what} must be a {'number' if float in kinds else 'whole number'}.")
        if value < low == 0:
            raise Refusal(f"{what} cannot be negative.")
        if not low <= value <= high:
            raise Refusal(f"{what} must be from {show(low)} to {show(high)}, not {show(value)}.")
        return value

    return check


def whole(what: str, low: int, high: int, show: Callable[[Any], str] = figure) -> Check:
    return _between(what, low, high, (int,), show)


def number(what: str, low: float, high: float) -> Check:
    return _between(what, low, high, (int, float), figure)


def money(what: str, low: int = 0, high: int = MOST) -> Check:
    return whole(what, low, high, gp)


def one_of(what: str, options: Collection[str]) -> Check:
    def check(value: Any) -> Any:
        if value not in options:
            hint = did_you_mean(str(value), options) or f" Use one of: {', '.join(filter(None, options))}."
            raise Refusal(f"“{value}” is not {what}.{hint}")
        return value

    return check


def text(value: Any) -> str:
    if len(value) > LONGEST_TEXT:
        raise Refusal(f"A text can have at most {LONGEST_TEXT:,} characters.")
    return str(value).replace("\0", "").encode(errors="replace").decode()


def line(value: Any) -> str:
    return " ".join(text(value).split())


def colour(value: str) -> str:
    if not (match := re.fullmatch(r"#?([0-9a-f]{6})", value.strip().lower())):
        raise Refusal(f"“{value}” is not a colour. Write it like #9bbb87.")
    return f"#{match[1]}"


def checked(changes: Mapping[str, Any], checks: Mapping[str, Check]) -> dict[str, Any]:
    """The values as they should be stored. A refusal says which field it is about."""
    passed = {}
    for name, value in changes.items():
        try:
            passed[name] = checks[name](value)
        except Refusal as refusal:
            raise Refusal(str(refusal), field=name) from None
    return passed


def optional(check: Check) -> Check:
    return lambda value: None if value is None else check(value)
