"""Small pictures of one hex, drawn once for a zoom and then stamped."""

from functools import cache
from math import ceil

from PySide6.QtCore import QByteArray, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPainterPath, QPen, QPolygonF
from PySide6.QtSvg import QSvgRenderer

from acks_desktop.core.paths import bundled
from acks_desktop.rules.terrain import MapRules
from acks_desktop.ui.mapping.projection import Projection
from acks_desktop.ui.mapping.realms import TINTS

INK, PAPER, BLANK = "#33291f", "#fbf6e9", "#f3eee1"
TINT_ALPHA = 0.14
GLYPHS_FROM = 7  # pixels to a hex's side


def clear_image(width: int, height: int) -> QImage:
    image = QImage(width, height, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(Qt.GlobalColor.transparent)
    return image


def pen(colour: str | QColor, width: float, alpha: float = 1, dashes: tuple[float, ...] = ()) -> QPen:
    shade = QColor(colour)
    shade.setAlphaF(alpha)
    made = QPen(shade, width, Qt.PenStyle.SolidLine, Qt.PenCapStyle.RoundCap, Qt.PenJoinStyle.RoundJoin)
    if dashes:
        made.setDashPattern(dashes)
    return made


@cache
def glyph(folder: str, name: str, ink: str = INK, paper: str = PAPER) -> QSvgRenderer:
    path = bundled("resources", folder, f"{name}.svg")
    drawing = path.read_text(encoding="utf-8") if path.exists() else '<svg xmlns="http://www.w3.org/2000/svg"/>'
    return QSvgRenderer(QByteArray(drawing.replace("#000000", ink).replace("#ffffff", paper).encode()))


def terrain_glyph(key: str, rules: MapRules) -> QSvgRenderer:
    ground = QColor(rules.terrains[key].colour)
    return glyph("terrain", key, ground.darker(235).name(), ground.lighter(116).name())


class Sprites:
    """Each sprite is `2 * reach` pixels square, with the hex's centre in its middle."""

    def __init__(self, projection: Projection, rules: MapRules) -> None:
        self._rules, self._side = rules, projection.side
        self.reach = ceil(projection.side * 1.1) + 4
        x, y = projection.centre((0, 0))
        self._corners = [QPointF(cx - x, cy - y) for cx, cy in projection.corners((0, 0))]
        self.terrain, self.claim, self.site = cache(self._terrain), cache(self._claim), cache(self._site)

    def _begin(self) -> tuple[QImage, QPainter]:
        image = clear_image(2 * self.reach, 2 * self.reach)
        painter = QPainter(image)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.translate(self.reach, self.reach)
        return image, painter

    def _terrain(self, code: int, with_glyph: bool) -> QImage:
        key = self._rules.keys_by_code.get(code)
        ground = QColor(self._rules.terrains[key].colour if key else BLANK)
        image, painter = self._begin()
        with painter:
            painter.setBrush(ground)
            painter.setPen(pen(ground.darker(112 if self._side >= GLYPHS_FROM else 104), max(1, self._side / 40)))
            painter.drawPolygon(QPolygonF(self._corners))
            if key and with_glyph and self._side >= GLYPHS_FROM:
                half = self._side * 0.8
                painter.setOpacity(0.85)
                terrain_glyph(key, self._rules).render(painter, QRectF(-half, -half, 2 * half, 2 * half))
        return image

    def _claim(self, tint: int, domain_edges: int, realm_edges: int) -> QImage:
        """A wash, a band of colour inside each border, and a line on it that is heavier round a realm."""
        shade, outline = QColor(TINTS[tint - 1]), QPainterPath()
        outline.addPolygon(QPolygonF(self._corners))
        outline.closeSubpath()
        image, painter = self._begin()
        with painter:
            shade.setAlphaF(TINT_ALPHA)
            painter.fillPath(outline, shade)
            painter.setClipPath(outline)
            painter.strokePath(self._edges(domain_edges), pen(shade, min(self._side * 0.42, 22), 0.42))
            painter.setClipping(False)
            weight = min(max(self._side / 18, 0.7), 2)
            painter.strokePath(self._edges(domain_edges & ~realm_edges), pen(INK, weight * 0.8, 0.45))
            painter.strokePath(self._edges(realm_edges), pen(shade.darker(170), weight * 1.7))
        return image

    def _edges(self, mask: int) -> QPainterPath:
        path = QPainterPath()
        for edge in range(6):
            if mask >> edge & 1:
                path.moveTo(self._corners[edge])
                path.lineTo(self._corners[(edge + 1) % 6])
        return path

    def _site(self, kind: str) -> QImage:
        listed = self._rules.sites[kind]
        half = min(self._side * (0.6 + 0.035 * listed.weight) + 2, self.reach)
        image, painter = self._begin()
        with painter:
            glyph("sites", listed.glyph).render(painter, QRectF(-half, -half, 2 * half, 2 * half))
        return image
