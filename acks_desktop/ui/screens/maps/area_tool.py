"""The tool that selects many hexes, and what can be done with them."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut

from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.tx import Outcome, Tx
from acks_desktop.campaign.land.domains.land_actions import claim_hexes
from acks_desktop.campaign.records.maps.area_actions import crop_map, paste_hexes
from acks_desktop.campaign.records.maps.charts import Chart
from acks_desktop.campaign.records.maps.clippings import Clipping, clipping_of
from acks_desktop.campaign.records.maps.drawing_actions import erase, paint_terrain, set_detail, set_fog
from acks_desktop.campaign.records.maps.inset_actions import make_detail_map
from acks_desktop.campaign.records.maps.layers import Fog
from acks_desktop.core.errors import Refusal
from acks_desktop.core.hexes import Cell, Point, span_of
from acks_desktop.core.numbers import count
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.maps.gestures import Drag
from acks_desktop.ui.maps.view import MapView
from acks_desktop.ui.screens.maps import selection as selecting
from acks_desktop.ui.screens.maps.drags import Encircling, HexesDrag, Tap
from acks_desktop.ui.screens.maps.inspector import ask_to_found_on, classifications
from acks_desktop.ui.screens.maps.palette import terrain_names
from acks_desktop.ui.screens.maps.selection import Mask, Selection
from acks_desktop.ui.screens.maps.tools import Tool
from acks_desktop.ui.widgets.basics import Entries, command, menu_button, retitle, set_entries
from acks_desktop.ui.widgets.choices import domain_choice
from acks_desktop.ui.widgets.fields import Choice, Field, Tick, Typed, number_field
from acks_desktop.ui.widgets.forms import ask

_ALIKE = {"terrain": selecting.of_terrain, "domain": selecting.of_domain, "realm": selecting.of_realm}
_WAYS = {"box": "Dragging a box", "lasso": "Drawing round them", "terrain": "A hex’s terrain"}
_WAYS_OF_DOMAINS = {"domain": "A hex’s domain", "realm": "A hex’s domain and vassals"}
_FINER = 4  # the usual detail map has so many hexes across one of its parent's
Keys = QKeySequence.StandardKey


class Area(Tool):
    title = "Area"
    symbol = "selection-drag"
    key = "A"
    hint = "Shift adds hexes, and Ctrl takes them out. Drag the selection to move it."

    def __init__(self, desk: Desk, view: MapView) -> None:
        self._way = Choice("way", "Select by", _WAYS | _WAYS_OF_DOMAINS if desk.has_domains else _WAYS)
        self._actions = menu_button("No hexes selected", {})
        super().__init__(desk, self._way, below=(self._actions,))
        self._view = view
        self.selection = Selection()
        self.clipping: Clipping | None = None
        self.selection.changed.connect(self._show_selection)
        desk.stepped.connect(self._follow_history)
        keys: dict[QKeySequence.StandardKey, Callable[[], object]] = {
            Keys.Copy: self._copy,
            Keys.Cut: self._cut,
            Keys.Paste: self._paste_on_selected,
            Keys.Delete: self._clear,
            Keys.SelectAll: lambda: self.selection.set_mask(self._chart.terrain >= 0),
        }
        for standard, chosen in keys.items():
            QShortcut(standard, view, command(chosen), context=Qt.ShortcutContext.WidgetShortcut)

    @property
    def _chart(self) -> Chart:
        assert self._view.atlas
        return self._view.atlas.chart

    @property
    def _hexes(self) -> str:
        return count(len(self.selection), "hex", "hexes")

    def _follow_history(self, outcome: Outcome) -> None:
        self.selection.retrace(outcome.label)

    def _show_selection(self) -> None:
        retitle(self._actions, f"With the {self._hexes}" if self.selection else "No hexes selected")
        set_entries(self._actions, self.entries())
        self._view.update()

    def drag_from(self, point: Point, modifiers: Qt.KeyboardModifier) -> Drag | None:
        cell = self._chart.hexmap.grid.cell_at(point)
        way = self._way.value()
        if cell in self.selection and modifiers == Qt.KeyboardModifier.NoModifier:
            return HexesDrag(self.desk, self._view, point, self.selection)
        found = partial(self._take, modifiers=modifiers)
        if way not in _ALIKE:
            return Encircling(self.desk, self._view, point, found, by_hand=way == "lasso")
        return Tap(lambda: found(_ALIKE[way](self._chart, cell))) if self._chart.hexmap.holds(cell) else None

    def select_alike(self, way: str, cell: Cell) -> None:
        self.selection.set_mask(_ALIKE[way](self._chart, cell))

    def _take(self, found: Mask, modifiers: Qt.KeyboardModifier) -> None:
        if modifiers & Qt.KeyboardModifier.ShiftModifier:
            found = self.selection.mask | found
        elif modifiers & Qt.KeyboardModifier.ControlModifier:
            found = self.selection.mask & ~found
        self.selection.set_mask(found)
        if len(self.selection) == 1:
            self._view.select(*self.selection.cells)

    def entries(self) -> Entries:
        if not self.selection:
            return {}
        entries: Entries = {
            "Copy": self._copy,
            "Cut": self._cut,
            "Clear": self._clear,
            "Paint them…": self._ask_to_paint,
            "Reveal to the players": lambda: self._do("Reveal", set_fog, Fog.EXPLORED),
            "Hide from the players": lambda: self._do("Hide", set_fog, Fog.UNEXPLORED),
        }
        if self.desk.has_domains:
            entries |= {
                "Claim for a domain…": self._ask_to_claim,
                "Found a domain on them…": lambda: ask_to_found_on(
                    self.desk, self, self._chart.hexmap, self.selection.cells
                ),
                "Release from their domains": lambda: self._do("Release", claim_hexes, None),
                "Give them a classification…": self._ask_to_classify,
            }
        return entries | {
            "Make a detail map…": lambda: self.ask_for_detail_map(self.selection.cells),
            "Crop the map to them": lambda: self._do("Crop the map to", crop_map),
            "Select nothing": self.selection.clear,
        }

    @property
    def corners(self) -> str:
        """Of the selection, as an export's area is written."""
        if not self.selection:
            return ""
        columns, rows = span_of(self.selection.cells)
        return "-".join(self._chart.hexmap.number((columns[end], rows[end])) for end in (0, -1))

    def _do(self, verb: str, action: Callable[..., object], *arguments: object, **given: object) -> None:
        map_id = self._chart.hexmap.id
        cells = self.selection.cells
        if not cells:
            raise Refusal("No hexes are selected. Select some with the Area tool.")
        self.desk.act(f"{verb} {self._hexes}", lambda tx: action(tx, map_id, cells, *arguments, **given))

    def _ask(self, verb: str, fields: list[Field], action: Callable[..., object], **values: object) -> None:
        ask(
            self, f"{verb} {self._hexes}", verb, fields, lambda given: self._do(verb, action, **given), values, across=1
        )

    def _copy(self) -> None:
        self.clipping = clipping_of(self._chart, self.selection.cells or filter(None, [self._view.selected]))

    def _cut(self) -> None:
        self._copy()
        self._do("Cut", erase)

    def _clear(self) -> None:
        self._do("Clear", erase)

    def _paste_on_selected(self) -> None:
        """Or else under the pointer, or in the middle of the view."""
        view = self._view
        self.paste(view.hovered or view.selected or self._chart.hexmap.grid.cell_at(view.focus_point()))

    def paste(self, cell: Cell) -> None:
        clipping = self.clipping
        map_id = self._chart.hexmap.id
        if clipping is None:
            raise Refusal("There is nothing to paste. Select some hexes with the Area tool, and copy them.")
        step = f"Paste {count(len(clipping.drawing.terrain), 'hex', 'hexes')}"
        self.selection.set_cells(self.desk.act(step, lambda tx: paste_hexes(tx, map_id, clipping, cell)))

    def _ask_to_paint(self) -> None:
        self._ask("Paint", [Choice("terrain", "Terrain to paint", terrain_names(self._chart.rules))], paint_terrain)

    def _ask_to_classify(self) -> None:
        self._ask("Classify", [Choice("classification", "They count as", classifications(self.desk))], set_detail)

    def _ask_to_claim(self) -> None:
        def claim(tx: Tx, map_id: int, cells: list[Cell], lifts_fog: bool, domain_id: int | None = None) -> None:
            if domain_id is None:
                raise Refusal("Choose the domain that claims them.", field="domain_id")
            claim_hexes(tx, map_id, cells, domain_id)
            if lifts_fog:
                set_fog(tx, map_id, unexplored, Fog.EXPLORED)

        chart = self._chart
        unexplored = [cell for cell in self.selection.cells if chart.fog[chart.place(cell)] == Fog.UNEXPLORED]
        with self.desk.read() as view:
            fields = [domain_choice(view, "domain_id", "Domain", "Choose one"), Tick("lifts_fog", "Lift the fog too")]
        self._ask("Claim", fields, claim)

    def ask_for_detail_map(self, cells: list[Cell]) -> None:
        hexmap = self._chart.hexmap
        held = set(cells)
        kinds = self._chart.rules.sites
        named = [site for site in self._chart.sites if site.name and site.cell in held and not site.secret]
        chief = max(named, key=lambda site: kinds[site.kind].weight, default=None)

        def submit(given: dict[str, Any]) -> None:
            made = self.desk.act("Make a detail map", lambda tx: make_detail_map(tx, hexmap.id, cells, **given))
            self.desk.go(Link(Subject.MAP, made))

        ask(
            self,
            "Make a detail map",
            "Make it",
            [Typed("name", "Name"), number_field("miles", "Miles across a hex")],
            submit,
            {"name": f"Around {chief.name if chief else hexmap.number(cells[0])}", "miles": hexmap.miles / _FINER},
            intro=f"It begins with the terrain, paths and sites of {hexmap.name}, and always shows its borders.",
        )
