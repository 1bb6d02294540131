"""A sheet that is about to be imported: what each column is read as, and its cells, which can be corrected."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import QObject, Signal

from acks_desktop.core.errors import Refusal
from acks_desktop.core.numbers import count
from acks_desktop.exchange.sheets import table as tables
from acks_desktop.ui.widgets.basics import STRETCH, column, holding, label, refill, scrolled
from acks_desktop.ui.widgets.fields import Choice, whole_field
from acks_desktop.ui.widgets.forms import Form
from acks_desktop.ui.widgets.grid import Grid
from acks_desktop.ui.widgets.models import Cell, Column, Layout

_MOST_COLUMNS = 80
_PREVIEWED = 500
_TITLES = {"judge_notes": "Judge's notes", "notes": "Notes", "current_hp": "Current HP"}


def title_of(key: str) -> str:
    is_initials = len(key) <= 3 and key not in ("tax", "age", "sex", "hex")
    return _TITLES.get(key) or (key.upper() if is_initials else key.replace("_", " ").capitalize())


class SheetView(QObject):
    """Its `choices` go beside its `cells`. `instead` gives a key to offer first for a column that matches another."""

    changed = Signal()

    def __init__(
        self, sheet: tables.RawSheet, columns: Sequence[tables.Column], instead: Mapping[str, str] | None = None
    ) -> None:
        super().__init__()
        self.sheet = sheet._replace(grid=list(sheet.grid))
        self._columns = columns
        self._instead = instead or {}
        self._top = Form([whole_field("top", "The headings are in row")], 1)
        self._top.show_values({"top": tables.likely_header(sheet.grid, columns) + sheet.first_row})
        self._top.setHidden(not sheet.first_row)
        self._matching = column()
        self._matches = Form([])
        self._bad: Mapping[int, object] = {}
        self._grid: Grid[int] | None = None
        self.cells = column()
        self.choices = holding(column(self._top, (scrolled(self._matching), 1)))
        self.choices.setFixedWidth(216)
        self._top.typing.connect(self._match)
        self._match()

    def header(self) -> int:
        """Its index in the grid."""
        top = self._top.values()["top"] - self.sheet.first_row
        if not 0 <= top < len(self.sheet.grid):
            raise Refusal(f"The sheet has {count(len(self.sheet.grid), 'row')}.", field="top")
        return int(top)

    def chosen(self) -> dict[int, str]:
        return {int(place): key for place, key in self._matches.values().items()}

    def choose(self, header: int, chosen: Mapping[int, str]) -> None:
        self._top.show_values({"top": header + self.sheet.first_row})
        self._match()
        self._matches.show_values({str(place): key for place, key in chosen.items()})

    def _match(self) -> None:
        """One choice for each of the file's columns."""
        try:
            top = self.header()
        except Refusal:
            self.changed.emit()
            return
        options = {"": "Not imported"} | {each.key: title_of(each.key) for each in self._columns}
        headings = self.sheet.grid[top][:_MOST_COLUMNS]
        keys = tables.matched(self.sheet.grid, top, self._columns)
        offered = {key: other for key, other in self._instead.items() if other not in keys}
        fields = [Choice(str(place), _heading(each, place)[:32], options) for place, each in enumerate(headings)]
        self._matches = Form(fields, 1)
        self._matches.show_values({str(place): offered.get(key or "", key or "") for place, key in enumerate(keys)})
        self._matches.typing.connect(self.changed)
        refill(self._matching, label("Each column is read as", "strong"), self._matches, STRETCH)
        self._lay_out(top)
        self.changed.emit()

    def _lay_out(self, top: int) -> None:
        rows = self.sheet.grid[top : top + 50]
        columns: list[Column[int]] = [
            Column(
                "Row",
                lambda number: number,
                width=64,
                right=True,
                ink=lambda number: "bad" if number in self._bad else "muted",
                symbol=lambda number: "alert-circle-outline" if number in self._bad else "",
            )
        ]
        for place in range(min(_MOST_COLUMNS, max(map(len, rows)))):
            longest = max(len(row[place]) for row in rows if place < len(row))
            columns.append(self._column(place, min(240, 32 + 7 * longest)))
        self._places = {id(each): place for place, each in enumerate(columns[1:])}
        self._grid = Grid("Preview", Layout(columns, lambda number: number), self._save, sortable=False)
        refill(self.cells, self._grid)
        self.show_bad_rows(self._bad)

    def _column(self, place: int, width: int) -> Column[int]:
        return Column(
            _heading(self.cell(self.header() + self.sheet.first_row, place), place),
            lambda number: self.cell(number, place),
            width=max(48, width),
            ink=lambda number: "bad" if number in self._bad else "" if self.chosen().get(place) else "muted",
            typed_in=lambda _: True,
        )

    def cell(self, number: int, place: int) -> str:
        row = self.sheet.grid[number - self.sheet.first_row]
        return row[place] if place < len(row) else ""

    def show_bad_rows(self, bad: Mapping[int, object]) -> None:
        """They are shown wherever they are, after the first rows."""
        self._bad = bad
        first = self.header() + self.sheet.first_row + 1
        numbers = range(first, min(first + _PREVIEWED, len(self.sheet.grid) + self.sheet.first_row))
        filled = (number for number in numbers if any(self.sheet.grid[number - self.sheet.first_row]))
        if self._grid:
            self._grid.show_rows(sorted({*filled, *sorted(bad)[:_PREVIEWED]}))
            self._grid.viewport().update()

    def reveal(self, number: int) -> None:
        if self._grid:
            self._grid.select(number)

    def _save(self, cells: Sequence[Cell[int]]) -> None:
        self.correct([(each.row, self._places[id(each.column)], each.typed) for each in cells])

    def correct(self, cells: Sequence[tuple[int, int, str]]) -> None:
        """Each is a row's number, a column's place and its text. The file itself is not changed."""
        for number, place, text in cells:
            row = list(self.sheet.grid[number - self.sheet.first_row])
            row += ["" for _ in range(len(row), place + 1)]
            row[place] = text.strip()
            self.sheet.grid[number - self.sheet.first_row] = row
        self.changed.emit()


def _heading(text: str, place: int) -> str:
    return text or f"Column {place + 1}"
