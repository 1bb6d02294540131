"""Those who stand on a plan. The painter is in squares."""

from PySide6.QtCore import QPointF
from PySide6.QtGui import QColor, QPainter

from acks_desktop.campaign.adventure.floor_plans.drawing import FLOOR, INK, Label
from acks_desktop.rules.floor_plans.plan import Square
from acks_desktop.ui.floor_plans.painting import inked
from acks_desktop.ui.maps.sprites import pen

FRIEND = "#27608a"
FOE = "#8c2f2a"
_LEAST_PIXELS = 7  # of the party's radius


def paint_token(painter: QPainter, middle: QPointF, radius: float, colour: str, letters: str = "") -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(pen(FLOOR, radius * 0.16))
    painter.setBrush(QColor(colour))
    painter.drawEllipse(middle, radius, radius)
    size = radius * (1.3 if len(letters) < 2 else 1.05 if len(letters) < 3 else 0.8)
    for part in inked([Label((middle.x(), middle.y()), letters, size, FLOOR)] if letters else []):
        painter.fillPath(part.path, part.brush)


def paint_party(painter: QPainter, square: Square) -> None:
    middle = QPointF(square[0] + 0.5, square[1] + 0.5)
    radius = max(0.42, _LEAST_PIXELS / painter.transform().m11())
    paint_token(painter, middle, radius, FRIEND)
    painter.setPen(pen(INK, 0, 0))
    painter.setBrush(QColor(FLOOR))
    for across, down in ((0, -0.38), (-0.36, 0.25), (0.36, 0.25)):
        painter.drawEllipse(middle + QPointF(across, down) * radius, radius * 0.21, radius * 0.21)
