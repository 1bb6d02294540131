"""What a stroke on the map can do. Each tool is a small object with its own options. These are for drawing."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QWidget

from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.records.maps import drawing_actions as actions
from acks_desktop.campaign.records.maps.charts import Chart
from acks_desktop.campaign.records.maps.style_actions import remove_icon
from acks_desktop.core.hexes import Cell, Point
from acks_desktop.core.numbers import count
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.maps.gestures import Drag
from acks_desktop.ui.maps.painter import MapPainter
from acks_desktop.ui.maps.view import Brush, MapView
from acks_desktop.ui.screens.maps.drags import draw_handles, handles, thing_at
from acks_desktop.ui.screens.maps.palette import Palette
from acks_desktop.ui.screens.maps.styling import add_icon, icon_names
from acks_desktop.ui.widgets.basics import Part, button, column, prose, row
from acks_desktop.ui.widgets.fields import Choice, Field, Tick, Typed
from acks_desktop.ui.widgets.forms import Form

FAINT = QColor(255, 255, 255, 150)
DARK = QColor(122, 36, 38, 110)


def size_field() -> Choice:
    return Choice("radius", "Brush size", {each: count(3 * each * (each + 1) + 1, "hex", "hexes") for each in range(6)})


class Tool(QWidget):
    """The widget holds a tool's options."""

    changed = Signal()
    title: str
    symbol: str
    key: str
    hint: str
    uses_palette = False

    def __init__(self, desk: Desk, *fields: Field, below: tuple[Part, ...] = ()) -> None:
        super().__init__()
        self.desk = desk
        self.options = Form(fields, 1)
        self.options.typing.connect(self.changed)
        self.setLayout(column(self.options, *below, prose(self.hint, "caption"), gap=4))
        if not fields:
            self.options.hide()

    def brush(self) -> Brush | None:
        return None

    def drag_from(self, point: Point, modifiers: Qt.KeyboardModifier) -> Drag | None:
        """For a tool with no brush."""
        return None

    def refresh(self, view: View, chart: Chart) -> None:
        """Bring the options up to date."""

    def stroking(self, chart: Chart, cells: list[Cell]) -> None:
        """The stroke so far."""

    def stroke(self, chart: Chart, cells: list[Cell]) -> None:
        """One stroke is one undo step."""

    def decorate(self, painter: QPainter, map_painter: MapPainter, selected: Cell | None) -> None:
        """Draw over the map."""


class Select(Tool):
    title = "Select"
    symbol = "cursor-default-outline"
    key = "V"
    hint = "Click a hex to inspect it, or right-click for more. Drag a site or a name to move it, and elsewhere to pan."

    def __init__(self, desk: Desk, view: MapView) -> None:
        super().__init__(desk)
        self._view = view

    def drag_from(self, point: Point, modifiers: Qt.KeyboardModifier) -> Drag | None:
        return thing_at(self.desk, self._view, point)

    def decorate(self, painter: QPainter, map_painter: MapPainter, selected: Cell | None) -> None:
        draw_handles(painter, map_painter, handles(self._view))


class TerrainTool(Tool):
    uses_palette = True

    def __init__(self, desk: Desk, palette: Palette, *fields: Field) -> None:
        super().__init__(desk, *fields)
        self.terrains = palette


class Paint(TerrainTool):
    title = "Paint"
    symbol = "brush"
    key = "B"
    hint = "Drag to paint, or Shift-click for a straight line. The right button pans."

    def __init__(self, desk: Desk, palette: Palette) -> None:
        super().__init__(desk, palette, size_field())

    def brush(self) -> Brush:
        return Brush(self.terrains.colour, radius=self.options.values()["radius"])

    def stroke(self, chart: Chart, cells: list[Cell]) -> None:
        key = self.terrains.key
        name = self.terrains.name.lower()
        self.desk.act(f"Paint {name}", lambda tx: actions.paint_terrain(tx, chart.hexmap.id, cells, key))


class Fill(TerrainTool):
    title = "Fill"
    symbol = "format-color-fill"
    key = "G"
    hint = "Click to paint a hex, and all that are joined to it by the same terrain."

    def brush(self) -> Brush:
        return Brush(self.terrains.colour, "hex")

    def stroke(self, chart: Chart, cells: list[Cell]) -> None:
        key = self.terrains.key
        name = self.terrains.name.lower()
        self.desk.act(f"Fill with {name}", lambda tx: actions.fill_terrain(tx, chart.hexmap.id, cells[0], key))


