"""Parties, armies and their routes, drawn over a map."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPainterPath, QPolygonF

from acks_desktop.campaign.people.parties.whereabouts import Token
from acks_desktop.campaign.records.maps.history import Track
from acks_desktop.core.hexes import Cell
from acks_desktop.ui.icons import icon
from acks_desktop.ui.maps.projection import Projection
from acks_desktop.ui.maps.sprites import PAPER, pen

PARTY = "#1f4e8c"
_LOOKS = {
    "": (PARTY, "flag-variant"),
    "host": ("#8c1f28", "sword-cross"),
    "garrison": ("#8c1f28", "castle"),
    "wild": ("#3b2f2a", "skull"),
}
_LEAST = 7  # a token's radius, in logical pixels
_GREATEST = 15
_LONGEST_NAME = 28
_NAME_SIZE = 12
_MOST_LINES_AWAY = 3


class Parties:
    """For one frame. Routes go under the map's names, and tokens over them."""

    def __init__(
        self, painter: QPainter, projection: Projection, ratio: float, area: QRect, tokens: Sequence[Token]
    ) -> None:
        self._painter = painter
        self._projection = projection
        self._ratio = ratio
        self._area = area
        self._tokens = tokens
        self._radius = min(max(projection.side * 0.5, _LEAST * ratio), _GREATEST * ratio)

    @contextmanager
    def _in_view(self) -> Iterator[QPainter]:
        """Qt loses text that is millions of pixels from the origin."""
        self._painter.save()
        self._painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        self._painter.translate(self._area.topLeft())
        yield self._painter
        self._painter.restore()

    def _at(self, cell: Cell) -> QPointF:
        return QPointF(*self._projection.centre(cell)) - QPointF(self._area.topLeft())

    def draw_tracks(self, tracks: Sequence[Track]) -> None:
        for track in tracks:
            line = QPolygonF([self._at(cell) for cell in track.cells])
            dashes = () if track.is_recent else (0.1, 2)
            with self._in_view() as painter:
                for stroke in (pen(PAPER, 6 * self._ratio, 0.7), pen(PARTY, 3 * self._ratio, 1, dashes)):
                    painter.setPen(stroke)
                    painter.drawPolyline(line)

    def draw_routes(self) -> None:
        ratio = self._ratio
        ring = max(self._projection.side * 0.72, 6 * self._ratio)
        shown = QRectF(0, 0, self._area.width(), self._area.height()).adjusted(-ring, -ring, ring, ring)
        for token in (each for each in self._tokens if each.route):
            points = [self._at(cell) for cell in (token.believed, *token.route)]
            goal = points[-1]
            inward = points[-2] - points[-1]
            points[-1] = goal + inward * min(1, ring / QPointF.dotProduct(inward, inward) ** 0.5)
            with self._in_view() as painter:
                painter.setBrush(Qt.BrushStyle.NoBrush)
                for stroke in (pen(PAPER, 6 * ratio, 0.8), pen(_LOOKS[token.army][0], 2.5 * ratio)):
                    painter.setPen(stroke)
                    painter.drawPolyline(QPolygonF(points))
                    painter.drawEllipse(goal, ring, ring)
                painter.setBrush(QColor(PAPER))
                painter.setPen(pen(_LOOKS[token.army][0], 1.5 * ratio))
                for point in filter(shown.contains, points[1:-1] if self._radius > _LEAST * ratio else ()):
                    painter.drawEllipse(point, 2.5 * ratio, 2.5 * ratio)

    def draw_tokens(self, lettered: Sequence[QRectF] = ()) -> None:
        """A lost party has a hollow token too, where it believes that it is. `lettered` is the map's own names."""
        ratio = self._ratio
        radius = self._radius
        size = round(self._radius * 1.35)
        discs = []
        for place, token in enumerate(self._tokens):
            centre = self._at(token.cell)
            believed = self._at(token.believed)
            ink, symbol = _LOOKS[token.army]
            before = sum(each.cell == token.cell for each in self._tokens[:place])
            aside = QPointF(min(before, 2) * radius, 0)
            with self._in_view() as painter:
                if token.believed != token.cell:
                    painter.setPen(pen(PARTY, 2 * ratio, 1, (0.1, 2.5)))
                    painter.drawLine(centre, believed)
                    painter.setPen(pen(PARTY, 2 * ratio))
                    painter.setBrush(QColor(PAPER))
                    painter.drawEllipse(believed, radius * 0.85, radius * 0.85)
                    _write(painter, "?", believed + QPointF(0, radius * 0.42), radius * 1.2)
                painter.setPen(pen(PAPER, 2 * ratio))
                painter.setBrush(QColor(ink))
                painter.drawEllipse(centre + aside, radius, radius)
                corner = (centre + aside - QPointF(size / 2, size / 2)).toPoint()
                icon(symbol, "on_accent").paint(painter, QRect(corner.x(), corner.y(), size, size))
            discs.append(QRectF(centre + aside - QPointF(radius, radius), centre + aside + QPointF(radius, radius)))
        self._name_tokens(discs, [box.translated(-QPointF(self._area.topLeft())) for box in lettered])

    def _name_tokens(self, discs: Sequence[QRectF], lettered: Sequence[QRectF]) -> None:
        """A party that is alone on the map needs no name."""
        size = _NAME_SIZE * self._ratio
        metrics = QFontMetricsF(_bold(size))
        shown = QRectF(0, 0, self._area.width(), self._area.height())
        taken = [disc for disc in discs if shown.intersects(disc)]
        for token, disc in zip(self._tokens, discs, strict=True):
            if shown.intersects(disc) and (len(self._tokens) > 1 or token.army):
                name = token.name[:_LONGEST_NAME]
                box = clearest_place(disc, metrics.horizontalAdvance(name) + size / 2, size * 1.4, taken, lettered)
                taken.append(box)
                with self._in_view() as painter:
                    _write(painter, name, QPointF(box.center().x(), box.top() + size), size, _LOOKS[token.army][0])


def clearest_place(
    disc: QRectF, width: float, height: float, taken: Sequence[QRectF], lettered: Sequence[QRectF]
) -> QRectF:
    """For a name: off what is `taken` above all, then off the map's lettering, and then as near as can be."""
    middle = disc.center()
    centred = middle.x() - width / 2
    corners = [(centred, disc.top() - height), (centred, disc.bottom())]
    corners += [(left, middle.y() - height / 2) for left in (disc.right(), disc.left() - width)]
    for lines in range(1, _MOST_LINES_AWAY):
        corners += [(centred, disc.top() - (lines + 1) * height), (centred, disc.bottom() + lines * height)]
    boxes = [QRectF(left, top, width, height) for left, top in corners]
    return min(boxes, key=lambda box: (_overlap(box, taken), _overlap(box, lettered)))


def _overlap(box: QRectF, others: Sequence[QRectF]) -> int:
    return round(sum((shared := box.intersected(other)).width() * shared.height() for other in others))


def _bold(size: float) -> QFont:
    font = QFont()
    font.setPixelSize(round(size))
    font.setBold(True)
    return font


def _write(painter: QPainter, text: str, foot: QPointF, size: float, ink: str = PARTY) -> None:
    letters = QPainterPath()
    letters.addText(0, 0, _bold(size), text)
    letters.translate(foot.x() - letters.boundingRect().center().x(), foot.y())
    painter.strokePath(letters, pen(PAPER, size / 3.5, 0.92))
    painter.fillPath(letters, QColor(ink))
