"""One model for every table and tree.

It sorts and filters its own list: a proxy model is far too slow at 56,000 rows.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass
from itertools import count, repeat
from typing import Any, Generic, TypeVar

from PySide6.QtCore import QAbstractItemModel, QModelIndex, QObject, QPersistentModelIndex, QSize, Qt, Signal
from PySide6.QtGui import QFont

from acks_desktop.core.money import gold
from acks_desktop.core.numbers import figure
from acks_desktop.ui.icons import icon
from acks_desktop.ui.theme import colour
from acks_desktop.ui.widgets.basics import tip

R = TypeVar("R")
Index = QModelIndex | QPersistentModelIndex
ROOT = QModelIndex()
ROW_HEIGHT = 24
_TOP = -1
_FEW = 5  # changed rows, which are repainted without those between them
_BATCH = 400  # top-level rows that a view is given at a time
_Role = Qt.ItemDataRole
_FLAGS = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable


@dataclass(frozen=True)
class Column(Generic[R]):
    """`value` sorts, and `show` turns it into text. A column with no width shares what is left."""

    title: str
    value: Callable[[R], Any]
    show: Callable[[Any], str] = str
    width: int = 0
    right: bool = False
    ink: Callable[[R], str] | None = None  # a colour token, or nothing
    symbol: Callable[[R], str] | None = None
    edit: Callable[[R, str], object] | None = None
    typed_in: Callable[[R], bool] | None = None  # in a `Grid`, which saves its cells itself: the rows that take typing
    options: Callable[[R], Sequence[str]] | None = None  # offered while a cell is typed in

    def is_editable(self, row: R) -> bool:
        return self.typed_in(row) if self.typed_in else self.edit is not None

    def text(self, row: R) -> str:
        value = self.value(row)
        return "" if value is None else self.show(value)

    @property
    def alignment(self) -> Qt.AlignmentFlag:
        return Qt.AlignmentFlag.AlignVCenter | (
            Qt.AlignmentFlag.AlignRight if self.right else Qt.AlignmentFlag.AlignLeft
        )


def figure_column(title: str, value: Callable[[R], float | None], width: int = 56) -> Column[R]:
    return Column(title, value, figure, width, True)


def gold_column(title: str, value: Callable[[R], int | None], width: int = 88) -> Column[R]:
    return Column(
        f"{title}, gp",
        value,
        show=gold,
        width=width,
        right=True,
        ink=lambda row: "bad" if (value(row) or 0) < 0 else "",
    )


@dataclass(frozen=True)
class Layout(Generic[R]):
    columns: Sequence[Column[R]]
    key: Callable[[R], Hashable]
    parent_key: Callable[[R], Hashable] | None = None  # makes it a tree
    hint: Callable[[R], str] | None = None
    is_bold: Callable[[R], bool] | None = None
    words: Callable[[R], str] | None = None  # what a filter searches, if not every column
    ticked: Callable[[R], bool | None] | None = None  # a box before each row for which it does not give None


@dataclass(frozen=True)
class Cell(Generic[R]):
    """With what was typed into it."""

    row: R
    column: Column[R]
    typed: str


class RowsModel(QAbstractItemModel, Generic[R]):
    """An index's internal id is its row's place in `rows`. While filtered, a tree is a flat list of the matches."""

    typed = Signal(object)  # a Cell, which its view saves
    toggled = Signal(object)  # a row whose box was clicked

    def __init__(self, layout: Layout[R], parent: QObject) -> None:
        super().__init__(parent)
        self.layout = layout
        self.rows: Sequence[R] = ()
        self._places: dict[Hashable, int] = {}
        self._children: dict[int, list[int]] = {_TOP: []}
        self._parents: list[int] = []
        self._ranks: dict[int, dict[int, int]] = {}
        self._words: list[str] = []
        self._fetched = 0
        self._filter = ""
        self._sorting: tuple[int, bool] | None = None

    def set_rows(self, rows: Sequence[R]) -> None:
        self.beginResetModel()
        self.rows = rows
        self._words = []
        self._places = dict(zip(map(self.layout.key, rows), count()))
        self._arrange()
        self.endResetModel()

    def update_rows(self, rows: Sequence[R]) -> bool:
        """Repaint only the rows that differ, if they have the same keys. Gives whether that was so.

        A selection stays in its place, whichever row comes there.
        """
        places = dict(zip(map(self.layout.key, rows), count()))
        if self._filter or self._sorting or self.layout.parent_key or places.keys() != self._places.keys():
            return False
        self._places = places
        before = self.rows
        self.rows = rows
        self._words = []
        changed = [place for place in range(self._fetched) if rows[place] != before[place]]
        spans = [(place, place) for place in changed] if len(changed) <= _FEW else [(changed[0], changed[-1])]
        for first, last in spans:
            self.dataChanged.emit(self.index(first, 0), self.index(last, len(self.layout.columns) - 1))
        return True

    def forget_words(self) -> None:
        """For rows that are the same, though what their columns show has changed."""
        self._words = []

    def arrange(self, text: str, sorting: tuple[int, bool] | None) -> None:
        """Filter by some words, and sort by (column, descending)."""
        self.beginResetModel()
        self._filter = text.casefold().strip()
        self._sorting = sorting
        self._arrange()
        self.endResetModel()

    def _arrange(self) -> None:
        layout = self.layout
        rows = self.rows
        order = list(range(len(rows)))
        if self._filter and not self._words:
            words = layout.words or (lambda row: " ".join(column.text(row) for column in layout.columns))
            self._words = [words(row).casefold() for row in rows]
        for word in self._filter.split():
            order = [place for place in order if word in self._words[place]]
        if self._sorting:
            values = [
                v.casefold() if isinstance(v, str) else v for v in map(layout.columns[self._sorting[0]].value, rows)
            ]
            blank = [place for place in order if values[place] is None]
            order = (
                sorted(
                    (place for place in order if values[place] is not None),
                    key=values.__getitem__,
                    reverse=self._sorting[1],
                )
                + blank
            )
        self._children = {_TOP: order}
        self._parents = [_TOP] * len(rows)
        self._ranks = {}
        if layout.parent_key and not self._filter:
            self._parents = list(map(self._places.get, map(layout.parent_key, rows), repeat(_TOP)))
            children = defaultdict[int, list[int]](list, {_TOP: []})
            for place in order:
                children[self._parents[place]].append(place)
            self._children = children
        self._fetched = min(max(self._fetched, _BATCH), len(self._children[_TOP]))

    def row_at(self, index: Index) -> R | None:
        return self.rows[index.internalId()] if index.isValid() else None

    def _rank(self, place: int) -> int | None:
        parent = self._parents[place]
        if parent not in self._ranks:
            self._ranks[parent] = {child: rank for rank, child in enumerate(self._children.get(parent, ()))}
        return self._ranks[parent].get(place)

    def index_of(self, key: Hashable) -> QModelIndex:
        place = top = self._places.get(key)
        if place is None or top is None or (rank := self._rank(place)) is None:
            return ROOT
        while self._parents[top] != _TOP:
            top = self._parents[top]
        self._fetch_to((self._rank(top) or 0) + 1)
        return self.createIndex(rank, 0, place)

    def in_order(self) -> Iterator[R]:
        """Every row that passes the filter, each before those under it."""
        waiting = self._children[_TOP][::-1]
        while waiting:
            place = waiting.pop()
            yield self.rows[place]
            waiting += self._children.get(place, [])[::-1]

    def _fetch_to(self, number: int) -> None:
        number = min(number, len(self._children[_TOP]))
        if number > self._fetched:
            self.beginInsertRows(ROOT, self._fetched, number - 1)
            self._fetched = number
            self.endInsertRows()

    def canFetchMore(self, parent: Index) -> bool:
        return not parent.isValid() and self._fetched < len(self._children[_TOP])

    def fetchMore(self, parent: Index) -> None:
        if not parent.isValid():
            self._fetch_to(self._fetched + _BATCH)

    def index(self, row: int, column: int, parent: Index = ROOT) -> QModelIndex:
        if not (0 <= row < self.rowCount(parent) and 0 <= column < len(self.layout.columns)):
            return ROOT
        return self.createIndex(row, column, self._children[parent.internalId() if parent.isValid() else _TOP][row])

    def parent(self, index: Index = ROOT) -> QModelIndex:  # type: ignore[override]
        place = self._parents[index.internalId()] if index.isValid() else _TOP
        return ROOT if place == _TOP else self.createIndex(self._rank(place) or 0, 0, place)

    def rowCount(self, parent: Index = ROOT) -> int:
        if not parent.isValid():
            return self._fetched
        return 0 if parent.column() else len(self._children.get(parent.internalId(), ()))

    def columnCount(self, parent: Index = ROOT) -> int:
        return len(self.layout.columns)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole) -> Any:
        if orientation != Qt.Orientation.Horizontal:
            return None
        column = self.layout.columns[section]
        return (
            column.title if role == _Role.DisplayRole else column.alignment if role == _Role.TextAlignmentRole else None
        )

    def flags(self, index: Index) -> Qt.ItemFlag:
        if not index.isValid():
            return Qt.ItemFlag.NoItemFlags
        if self._tick_at(index) is not None:
            return _FLAGS | Qt.ItemFlag.ItemIsUserCheckable
        is_editable = self.layout.columns[index.column()].is_editable(self.rows[index.internalId()])
        return _FLAGS | Qt.ItemFlag.ItemIsEditable if is_editable else _FLAGS

    def _tick_at(self, index: Index) -> bool | None:
        ticked = self.layout.ticked
        return ticked(self.rows[index.internalId()]) if ticked and index.column() == 0 else None

    def data(self, index: Index, role: int = _Role.DisplayRole) -> Any:
        if not index.isValid():
            return None
        layout = self.layout
        row = self.rows[index.internalId()]
        column = layout.columns[index.column()]
        match role:
            case _Role.DisplayRole | _Role.EditRole:
                return column.text(row)
            case _Role.SizeHintRole:
                return QSize(column.width, ROW_HEIGHT)
            case _Role.TextAlignmentRole:
                return column.alignment
            case _Role.ToolTipRole:
                return tip(layout.hint(row) if layout.hint else "" if column.width else column.text(row))
            case _Role.ForegroundRole if column.ink and (token := column.ink(row)):
                return colour(token)
            case _Role.DecorationRole if column.symbol and (name := column.symbol(row)):
                return icon(name, "accent")
            case _Role.CheckStateRole if (is_ticked := self._tick_at(index)) is not None:
                return Qt.CheckState.Checked if is_ticked else Qt.CheckState.Unchecked
            case _Role.FontRole if layout.is_bold and layout.is_bold(row):
                font = QFont()
                font.setBold(True)
                return font
        return None

    def setData(self, index: Index, value: Any, role: int = _Role.EditRole) -> bool:
        row = self.row_at(index)
        column = self.layout.columns[index.column()]
        if role == _Role.CheckStateRole:
            self.toggled.emit(row)
            self.dataChanged.emit(index, index)
            return True
        if row is None or not column.is_editable(row) or role != _Role.EditRole:
            return False
        if value != column.text(row):
            self.typed.emit(Cell(row, column, value))
        return True
