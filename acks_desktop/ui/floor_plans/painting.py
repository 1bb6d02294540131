"""A plan's shapes, made ready for Qt."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QFont, QPainter, QPainterPath, QPen, QTransform

from acks_desktop.campaign.adventure.floor_plans.drawing import LETTER_DROP, Label, Mark, Shape
from acks_desktop.rules.floor_plans.plan import Bounds
from acks_desktop.ui.maps.sprites import polygon
from acks_desktop.ui.theme import serif

_LETTER_PIXELS = 64  # at which a label's outline is taken


class Inked(NamedTuple):
    path: QPainterPath
    pen: QPen
    brush: QBrush
    box: QRectF


def rect_of(bounds: Bounds) -> QRectF:
    return QRectF(bounds.left, bounds.top, bounds.width, bounds.height)


def inked(marks: Iterable[Mark]) -> list[Inked]:
    return [part for mark in marks for part in ([_letters(mark)] if isinstance(mark, Label) else _shape(mark))]


def _shape(shape: Shape) -> list[Inked]:
    """Qt strokes many short paths much faster than one long one, and those out of view can be passed over."""
    pen = QPen(Qt.PenStyle.NoPen)
    if shape.ink:
        join = Qt.PenJoinStyle.RoundJoin if shape.width > 0.5 else Qt.PenJoinStyle.MiterJoin
        pen = QPen(QColor(shape.ink), shape.width, Qt.PenStyle.SolidLine, Qt.PenCapStyle.SquareCap, join)
    brush = QBrush(QColor(shape.fill)) if shape.fill else QBrush()
    groups = [shape.strokes] if shape.fill or shape.within else [[stroke] for stroke in shape.strokes]
    found = []
    for strokes in filter(None, groups):
        path = QPainterPath()
        for stroke in strokes:
            path.addPolygon(polygon(stroke))
            if shape.is_closed:
                path.closeSubpath()
        found.append(Inked(path, pen, brush, path.controlPointRect().adjusted(-1, -1, 1, 1)))
    return found


@lru_cache(4000)
def _letters(label: Label) -> Inked:
    font = QFont(serif())
    font.setPixelSize(_LETTER_PIXELS)
    font.setWeight(QFont.Weight.DemiBold)
    letters = QPainterPath()
    letters.addText(QPointF(), font, label.text)
    scale = label.size / _LETTER_PIXELS
    across = label.middle[0] - letters.boundingRect().center().x() * scale
    path = QTransform(scale, 0, 0, scale, across, label.middle[1] + label.size * LETTER_DROP).map(letters)
    path.setFillRule(Qt.FillRule.WindingFill)
    return Inked(path, QPen(Qt.PenStyle.NoPen), QBrush(QColor(label.ink)), path.controlPointRect())


def paint(painter: QPainter, parts: Iterable[Inked], area: QRectF) -> None:
    """The painter and the area are in squares."""
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    for part in parts:
        if part.box.intersects(area):
            painter.setPen(part.pen)
            painter.setBrush(part.brush)
            painter.drawPath(part.path)
