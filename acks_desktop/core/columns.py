"""Many records at once: a named tuple whose fields are arrays, with a row for each record."""

from collections.abc import Mapping, Sequence
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

Many = Any  # a field that holds an array while the rules work on it, and a plain value once `one` has picked a row
Ints = NDArray[np.int64]
T = TypeVar("T", bound=tuple[Any, ...])


def stack(records: Sequence[T]) -> T:
    return type(records[0])(*map(np.array, zip(*records, strict=True)))


def one(columns: T, row: int = 0) -> T:
    """As plain Python values: SQLite would store a NumPy integer as a blob."""
    return type(columns)(*(column[row].item() for column in columns))


def lookup(table: Mapping[Any, object], keys: Many, field: str) -> Ints:
    """For each key, that field of its entry in a small rule table."""
    found = np.zeros(len(keys), np.int64)
    for key, entry in table.items():
        if value := getattr(entry, field):
            found[keys == key] = value
    return found


def pick(columns: T, rows: Any) -> T:
    return type(columns)(*(column[rows] for column in columns))


def stepped(steps: Mapping[int, int], positions: Many) -> Ints:
    """For each position, the entry of a table such as {0: 74, 10: 249} that is in force there."""
    starts, values = np.array(sorted(steps.items())).T
    found: Ints = values[np.maximum(0, np.searchsorted(starts, positions, side="right") - 1)]
    return found


def summed(values: Many, rows: Ints, length: int) -> Ints:
    """Each value added to its row."""
    sums = np.zeros(length, np.int64)
    np.add.at(sums, rows, values)
    return sums
