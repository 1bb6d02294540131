"""The legend and the scale bar."""

from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QIcon, QImage, QPainter, QPixmap

from acks_desktop.campaign.land.markets.routes import TRADE
from acks_desktop.campaign.records.maps.drawing import Spot
from acks_desktop.core.hexes import ROOT3
from acks_desktop.core.numbers import count
from acks_desktop.rules.tables.maps import MapRules
from acks_desktop.store.tables.maps import HexMap
from acks_desktop.ui.maps.atlas import Atlas
from acks_desktop.ui.maps.colours import Colouring
from acks_desktop.ui.maps.labels import SECRET_MARK
from acks_desktop.ui.maps.paths import STYLES
from acks_desktop.ui.maps.projection import Projection
from acks_desktop.ui.maps.sprites import HIDDEN, INK, PAPER, UNKNOWN, VEILED, Sprites, clear_image, pen

_ROW = 22
_WIDEST = 240
_MARGIN = 8
_MOST_REALMS = 12


class Ground(NamedTuple):
    code: int


class Way(NamedTuple):
    kind: str


class Claimed(NamedTuple):
    colour: Colouring
    wash: float


Sample = Ground | Way | Claimed | Spot


class LegendItem(NamedTuple):
    name: str
    sample: Sample | None = None  # a heading has none


class Swatches:
    """Sharp pictures of one hex, for the legend and the palette."""

    def __init__(self, rules: MapRules) -> None:
        self._rules = rules
        self.sprites = Sprites(Projection.of(HexMap(name="", columns=1, rows=1), 32), rules)

    def icon(self, key: str) -> QIcon:
        return QIcon(QPixmap.fromImage(self.terrain(key)))

    def terrain(self, key: str) -> QImage:
        return self.sprites.ground(self._rules.terrains[key].code if key else 0)

    def of(self, sample: Sample) -> QImage:
        match sample:
            case Ground(code):
                return self.sprites.ground(code)
            case Way(kind):
                return self._path(kind)
            case Claimed(colour, wash):
                return self._claimed(colour, wash)
        return self.sprites.site(sample.kind, sample.secret, sample.icon)

    def _claimed(self, colour: Colouring, wash: float) -> QImage:
        image = self.sprites.washed(0, colour.land, wash).copy()
        with QPainter(image) as painter:
            painter.drawImage(0, 0, self.sprites.border(colour, 63, 63))
        return image

    def _path(self, kind: str) -> QImage:
        image = clear_image(80, 80)
        with QPainter(image) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for colour, width, least, dashes in STYLES[kind]:
                painter.setPen(pen(colour, 3 * max(width * 20, least), dashes=dashes))
                painter.drawLine(12, 40, 68, 40)
        return image


def _plate(painter: QPainter, box: QRectF) -> None:
    painter.setBrush(QColor(PAPER))
    painter.setPen(pen(INK, 1, 0.3))
    painter.drawRoundedRect(box, 4, 4)
    painter.setPen(QColor(INK))


def domain_entries(atlas: Atlas) -> list[LegendItem]:
    """The bands of the layer, or the largest realms."""
    realms = atlas.realms
    shading = atlas.shading
    if not realms.names:
        return []
    largest = sorted(realms.names, key=lambda name: -name.size)[:_MOST_REALMS]
    named = list(enumerate(shading.bands)) if shading else [(each.tint - 1, each.name) for each in largest]
    title = shading.title if shading else "Realms" if len(largest) == len(realms.names) else "Largest realms"
    return [
        LegendItem(title),
        *(LegendItem(name, Claimed(realms.colours[tint], realms.wash)) for tint, name in named),
    ]


