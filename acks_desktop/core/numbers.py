"""Numbers as people type and read them."""

import re
from decimal import Decimal

from acks_desktop.core.errors import Refusal

MINUS = "−"
_DASHES = str.maketrans({MINUS: "-", "–": "-", "\u00a0": " ", "\u202f": " ", "\u2009": " ", "’": "'"})
_LONGEST = 24


def plain_signs(text: str) -> str:
    """Replace the typographic minus signs and spaces that spreadsheets write."""
    return text.translate(_DASHES).strip()


def parse_decimal(text: str, decimal_mark: str = ".") -> Decimal:
    """Read `1,200`, `1 200`, `+1` or `6.2`. Separators must group by threes, so that `6,2` is never read as 62."""
    typed = plain_signs(text)
    group = "," if decimal_mark == "." else "."
    pattern = rf"([+-]?) ?(\d{{1,3}}(?:[{group} ']\d{{3}})+|\d*)(?:[{decimal_mark}](\d*))?"
    match = re.fullmatch(pattern, typed, re.ASCII)
    if not match or not (match[2] or match[3]):
        raise Refusal(f"“{text.strip()}” is not a number.")
    if len(typed) > _LONGEST:
        raise Refusal(f"“{text.strip()}” has too many digits.")
    whole = re.sub(r"\D", "", match[2]) or "0"
    return Decimal(f"{match[1]}{whole}.{match[3] or 0}")


def parse_whole(text: str, decimal_mark: str = ".") -> int:
    number = parse_decimal(text, decimal_mark)
    if number != number.to_integral_value():
        raise Refusal(f"“{text.strip()}” is not a whole number.")
    return int(number)


def figure(number: float, places: int = 2) -> str:
    """A number with separators and no trailing zeros."""
    if isinstance(number, int):  # a long one is not exact as a float, or does not fit in one
        return f"{number:,}".replace("-", MINUS)
    text = f"{abs(number):,.{places}f}"
    if places:
        text = text.rstrip("0").rstrip(".")
    return MINUS + text if number < 0 and text != "0" else text


def plain(number: float) -> float:
    """For JSON: an integer where it is whole."""
    return int(number) if number == int(number) else number


def signed(number: float) -> str:
    return f"+{figure(number)}" if number > 0 else figure(number)


def count(number: float, noun: str, plural: str = "") -> str:
    return f"{figure(number)} {noun if number == 1 else plural or noun + 's'}"


def ordinal(number: int) -> str:
    suffix = "th" if 10 <= number % 100 <= 20 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{suffix}"


def divide_up(amount: int, size: int) -> int:
    return -(-amount // size)


def parse_yes_or_no(text: str) -> bool:
    answers = dict.fromkeys(("yes", "y", "true", "1", "x"), True) | dict.fromkeys(("no", "n", "false", "0"), False)
    if (word := text.strip().lower().removesuffix(".")) not in answers:
        raise Refusal(f"“{text.strip()}” is neither yes nor no.")
    return answers[word]


def yes_or_no(answer: object) -> str:
    return "Yes" if answer else "No"


def counted(text: str) -> tuple[int, str]:
    """The number and the thing, from `10 torches`, `torches x 10` or `a torch`."""
    typed = text.strip()
    if before := re.fullmatch(r"(\d[\d,]*)(?: ?[x×])? +(\D.*)", typed):
        return parse_whole(before[1]), before[2]
    if after := re.fullmatch(r"(.*\S) +[x×] ?(\d[\d,]*)", typed):
        return parse_whole(after[2]), after[1]
    return 1, re.sub(r"^(?:an?|one) ", "", typed, flags=re.IGNORECASE)
