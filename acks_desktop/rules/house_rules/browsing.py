"""Every rate and table as the rows of a tree."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from acks_desktop.core.overlay import Key, children, dotted, is_numbered
from acks_desktop.rules.house_rules.guide import fits, guide, rule_at
from acks_desktop.rules.house_rules.precedent import precedent
from acks_desktop.rules.house_rules.wording import can_be_typed, label_of
from acks_desktop.rules.rulebook import Rulebook, standard_rulebook


class RuleRow(NamedTuple):
    key: Key
    label: str
    trail: str
    value: Any  # None if it has been removed
    printed: Any  # None if it is not in the book

    @property
    def is_changed(self) -> bool:
        return bool(self.value is not self.printed and self.value != self.printed)


def rows_of(book: Rulebook, table: str) -> list[RuleRow]:
    """Each before those under it. The table itself is not a row, nor is its one list."""
    key: Key = (table,)
    if len(book.table(table)) == 1:
        key = (table, *book.table(table))
    return list(_rows(key, guide().tables[table], rule_at(book, key), rule_at(standard_rulebook(), key)))


def _rows(key: Key, trail: str, node: Any, printed: Any) -> Iterator[RuleRow]:
    ours = children(node)
    theirs = children(printed)
    for part in ours if isinstance(node, list) else theirs | ours:
        inner = (*key, part)
        value = ours.get(part)
        if key[0] in ("terrain", "domains") and fits(inner, guide().fixed):
            continue
        label = label_of(inner, theirs.get(part) if value is None else value)
        yield RuleRow(key=inner, label=label, trail=f"{trail} › {label}", value=value, printed=theirs.get(part))
        if _opens(inner, value):
            yield from _rows(inner, f"{trail} › {label}", value, theirs.get(part))


def _opens(key: Key, value: Any) -> bool:
    """A list of plain values is one row, unless its places have names."""
    if not value or not isinstance(value, dict | list):
        return False
    return not can_be_typed(value) or not label_of((*key, "1"), None).startswith("Number ")


def missing_fields(book: Rulebook, key: Key) -> dict[str, Any]:
    """What like entries have and this one lacks, each with a value to start from."""
    node = rule_at(book, key)
    usual = precedent(key)
    if not isinstance(node, dict) or is_numbered(node) or usual.has_entries or dotted(key) in guide().open:
        return {}
    return {part: values[0] for part, values in usual.fields.items() if part not in node}
