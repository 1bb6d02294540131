"""Money is a whole number of copper pieces, and a rate is a whole number of hundredths of a percent."""

import re
from decimal import ROUND_HALF_UP, Decimal
from typing import Any, TypeVar, cast

from acks_desktop.core.errors import Refusal
from acks_desktop.core.numbers import MINUS, figure, parse_decimal, plain_signs

Amount = TypeVar("Amount")

GP = 100
COINS = {"pp": 500, "gp": GP, "ep": 50, "sp": 10, "cp": 1}
COIN_NAMES = {"pp": "Platinum", "gp": "Gold", "ep": "Electrum", "sp": "Silver", "cp": "Copper"}
WHOLE = 10_000  # the rate that means 100%
MOST = 10**13  # per typed amount; far enough under 2**63 that sums of them still fit

_COIN_WORDS = {name.lower(): coin for coin, name in COIN_NAMES.items()}
_AMOUNT = re.compile(r"([\d.,' ]+?) *(pp|gp|ep|sp|cp|platinum|gold|electrum|silver|copper)\b[ ,]*", re.ASCII)


def share(amount: Amount, rate: Any) -> Amount:
    """That rate of an amount, or of an array of them, rounded half up. It is split so that 64 bits cannot overflow."""
    wholes, rest = divmod(cast(Any, amount), WHOLE)
    return cast(Amount, wholes * rate + (rest * rate + WHOLE // 2) // WHOLE)


def parse_money(text: str, decimal_mark: str = ".") -> int:
    """Read `1,200`, `1200 gp` or `3gp 5sp`. A bare number is gold."""
    typed = plain_signs(text).lower()
    sign = -1 if typed.startswith("-") else 1
    body = typed[1:].strip() if typed[:1] in ("+", "-") else typed
    parts = _AMOUNT.findall(body) if not _AMOUNT.sub("", body) else [(body, "gp")]
    try:
        if not parts or body.startswith(("+", "-")):
            raise Refusal("")
        copper = sum(parse_decimal(n, decimal_mark) * COINS[_COIN_WORDS.get(coin, coin)] for n, coin in parts)
    except Refusal:
        raise Refusal(f"“{text.strip()}” is not an amount of money. Try 1,200 or 3gp 5sp.") from None
    if copper > MOST:
        raise Refusal(f"“{text.strip()}” is more than {gp(MOST)}, the largest amount allowed.")
    return sign * int(Decimal(copper).to_integral_value(ROUND_HALF_UP))


def parse_rate(text: str, decimal_mark: str = ".") -> int:
    """Read `20%` or `0.5`, both percentages."""
    return int((parse_decimal(text.strip().removesuffix("%"), decimal_mark) * 100).to_integral_value(ROUND_HALF_UP))


def gold(copper: int) -> str:
    """An amount in gold pieces without the unit: `1,872` or `549.60`."""
    whole, rest = divmod(abs(copper), GP)
    return f"{MINUS if copper < 0 else ''}{whole:,}{f'.{rest:02}' if rest else ''}"


def gp(copper: int) -> str:
    return f"{gold(copper)} gp"


def gp_number(copper: int) -> float:
    """An amount for JSON and spreadsheets: an integer where it is whole."""
    return copper // GP if copper % GP == 0 else copper / GP


def percent(rate: int) -> str:
    return f"{figure(rate / 100)}%"


def read_money(text: str) -> int:
    """As `parse_money`, for what someone else wrote: `2,5` has a decimal comma, and `1.200` is not guessed at."""
    if thousands := re.fullmatch(r"(\d{1,9}(?:\.\d{1,2})?) ?k(?: ?gp)?", text.strip(), re.IGNORECASE):
        return parse_money(thousands[1]) * 1000
    if either := re.search(r"(?<![\d.,])[1-9]\d{0,2}\.\d{3}(?![\d.,])", text):
        raise Refusal(f"“{text.strip()}” could mean {either[0].replace('.', '')} or {float(either[0]):g}.")
    has_decimal_comma = re.search(r"\d,\d{1,2}(?![\d.,]| ?[ecs]p)", text) and not re.search(r"[a-z] *\d", text)
    return parse_money(text, "," if has_decimal_comma else ".")
