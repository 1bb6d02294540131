"""Reading lists, proficiencies and equipment as a judge writes them: `Healing 2`, `2 daggers`, `Sword +1 [stored]`."""

import re
from collections.abc import Callable
from typing import NamedTuple

from acks_desktop.core.explain import STONE
from acks_desktop.core.names import Fit, fold, slug
from acks_desktop.core.numbers import divide_up, plain_signs
from acks_desktop.rules.roster.build import SLOTS, Gear, Rank
from acks_desktop.rules.rulebook import Rulebook

Lookup = Callable[[str], str | None]

_ROMAN = {"ii": 2, "iii": 3, "iv": 4}
_NUMBER_WORDS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
_CLOSERS = {"(": ")", "[": "]", "“": "”"}
_MOST_JOINED = 3  # parts of one name, between its commas
_LONGEST_PHRASE = 2000
_DETAIL = re.compile(r" ?\[([^\[\]]*)\]$")
_QUOTED = re.compile(r"(?:(\d{1,7}) x )?“([^”]*)”")
_COUNT_FIRST = re.compile(rf"([1-9][\d,]{{0,6}}|{'|'.join(_NUMBER_WORDS)})(?: ?[x×*] | ?[×*]|x(?=[A-Z])| )(.+)", re.I)
_COUNT_LAST = re.compile(r"(.+?)(?:,? ?\(?[×*] ?|,? \(?x ?| ?\(|[,:] )([1-9]\d{0,5})x?\)?", re.IGNORECASE)
_MEASURE = re.compile(r"^(?:an? )?(?:week|wk|flask|vial|pair|pint|set|suit|bundle|coil)s?'? (?:of )?", re.IGNORECASE)
_GRIP = re.compile(r",? \(?(?:[12] ?h|(?:one|two|[12])[- ]hand(?:ed)?)\)?$", re.IGNORECASE)
_BONUS = re.compile(r"(.+?),? ?\(?([+-]\d)\)?|([+-]\d) (.+)")
_LEVEL_HEADING = re.compile(r"(?:level |lvl? ?|l)?[1-9](?:st|nd|rd|th)?(?:[- ]level)? ?:", re.IGNORECASE)
_AND = re.compile(r" (?:and|&) ")
_BUNDLE = re.compile(r"\((\d+)\)|with (\d+)")


class Phrase(NamedTuple):
    name: str
    details: tuple[str, ...]  # each was in square brackets after the name
    quoted: int  # the number of them, if the name was in “quotation marks” and so is to be kept as it is


def read_phrase(text: str) -> Phrase:
    name = " ".join(text.split())
    details = list[str]()
    while len(name) < _LONGEST_PHRASE * 100 and name.endswith("]") and (detail := _DETAIL.match(name, name.rfind("["))):
        details.insert(0, detail[1].strip())
        name = name[: detail.start()].rstrip()
    if quoted := _QUOTED.fullmatch(name):
        return Phrase(quoted[2], tuple(details), int(quoted[1] or 1))
    return Phrase(name, tuple(details), 0)


def write_phrase(name: str, *details: str) -> str:
    plain = (" ".join(detail.replace("[", "(").replace("]", ")").split()) for detail in details if detail)
    return " ".join((name, *(f"[{detail}]" for detail in plain)))


def in_quotes(name: str) -> str:
    return f"“{name.replace('”', chr(34))}”"


def split_outside_brackets(text: str, marks: str) -> list[str]:
    """A comma between figures, as in 1,200, is no mark."""
    if not any(mark in text for mark in marks):
        return [text.strip()] if text.strip() else []
    parts = []
    start = 0
    skip_to = 0
    unclosed = set()
    for found in re.finditer(rf"[(\[“]|[{marks}](?<!\d,)|[{marks}](?!\d{{3}}(?!\d))", text):
        if found.start() < skip_to or found[0] in unclosed:
            continue
        if found[0] in _CLOSERS:
            skip_to = text.find(_CLOSERS[found[0]], found.end())
            if skip_to < 0:
                unclosed.add(found[0])
        else:
            parts.append(text[start : found.start()])
            start = found.end()
    return list(filter(None, map(str.strip, (*parts, text[start:]))))


