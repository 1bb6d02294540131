"""Small pictures of one hex, drawn once for a zoom and then stamped."""

from functools import cache, cached_property, lru_cache
from math import ceil
from threading import get_ident

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QByteArray, QDataStream, QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QImage, QPainter, QPainterPath, QPen, QPolygonF, QTransform
from PySide6.QtSvg import QSvgRenderer

from acks_desktop.campaign.records.maps.drawing import Icon
from acks_desktop.campaign.records.maps.terrain import PicturedTerrain
from acks_desktop.core.figures import Run
from acks_desktop.core.hexes import ROOT3
from acks_desktop.core.paths import bundled
from acks_desktop.rules.tables.maps import MapRules, SiteKind
from acks_desktop.ui.maps.colours import Colouring
from acks_desktop.ui.maps.projection import Projection
from acks_desktop.ui.pictures import encoded

INK = "#33291f"
PAPER = "#fbf6e9"
BLANK = "#f3eee1"
FOG = "#d6d1c6"
SECRET = "#8c2f2a"
GLYPHS_FROM = 7  # pixels to a hex's side
_SMALLEST_SITE = 8  # further out than this, sites stop shrinking
GLYPH_REACH = 0.8  # hex sides
ICON_SHARE = 0.72  # of a symbol's square, which our own drawings do not fill

# A ground is a terrain's code with these bits.
BARE = 1 << 8  # a site stands where the glyph would
VEILED = 1 << 9  # the judge's reminder that a hex is unexplored
HIDDEN = 1 << 10  # and that it is for the judge only
UNKNOWN = VEILED | HIDDEN  # all that the players see of either
GROUNDS = 1 << 11
_ELEMENT = np.dtype([("is_joined", ">i4"), ("at", ">f8", 2)])


def clear_image(width: int, height: int) -> QImage:
    image = QImage(width, height, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(Qt.GlobalColor.transparent)
    return image


def _faded(colour: str | QColor, alpha: float) -> QColor:
    shade = QColor(colour)
    shade.setAlphaF(alpha)
    return shade


def border_weight(side: float) -> float:
    return min(max(side / 16, 0.9), 2)


def pen(colour: str | QColor, width: float, alpha: float = 1, dashes: tuple[float, ...] = ()) -> QPen:
    made = QPen(_faded(colour, alpha), width, Qt.PenStyle.SolidLine, Qt.PenCapStyle.RoundCap, Qt.PenJoinStyle.RoundJoin)
    if dashes:
        made.setDashPattern(dashes)
    return made


def polygon(points: list[tuple[float, float]]) -> QPolygonF:
    return QPolygonF([QPointF(*point) for point in points])


def painter_path(lines: NDArray[np.float64]) -> QPainterPath:
    """Of lines of so many points each. It is read from Qt's serial form, many times faster than adding each."""
    elements = np.zeros(lines.shape[:2], _ELEMENT)
    elements["is_joined"][:, 1:] = 1
    elements["at"] = lines
    winding = (0).to_bytes(4) + (1).to_bytes(4)
    path = QPainterPath()
    QDataStream(QByteArray(elements.size.to_bytes(4) + elements.tobytes() + winding)) >> path
    return path


def ground_colour(ground: int, rules: MapRules) -> QColor:
    if ground == UNKNOWN:
        return QColor(FOG)
    key = rules.keys_by_code.get(ground & 255)
    colour = QColor(rules.terrains[key].colour if key else BLANK)
    if ground & UNKNOWN:
        veil = QColor(SECRET if ground & HIDDEN else "#56545c")
        pairs = (colour.red(), veil.red()), (colour.green(), veil.green()), (colour.blue(), veil.blue())
        colour.setRgb(*(round(own * 0.55 + over * 0.45) for own, over in pairs))
    return colour


@cache
def drawing_of(folder: str, name: str, ink: str = INK, paper: str = PAPER) -> str:
    path = bundled("resources", folder, f"{name}.svg")
    drawing = path.read_text(encoding="utf-8") if path.exists() else '<svg xmlns="http://www.w3.org/2000/svg"/>'
    return drawing.replace("#000000", ink).replace("#ffffff", paper)


def ground_drawing(ground: int, rules: MapRules) -> str:
    """Its glyph as SVG, if it has one."""
    key = rules.keys_by_code.get(ground & 255)
    colour = ground_colour(ground, rules)
    if not key or ground & BARE:
        return ""
    return drawing_of(
        "terrain", rules.terrains[key].glyph or key, colour.darker(235).name(), colour.lighter(116).name()
    )


def ground_picture(ground: int, rules: MapRules) -> bytes | None:
    """The judge's own, if its terrain has one."""
    terrain = rules.terrains.get(rules.keys_by_code.get(ground & 255, ""))
    return terrain.picture if isinstance(terrain, PicturedTerrain) and not ground & UNKNOWN else None


def hex_shaped(picture: bytes, outline: Run, side: float) -> bytes:
    source = QImage.fromData(picture)
    image = clear_image(source.width(), source.height())
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QBrush(source))
        painter.drawPolygon(
            polygon([((x / side + 1) * source.width() / 2, (y / side + 1) * source.height() / 2) for x, y in outline])
        )
    return encoded(image, "png")


