"""A hex key as prose or Markdown, turned into a sheet."""

import re
from collections.abc import Iterator

from acks_desktop.core.names import capitalized, fold
from acks_desktop.exchange.maps.words import is_only_terrain, site_kind
from acks_desktop.exchange.sheets.grids import check_size
from acks_desktop.exchange.sheets.table import RawSheet

_HEADINGS = ["hex", "terrain", "feature", "settlement", "description", "name"]
_LOOKED_AT = 20_000
_OPENING = re.compile(
    r"(?P<mark>#{1,6} *|[-*•] +)?(?P<bold>\*\*|__|\[)?(?P<word>hex:? ?#?)?"
    r"(?P<hex>\d{4}|\d{6}|\d{2,3}\.\d{2,3})(?!\d|[,.]\d)"
    r"(?P<after>[*_\]]{0,2} ?[-–—:.)]?[*_]{0,2}(?: +|$)|(?=\())(?P<rest>.*)",
    re.IGNORECASE,
)
_LABELLED = re.compile(r"(?:[-*•] +)?[*_]{0,2}([A-Za-z][A-Za-z ]{2,20}?)[*_]{0,2}:[*_]{0,2} *(.+)")
_LABELS = dict.fromkeys(("terrain", "biome"), "terrain") | dict.fromkeys(
    ("settlement", "town", "village", "city"), "settlement"
)
_LABELS |= dict.fromkeys(("feature", "features", "site", "landmark", "location", "point of interest"), "feature")
_SENTENCE = re.compile(r"[^\W\d][.,!?:;](?: |$)|\b(?:an?|the|with|where|of|is|are|by|in)\b", re.IGNORECASE)
_FIRST_WORDS = re.compile(r"\(([^()]{1,60})\)[.:]? *(.*)|([^.:;,(–—!]{1,60}?) *(?:[.:;,–—!]| - |$|(?=\()) *(.*)")
_MOST_WORDS = 4  # of a terrain or a name
_BREAK = re.compile(r" *(?:[.:;,()–—!\n]| - )[ .:;,()]*")
_PREPOSITION = re.compile(r" (?:of|on|in|by|at|to|with|where|near|under|over|beside|that|which) ", re.IGNORECASE)
_ARTICLES = ("a", "an", "the")
_NEVER_IN_A_NAME = frozenset({*_ARTICLES, "no", "not", "see", "is", "are", "and", "or", "from"})
_SETTLED = ("village", "town", "city")  # a domain's town is placed by its entry, and is no secret
_TOO_COMMON = ("law", "chaos", "stone", "treasure", "battle")  # as words of a sentence, to stand for a site


def _lines(text: str) -> list[str]:
    """A web page's no-break spaces and a word processor's tabs are spaces."""
    return [line.strip() for line in re.sub(r"[^\S\n ]", " ", text).splitlines()]


def is_prose_key(text: str) -> bool:
    """Text Mapper also starts its lines with a hex number, but follows that with bare words and quoted labels."""
    start = text[:_LOOKED_AT]
    if re.search(r"(?m)^```+ ?text-mapper|^include \S+$", start):
        return False
    prose = 0
    others = 0
    for opening in filter(None, (_OPENING.fullmatch(line[:2000]) for line in _lines(start))):
        unquoted = re.sub(r"[\"“][^\"”]*[\"”]", "", opening["rest"])
        is_marked = opening["mark"] or opening["bold"] or opening["word"] or opening["after"].strip()
        if is_marked or _SENTENCE.search(unquoted.replace("-", "_")):
            prose += 1
        else:
            others += 1
    return prose > others and any(opening for opening, _ in _passages(start))


def _plain(text: str) -> str:
    return re.sub(r"\*\*|__", "", text).strip()


def _is_a_count(opening: re.Match[str]) -> bool:
    """As in `1200 soldiers camp here`."""
    first = re.match(r"[a-z]+", opening["rest"])
    return bool(first and not opening["after"].strip() and not is_only_terrain(first[0]))


def _passages(text: str) -> Iterator[tuple[re.Match[str] | None, list[str]]]:
    """Each hex's opening line, and those under it. Where headings part the hexes, nothing else does."""
    lines = _lines(text)
    openings = list(map(_OPENING.fullmatch, lines))
    by_headings = any(each and (each["mark"] or "").startswith("#") for each in openings)
    opening = None
    under = list[str]()
    for line, found in zip(lines, openings, strict=True):
        follows_on = under[-1] if under else opening and not _is_a_count(opening)
        is_a_count = found and follows_on and _is_a_count(found)
        if found and (line.startswith("#") if by_headings else not is_a_count):
            yield opening, under
            opening = found
            under = []
        elif line.startswith("#") and len(line) - len(line.lstrip("#")) <= len(
            (opening["mark"] or "######").strip() if opening else ""
        ):
            yield opening, under
            opening = None
            under = [line]
        elif not re.fullmatch(r"[-*_=]{3,}", line):
            under.append(line)
    yield opening, under


