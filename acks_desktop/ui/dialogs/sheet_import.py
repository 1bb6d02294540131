"""Importing a sheet of domains or characters: its columns matched to ours, and a preview of what they give."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtWidgets import QWidget

from acks_desktop.campaign.base.links import Link
from acks_desktop.core.errors import Cancelled, Refusal
from acks_desktop.core.money import gold, parse_money, percent
from acks_desktop.core.numbers import count, figure
from acks_desktop.exchange.sheets import table as tables
from acks_desktop.exchange.sheets.cells import as_rate, read_cells
from acks_desktop.exchange.sheets.importing import KINDS, import_table
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.widgets.basics import (
    STRETCH,
    column,
    holding,
    label,
    prose,
    refill,
    row,
    scrolled,
    show_lines,
)
from acks_desktop.ui.widgets.fields import Choice, whole_field
from acks_desktop.ui.widgets.forms import Dialog, Form
from acks_desktop.ui.widgets.messages import ask_to_open, tell
from acks_desktop.ui.widgets.models import Column, Layout
from acks_desktop.ui.widgets.tables import Table

SHEETS = "Spreadsheets (*.csv *.tsv *.txt *.xlsx)"
_PREVIEWED = 500
_MOST_COLUMNS = 60
Shown = tuple[int, dict[str, Any]]


def ask_to_import_sheet(desk: Desk, parent: QWidget, what: str) -> None:
    kind = KINDS[what]
    if (path := ask_to_open(parent, kind.title, SHEETS)) is None:
        return
    try:
        sheet = desk.at_length("Reading the sheet", lambda _: tables.read_sheet(path, kind.columns), cancellable=False)
        if sheet is None or not any(map(any, sheet.grid)):
            raise Refusal(f"{path.name} is empty.")
    except Refusal as refusal:
        tell(parent, "The sheet cannot be imported", f"{refusal}\n\nNothing was imported.")
    else:
        SheetImport(desk, parent, what, sheet).open()


def _title(key: str) -> str:
    return key.upper() if len(key) <= 3 and key != "tax" else key.replace("_", " ").capitalize()


def _shown(of: tables.Column) -> Callable[[Any], str]:
    def plain(value: Any) -> str:
        if isinstance(value, bool):
            return "Yes" if value else "No"
        return (
            "; ".join(value) if isinstance(value, list) else figure(value, 4) if of.numeric else " ".join(value.split())
        )

    return gold if of.read is parse_money else percent if of.read is as_rate else plain


class SheetImport(Dialog):
    def __init__(self, desk: Desk, parent: QWidget, what: str, sheet: tables.RawSheet) -> None:
        self._desk = desk
        self._what = what
        self._kind = KINDS[what]
        self._sheet = sheet
        self._top = Form([whole_field("top", "The headings are in row")], 1)
        self._top.show_values({"top": tables.likely_header(sheet.grid, self._kind.columns) + 1})
        self._matching = column()
        self._preview = column()
        self._matches = Form([])
        self._summary = prose("", "muted")
        self._warnings = prose("", "notice")
        side = holding(column(self._top, (scrolled(self._matching), 1)))
        side.setFixedWidth(248)
        body = row(side, (column(self._summary, (self._preview, 1), self._warnings), 1), gap=16)
        super().__init__(parent, f"{self._kind.title}: {sheet.name}", "Import", self._import, (body, 1), width=900)
        self.resize(1140, max(480, min(720, parent.window().height() - 48)))
        self._top.typing.connect(self._match)
        self._match()

    def _header(self) -> int:
        top = self._top.values()["top"]
        if not 1 <= top <= len(self._sheet.grid):
            raise Refusal(f"The sheet has {count(len(self._sheet.grid), 'row')}.", field="top")
        return int(top - 1)

    def _match(self) -> None:
        """One choice for each of the file's columns."""
        try:
            top = self._header()
        except Refusal as refusal:
            self.show_refusal(refusal)
            return
        grid = self._sheet.grid
        options = {"": "Not imported"} | {each.key: _title(each.key) for each in self._kind.columns}
        headings = grid[top][:_MOST_COLUMNS]
        self._matches = Form(
            [
                Choice(str(place), (heading or f"Column {place + 1}")[:36], options)
                for place, heading in enumerate(headings)
            ],
            1,
        )
        self._matches.show_values(
            {str(place): key or "" for place, key in enumerate(tables.matched(headings, self._kind.columns))}
        )
        self._matches.typing.connect(self._show)
        refill(self._matching, label("Each column is read as", "strong"), self._matches, STRETCH)
        self._show()

    def _table(self, most: int | None = None) -> tables.Table:
        top = self._header()
        chosen = {int(place): key for place, key in self._matches.values().items()}
        sheet = self._sheet._replace(grid=self._sheet.grid[: most and top + 1 + most])
        return tables.table_in(sheet, self._kind.columns, top, chosen)

    def _show(self) -> None:
        try:
            table = self._table(_PREVIEWED)
            drafts = read_cells(table, self._kind.columns)
        except Refusal as refusal:
            self.show_refusal(refusal)
            self._summary.setText("Choose what each column is, or mend the file and import it again.")
            self._warnings.hide()
            refill(self._preview, STRETCH)
            return
        self.show_refusal(None)
        columns: list[Column[Shown]] = [
            Column("Row", lambda each: each[0], width=48, right=True, ink=lambda _: "muted")
        ]
        columns += [self._column(each) for each in self._kind.columns if each.key in table.places]
        shown = Table("Preview", Layout(columns, lambda each: each[0]), sortable=False)
        shown.show_rows([(number, draft) for (number, _), draft in zip(table.rows, drafts, strict=True)])
        refill(self._preview, shown)
        whole = len(self._sheet.grid) <= self._header() + 1 + _PREVIEWED
        rows = (
            count(len(drafts), self._kind.noun)
            if whole
            else f"The first {figure(len(drafts))} of about {figure(len(self._sheet.grid))} rows"
        )
        self._summary.setText(f"{rows}, as they will be read. An empty cell takes the book's norm, or is rolled.")
        show_lines(self._warnings, table.warnings, 3)

    @staticmethod
    def _column(of: tables.Column) -> Column[Shown]:
        return Column(
            _title(of.key),
            lambda each: each[1].get(of.field),
            _shown(of),
            72 if of.numeric == "small" else 84 if of.numeric else 132,
            bool(of.numeric),
        )

    def _import(self) -> None:
        outcome = self._desk.act_at_length(
            self._kind.title, partial(import_table, what=self._what, table=self._table()), back_up=True
        )
        if outcome is None:
            raise Cancelled
        self._desk.go(Link(self._kind.subject))
