"""The treasure that a key's words, or the judge's, name."""

import re
from collections.abc import Collection, Mapping, Sequence
from functools import partial

from acks_desktop.core.dice import Cup, parse_dice
from acks_desktop.core.errors import Refusal
from acks_desktop.core.explain import STONE
from acks_desktop.core.money import COINS
from acks_desktop.core.names import Matcher, meant_by
from acks_desktop.core.numbers import counted, figure, parse_whole
from acks_desktop.rules.floor_plans.keyed_magic import ItemMention, magic_named, scroll_by_scroll
from acks_desktop.rules.floor_plans.wording import (
    A_PAIR,
    COIN,
    COIN_WORDS,
    DICE,
    HOW_MANY,
    METALS,
    NUMBERS,
    SUM,
    number_in,
    sentences_of,
    without_idioms,
)
from acks_desktop.rules.rulebook import Rulebook
from acks_desktop.rules.tables.catalogue import Catalogue
from acks_desktop.rules.tables.monster_notation import plural
from acks_desktop.rules.tables.treasure import MagicItem
from acks_desktop.rules.treasure.finds import make
from acks_desktop.rules.treasure.hoards import Kind, Lot, coins, gathered, magic_lot, usual_weight

_ROLLED = re.compile(rf"{DICE}(?: ?[x×*] ?(\d{{1,3}}(?:,?000)?))?(?={COIN})", re.IGNORECASE)
_NOUN = rf"(?!(?:{'|'.join(NUMBERS)}|and)\b)[^\W\d][\w’'-]*"
_VALUABLE = re.compile(
    rf"(?:{HOW_MANY} )?({_NOUN}(?: {_NOUN}){{0,3}}?),? \(?(each )?(?:worth|valued at) {SUM}( each)?"
    r"(?:,? (?:and )?\(?(?:weigh\w+ )?(\d{1,4}) stone( each)?)?",
    re.IGNORECASE,
)
_SEVERAL_WORTHS = re.compile(
    rf"(?:{HOW_MANY} )?({_NOUN}(?: {_NOUN}){{0,2}}?),? \(?(?:worth |valued at |(?<=\())"
    rf"((?:\d[\d,]{{0,9}}(?: ?[cegps]p)?(?:,? and |, )){{1,20}})(\d[\d,]{{0,9}}){COIN}",
    re.IGNORECASE,
)
_HOLDERS = r"(?:chest|sack|bag|pouch|purse|coffer|box|strongbox|pot|coin|hoard|treasure|pile)e?s?"
_PRICE_FIRST = re.compile(rf"\b(an?) ({SUM}) ((?!{_HOLDERS}\b)[a-z]+)\b", re.IGNORECASE)
_A_WORTH = re.compile(r"\b(?:worth|valued?)\b[^.;]{0,20}?\d[\d,]*", re.IGNORECASE)
_IN_BRACKETS = re.compile(rf"(\w+) \((value:? )?({SUM})( value)?( each)?(?:[,;] ([^()]{{1,40}}))?\)", re.IGNORECASE)
_HOLDER = re.compile(_HOLDERS, re.IGNORECASE)
_PROMISED = re.compile(r"\b(?:rewards?|ransom|bounty|toll|bribed?|demands?|offers?|will pay)\b", re.IGNORECASE)
_OF_EACH = re.compile(
    r"\beach( \w+)? (?:carries|has|holds)\b|\b(?:carry|carrying|have|with) (?:(?!with)[^()])* each\b", re.IGNORECASE
)
_GEM = re.compile(r"\bgem(?:stone)?s?\b", re.IGNORECASE)
_LIKE_MAGIC = re.compile(
    r"\b[a-z]{3,} \+[1-5]\b(?! to| bonus| on)"
    r"|\b(?:potion|wand|scroll|staff|rod)s? of\b|\bspell ?books?\b|\b[Tt]reasure [Tt]ype\b"
)
_MINUS = ("-", "−", "–")
_BETWEEN_THINGS = re.compile(
    r"(?:;|,(?!\d{3}| ?(?:\+\d|each\b|worth\b|valued\b|\d+ (?:stone|charges)\b))(?: and\b)?| and (?=an? |\d))"
    r"(?![^(]*\))"
)


