"""A table that is worked in as a spreadsheet is: by the cell, with fill down, copy and paste."""

import csv
import io
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager
from itertools import islice

from PySide6.QtCore import QEvent, QItemSelectionModel, QRect, Qt
from PySide6.QtGui import QFont, QGuiApplication, QKeyEvent, QKeySequence, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QAbstractItemDelegate,
    QAbstractItemView,
    QCompleter,
    QLineEdit,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from acks_desktop.core.errors import ItemRefusal, Refusal
from acks_desktop.core.names import fold
from acks_desktop.core.numbers import count
from acks_desktop.exchange.sheets.cells import as_text
from acks_desktop.exchange.sheets.writing import as_delimited, plain_cell
from acks_desktop.ui.theme import colour, dress_list_of
from acks_desktop.ui.widgets.models import ROW_HEIGHT, Cell, Column, Index, Layout, R, RowsModel
from acks_desktop.ui.widgets.tables import Table

_FILL_DOWN = QKeySequence("Ctrl+D")
_LONGEST_PASTE = 20_000_000  # characters
_PADDING = 7


class _Cells(QStyledItemDelegate):
    """Rules the cells, and offers a column's options while one is typed in."""

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        editor = super().createEditor(parent, option, index)
        model = index.model()
        assert isinstance(model, RowsModel) and isinstance(editor, QLineEdit)
        offered = model.layout.columns[index.column()].options
        if offered and (options := offered(model.row_at(index))):
            completer = QCompleter(list(options), editor)
            completer.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
            completer.setFilterMode(Qt.MatchFlag.MatchContains)
            dress_list_of(completer)
            editor.setCompleter(completer)
        return editor

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        super().paint(painter, option, index)
        if index.flags() & Qt.ItemFlag.ItemIsEditable:
            rule = colour("muted")
            rule.setAlphaF(0.22)
            painter.setPen(rule)
            painter.drawRect(option.rect.adjusted(0, -1, 0, -1))


class Grid(Table[R]):
    """`save` makes one step of any number of cells, and raises an `ItemRefusal` for one that will not do.

    Its rows are a flat list. The first column names them.
    """

    def __init__(
        self, name: str, layout: Layout[R], save: Callable[[Sequence[Cell[R]]], object], *, sortable: bool = True
    ) -> None:
        super().__init__(name, layout, sortable=sortable)
        self._save_cells = save
        self.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectItems)
        self.setAllColumnsShowFocus(False)
        self.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.setItemDelegate(_Cells(self))
        self.offer("Paste", self.paste, QKeySequence(QKeySequence.StandardKey.Paste))
        self.offer(f"Fill down\t{_FILL_DOWN.toString(QKeySequence.SequenceFormat.NativeText)}", self.fill_down)
        self.offer("Fill to the last row", lambda: self.fill_down(to_the_end=True))

    def event(self, event: QEvent) -> bool:
        """The keys of Fill down would otherwise advance the clock."""
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride and _is_fill_down(event):
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if _is_fill_down(event):
            self.fill_down()
        else:
            super().keyPressEvent(event)

    def closeEditor(self, editor: QWidget, hint: QAbstractItemDelegate.EndEditHint) -> None:
        """Enter goes on to the next cell below that takes typing."""
        super().closeEditor(editor, hint)
        if hint == QAbstractItemDelegate.EndEditHint.SubmitModelCache:
            below = self.currentIndex()
            while (below := below.siblingAtRow(below.row() + 1)).isValid():
                if below.flags() & Qt.ItemFlag.ItemIsEditable:
                    self.setCurrentIndex(below)
                    break

    @contextmanager
    def _keeping_place(self) -> Iterator[None]:
        place = max(0, self.currentIndex().column())
        across = self.horizontalScrollBar().value()
        with super()._keeping_place():
            yield
        self._stand_in(place)
        self.horizontalScrollBar().setValue(across)

    def _stand_in(self, place: int) -> None:
        self.setAutoScroll(False)
        cell = self.currentIndex().siblingAtColumn(place)
        self.selectionModel().setCurrentIndex(cell, QItemSelectionModel.SelectionFlag.ClearAndSelect)
        self.setAutoScroll(True)

    def go_to(self, key: Hashable, place: int) -> None:
        if self.select(key):
            self._stand_in(place)

    def _save(self, cell: Cell[R]) -> None:
        self._save_cells([cell])

    def _save_all(self, cells: Sequence[Cell[R]]) -> None:
        changed = [each for each in cells if each.column.is_editable(each.row)]
        if not changed:
            raise Refusal("None of those cells can be typed in.")
        changed = [each for each in changed if plain_cell(each.typed) != plain_cell(each.column.text(each.row))]
        try:
            self._save_cells(changed)
        except ItemRefusal as refusal:
            cell = changed[refusal.index]
            name = self.rows.layout.columns[0].text(cell.row)
            raise Refusal(f"{name}, {cell.column.title.lower()}: {refusal} Nothing was changed.") from None

    def _shown(self, places: Sequence[int]) -> list[Column[R]]:
        return [self.rows.layout.columns[place] for place in places if not self.isColumnHidden(place)]

    def _block(self) -> tuple[list[R], list[Column[R]]]:
        """The rows and columns that the selection touches."""
        selection = self.selectionModel().selection()
        spans = [selection.at(place) for place in range(selection.count())]
        if not spans:
            raise Refusal("Select a cell first.")
        ranks = sorted({rank for span in spans for rank in range(span.top(), span.bottom() + 1)})
        places = sorted({place for span in spans for place in range(span.left(), span.right() + 1)})
        rows = list(islice(self.rows.in_order(), ranks[-1] + 1))
        return [rows[rank] for rank in ranks], self._shown(places)

    def _rows_from(self, first: R) -> list[R]:
        rows = list(self.rows.in_order())
        return rows[rows.index(first) :]

    def copy(self, *, everything: bool = False) -> None:
        if everything:
            super().copy(everything=True)
            return
        rows, columns = self._block()
        QGuiApplication.clipboard().setText(as_delimited(([each.text(row) for each in columns] for row in rows), "\t"))

    def fill_down(self, *, to_the_end: bool = False) -> None:
        rows, columns = self._block()
        top, *below = self._rows_from(rows[0]) if to_the_end else rows
        if not below:
            raise Refusal("Select the cell to copy, and those below it that are to be filled.")
        self._save_all([Cell(row, column, column.text(top)) for row in below for column in columns])

    def paste(self) -> None:
        """Under our own headings, cells go by their row's name. Otherwise they go from the selected cell on."""
        lines = _clipboard_cells()
        titles = {fold(column.title): column for column in self.rows.layout.columns}
        if len(lines) > 1 and titles.get(fold(lines[0][0])) is self.rows.layout.columns[0]:
            self._save_all(self._by_name(lines, titles))
            return
        rows, columns = self._block()
        if len(lines) == len(lines[0]) == 1:
            self._save_all([Cell(row, column, lines[0][0]) for row in rows for column in columns])
            return
        everyone = self.rows.layout.columns
        rows = self._rows_from(rows[0])
        columns = self._shown(range(everyone.index(columns[0]), len(everyone)))
        width = max(map(len, lines))
        if len(lines) > len(rows) or width > len(columns):
            raise Refusal(
                f"From here there is no room for {count(len(lines), 'row')} and {count(width, 'column')}. "
                "Nothing was changed."
            )
        self._save_all(
            [
                Cell(row, column, typed)
                for row, line in zip(rows, lines, strict=False)
                for column, typed in zip(columns, line, strict=False)
                if typed
            ]
        )

    def _by_name(self, lines: list[list[str]], titles: dict[str, Column[R]]) -> list[Cell[R]]:
        names = self.rows.layout.columns[0]
        rows = {fold(names.text(row)): row for row in self.rows.rows}
        headings = lines[0][1:]
        if strange := [each for each in headings if each and fold(each) not in titles]:
            raise Refusal(f"There is no column “{strange[0]}”. Nothing was changed.")
        if strange := [line[0] for line in lines[1:] if any(line) and fold(line[0]) not in rows]:
            raise Refusal(f"There is no row “{strange[0]}”. Nothing was changed.")
        return [
            Cell(rows[fold(name)], titles[fold(heading)], typed)
            for name, *line in lines[1:]
            for heading, typed in zip(headings, line, strict=False)
            if heading and typed
        ]


