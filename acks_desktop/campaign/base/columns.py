"""Whole columns in and out of the file, for work on every domain. Building a tuple for each row takes twice as long."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.view import View
from acks_desktop.core.columns import Ints, Many
from acks_desktop.store.tables.row import Row

_RARE = 50  # a column is sparse if fewer than one row in so many differs from the usual


def read_columns(view: View, expressions: Sequence[str], source: str, *values: object) -> list[Ints]:
    """Whole numbers, none of them null, in the order of the first."""
    (texts,) = view.rows(f"SELECT {', '.join(f'group_concat({each})' for each in expressions)} FROM {source}", *values)
    columns = [np.fromstring(text or "", np.int64, sep=",") for text in texts]
    order = np.argsort(columns[0], kind="stable")
    return [column[order] for column in columns]


def place_in(column: str, keys: Sequence[str]) -> str:
    """SQL for the place of a text column's value among some keys of the rule data."""
    return f"CASE {column} {' '.join(f'WHEN {_literal(key)} THEN {at}' for at, key in enumerate(keys))} ELSE 0 END"


def rows_of(ids: Ints, wanted: Many) -> Ints:
    """Where some ids are among sorted ones, or -1."""
    if not len(ids):
        return np.full(np.shape(wanted), -1)
    rows = np.minimum(np.searchsorted(ids, wanted), len(ids) - 1)
    return np.where(ids[rows] == wanted, rows, -1)


def spread(ids: Ints, by_id: Mapping[int, float], default: float = 0) -> Many:
    """A value for each id, of the default's type."""
    values = np.full(len(ids), default)
    rows = rows_of(ids, np.fromiter(by_id, np.int64))
    values[rows[rows >= 0]] = np.array(list(by_id.values()))[rows >= 0]
    return values


def _literal(value: Any) -> str:
    return "'" + value.replace("'", "''") + "'" if isinstance(value, str) else f"{value:d}"


def insert_columns(tx: Tx, table: type[Row], columns: Mapping[str, Ints]) -> None:
    """Binding values is most of the cost, so a column's usual value is written into the statement.

    The first column is always bound.
    """
    dense: dict[str, list[int]] = {}
    first = tx.next_id(table)
    usual = {}
    odd = {}
    for name, column in columns.items():
        if dense and np.count_nonzero(differs := column != column[-1]) * _RARE < len(column):
            usual[name] = _literal(column[-1].item())
            odd[name] = np.flatnonzero(differs)
        else:
            dense[name] = column.tolist()
    tx.insert_many(table, dense, usual)
    for name, rows in odd.items():
        if len(rows):
            changes = zip(columns[name][rows].tolist(), (rows + first).tolist(), strict=True)
            tx.execute_many(f"UPDATE {table.__tablename__} SET {name} = ? WHERE id = ?", changes)
