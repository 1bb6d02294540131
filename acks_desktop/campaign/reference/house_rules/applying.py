"""Laying changes over a campaign's rules: checking them, keeping them, and carrying the campaign along."""

import json
from collections.abc import Iterable, Iterator
from typing import Any

from acks_desktop.campaign.base.rulebook import rulebook_in, stored_rules
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.land.domains.statements import open_ledger
from acks_desktop.campaign.reference.house_rules.copied_values import follow
from acks_desktop.campaign.reference.house_rules.usage import refuse_if_used
from acks_desktop.campaign.reference.sheets import sheets
from acks_desktop.core.errors import Refusal
from acks_desktop.core.overlay import Key, differences, dotted, with_value, wrong
from acks_desktop.rules.house_rules.guide import rule_at
from acks_desktop.rules.house_rules.vetting import vet, vet_table_name
from acks_desktop.rules.house_rules.wording import is_same
from acks_desktop.rules.library.shelves import SHELVES
from acks_desktop.rules.rulebook import Rulebook, standard_rulebook
from acks_desktop.store.tables.house_rules import HouseRule

_SHELVES = {"class_powers": "classes", "magic_items": "magic-items", "dragons": "monsters", "trade": "merchandise"}


def lay(tx: Tx, edits: Iterable[tuple[Key, Any]], pack_id: int | None = None) -> list[Key]:
    """Only what then differs from the book is kept. Gives the keys that changed.

    A rule that is set aside stays as it was written, unless an edit replaces it.
    """
    old = tx.book
    edits = list(edits)
    stored = Rulebook({rule.key: rule.value for rule in stored_rules(tx.db)})
    kept = _edited(stored, edits)
    if not (made := _differences(stored, kept)):
        return []
    played = _edited(old, edits)
    for key, value in _differences(old, played).items():
        if value is None:
            refuse_if_used(tx, key)
    vet(Rulebook(_differences(standard_rulebook(), played)))
    _keep(tx, _differences(standard_rulebook(), kept), pack_id)
    tx.book = rulebook_in(tx.db)
    follow(tx, old)
    _try_out(tx, list(made))
    return list(made)


def _edited(book: Rulebook, edits: list[tuple[Key, Any]]) -> dict[str, Any]:
    """Each table that has a house rule or an edit."""
    tables = {key[0]: book.table(key[0]) for key in book.changes}
    for key, value in edits:
        vet_table_name(key[0])
        if len(key) == 1 and not isinstance(value, dict):
            raise wrong(key, "it must be a table")
        printed = rule_at(standard_rulebook(), key)
        value = printed if is_same(key, value, printed) else value
        tables[key[0]] = with_value(tables.get(key[0], book.table(key[0])), key, value, 1)
    return tables


def _differences(book: Rulebook, tables: dict[str, Any]) -> dict[Key, Any]:
    return dict(pair for name, table in tables.items() for pair in differences(book.table(name), table, (name,)))


def _keep(tx: Tx, changes: dict[Key, Any], pack_id: int | None) -> None:
    wanted = {dotted(key): json.dumps(value) for key, value in changes.items()}
    packs = {(dotted(each.key), json.dumps(each.value)): each.pack_id for each in stored_rules(tx.db)}
    for row in tx.all(HouseRule):
        if (value := wanted.pop(row.key, None)) is None:
            tx.delete(row)
        elif value != row.value:
            row.value = value
            row.pack_id = packs.get((row.key, value), pack_id)
    rows = [{"key": key, "value": value, "pack_id": packs.get((key, value), pack_id)} for key, value in wanted.items()]
    tx.insert_rows(HouseRule, rows)
    tx.flush()


def _trials(tx: Tx, tables: set[str]) -> Iterator[str]:
    """Each is named before it is tried."""
    for shelf in SHELVES.keys() & {_SHELVES.get(table, table) for table in tables}:
        yield "the Library"
        list(SHELVES[shelf](tx.book))
    yield "the characters' sheets"
    sheets(tx, [row for (row,) in tx.rows("SELECT max(id) FROM character GROUP BY class_key, level")])
    if "domains" in tables and (domain_id := tx.value("SELECT max(id) FROM domain")):
        yield "a domain's month"
        open_ledger(tx, domain_id)


def _try_out(tx: Tx, keys: list[Key]) -> None:
    """The last guard, for a fault in how rules fit together that no one value shows."""
    trial = ""
    try:
        for named in _trials(tx, {key[0] for key in keys}):
            trial = named
    except (ArithmeticError, LookupError, TypeError, ValueError, RuntimeError) as error:
        named = ", ".join(map(dotted, keys[:5])) + (f" and {len(keys) - 5} more" if len(keys) > 5 else "")
        raise Refusal(f"With the change to {named}, {trial} cannot be worked out ({error!r}).") from None
