"""The tools for play: claims, fog, distances and the reach of a town."""

from collections.abc import Callable

from PySide6.QtCore import QLineF
from PySide6.QtGui import QColor, QPainter, QPainterPath
from PySide6.QtWidgets import QPushButton

from acks_desktop.campaign.base.naming import names_by_id
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.land.domains.land_actions import claim_hexes
from acks_desktop.campaign.records.maps.charts import Chart
from acks_desktop.campaign.records.maps.drawing_actions import set_all_fog, set_fog
from acks_desktop.campaign.records.maps.layers import FOG_NAMES
from acks_desktop.campaign.records.maps.queries import town_reach
from acks_desktop.core.errors import Refusal
from acks_desktop.core.hexes import Cell
from acks_desktop.core.numbers import count, figure
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.maps.painter import MapPainter
from acks_desktop.ui.maps.sprites import PAPER, SECRET, pen, polygon
from acks_desktop.ui.maps.view import Brush
from acks_desktop.ui.screens.maps.tools import DARK, FAINT, Tool, size_field
from acks_desktop.ui.widgets.basics import button, label, prose, row
from acks_desktop.ui.widgets.fields import Choice


class Claim(Tool):
    title = "Claim"
    symbol = "flag-outline"
    key = "C"
    hint = "Drag over hexes to claim them. Land that the domain has off the map is placed first; after that it grows."

    def __init__(self, desk: Desk) -> None:
        self.domain = Choice("domain", "Claim for", {}, searchable=True)
        super().__init__(desk, self.domain)

    def brush(self) -> Brush:
        return Brush(DARK)

    def refresh(self, view: View) -> None:
        self.domain.set_options(names_by_id(view, "domain"))

    def stroke(self, chart: Chart, cells: list[Cell]) -> None:
        domain_id = self.domain.value()
        hexes = count(len(set(cells)), "hex", "hexes")
        if domain_id is None:
            raise Refusal("There is no domain to claim land for. Select a hex, and found one there.")
        self.desk.act(f"Claim {hexes}", lambda tx: claim_hexes(tx, chart.hexmap.id, cells, domain_id))


class Release(Tool):
    title = "Release"
    symbol = "flag-off-outline"
    key = "U"
    hint = "Drag over hexes to take them from their domain, which shrinks."

    def brush(self) -> Brush:
        return Brush(FAINT)

    def stroke(self, chart: Chart, cells: list[Cell]) -> None:
        hexes = count(len(set(cells)), "hex", "hexes")
        self.desk.act(f"Release {hexes}", lambda tx: claim_hexes(tx, chart.hexmap.id, cells, None))


class Explore(Tool):
    title = "Fog"
    symbol = "weather-fog"
    key = "F"
    hint = "Drag over hexes to mark them. The players see only the explored ones; Reveal all skips judge-only hexes."

    def __init__(self, desk: Desk, map_id: Callable[[], int]) -> None:
        def whole_map(step: str, explored: bool) -> QPushButton:
            return button(step, lambda: desk.act(step, lambda tx: set_all_fog(tx, map_id(), explored)))

        buttons = row(whole_map("Reveal all", True), whole_map("Hide all", False))
        super().__init__(desk, Choice("fog", "Mark as", FOG_NAMES), size_field(), below=(buttons,))

    def brush(self) -> Brush:
        return Brush(FAINT, radius=self.options.values()["radius"])

    def stroke(self, chart: Chart, cells: list[Cell]) -> None:
        fog = self.options.values()["fog"]
        self.desk.act(f"Mark as {FOG_NAMES[fog].lower()}", lambda tx: set_fog(tx, chart.hexmap.id, cells, fog))


class Measure(Tool):
    title = "Ruler"
    symbol = "ruler"
    key = "R"
    hint = "Drag from one hex to another."

    def __init__(self, desk: Desk) -> None:
        self._miles = label("0 miles", "figure")
        self._why = label("", "muted", wrap=True)
        super().__init__(desk, below=(self._miles, self._why))
        self._ends: tuple[int, Cell, Cell] | None = None

    def brush(self) -> Brush:
        return Brush(FAINT, "line")

    def stroking(self, chart: Chart, cells: list[Cell]) -> None:
        hexmap = chart.hexmap
        hexes = len(cells) - 1
        self._ends = hexmap.id, cells[0], cells[-1]
        self._miles.setText(count(hexes * hexmap.miles, "mile"))
        self._why.setText(
            f"{count(hexes, 'hex', 'hexes')} × {count(hexmap.miles, 'mile')}, "
            f"from {hexmap.number(cells[0])} to {hexmap.number(cells[-1])}"
        )

    def decorate(self, painter: QPainter, map_painter: MapPainter, selected: Cell | None) -> None:
        if self._ends and self._ends[0] == map_painter.atlas.chart.hexmap.id:
            start, end = map(map_painter.projection.centre, self._ends[1:])
            for colour, width in ((PAPER, 6), (SECRET, 2.5)):
                painter.setPen(pen(colour, width * map_painter.ratio))
                painter.drawLine(QLineF(*start, *end))


class Reach(Tool):
    title = "Reach"
    symbol = "radar"
    key = "T"
    hint = "Click a city or large town, or a hex where one might stand, to see what a new domain round it would be."

    def __init__(self, desk: Desk) -> None:
        rules = desk.book.domains
        near, far = (figure(hexes * rules.hex_miles) for hexes in rules.large_town_reach)
        words = (
            f"Civilized, inside the solid line: within {near} miles.\n"
            f"Borderlands, inside the broken line: within {far} miles.\n"
            "Wilderness beyond (Securing the Domain)."
        )
        super().__init__(desk, below=(prose(words),))

    def decorate(self, painter: QPainter, map_painter: MapPainter, selected: Cell | None) -> None:
        if selected is None:
            return
        hexmap = map_painter.atlas.chart.hexmap
        projection = map_painter.projection
        painter.save()
        painter.setClipRect(projection.bounds)
        inner, outer = (
            polygon(
                list(map(projection.pixel, hexmap.grid.outline(selected, min(radius, hexmap.columns + hexmap.rows))))
            )
            for radius in town_reach(hexmap.miles, self.desk.book.domains)
        )
        for outlines, colour, dashes in (((outer, inner), "#a8650a", (2.0, 2.0)), ((inner,), "#1f4a8a", ())):
            area = QPainterPath()
            wash = QColor(colour)
            for outline in outlines:
                area.addPolygon(outline)
                area.closeSubpath()
            wash.setAlphaF(0.16)
            painter.setBrush(wash)
            painter.setPen(pen(colour, 2.5 * map_painter.ratio, dashes=dashes))
            painter.drawPath(area)
        painter.restore()
