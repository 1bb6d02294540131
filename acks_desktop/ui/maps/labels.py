"""Haloed labels that do not collide."""

from collections import defaultdict
from functools import lru_cache
from itertools import product
from math import ceil, cos, pi, sin
from typing import NamedTuple

from PySide6.QtCore import QPoint, QRect
from PySide6.QtGui import QColor, QFont, QFontMetrics, QImage, QPainter

from acks_desktop.campaign.records.maps.charts import Chart
from acks_desktop.core.hexes import Point
from acks_desktop.ui.maps.projection import SNAPPED_FROM, Projection
from acks_desktop.ui.maps.realms import Realms
from acks_desktop.ui.maps.sprites import INK, PAPER, clear_image
from acks_desktop.ui.theme import serif

SECRET_MARK = "†"
_BUCKET = 24  # hex sides
_SQUARE = 128  # pixels
_LONGEST = 48
_OVERHANG = 200  # pixels that a label may reach from its hex
_CROWD = 90  # far out, a large map shows only as many weights of label as keep a screenful under this
_GREAT = 8  # the weight of a city, whose name is larger, and covers a lesser symbol sooner than be left out
_SCREEN = 1600 * 1000


class Label(NamedTuple):
    weight: int  # the heavier is placed first, and shows from further out
    point: Point
    text: str  # a site with no name has a label with no text, which keeps others off its symbol
    style: str  # "site", "domain" or "land"
    colour: str


class Placed(NamedTuple):
    box: QRect
    image: QImage
    label: Label
    size: int


class Labels(NamedTuple):
    buckets: dict[tuple[int, int], list[Label]]  # by the square of the map that they are in
    weights: list[int]  # from the heaviest


def _worded(text: str, secret: bool = False) -> str:
    return (text if len(text) <= _LONGEST else text[: _LONGEST - 1] + "…") + (
        SECRET_MARK if secret and bool(text) else ""
    )


