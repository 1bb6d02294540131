"""Names as people type them."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from difflib import get_close_matches

from acks_desktop.core.errors import Refusal

LONGEST_NAME = 120


def fold(name: str) -> str:
    """The form in which two names are compared: any letter case, any spacing."""
    return " ".join(unicodedata.normalize("NFC", name).casefold().split())


def slug(name: str) -> str:
    """The form in which a name matches a key of the rule data: `Two-Handed Sword` is `two_handed_sword`."""
    return re.sub(r"[\W_]+", "_", re.sub(r"['’]", "", fold(name))).strip("_")


def clean_name(name: str, what: str = "A name") -> str:
    tidy = " ".join(unicodedata.normalize("NFC", name).split())
    if not tidy:
        raise Refusal(f"{what} cannot be empty.", field="name")
    if len(tidy) > LONGEST_NAME:
        raise Refusal(f"{what} can have at most {LONGEST_NAME} characters.", field="name")
    if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in tidy):
        raise Refusal(f"{what} cannot hold control characters.", field="name")
    return tidy


def did_you_mean(name: str, known: Iterable[str]) -> str:
    """A sentence that offers the nearest known name, with a leading space, or nothing."""
    by_fold = {fold(each): each for each in known}
    near = get_close_matches(fold(name), by_fold, 1, 0.75) if len(by_fold) <= 5000 else []
    return f" Did you mean {by_fold[near[0]]}?" if near else ""


def completed(typed: str, names: Iterable[str]) -> list[str]:
    """The names that some typing could mean: the very one, else those that begin so, else those with such a word."""
    start = fold(typed)
    folded = {name: fold(name) for name in names} if start else {}
    tests: list[Callable[[str], bool]] = [
        start.__eq__,
        lambda name: name.startswith(start),
        lambda name: f" {start}" in name,
    ]
    return next(filter(None, ([name for name, each in folded.items() if test(each)] for test in tests)), [])
