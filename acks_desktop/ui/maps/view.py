"""The map widget: it shows an atlas, and reports the hexes that are clicked or stroked."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRect, Qt, Signal
from PySide6.QtGui import QColor, QImage, QKeyEvent, QPainter, QPaintEvent

from acks_desktop.campaign.people.parties.whereabouts import Token
from acks_desktop.campaign.records.maps.history import Track
from acks_desktop.core.hexes import Cell, Point
from acks_desktop.ui.maps.atlas import Atlas
from acks_desktop.ui.maps.frame import Frame
from acks_desktop.ui.maps.gestures import Drag
from acks_desktop.ui.maps.legend import Swatches, domain_entries, draw_scale, legend_entries, legend_image
from acks_desktop.ui.maps.painter import MapPainter
from acks_desktop.ui.maps.projection import Projection, extent, fitting_side
from acks_desktop.ui.maps.sprites import INK, PAPER, pen, polygon
from acks_desktop.ui.maps.tokens import Parties
from acks_desktop.ui.maps.viewer import Extent, Viewer
from acks_desktop.ui.theme import colour
from acks_desktop.ui.widgets.basics import ARROW_STEPS


class Brush(NamedTuple):
    """A stroke is the `trail` of the pointer, the straight `line` from where it began, or the one `hex` it ends on."""

    colour: QColor
    shape: str = "trail"
    radius: int = 0


class _Scene(NamedTuple):
    """All that a kept frame depends on."""

    map_painter: MapPainter
    table_top: QColor
    selected: Cell | None
    tokens: list[Token]
    tracks: list[Track]

    def paint(self, painter: QPainter, area: QRect) -> None:
        map_painter = self.map_painter
        if not map_painter.covers(area):
            painter.fillRect(area, self.table_top)
        map_painter.paint(painter, area, lambda: self._paint_under_labels(painter, area))

    def _paint_under_labels(self, painter: QPainter, area: QRect) -> None:
        projection = self.map_painter.projection
        ratio = self.map_painter.ratio
        parties = Parties(painter, projection, ratio, area, self.tokens)
        parties.draw_tracks(self.tracks)
        parties.draw_routes()
        if self.selected:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setBrush(Qt.BrushStyle.NoBrush)
            for stroke in (pen(PAPER, 5 * ratio), pen(INK, 2 * ratio)):
                painter.setPen(stroke)
                painter.drawPolygon(polygon(projection.corners(self.selected)))


class _Stroke(Drag):
    takes_clicks = True

    def __init__(self, view: "MapView", brush: Brush, start: Cell) -> None:
        self._view = view
        self._brush = brush
        self._grid = view.map_painter.projection.hexmap.grid
        self._cells = [start]

    def move(self, point: Point) -> None:
        cell = self._grid.cell_at(point)
        if self._brush.shape == "trail":
            self._cells += self._grid.line(self._cells[-1], cell)[1:]
        else:
            self._cells = self._grid.line(self._cells[0], cell) if self._brush.shape == "line" else [cell]
        self._view.stroking.emit(self._cells)

    def finish(self) -> None:
        if cells := self._view.under_brush(self._cells):
            self._view.select(self._cells[-1])
            self._view.stroked.emit(cells)

    def draw(self, painter: QPainter) -> None:
        map_painter = self._view.map_painter
        painter.setPen(pen(INK, map_painter.ratio, 0.5))
        painter.setBrush(self._brush.colour)
        for cell in set(self._view.under_brush(self._cells)):
            painter.drawPolygon(polygon(map_painter.projection.corners(cell)))


class MapView(Viewer):
    """With a `brush`, the left button strokes; otherwise it drags what `find_drag` finds, or selects and pans."""

    picked = Signal(object)  # a hex
    stroking = Signal(object)  # the hexes of a stroke so far, in order
    stroked = Signal(object)  # and of a finished one

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Map")
        self.atlas: Atlas | None = None
        self.brush: Brush | None = None
        self.find_drag: Callable[[Point, Qt.KeyboardModifier], Drag | None] = lambda _point, _modifiers: None
        self.decorate: Callable[[QPainter, MapPainter], None] | None = None  # draws over the map, in its pixels
        self.selected: Cell | None = None
        self.tokens: list[Token] = []
        self.tracks: list[Track] = []
        self.shows_legend = False
        self._painter: tuple[object, MapPainter | None] = (None, None)  # what it was made for, and the painter
        self._legend: tuple[object, QImage | None] = (None, None)
        self._hovered: Cell | None = None
        self._kept = Frame()
        self._kept_scene: _Scene | None = None
        self.clicked.connect(self._select_at)

    def show_atlas(self, atlas: Atlas) -> None:
        old = self.atlas and self.atlas.chart.hexmap
        new = atlas.chart.hexmap
        self.atlas = atlas
        self._legend = (None, None)
        if not old or old.id != new.id or extent(old) != extent(new):
            self.selected = None
            self.fit()
        self.update()

    def show_tokens(self, tokens: list[Token], tracks: list[Track] | None = None) -> None:
        self.tokens = list(tokens)
        self.tracks = list(tracks or ())
        self.update()

    @property
    def map_painter(self) -> MapPainter:
        assert self.atlas
        wanted = (self.atlas, self.side, self.devicePixelRatioF())
        made_for, painter = self._painter
        if painter is None or made_for != wanted:
            painter = MapPainter(*wanted)
            self._painter = wanted, painter
        return painter

    @property
    def hovered(self) -> Cell | None:
        is_on_map = self.atlas and self._hovered and self.atlas.chart.hexmap.holds(self._hovered)
        return self._hovered if is_on_map and self.underMouse() else None

    def extent(self) -> Extent | None:
        return extent(self.atlas.chart.hexmap) if self.atlas else None

    def scales(self) -> Point:
        return self.map_painter.projection.pixel((1, 1)) if self.atlas else super().scales()

    def fitting_side(self, extent: Extent) -> float:
        assert self.atlas
        ratio = self.devicePixelRatioF()
        return fitting_side(self.atlas.chart.hexmap, (self.width() - 2) * ratio, (self.height() - 2) * ratio) / ratio

    def cell_at(self, position: QPointF) -> Cell:
        assert self.atlas
        return self.atlas.chart.hexmap.grid.cell_at(self.point_at(position))

    def position_of(self, cell: Cell) -> QPointF:
        assert self.atlas
        return self.position_at(self.atlas.chart.hexmap.grid.centre(cell))

    def centre_on(self, cell: Cell, least_side: float = 0) -> None:
        assert self.atlas
        self.look(self.atlas.chart.hexmap.grid.centre(cell), max(self.side, least_side))

    def zoom(self, steps: float, at: QPointF | None = None) -> None:
        super().zoom(steps, at)
        self._sharpening.start()

    def sharpen(self) -> None:
        self._sharpening.stop()
        self.update()

    def toggle_legend(self) -> None:
        self.shows_legend = not self.shows_legend
        self.update()

    def select(self, cell: Cell) -> None:
        if self.atlas and self.atlas.chart.hexmap.holds(cell):
            self.setFocus()  # so that whatever was being typed goes to the hex that it was typed for
            self.selected = cell
            self.picked.emit(cell)
            self.update()

    def _select_at(self, point: Point) -> None:
        assert self.atlas
        self.select(self.atlas.chart.hexmap.grid.cell_at(point))

    def focus_point(self) -> Point:
        assert self.atlas
        return self.atlas.chart.hexmap.grid.centre(self.selected) if self.selected else super().focus_point()

    def take_hold(self, point: Point, modifiers: Qt.KeyboardModifier) -> Drag | None:
        assert self.atlas
        if self.brush is None:
            return self.find_drag(point, modifiers)
        goes_on = self.selected if modifiers & Qt.KeyboardModifier.ShiftModifier else None
        stroke = _Stroke(self, self.brush, goes_on or self.atlas.chart.hexmap.grid.cell_at(point))
        stroke.move(point)
        return stroke

    def hover(self, point: Point) -> None:
        assert self.atlas
        if (cell := self.atlas.chart.hexmap.grid.cell_at(point)) != self._hovered:
            self._hovered = cell
            self.update()
        held = self.drag or (None if self.brush else self.find_drag(point, Qt.KeyboardModifier.NoModifier))
        self.setCursor(held.cursor if held else Qt.CursorShape.ArrowCursor)

    def under_brush(self, trail: list[Cell]) -> list[Cell]:
        """The hexes of the map that it covers. A narrow brush keeps them in order, with any repeats."""
        assert self.atlas
        hexmap = self.atlas.chart.hexmap
        radius = self.brush.radius if self.brush else 0
        wide = dict.fromkeys(cell for middle in dict.fromkeys(trail) for cell in hexmap.grid.within(middle, radius))
        return list(filter(hexmap.holds, wide if radius else trail))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = Qt.Key(event.key())
        if key in ARROW_STEPS:
            col, row = self.selected or self.cell_at(QPointF(self.rect().center()))
            self.select((col + ARROW_STEPS[key][0], row + ARROW_STEPS[key][1]))
            if self.selected and not self.rect().contains(self.position_of(self.selected).toPoint()):
                self.centre_on(self.selected)
        elif key == Qt.Key.Key_Space and self.brush and self.selected:
            self.stroked.emit(self.under_brush([self.selected]))
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            earlier = self._to_stretch()
            if self.atlas is None or earlier:
                painter.fillRect(self.rect(), colour("table_top"))
            if self.atlas is None:
                return
            map_painter = self.map_painter
            area = self.area()
            painter.scale(1 / map_painter.ratio, 1 / map_painter.ratio)
            painter.translate(-area.topLeft())
            if earlier:
                self._stretch(painter, earlier.projection)
            else:
                self._move_frame(map_painter, area)
                self._kept.draw(painter)
            painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
            self._paint_marks(painter, map_painter)
            lettered = map_painter.lettering.within(area) if self.tokens and not earlier else []
            parties = Parties(painter, map_painter.projection, map_painter.ratio, area, self.tokens)
            parties.draw_tokens([placed.box for placed in lettered])
            painter.resetTransform()
            draw_scale(painter, map_painter.projection, map_painter.ratio, QPointF(8, self.height() - 8))
            if (legend := self._legend_image(self.atlas)) is not None:
                painter.drawImage(round(self.width() - 8 - legend.deviceIndependentSize().width()), 8, legend)

    def _move_frame(self, map_painter: MapPainter, area: QRect) -> None:
        scene = _Scene(
            map_painter, table_top=colour("table_top"), selected=self.selected, tokens=self.tokens, tracks=self.tracks
        )
        if scene != self._kept_scene:
            self._kept.forget()
            self._kept_scene = scene
        for reach in map_painter.lettering.place_near(area):
            self._kept.forget(reach)
        self._kept.move_to(area, scene.paint)

    def _to_stretch(self) -> MapPainter | None:
        """The zoom of the kept frame, for as long as the wheel is turning."""
        if self._kept_scene and self._sharpening.isActive():
            earlier = self._kept_scene.map_painter
            if earlier.atlas is self.atlas and earlier is not self.map_painter:
                return earlier
        return None

    def _stretch(self, painter: QPainter, earlier: Projection) -> None:
        now = self.map_painter.projection
        painter.save()
        painter.scale(now.x_scale / earlier.x_scale, now.y_scale / earlier.y_scale)
        self._kept.draw(painter)
        painter.restore()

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
        if self.drag:
            self.drag.draw(painter)
        painter.setBrush(Qt.BrushStyle.NoBrush)
        if hovered := self.hovered:
            painter.setPen(pen(INK, 1.5 * ratio, 0.6))
            outline = hexmap.grid.outline(hovered, self.brush.radius if self.brush else 0)
            painter.drawPolygon(polygon(list(map(projection.pixel, outline))))
