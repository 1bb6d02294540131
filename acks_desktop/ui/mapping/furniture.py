"""The legend and the scale bar."""

from functools import cache

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QIcon, QImage, QPainter, QPixmap

from acks_desktop.core.hexes import ROOT3
from acks_desktop.core.numbers import count
from acks_desktop.rules.terrain import MapRules
from acks_desktop.store.tables.maps import HexMap
from acks_desktop.ui.mapping.painter import Atlas
from acks_desktop.ui.mapping.paths import STYLES
from acks_desktop.ui.mapping.projection import Projection
from acks_desktop.ui.mapping.sprites import INK, PAPER, Sprites, pen

_ROW = 22
_COLUMN = 164
_MARGIN = 8


class Swatches:
    """Sharp pictures of one hex, for the legend and the palette."""

    def __init__(self, rules: MapRules) -> None:
        self._rules = rules
        self._sprites = Sprites(Projection.of(HexMap(name="", columns=1, rows=1), 32), rules)
        self.icon = cache(lambda key: QIcon(QPixmap.fromImage(self.terrain(key))))

    def terrain(self, key: str) -> QImage:
        return self._sprites.terrain(self._rules.terrains[key].code if key else 0, True)

    def site(self, kind: str) -> QImage:
        return self._sprites.site(kind)


def _plate(painter: QPainter, box: QRectF) -> None:
    painter.setBrush(QColor(PAPER))
    painter.setPen(pen(INK, 1, 0.3))
    painter.drawRoundedRect(box, 4, 4)
    painter.setPen(QColor(INK))


def legend_entries(atlas: Atlas, swatches: Swatches) -> list[tuple[str, QImage | str]]:
    """A name with a picture, or with a kind of path, for whatever this map has."""
    rules, present = atlas.rules, set(np.unique(atlas.chart.terrain).tolist())
    sites, paths = set(atlas.sites.values()), {kind for kind, _, _ in atlas.chart.paths}
    entries: list[tuple[str, QImage | str]] = [
        (each.name, swatches.terrain(key)) for key, each in rules.terrains.items() if each.code in present
    ]
    entries += [(each.name, swatches.site(key)) for key, each in rules.sites.items() if key in sites]
    return entries + [(each.name, key) for key, each in rules.paths.items() if key in paths]


def draw_legend(
    painter: QPainter, entries: list[tuple[str, QImage | str]], right: float, top: float, height: float
) -> None:
    columns = -(-len(entries) // max(1, int(height - 2 * _MARGIN) // _ROW))
    if not columns:
        return
    down, left = -(-len(entries) // columns), right - columns * _COLUMN - _MARGIN
    _plate(painter, QRectF(left, top, right - left, down * _ROW + 2 * _MARGIN))
    for place, (name, picture) in enumerate(entries):
        x, y = left + _MARGIN + place // down * _COLUMN, top + _MARGIN + place % down * _ROW
        if isinstance(picture, QImage):
            painter.drawImage(QRectF(x - 2, y - 2, _ROW + 4, _ROW + 4), picture)
        else:
            for colour, width, least, dashes in STYLES[picture]:
                painter.setPen(pen(colour, max(width * 20, least), dashes=dashes))
                painter.drawLine(QPointF(x + 2, y + _ROW / 2), QPointF(x + _ROW - 2, y + _ROW / 2))
        painter.setPen(QColor(INK))
        painter.drawText(QRectF(x + _ROW + 6, y, _COLUMN, _ROW), Qt.AlignmentFlag.AlignVCenter, name)


def draw_scale(painter: QPainter, side: float, miles_a_hex: float, left: float, bottom: float) -> None:
    hexes = 1
    while hexes * ROOT3 * side < 72:
        hexes *= 2
    length, text = hexes * ROOT3 * side, count(hexes * miles_a_hex, "mile")
    box = QRectF(left, bottom - 26, length + painter.fontMetrics().horizontalAdvance(text) + 3 * _MARGIN, 26)
    _plate(painter, box)
    painter.drawText(box.adjusted(0, 0, -_MARGIN, 0), Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter, text)
    for quarter in range(4):
        painter.setBrush(QColor(PAPER if quarter % 2 else INK))
        painter.drawRect(QRectF(left + _MARGIN + quarter * length / 4, bottom - 15.5, length / 4, 5))
