"""Painting any rectangle of an atlas at any zoom, from cached tiles."""

from collections.abc import Iterator
from itertools import pairwise, product

import numpy as np
from PySide6.QtCore import QLineF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QImage, QPainter, QTransform

from acks_desktop.core.hexes import Cell, Point
from acks_desktop.ui.mapping.atlas import Atlas
from acks_desktop.ui.mapping.labels import Lettering
from acks_desktop.ui.mapping.mosaic import Mosaic
from acks_desktop.ui.mapping.projection import SNAPPED_FROM, Projection
from acks_desktop.ui.mapping.sprites import INK, Sprites, clear_image, pen

TILE = 256
_MOST_TILES = 200
STAMPED_FROM = 21  # device pixels to a hex's side
NOTES_FROM = 14  # these two in logical pixels
NUMBERS_FROM = 26


def overlay_edges(atlas: Atlas, projection: Projection, area: QRect) -> Iterator[tuple[Point, Point]]:
    """The edges of the large hexes that cross an area, if they are larger than the map's own and can be made out."""
    hexmap = atlas.chart.hexmap
    grid, times = hexmap.grid, atlas.rules.large_hex_miles / hexmap.miles
    if not atlas.layers.overlay or times <= 1 or times * projection.side < 8:
        return
    area = area.adjusted(-2, -2, 2, 2).intersected(projection.bounds)
    ox, oy = grid.centre((hexmap.overlay_col, hexmap.overlay_row))
    ends = (projection.point(end) for end in ((area.left(), area.top()), (area.right(), area.bottom())))
    first, last = (grid.cell_at(((x - ox) / times, (y - oy) / times)) for x, y in ends)
    for cell in product(range(first[0] - 1, last[0] + 2), range(first[1] - 1, last[1] + 2)):
        corners = [projection.pixel((ox + x * times, oy + y * times)) for x, y in grid.corners(cell)[:4]]
        yield from pairwise(corners)


