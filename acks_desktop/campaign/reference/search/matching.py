"""Which of many names fit what is typed, and how well."""

import re
import string
import unicodedata
from collections.abc import Sequence
from enum import IntEnum
from heapq import nsmallest

_PLAIN = str.maketrans(dict.fromkeys(string.punctuation + "\t\r\n", " ") | dict.fromkeys("'’", None))
_ACCENTS = re.compile("[\u0300-\u036f]")
_BETWEEN = "\0"  # no text in a campaign has it


class Fit(IntEnum):
    """The best comes first."""

    WHOLE = 0
    BEGINNING = 1
    WORDS = 2  # each word that is typed begins a word of the name
    WITHIN = 3
    ANSWER = 4  # a rule or other entry that answers it as a question
    TEXT = 5  # the same as WORDS, but in a note
    NEAR = 6  # an entry that has only some of the words


def plain(text: str) -> str:
    """Without letter case, accents or punctuation."""
    bare = text if text.isascii() else _ACCENTS.sub("", unicodedata.normalize("NFKD", text))
    return bare.casefold().translate(_PLAIN)


def words_in(typed: str) -> list[str]:
    """A leading "the" counts for nothing, here or in a name."""
    words = plain(typed[:200].replace(_BETWEEN, "")).split()
    return words[1:] if words[:1] == ["the"] and words[1:] else words


class Names:
    """They are prepared as one text, which is several times quicker than one by one."""

    def __init__(self, names: Sequence[str], *, is_prose: bool = False) -> None:
        whole = re.sub("  +", " ", plain(" " + f"{_BETWEEN} ".join(names))).replace(f" {_BETWEEN}", _BETWEEN)
        self._lines = [line[4:] if line.startswith(" the ") else line for line in whole.split(_BETWEEN)]
        self._is_prose = is_prose

    def best(self, words: Sequence[str], most: int) -> list[tuple[Fit, int]]:
        """Each is a place in the list. Of names that fit alike, the shorter comes first; of texts, the earlier."""
        lines = self._lines
        phrase = " " + " ".join(words)
        longest, *others = sorted((f" {word}" if self._is_prose else word for word in words), key=len, reverse=True)
        holding = [place for place, line in enumerate(lines) if longest in line]
        for word in others:
            holding = [place for place in holding if word in lines[place]]
        if self._is_prose:
            return [(Fit.TEXT, place) for place in holding[:most]]
        by_words = holding
        for start in (f" {word}" for word in words):
            by_words = [place for place in by_words if start in lines[place]]
        begun = [place for place in by_words if lines[place].startswith(phrase)]
        found: dict[int, Fit] = {}
        for fit, places in ((Fit.BEGINNING, begun), (Fit.WORDS, by_words), (Fit.WITHIN, holding)):
            for place in nsmallest(most, places, key=lambda each: len(lines[each])) if len(found) < most else ():
                found.setdefault(place, Fit.WHOLE if lines[place] == phrase else fit)
        return [(fit, place) for place, fit in found.items()][:most]


def excerpt(text: str, words: Sequence[str], length: int = 90) -> str:
    """The part of a text where the first of the words is."""
    parts = text.split()
    at = next((place for place, part in enumerate(parts) if f" {words[0]}" in f" {plain(part)}"), 0)
    start = max(0, at - 4)
    rest = " ".join(parts[start : start + length])
    return ("…" if start else "") + (rest if len(rest) <= length else rest[:length].rstrip() + "…")