def _site_told(phrase: str) -> str:
    """The word for what it is, of `A ruined tower` or `Lair of the hag`, but not of `Goblins raid the mill`."""
    words = _PREPOSITION.split(phrase)[0].split()
    has_article = bool(words) and fold(words[0]) in _ARTICLES
    if has_article:
        del words[0]
    most = _MOST_WORDS if phrase.istitle() else 3 if has_article else 2
    if not 0 < len(words) <= most or not _NEVER_IN_A_NAME.isdisjoint(map(fold, words)):
        return ""
    kind = site_kind(words[-1])
    return words[-1] if kind and kind not in _SETTLED and fold(words[-1]) not in _TOO_COMMON else ""


def _is_a_name(phrase: str) -> bool:
    words = [word for word in phrase.split() if word not in ("of", "the")]
    is_capitalised = 0 < len(words) <= _MOST_WORDS and all(word[0].isupper() for word in words)
    return is_capitalised and not is_only_terrain(phrase)


def _opening_site(text: str) -> dict[str, str]:
    """The cells for a site with which an entry opens: `Lair: Old Scorch`, `Grimhold (keep)` or `A ruined tower`."""
    first, second, *_ = [*_BREAK.split(text[:300]), ""]
    kind = _site_told(first)
    if kind == first and text.startswith(f"{first}:") and _is_a_name(second):
        return {"feature": kind, "name": second}
    if kind:
        name = re.sub(r"(?i)^an? ", "", first)
        return {"feature": kind, "name": capitalized(name)}
    if _is_a_name(first) and (kind := _site_told(second)):
        return {"feature": kind, "name": first}
    return {}


def _row(opening: re.Match[str], under: list[str]) -> list[str]:
    row = dict.fromkeys(_HEADINGS, "") | {"hex": opening["hex"]}
    prose = []
    for line in under:
        labelled = _LABELLED.fullmatch(line[:2000])
        key = _LABELS.get(fold(labelled[1])) if labelled else None
        if labelled and key and not row[key]:
            name = re.split(r"[.:;(–—]| - ", _plain(labelled[2]))[0].strip()[:100]
            row[key] = name
            if name != _plain(labelled[2]).removesuffix("."):
                prose.append(_plain(line))
        else:
            prose.append(_plain(line))
    title = _plain(opening["rest"])
    is_heading = (opening["mark"] or "").startswith("#")
    if not title and not row["terrain"] and any(prose):
        title = prose.pop(prose.index(next(filter(None, prose))))
        is_heading = False
    bracketed = re.fullmatch(r"([^().]{1,80}?) ?\(([^()]{1,40})\)(.*)", title)
    if bracketed and not row["terrain"] and is_only_terrain(bracketed[2]):
        row["terrain"] = bracketed[2]
        title = bracketed[1] + bracketed[3]
    first = _FIRST_WORDS.fullmatch(title)
    words = (first[1] or first[3]) if first else ""
    if (
        first
        and words
        and len(words.split()) <= _MOST_WORDS
        and is_only_terrain(words)
        and fold(row["terrain"]) in ("", fold(words))
    ):
        row["terrain"] = words
        title = first[2] or first[4] or ""
    if (
        is_heading
        and title
        and len(title.split()) <= 2 * _MOST_WORDS
        and not row["feature"]
        and fold(title) != fold(row["settlement"])
    ):
        row["feature" if site_kind(title) or not row["settlement"] else "description"] = title
        title = row["description"]
    row["description"] = re.sub(r"\n{3,}", "\n\n", "\n".join([title, *prose])).strip()
    if not row["feature"] and not row["settlement"]:
        row |= _opening_site(row["description"])
    return list(row.values())


def prose_sheet(text: str, name: str) -> RawSheet:
    """Its rows are numbered from 1, a hex to each."""
    check_size(name, text.count("\n"), 0)
    grid = [list(_HEADINGS)]
    stray = list[str]()
    for opening, under in _passages(text):
        if opening:
            grid.append(_row(opening, under))
        else:
            stray += filter(None, under)
    warnings = [f"Left out, since it is under no hex: “{line[:60]}”" for line in stray[:5]]
    if stray[5:]:
        warnings.append(f"In all, {len(stray):,} lines are under no hex.")
    return RawSheet(name, "", grid, warnings, first_row=0)
