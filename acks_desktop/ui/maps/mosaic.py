"""Small hexes are too many to stamp one by one, so each pixel is looked up in its hex's sprite instead."""

from collections.abc import Callable
from functools import partial
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QRect
from PySide6.QtGui import QImage, QPainter

from acks_desktop.campaign.records.maps.layers import centres
from acks_desktop.ui.maps.atlas import Atlas
from acks_desktop.ui.maps.projection import Projection
from acks_desktop.ui.maps.realms import Realms
from acks_desktop.ui.maps.sprites import GROUNDS, Sprites, clear_image

Indexes = NDArray[np.intp]
_FORMAT = QImage.Format.Format_ARGB32_Premultiplied
_BAND = 24_000  # pixels; about so many are cut at a time, which stay in the processor's cache
_EVEN = 0b010101  # every corner joins an even edge to an odd one
_ODD = 0b101010
_EDGES_AT = np.array([[corner, (corner - 1) % 6][:: -1 if corner % 2 else 1] for corner in range(6)])


class _Sheet:
    """Sprites laid end to end, each added when its key is first needed. The last key is a clear sprite."""

    def __init__(self, keys: int, reach: int, make: Callable[[int], QImage]) -> None:
        self._make = make
        self._size = 4 * reach * reach
        self._starts = np.full(keys + 1, -1, np.intp)
        self._starts[keys] = 0
        self.pixels = np.zeros(self._size, np.uint32)

    def starts(self, keys: Indexes) -> Indexes:
        if len(missing := np.flatnonzero(np.bincount(keys[self._starts[keys] < 0]))):
            self._starts[missing] = len(self.pixels) + self._size * np.arange(len(missing))
            added = (np.frombuffer(self._make(key).constBits(), np.uint32) for key in missing.tolist())
            self.pixels = np.concatenate((self.pixels, *added))
        return self._starts[keys]


class _Cuts(NamedTuple):
    """For one band of an area's pixels: the hex, and the place in its sprite."""

    columns: range
    rows: range
    hexes: Indexes
    offsets: Indexes
    bands: list[tuple[int, int]]  # each one's top, and its first hex


def _pixels_of(image: QImage) -> NDArray[np.uint32]:
    return np.frombuffer(image.bits(), np.uint32).reshape(image.height(), image.width())


def _ground_sprite(realms: Realms, sprites: Sprites, key: int) -> QImage:
    tint, ground = divmod(key, GROUNDS)
    if tint:
        return sprites.washed(ground, realms.colours[tint - 1].land, realms.wash, bleeds=True)
    return sprites.ground(ground, bleeds=True)


