"""Templates, whose figures are read from a rulebook.

`{combat.unseen}` is the value at that key, and `{combat.unseen:+}` the same in one of the `_FORMATS`; `:in KEY` gives
the name of the entry of that list. In a table, `{.name}` is a field of the row, `{.}` the row itself, and `#` its key.
A `*` in a key matches any part, and gives each value that differs. `:each WORDS` says those words for every row of a
numbered table, with `#` for its number and `@` for its value. `:counted day` gives a number with its noun, whose plural
may follow a slash.
A cell's parts are divided by ` | `, and a part is left out if it has a figure that the row lacks.
"""

import re
from collections import Counter
from collections.abc import Callable, Mapping
from fnmatch import fnmatchcase
from fractions import Fraction
from itertools import groupby
from typing import Any, NamedTuple

from acks_desktop.core.numbers import count, figure, signed
from acks_desktop.core.overlay import Key, as_number, children, undotted, value_at
from acks_desktop.rules.house_rules.precedent import spoken
from acks_desktop.rules.reference.page import roll_range
from acks_desktop.rules.rulebook import Rulebook
from acks_desktop.rules.tables.effects import Effect, describe

FIGURE = re.compile(r"\{([^{}:]+)(?::([^{}]+))?\}")
NOTHING = "—"
_COIN = re.compile(r"(?<=\d)(?=[cegps]p\b)")
_TIMES = re.compile(r"(?<=[\d)])x(?=\d)")
_SHARES = {"50%": "half", "1/2": "half", "25%": "a quarter", "1/4": "a quarter"}
_MULTIPLES = {1: "once", 2: "twice"}


class RowAt(NamedTuple):
    key: str = ""
    value: Any = None
    words: Mapping[str, str] | None = None


def value_in(book: Rulebook, key: Key) -> Any:
    return value_at(book.table(key[0]), key[1:])


def _plain(value: Any) -> str:
    if isinstance(value, list):
        return ", ".join(map(_plain, value))
    if isinstance(value, dict):
        return ", ".join(f"{_plain(each)} {key.replace('_', ' ')}" for key, each in value.items())
    return _TIMES.sub("×", _COIN.sub(" ", value)) if isinstance(value, str) else figure(value, 4)


def _each(show: Callable[[Any], str], value: Any) -> str:
    shown = [show(each) for each in (value if isinstance(value, list) else [value])]
    return ("; " if any(", " in each for each in shown) else ", ").join(shown)


def _entry_name(book: Rulebook, source: str, word: Any) -> str:
    entry = value_in(book, (*undotted(source), str(word)))
    return entry if isinstance(entry, str) else str(children(entry).get("name") or spoken(str(word)))


def _monster(book: Rulebook, word: str) -> str:
    """A result of the encounter tables, which may stand for several monsters."""
    if name := value_in(book, ("encounters", "results", word, "name")):
        return str(name)
    return book.monsters[word].name if word in book.monsters else spoken(word.removeprefix("any_"))


def _wound(book: Rulebook, word: str) -> str:
    """A mark of the two tables of wounds, which is a key or else its own words."""
    for source in (("wounds",), ("side_effects",), ("tampering", "failures")):
        if entry := value_in(book, ("wounds", *source, word)):
            return str(entry.get("name") or entry["summary"])
    return word or "None"


def _table_name(word: str) -> str:
    kind, _, where = word.partition(".")
    return f"{spoken(kind)}: {spoken(where)}"


def _chances(rows: list[dict[str, Any]]) -> str:
    return "; ".join(f"{row['chance']}% {_plain(row['items'])}" for row in rows)


def _scores(changes: dict[str, Any]) -> str:
    amounts = {key: signed(each) if isinstance(each, int) else each for key, each in changes.items()}
    return ", ".join(f"{amount} {key.removeprefix('ability.').upper()}" for key, amount in amounts.items())


def _effects(effects: list[dict[str, Any]]) -> str:
    return "; ".join(filter(None, (describe(Effect.model_validate(each)) for each in effects)))


def _faces(book: Rulebook, monsters: list[str]) -> str:
    """Of a list that has an entry for each face of a die."""
    told = []
    for word, run in groupby(enumerate(monsters, 1), key=lambda face: face[1]):
        faces = [face for face, _ in run]
        family, _, kind = word.partition("_")
        name = book.monsters[word].name if word in book.monsters else f"{kind} {family}".strip().title()
        told.append(f"{roll_range(faces[0], faces[-1])}: {name}")
    return "; ".join(told)