def split_list(text: str, is_known: Callable[[str], bool]) -> list[str]:
    """At semicolons and line ends; and at commas and “and”, where that parts things and does not cut up a name."""
    parts = split_outside_brackets(text, ";\n•")
    return [each for part in parts for each in _split_at_commas(part, is_known, is_alone=len(parts) == 1)]


def _split_at_commas(text: str, is_known: Callable[[str], bool], *, is_alone: bool) -> list[str]:
    pieces = split_outside_brackets(text, ",")
    names = []
    while pieces:
        if len(pieces) == 1 or (is_known(pieces[0]) and is_known(pieces[1])):
            names.append(pieces.pop(0))
            continue
        sizes = range(min(_MOST_JOINED, len(pieces)), 1, -1)
        size = next((size for size in sizes if _is_one_name(pieces[:size], is_known)), 1)
        names.append(", ".join(pieces[:size]))
        del pieces[:size]
    if "and " in text or "& " in text:
        names = [each for name in names for each in _split_at_and(name, is_known)]
    known = sum(map(is_known, names)) if len(names) > 1 else 0
    is_list = (
        known > 1
        or _LEVEL_HEADING.match(text)
        or (is_alone and (known or len(names) > 2 or all(name[0].isupper() for name in names)))
    )
    return names if is_list else [text]


def _is_one_name(pieces: list[str], is_known: Callable[[str], bool]) -> bool:
    return not is_known(pieces[-1]) and is_known(", ".join(pieces))


def _split_at_and(text: str, is_known: Callable[[str], bool]) -> list[str]:
    text = text.removeprefix("and ")
    halves = _AND.split(text)
    return halves if len(halves) > 1 and not is_known(text) and all(map(is_known, halves)) else [text]


def fit_of(typed: str, name: str) -> Fit:
    return Fit.EXACT if fold(typed) in (fold(name), f"{fold(name)}s") else Fit.LOOSE


class TypedRank(NamedTuple):
    rank: Rank
    times: int
    slot: str  # if it was given
    fit: Fit
    suggestions: tuple[str, ...] = ()


def read_rank(text: str, book: Rulebook) -> TypedRank:
    """An unknown proficiency keeps its name as its key."""
    name, details, quoted = read_phrase(text)
    slot = next((detail for detail in map(fold, details) if detail in SLOTS), "")
    if quoted:
        return TypedRank(Rank(name), 1, slot, Fit.CUSTOM)
    name = re.sub(r" ?\(\d\d?\+\)", "", name[:_LONGEST_PHRASE]).removesuffix(".")  # a throw, which is worked out
    times = 1
    if match := re.fullmatch(r"(.+?)(?: ?\(?[x×] ?| | ?\()([1-9]|ii|iii|iv)(?: ranks?)?\)?", name, re.IGNORECASE):
        name = match[1]
        times = _ROMAN.get(match[2].lower()) or int(match[2])
    match = re.fullmatch(r"(.+?) ?(?:\((.*)\)|: ?(.*)| - (.*))", name)
    head, choice = (match[1], match[2] or match[3] or match[4] or "") if match else (name, "")
    if ranked := re.fullmatch(r"(.+) ([1-9])", head):
        head = ranked[1]
        times = int(ranked[2])
    names = book.proficiencies.names
    key = names.match(head).key or names.find(head.partition(" of ")[0])  # the book may name it after a place
    if key is None:
        return TypedRank(Rank(name), times, slot, Fit.CUSTOM, tuple(map(names.name_of, names.match(head).suggestions)))
    listed = book.proficiencies[key]
    return TypedRank(Rank(key, listed_choice(choice, listed.choices)), times, slot, fit_of(head, listed.name))