def _is_fill_down(event: QKeyEvent) -> bool:
    return QKeySequence(event.keyCombination()) == _FILL_DOWN


def _clipboard_cells() -> list[list[str]]:
    text = QGuiApplication.clipboard().text().rstrip("\r\n")
    if len(text) > _LONGEST_PASTE:
        raise Refusal(f"At most {_LONGEST_PASTE:,} characters can be pasted.")
    if not text.strip():
        raise Refusal("There is nothing to paste.")
    try:
        lines = list(csv.reader(io.StringIO(text, newline=""), delimiter="\t"))
    except csv.Error as error:
        raise Refusal(f"What was copied is not a table: {error}.") from None
    return [[as_text(cell.strip(), ".") for cell in line] or [""] for line in lines]


class Totals(QWidget):
    """A row that stays under a grid, in line with its columns."""

    def __init__(self, grid: Grid[R]) -> None:
        super().__init__()
        self._header = grid.header()
        self._viewport = grid.viewport()
        self.texts: Sequence[str] = ()
        self.setAccessibleName("Totals")
        self.setFixedHeight(ROW_HEIGHT)
        self._header.sectionResized.connect(lambda: self.update())
        grid.horizontalScrollBar().valueChanged.connect(lambda: self.update())

    def show_texts(self, texts: Sequence[str]) -> None:
        self.texts = texts
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        font = QFont(self.font())
        font.setBold(True)
        with QPainter(self) as painter:
            painter.setFont(font)
            painter.setPen(colour("ink"))
            for place, text in enumerate(self.texts):
                left = self._viewport.x() + self._header.sectionViewportPosition(place)
                room = QRect(left + _PADDING, 0, self._header.sectionSize(place) - 2 * _PADDING, self.height())
                side = Qt.AlignmentFlag.AlignRight if place else Qt.AlignmentFlag.AlignLeft
                if not self._header.isSectionHidden(place):
                    painter.drawText(room, side | Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextDontClip, text)