def legend_entries(atlas: Atlas) -> list[LegendItem]:
    """Whatever this map shows."""
    rules = atlas.rules
    shown = atlas.shown
    codes = {ground & 255 for ground in atlas.present}
    sites = {site.kind for site in atlas.sites.values() if not site.icon}
    icons = {site.icon: site.kind for site in atlas.sites.values() if site.icon}
    paths = {kind for kind, _ in atlas.curves.styles}
    terrains = [LegendItem(each.name, Ground(each.code)) for each in rules.terrains.values() if each.code in codes]
    veils = {VEILED: "Unexplored", HIDDEN: "Judge-only hex", UNKNOWN: "Unexplored"}
    terrains += [
        LegendItem(name, Ground(veil))
        for veil, name in veils.items()
        if any(ground & UNKNOWN == veil for ground in atlas.present)
    ]
    marks = [LegendItem(each.name, Spot((0, 0), key)) for key, each in rules.sites.items() if key in sites]
    marks += [
        LegendItem(icon.name or rules.sites[kind].name, Spot((0, 0), kind, icon=icon)) for icon, kind in icons.items()
    ]
    marks += [LegendItem(each.name, Way(key)) for key, each in rules.paths.items() if key in paths]
    if TRADE in paths:
        marks.append(LegendItem("Trade route", Way(TRADE)))
    if any(each.secret for listed in (shown.sites, shown.labels, shown.paths) for each in listed):
        marks.append(LegendItem(f"Judge only {SECRET_MARK}", Spot((0, 0), "", secret=True)))
    groups = (("Terrain", terrains), ("Sites and paths", marks))
    return domain_entries(atlas) + [each for name, group in groups if group for each in (LegendItem(name), *group)]


def in_columns(entries: list[LegendItem], down: int, apart: bool = False) -> list[list[LegendItem]]:
    """No column ends with a heading. If the groups are kept apart, each starts one."""
    columns: list[list[LegendItem]] = []
    for entry in entries:
        if not columns or (apart and entry.sample is None) or len(columns[-1]) >= max(down, 2) - (entry.sample is None):
            columns.append([])
        columns[-1].append(entry)
    return columns


def legend_image(entries: list[LegendItem], swatches: Swatches, font: QFont, height: int, ratio: float) -> QImage:
    """A plate for the corner of the window, of at most that height."""
    most = max(2, (height - 2 * _MARGIN) // _ROW)
    columns = in_columns(entries, min(most, -(-len(entries) // -(-len(entries) // most)) + 1))
    bold = QFont(font)
    bold.setWeight(QFont.Weight.DemiBold)
    metrics = QFontMetrics(font)
    widths = [min(max(metrics.horizontalAdvance(name) for name, _ in each) + _ROW + 16, _WIDEST) for each in columns]
    box = QRectF(0.5, 0.5, sum(widths) + _MARGIN, max(map(len, columns)) * _ROW + 2 * _MARGIN)
    image = clear_image(round((box.width() + 1) * ratio), round((box.height() + 1) * ratio))
    image.setDevicePixelRatio(ratio)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        _plate(painter, box)
        for index, each in enumerate(columns):
            for place, (name, sample) in enumerate(each):
                x, y = _MARGIN + sum(widths[:index]), _MARGIN + place * _ROW
                indent = 0 if sample is None else _ROW + 6
                if sample is not None:
                    small = swatches.of(sample).scaledToWidth(
                        round((_ROW + 4) * ratio), Qt.TransformationMode.SmoothTransformation
                    )
                    painter.drawImage(QRectF(x - 2, y - 2, _ROW + 4, _ROW + 4), small)
                painter.setFont(bold if sample is None else font)
                text = metrics.elidedText(name, Qt.TextElideMode.ElideRight, widths[index] - indent - _MARGIN)
                painter.drawText(QRectF(x + indent, y, widths[index], _ROW), Qt.AlignmentFlag.AlignVCenter, text)
    return image


def scale_bar(hex_width: float, miles_a_hex: float) -> tuple[float, str]:
    """A length of some whole hexes, in pixels and in words."""
    hexes = 1
    while hexes * hex_width < 72:
        hexes *= 2
    return hexes * hex_width, count(hexes * miles_a_hex, "mile")


def draw_scale(painter: QPainter, projection: Projection, ratio: float, corner: QPointF) -> None:
    """In logical pixels, up from its bottom left corner."""
    length, text = scale_bar(ROOT3 * projection.x_scale / ratio, projection.hexmap.miles)
    left = corner.x()
    bottom = corner.y()
    box = QRectF(left, bottom - 26, length + painter.fontMetrics().horizontalAdvance(text) + 3 * _MARGIN, 26)
    _plate(painter, box)
    painter.drawText(box.adjusted(0, 0, -_MARGIN, 0), Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter, text)
    for quarter in range(4):
        painter.setBrush(QColor(PAPER if quarter % 2 else INK))
        painter.drawRect(QRectF(left + _MARGIN + quarter * length / 4, bottom - 15.5, length / 4, 5))