def _border_sprite(realms: Realms, sprites: Sprites, key: int) -> QImage:
    """A border is cut corner by corner. Each of a corner's edges is open (0), a domain's (1) or a realm's (2)."""
    (even, odd) = divmod(key % 9, 3)
    domain, realm = ((_EVEN if even > least else 0) | (_ODD if odd > least else 0) for least in (0, 1))
    return sprites.border(realms.colours[key // 9], domain, realm, 1.8)  # half of a line is cut off


class Mosaic:
    """The grid repeats every two columns and rows, so one small pattern of look-ups serves the whole map."""

    def __init__(self, atlas: Atlas, projection: Projection, sprites: Sprites) -> None:
        self._atlas = atlas
        width, height = self._period = round(projection.centre((2, 2))[0]), round(projection.centre((2, 2))[1])
        near = np.array(list(product(range(-1, 4), repeat=2)))
        centres = np.array([projection.centre(cell) for cell in map(tuple, near.tolist())]).round().astype(np.intp)
        ys, xs = np.mgrid[:height, :width]
        dx, dy = xs[:1, :, None] - centres[:, 0], ys[:, :1, None] - centres[:, 1]
        owner = (((dx + 0.5) / projection.x_scale) ** 2 + ((dy + 0.5) / projection.y_scale) ** 2).argmin(axis=2)
        dx, dy = xs - centres[owner, 0], ys - centres[owner, 1]
        corners = np.array(projection.corners((0, 0)))
        corner = ((dx[..., None] + 0.5) * corners[:, 0] + (dy[..., None] + 0.5) * corners[:, 1]).argmax(axis=2)
        self._columns = near[owner, 0] + 1
        self._rows = near[owner, 1] + 1
        self._offsets = (dy + sprites.reach) * 2 * sprites.reach + dx + sprites.reach
        of_one_hex = (self._columns % 2 == 0) & (self._rows % 2 == 0)
        wedges = (of_one_hex & (corner == each) for each in range(6))
        self._wedges = [(dx[each], dy[each], self._offsets[each]) for each in wedges]  # the pixels nearest each corner
        self._sprites = sprites
        self._scale = projection.x_scale, projection.y_scale
        tints = len(atlas.realms.colours)
        self._beyond = GROUNDS * (tints + 1)
        self._grounds = _Sheet(self._beyond, sprites.reach, partial(_ground_sprite, atlas.realms, sprites))
        self._borders = _Sheet(9 * tints, sprites.reach, partial(_border_sprite, atlas.realms, sprites))

    def _window(
        self, layer: NDArray[np.uint8] | NDArray[np.uint16], columns: range, rows: range, beyond: int
    ) -> Indexes:
        """Part of a layer, row by row."""
        x, y = self._atlas.chart.place((columns.start, rows.start))
        window = np.full((len(rows), len(columns)), beyond, np.intp)
        part = layer[max(x, 0) : max(x + len(columns), 0), max(y, 0) : max(y + len(rows), 0)]
        window.T[max(-x, 0) :, max(-y, 0) :][: len(part), : part.shape[1]] = part
        return window.ravel()

    def _cuts(self, area: QRect) -> _Cuts:
        (width, height) = self._period
        tall = max(1, min(_BAND // area.width(), area.height() // 8) // height)
        across, down = area.left() // width, area.top() // height
        columns = range(2 * across - 1, 2 * (area.right() // width) + 4)
        rows = range(2 * down - 1, 2 * (area.bottom() // height + tall) + 4)
        repeats, xs = np.divmod(np.arange(area.width()) + area.left() % width, width)
        drops, ys = np.divmod(np.arange(tall * height) + area.top() % height, height)
        hexes = ((self._rows * len(columns) + self._columns).take(xs, axis=1) + 2 * repeats).take(ys, axis=0)
        hexes += 2 * len(columns) * drops[:, None]
        offsets = self._offsets.take(xs, axis=1).take(ys, axis=0)
        step = 2 * tall * len(columns)
        bands = [(top, count * step) for count, top in enumerate(range(0, area.height(), len(ys)))]
        return _Cuts(columns, rows, hexes=hexes, offsets=offsets, bands=bands)

    def ground(self, area: QRect) -> QImage:
        """In the colours of its realms."""
        cuts = self._cuts(area)
        keys = self._window(self._atlas.grounds, cuts.columns, cuts.rows, self._beyond)
        keys += GROUNDS * self._window(self._atlas.realms.tints, cuts.columns, cuts.rows, 0)
        starts = self._grounds.starts(keys)
        image = QImage(area.size(), _FORMAT)
        pixels = _pixels_of(image)
        for top, first in cuts.bands:
            part = pixels[top : top + len(cuts.hexes)]
            index = starts[first:].take(cuts.hexes[: len(part)], mode="clip")
            index += cuts.offsets[: len(part)]
            self._grounds.pixels.take(index, out=part, mode="clip")
        return image

    def draw_borders(self, painter: QPainter, area: QRect, part: tuple[slice, slice]) -> None:
        """Those in a part of the chart. Only the corners that a border touches are copied."""
        realms = self._atlas.realms
        reach = self._sprites.reach
        xs, ys = np.nonzero(realms.domain_edges[part])
        xs += part[0].start
        ys += part[1].start
        middles = (centres(self._atlas.chart.hexmap, xs, ys) * self._scale).round().astype(np.intp)
        middles -= (area.left() - reach, area.top() - reach)
        is_near = ((middles >= 0) & (middles < (area.width() + 2 * reach, area.height() + 2 * reach))).all(axis=1)
        if not is_near.any():
            return
        at = xs[is_near], ys[is_near]
        image = clear_image(area.width() + 4 * reach, area.height() + 4 * reach)
        pixels = _pixels_of(image).ravel()
        places = (middles[is_near] + reach) @ (1, image.width())
        first, second = (
            edges[at][:, None, None] >> _EDGES_AT & 1 for edges in (realms.domain_edges, realms.realm_edges)
        )
        kinds = (first + second) @ (3, 1)
        keys = (realms.tints[at].astype(np.intp)[:, None] - 1) * 9 + kinds
        starts = np.zeros(keys.shape, np.intp)
        starts[kinds > 0] = self._borders.starts(keys[kinds > 0])
        for corner, (dx, dy, offsets) in enumerate(self._wedges):
            touched = np.flatnonzero(kinds[:, corner])
            wedges = self._borders.pixels.take(starts[touched, corner, None] + offsets)
            pixels[places[touched, None] + dy * image.width() + dx] = wedges
        painter.drawImage(area.left() - 2 * reach, area.top() - 2 * reach, image)
