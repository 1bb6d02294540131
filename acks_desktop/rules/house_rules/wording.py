"""Rules and their values in a judge's words, and the values that those words stand for."""

import re
from functools import cache, lru_cache
from typing import Any

from acks_desktop.core.errors import Refusal
from acks_desktop.core.money import gp_number, parse_money, parse_rate
from acks_desktop.core.names import capitalized, did_you_mean, slug
from acks_desktop.core.numbers import count, figure, parse_decimal, parse_whole, plain
from acks_desktop.core.overlay import Key, as_number, children, undotted
from acks_desktop.core.paths import bundled
from acks_desktop.core.schema import read_table
from acks_desktop.rules.house_rules.guide import Patterns, Ruling, guide, rule_at, rulings
from acks_desktop.rules.house_rules.precedent import Precedent, precedent, spoken
from acks_desktop.rules.rulebook import Rulebook, standard_rulebook

_CITATION = re.compile(r" ?\(rulings? [^)]*\)|^rulings? \w+$")


@cache
def _words(part: str) -> Patterns[str]:
    return Patterns(read_table("house_words")[part])


@cache
def _rulings() -> dict[Key, Ruling]:
    return {key: each for each in rulings().values() for key in each.keys if len(each.keys) == 1}


def label_of(key: Key, value: Any) -> str:
    """What the last part of a key is called."""
    if len(key) == 1:
        return guide().tables[key[0]]
    if key in _rulings():
        return _rulings()[key].title
    number = as_number(key[-1])
    fields = value if isinstance(value, dict) else {}
    name = next((fields[each] for each in ("name", "entry") if isinstance(fields.get(each), str)), "")
    if number is None:
        is_entry = precedent(key[:-1]).has_entries
        usual = _words("words").get(key) or (None if is_entry else _words("words").get(key[-1:]))
        return usual or name or spoken(key[-1])
    if row := _words("rows").get(key[:-1]):
        return row.format(n=figure(number), less=figure(number - 1))
    if any(isinstance(each, list) for each in precedent(key[:-1]).examples):
        named = fields.get("proficiency") or fields.get("item") or fields.get("target") or ""
        return name or spoken(str(named).replace(".", " ")) or f"Number {number}"
    return f"{name} ({figure(number)})" if name else f"At {figure(number)}"


def trail_of(book: Rulebook, key: Key) -> str:
    """The whole key. A table that is one list needs no name for that list."""
    if key in _rulings():
        return _rulings()[key].title
    starts = [key[:length] for length in range(1, len(key) + 1) if length != 2 or key[0] != key[1] or len(key) == 2]
    return " › ".join(label_of(each, rule_at(book, each) or rule_at(standard_rulebook(), each)) for each in starts)


@lru_cache(512)
def _options(book: Rulebook, usual: Precedent) -> dict[str, str]:
    options = usual.options(book)
    words = _words("words")
    return {word: words.get((word,), name) if name == spoken(word) else name for word, name in options.items()}


def choices_for(book: Rulebook, key: Key) -> dict[Any, str]:
    """The values that a rule can have, if they can be listed."""
    if (ruling := _rulings().get(key)) and ruling.options:
        others = {next(iter(values.values())): option for option, values in ruling.options.items()}
        return {rule_at(standard_rulebook(), key): ruling.usual} | others
    usual = precedent(key)
    return {True: "Yes", False: "No"} if usual.kind == "flag" else _options(book, usual)


def is_single(value: Any) -> bool:
    return not isinstance(value, dict | list)


def can_be_typed(value: Any) -> bool:
    return is_single(value) or (isinstance(value, list) and all(map(is_single, value)))


def shown(book: Rulebook, key: Key, value: Any) -> str:
    if value is None:
        return "Nothing"
    if not can_be_typed(value):
        return count(len(children(value)), "entry", "entries")
    if isinstance(value, list):
        return "; ".join(shown(book, (*key, "1"), each) for each in value)
    if name := choices_for(book, key).get(value):
        return name
    if isinstance(value, str):
        return spoken(value) if precedent(key).kind == "word" else value
    return ("Yes" if value else "No") if isinstance(value, bool) else figure(value, 4)


def read_typed(book: Rulebook, key: Key, typed: str) -> Any:
    """The value as a table would have it. The entries of a list are separated by semicolons."""
    usual = precedent(key)
    now = rule_at(book, key)
    typed = typed.strip()
    is_list = any(isinstance(each, list) for each in usual.examples) or isinstance(now, list)
    if is_list and slug(typed) not in usual.texts:
        return [read_typed(book, (*key, "1"), each) for each in typed.split(";") if each.strip()]
    choices = choices_for(book, key)
    for value, name in choices.items():
        if slug(typed) in (slug(name), slug(str(value))):
            return value
    if choices:
        hint = did_you_mean(typed, choices.values()) or (
            f" Use: {', '.join(choices.values())}." if len(choices) < 9 else ""
        )
        raise Refusal(f"“{typed}” is not one of the choices.{hint}")
    return _read_single(usual.kind if usual.kind != "text" or isinstance(now, str | None) else "number", typed)


def _read_single(kind: str, typed: str) -> Any:
    match kind:
        case "whole":
            return parse_whole(typed)
        case "number":
            return plain(float(parse_decimal(typed)))
        case "money":
            return f"{gp_number(parse_money(typed)):,}gp"
        case "rate":
            return f"{plain(parse_rate(typed) / 100)}%"
    return slug(typed) if kind == "word" else typed


def is_same(key: Key, value: Any, other: Any) -> bool:
    """Whether two ways of writing an amount come to the same."""
    usual = precedent(key)
    try:
        is_amount = usual.kind in ("money", "rate") and isinstance(value, str) and isinstance(other, str)
        return is_amount and usual.size_of(value) == usual.size_of(other)
    except Refusal:
        return False


@cache
def _remarks(table: str) -> Patterns[str]:
    """The comments beside a table's values. One in an entry of a list serves for every entry."""
    found = dict[str, str]()
    heading = (table,)
    for row in bundled("data", f"{table}.toml").read_text(encoding="utf-8").splitlines():
        key: Key | None = None
        if match := re.match(r"\[([\w.]+)\]", row):
            key = heading = (table, *undotted(match[1]))  # type: ignore[assignment]
        elif match := re.match(r"([\w.]+) = ", row):
            key = (*heading, *undotted(match[1]))
        if key and "  # " in row and (remark := _CITATION.sub("", row.rsplit("  # ", 1)[1])):
            found.setdefault(".".join(precedent(key).key), f"{capitalized(remark)}.".replace("`", ""))
    return Patterns(found)


def remark_on(key: Key) -> str:
    if ruling := _rulings().get(key):
        return ruling.hint
    return next(
        (remark for length in (len(key), len(key) - 1) if length and (remark := _remarks(key[0]).get(key[:length]))), ""
    )


def change_in_words(book: Rulebook, key: Key) -> str:
    value = book.changes[key]
    printed = rule_at(standard_rulebook(), key)
    if not can_be_typed(value) or value is None:
        return f"{trail_of(book, key)}: {'removed' if value is None else 'added' if printed is None else 'changed'}."
    usual = "usually" if key in _rulings() else "the book has"
    was = shown(standard_rulebook(), key, printed) if printed is not None else "nothing"
    return f"{trail_of(book, key)}: {_short(shown(book, key, value))} ({usual}: {_short(was)})."


def _short(text: str) -> str:
    return text if len(text) <= 60 else f"{text[:59]}…"
