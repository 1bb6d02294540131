"""Painting any rectangle of an atlas at any zoom, from cached tiles."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import pairwise, product

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QLineF, QRect, QRectF
from PySide6.QtGui import QColor, QFont, QImage, QPainter, QTransform

from acks_desktop.campaign.records.maps.drawing import Spot
from acks_desktop.campaign.records.maps.layers import centres
from acks_desktop.core.hexes import Cell, Point, hex_number
from acks_desktop.ui.maps.atlas import Atlas
from acks_desktop.ui.maps.mosaic import Mosaic
from acks_desktop.ui.maps.paths import CROSSINGS_FROM
from acks_desktop.ui.maps.placing import Lettering
from acks_desktop.ui.maps.projection import SNAPPED_FROM, Projection
from acks_desktop.ui.maps.sprites import INK, Sprites, clear_image, pen
from acks_desktop.ui.maps.tiles import Tiles

STAMPED_FROM = 21  # device pixels to a hex's side
NOTES_FROM = 14  # these two in logical pixels
NUMBERS_FROM = 26
_remembered_number = lru_cache(4096)(hex_number)  # a screenful is lettered again at each step of a zoom


def overlay_edges(atlas: Atlas, projection: Projection, area: QRect) -> Iterator[tuple[Point, Point]]:
    """The edges of the large hexes that cross an area, if they are larger than the map's own and can be made out."""
    hexmap = atlas.chart.hexmap
    grid = hexmap.grid
    times = atlas.rules.large_hex_miles / hexmap.miles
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
        self.atlas = atlas
        self.ratio = ratio
        self.projection = projection = Projection.of(atlas.chart.hexmap, side * ratio)
        self._sprites = Sprites(projection, atlas.rules)
        self.lettering = Lettering(atlas.labels, atlas.realms, projection, ratio)
        is_small = SNAPPED_FROM <= projection.side < STAMPED_FROM
        self._mosaic = Mosaic(atlas, projection, self._sprites) if is_small else None
        self._scale = QTransform.fromScale(projection.x_scale, projection.y_scale)
        self._drawn = projection.bounds.adjusted(-8, -8, 8, 8)
        if atlas.picture:
            self._drawn |= self._scale.mapRect(atlas.picture[1]).toAlignedRect()
        self._tiles = Tiles()

    def covers(self, area: QRect) -> bool:
        """Whether nothing behind the area can show through.

        Stamped hexes have soft edges, and a picture may be clear.
        """
        ragged = round(2 * self.projection.side)
        inside = self.projection.bounds.adjusted(ragged, ragged, -ragged, -ragged)
        return bool(self._mosaic) and not self.atlas.picture and inside.isValid() and inside.contains(area)

    def paint(self, painter: QPainter, area: QRect, under_labels: Callable[[], None] | None = None) -> None:
        if not (part := area.intersected(self._drawn)).isEmpty():
            self._tiles.paint(painter, part, self._picture_of)
        if under_labels:
            under_labels()
        self.lettering.draw(painter, area)

    def _picture_of(self, area: QRect) -> QImage:
        image = self._mosaic.ground(area) if self._mosaic else clear_image(area.width(), area.height())
        with QPainter(image) as painter:
            painter.translate(-area.topLeft())
            self._draw(painter, area)
        if self.covers(area):
            image.reinterpretAsFormat(QImage.Format.Format_RGB32)  # which is copied instead of blended
        return image

    def _draw(self, painter: QPainter, area: QRect) -> None:
        atlas = self.atlas
        projection = self.projection
        hexmap = self.atlas.chart.hexmap
        columns, rows = projection.span(area.left(), area.top(), area.right(), area.bottom())
        left, top = atlas.chart.place((columns.start, rows.start))
        part = np.s_[max(left, 0) : max(left + len(columns), 0), max(top, 0) : max(top + len(rows), 0)]
        first = hexmap.first_column + part[0].start, hexmap.first_row + part[1].start
        cells: list[Cell] = []
        corners: list[list[int]] = []
        if projection.side < SNAPPED_FROM:
            image, place = atlas.overview
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, projection.side < 1)
            painter.drawImage(self._scale.mapRect(place), image)
        elif self._mosaic:
            self._mosaic.draw_borders(painter, area, part)
        else:
            cells = [(first[0] + x, first[1] + y) for x, y in np.ndindex(atlas.grounds[part].shape)]
            corners = self._corners(part, np.ones(atlas.grounds[part].shape, np.bool_))
            self._stamp(painter, corners, part)
        atlas.shores.draw(painter, projection, part)
        if atlas.picture:
            self._lay_picture(painter, area, *atlas.picture)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        self._draw_overlay(painter, area)
        if projection.side >= SNAPPED_FROM:
            atlas.curves.draw(painter, projection, columns, rows)
            self._draw_marks(painter, part)
        if atlas.layers.numbers and projection.side >= NUMBERS_FROM * self.ratio:
            painter.resetTransform()  # Qt loses text that is millions of pixels from the origin
            left, top = area.left(), area.top()
            self._draw_numbers(painter, cells, [(x - left, y - top) for x, y in corners])

    def _corners(self, part: tuple[slice, slice], where: NDArray[np.bool_]) -> list[list[int]]:
        """Of the sprites of some hexes in a part of the chart."""
        xs, ys = np.nonzero(where)
        middles = centres(self.atlas.chart.hexmap, xs + part[0].start, ys + part[1].start)
        pixels = (middles * (self.projection.x_scale, self.projection.y_scale)).round().astype(np.intp)
        return list((pixels - self._sprites.reach).tolist())

    def _stamp(self, painter: QPainter, corners: list[list[int]], part: tuple[slice, slice]) -> None:
        realms = self.atlas.realms
        sprites = self._sprites
        layers = (self.atlas.grounds, realms.tints, realms.domain_edges, realms.realm_edges)
        grounds, tints, *edges = (layer[part].ravel().tolist() for layer in layers)
        for (x, y), ground, tint in zip(corners, grounds, tints, strict=True):
            image = (
                sprites.washed(ground, realms.colours[tint - 1].land, realms.wash) if tint else sprites.ground(ground)
            )
            painter.drawImage(x, y, image)
        for (x, y), tint, domain_edges, realm_edges in zip(corners, tints, *edges, strict=True):
            if domain_edges:
                painter.drawImage(x, y, sprites.border(realms.colours[tint - 1], domain_edges, realm_edges))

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

    def draw_site(self, painter: QPainter, site: Spot) -> None:
        x, y = (round(each) - self._sprites.reach for each in self.projection.centre(site.cell))
        painter.drawImage(x, y, self._sprites.site(site.kind, site.secret, site.icon))

    def _draw_marks(self, painter: QPainter, part: tuple[slice, slice]) -> None:
        atlas = self.atlas
        hexmap = atlas.chart.hexmap
        has_site = atlas.marks[part] & 1 > 0
        cells = np.add(np.argwhere(has_site), (hexmap.first_column + part[0].start, hexmap.first_row + part[1].start))
        has_crossings = self.projection.side >= CROSSINGS_FROM
        for (col, row), (x, y) in zip(cells.tolist(), self._corners(part, has_site), strict=True):
            site = atlas.sites[col, row]
            if not (has_crossings and atlas.curves.stands_for(site)):
                painter.drawImage(x, y, self._sprites.site(site.kind, site.secret, site.icon))
        if self.projection.side >= NOTES_FROM * self.ratio:
            for x, y in self._corners(part, atlas.marks[part] > 1):
                painter.drawImage(x, y, self._sprites.note())

    def _draw_numbers(self, painter: QPainter, cells: list[Cell], corners: list[tuple[int, int]]) -> None:
        side = self.projection.side
        font = QFont()
        hexmap = self.atlas.chart.hexmap
        reach = self._sprites.reach
        font.setPixelSize(round(min(side * 0.26, 13 * self.ratio)))
        painter.setFont(font)
        painter.setPen(pen(INK, 1, 0.55))
        style = (hexmap.digits, hexmap.separator, hexmap.row_first)
        widths = dict[int, int]()
        drop = round(reach - side * (0.6 if hexmap.pointy else 0.68) + font.pixelSize() * 0.36)
        for cell, (x, y) in zip(cells, corners, strict=True):
            number = _remembered_number(cell, *style)
            if len(number) not in widths:  # digits are all as wide
                widths[len(number)] = painter.fontMetrics().horizontalAdvance(number)
            painter.drawText(x + reach - widths[len(number)] // 2, y + drop, number)
