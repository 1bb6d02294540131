"""Importing a map in the window: a preview, in which the judge matches the file's terrains to ours."""

from pathlib import Path
from typing import NamedTuple

from PySide6.QtWidgets import QPlainTextEdit, QWidget

from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.view import Tx
from acks_desktop.core.errors import Cancelled, Refusal
from acks_desktop.exchange.maps.importing import GRIDS, import_map, matches_for, read_map, report_of, terrains_of
from acks_desktop.exchange.maps.merging import map_names, merge_key
from acks_desktop.exchange.maps.reading import MapReading
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.dialogs.map_thumbnail import Thumbnail
from acks_desktop.ui.widgets.basics import GAP, column, holding, label, prose, row
from acks_desktop.ui.widgets.fields import Choice, Field, Typed, number_field
from acks_desktop.ui.widgets.forms import Dialog, Form
from acks_desktop.ui.widgets.messages import ask_to_open, tell
from acks_desktop.ui.widgets.models import Column, Layout, figure_column
from acks_desktop.ui.widgets.tables import Table

KINDS = "Maps and hex keys (*.wxx *.hxm *.tmx *.txt *.md *.csv *.tsv *.xlsx)"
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


def ask_to_import_map(desk: Desk, parent: QWidget) -> None:
    path = ask_to_open(parent, "Import a map", KINDS)
    try:
        if path:
            MapImport(desk, parent, path, _read(desk, path)).open()
    except Refusal as refusal:
        tell(parent, "The map cannot be imported", f"{refusal}\n\nNothing was imported.")


def _read(desk: Desk, path: Path, part: str | None = None) -> MapReading:
    reading = desk.at_length("Reading the map", lambda _: read_map(path, part), cancellable=False)
    assert reading
    return reading


class MapImport(Dialog):
    def __init__(self, desk: Desk, parent: QWidget, path: Path, reading: MapReading) -> None:
        with desk.read() as view:
            self._terrains = terrains_of(view)
            maps = map_names(view)
        self._desk = desk
        self._path = path
        self._reading = reading
        self._chosen: dict[str, str] = {}  # by the judge; it outlasts a change of level
        self._names = {"": "Blank"} | {key: terrain.name for key, terrain in self._terrains.items()}
        self._options = Form(_fields(reading, maps), 2)
        self._options.show_values({"name": path.stem[:100], "miles": 6, "part": reading.part})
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
        self._options.typing.connect(self._follow_options)
        self._becomes.typing.connect(self._match_selected)
        self._table.selectionModel().selectionChanged.connect(self._show_selected)
        self._table.opened.connect(lambda _: self._becomes.combo.showPopup())
        self._options.fields["name"].widget.setFocus()
        self._show_reading()

    def _option(self, key: str) -> str | int | None:
        field = self._options.fields.get(key)
        return field.value() if field else None

    def _follow_options(self) -> None:
        if (part := self._option("part")) not in (None, self._reading.part):
            try:
                self._reading = _read(self._desk, self._path, str(part))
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
        self._found.setText(f"{self._path.name} is a {kind} with {reading.summary}.")
        self._report.setPlainText("\n".join(report_of(reading, self._matches)[:200]) or "Nothing was skipped.")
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