def gather(chart: Chart, realms: Realms) -> Labels:
    centre = chart.hexmap.grid.centre
    kinds = chart.rules.sites
    labels = [
        Label(kinds[kind].weight, point=centre(cell), text=_worded(name, secret), style="site", colour=INK)
        for cell, kind, name, secret in chart.sites
    ]
    inks = [QColor(colour).darker(150).name() if realms.wash < 0.5 else INK for colour in realms.colours]
    labels += [
        Label(
            weight=6 + min(size // 8, 1) + size // 64,
            point=point,
            text=f"{_worded(name)}\n{figure}".strip(),
            style="domain",
            colour=inks[tint - 1],
        )
        for point, name, figure, size, tint in realms.names
    ]
    labels += [
        Label(weight=4, point=centre(cell), text=_worded(text, secret), style="land", colour="#4a4030")
        for cell, text, secret in chart.labels
    ]
    labels += [
        Label(
            weight=3,
            point=centre(cells[len(cells) // 2]),
            text=_worded(name, secret),
            style="land",
            colour="#2c5878" if kind == "river" else INK,
        )
        for kind, name, cells, secret in chart.paths
        if name
    ]
    buckets = defaultdict(list)
    for label in labels:
        buckets[int(label.point[0] // _BUCKET), int(label.point[1] // _BUCKET)].append(label)
    return Labels(dict(buckets), sorted((label.weight for label in labels if label.text), reverse=True))


@lru_cache(64)
def _font(style: str, size: int) -> QFont:
    font = QFont(serif())
    font.setPixelSize(size)
    font.setItalic(style == "land")
    font.setWeight(QFont.Weight.Normal if style == "land" else QFont.Weight.DemiBold)
    if style == "domain":
        font.setCapitalization(QFont.Capitalization.SmallCaps)
        font.setLetterSpacing(QFont.SpacingType.PercentageSpacing, 106)
    return font


@lru_cache(1500)
def _lettered(text: str, style: str, colour: str, size: int, halo: float) -> QImage:
    """The halo is the letters stamped in a ring, which is several times faster than stroking their outlines."""
    font = _font(style, size)
    lines = text.split("\n")
    edge = ceil(halo)
    widths = [QFontMetrics(font).horizontalAdvance(each) for each in lines]
    letters = clear_image(max(widths) + 2, round(size * (len(lines) + 0.15)))
    with QPainter(letters) as painter:
        painter.setFont(font)
        painter.setPen(QColor(colour))
        for place, (each, width) in enumerate(zip(lines, widths, strict=True)):
            painter.drawText((letters.width() - width) // 2, round(size * (place + 0.86)), each)
    image = clear_image(letters.width() + 2 * edge, letters.height() + 2 * edge)
    with QPainter(image) as painter:
        stamps = 6 * edge
        for turn in range(stamps):
            angle = 2 * pi * turn / stamps
            painter.drawImage(edge + round(halo * cos(angle)), edge + round(halo * sin(angle)), letters)
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceIn)
        painter.fillRect(image.rect(), QColor(f"#e0{PAPER[1:]}"))
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceOver)
        painter.drawImage(edge, edge, letters)
    return image


class Lettering:
    """The labels at one zoom. Each is placed when it first comes into view and stays put, so panning moves none."""

    def __init__(self, labels: Labels, projection: Projection, ratio: float) -> None:
        self._labels = labels.buckets
        self._projection = projection
        self._ratio = ratio
        self._side = projection.side / ratio
        self._placed: dict[tuple[int, int], list[Placed]] = {}
        self._taken: dict[tuple[int, int], list[tuple[QRect, bool]]] = defaultdict(list)  # and if by a symbol
        self._least = 0 if self._side >= SNAPPED_FROM else max(11 - self._side, 16 / self._side)
        screens = max(1, projection.bounds.width() * projection.bounds.height() / ratio**2 / _SCREEN)
        if self._side < 10 and len(labels.weights) > _CROWD * screens:
            self._least = max(self._least, labels.weights[int(_CROWD * screens)] + 1)
        if not labels.weights or labels.weights[0] < self._least:
            self._labels = {}

    def draw(self, painter: QPainter, area: QRect) -> None:
        for placed in self.within(area):
            painter.drawImage(placed.box.topLeft(), placed.image)

    def within(self, area: QRect) -> list[Placed]:
        spare = round(_OVERHANG * self._ratio)
        wide = area.adjusted(-spare, -spare // 3, spare, spare // 3)
        ends = (self._projection.point(end) for end in ((wide.left(), wide.top()), (wide.right(), wide.bottom())))
        across, down = (range(int(low // _BUCKET), int(high // _BUCKET) + 1) for low, high in zip(*ends, strict=True))
        if len(across) * len(down) < len(self._labels):
            buckets = [key for key in product(across, down) if key in self._labels]
        else:
            buckets = [key for key in self._labels if key[0] in across and key[1] in down]
        fresh = []
        for key in buckets:
            if key not in self._placed:
                self._placed[key] = []
                fresh += [(label, key) for label in self._labels[key] if label.weight >= self._least]
        if self._projection.side >= SNAPPED_FROM:
            reach = round(self._projection.side * 0.5)
            for x, y in (self._projection.pixel(label.point) for label, _ in fresh if label.style == "site"):
                self._take(QRect(round(x) - reach, round(y) - reach, 2 * reach, 2 * reach), by_symbol=True)
        for label, key in sorted(fresh, key=lambda each: -each[0].weight):
            if label.text and (placed := self._place(label)):
                self._placed[key].append(placed)
        return [placed for key in buckets for placed in self._placed[key] if placed.box.intersects(area)]

    def _take(self, box: QRect, *, by_symbol: bool = False, over_symbols: bool = False) -> bool:
        across = range(box.left() // _SQUARE, box.right() // _SQUARE + 1)
        squares = list(product(across, range(box.top() // _SQUARE, box.bottom() // _SQUARE + 1)))
        taken = (
            other for square in squares for other, is_symbol in self._taken[square] if not (is_symbol and over_symbols)
        )
        if not by_symbol and any(map(box.intersects, taken)):
            return False
        for square in squares:
            self._taken[square].append((box, by_symbol))
        return True

    def _place(self, label: Label) -> Placed | None:
        size = round(
            (min(10 + self._side / 9, 16) + (label.weight >= _GREAT) + (label.style == "domain")) * self._ratio
        )
        image = _lettered(label.text, label.style, label.colour, size, 1.5 * self._ratio)
        x, y = self._projection.pixel(label.point)
        width = image.width()
        height = image.height()
        bounds = self._projection.bounds
        clear = self._projection.side * 0.55 + height / 2 + 1
        aside = self._projection.side * 0.7 + width / 2 + 1
        if label.style == "site":
            shifts = [(0.0, clear), (0, -clear), (aside, 0), (-aside, 0)]
        else:
            shifts = [(0, drop) for drop in (0, -clear, clear, -clear - height, clear + height)]
            shifts += [(aside, 0), (-aside, 0)]
        is_great = label.style == "site" and label.weight >= _GREAT
        for over_symbols, (right, drop) in product((False, True)[: 1 + is_great], shifts):
            left = max(min(round(x + right - width / 2), bounds.right() - width), bounds.left())
            box = QRect(QPoint(left, round(y + drop - height / 2)), image.size())
            if self._take(box, over_symbols=over_symbols):
                return Placed(box, image, label, size)
        return None
