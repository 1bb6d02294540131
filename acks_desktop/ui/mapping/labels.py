"""Haloed labels that do not collide."""

from collections import defaultdict
from itertools import product
from math import ceil
from typing import NamedTuple

from PySide6.QtCore import QRect
from PySide6.QtGui import QColor, QFont, QImage, QPainter, QPainterPath

from acks_desktop.campaign.maps.queries import Chart
from acks_desktop.core.hexes import Point
from acks_desktop.rules.terrain import MapRules
from acks_desktop.ui.mapping.projection import Projection
from acks_desktop.ui.mapping.realms import TINTS, Realms
from acks_desktop.ui.mapping.sprites import INK, PAPER, clear_image, pen
from acks_desktop.ui.theme import serif

_BUCKET = 16  # hex sides
_SQUARE = 128  # pixels
_LONGEST = 48
_OVERHANG = 240  # pixels that a label may reach from its hex


class Label(NamedTuple):
    weight: int  # the heavier is placed first, and shows from further out
    point: Point
    text: str
    style: str  # "site", "domain" or "land"
    colour: str


def gather(chart: Chart, realms: Realms, rules: MapRules) -> dict[tuple[int, int], list[Label]]:
    """The chart's labels, by the square of the map that they are in."""
    centre = chart.hexmap.grid.centre
    labels = [
        Label(rules.sites[kind].weight, centre(cell), name, "site", INK) for cell, kind, name in chart.sites if name
    ]
    labels += [
        Label(6 + size // 4, point, name, "domain", QColor(TINTS[tint - 1]).darker(150).name())
        for point, name, size, tint in realms.names
    ]
    labels += [Label(4, centre(cell), text, "land", "#4a4030") for cell, text in chart.labels]
    labels += [
        Label(3, centre(cells[len(cells) // 2]), name, "land", "#2c5878" if kind == "river" else INK)
        for kind, name, cells in chart.paths
        if name
    ]
    buckets = defaultdict(list)
    for label in labels:
        buckets[int(label.point[0] // _BUCKET), int(label.point[1] // _BUCKET)].append(label)
    return dict(buckets)


class Lettering:
    """The labels at one zoom. Each is placed when it first comes into view and stays put, so panning moves none."""

    def __init__(self, labels: dict[tuple[int, int], list[Label]], projection: Projection, ratio: float) -> None:
        self._labels, self._projection, self._ratio = labels, projection, ratio
        self._placed: dict[tuple[int, int], list[tuple[QRect, QImage]]] = {}
        self._taken: dict[tuple[int, int], list[QRect]] = defaultdict(list)

    def draw(self, painter: QPainter, area: QRect) -> None:
        side = self._projection.side / self._ratio
        if side < 2:
            return
        spare = round(_OVERHANG * self._ratio)
        wide = area.adjusted(-spare, -spare // 4, spare, spare // 4)
        corners = (
            self._projection.point(pixel) for pixel in ((wide.left(), wide.top()), (wide.right(), wide.bottom()))
        )
        spans = (range(int(low // _BUCKET), int(high // _BUCKET) + 1) for low, high in zip(*corners, strict=True))
        buckets = [key for key in product(*spans) if key in self._labels]
        fresh = [
            (label, key)
            for key in buckets
            if key not in self._placed
            for label in self._labels[key]
            if label.weight >= 11 - side
        ]
        for key in buckets:
            self._placed.setdefault(key, [])
        for label, key in sorted(fresh, key=lambda each: -each[0].weight):
            if placed := self._place(label):
                self._placed[key].append(placed)
        for key in buckets:
            for box, image in self._placed[key]:
                if box.intersects(area):
                    painter.drawImage(box.topLeft(), image)

    def _font(self, label: Label) -> QFont:
        side = self._projection.side / self._ratio
        font = QFont(serif())
        font.setPixelSize(
            round((min(10 + side / 9, 16) + (label.weight >= 8) + (label.style == "domain")) * self._ratio)
        )
        font.setItalic(label.style == "land")
        font.setWeight(QFont.Weight.Normal if label.style == "land" else QFont.Weight.DemiBold)
        if label.style == "domain":
            font.setCapitalization(QFont.Capitalization.SmallCaps)
            font.setLetterSpacing(QFont.SpacingType.PercentageSpacing, 108)
        return font

    def _place(self, label: Label) -> tuple[QRect, QImage] | None:
        letters, halo = QPainterPath(), ceil(2 * self._ratio)
        letters.addText(
            0, 0, self._font(label), label.text if len(label.text) <= _LONGEST else label.text[: _LONGEST - 1] + "…"
        )
        bounds = letters.boundingRect().toAlignedRect().adjusted(-halo, -halo, halo, halo)
        x, y = self._projection.pixel(label.point)
        clear = self._projection.side * 0.62 + bounds.height() / 2
        for drop in (
            (clear, -clear)
            if label.style == "site"
            else (0, -clear, clear)
            if label.style == "land"
            else (-clear, -clear - bounds.height(), clear + bounds.height())
        ):
            box = QRect(
                round(x - bounds.width() / 2), round(y + drop - bounds.height() / 2), bounds.width(), bounds.height()
            )
            squares = list(
                product(
                    range(box.left() // _SQUARE, box.right() // _SQUARE + 1),
                    range(box.top() // _SQUARE, box.bottom() // _SQUARE + 1),
                )
            )
            if not any(box.intersects(other) for square in squares for other in self._taken[square]):
                for square in squares:
                    self._taken[square].append(box)
                image = clear_image(box.width(), box.height())
                with QPainter(image) as painter:
                    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                    painter.translate(-bounds.topLeft())
                    painter.strokePath(letters, pen(PAPER, 3.2 * self._ratio, 0.85))
                    painter.fillPath(letters, QColor(label.colour))
                return box, image
        return None
