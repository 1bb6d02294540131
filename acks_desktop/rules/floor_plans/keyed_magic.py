"""The magic items that a key's words name."""

import re
from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from acks_desktop.rules.floor_plans.wording import HOW_MANY, SUM, number_in
from acks_desktop.rules.rulebook import Rulebook
from acks_desktop.rules.tables.catalogue import Catalogue
from acks_desktop.rules.tables.treasure import MagicItem

_WORD = re.compile(r"[+−-]?\d+|[^\W\d_]+(?:['’]s)?")
_BONUS = re.compile(r"[+-]?\d+")
_ITS_WORTH = re.compile(rf",? \(?(?:each )?(?:worth|valued at) {SUM}", re.IGNORECASE)
_ITS_CHARGES = re.compile(r",? \(?(?:with |has )?(\d{1,3}) charges?(?: left| remaining)?\)?", re.IGNORECASE)
_PLUS = re.compile(r"\+[1-3]\b")
_LAST_NUMBER = re.compile(rf"{HOW_MANY} $", re.IGNORECASE)
_LONGEST_ITEM = 8  # words
_SCROLL = re.compile(r"(?<=scroll of )[^.;()]{1,300}", re.IGNORECASE)


class ItemMention(NamedTuple):
    key: str
    equipment: str
    number: int
    words: str
    charges: int | None


def _bonuses(name: str) -> list[str]:
    return _BONUS.findall(name.replace("−", "-"))


def _item_called(name: str, items: Catalogue[MagicItem]) -> str | None:
    """Its bonus must have its sign, since “1 sword” is a plain one."""
    key = None if re.search(r"[.;:]|,(?! [+−-])", name) else items.find(name)
    return key if key and _bonuses(name) == _bonuses(items[key].name) else None


def _arms_called(name: str, items: Catalogue[MagicItem], book: Rulebook) -> tuple[str, str] | None:
    """A weapon or armor with a plus that the tables do not list, as the keys of its nearest item and of its kind."""
    plus = _PLUS.match(name) or _PLUS.fullmatch(name, len(name) - 2)
    if not plus or re.search(r"[.;:,(]", name):
        return None
    noun = name.replace(plus[0], "").strip()
    missiles = (key for key, each in items.items() if each.ammunition and plus[0] in each.name)
    if key := next((each for each in missiles if f"{noun} {plus[0]}".lower() in items[each].name.lower()), None):
        return (key, "") if noun.endswith("s") else None
    kind = book.equipment.find(noun) or book.equipment.find(f"{noun} armor")
    listed = book.equipment.get(kind or "")
    if not (kind and listed and (listed.weapon or listed.armor)):
        return None
    nearest = ("Armor",) if listed.armor else ("Spear", "War Hammer", "Sword")
    key = next(filter(None, (items.find(f"{each} {plus[0]}") for each in nearest)), None)
    return (key, kind) if key else None


def magic_named(text: str, items: Catalogue[MagicItem], book: Rulebook) -> Iterator[ItemMention]:
    """The longest name is taken, and its words include any charges and worth that follow it."""
    words = list(_WORD.finditer(text))
    reached = 0
    for place, first in enumerate(words):
        for last in reversed(words[place + 1 : place + _LONGEST_ITEM]) if first.start() >= reached else ():
            name = text[first.start() : last.end()]
            key = _item_called(name, items)
            if found := (key, "") if key else _arms_called(name, items, book):
                many = _LAST_NUMBER.search(text, 0, first.start())
                charges = _ITS_CHARGES.match(text, last.end())
                end = (charges or last).end()
                reached = worth.end() if (worth := _ITS_WORTH.match(text, end)) else end
                number = number_in(many[1]) if many else 1
                yield ItemMention(*found, number, text[first.start() : reached], int(charges[1]) if charges else None)
                break


def scroll_by_scroll(text: str, items: Catalogue[MagicItem]) -> str:
    """A scroll of several spells becomes a scroll of each."""

    def apart(listed: re.Match[str]) -> str:
        first, *rest = re.split(r"(,? and |, )", listed[0])
        pairs = list(zip(rest[::2], rest[1::2], strict=True))
        spells = [spell for _, spell in takewhile(lambda pair: items.find(f"scroll of {pair[1]}"), pairs)]
        return "; a scroll of ".join([first, *spells]) + "".join(rest[2 * len(spells) :])

    return _SCROLL.sub(apart, text)
