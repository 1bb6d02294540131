"""The monsters and the trap that a key's words name."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from acks_desktop.core.dice import Expression, parse_dice
from acks_desktop.rules.floor_plans.wording import DICE, HOW_MANY, number_in, sentences_of
from acks_desktop.rules.rulebook import Rulebook
from acks_desktop.rules.tables.bestiary import Monster
from acks_desktop.rules.tables.catalogue import Catalogue
from acks_desktop.rules.tables.monster_notation import plural
from acks_desktop.rules.world.traps import tells_of_a_trap

_COUNTED = re.compile(rf"(?:{DICE}|{HOW_MANY}) (?=([^\W\d_]+(?:[ -][^\W\d_]+){{0,4}}))", re.IGNORECASE)
# As in “Skeletons (8)”, “orcs x 4” and “Ogre: AC 3”.
_AFTER_A_HEADING = re.compile(rf"(?<=[^\W\d_]) ?(?:\((?:{DICE}|{HOW_MANY})\)|\b[x×] ?([1-9]\d?)\b|[:(] ?(?=AC|HD))")
_LAST_WORDS = re.compile(r"(?:[^\W\d_]+[ -]){0,2}[^\W\d_]+$")
_POINTS = r"[1-9]\d{0,2}\b(?! ?(?!each|and)[a-z%′'+-])"
_HIT_POINTS = re.compile(
    rf"\b(?:hp|hit points):? ({_POINTS}(?:(?:,|,? and) {_POINTS})*)"
    r"|(?<![\w+-])([1-9]\d{0,2}) ?(?:hp|hit points)\b(?!:? \d| of| damage)",
    re.IGNORECASE,
)
_STAT_LINE = 160  # characters after a name, within which its hit points are looked for
_TRAP = re.compile(r"(?<!\bno )(?<!\bnot )\b(?:traps?|trapped|pit)\b(?! door)", re.IGNORECASE)
_AFTER_A_NAME = {"and", "with", "in", "on", "at", "who", "that", "here"}


class Mention(NamedTuple):
    key: str
    number: Expression
    words: str
    is_sure: bool  # as “3 goblin skulls” and “2 dead orcs” are not
    start: int
    hp: tuple[int, ...] = ()


def monsters_named(text: str, monsters: Catalogue[Monster]) -> list[Mention]:
    counted = list(_counted(text, monsters))
    headed = [each for each in _headed(text, monsters) if all(each.key != other.key for other in counted)]
    found = sorted([*counted, *headed], key=lambda each: each.start)
    ends = [*(each.start for each in found[1:]), len(text)]
    return [each._replace(hp=_hit_points(text[each.start : end])) for each, end in zip(found, ends, strict=False)]


def _hit_points(text: str) -> tuple[int, ...]:
    found = _HIT_POINTS.search(text)
    if not found or found.start() > _STAT_LINE:
        return ()
    return tuple(map(int, re.findall(r"\d+", found[1] or found[2])))


def _headed(text: str, monsters: Catalogue[Monster]) -> Iterator[Mention]:
    for match in _AFTER_A_HEADING.finditer(text):
        before = _LAST_WORDS.search(text, max(0, match.start() - _STAT_LINE), match.start())
        words = re.split("[ -]", before[0]) if before else []
        for name in (" ".join(words[first:]) for first in range(len(words))):
            if key := monsters.find(name):
                dice, many, times = match.groups()
                is_sure = any(match.groups()) or not name.lower().endswith(("s", "men"))
                number = parse_dice(dice or times or str(number_in(many or "a")))
                yield Mention(key, number, name, is_sure, match.start() - len(name))
                break


def _counted(text: str, monsters: Catalogue[Monster]) -> Iterator[Mention]:
    for match in _COUNTED.finditer(text):
        dice, many, following = match.groups()
        number = parse_dice(dice or str(number_in(many)))
        is_several = bool(dice) or number_in(many) > 1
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
                yield Mention(key, number, " ".join([dice or many, *clause[: end + 1]]), is_sure, match.start())
                break


def trap_named(text: str, book: Rulebook) -> tuple[str, bool]:
    """The words that tell of it, if any do, and whether they say what it does."""
    sentences = sentences_of(text)
    places = [place for place, sentence in enumerate(sentences) if _TRAP.search(sentence)]
    for place in places:
        sequel = " ".join(sentences[place + 1 : place + 2])
        with_sequel = f"{sentences[place]} {sequel}".strip()
        for words in (with_sequel if "save" in sequel.lower() else sentences[place], with_sequel):
            if tells_of_a_trap(words, book):
                return words, True
    return sentences[places[0]] if places else "", False
