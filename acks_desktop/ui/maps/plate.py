"""A whole map at one zoom, and the layout of the title, legend and key that go round it in a picture."""

from math import ceil
from typing import NamedTuple

from PySide6.QtCore import QPoint, QPointF, QRect, Qt
from PySide6.QtGui import QFont, QFontMetrics, QImage, QPainter, QTextLayout, QTextOption

from acks_desktop.campaign.records.maps.charts import hex_key, subtitle
from acks_desktop.core.numbers import count
from acks_desktop.ui.maps.atlas import Atlas
from acks_desktop.ui.maps.legend import Swatches, draw_scale, in_columns, legend_entries
from acks_desktop.ui.maps.painter import MapPainter
from acks_desktop.ui.theme import serif

BORDER = 10  # logical pixels round the map
FOOT = 34  # and below it, for the scale bar
MARGIN = 32
SWATCH = 28
_LEGEND_COLUMN = 250
_KEY_COLUMN = 420
_FILLED = 78  # percent of a column, since an SVG may be shown in a wider typeface than ours
_NARROWEST = 960
_MOST_KEY_LINES = 900


def font_of(size: int, bold: bool = False) -> QFont:
    font = QFont(serif())
    font.setPixelSize(size)
    font.setWeight(QFont.Weight.DemiBold if bold else QFont.Weight.Normal)
    return font


class Plate:
    """The map and its scale bar, in pixels from their top left corner."""

    def __init__(self, atlas: Atlas, side: float, ratio: float = 1) -> None:
        self.map = MapPainter(atlas, side, ratio)
        border = round(BORDER * ratio)
        self.area = self.map.projection.bounds.adjusted(-border, -border, border, border + round(FOOT * ratio))
        self.side = side * ratio
        self.width, self.height = max(self.area.width(), round(260 * ratio)), self.area.height()
        self.map.lettering.place_near(self.area)  # all at once, so that the heaviest are placed first

    def paint(self, painter: QPainter, part: QRect) -> None:
        ratio = self.map.ratio
        painter.save()
        painter.translate(-self.area.topLeft())
        self.map.paint(painter, part.translated(self.area.topLeft()))
        painter.translate(self.area.topLeft())
        painter.scale(ratio, ratio)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setFont(font_of(13))
        draw_scale(painter, self.map.projection, ratio, QPointF(BORDER, self.height / ratio - 2))
        painter.restore()


class Words(NamedTuple):
    x: int
    baseline: int
    text: str
    size: int
    bold: bool = False


def _wrapped(text: str, font: QFont, width: int) -> list[str]:
    text = " ".join(text.split())
    layout = QTextLayout(text, font)
    units = text.encode("utf-16-le")
    lines = []
    option = QTextOption()
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    layout.setTextOption(option)
    layout.beginLayout()
    while text and (line := layout.createLine()).isValid():
        line.setLineWidth(width)
        lines.append(units[2 * line.textStart() : 2 * (line.textStart() + line.textLength())].decode("utf-16-le"))
    layout.endLayout()
    return lines


class Poster:
    """Where everything goes: the title, then the plate, the legend and the hex key."""

    def __init__(self, plate: Plate) -> None:
        self.plate = plate
        atlas = plate.map.atlas
        self.width = max(plate.width + 2 * (MARGIN - BORDER), _NARROWEST)
        self._room = self.width - 2 * MARGIN
        self.words: list[Words] = []
        self.swatches: list[tuple[QPoint, QImage]] = []
        self.warnings: list[str] = []
        self.height = MARGIN
        for line in _wrapped(atlas.chart.hexmap.name, font_of(34, True), self._room):
            self._write(line, 34, bold=True)
        self._write(subtitle(atlas.chart), 16)
        self.corner = QPoint((self.width - plate.width) // 2, self.height + 8)
        self.height += plate.height + 32
        self._add_legend(atlas)
        self._add_key(atlas)
        self.height += MARGIN

    def _write(self, text: str, size: int, *, bold: bool = False) -> None:
        self.words.append(Words(MARGIN, self.height + size, text, size, bold))
        self.height += round(size * 1.35)

    def _add_legend(self, atlas: Atlas) -> None:
        entries = legend_entries(atlas)
        swatches = Swatches(atlas.rules)
        across = self._room // _LEGEND_COLUMN
        down = ceil(len(entries) / across)
        apart = sum(entry.sample is None for entry in entries) < across
        while len(columns := in_columns(entries, down, apart)) > across:
            down += 1
        metrics = QFontMetrics(font_of(15))
        for index, column in enumerate(columns):
            for place, (name, sample) in enumerate(column):
                x, y = MARGIN + index * _LEGEND_COLUMN, self.height + place * SWATCH
                if sample is None:
                    self.words.append(Words(x, baseline=y + 20, text=name, size=17, bold=True))
                else:
                    self.swatches.append((QPoint(x, y), swatches.of(sample)))
                    short = metrics.elidedText(name, Qt.TextElideMode.ElideRight, _LEGEND_COLUMN - SWATCH - 12)
                    self.words.append(Words(x + SWATCH + 6, y + 19, short, 15))
        self.height += max(map(len, columns), default=0) * SWATCH + 20

    def _add_key(self, atlas: Atlas) -> None:
        entries = hex_key(atlas.chart)
        across = self._room // _KEY_COLUMN
        width = self._room // across
        blocks = list[list[tuple[str, bool]]]()
        lines = 0
        for entry in entries:
            block = [
                (line, True)
                for line in _wrapped(f"{entry.number} {entry.title}", font_of(15, True), width * _FILLED // 100)
            ]
            rest = ". ".join(filter(None, (entry.setting, entry.note)))
            block += [(line, False) for line in _wrapped(rest, font_of(15), width * _FILLED // 100)]
            if lines + len(block) > _MOST_KEY_LINES:
                left_out = (
                    f"The key leaves out {count(len(entries) - len(blocks), 'hex', 'hexes')}. A PDF has them all."
                )
                self.warnings.append(left_out)
                break
            blocks.append(block)
            lines += len(block)
        if entries:
            self._write("Hex key", 22, bold=True)
        tall = (20 * lines + 8 * len(blocks)) / across
        top = self.height + 4
        index = 0
        y = 0
        for block in blocks:
            if y >= tall - 20 and y and index < across - 1:
                index = index + 1
                y = 0
            for line, bold in block:
                self.words.append(Words(x=MARGIN + index * width, baseline=top + y + 15, text=line, size=15, bold=bold))
                y += 20
            y += 8
            self.height = max(self.height, top + y)
        for warning in self.warnings:
            self._write(warning, 15)
