"""The monsters, the treasure and the trap that a key's words name."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from acks_desktop.core.dice import Expression, parse_dice
from acks_desktop.core.errors import Refusal
from acks_desktop.core.money import COIN_NAMES, COINS
from acks_desktop.core.numbers import parse_whole
from acks_desktop.rules.rulebook import Rulebook
from acks_desktop.rules.tables.bestiary import Monster
from acks_desktop.rules.tables.catalogue import Catalogue
from acks_desktop.rules.tables.monster_notation import plural
from acks_desktop.rules.tables.treasure import MagicItem
from acks_desktop.rules.treasure.hoards import Kind, Lot, coins, usual_weight
from acks_desktop.rules.world.traps import tells_of_a_trap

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
_DICE = r"(?<![\w,.+-])([1-9]?d(?:[23468]|1[02]|20)(?: ?\+ ?[1-9]\d?)?)"
_COUNTED = re.compile(rf"(?:{_DICE}|{_HOW_MANY}) (?=([^\W\d_]+(?:[ -][^\W\d_]+){{0,4}}))", re.IGNORECASE)
_GEM = re.compile(r"\bgem(?:stone)?s?\b", re.IGNORECASE)
_WORD = re.compile(r"[+−-]?\d+|[^\W\d_]+(?:['’]s)?")
_BONUS = re.compile(r"[+-]?\d+")
_ITS_WORTH = re.compile(rf",? \(?(?:each )?(?:worth|valued at) {_SUM}", re.IGNORECASE)
_LAST_NUMBER = re.compile(rf"{_HOW_MANY} $", re.IGNORECASE)
_LONGEST_ITEM = 8  # words
_SENTENCE_END = re.compile(r"(?<=[.!?])(?<!\bvs\.)(?<!\bv\.) (?=[A-Z])")
_TRAP = re.compile(r"(?<!\bno )(?<!\bnot )\b(?:traps?|trapped|pit)\b(?! door)", re.IGNORECASE)
_AFTER_A_NAME = {"and", "with", "in", "on", "at", "who", "that", "here"}


class Mention(NamedTuple):
    key: str
    number: Expression
    words: str
    is_sure: bool  # as “3 goblin skulls” and “2 dead orcs” are not


def _number(word: str) -> int:
    return _NUMBERS.get(word.lower()) or int(word)


def monsters_named(text: str, monsters: Catalogue[Monster]) -> Iterator[Mention]:
    for match in _COUNTED.finditer(text):
        dice, many, following = match.groups()
        number = parse_dice(dice or str(_number(many)))
        is_several = bool(dice) or _number(many) > 1
        words = re.split("[ -]", following.lower())
        clause = words[: next((place for place, word in enumerate(words) if word in _AFTER_A_NAME), None)]
        spans = [(start, end) for start in (0, 1) for end in range(len(clause), start, -1)]
        for start, end in spans:
            if key := monsters.find(" ".join(clause[start:end])):
                last = clause[end - 1]
                is_plural = last.endswith(("s", "men")) or plural(last) == last
                ends_there = end == len(clause) or clause[end].endswith("s")
                is_a_likeness = text.endswith((" of ", " like "), 0, match.start())
                is_sure = not start and not is_a_likeness and (is_plural if is_several else ends_there)
                yield Mention(key, number, " ".join([dice or many, *clause[: end + 1]]), is_sure)
                break


class ItemMention(NamedTuple):
    key: str
    number: int
    words: str


def _bonuses(name: str) -> list[str]:
    return _BONUS.findall(name.replace("−", "-"))


def _item_called(name: str, items: Catalogue[MagicItem]) -> str | None:
    """Its bonus must have its sign, since “1 sword” is a plain one."""
    key = None if re.search(r"[.;:]|,(?! [+−-])", name) else items.find(name)
    return key if key and _bonuses(name) == _bonuses(items[key].name) else None


def magic_named(text: str, items: Catalogue[MagicItem]) -> Iterator[ItemMention]:
    """The longest name is taken, and its words include any worth that follows it."""
    words = list(_WORD.finditer(text))
    reached = 0
    for place, first in enumerate(words):
        for last in reversed(words[place + 1 : place + _LONGEST_ITEM]):
            if first.start() >= reached and (key := _item_called(text[first.start() : last.end()], items)):
                many = _LAST_NUMBER.search(text, 0, first.start())
                reached = (_ITS_WORTH.match(text, last.end()) or last).end()
                yield ItemMention(key, _number(many[1]) if many else 1, text[first.start() : reached])


def trap_named(text: str, book: Rulebook) -> tuple[str, bool]:
    """The words that tell of it, if any do, and whether they say what it does."""
    sentences = _SENTENCE_END.split(text)
    places = [place for place, sentence in enumerate(sentences) if _TRAP.search(sentence)]
    for place in places:
        sequel = " ".join(sentences[place + 1 : place + 2])
        with_sequel = f"{sentences[place]} {sequel}".strip()
        for words in (with_sequel if "save" in sequel.lower() else sentences[place], with_sequel):
            if tells_of_a_trap(words, book):
                return words, True
    return sentences[places[0]] if places else "", False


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
