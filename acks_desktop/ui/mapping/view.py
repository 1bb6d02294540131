"""The map widget: it pans, zooms, and reports the hexes that are clicked or stroked."""

from PySide6.QtCore import QPointF, QRect, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPolygonF, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QWidget

from acks_desktop.core.hexes import Cell, Point
from acks_desktop.rules.terrain import MapRules
from acks_desktop.ui.mapping.furniture import Swatches, draw_legend, draw_scale, legend_entries
from acks_desktop.ui.mapping.painter import Atlas, MapPainter
from acks_desktop.ui.mapping.projection import extent
from acks_desktop.ui.mapping.sprites import INK, PAPER, pen
from acks_desktop.ui.theme import colour

CLOSEST = 110  # pixels to a hex's side
ZOOM_STEP = 1.25
_DRAG_FROM = 4
_ARROWS = {Qt.Key.Key_Left: (-1, 0), Qt.Key.Key_Right: (1, 0), Qt.Key.Key_Up: (0, -1), Qt.Key.Key_Down: (0, 1)}
_ZOOMS = {Qt.Key.Key_Plus: 1, Qt.Key.Key_Equal: 1, Qt.Key.Key_Minus: -1}


class MapView(QWidget):
    """With a `brush` colour, the left button strokes; otherwise it selects and pans. The other buttons always pan."""

    picked = Signal(object)  # a hex
    stroked = Signal(object)  # the hexes of one stroke

    def __init__(self, rules: MapRules) -> None:
        super().__init__()
        self.setAccessibleName("Map")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMouseTracking(True)
        self.setMinimumSize(240, 200)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.swatches = Swatches(rules)
        self.atlas: Atlas | None = None
        self.side = 20.0
        self.brush: QColor | None = None
        self.selected: Cell | None = None
        self.shows_legend = False
        self._middle: Point = (0, 0)
        self._painter: MapPainter | None = None
        self._fitted = True
        self._hovered: Cell | None = None
        self._stroke: list[Cell] = []
        self._grabbed: QPointF | None = None
        self._dragged = False

    def show_atlas(self, atlas: Atlas) -> None:
        is_another = self.atlas is None or self.atlas.chart.hexmap.id != atlas.chart.hexmap.id
        self.atlas, self._painter = atlas, None
        self._legend = legend_entries(atlas, self.swatches)
        if is_another or (self.selected and not atlas.chart.hexmap.holds(self.selected)):
            self.selected = None
            self.fit()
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
        painter, area = self._map_painter(), self._area()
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
        left, top, right, bottom = extent(self.atlas.chart.hexmap)
        return min(self.width() / (right - left), self.height() / (bottom - top)) * 0.96

    def _look(self, middle: Point, side: float) -> None:
        assert self.atlas
        left, top, right, bottom = extent(self.atlas.chart.hexmap)
        side = min(max(side, min(self._fitting_side() / 2, 8)), CLOSEST)
        if side != self.side:
            self.side, self._painter = side, None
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

    def pan(self, by: QPointF) -> None:
        painter = self._map_painter()
        x, y = painter.projection.point((by.x() * painter.ratio, by.y() * painter.ratio))
        self._look((self._middle[0] - x, self._middle[1] - y), self.side)

    def select(self, cell: Cell) -> None:
        if self.atlas and self.atlas.chart.hexmap.holds(cell):
            self.setFocus()  # so that whatever was being typed goes to the hex that it was typed for
            self.selected = cell
            self.picked.emit(cell)
            self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self._fitted:
            self.fit()

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.zoom(event.angleDelta().y() / 120, event.position())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self.brush and event.button() == Qt.MouseButton.LeftButton:
            self._stroke = [self.cell_at(event.position())]
        else:
            self._grabbed, self._dragged = event.position(), False
        self.update()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        assert self.atlas
        cell = self.cell_at(event.position())
        if self._grabbed is not None:
            moved = event.position() - self._grabbed
            if self._dragged or moved.manhattanLength() >= _DRAG_FROM:
                self._grabbed, self._dragged = event.position(), True
                self.pan(moved)
        elif cell != self._hovered:
            self._hovered = cell
            if self._stroke:
                self._stroke += self.atlas.chart.hexmap.grid.line(self._stroke[-1], cell)[1:]
            self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        was_click = self._grabbed is not None and not self._dragged
        self._grabbed = None
        if event.button() == Qt.MouseButton.LeftButton and self._stroke:
            self._finish_stroke()
        elif was_click:
            self.select(self.cell_at(event.position()))

    def _finish_stroke(self) -> None:
        assert self.atlas
        cells, self._stroke = list(filter(self.atlas.chart.hexmap.holds, dict.fromkeys(self._stroke))), []
        self.update()
        if cells:
            self.select(cells[-1])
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
            self.stroked.emit([self.selected])
        elif key == Qt.Key.Key_Escape:
            self._stroke = []
            self.update()
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), colour("table_top"))
            if self.atlas is None:
                return
            map_painter, area = self._map_painter(), self._area()
            painter.scale(1 / map_painter.ratio, 1 / map_painter.ratio)
            painter.translate(-area.topLeft())
            map_painter.paint(painter, area)
            painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
            self._paint_marks(painter, map_painter)
            painter.resetTransform()
            draw_scale(painter, self.side, self.atlas.chart.hexmap.miles, 8, self.height() - 8)
            if self.shows_legend:
                draw_legend(painter, self._legend, self.width() - 8, 8, self.height() - 16)

    def _paint_marks(self, painter: QPainter, map_painter: MapPainter) -> None:
        def outline(cell: Cell) -> QPolygonF:
            return QPolygonF([QPointF(*corner) for corner in map_painter.projection.corners(cell)])

        holds, ratio = map_painter.atlas.chart.hexmap.holds, map_painter.ratio
        if self.brush:
            painter.setPen(pen(INK, ratio, 0.5))
            painter.setBrush(self.brush)
            for cell in filter(holds, set(self._stroke)):
                painter.drawPolygon(outline(cell))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        if self._hovered and holds(self._hovered) and self.underMouse():
            painter.setPen(pen(INK, 1.5 * ratio, 0.6))
            painter.drawPolygon(outline(self._hovered))
        if self.selected:
            for stroke in (pen(PAPER, 5 * ratio), pen(INK, 2 * ratio)):
                painter.setPen(stroke)
                painter.drawPolygon(outline(self.selected))
