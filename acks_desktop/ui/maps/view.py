"""The map widget: it pans, zooms, and reports the hexes that are clicked or stroked."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRect, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QImage,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
)

from acks_desktop.campaign.people.parties.whereabouts import Token
from acks_desktop.core.hexes import Cell, Point
from acks_desktop.ui.maps.atlas import Atlas
from acks_desktop.ui.maps.gestures import ZOOM_STEP, Zooming
from acks_desktop.ui.maps.legend import Swatches, domain_entries, draw_scale, legend_entries, legend_image
from acks_desktop.ui.maps.painter import MapPainter
from acks_desktop.ui.maps.projection import extent, fitting_side
from acks_desktop.ui.maps.sprites import INK, PAPER, pen, polygon
from acks_desktop.ui.maps.tokens import Parties
from acks_desktop.ui.theme import colour

CLOSEST = 110  # pixels to a hex's side
_DRAG_FROM = 4
_ARROWS = {Qt.Key.Key_Left: (-1, 0), Qt.Key.Key_Right: (1, 0), Qt.Key.Key_Up: (0, -1), Qt.Key.Key_Down: (0, 1)}
_ZOOMS = {Qt.Key.Key_Plus: 1, Qt.Key.Key_Equal: 1, Qt.Key.Key_Minus: -1}


class Brush(NamedTuple):
    """A stroke is the `trail` of the pointer, the straight `line` from where it began, or the one `hex` it ends on."""

    colour: QColor
    shape: str = "trail"
    radius: int = 0


class MapView(Zooming):
    """With a `brush`, the left button strokes; otherwise it selects and pans. The other buttons always pan."""

    picked = Signal(object)  # a hex
    stroking = Signal(object)  # the hexes of a stroke so far, in order
    stroked = Signal(object)  # and of a finished one

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Map")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMouseTracking(True)
        self.setMinimumSize(240, 200)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.atlas: Atlas | None = None
        self.side = 20.0
        self.brush: Brush | None = None
        self.decorate: Callable[[QPainter, MapPainter], None] | None = None  # draws over the map, in its pixels
        self.selected: Cell | None = None
        self.tokens: list[Token] = []
        self.shows_legend = False
        self._middle: Point = (0, 0)
        self._painter: MapPainter | None = None
        self._legend: tuple[object, QImage | None] = (None, None)  # what it was drawn for, and the drawing
        self._fitted = True
        self._hovered: Cell | None = None
        self._stroke: list[Cell] = []
        self._grabbed: QPointF | None = None
        self._dragged = False

    def show_atlas(self, atlas: Atlas) -> None:
        old = self.atlas and self.atlas.chart.hexmap
        new = atlas.chart.hexmap
        self.atlas = atlas
        self._painter = None
        self._legend = (None, None)
        if not old or old.id != new.id or extent(old) != extent(new):
            self.selected = None
            self.fit()
        self.update()

    def show_tokens(self, tokens: list[Token]) -> None:
        self.tokens = tokens
        self.update()

    def _map_painter(self) -> MapPainter:
        assert self.atlas
        if self._painter is None or self._painter.ratio != self.devicePixelRatioF():
            self._painter = MapPainter(self.atlas, self.side, self.devicePixelRatioF())
        return self._painter

    def _area(self) -> QRect:
        """What is in view, in the painter's pixels."""
        painter = self._map_painter()
        x, y = painter.projection.pixel(self._middle)
        width, height = self.width() * painter.ratio, self.height() * painter.ratio
        return QRect(round(x - width / 2), round(y - height / 2), round(width) + 1, round(height) + 1)

    def _point_at(self, position: QPointF) -> Point:
        painter = self._map_painter()
        area = self._area()
        return painter.projection.point(
            (area.left() + position.x() * painter.ratio, area.top() + position.y() * painter.ratio)
        )

    def cell_at(self, position: QPointF) -> Cell:
        assert self.atlas
        return self.atlas.chart.hexmap.grid.cell_at(self._point_at(position))

    def position_of(self, cell: Cell) -> QPointF:
        painter = self._map_painter()
        return (QPointF(*painter.projection.centre(cell)) - QPointF(self._area().topLeft())) / painter.ratio

    def _fitting_side(self) -> float:
        assert self.atlas
        ratio = self.devicePixelRatioF()
        return fitting_side(self.atlas.chart.hexmap, (self.width() - 2) * ratio, (self.height() - 2) * ratio) / ratio

    def _look(self, middle: Point, side: float) -> None:
        assert self.atlas
        left, top, right, bottom = extent(self.atlas.chart.hexmap)
        if side != self.side:
            self.side = min(max(side, min(self._fitting_side() / 2, 8)), CLOSEST)
            self._painter = None
        self._middle = (min(max(middle[0], left), right), min(max(middle[1], top), bottom))
        self._fitted = False
        self.update()

    def fit(self) -> None:
        if self.atlas:
            left, top, right, bottom = extent(self.atlas.chart.hexmap)
            self._look(((left + right) / 2, (top + bottom) / 2), min(self._fitting_side(), 48))
            self._fitted = True

    def centre_on(self, cell: Cell, least_side: float = 0) -> None:
        assert self.atlas
        self._look(self.atlas.chart.hexmap.grid.centre(cell), max(self.side, least_side))

    def zoom(self, steps: float, at: QPointF | None = None) -> None:
        """What is under `at` stays under it."""
        at = QPointF(self.rect().center()) if at is None else at
        before = self._point_at(at)
        self._look(self._middle, self.side * ZOOM_STEP**steps)
        after = self._point_at(at)
        self._look((self._middle[0] + before[0] - after[0], self._middle[1] + before[1] - after[1]), self.side)

    def follow(self, other: "MapView") -> None:
        """Show what another view of the same map shows, as large as this one allows."""
        if other._fitted:
            self.fit()
        else:
            self._look(other._middle, other.side * min(self.width() / other.width(), self.height() / other.height()))

    def pan(self, by: QPointF) -> None:
        painter = self._map_painter()
        x, y = painter.projection.point((by.x() * painter.ratio, by.y() * painter.ratio))
        self._look((self._middle[0] - x, self._middle[1] - y), self.side)

    def toggle_legend(self) -> None:
        self.shows_legend = not self.shows_legend
        self.update()

    def select(self, cell: Cell) -> None:
        if self.atlas and self.atlas.chart.hexmap.holds(cell):
            self.setFocus()  # so that whatever was being typed goes to the hex that it was typed for
            self.selected = cell
            self.picked.emit(cell)
            self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self._fitted:
            self.fit()

    @property
    def has_content(self) -> bool:
        return self.atlas is not None

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self.brush and event.button() == Qt.MouseButton.LeftButton:
            cell = self.cell_at(event.position())
            goes_on = self.selected if event.modifiers() & Qt.KeyboardModifier.ShiftModifier else None
            self._stroke = [goes_on or cell]
            self._extend_stroke(cell)
        else:
            self._grabbed = event.position()
            self._dragged = False
        self.update()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        cell = self.cell_at(event.position())
        if self._grabbed is not None:
            moved = event.position() - self._grabbed
            if self._dragged or moved.manhattanLength() >= _DRAG_FROM:
                self._grabbed = event.position()
                self._dragged = True
                self.pan(moved)
        elif cell != self._hovered:
            self._hovered = cell
            if self._stroke:
                self._extend_stroke(cell)
            self.update()

    def _extend_stroke(self, cell: Cell) -> None:
        assert self.atlas and self.brush
        line = self.atlas.chart.hexmap.grid.line
        if self.brush.shape == "trail":
            self._stroke += line(self._stroke[-1], cell)[1:]
        else:
            self._stroke = line(self._stroke[0], cell) if self.brush.shape == "line" else [cell]
        self.stroking.emit(self._stroke)

    def _covered(self, trail: list[Cell]) -> list[Cell]:
        """The hexes of the map that are under the brush. A narrow brush keeps them in order, with any repeats."""
        assert self.atlas
        hexmap = self.atlas.chart.hexmap
        radius = self.brush.radius if self.brush else 0
        wide = dict.fromkeys(cell for middle in dict.fromkeys(trail) for cell in hexmap.grid.within(middle, radius))
        return list(filter(hexmap.holds, wide if radius else trail))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        was_click = self._grabbed is not None and not self._dragged
        self._grabbed = None
        if event.button() == Qt.MouseButton.LeftButton and self._stroke:
            self._finish_stroke()
        elif was_click:
            self.select(self.cell_at(event.position()))

    def _finish_stroke(self) -> None:
        last = self._stroke[-1]
        cells = self._covered(self._stroke)
        self._stroke = []
        self.update()
        if cells:
            self.select(last)
            self.stroked.emit(cells)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = Qt.Key(event.key())
        if key in _ARROWS:
            col, row = self.selected or self.cell_at(QPointF(self.rect().center()))
            self.select((col + _ARROWS[key][0], row + _ARROWS[key][1]))
            if self.selected and not self.rect().contains(self.position_of(self.selected).toPoint()):
                self.centre_on(self.selected)
        elif key in _ZOOMS:
            self.zoom(_ZOOMS[key])
        elif key == Qt.Key.Key_Space and self.brush and self.selected:
            self.stroked.emit(self._covered([self.selected]))
        elif key == Qt.Key.Key_Escape:
            self._stroke = []
            self.update()
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            if self.atlas is None or not self._map_painter().covers(self._area()):
                painter.fillRect(self.rect(), colour("table_top"))
            if self.atlas is None:
                return
            map_painter = self._map_painter()
            area = self._area()
            painter.scale(1 / map_painter.ratio, 1 / map_painter.ratio)
            painter.translate(-area.topLeft())
            parties = Parties(painter, map_painter.projection, map_painter.ratio, area, self.tokens)

            def under_labels() -> None:
                parties.draw_routes()
                self._paint_selection(painter, map_painter)

            map_painter.paint(painter, area, under_labels)
            painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
            self._paint_marks(painter, map_painter)
            parties.draw_tokens()
            painter.resetTransform()
            draw_scale(painter, map_painter.projection, map_painter.ratio, QPointF(8, self.height() - 8))
            if (legend := self._legend_image(self.atlas)) is not None:
                painter.drawImage(round(self.width() - 8 - legend.deviceIndependentSize().width()), 8, legend)

    def _legend_image(self, atlas: Atlas) -> QImage | None:
        """A layer of figures has its legend even when the whole one is put away."""
        wanted = (self.shows_legend, self.height(), self.devicePixelRatioF())
        if self._legend[0] != wanted:
            entries = legend_entries(atlas) if self.shows_legend else []
            if atlas.shading and not entries:
                entries = domain_entries(atlas)
            image = (
                legend_image(entries, Swatches(atlas.rules), self.font(), self.height() - 16, wanted[2])
                if entries
                else None
            )
            self._legend = wanted, image
        return self._legend[1]

    def _paint_marks(self, painter: QPainter, map_painter: MapPainter) -> None:
        projection = map_painter.projection
        hexmap = map_painter.atlas.chart.hexmap
        ratio = map_painter.ratio
        if self.decorate:
            self.decorate(painter, map_painter)
        if self.brush:
            painter.setPen(pen(INK, ratio, 0.5))
            painter.setBrush(self.brush.colour)
            for cell in set(self._covered(self._stroke)):
                painter.drawPolygon(polygon(projection.corners(cell)))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        if self._hovered and hexmap.holds(self._hovered) and self.underMouse():
            painter.setPen(pen(INK, 1.5 * ratio, 0.6))
            outline = hexmap.grid.outline(self._hovered, self.brush.radius if self.brush else 0)
            painter.drawPolygon(polygon(list(map(projection.pixel, outline))))

    def _paint_selection(self, painter: QPainter, map_painter: MapPainter) -> None:
        if self.selected:
            painter.save()
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setBrush(Qt.BrushStyle.NoBrush)
            for stroke in (pen(PAPER, 5 * map_painter.ratio), pen(INK, 2 * map_painter.ratio)):
                painter.setPen(stroke)
                painter.drawPolygon(polygon(map_painter.projection.corners(self.selected)))
            painter.restore()
