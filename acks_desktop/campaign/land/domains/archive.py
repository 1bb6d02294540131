"""The figures of closed months, kept as packed columns.

A row for each domain with its sixty figures takes 150 bytes, most of them zeros or the same as its neighbour's. Packed
by column they take about 30.
"""

import zlib
from collections.abc import Iterable, Mapping, Sequence
from copy import copy
from typing import Any, TypeVar

import numpy as np

from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.view import View
from acks_desktop.core.bulk_dice import Faces
from acks_desktop.core.columns import Many
from acks_desktop.core.errors import DamagedFile
from acks_desktop.store.tables.domains import StatementColumn

T = TypeVar("T", bound=tuple[Any, ...])
_WHOLE_KINDS = [np.dtype(kind) for kind in ("<i1", "<i2", "<i4", "<i8")]


def _narrowest(column: Many) -> Many:
    if column.dtype.kind == "U":
        return np.array(column, column.dtype.newbyteorder("<"))
    low, high = int(column.min()), int(column.max())
    return column.astype(next(each for each in _WHOLE_KINDS if np.iinfo(each).min <= low <= high <= np.iinfo(each).max))


def keep(tx: Tx, month: int, columns: Mapping[str, Many], dice: Mapping[str, Faces], *, of_towns: bool) -> None:
    """`columns` has whole numbers or words, and its `id` is in order. `dice` has each row's faces, by purpose."""
    columns = dict(columns)
    for purpose, faces in dice.items():
        columns[f"{purpose}_dice"] = faces.counts
        columns[f"{purpose}_faces"] = faces.all
    kept = {name: _narrowest(each) for name, each in columns.items() if each.dtype.kind == "U" or each.any()}
    alike = {"month": month, "of_towns": of_towns}
    tx.insert_rows(
        StatementColumn,
        [
            alike | {"name": name, "kind": each.dtype.str, "packed": zlib.compress(each.tobytes(), 1)}
            for name, each in kept.items()
        ],
    )


class Figures:
    """One closed month of every domain, or of every town. A column is unpacked when it is first asked for."""

    def __init__(self, view: View, month: int, *, of_towns: bool = False) -> None:
        query = "SELECT name, kind, packed FROM statementcolumn WHERE month = ? AND of_towns = ?"
        self.month = month
        self.of_towns = of_towns
        self._calendar = view.calendar
        self._packed = {name: (kind, packed) for name, kind, packed in view.rows(query, month, of_towns)}
        self._columns: dict[str, Many] = {}
        self.ids: Many = self["id"] if self._packed else np.zeros(0, np.int64)

    def but(self, columns: Mapping[str, Many]) -> "Figures":
        other = copy(self)
        other._columns = self._columns | dict(columns)
        return other

    def __getitem__(self, name: str) -> Many:
        return self.at(name, slice(None))

    def at(self, name: str, rows: Any) -> Many:
        """Some rows of a column. One that was not kept is all zeros."""
        if name not in self._columns:
            self._columns[name] = self._unpack(name) if name in self._packed else np.zeros(len(self.ids), np.int8)
        column = self._columns[name][rows]
        return column if column.dtype.kind == "U" else column.astype(np.int64)

    def _unpack(self, name: str) -> Many:
        kind, packed = self._packed[name]
        try:
            return np.frombuffer(zlib.decompress(packed), kind)
        except (zlib.error, TypeError, ValueError):
            raise DamagedFile(
                f"The figures of {self._calendar.show_month(self.month)} are damaged. To go back to a backup, "
                "use Restore in the"
                " File menu, or `acks restore`."
            ) from None

    def unpack_all(self) -> None:
        for name in self._packed:
            self._unpack(name)

    def rows_with(self, name: str, wanted: Iterable[int] | None) -> list[int]:
        """Where a column has one of some ids; or, with None, any id at all."""
        rows: list[int] = np.flatnonzero(self[name] if wanted is None else np.isin(self[name], list(wanted))).tolist()
        return rows

    def values(self, names: Iterable[str], rows: Sequence[int]) -> list[tuple[Any, ...]]:
        return list(zip(*(self.at(name, list(rows)).tolist() for name in names), strict=True))

    def records(self, kind: type[T], rows: Sequence[int]) -> list[T]:
        """As a named tuple whose fields are the names of columns."""
        return [kind(*each) for each in self.values(kind._fields, rows)]  # type: ignore[attr-defined]

    def faces(self, purpose: str, row: int) -> list[int]:
        dice = self[f"{purpose}_dice"]
        start = int(dice[:row].sum())
        faces: list[int] = self.at(f"{purpose}_faces", slice(start, start + dice[row])).tolist()
        return faces
