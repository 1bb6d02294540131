"""Names as people type them, and the one matcher that finds what they mean."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from difflib import SequenceMatcher, get_close_matches
from enum import StrEnum
from functools import cached_property, lru_cache
from typing import Generic, NamedTuple, TypeVar

from acks_desktop.core.errors import Refusal

Key = TypeVar("Key")

LONGEST_NAME = 120
_MOST_COMPARED = 5000  # names, among which a near one is looked for
_NEAR = 0.75
_SURELY_MISSPELT = 0.87
_CLEAR_LEAD = 0.05  # of the nearest name over the next
_FILLER = frozenset({"a", "an", "the", "of", "and"})
_DIRECTIONS = frozenset({"to", "from"})  # Stone to Flesh is not Flesh to Stone
_WORD = re.compile(r"(?<![^\W_])[+-]\d+|\+\d+|\d+|[^\W\d_]+")
_USUAL_SPELLINGS = {
    "armour": "armor",
    "grey": "gray",
    "vs": "versus",
    "men": "man",
    "staves": "staff",
    "lt": "light",
    "med": "medium",
    "hvy": "heavy",
    "inf": "infantry",
    "cav": "cavalry",
    "comp": "composite",
    "xbow": "crossbow",
    "xbows": "crossbow",
    "xbowmen": "crossbowmen",
    "prot": "protection",
    "invis": "invisibility",
    "ftr": "fighter",
    "clr": "cleric",
    "thf": "thief",
    "creatures": "monster",
}
_TITLE = re.compile(
    r"(?:the )?(?:empire|kingdom|principality|duchy|county|earldom|march|barony|lordship|realm|domain) of (?:the )?"
    r"|(?:the|sir|dame|lord|lady|king|queen|prince|princess|duke|duchess|count|countess|earl|baron|baroness"
    r"|brother|sister|father|mother|captain|master|mistress) "
)
_PLURALS = (("ies", "y"), ("ves", "f"), ("ches", "ch"), ("shes", "sh"), ("sses", "ss"), ("xes", "x"), ("s", ""))


def fold(name: str) -> str:
    """The form in which two names are compared: any letter case, any spacing."""
    return " ".join(unicodedata.normalize("NFC", name).casefold().split())


def capitalized(words: str) -> str:
    """Only its first letter is changed, so that a name or `XP` within it keeps its capitals."""
    return words[:1].upper() + words[1:]


def slug(name: str) -> str:
    """The form in which a name matches a key of the rule data: `Two-Handed Sword` is `two_handed_sword`."""
    return re.sub(r"[\W_]+", "_", re.sub(r"['’]", "", fold(name))).strip("_")


def clean_name(name: str, what: str = "A name") -> str:
    tidy = " ".join(unicodedata.normalize("NFC", name).split())
    if not tidy:
        raise Refusal(f"{what} cannot be empty.", field="name")
    if len(tidy) > LONGEST_NAME:
        raise Refusal(f"{what} can have at most {LONGEST_NAME} characters.", field="name")
    if not tidy.isprintable() and any(unicodedata.category(letter) in ("Cc", "Cs") for letter in tidy):
        raise Refusal(f"{what} cannot hold control characters.", field="name")
    return tidy


@lru_cache(8192)
def _stem(word: str) -> str:
    """What a word and its plural have in common, which need not be a word."""
    word = _USUAL_SPELLINGS.get(word, word)
    if len(word) <= 3 and word != "axe":
        return word
    for plural, singular in _PLURALS:
        if word.endswith(plural) and not word.endswith("ss"):
            word = word.removesuffix(plural) + singular
            break
    return re.sub(r"(?<=[fx])e$", "", re.sub(r"ie$", "y", word))


def _words(name: str) -> list[str]:
    """Without accents, punctuation or filler. A bonus keeps its sign."""
    plain = re.sub(r"['’\u0300-\u036f]", "", unicodedata.normalize("NFKD", name[: 2 * LONGEST_NAME]).casefold())
    words = _WORD.findall(plain.replace("−", "-").replace("–", "-"))
    return [word for word in words if word not in _FILLER] or words


@lru_cache(8192)
def _run_together(name: str) -> str:
    return "".join(map(_stem, _words(name)))


@lru_cache(8192)
def _in_any_order(name: str) -> str:
    words = [_stem(word) for word in _words(name)]
    return " ".join(sorted(words) if _DIRECTIONS.isdisjoint(words) else words)


def _letters_of(form: str) -> int:
    """A bit for each time that each letter comes."""
    bits = 0
    for letter in form:
        bit = 1 << ord(letter) % 128
        while bits & bit:
            bit <<= 128
        bits |= bit
    return bits


def _figures(form: str) -> list[str]:
    return re.findall(r"[+-]?\d+", form)


def _is_one_slip(typed: str, known: str) -> bool:
    """Two neighbouring letters have changed places."""
    if len(typed) != len(known) or len(typed) < 4:
        return False
    differing = [place for place, letter in enumerate(typed) if letter != known[place]]
    return len(differing) == 2 and differing[1] - differing[0] == 1 and sorted(typed) == sorted(known)


class Fit(StrEnum):
    """How something that was typed was taken."""

    EXACT = ""
    DOUBT = "in doubt"
    CUSTOM = "made custom"
    LEFT_OUT = "left out"
    CONVERTED = "converted"
    LOOSE = "matched loosely"


class Match(NamedTuple, Generic[Key]):
    key: Key | None
    is_exact: bool = False
    suggestions: tuple[Key, ...] = ()  # where it is unsure, the likeliest first


class Matcher(Generic[Key]):
    """Finds the key for a typed name. A key may have several names, of which the first is the one that is shown.

    `find` is sure; `match` also mends a misspelling, which its caller must report; `complete` takes a beginning.
    """

    def __init__(self, names: Iterable[tuple[str, Key]]) -> None:
        self._names = list(names)
        self._indexes: dict[Callable[[str], str], dict[str, list[Key]]] = {}
        self._matches: dict[str, Match[Key]] = {}

    @staticmethod
    def of(names: Iterable[str]) -> "Matcher[str]":
        """Each name is its own key."""
        return Matcher((name, name) for name in names)

    @cached_property
    def _shown(self) -> dict[Key, str]:
        return {key: name for name, key in reversed(self._names)}

    def name_of(self, key: Key) -> str:
        return self._shown[key]

    def _index(self, form: Callable[[str], str]) -> dict[str, list[Key]]:
        if form not in self._indexes:
            index: dict[str, list[Key]] = {}
            for name, key in self._names:
                keys = index.setdefault(form(name), [])
                if key not in keys:
                    keys.append(key)
            self._indexes[form] = index
        return self._indexes[form]

    def exactly(self, typed: str) -> Key | None:
        """Of two with the very same name, the later."""
        keys = self._index(fold).get(fold(typed))
        return keys[-1] if keys else None

    def _with_the_same_words(self, typed: str) -> list[Key]:
        for form in (_run_together, _in_any_order):
            if (written := form(typed)) and (keys := self._index(form).get(written)):
                return keys
        return []

    def find(self, typed: str) -> Key | None:
        """The one with that name, whatever its case, spacing, punctuation, plurals and order of words."""
        if (key := self.exactly(typed)) is not None:
            return key
        keys = self._with_the_same_words(typed)
        return keys[0] if len(keys) == 1 else None

    def match(self, typed: str) -> Match[Key]:
        if typed not in self._matches:
            self._matches[typed] = self._match(typed)
        return self._matches[typed]

    def _match(self, typed: str) -> Match[Key]:
        if (key := self.exactly(typed)) is not None:
            return Match(key, is_exact=True)
        if keys := self._with_the_same_words(typed):
            return Match(keys[0]) if len(keys) == 1 else Match(None, suggestions=tuple(keys))
        written = _run_together(typed)
        index = self._index(_run_together)
        if not written or len(index) > _MOST_COMPARED:
            return Match(None)
        likeness: dict[Key, float] = {}
        for known in get_close_matches(written, self._with_enough_letters(written), 8, _NEAR):
            ratio = 1.0 if _is_one_slip(written, known) else SequenceMatcher(None, known, written).ratio()
            is_another = known[0] != written[0] or _figures(known) != _figures(written)
            for each in index[known]:
                likeness[each] = max(likeness.get(each, 0), min(ratio, _NEAR) if is_another else ratio)
        ranked = sorted(likeness, key=lambda each: -likeness[each])
        best, next_best, *_ = [*(likeness[each] for each in ranked), 0, 0]
        if best >= _SURELY_MISSPELT and best - next_best >= _CLEAR_LEAD and self._has_its_words(typed, ranked[0]):
            return Match(ranked[0])
        return Match(None, suggestions=tuple(ranked[:3]))

    @cached_property
    def _letters(self) -> list[tuple[str, int]]:
        return [(known, _letters_of(known)) for known in self._index(_run_together)]

    def _with_enough_letters(self, written: str) -> list[str]:
        """Only these can be near it, and they are far quicker to find than to compare."""
        typed = _letters_of(written)
        return [
            known
            for known, letters in self._letters
            if 2 * (typed & letters).bit_count() >= _NEAR * (len(written) + len(known))
        ]

    def _has_its_words(self, typed: str, key: Key) -> bool:
        """A long name with one wrong word is another thing: a Ring of Fire Resistance is no Ring of Ice Resistance."""
        names = [name for name, each in self._names if each == key]
        known = [_stem(word) for name in names for word in _words(name)]
        together = " ".join(map(_run_together, names))
        return all(
            word in together
            or any(_is_one_slip(word, each) for each in known)
            or get_close_matches(word, [*known, *together.split()], 1, 0.8)
            for word in map(_stem, _words(typed))
        )

    def complete(self, typed: str) -> list[Key]:
        """What some typing could mean: the very one, else those that begin so, else those with such a word."""
        start = fold(typed)
        if not start:
            return []
        if (key := self.find(typed)) is not None:
            return [key]
        names = self._index(fold)
        listed = [name for name in names if f", {start}" in name]
        begun = [name for name in names if name.startswith(start)]
        begun = begun + listed if begun else [name for name in names if f" {start}" in name]
        return list(dict.fromkeys(key for name in begun for key in names[name]))

    def _within(self, typed: str) -> list[Key]:
        """Those whose every word was typed, among others. The longest comes first."""
        words = set(_in_any_order(typed).split())
        forms = self._index(_in_any_order) if len(self._names) <= _MOST_COMPARED else {}
        within = [form for form in forms if form and words.issuperset(form.split())]
        return [forms[form][0] for form in sorted(within, key=len, reverse=True)]

    def hint(self, typed: str) -> str:
        """A sentence that offers the nearest name, with a leading space, or nothing."""
        found = self.match(typed)
        nearest = (found.suggestions or self._within(typed)) if found.key is None else (found.key,)
        return f" Did you mean {self.name_of(nearest[0])}?" if nearest else ""


def first_name(name: str) -> str:
    """Without any title: Osyth, of Mother Osyth the Meek."""
    title = _TITLE.match(name.lower())
    return name[title.end() if title else 0 :].partition(" ")[0]


def without_title(name: str) -> str:
    """Folded."""
    folded = fold(name)
    title = _TITLE.match(folded)
    return folded[title.end() :] if title else folded


def short_names(names: Iterable[str], *, of_people: bool) -> dict[str, str]:
    """By each folded short form that only one of them has: a name without its title, or a person's first name."""
    bearers: dict[str, set[str]] = {}
    for name in names:
        folded = fold(name)
        untitled = without_title(name)
        first = untitled.partition(" ")[0]
        for form in (untitled, first, folded.removesuffix(untitled) + first) if of_people else (untitled,):
            bearers.setdefault(form, set()).add(name)
    return {form: each.pop() for form, each in bearers.items() if len(each) == 1}


def did_you_mean(name: str, known: Iterable[str]) -> str:
    return Matcher.of(known).hint(name)


def meant_by(typed: str, names: Mapping[Key, str], what: str) -> Key:
    """The key of the one name that it can mean, for a caller that then shows which that was."""
    matcher = Matcher((name, key) for key, name in names.items())
    if (key := matcher.find(typed)) is not None:
        return key
    begun = matcher.complete(typed)
    if len(begun) == 1:
        return begun[0]
    if begun:
        raise Refusal(f"“{typed.strip()}” could be {' or '.join(names[each] for each in begun[:4])}.")
    if (key := matcher.match(typed).key) is not None:
        return key
    raise Refusal(f"“{typed.strip()}” is not {what}.{matcher.hint(typed)}")