def _is_a_gem(name: str, book: Rulebook) -> bool:
    gems = Matcher.of(each for row in book.treasure.values["gem"].values() for each in row.names)
    return bool(_GEM.search(name) or gems.find(name.rpartition(" ")[2]))


def _thing(name: str, value: int, quantity: int, book: Rulebook, weight: int = 0) -> Lot:
    kind: Kind = "gem" if _is_a_gem(name, book) else "goods"
    return Lot(kind=kind, name=name, value=value, quantity=quantity, weight=weight or usual_weight(kind, book))


def _as_a_worth(found: re.Match[str]) -> str:
    """A sum in brackets is what a thing is worth, but what a chest holds."""
    thing, value_before, amount, _, _, value_after, each, more = found.groups()
    is_held = _HOLDER.fullmatch(thing) and not (value_before or value_after)
    return found[0] if is_held else f"{thing} worth {amount}{each or ''}, {more or ''}"


def _one_by_one(found: re.Match[str]) -> str:
    """As in “3 gems worth 10, 50 and 100 gp”, where there must be a worth for each."""
    many, name, firsts, last, coin = found.groups()
    worths = [*re.findall(r"(\d+(?:,\d{3})*) ?([cegps]p)?", firsts), (last, coin)]
    if not many or number_in(many) != len(worths):
        return found[0]
    return "; ".join(f"a {name.removesuffix('s')} worth {amount} {own or coin}" for amount, own in worths)


def _as_carried(bearers: Collection[str], found: re.Match[str]) -> str:
    """A sum in brackets after a creature is not what it is worth."""
    word = found[1].lower()
    is_a_bearer = any(form.endswith(word) for name in bearers for form in (name, plural(name)))
    return f"{word} with {found[3]}{found[7] or ''}" if is_a_bearer else found[0]


def _times_over(sentence: str, bearers: Mapping[str, int]) -> int:
    """What each carries is on all of them, or on those of the kind that it names."""
    each = _OF_EACH.search(sentence)
    if not each or _VALUABLE.search(_IN_BRACKETS.sub(_as_a_worth, sentence)):
        return 1
    named = (each[1] or sentence[: each.start()]).lower()
    meant = [name for name in bearers if name.lower() in named]
    return bearers[max(meant, key=lambda name: named.rfind(name.lower()))] if meant else max(1, sum(bearers.values()))


