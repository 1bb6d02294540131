"""The view for every table and tree. It keeps its place through a refresh, and copies and exports."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from typing import Generic

from PySide6.QtCore import QItemSelectionModel, QModelIndex, Qt, QTimer, Signal
from PySide6.QtGui import QAction, QFocusEvent, QFontMetrics, QGuiApplication, QKeySequence, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QAbstractItemDelegate,
    QAbstractItemView,
    QDialog,
    QHeaderView,
    QLineEdit,
    QTreeView,
    QWidget,
)

from acks_desktop.core.errors import Refusal
from acks_desktop.exchange.sheets.writing import as_delimited, write_csv
from acks_desktop.ui.theme import colour
from acks_desktop.ui.widgets.basics import command, in_a_handler
from acks_desktop.ui.widgets.messages import ask_to_save
from acks_desktop.ui.widgets.models import ROW_HEIGHT, Cell, Index, Layout, R, RowsModel
from acks_desktop.ui.widgets.unsaved import Edit, NotSaved, Unsaved, subject_around

_EXPAND_UP_TO = 200  # rows; a larger tree opens only its top level
_MEASURED_ROWS = 200
_CELL_PADDING = 16  # the style sheet's and Qt's own, on both sides
_HEADER_HEIGHT = 31  # a table may be sized before it is in a window, and so before it has its style


class Table(QTreeView, Generic[R]):
    picked = Signal(object)  # the current row, or None, when the judge changes it
    settled = Signal()  # the current row may have changed, by any means
    opened = Signal(object)  # a row that was double-clicked or entered

    def __init__(self, name: str, layout: Layout[R], *, sortable: bool = True, empty: str = "") -> None:
        super().__init__()
        self.rows = RowsModel(layout, self)
        self._empty = empty
        self._filter = ""
        self._filter_box: QLineEdit | None = None
        self._sorting: tuple[int, bool] | None = None
        self._expanded: dict[Hashable, bool] = {}
        self._quiet = False
        self._typed: list[Cell[R]] = []
        self._is_moving = False
        self.rows.typed.connect(self._take_typed)
        self.setModel(self.rows)
        self.setAccessibleName(name)
        self.setUniformRowHeights(True)
        self.setAllColumnsShowFocus(True)
        self.setRootIsDecorated(layout.parent_key is not None)
        self.setIndentation(14)
        self.setSelectionMode(QAbstractItemView.SelectionMode.ExtendedSelection)
        self.setEditTriggers(
            QAbstractItemView.EditTrigger.DoubleClicked
            | QAbstractItemView.EditTrigger.SelectedClicked
            | QAbstractItemView.EditTrigger.AnyKeyPressed
            | QAbstractItemView.EditTrigger.EditKeyPressed
        )
        self._set_up_header(sortable)
        self.selectionModel().currentRowChanged.connect(
            lambda: None if self._quiet else self.picked.emit(self.current())
        )
        self.picked.connect(self.settled)
        self.activated.connect(lambda index: self.opened.emit(self.rows.row_at(index)))
        self.expanded.connect(lambda index: self._note_expanded(index, True))
        self.collapsed.connect(lambda index: self._note_expanded(index, False))
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self.offer("Copy", self.copy, QKeySequence(QKeySequence.StandardKey.Copy))
        self.offer("Copy the whole table", lambda: self.copy(everything=True))
        self.offer("Export as CSV…", self.export)

    def _set_up_header(self, sortable: bool) -> None:
        header = self.header()
        header.setStretchLastSection(False)
        header.setSectionsMovable(False)
        header.setMinimumSectionSize(24)
        header.setFixedHeight(_HEADER_HEIGHT)
        for place, column in enumerate(self.rows.layout.columns):
            if column.width:
                header.resizeSection(place, column.width)
            else:
                header.setSectionResizeMode(place, QHeaderView.ResizeMode.Stretch)
        if sortable:
            header.setSectionsClickable(True)
            header.setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
            header.setSortIndicatorShown(True)
            header.setSortIndicatorClearable(True)
            header.sortIndicatorChanged.connect(self._sort)

    def offer(self, text: str, chosen: Callable[[], object], keys: QKeySequence | None = None) -> None:
        """Add to the context menu."""
        action = QAction(text, self, shortcutContext=Qt.ShortcutContext.WidgetShortcut)
        if keys:
            action.setShortcut(keys)
        action.triggered.connect(command(chosen))
        self.addAction(action)

    def _take_typed(self, cell: Cell[R]) -> None:
        """Saving may reset the model, so it waits for the editor to close, or else for Qt to finish its work."""
        self._typed.append(cell)
        QTimer.singleShot(0, self, self._save_typed)

    def closeEditor(self, editor: QWidget, hint: QAbstractItemDelegate.EndEditHint) -> None:
        super().closeEditor(editor, hint)
        if not self._is_moving:
            with in_a_handler():
                self._save_typed()

    def currentChanged(self, current: Index, previous: Index) -> None:
        self._is_moving = True
        super().currentChanged(current, previous)
        self._is_moving = False

    def _save_typed(self) -> None:
        while self._typed:
            cell = self._typed.pop(0)
            layout = self.rows.layout
            place = (self, subject_around(self), layout.key(cell.row), cell.column.title)
            try:
                self._save(cell)
            except Refusal as refusal:
                if isinstance(self.window(), QDialog) and not isinstance(refusal, NotSaved):
                    raise
                title = f"{layout.columns[0].text(cell.row)}: {cell.column.title.lower()}"
                Unsaved.of(self).keep(place, Edit.stopped_by(refusal, title, cell.typed))
            else:
                Unsaved.of(self).settle(place)

    def _save(self, cell: Cell[R]) -> None:
        assert cell.column.edit
        cell.column.edit(cell.row, cell.typed)

    def _keep_open_editor(self) -> None:
        """A reset would close it and lose its text. The campaign is being read, so the text is saved afterwards."""
        if self.state() == QAbstractItemView.State.EditingState and (editor := self.indexWidget(self.currentIndex())):
            self.commitData(editor)

    def focusInEvent(self, event: QFocusEvent) -> None:
        """But for a click, Qt would pick the first row, even if the focus only fell here as a button was hidden."""
        super().focusInEvent(QFocusEvent(event.type(), Qt.FocusReason.MouseFocusReason))

    def filter_box(self, placeholder: str = "Filter…") -> QLineEdit:
        self._filter_box = box = QLineEdit(placeholderText=placeholder, clearButtonEnabled=True)
        box.setObjectName("filter")
        box.setAccessibleName(f"Filter {self.accessibleName().lower()}")
        box.textChanged.connect(self.set_filter)
        return box

    def keyboardSearch(self, search: str) -> None:
        """Typing in a list that has a filter begins a new one, unless the list has cells to type in."""
        has_cells = any(column.edit or column.typed_in for column in self.rows.layout.columns)
        if self._filter_box and self._filter_box.isVisible() and search.strip() and not has_cells:
            self._filter_box.setFocus()
            self._filter_box.setText(search)
        else:
            super().keyboardSearch(search)

    def set_filter(self, text: str) -> None:
        if text != self._filter:
            self._filter = text
            self._arrange()

    def _arrange(self) -> None:
        with self._keeping_place():
            self.rows.arrange(self._filter, self._sorting)

    def _sort(self, place: int, order: Qt.SortOrder) -> None:
        self._sorting = (place, order == Qt.SortOrder.DescendingOrder) if place >= 0 else None
        self._arrange()

    def show_rows(self, rows: Sequence[R]) -> None:
        if rows != self.rows.rows:
            with self._keeping_place():
                self.rows.set_rows(rows)
        else:
            self.settled.emit()  # what a row allows may depend on more than the row

    def fit_height(self, least_rows: int = 1, most_rows: int = 1000) -> None:
        """For a short table in a page that scrolls."""
        header = 0 if self.isHeaderHidden() else _HEADER_HEIGHT
        self.setFixedHeight(header + min(most_rows, max(least_rows, len(self.rows.rows))) * ROW_HEIGHT + 6)

    @contextmanager
    def _keeping_place(self) -> Iterator[None]:
        current = self.current()
        scrolled = self.verticalScrollBar().value()
        self._keep_open_editor()
        self._quiet = True
        try:
            yield
            self._restore_expansion()
            self._fit_figures()
            if current is not None:
                self.select(self.rows.layout.key(current), reveal=False)
            self.doItemsLayout()
            self.verticalScrollBar().setValue(scrolled)
        finally:
            self._quiet = False
        self.settled.emit()

    def _fit_figures(self) -> None:
        """Words may be cut short, but a column of figures widens to the longest in its first rows."""
        layout = self.rows.layout
        rows = list(islice(self.rows.in_order(), _MEASURED_ROWS))
        font = self.font()
        for bold in (False, True):
            font.setBold(bold)
            alike = [row for row in rows if bool(layout.is_bold and layout.is_bold(row)) == bold]
            for place, column in enumerate(layout.columns):
                if alike and column.right and column.width and not self.isColumnHidden(place):
                    needed = QFontMetrics(font).horizontalAdvance(max(map(column.text, alike), key=len)) + _CELL_PADDING
                    self.setColumnWidth(place, max(self.columnWidth(place), needed))

    def _restore_expansion(self) -> None:
        layout = self.rows.layout
        rows = self.rows.rows
        if layout.parent_key and not self._filter:
            tops = (self.rows.row_at(self.rows.index(rank, 0)) for rank in range(min(self.rows.rowCount(), 20)))
            usual = rows if len(rows) <= _EXPAND_UP_TO else filter(None, tops)
            for key, is_open in (dict.fromkeys(map(layout.key, usual), True) | self._expanded).items():
                if is_open and (index := self.rows.index_of(key)).isValid():
                    self.expand(index)

    def _note_expanded(self, index: QModelIndex, is_open: bool) -> None:
        if not self._quiet and (row := self.rows.row_at(index)) is not None:
            self._expanded[self.rows.layout.key(row)] = is_open

    def current(self) -> R | None:
        return self.rows.row_at(self.currentIndex())

    def chosen(self) -> R:
        if (current := self.current()) is None:
            raise Refusal("Select a row first.")
        return current

    def enables(self, *widgets: QWidget, when: Callable[[R], object] = lambda _: True) -> None:
        """They are enabled only while the current row will do."""

        def guard() -> None:
            current = self.current()
            for widget in widgets:
                widget.setEnabled(current is not None and bool(when(current)))

        self.settled.connect(guard)
        guard()

    def selected(self) -> list[R]:
        return [row for index in self.selectionModel().selectedRows() if (row := self.rows.row_at(index)) is not None]

    def select(self, key: Hashable, *, reveal: bool = True) -> bool:
        """Make a row current, without `picked`. To reveal it, a filter that hides it is cleared."""
        if reveal and self._filter_box and self._filter and not self.rows.index_of(key).isValid():
            self._filter_box.clear()
        index = self.rows.index_of(key)
        was_quiet = self._quiet
        if index.isValid():
            self._quiet = True
            flags = QItemSelectionModel.SelectionFlag.ClearAndSelect | QItemSelectionModel.SelectionFlag.Rows
            self.selectionModel().setCurrentIndex(index, flags)
            self._quiet = was_quiet
            if reveal:
                self.scrollTo(index)
            if not was_quiet:
                self.settled.emit()
        return index.isValid()

    def _cells(self, rows: Iterable[R]) -> list[list[str]]:
        columns = [each for place, each in enumerate(self.rows.layout.columns) if not self.isColumnHidden(place)]
        return [[column.title for column in columns], *([column.text(row) for column in columns] for row in rows)]

    def copy(self, *, everything: bool = False) -> None:
        QGuiApplication.clipboard().setText(
            as_delimited(self._cells(self.rows.in_order() if everything else self.selected()), "\t")
        )

    def export(self) -> None:
        if path := ask_to_save(self, "Export as CSV", f"{self.accessibleName()}.csv", "CSV (*.csv)"):
            write_csv(path, self._cells(self.rows.in_order()))

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.rows.rowCount():
            with QPainter(self.viewport()) as painter:
                painter.setPen(colour("muted"))
                flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
                painter.drawText(
                    self.viewport().rect().adjusted(8, 0, -8, 0),
                    flags,
                    "Nothing matches the filter." if self.rows.rows else self._empty,
                )