def read_ranks(text: str, book: Rulebook) -> list[Rank]:
    """A rank for each time that it is taken."""
    typed = read_rank(text, book)
    return [typed.rank for _ in range(typed.times)]


def listed_choice(typed: str, choices: tuple[str, ...]) -> str:
    """The listed choice with the same words, but for filler, such as `two weapons` for `Two-Weapon Fighting`."""

    def words(choice: str) -> set[str]:
        return {word.removesuffix("s") for word in slug(choice).split("_")} - {"", "and", "fighting", "style"}

    same = [choice for choice in choices if words(choice) == words(typed)]
    near = same or [choice for choice in choices if words(typed) and words(typed) < words(choice)]
    return near[0] if len(near) == 1 else " ".join(typed.lower().split())


def rank_phrase(rank: Rank, book: Rulebook) -> str:
    """As `read_ranks` reads it."""
    if listed := book.proficiencies.get(rank.key):
        return f"{listed.name} ({rank.choice})" if rank.choice else listed.name
    return rank.key if read_ranks(rank.key, book) == [rank] and not set(rank.key) & set(",;") else in_quotes(rank.key)


def counted(text: str) -> tuple[int, str]:
    """`2x Torch`, `Torch x2`, `Torch (2)` or `two torches`: how many, and of what."""
    text = re.sub(r"(?i)^[x×] ?([1-9]\d{0,5}) ", r"\1 ", text)
    if dozens := re.fullmatch(r"(?i)(?:a |(\d\d?|two|three|four) )?dozen (.+)", text):
        return 12 * counted(f"{dozens[1] or 1} of them")[0], dozens[2]
    if match := _COUNT_FIRST.fullmatch(text):
        number = match[1].lower()
        return _NUMBER_WORDS.index(number) + 1 if number in _NUMBER_WORDS else int(number.replace(",", "")), match[2]
    if match := _COUNT_LAST.fullmatch(text):
        return int(match[2]), match[1]
    return 1, text


def _listed_with_bonus(name: str, lookup: Lookup) -> tuple[str | None, int]:
    plus = 0
    if match := _BONUS.fullmatch(name):
        name = match[1] or match[4]
        plus = int(match[2] or match[3])
    return lookup(name) or lookup(_MEASURE.sub("", _GRIP.sub("", name))), plus


def read_gear(text: str, book: Rulebook, lookup: Lookup | None = None) -> Gear:
    """Something that the price lists lack becomes a custom item."""
    name = " ".join(plain_signs(text[:_LONGEST_PHRASE]).split())
    quantity = 1
    key, plus = _listed_with_bonus(name, book.equipment.find)
    if key is None:
        quantity, name = counted(name)
        key, plus = _listed_with_bonus(name, lookup or book.equipment.find)
    if key is None:
        return Gear(name, quantity=quantity)
    listed = book.equipment[key]
    if (size := bundle_size(listed.name)) and counts_pieces(name, listed.name):
        light = next((each for each in book.travel.dungeon.lights.values() if each.fuel == key), None)
        if light and quantity % size and (quantity > 1 or fold(name) == fold(light.name)):
            return Gear(light.name, quantity=quantity, weight=STONE // book.characters.load.items_a_stone // size)
        quantity = divide_up(quantity, size)
    return Gear(f"{listed.name} {plus:+}" if plus else listed.name, key, listed, quantity, plus=plus)


def bundle_size(listed_name: str) -> int:
    bundle = _BUNDLE.search(listed_name)
    return int(bundle[1] or bundle[2]) if bundle else 0


def counts_pieces(typed: str, listed_name: str) -> bool:
    """`12 torches` does, but neither `2 Torches (6)` nor `2 quivers`."""
    holder = listed_name.partition(" with ")[0] if " with " in listed_name else "bundle"
    return not re.search(rf"(?<![+-])\d|\b{re.escape(holder)}", typed, re.IGNORECASE)