def _on_a_d6(rows: dict[str, str]) -> str:
    """Of a table whose keys are the faces on which its results start."""
    starts = sorted(rows, key=int)
    ends = [*(int(start) - 1 for start in starts[1:]), 6]
    return "; ".join(
        f"{roll_range(int(start), end)}: {spoken(rows[start])}" for start, end in zip(starts, ends, strict=True)
    )


def _rows(rows: dict[str, Any], words: str) -> str:
    told = [words.replace("#", _plain(as_number(key))).replace("@", _plain(value)) for key, value in rows.items()]
    return " and ".join(filter(None, [", ".join(told[:-1]), *told[-1:]]))


def _signed(value: float) -> str:
    return signed(value) if value else "0"


_FORMATS: dict[str, Callable[[Any, Rulebook], str]] = {
    "": lambda value, _: _plain(value),
    "+": lambda value, _: _each(_signed, value),
    "halves": lambda value, _: _signed(value / 2),
    "tenths": lambda value, _: figure(value / 10),
    "share": lambda value, _: _SHARES.get(value) or _plain(value),
    "times": lambda value, _: _MULTIPLES.get(value) or f"{_plain(value)} times",
    "d6": lambda value, _: _on_a_d6(value),
    "count": lambda value, _: figure(len(value)),
    "ends": lambda value, _: " to ".join(_signed(end(map(int, value))) for end in (min, max)),
    "faces": lambda value, book: _faces(book, value),
    "fraction": lambda value, _: str(Fraction(*value)),
    "range": lambda value, _: "–".join(dict.fromkeys(map(_plain, value))),
    "words": lambda value, _: _each(spoken, value),
    "capitals": lambda value, _: _each(str.upper, value),
    "scores": lambda value, _: _scores(value),
    "chances": lambda value, _: _chances(value),
    "effects": lambda value, _: _effects(value),
    "table": lambda value, _: _table_name(value),
    "monster": lambda value, book: "; ".join(_monster(book, each) for each in children(value).values() or [value]),
    "wound": lambda value, book: _wound(book, value),
}
# These show nothing, and only say whether their part of a cell is kept.
_TESTS: dict[str, Callable[[Any], bool]] = {
    "if": bool,
    "unless": lambda value: value in (None, ""),
    "false": lambda value: value is False,
}


def _value(book: Rulebook, path: str, row: RowAt) -> Any:
    if path == "#":
        number = as_number(row.key)
        return row.key if number is None else number
    if path.startswith("."):
        return value_at(row.value, tuple(filter(None, path.split("."))))
    return value_in(book, tuple(row.key if part == "#" else part for part in undotted(path)))


def _matching(book: Rulebook, path: str) -> list[Any]:
    table, *parts = undotted(path)
    nodes = [book.table(table)]
    for part in parts:
        nodes = [each for node in nodes for key, each in children(node).items() if fnmatchcase(key, part)]
    return nodes


def figure_of(found: re.Match[str], book: Rulebook, row: RowAt) -> str | None:
    path, form = found.groups("")
    if "*" in path:
        shown = Counter(_FORMATS[form](value, book) for value in _matching(book, path))
        return " or ".join(text for text, _ in shown.most_common()) or None
    value = _value(book, path, row)
    if form in _TESTS:
        return "" if _TESTS[form](value) else None
    if value is None:
        return None
    if path == "." and row.words and str(value) in row.words:
        return filled(row.words[str(value)], book)
    if form.startswith("in "):
        return _each(lambda word: _entry_name(book, form.removeprefix("in "), word), value)
    if form.startswith("counted "):
        noun, _, plural = form.removeprefix("counted ").partition("/")
        return count(value, noun, plural)
    if form.startswith("each "):
        return _rows(value, form.removeprefix("each ")) or None
    return _FORMATS[form](value, book) or None


def _part(template: str, book: Rulebook, row: RowAt) -> str:
    figures = {found[0]: figure_of(found, book, row) for found in FIGURE.finditer(template)}
    if None in figures.values():
        return ""
    return FIGURE.sub(lambda found: figures[found[0]] or "", template)


def filled(template: str, book: Rulebook, row: RowAt | None = None) -> str:
    parts = [text for each in template.split(" | ") if (text := _part(each, book, row or RowAt()))]
    return "; ".join([*(each.removesuffix(".") for each in parts[:-1]), *parts[-1:]]) or NOTHING