class Pick(TerrainTool):
    picked = Signal()
    title = "Pick"
    symbol = "eyedropper"
    key = "I"
    hint = "Click a hex to paint with its terrain."

    def brush(self) -> Brush:
        return Brush(FAINT, "hex")

    def stroke(self, chart: Chart, cells: list[Cell]) -> None:
        self.terrains.choose(chart.rules.keys_by_code.get(int(chart.terrain[chart.place(cells[0])]), ""))
        self.picked.emit()


class Erase(Tool):
    title = "Erase"
    symbol = "eraser"
    key = "E"
    hint = "Drag to rub out. Claims are left alone."

    def __init__(self, desk: Desk) -> None:
        options = {
            ("terrain",): "Terrain",
            ("paths",): "Rivers and roads",
            ("sites",): "Sites and labels",
            ("notes",): "Notes",
            actions.ERASABLE: "All of these",
        }
        super().__init__(desk, Choice("what", "Rub out", options), size_field())

    def brush(self) -> Brush:
        return Brush(FAINT, radius=self.options.values()["radius"])

    def stroke(self, chart: Chart, cells: list[Cell]) -> None:
        self.desk.act("Erase", lambda tx: actions.erase(tx, chart.hexmap.id, cells, self.options.values()["what"]))


class Path(Tool):
    title = "Path"
    symbol = "vector-curve"
    key = "P"
    hint = "Drag along its course, or click one end and Shift-click onward."

    def __init__(self, desk: Desk) -> None:
        kinds = Choice("kind", "Kind of path", {key: each.name for key, each in desk.book.maps.paths.items()})
        super().__init__(desk, kinds, Typed("name", "Name of the next path"), Tick("secret", "Draw for the judge only"))

    def brush(self) -> Brush:
        return Brush(QColor(95, 143, 176, 130))

    def stroke(self, chart: Chart, cells: list[Cell]) -> None:
        course: list[Cell] = []
        for cell in cells:
            while len(course) > 1 and chart.hexmap.grid.distance(course[-2], cell) < 2:  # a wobble, or a step back
                course.pop()
            if course[-1:] != [cell]:
                course.append(cell)
        if len(course) > 1:
            given = self.options.values()
            self.desk.act(f"Draw a {given['kind']}", lambda tx: actions.draw_path(tx, chart.hexmap.id, course, **given))
            self.options.reset({"name": ""})


class Place(Tool):
    title = "Site"
    symbol = "map-marker-plus-outline"
    key = "S"
    hint = "Click a hex to put it there. A hex can hold several."

    def __init__(self, desk: Desk) -> None:
        kinds = {key: each.name for key, each in desk.book.maps.sites.items()} | {"": "Label only"}
        secret = Tick("secret", "Place for the judge only")
        self._icon = Choice("icon_id", "Drawn with", {})
        self._remover = button("", self._remove_icon, "trash-can-outline", "quiet", "Remove this icon")
        icons = row(
            (self._icon.widget, 1),
            self._remover,
            button("", self._add_icon, "image-plus", "quiet", "Add an icon…"),
            gap=0,
        )
        fields = Choice("kind", "Kind of site", kinds), Typed("name", "Name of the next site"), secret
        super().__init__(desk, *fields, below=(icons,))
        self._icon.finished.connect(self._offer_removal)
        self.options.show_values({"kind": "village", "secret": True})

    def brush(self) -> Brush:
        return Brush(FAINT, "hex")

    def stroke(self, chart: Chart, cells: list[Cell]) -> None:
        given = self.options.values() | {"icon_id": self._icon.value()}
        step = "Add a site" if given["kind"] else "Add a label"
        self.desk.act(step, lambda tx: actions.add_site(tx, chart.hexmap.id, cells[0], **given))
        self.options.reset({"name": ""})

    def refresh(self, view: View, chart: Chart) -> None:
        self._icon.set_options(icon_names(view))
        self._offer_removal()

    def _offer_removal(self) -> None:
        self._remover.setVisible(self._icon.value() is not None)

    def _add_icon(self) -> None:
        if icon_id := add_icon(self.desk, self):
            self._icon.show_value(icon_id)
            self._offer_removal()

    def _remove_icon(self) -> None:
        icon_id = self._icon.value()
        self.desk.act("Remove an icon", lambda tx: remove_icon(tx, icon_id))
