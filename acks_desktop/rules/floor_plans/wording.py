"""How a module's key counts things."""

import re

from acks_desktop.core.money import COIN_NAMES, COINS

_IN_WORDS = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"]
NUMBERS = {"a": 1, "an": 1, "twenty": 20} | {word: number for number, word in enumerate(_IN_WORDS, 1)}
HOW_MANY = rf"(?<![\w,.+-])([1-9]\d{{0,2}}|{'|'.join(NUMBERS)})"
DICE = r"(?<![\w,.+-])([1-9]?d(?:[23468]|1[02]|20)(?: ?\+ ?[1-9]\d?)?)"
COIN_WORDS = {coin: coin for coin in COINS} | {name.lower(): coin for coin, name in COIN_NAMES.items()}
METALS = "|".join(name.lower() for name in COIN_NAMES.values())
_FIGURE = r"(?<![\w.])(?<!\d,)(\d{1,3}(?:,\d{3}){1,2}|\d{1,9})"
COIN = rf" ?({'|'.join(COINS)}|(?:{METALS})(?= coins| pieces|[,.;]| and |$))(?: coins| pieces)?\b"
SUM = _FIGURE + COIN
_SENTENCE_END = re.compile(r"(?<=[.!?])(?<!\bvs\.)(?<!\bv\.) (?=[A-Z])")
_IDIOMS = {"half a dozen": "six", "a dozen": "twelve", "a score of": "twenty", "a trio of": "three"}
_IDIOM = re.compile(rf"\b(?:{'|'.join(_IDIOMS)})\b", re.IGNORECASE)
A_PAIR = re.compile(r"\ba pair of\b", re.IGNORECASE)


def without_idioms(text: str) -> str:
    return _IDIOM.sub(lambda found: _IDIOMS[found[0].lower()], text)


def number_in(word: str) -> int:
    return NUMBERS.get(word.lower()) or int(word)


def sentences_of(text: str) -> list[str]:
    return _SENTENCE_END.split(text)
