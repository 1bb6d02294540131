"""A map with one way marked on it."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QPainter, QResizeEvent

from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.records.maps.charts import load_chart
from acks_desktop.campaign.records.maps.drawing import Course
from acks_desktop.core.hexes import Cell
from acks_desktop.store.tables.markets import Market
from acks_desktop.ui.maps.atlas import Atlas, Layers
from acks_desktop.ui.maps.painter import MapPainter
from acks_desktop.ui.maps.sprites import PAPER, pen, polygon
from acks_desktop.ui.maps.view import MapView

_WAY = "#9c1f22"
_MARGIN = 3  # hex sides, round what is framed
_FILLED = 0.85  # of the view, which leaves room for labels however small the hexes are
_CLOSEST = 30


class RouteMap(MapView):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Route")
        self.setMinimumSize(240, 140)
        self.way: list[Cell] = []
        self._token: Cell | None = None
        self._framed: list[Cell] = []
        self.decorate = self._draw_way

    def load(self, view: View, market: Market | None, routes: Sequence[Course] = ()) -> None:
        """The market's map. With none, it is hidden."""
        self.setVisible(bool(map_id := market.map_id if market else None))
        if map_id:
            self.show_atlas(Atlas(load_chart(view, map_id), Layers(theme="", numbers=False), None, routes))
        else:
            self.atlas = None

    def mark(self, way: Sequence[Cell], token: Cell | None = None, also: Sequence[Cell] = ()) -> None:
        """It frames the way, the token and any other hexes, unless they are those that it framed last."""
        self.way = list(way)
        self._token = token
        if (framed := [*way, *also] or [*filter(None, [token])]) != self._framed:
            self._framed = framed
            self._frame()
        self.update()

    def _frame(self) -> None:
        if self.atlas and self._framed:
            xs, ys = zip(*map(self.atlas.chart.hexmap.grid.centre, self._framed), strict=True)
            side = min(self.width() / (max(xs) - min(xs) + _MARGIN), self.height() / (max(ys) - min(ys) + _MARGIN))
            self.look(((max(xs) + min(xs)) / 2, (max(ys) + min(ys)) / 2), min(side * _FILLED, _CLOSEST))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._frame()

    def _draw_way(self, painter: QPainter, map_painter: MapPainter) -> None:
        centre = map_painter.projection.centre
        ratio = map_painter.ratio
        for colour, width in ((PAPER, 6), (_WAY, 3)):
            painter.setPen(pen(colour, width * ratio))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawPolyline(polygon(list(map(centre, self.way))))
            for end in self.way[-1:]:
                painter.drawEllipse(QPointF(*centre(end)), 9 * ratio, 9 * ratio)
        if self._token:
            painter.setPen(pen(PAPER, 2 * ratio))
            painter.setBrush(QColor(_WAY))
            painter.drawEllipse(QPointF(*centre(self._token)), 6 * ratio, 6 * ratio)
