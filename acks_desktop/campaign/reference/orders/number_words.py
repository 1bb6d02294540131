"""Amounts that a player spells out."""

import re

_UNITS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
_TEENS = ("ten", "eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen")
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
_VALUES = {word: value for value, word in enumerate((*_UNITS, *_TEENS), 1)}
_VALUES |= {word: 10 * tens for tens, word in enumerate(_TENS, 2)}
_TIMES = {"dozen": 12, "hundred": 100}

_SMALL = rf"(?:(?:{'|'.join(_TENS)})(?:[- ](?:{'|'.join(_UNITS)}))?|{'|'.join(_TEENS + _UNITS)})"
_HUNDREDS = rf"(?:(?:{_SMALL}|a) hundred(?: (?:and )?{_SMALL})?|(?:{_SMALL}|a) dozen|{_SMALL})"
_THOUSANDS = rf"(?:{_HUNDREDS}|a) thousand(?: (?:and )?{_HUNDREDS})?"
_SPELT = re.compile(rf"(?:{_THOUSANDS}|{_HUNDREDS}|zero)(?![\w-]| handed)", re.IGNORECASE)


def in_figures(typed: str) -> str:
    """With the number that it opens with, as in `two hundred bowmen`, in digits."""
    typed = " ".join(typed.split())
    typed = re.sub(r"^(\d{1,4}) dozen\b", lambda found: str(int(found[1]) * _TIMES["dozen"]), typed)
    spelt = _SPELT.match(typed)
    if not spelt:
        return typed
    thousands = rest = 0
    for word in re.split("[- ]", spelt[0].lower()):
        if word == "thousand":
            thousands, rest = rest or 1, 0
        elif word in _TIMES:
            rest = (rest or 1) * _TIMES[word]
        else:
            rest += _VALUES.get(word, 0)
    return f"{1000 * thousands + rest}{typed[spelt.end() :].removesuffix('.')}"


def as_amount(typed: str) -> str:
    """Of a line that asks only how much. "Nothing" is not taken, since it may mean no change."""
    return (
        "0"
        if typed.strip().lower().removesuffix(".") in ("none", "nil", "stop", "dismiss", "dismiss all")
        else in_figures(typed)
    )


def says_how_many(typed: str, number: int) -> bool:
    """A name alone is read as one of it, but here means all."""
    return number != 1 or in_figures(typed)[0].isdigit()
