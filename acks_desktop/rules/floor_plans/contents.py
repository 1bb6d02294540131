"""The monsters and people that a key's words name."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from acks_desktop.core.dice import Expression, parse_dice
from acks_desktop.core.names import capitalized
from acks_desktop.rules.floor_plans.stat_lines import OPENING, StatLine, stat_line_in
from acks_desktop.rules.floor_plans.wording import A_PAIR, DICE, HOW_MANY, number_in, sentences_of, without_idioms
from acks_desktop.rules.rulebook import Rulebook
from acks_desktop.rules.tables.bestiary import Monster
from acks_desktop.rules.tables.catalogue import Catalogue
from acks_desktop.rules.tables.monster_notation import plural

_COUNTED = re.compile(rf"(?:{DICE}|{HOW_MANY}) (?=([^\W\d_]+(?:[ -][^\W\d_]+){{0,4}}))", re.IGNORECASE)
# As in “Skeletons (8)”, “orcs x 4” and “Ogre: AC 3”.
_AFTER_A_HEADING = re.compile(rf"(?<=[^\W\d_]) ?(?:\((?:{DICE}|{HOW_MANY})\)|\b[x×] ?([1-9]\d?)\b|[:(] ?(?=AC|HD))")
_LAST_WORDS = re.compile(r"(?:[^\W\d_]+[ -]){0,2}[^\W\d_]+$")
_STAT_LINE = 160  # characters, within which a name and its figures stand
_LONGEST_NAME = 4  # words
_BEFORE_FIGURES = re.compile(rf"(?: ?\((?:{DICE}|{HOW_MANY})\))? ?(?:: ?|\((?:[^()]{{1,30}}?[,;] )??)(?={OPENING})")
_COUNT = re.compile(rf"(?:{DICE}|{HOW_MANY}|\bthe) ", re.IGNORECASE)
_THEIR_OWN = re.compile(rf"\b(?:(?:their|his|her|its) (?!{HOW_MANY} )(?:pet |tame )?|a (?:pet|tame) )", re.IGNORECASE)
_ASLEEP = re.compile(r"\b(?:sleeps|asleep|slumbers?|sleep (?:here|on|in))\b")
_ONLY_SOME = re.compile(r"\b(?:one|some|half|others?|of them|of whom|not|never)\b")
_JOINED = re.compile(r",|\band\b")
_A_NAME = r"\b(?P<name>(?:[A-Z][a-z’']+ ){0,2}[A-Z][a-z’']+)"
_NAMED_OR_COUNTED = rf"(?:{_A_NAME}, )?(?:(?P<many>(?i:{HOW_MANY})) )?\b"
_CALLING = r"(?:(?i:lawful|neutral|chaotic|evil|human|male|female) ){0,2}(?P<calling>[A-Za-z]+(?: [A-Za-z]+)?)"
_CLASSED = (
    re.compile(rf"{_NAMED_OR_COUNTED}(?P<level>[1-9]\d?)(?:st|nd|rd|th)[- ]level {_CALLING}"),
    re.compile(rf"{_NAMED_OR_COUNTED}[Ll]evel (?P<level>[1-9]\d?) {_CALLING}"),
    re.compile(rf"{_A_NAME} \({_CALLING} (?P<level>[1-9]\d?)[,;:)]"),
)
_ELSEWHERE = re.compile(r"[^.,;]{0,40}? (?:from|in|of) (?:area|room|level) \d", re.IGNORECASE)
_MORE = re.compile(r"\b(?:more|other|another|further|additional|second)\b", re.IGNORECASE)
_NOT_REALLY = re.compile(
    r"\b(?:frescoe?s?|murals?|mosaics?|paintings?|painted|carvings?|carved|reliefs?|depict\w*|shows?|showing"
    r"|tells? of|slew|killed|slain|remains|bones of|corpses of|if|should|unless)\b",
    re.IGNORECASE,
)
_AFTER_A_NAME = {"and", "with", "in", "on", "at", "who", "that", "here", "named", "called"}


class Mention(NamedTuple):
    key: str  # of a monster; or of a class, if it has a level; or none, for a creature that has only its figures
    number: Expression
    words: str
    is_sure: bool  # as “3 goblin skulls” and “2 dead orcs” are not
    start: int
    level: int = 0
    name: str = ""
    figures: StatLine = StatLine()
    is_asleep: bool = False


def monsters_named(text: str, monsters: Catalogue[Monster], book: Rulebook) -> list[Mention]:
    """A kind that is named again is in doubt, unless it is only as in “One ogre is asleep”."""
    text = _THEIR_OWN.sub("a ", A_PAIR.sub("two", without_idioms(text)))
    people = list(_classed(text, book))
    counted = [each for each in _counted(text, monsters) if all(each.start != other.start for other in people)]
    headed = [each for each in _headed(text, monsters) if all(each.key != other.key for other in counted)]
    known = [*people, *counted, *headed]
    found = sorted([*known, *_strangers(text, known, monsters)], key=lambda each: each.start)
    ends = [*(each.start for each in found[1:]), len(text)]
    read = (_with_what_follows(each, text[each.start : end]) for each, end in zip(found, ends, strict=False))
    mentions: list[Mention] = []
    for each in read:
        earlier = [other for other in mentions if other.is_sure and other.key == each.key and not each.level]
        is_again = each.key and earlier and each.figures == StatLine() and not _MORE.search(each.words)
        if not (is_again and each.number.highest == 1 and each.words.lower().startswith("one")):
            mentions.append(each._replace(is_sure=not is_again and _is_there(each, text)))
    return mentions


def _with_what_follows(mention: Mention, text: str) -> Mention:
    sentence = sentences_of(text)[0]
    is_asleep = bool(_ASLEEP.search(sentence)) and not _ONLY_SOME.search(sentence)
    return mention._replace(figures=stat_line_in(text), is_asleep=is_asleep)


def _is_there(mention: Mention, text: str) -> bool:
    """What has figures printed for it is there, and what is pictured, awaited or in another room may not be."""
    if not mention.key:
        return mention.is_sure and mention.figures.hit_dice is not None
    if mention.figures.hit_dice and not mention.level:
        return True
    if mention.figures != StatLine() and mention.is_sure:
        return True
    sentence_so_far = sentences_of(text[max(0, mention.start - _STAT_LINE) : mention.start] + "X")[-1]
    return mention.is_sure and not (_NOT_REALLY.search(sentence_so_far) or _ELSEWHERE.match(text, mention.start))


def _classed(text: str, book: Rulebook) -> Iterator[Mention]:
    for match in (match for form in _CLASSED for match in form.finditer(text)):
        given = match.groupdict()
        level = int(given["level"])
        words = given["calling"].split()
        if key := next(filter(None, (book.classes.find(" ".join(words[:end])) for end in (2, 1))), None):
            number = parse_dice(str(number_in(given.get("many") or "a")))
            is_sure = level <= book.classes[key].top_level and not text.endswith((" of ", "dead "), 0, match.start())
            yield Mention(key, number, match[0], is_sure, match.start(), level, given["name"] or "")


def _owns(mention: Mention, text: str, count_at: int, figures_at: int, monsters: Catalogue[Monster]) -> bool:
    """Whether some figures are its own, though something else is counted on the way to them."""
    if mention.level or mention.start >= count_at:
        return True
    if _JOINED.search(text, mention.start, count_at):
        return False
    printed = stat_line_in(text[figures_at:]).hit_dice
    return printed is None or printed.dice == monsters[mention.key].hit_dice.dice


def _strangers(text: str, known: Sequence[Mention], monsters: Catalogue[Monster]) -> Iterator[Mention]:
    """Those whose figures belong to nobody who was counted."""
    last_end = 0
    for match in _BEFORE_FIGURES.finditer(text):
        start = max(last_end, text.rfind(". ", 0, match.start()) + 1, match.start() - _STAT_LINE)
        last_end = match.end()
        last_count = [None, *_COUNT.finditer(text, start, match.start())][-1]
        count_at = last_count.start() if last_count else start
        before = (each for each in known if start <= each.start <= match.start())
        if any(_owns(each, text, count_at, match.start(), monsters) for each in before):
            continue
        words = _up_to_a_joint(text[last_count.end() if last_count else start : match.start()].strip(" ,").split())
        if not words or not re.search(r"[^\W\d_]{3}", " ".join(words)):
            continue
        many = next(filter(None, (*match.groups(), *(last_count.groups() if last_count else ()))), "a")
        number = parse_dice(many if re.search(r"d\d", many) else str(number_in(many)))
        name = capitalized(" ".join(words)).removesuffix("s" if number.highest > 1 else "")
        is_a_name = len(words) <= _LONGEST_NAME and re.sub("[ -]", "", name).isalpha()
        yield Mention(monsters.find(name) or "", number, " ".join(words), is_a_name, count_at, name=name)


def _up_to_a_joint(words: list[str]) -> list[str]:
    return words[: next((place for place, word in enumerate(words) if word in _AFTER_A_NAME), None)]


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
        clause = _up_to_a_joint(re.split("[ -]", following.lower()))
        spans = [(start, end) for start in (0, 1) for end in range(len(clause), start, -1)]
        for start, end in spans:
            if key := monsters.find(" ".join(clause[start:end])):
                last = clause[end - 1]
                is_plural = last.endswith(("s", "men")) or plural(last) == last
                ends_there = end == len(clause) or clause[end].endswith("s")
                is_one = ends_there and not (last.endswith("s") and plural(monsters[key].name.lower()).endswith(last))
                is_a_likeness = text.endswith((" of ", " like "), 0, match.start())
                is_sure = not start and not is_a_likeness and (is_plural if is_several else is_one)
                yield Mention(key, number, " ".join([dice or many, *clause[: end + 1]]), is_sure, match.start())
                break
