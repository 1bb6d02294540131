"""The tools for play: claims, fog, distances and the reach of a town."""

from collections.abc import Callable
from contextlib import suppress
from math import ceil
from typing import cast

import numpy as np
from PySide6.QtCore import QLineF
from PySide6.QtGui import QColor, QPainter, QPainterPath
from PySide6.QtWidgets import QPushButton

from acks_desktop.campaign.base.naming import names_by_id
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.land.domains.land_actions import claim_hexes
from acks_desktop.campaign.records.maps.charts import Chart
from acks_desktop.campaign.records.maps.drawing_actions import set_all_fog, set_fog
from acks_desktop.campaign.records.maps.insets import where_land_is_held
from acks_desktop.campaign.records.maps.layers import FOG_NAMES, Fog
from acks_desktop.campaign.records.maps.queries import town_reach
from acks_desktop.core.errors import Refusal
from acks_desktop.core.hexes import Cell
from acks_desktop.core.numbers import count, figure
from acks_desktop.rules.domains.limits import standard_hexes
from acks_desktop.store.tables.maps import HexMap
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.maps.painter import MapPainter
from acks_desktop.ui.maps.sprites import PAPER, SECRET, pen, polygon
from acks_desktop.ui.maps.view import Brush
from acks_desktop.ui.screens.maps.tools import DARK, FAINT, Tool, size_field
from acks_desktop.ui.widgets.basics import button, label, prose, retitle, row
from acks_desktop.ui.widgets.fields import Choice


class Claim(Tool):
    title = "Claim"
    symbol = "flag-outline"
    key = "C"
    hint = "Drag over hexes to claim them. Once its land is placed, the domain grows."

    def __init__(self, desk: Desk) -> None:
        self.domain = Choice("domain", "Claim for", {}, searchable=True)
        self._left = prose("", "strong")
        self._lifter = button("Lift the fog", self._lift_fog, "weather-sunny")
        super().__init__(desk, self.domain, below=(self._left, self._lifter))
        self._chart: Chart | None = None
        self._to_place = 0
        self.domain.finished.connect(self.show_domain)

    def brush(self) -> Brush:
        return Brush(DARK)

    def refresh(self, view: View, chart: Chart) -> None:
        self._chart = chart
        self.domain.set_options(names_by_id(view, "domain"))
        self.show_domain()

    def _chosen(self) -> int | None:
        with suppress(Refusal):  # a name is half typed
            return cast("int | None", self.domain.value())
        return None

    def _fogged(self) -> list[Cell]:
        """The chosen domain's hexes that are unexplored."""
        chart = self._chart
        if chart is None or not (domain_id := self._chosen()):
            return []
        fogged = np.argwhere((chart.holders == domain_id) & (chart.fog == Fog.UNEXPLORED))
        return [(x + chart.hexmap.first_column, y + chart.hexmap.first_row) for x, y in fogged.tolist()]

    def show_domain(self) -> None:
        if self._chart is None:
            return
        with self.desk.read() as view:
            unplaced = view.value("SELECT unplaced_hexes FROM domain WHERE id = ?", self._chosen()) or 0
            self._held_on = view.get(HexMap, where_land_is_held(view, self._chart.hexmap.id, [])[0])
        self._to_place = ceil(round(unplaced / standard_hexes(1, self._held_on.miles, self.desk.book.domains), 3))
        self._say_what_is_left(self._to_place)
        fogged = len(self._fogged())
        retitle(
            self._lifter, f"Lift the fog from {count(fogged, 'hex', 'hexes')}" if fogged else "Its land is explored"
        )
        self._lifter.setEnabled(bool(fogged))

    def _say_what_is_left(self, hexes: int) -> None:
        assert self._chart
        where = "" if self._held_on.id == self._chart.hexmap.id else f" of {self._held_on.name}"
        counted = count(abs(hexes), "hex", "hexes") + where
        words = (
            f"{counted} still to place"
            if hexes > 0
            else f"It grows by {counted}"
            if hexes
            else "All of its land is placed"
        )
        self._left.setText(
            words if self._chosen() else "Choose a domain" if self.domain.combo.count() else "There is no domain"
        )

    def _lift_fog(self) -> None:
        assert self._chart
        map_id = self._chart.hexmap.id
        cells = self._fogged()
        self.desk.act("Lift the fog", lambda tx: set_fog(tx, map_id, cells, Fog.EXPLORED))

    def stroking(self, chart: Chart, cells: list[Cell]) -> None:
        domain_id = self._chosen()
        if self._held_on.id == chart.hexmap.id:
            new = {cell for cell in cells if chart.hexmap.holds(cell) and chart.holders[chart.place(cell)] != domain_id}
            self._say_what_is_left(self._to_place - len(new))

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