class Riches:
    def __init__(self, items: Catalogue[MagicItem], cup: Cup, book: Rulebook) -> None:
        self._items = items
        self._cup = cup
        self._book = book
        self.doubts: list[str] = []  # each worth, or what looks like magic, that has not been understood

    def keyed(self, text: str, bearers: Mapping[str, int]) -> tuple[list[Lot], list[str]]:
        """With the sentences whose sums are only promised or asked for. `bearers` counts the monsters, by name."""
        lots = []
        promised = []
        for sentence in sentences_of(text):
            if _PROMISED.search(sentence) and re.search(SUM, sentence, re.IGNORECASE):
                promised.append(sentence)
                continue
            plain = _IN_BRACKETS.sub(partial(_as_carried, bearers), sentence)
            for _ in range(_times_over(plain, bearers)):
                lots += self._named(plain)
        return lots, promised

    def _named(self, text: str) -> list[Lot]:
        """A sum is coins, unless it is what something is worth."""
        book = self._book
        text = without_idioms(A_PAIR.sub("two", text) if " each" in text else text)
        text = _SEVERAL_WORTHS.sub(_one_by_one, _ROLLED.sub(self._rolled, text))
        text = _PRICE_FIRST.sub(r"\1 \5 worth \2", _IN_BRACKETS.sub(_as_a_worth, scroll_by_scroll(text, self._items)))
        lots = []
        for item in magic_named(text, self._items, book):
            lots += self._so_many(item)
            text = text.replace(item.words, ";", 1)
        for many, name, each_before, amount, coin, each_after, stone, of_each in _VALUABLE.findall(text):
            number = number_in(many or "a")
            value = parse_whole(amount) * COINS[COIN_WORDS[coin.lower()]]
            weight = int(stone or 0) * STONE * (number if of_each else 1)
            if number == 1 or each_before or each_after:
                lots.append(_thing(name.capitalize(), value, number, book, weight // number))
            else:
                lots.append(_thing(f"{number} {name}", value, 1, book, weight))
        rest = _VALUABLE.sub("", text)
        self.doubts += [*_A_WORTH.findall(rest), *_LIKE_MAGIC.findall(rest)]
        for amount, coin in re.findall(SUM, rest, re.IGNORECASE):
            lots.append(coins(COIN_WORDS[coin.lower()], parse_whole(amount), book))
        return lots

    def _rolled(self, found: re.Match[str]) -> str:
        return str(parse_dice(found[1]).roll(self._cup) * parse_whole(found[2] or "1"))

    def _so_many(self, item: ItemMention) -> list[Lot]:
        if not (self._items[item.key].ammunition and item.number > 1):
            return [lot for _ in range(item.number) for lot in self._made(item.key, item.equipment, item.charges)]
        (find,) = make(item.key, self._items, self._cup, self._book)
        return [magic_lot(find.model_copy(update={"quantity": item.number}), self._book)]

    def _made(self, key: str, equipment: str = "", charges: int | None = None) -> list[Lot]:
        finds = make(key, self._items, self._cup, self._book, equipment)
        given = {} if charges is None else {"charges": charges}
        return [magic_lot(find.model_copy(update=given), self._book) for find in finds]

    def amended(self, lots: Sequence[Lot], what: str, value: int) -> list[Lot]:
        """By a list such as “600 sp, sword +1, -40 gp”, or by a thing and its worth. A worth alone is in gold."""
        if value:
            return [*lots, *self._of_a_worth(what, value)]
        lots = list(lots)
        what = _SEVERAL_WORTHS.sub(_one_by_one, scroll_by_scroll(what, self._items))
        for piece in filter(None, map(str.strip, _BETWEEN_THINGS.split(what))):
            if piece.startswith(_MINUS):
                lots = self._less(lots, piece[1:].strip())
            elif key := self._items.find(piece):
                lots += self._made(key)
            else:
                lots += self._named(piece) or [_thing(piece, 0, 1, self._book)]
        return lots

    def _of_a_worth(self, what: str, value: int) -> list[Lot]:
        book = self._book
        if metal := re.fullmatch(rf"({METALS})(?: coins| pieces)?", what or "gold", re.IGNORECASE):
            coin = COIN_WORDS[metal[1].lower()]
            number, change = divmod(value, COINS[coin])
            return [coins(coin, number, book), coins("cp", change, book)]
        if re.sub(rf"{SUM}|and|[,;. ]", "", what, flags=re.IGNORECASE):
            if what.startswith(_MINUS) or re.search(rf"{SUM}|;|, [-−–\d]", what, re.IGNORECASE):
                raise Refusal("A worth is for one thing. For a list, leave this empty.", field="value")
            return [_thing(what, value, 1, book)]
        lots = self._named(what)
        if value != sum(lot.value * lot.quantity for lot in lots):
            raise Refusal("Coins have their own worth, so leave this empty.", field="value")
        return lots

    def _less(self, lots: Sequence[Lot], what: str) -> list[Lot]:
        """A thing with no number goes altogether."""
        left = list(gathered(lots).lots)
        number, name = counted(what)
        if money := re.fullmatch(SUM, what, re.IGNORECASE):
            number, name = parse_whole(money[1]), coins(COIN_WORDS[money[2].lower()], 1, self._book).name
        places = {lot.name: place for place, lot in enumerate(left)}
        place = places[meant_by(name, {each: each for each in places}, "among its treasure")]
        lot = left.pop(place)
        if not what[:1].isdigit():
            return left
        if number > lot.quantity:
            raise Refusal(f"It has only {figure(lot.quantity)} of those: {lot.name}.", field="what")
        return [*left, lot.model_copy(update={"quantity": lot.quantity - number})] if number < lot.quantity else left
