"""Importing a map in the window: a preview, in which the judge matches the file's terrains to ours."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.core.errors import Cancelled, Refusal
from acks_desktop.core.numbers import count
from acks_desktop.exchange.maps import hexkey
from acks_desktop.exchange.maps.formats import GRIDS, read_key, read_source
from acks_desktop.exchange.maps.importing import import_map, matches_for, report_of, terrains_of
from acks_desktop.exchange.maps.merging import map_names, merge_key
from acks_desktop.exchange.maps.reading import MapReading
from acks_desktop.exchange.sheets.table import RawSheet
from acks_desktop.exchange.source import Source
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.dialogs.map_thumbnail import Thumbnail
from acks_desktop.ui.dialogs.sheet_view import SheetView
from acks_desktop.ui.widgets.basics import GAP, button, column, holding, label, prose, row
from acks_desktop.ui.widgets.fields import Choice, Field, Tick, Typed, number_field
from acks_desktop.ui.widgets.forms import Dialog, Form
from acks_desktop.ui.widgets.models import Column, Layout, figure_column
from acks_desktop.ui.widgets.tables import Table

_GRID_NAMES = {
    "even-columns": "Flat tops, even columns low",
    "odd-columns": "Flat tops, odd columns low",
    "even-rows": "Pointy tops, even rows right",
    "odd-rows": "Pointy tops, odd rows right",
}


class _Match(NamedTuple):
    name: str
    hexes: int
    becomes: str
    is_open: bool  # nothing matches it yet


_LAYOUT = Layout[_Match](
    [
        Column("In the file", lambda match: match.name),
        figure_column("Hexes", lambda match: match.hexes, 68),
        Column("Becomes", lambda match: match.becomes, width=150, ink=lambda match: "bad" if match.is_open else ""),
    ],
    key=lambda match: match.name,
)


class KeyColumns(Dialog):
    """What each column of a hex key is, and corrections to its cells."""

    def __init__(self, parent: QWidget, view: SheetView, verb: str, submit: Callable[[], None]) -> None:
        body = row(view.choices, (view.cells, 1), gap=2 * GAP)
        super().__init__(parent, "Columns and rows", verb, submit, (body, 1), width=860)
        self.main_button.setDefault(False)
        self.resize(1000, 560)


def ask_for_columns(desk: Desk, parent: QWidget, source: Source, sheet: RawSheet) -> Dialog:
    """Of a key that cannot be read as it stands."""
    view = SheetView(sheet, hexkey.COLUMNS)

    def preview() -> None:
        options = hexkey.KeyOptions(view.header(), view.chosen())
        dialog = MapImport(desk, parent, source, read_key(view.sheet, options), options)
        QTimer.singleShot(0, dialog, dialog.open)

    dialog = KeyColumns(parent, view, "Preview", preview)
    dialog.show_refusal(Refusal("No hex can be read yet. Say which column has the hexes' numbers."))
    dialog.open()
    return dialog


class MapImport(Dialog):
    def __init__(
        self, desk: Desk, parent: QWidget, source: Source, reading: MapReading, key: hexkey.KeyOptions | None = None
    ) -> None:
        with desk.read() as view:
            self._terrains = terrains_of(view)
            maps = map_names(view)
        self._desk = desk
        self._source = source
        self._reading = reading
        self._chosen: dict[str, str] = {}  # by the judge; it outlasts a change of level
        self._names = {"": "Blank"} | {key: terrain.name for key, terrain in self._terrains.items()}
        self._options = Form(_fields(reading, maps), 2)
        self._options.show_values(
            {"name": Path(source.name).stem[:100] if source.folder else "", "miles": 6, "part": reading.part}
        )
        has_no_terrain = 2 * sum(len(each.cells) for each in reading.patches.values() if each.terrain) < reading.hexes
        if reading.is_key and maps and has_no_terrain:
            self._options.show_values({"into": next(iter(maps))})
        self._found = prose("", "muted")
        self._picture = Thumbnail()
        self._table = Table("Terrain", _LAYOUT)
        self._becomes = Choice("becomes", "Becomes", {None: "Choose a terrain…"} | self._names)
        self._report = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self._report.setAccessibleName("Report")
        self._report.setFixedHeight(96)
        left = column((holding(column(self._picture, margin=GAP), "panel"), 1), label("Report", "muted"), self._report)
        picker = row(label("The selected rows become", "muted"), (self._becomes.widget, 1))
        right = holding(column(self._options, (self._table, 1), picker))
        right.setFixedWidth(460)
        body = row((left, 1), right, gap=2 * GAP)
        super().__init__(parent, "Import a map", "Import", self._import, self._found, (body, 1), width=860)
        self.resize(1120, max(520, min(760, parent.window().height() - 72)))
        self._skip = Tick("skip_bad", "Skip the rows that cannot be read")
        self._sheet = SheetView(reading.sheet, hexkey.COLUMNS) if reading.sheet else None
        if self._sheet:
            if key and key.header is not None:
                self._sheet.choose(key.header, key.chosen or {})
            self._columns = KeyColumns(self, self._sheet, "Done", lambda: None)
            self._columns.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose, False)
            self._columns.cancel_button.hide()
            self._sheet.changed.connect(self._read_key_again)
            self.buttons.insertWidget(0, button("Columns and rows…", self._columns.open, "table-edit"))
            self.buttons.insertWidget(1, self._skip.widget)
            self._options.fields["grid"].typing.connect(self._read_key_again)
        self._options.typing.connect(self._follow_options)
        self._becomes.typing.connect(self._match_selected)
        self._table.selectionModel().selectionChanged.connect(self._show_selected)
        self._table.opened.connect(lambda _: self._becomes.combo.showPopup())
        self._options.fields["name"].widget.setFocus()
        self._show_reading()
        self._follow_options()

    def _option(self, key: str) -> str | int | None:
        field = self._options.fields.get(key)
        return field.value() if field else None

    def _read(self, work: Callable[[], MapReading]) -> None:
        self._reading = self._desk.at_length("Reading the map", lambda _: work(), cancellable=False) or self._reading

    def _read_key_again(self) -> None:
        assert self._sheet
        try:
            options = hexkey.KeyOptions(self._sheet.header(), self._sheet.chosen(), GRIDS[str(self._option("grid"))])
            self._read(partial(read_key, self._sheet.sheet, options))
        except Refusal as refusal:
            self._columns.show_refusal(refusal)
            self.main_button.setEnabled(False)
        else:
            self.main_button.setEnabled(True)
            self._show_reading()

    def _follow_options(self) -> None:
        if (part := self._option("part")) not in (None, self._reading.part):
            try:
                self._read(partial(read_source, self._source, str(part)))
                self.show_refusal(None)
            except Refusal as refusal:
                self._options.fields["part"].show_value(self._reading.part)
                self.show_refusal(refusal)
            self._show_reading()
        elif self._reading.is_key:
            for key in ("name", "miles", "grid"):
                self._options.fields[key].widget.setEnabled(not self._option("into"))
            self._show_selected()

    def _show_reading(self) -> None:
        reading = self._reading
        chosen = {name: key for name, key in self._chosen.items() if name in reading.patches}
        self._matches = matches_for(reading, self._terrains, chosen)
        rows = [
            _Match(name, len(reading.patches[name].cells), "No match" if key is None else self._names[key], key is None)
            for name, key in self._matches.items()
        ]
        guessed = matches_for(reading, self._terrains)
        self._table.show_rows(sorted(rows, key=lambda match: (guessed[match.name] is not None, -match.hexes)))
        kind = reading.format if reading.is_key else f"{reading.format} map"
        self._found.setText(f"{self._source.name} is a {kind} with {reading.summary}.")
        lines = sorted(report_of(reading, self._matches), key=lambda line: not line.startswith("Skipped row"))
        self._report.setPlainText("\n".join(lines[:200]) or "Nothing was skipped.")
        if self._sheet:
            self._sheet.show_bad_rows(reading.account.bad)
            self._skip.widget.setVisible(bool(reading.account.bad))
            first = min(reading.account.bad, default=None)
            self._columns.show_refusal(None if first is None else Refusal(f"In {reading.account.why(first)}"))
        self._show_selected()

    def _show_selected(self) -> None:
        selected = {match.name for match in self._table.selected()}
        keys = {self._matches.get(name) for name in selected}
        self._becomes.widget.setEnabled(bool(selected))
        self._becomes.show_value(keys.pop() if len(keys) == 1 else None)
        colours = {name: self._terrains[key].colour for name, key in self._matches.items() if key}
        grid = GRIDS.get(str(self._option("grid")), self._reading.drawing.grid)
        self._picture.show_map(self._reading, grid, colours, selected)

    def _match_selected(self) -> None:
        if (key := self._becomes.value()) is not None:
            self._chosen |= {match.name: key for match in self._table.selected()}
            self._show_reading()
            self._table.clearSelection()

    def _import(self) -> None:
        if (bad := self._reading.account.bad) and not self._skip.value():
            raise Refusal(
                f"{count(len(bad), 'row')} cannot be read. Correct each under Columns and rows, or skip them."
            )
        into = self._option("into")
        made = list[int]()
        given = {} if into else self._options.values()

        def add(tx: Tx) -> None:
            if into:
                made.append(merge_key(tx, self._reading, int(into), self._matches))
            else:
                grid = GRIDS.get(given.get("grid", ""))
                made.append(import_map(tx, self._reading, given["name"], given["miles"], self._matches, grid))

        if not self._desk.act_at_length("Add a hex key" if into else "Import a map", add, back_up=True):
            raise Cancelled
        self._desk.go(Link(Subject.MAP, made[0]))


def _fields(reading: MapReading, maps: dict[int, str]) -> list[Field]:
    fields: list[Field] = [Typed("name", "Name"), number_field("miles", "Miles across a hex")]
    if len(reading.parts) > 1:
        fields.append(Choice("part", reading.part_noun.title(), {part: part for part in reading.parts}))
    if reading.is_key:
        fields.append(Choice("grid", "Grid", _GRID_NAMES))
    if reading.is_key and maps:
        fields.append(Choice("into", "Add to", {0: "A new map"} | maps))
    return fields
