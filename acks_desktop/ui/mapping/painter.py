"""Painting any rectangle of a chart at any zoom, from cached tiles."""

from functools import cached_property
from itertools import product

import numpy as np
from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QImage, QPainter

from acks_desktop.campaign.maps.queries import Chart
from acks_desktop.core.hexes import ROOT3, hex_number
from acks_desktop.rules.terrain import MapRules
from acks_desktop.ui.mapping.labels import Lettering, gather
from acks_desktop.ui.mapping.paths import Curves
from acks_desktop.ui.mapping.projection import SNAPPED_FROM, Projection, extent
from acks_desktop.ui.mapping.realms import TINTS, trace_realms
from acks_desktop.ui.mapping.sprites import BLANK, INK, Sprites, clear_image

TILE = 256
_MOST_TILES = 300
NUMBERS_FROM = 26  # logical pixels to a hex's side


class Atlas:
    """What is worked out once for a chart, whatever the zoom."""

    def __init__(self, chart: Chart, rules: MapRules) -> None:
        self.chart, self.rules = chart, rules
        self.realms = trace_realms(chart)
        self.curves = Curves(chart.hexmap.grid, chart.paths)
        self.labels = gather(chart, self.realms, rules)
        self.sites = {cell: kind for cell, kind, _ in sorted(chart.sites, key=lambda site: rules.sites[site[1]].weight)}

    @cached_property
    def overview(self) -> tuple[QImage, QRectF]:
        """The whole map at two pixels to a hex, for when hexes are too small to draw, and where it lies."""
        chart, hexmap = self.chart, self.chart.hexmap
        grounds = np.array([QColor(BLANK).getRgb()] * 256)
        for terrain in self.rules.terrains.values():
            grounds[terrain.code] = QColor(terrain.colour).getRgb()
        tints = np.array([QColor(tint).getRgb() for tint in (BLANK, *TINTS)])
        strength = np.select([self.realms.realm_edges > 0, self.realms.tints > 0], [0.7, 0.3], 0).astype(np.float32)[
            ..., None
        ]
        colours = (
            grounds.astype(np.uint8)[chart.terrain] * (1 - strength)
            + tints.astype(np.uint8)[self.realms.tints] * strength
        ).astype(np.uint8)
        lines = colours.swapaxes(0, 1) if hexmap.pointy else colours
        first = hexmap.first_row if hexmap.pointy else hexmap.first_column
        pixels = np.zeros((len(lines), 2 * lines.shape[1] + 1, 4), np.uint8)
        for start in (0, 1):
            shift = int((first + start) % 2 != hexmap.shift_even)
            pixels[start::2, shift : shift + 2 * lines.shape[1]] = lines[start::2].repeat(2, axis=1)
        rows = np.ascontiguousarray(pixels if hexmap.pointy else pixels.swapaxes(0, 1))
        image = QImage(rows.data, rows.shape[1], rows.shape[0], QImage.Format.Format_RGBA8888)
        left, top, *_ = extent(hexmap)
        size = (len(lines) * 1.5, pixels.shape[1] * ROOT3 / 2)
        area = QRectF(left, top + 0.25, *size[::-1]) if hexmap.pointy else QRectF(left + 0.25, top, *size)
        return image.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied), area


class MapPainter:
    """One zoom of an atlas, in device pixels. `ratio` is how many of them make a logical pixel."""

    def __init__(self, atlas: Atlas, side: float, ratio: float = 1) -> None:
        self.atlas, self.ratio = atlas, ratio
        self.projection = Projection.of(atlas.chart.hexmap, side * ratio)
        self._sprites = Sprites(self.projection, atlas.rules)
        self._lettering = Lettering(atlas.labels, self.projection, ratio)
        self._tiles: dict[tuple[int, int], QImage] = {}

    def paint(self, painter: QPainter, area: QRect) -> None:
        projection = self.projection
        if projection.side < SNAPPED_FROM:
            image, place = self.atlas.overview
            painter.save()
            painter.scale(projection.x_scale, projection.y_scale)
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, projection.side < 1)
            painter.drawImage(place, image)
            painter.restore()
        else:
            for across, down in product(
                range(area.left() // TILE, area.right() // TILE + 1),
                range(area.top() // TILE, area.bottom() // TILE + 1),
            ):
                painter.drawImage(across * TILE, down * TILE, self._tile(across, down))
        self._lettering.draw(painter, area)

    def _tile(self, across: int, down: int) -> QImage:
        tile = self._tiles.pop((across, down), None)
        if tile is None:
            tile = clear_image(TILE, TILE)
            with QPainter(tile) as painter:
                painter.translate(-across * TILE, -down * TILE)
                self._draw_hexes(
                    painter, *self.projection.span(across * TILE, down * TILE, (across + 1) * TILE, (down + 1) * TILE)
                )
        self._tiles[across, down] = tile  # the least recently used is first
        if len(self._tiles) > _MOST_TILES:
            del self._tiles[next(iter(self._tiles))]
        return tile

    def _draw_hexes(self, painter: QPainter, columns: range, rows: range) -> None:
        atlas, sprites, hexmap = self.atlas, self._sprites, self.atlas.chart.hexmap
        left, top = hexmap.first_column, hexmap.first_row
        xs = range(max(columns.start - left, 0), min(columns.stop - left, hexmap.columns))
        ys = range(max(rows.start - top, 0), min(rows.stop - top, hexmap.rows))
        if not xs or not ys:
            return
        cells = [(x + left, y + top) for x in xs for y in ys]
        places = [(round(x) - sprites.reach, round(y) - sprites.reach) for x, y in map(self.projection.centre, cells)]
        layers = (atlas.chart.terrain, atlas.realms.tints, atlas.realms.domain_edges, atlas.realms.realm_edges)
        codes, *claims = (layer[xs.start : xs.stop, ys.start : ys.stop].ravel().tolist() for layer in layers)
        for cell, place, code in zip(cells, places, codes, strict=True):
            painter.drawImage(*place, sprites.terrain(code, cell not in atlas.sites))
        for place, claim in zip(places, zip(*claims, strict=True), strict=True):
            if claim[0]:
                painter.drawImage(*place, sprites.claim(*claim))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        atlas.curves.draw(painter, self.projection, columns, rows)
        for cell, place in zip(cells, places, strict=True):
            if kind := atlas.sites.get(cell):
                painter.drawImage(*place, sprites.site(kind))
        if self.projection.side >= NUMBERS_FROM * self.ratio:
            self._draw_numbers(painter, cells)

    def _draw_numbers(self, painter: QPainter, cells: list[tuple[int, int]]) -> None:
        side, font = self.projection.side, QFont()
        font.setPixelSize(round(min(side * 0.26, 13 * self.ratio)))
        painter.setFont(font)
        painter.setPen(QColor(INK))
        painter.setOpacity(0.55)
        for cell in cells:
            x, y = self.projection.centre(cell)
            painter.drawText(
                QRectF(x - side, y - side * 0.84, 2 * side, side * 0.32), Qt.AlignmentFlag.AlignCenter, hex_number(cell)
            )
