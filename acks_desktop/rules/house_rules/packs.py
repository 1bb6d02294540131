"""A pack of house rules, as its TOML has it. Every format that was ever released must still be read here."""

from typing import Any, NamedTuple

from acks_desktop.core.errors import Refusal
from acks_desktop.core.names import clean_name
from acks_desktop.core.overlay import Changes, Key, dotted, everything_in, nested, undotted, wrong
from acks_desktop.rules.house_rules.moves import moved, moved_key
from acks_desktop.rules.house_rules.vetting import LONGEST_TEXT, vet_table_name

FORMAT = 1
OWN_KINDS = ("monsters", "items", "terrains", "tables")
_DEEPEST = 16


class Pack(NamedTuple):
    name: str
    about: str
    tables: dict[str, Any]  # overlays, by the name of the table
    removals: list[Key]
    own: dict[str, list[dict[str, Any]]]  # the judge's own entries, by kind


def _taken(document: dict[str, Any], key: str, kind: type, default: Any, wanted: str) -> Any:
    value = document.pop(key, default)
    if type(value) is not kind:
        raise Refusal(f"The pack's {key} must be {wanted}.")
    return value


def pack_from(document: dict[str, Any], name: str) -> Pack:
    """`name` serves if it has none of its own."""
    tables = dict(moved((), document)[()])
    if not 1 <= (version := _taken(tables, "format", int, 1, "a whole number")) <= FORMAT:
        raise Refusal(f"The pack is in format {version}, and this version reads up to {FORMAT}. It needs a newer one.")
    for key, _ in everything_in(document, ()):
        if len(key) > _DEEPEST:
            raise wrong(key[:3], "it is nested more deeply than any rule")
    name = clean_name(_taken(tables, "name", str, name, "a text"), "A pack's name")
    about = _taken(tables, "about", str, "", "a text")[:LONGEST_TEXT]
    removals = [moved_key(undotted(str(each))) for each in _taken(tables, "remove", list, [], "a list of keys")]
    own = _taken(tables, "own", dict, {}, "a table")
    for kind, entries in own.items():
        if kind not in OWN_KINDS or not isinstance(entries, list) or not all(isinstance(e, dict) for e in entries):
            raise wrong(("own", kind), f"a pack's own entries are lists of {', '.join(OWN_KINDS)}")
    for table in (*tables, *(key[0] for key in removals)):
        vet_table_name(table)
    if not (tables or removals or any(own.values())):
        raise Refusal("The pack has no rules in it.")
    return Pack(name, about, tables, removals, own)


def document_of(name: str, about: str, changes: Changes, own: dict[str, list[dict[str, Any]]]) -> dict[str, Any]:
    removals = [dotted(key) for key, value in changes.items() if value is None]
    parts = {"about": about, "remove": removals, **nested(changes), "own": {k: v for k, v in own.items() if v}}
    return {"format": FORMAT, "name": name} | {key: value for key, value in parts.items() if value}
