"""The trap that a key's words tell of."""

import re

from acks_desktop.rules.floor_plans.stat_lines import OPENING
from acks_desktop.rules.floor_plans.wording import sentences_of
from acks_desktop.rules.rulebook import Rulebook
from acks_desktop.rules.world.traps import TRAP_WORDS, tells_of_a_trap

_TRAP = re.compile(rf"(?<!\bno )(?<!\bnot )\b(?:traps|{TRAP_WORDS})\b(?! door)", re.IGNORECASE)
_SURELY_A_TRAP = re.compile(r"\b(?:traps?|trapped|pit|save|saving)\b", re.IGNORECASE)


def _speaks_of_a_trap(sentence: str) -> bool:
    """A dart or a gas among a creature's figures is its own."""
    found = _TRAP.search(sentence)
    figures = re.search(OPENING, sentence)
    return bool(found and (not figures or found.start() < figures.start() or "trap" in sentence.lower()))


def trap_named(text: str, book: Rulebook) -> tuple[str, bool]:
    """The words that tell of it, if any do, and whether they say what it does."""
    sentences = sentences_of(text)
    places = [place for place, sentence in enumerate(sentences) if _speaks_of_a_trap(sentence)]
    for place in places:
        sequel = " ".join(sentences[place + 1 : place + 2])
        with_sequel = f"{sentences[place]} {sequel}".strip()
        for words in (with_sequel if "save" in sequel.lower() else sentences[place], with_sequel):
            if tells_of_a_trap(words, book):
                return words, True
    return next((sentences[place] for place in places if _SURELY_A_TRAP.search(sentences[place])), ""), False
