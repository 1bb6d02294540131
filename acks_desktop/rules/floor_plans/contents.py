"""The monsters and the treasure that a key's words name."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from acks_desktop.core.errors import Refusal
from acks_desktop.core.money import COIN_NAMES, COINS
from acks_desktop.core.numbers import parse_whole
from acks_desktop.rules.rulebook import Rulebook
from acks_desktop.rules.tables.bestiary import Monster
from acks_desktop.rules.tables.catalogue import Catalogue
from acks_desktop.rules.tables.monster_notation import plural
from acks_desktop.rules.treasure.hoards import Kind, Lot, coins, usual_weight

_IN_WORDS = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"]
_NUMBERS = {"a": 1, "an": 1, "twenty": 20} | {word: number for number, word in enumerate(_IN_WORDS, 1)}
_COINS = {coin: coin for coin in COINS} | {name.lower(): coin for coin, name in COIN_NAMES.items()}
_METALS = "|".join(name.lower() for name in COIN_NAMES.values())
_HOW_MANY = rf"(?<![\w,.+-])([1-9]\d{{0,2}}|{'|'.join(_NUMBERS)})"
_FIGURE = r"(?<![\w.])(?<!\d,)(\d{1,3}(?:,\d{3}){1,2}|\d{1,9})"
_SUM = rf"{_FIGURE} ?({'|'.join(COINS)}|(?:{_METALS})(?= coins| pieces|[,.;]| and |$))(?: coins| pieces)?\b"
_NOUN = rf"(?!(?:{'|'.join(_NUMBERS)}|and)\b)[^\W\d][\w’'-]*"
_VALUABLE = re.compile(
    rf"(?:{_HOW_MANY} )?({_NOUN}(?: {_NOUN}){{0,3}}?),? \(?(each )?(?:worth|valued at) {_SUM}( each)?", re.IGNORECASE
)
_COUNTED = re.compile(rf"{_HOW_MANY} (?=([^\W\d_]+(?:[ -][^\W\d_]+){{0,4}}))", re.IGNORECASE)
_GEM = re.compile(r"\bgem(?:stone)?s?\b", re.IGNORECASE)
_AFTER_A_NAME = {"and", "with", "in", "on", "at", "who", "that", "here"}


class Mention(NamedTuple):
    key: str
    number: int
    words: str
    is_sure: bool  # as “3 goblin skulls” and “2 dead orcs” are not


def _number(word: str) -> int:
    return _NUMBERS.get(word.lower()) or int(word)


def monsters_named(text: str, monsters: Catalogue[Monster]) -> Iterator[Mention]:
    for match in _COUNTED.finditer(text):
        number = _number(match[1])
        words = re.split("[ -]", match[2].lower())
        clause = words[: next((place for place, word in enumerate(words) if word in _AFTER_A_NAME), None)]
        spans = [(start, end) for start in (0, 1) for end in range(len(clause), start, -1)]
        for start, end in spans:
            if key := monsters.find(" ".join(clause[start:end])):
                last = clause[end - 1]
                is_plural = last.endswith(("s", "men")) or plural(last) == last
                ends_there = end == len(clause) or clause[end].endswith("s")
                is_a_likeness = text.endswith((" of ", " like "), 0, match.start())
                is_sure = not start and not is_a_likeness and (is_plural if number > 1 else ends_there)
                yield Mention(key, number, " ".join([match[1], *clause[: end + 1]]), is_sure)
                break


def _thing(name: str, value: int, quantity: int, book: Rulebook) -> Lot:
    kind: Kind = "gem" if _GEM.search(name) else "goods"
    return Lot(kind=kind, name=name, value=value, quantity=quantity, weight=usual_weight(kind, book))


def treasure_named(text: str, book: Rulebook) -> list[Lot]:
    """A sum is coins, unless it is what something is worth."""
    lots = []
    for many, name, each_before, figure, coin, each_after in _VALUABLE.findall(text):
        number = _number(many or "a")
        value = parse_whole(figure) * COINS[_COINS[coin.lower()]]
        if number == 1 or each_before or each_after:
            lots.append(_thing(name.capitalize(), value, number, book))
        else:
            lots.append(_thing(f"{number} {name}", value, 1, book))
    for figure, coin in re.findall(_SUM, _VALUABLE.sub("", text), re.IGNORECASE):
        lots.append(coins(_COINS[coin.lower()], parse_whole(figure), book))
    return lots


def lots_typed(what: str, value: int, book: Rulebook) -> list[Lot]:
    """From “600 sp, 40 gp”, or from a thing and its worth. A worth alone is in gold."""
    if metal := re.fullmatch(rf"({_METALS})(?: coins| pieces)?", what or "gold", re.IGNORECASE):
        coin = _COINS[metal[1].lower()]
        number, change = divmod(value, COINS[coin])
        return [coins(coin, number, book), coins("cp", change, book)]
    is_only_coins = not re.sub(rf"{_SUM}|and|[,;. ]", "", what, flags=re.IGNORECASE)
    if value and not is_only_coins:
        return [_thing(what, value, 1, book)]
    lots = treasure_named(what, book) or [_thing(what, value, 1, book)]
    if value not in (0, sum(lot.value * lot.quantity for lot in lots)):
        raise Refusal("Coins have their own worth, so leave this empty.", field="value")
    return lots