def site_drawing(kind: SiteKind) -> str:
    return drawing_of("sites", kind.glyph)


def site_reach(kind: SiteKind) -> float:
    """Half of its symbol's width, in hex sides."""
    return 0.6 + 0.035 * kind.weight


@cache
def _renderer(drawing: str, _thread: int) -> QSvgRenderer:
    """A renderer is a QObject, so the worker that makes exports has its own."""
    return QSvgRenderer(QByteArray(drawing.encode()))


@lru_cache(256)
def glyph(drawing: str | bytes, reach: int) -> QImage:
    """Of an SVG drawing's text, or a PNG file's bytes."""
    if isinstance(drawing, bytes):
        return QImage.fromData(drawing).scaledToWidth(2 * reach, Qt.TransformationMode.SmoothTransformation)
    image = clear_image(2 * reach, 2 * reach)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        _renderer(drawing, get_ident()).render(painter, QRectF(image.rect()))
    return image


def _draw_glyph(painter: QPainter, drawing: str | bytes, reach: float) -> None:
    painter.drawImage(-round(reach), -round(reach), glyph(drawing, round(reach)))


class Sprites:
    """Each sprite is `2 * reach` pixels square, with the hex's centre in its middle."""

    def __init__(self, projection: Projection, rules: MapRules) -> None:
        self._rules = rules
        self._side = projection.side
        self.reach = ceil(projection.side * 1.1) + 4
        self._corners = polygon(projection.corners((0, 0)))
        self._made: dict[tuple[object, ...], QImage] = {}

    def _begin(self, *key: object) -> tuple[QImage, QPainter]:
        self._made[key] = image = clear_image(2 * self.reach, 2 * self.reach)
        painter = QPainter(image)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.translate(self.reach, self.reach)
        return image, painter

    def ground(self, ground: int, bleeds: bool = False) -> QImage:
        """One that bleeds has its colour right to the sprite's edge, for the mosaic to cut."""
        if (made := self._made.get(("ground", ground, bleeds))) is not None:
            return made
        colour = ground_colour(ground, self._rules)
        side = self._side
        image, painter = self._begin("ground", ground, bleeds)
        with painter:
            if bleeds:
                painter.fillRect(QRectF(image.rect()).translated(-self.reach, -self.reach), colour)
            painter.setBrush(colour)
            painter.setPen(pen(colour.darker(112 if side >= GLYPHS_FROM else 104), max(1, side / 40)))
            painter.drawPolygon(self._corners)
            if side >= GLYPHS_FROM and (picture := ground_picture(ground, self._rules)):
                fill = QBrush(glyph(picture, self.reach - 3))
                fill.setTransform(QTransform.fromTranslate(3 - self.reach, 3 - self.reach))
                painter.setBrush(fill)
                painter.drawPolygon(self._corners)
            elif side >= GLYPHS_FROM and (drawing := ground_drawing(ground, self._rules)):
                painter.setOpacity(0.85)
                _draw_glyph(painter, drawing, side * GLYPH_REACH)
            if ground & UNKNOWN == HIDDEN:
                painter.setPen(pen(SECRET, max(1, side / 14)))
                painter.drawLine(self._corners.at(1), self._corners.at(4))
        return image

    def washed(self, ground: int, colour: str, wash: float, bleeds: bool = False) -> QImage:
        """A ground in a realm's colour."""
        if (made := self._made.get(("washed", ground, colour, wash, bleeds))) is not None:
            return made
        self._made["washed", ground, colour, wash, bleeds] = image = self.ground(ground, bleeds).copy()
        with QPainter(image) as painter:
            painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceAtop)
            painter.fillRect(image.rect(), _faded(colour, wash))
        return image

    def border(self, colour: Colouring, domain_edges: int, realm_edges: int, boldness: float = 1) -> QImage:
        """A band of colour inside each border, and a line on it that is heavier round a realm."""
        if (made := self._made.get(("border", colour, domain_edges, realm_edges, boldness))) is not None:
            return made
        image, painter = self._begin("border", colour, domain_edges, realm_edges, boldness)
        weight = border_weight(self._side) * boldness
        with painter:
            painter.fillPath(self._band(domain_edges), _faded(colour.land, 0.42))
            if inner := domain_edges & ~realm_edges:
                painter.strokePath(self._edges(inner), pen(INK, weight * 0.8, 0.5))
            if realm_edges:
                painter.strokePath(self._edges(realm_edges), pen(colour.line, weight * 1.7))
        return image

    @cached_property
    def _strips(self) -> list[QPolygonF]:
        """The part of the hex that is near each edge."""
        share = min(0.21, 11 / self._side) / (ROOT3 / 2)
        corners = [self._corners.at(each % 6) for each in range(-1, 8)]
        return [
            QPolygonF([start, end, end + (after - end) * share, start + (before - start) * share])
            for before, start, end, after in (corners[edge : edge + 4] for edge in range(6))
        ]

    def _band(self, mask: int) -> QPainterPath:
        path = QPainterPath()
        path.setFillRule(Qt.FillRule.WindingFill)
        for edge, strip in enumerate(self._strips):
            if mask >> edge & 1:
                path.addPolygon(strip)
        return path

    def _edges(self, mask: int) -> QPainterPath:
        path = QPainterPath()
        for edge in range(6):
            if mask >> edge & 1:
                path.moveTo(self._corners.at(edge))
                path.lineTo(self._corners.at((edge + 1) % 6))
        return path

    def site(self, kind: str, secret: bool = False, icon: Icon | None = None) -> QImage:
        """A secret one has a broken ring. With no kind, there is only the ring."""
        if (made := self._made.get(("site", kind, secret, icon))) is not None:
            return made
        image, painter = self._begin("site", kind, secret, icon)
        with painter:
            if secret:
                painter.setPen(pen(SECRET, max(1.2, self._side / 18), dashes=(2, 2.4)))
                painter.drawEllipse(QPointF(), self._side * 0.8, self._side * 0.8)
            if listed := self._rules.sites.get(kind):
                reach = max(self._side, _SMALLEST_SITE) * site_reach(listed) + 2
                if icon:
                    _draw_glyph(painter, icon.picture, reach * ICON_SHARE)
                else:
                    _draw_glyph(painter, site_drawing(listed), min(reach, self.reach))
        return image

    def note(self) -> QImage:
        """A small page, at the side of the hex."""
        if (made := self._made.get(("note",))) is not None:
            return made
        image, painter = self._begin("note")
        with painter:
            unit = min(self._side * 0.11, 5)
            painter.translate(self._side * 0.62, -self._side * 0.3)
            painter.setBrush(QColor(PAPER))
            painter.setPen(pen(INK, 1, 0.8))
            painter.drawRect(QRectF(-unit, -1.3 * unit, 2 * unit, 2.6 * unit))
            for y in (-0.45 * unit, 0.45 * unit):
                painter.drawLine(QPointF(-0.4 * unit, y), QPointF(0.4 * unit, y))
        return image
