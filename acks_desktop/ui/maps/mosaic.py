"""Small hexes are too many to stamp one by one, so each pixel is looked up in its hex's sprite instead."""

from collections.abc import Callable
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QRect
from PySide6.QtGui import QImage, QPainter

from acks_desktop.ui.maps.atlas import Atlas
from acks_desktop.ui.maps.projection import Projection
from acks_desktop.ui.maps.sprites import GROUNDS, Sprites

Indexes = NDArray[np.intp]
_FORMAT = QImage.Format.Format_ARGB32_Premultiplied
_BAND = 24  # pixels; about so many rows are cut at a time, which stay in the processor's cache
_EVEN = 0b010101  # every corner joins an even edge to an odd one
_ODD = 0b101010
_EDGES_AT = np.array([[corner, (corner - 1) % 6][:: -1 if corner % 2 else 1] for corner in range(6)])


class _Sheet:
    """Sprites laid end to end, each added when its key is first needed. The last key is a clear sprite."""

    def __init__(self, keys: int, reach: int, make: Callable[[int], QImage]) -> None:
        self._make = make
        self._starts = np.full(keys + 1, -1, np.intp)
        self._starts[keys] = 0
        self._pixels = np.zeros(4 * reach * reach, np.uint32)

    def starts(self, keys: NDArray[np.intp]) -> NDArray[np.intp]:
        parts = [self._pixels]
        for key in np.unique(keys[self._starts[keys] < 0]).tolist():
            self._starts[key] = sum(map(len, parts))
            parts.append(np.frombuffer(self._make(key).constBits(), np.uint32))
        if len(parts) > 1:
            self._pixels = np.concatenate(parts)
        return self._starts[keys].ravel()

    def cut(self, starts: Indexes, which: Indexes, offsets: Indexes, into: NDArray[np.uint32]) -> None:
        index = starts.take(which, mode="clip")
        index += offsets
        self._pixels.take(index, out=into, mode="clip")


class _Cuts(NamedTuple):
    """For one band of an area's pixels: the hex, its corner, and the place in its sprite."""

    columns: range
    rows: range
    hexes: Indexes
    corners: Indexes
    offsets: Indexes
    bands: list[tuple[int, int]]  # each one's top, and its first hex


def _pixels_of(image: QImage) -> NDArray[np.uint32]:
    return np.frombuffer(image.bits(), np.uint32).reshape(image.height(), image.width())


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
        self._corner = corner
        self._offsets = (dy + sprites.reach) * 2 * sprites.reach + dx + sprites.reach
        self._grounds = _Sheet(GROUNDS, sprites.reach, lambda ground: sprites.ground(ground, True))
        self._claims = _Sheet(9 * len(atlas.realms.colours), sprites.reach, self._claim_maker(atlas, sprites))

    @staticmethod
    def _claim_maker(atlas: Atlas, sprites: Sprites) -> Callable[[int], QImage]:
        """A claim is cut corner by corner. Each of a corner's edges is open (0), a domain's (1) or a realm's (2)."""

        def make(key: int) -> QImage:
            tint = key // 9
            (even, odd) = divmod(key % 9, 3)
            domain, realm = ((_EVEN if even > least else 0) | (_ODD if odd > least else 0) for least in (0, 1))
            return sprites.claim(
                atlas.realms.colours[tint], atlas.realms.wash, domain, realm, 1.8
            )  # half of a line is cut off

        return make

    def _window(
        self, layer: NDArray[np.uint8] | NDArray[np.uint16], columns: range, rows: range, beyond: int
    ) -> Indexes:
        """Part of a layer, row by row."""
        x, y = self._atlas.chart.place((columns.start, rows.start))
        window = np.full((len(rows), len(columns)), beyond, np.intp)
        part = layer[max(x, 0) : max(x + len(columns), 0), max(y, 0) : max(y + len(rows), 0)]
        window.T[max(-x, 0) :, max(-y, 0) :][: len(part), : part.shape[1]] = part
        return window.ravel()

    def _claim_starts(self, columns: range, rows: range) -> Indexes:
        """Six for each hex. Those of unclaimed land are 0."""
        realms = self._atlas.realms
        tints = self._window(realms.tints, columns, rows, 0)
        held = np.flatnonzero(tints)
        starts = np.zeros((len(tints), 6), np.intp)
        edges = (self._window(each, columns, rows, 0)[held] for each in (realms.domain_edges, realms.realm_edges))
        first, second = (mask[:, None, None] >> _EDGES_AT & 1 for mask in edges)
        starts[held] = self._claims.starts((tints[held, None] - 1) * 9 + (first + second) @ (3, 1)).reshape(-1, 6)
        return starts.ravel()

    def _cuts(self, area: QRect) -> _Cuts:
        (width, height) = self._period
        tall = max(1, _BAND // height)
        across, down = area.left() // width, area.top() // height
        columns = range(2 * across - 1, 2 * (area.right() // width) + 4)
        rows = range(2 * down - 1, 2 * (area.bottom() // height + tall) + 4)
        repeats, xs = np.divmod(np.arange(area.width()) + area.left() % width, width)
        drops, ys = np.divmod(np.arange(tall * height) + area.top() % height, height)
        at = np.ix_(ys, xs)
        hexes = (self._rows * len(columns) + self._columns)[at] + 2 * (drops[:, None] * len(columns) + repeats)
        step = 2 * tall * len(columns)
        bands = [(top, count * step) for count, top in enumerate(range(0, area.height(), len(ys)))]
        return _Cuts(columns, rows, hexes=hexes, corners=self._corner[at], offsets=self._offsets[at], bands=bands)

    def ground(self, area: QRect) -> QImage:
        cuts = self._cuts(area)
        grounds = self._grounds.starts(self._window(self._atlas.grounds, cuts.columns, cuts.rows, GROUNDS))
        image = QImage(area.size(), _FORMAT)
        pixels = _pixels_of(image)
        for top, first in cuts.bands:
            part = pixels[top : top + len(cuts.hexes)]
            self._grounds.cut(grounds[first:], cuts.hexes[: len(part)], cuts.offsets[: len(part)], part)
        return image

    def draw_claims(self, painter: QPainter, area: QRect) -> None:
        if not self._atlas.realms.colours:
            return
        cuts = self._cuts(area)
        claims = self._claim_starts(cuts.columns, cuts.rows)
        corners = cuts.hexes * 6 + cuts.corners
        reached = int(cuts.hexes.max()) + 1
        band = QImage(area.width(), len(cuts.hexes), _FORMAT)
        for top, first in cuts.bands:
            if claims[6 * first : 6 * (first + reached)].any():
                self._claims.cut(claims[6 * first :], corners, cuts.offsets, _pixels_of(band))
                painter.drawImage(area.left(), area.top() + top, band)