class MapPainter:
    """One zoom of an atlas, in device pixels. `ratio` is how many of them make a logical pixel."""

    def __init__(self, atlas: Atlas, side: float, ratio: float = 1) -> None:
        self.atlas, self.ratio = atlas, ratio
        self.projection = projection = Projection.of(atlas.chart.hexmap, side * ratio)
        self._sprites = Sprites(projection, atlas.rules)
        self.lettering = Lettering(atlas.labels, projection, ratio)
        is_small = SNAPPED_FROM <= projection.side < STAMPED_FROM
        self._mosaic = Mosaic(atlas, projection, self._sprites, TILE) if is_small else None
        self._size = self._mosaic.size if self._mosaic else (TILE, TILE)
        self._scale = QTransform.fromScale(projection.x_scale, projection.y_scale)
        self._drawn = projection.bounds.adjusted(-8, -8, 8, 8)
        if atlas.picture:
            self._drawn |= self._scale.mapRect(atlas.picture[1]).toAlignedRect()
        self._tiles: dict[tuple[int, int], QImage] = {}

    def paint(self, painter: QPainter, area: QRect) -> None:
        (width, height), part = self._size, area.intersected(self._drawn)
        if not part.isEmpty():
            for across, down in product(
                range(part.left() // width, part.right() // width + 1),
                range(part.top() // height, part.bottom() // height + 1),
            ):
                painter.drawImage(across * width, down * height, self._tile(across, down))
        self.lettering.draw(painter, area)

    def _tile(self, across: int, down: int) -> QImage:
        tile = self._tiles.pop((across, down), None)
        if tile is None:
            area = QRect(across * self._size[0], down * self._size[1], *self._size)
            tile = self._mosaic.tile(across, down) if self._mosaic else clear_image(*self._size)
            with QPainter(tile) as painter:
                painter.translate(-area.topLeft())
                self._draw(painter, area)
        self._tiles[across, down] = tile  # the least recently used is first
        if len(self._tiles) > _MOST_TILES:
            del self._tiles[next(iter(self._tiles))]
        return tile

    def _draw(self, painter: QPainter, area: QRect) -> None:
        atlas, projection, hexmap = self.atlas, self.projection, self.atlas.chart.hexmap
        columns, rows = projection.span(area.left(), area.top(), area.right(), area.bottom())
        left, top = atlas.chart.place((columns.start, rows.start))
        part = np.s_[max(left, 0) : max(left + len(columns), 0), max(top, 0) : max(top + len(rows), 0)]
        first = hexmap.first_column + part[0].start, hexmap.first_row + part[1].start
        cells: list[Cell] = []
        if projection.side < SNAPPED_FROM:
            image, place = atlas.overview
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, projection.side < 1)
            painter.drawImage(self._scale.mapRect(place), image)
        elif not self._mosaic:
            cells = [(first[0] + x, first[1] + y) for x, y in np.ndindex(atlas.grounds[part].shape)]
            self._stamp(painter, cells, part)
        if atlas.picture:
            self._lay_picture(painter, area, *atlas.picture)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        self._draw_overlay(painter, area)
        if projection.side >= SNAPPED_FROM:
            atlas.curves.draw(painter, projection, columns, rows)
            marks = atlas.marks[part]
            for x, y in np.argwhere(marks).tolist():
                self._draw_marks(painter, (first[0] + x, first[1] + y), marks[x, y] > 1)
        if atlas.layers.numbers and projection.side >= NUMBERS_FROM * self.ratio:
            self._draw_numbers(painter, cells)

    def _corner_of(self, cell: Cell) -> tuple[int, int]:
        x, y = self.projection.centre(cell)
        return round(x) - self._sprites.reach, round(y) - self._sprites.reach

    def _stamp(self, painter: QPainter, cells: list[Cell], part: tuple[slice, slice]) -> None:
        realms, sprites, corners = self.atlas.realms, self._sprites, list(map(self._corner_of, cells))
        layers = (self.atlas.grounds, realms.tints, realms.domain_edges, realms.realm_edges)
        grounds, *claims = (layer[part].ravel().tolist() for layer in layers)
        for corner, ground in zip(corners, grounds, strict=True):
            painter.drawImage(*corner, sprites.ground(ground))
        for (x, y), tint, *edges in zip(corners, *claims, strict=True):
            if tint:
                painter.drawImage(x, y, sprites.claim(realms.colours[tint - 1], realms.wash, *edges))

    def _lay_picture(self, painter: QPainter, area: QRect, image: QImage, place: QRectF, cover: float) -> None:
        """The ground is faded where the picture is, and the picture goes in beneath it."""
        painter.save()
        painter.setClipRect(area)
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_DestinationIn)
        painter.fillRect(self._scale.mapRect(place), QColor(0, 0, 0, round(255 * cover)))
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_DestinationOver)
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.drawImage(self._scale.mapRect(place), image)
        painter.restore()

    def _draw_overlay(self, painter: QPainter, area: QRect) -> None:
        if lines := [QLineF(*start, *end) for start, end in overlay_edges(self.atlas, self.projection, area)]:
            painter.save()
            painter.setClipRect(self.projection.bounds)
            painter.setPen(pen(INK, 1.6 * self.ratio if self.projection.side >= 10 else 1, 0.42))
            painter.drawLines(lines)
            painter.restore()

    def _draw_marks(self, painter: QPainter, cell: Cell, has_note: bool) -> None:
        if site := self.atlas.sites.get(cell):
            painter.drawImage(*self._corner_of(cell), self._sprites.site(site.kind, site.secret))
        if has_note and self.projection.side >= NOTES_FROM * self.ratio:
            painter.drawImage(*self._corner_of(cell), self._sprites.note())

    def _draw_numbers(self, painter: QPainter, cells: list[Cell]) -> None:
        side, font, number = self.projection.side, QFont(), self.atlas.chart.hexmap.number
        font.setPixelSize(round(min(side * 0.26, 13 * self.ratio)))
        painter.setFont(font)
        painter.setPen(pen(INK, 1, 0.55))
        rise = side * (0.76 if self.projection.hexmap.pointy else 0.84)
        for cell in cells:
            x, y = self.projection.centre(cell)
            box = QRectF(x - side, y - rise, 2 * side, side * 0.32)
            painter.drawText(box, Qt.AlignmentFlag.AlignCenter, number(cell))
