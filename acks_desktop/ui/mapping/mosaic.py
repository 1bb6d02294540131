"""Small hexes are too many to stamp one by one, so each pixel of a tile is looked up in its hex's sprite instead."""

from collections.abc import Callable
from itertools import product

import numpy as np
from numpy.typing import NDArray
from PySide6.QtGui import QImage, QPainter

from acks_desktop.ui.mapping.atlas import Atlas
from acks_desktop.ui.mapping.projection import Projection
from acks_desktop.ui.mapping.sprites import GROUNDS, Sprites, clear_image

_EVEN, _ODD = 0b010101, 0b101010  # every corner joins an even edge to an odd one
_EDGES_AT = np.array([[corner, (corner - 1) % 6][:: -1 if corner % 2 else 1] for corner in range(6)])


class _Sheet:
    """Sprites laid end to end, each added when its key is first needed. The last key is a clear sprite."""

    def __init__(self, keys: int, reach: int, make: Callable[[int], QImage]) -> None:
        self._make = make
        self._starts = np.full(keys + 1, -1, np.intp)
        self._starts[keys] = 0
        self._pixels = np.zeros(4 * reach * reach, np.uint32)

    def cut(self, keys: NDArray[np.intp], which: NDArray[np.intp], offsets: NDArray[np.intp]) -> QImage:
        starts = self._starts[keys]
        if starts.min() < 0:
            parts = [self._pixels]
            for key in np.unique(keys[starts < 0]).tolist():
                self._starts[key] = sum(map(len, parts))
                parts.append(np.frombuffer(self._make(key).constBits(), np.uint32))
            self._pixels, starts = np.concatenate(parts), self._starts[keys]
        index = starts.take(which, mode="clip")
        index += offsets
        image = QImage(which.shape[1], which.shape[0], QImage.Format.Format_ARGB32_Premultiplied)
        self._pixels.take(index, out=np.frombuffer(image.bits(), np.uint32).reshape(which.shape), mode="clip")
        return image


class Mosaic:
    """A tile is a whole number of pairs of columns and rows, so that one pattern of look-ups serves every tile."""

    def __init__(self, atlas: Atlas, projection: Projection, sprites: Sprites, about: int) -> None:
        self._atlas, self._sprites = atlas, sprites
        width, height = map(round, projection.centre((2, 2)))
        across, down = max(1, round(about / width)), max(1, round(about / height))
        self.size, self._cells = (across * width, down * height), (2 * across, 2 * down)
        near = np.array(list(product(range(-1, 4), repeat=2)))
        centres = np.array([projection.centre(cell) for cell in map(tuple, near.tolist())]).round().astype(np.intp)
        ys, xs = np.mgrid[:height, :width]
        dx, dy = xs[..., None] - centres[:, 0], ys[..., None] - centres[:, 1]
        owner = (((dx + 0.5) / projection.x_scale) ** 2 + ((dy + 0.5) / projection.y_scale) ** 2).argmin(axis=2)
        dx, dy = xs - centres[owner, 0], ys - centres[owner, 1]
        corners = np.array(projection.corners((0, 0)))
        corner = ((dx[..., None] + 0.5) * corners[:, 0] + (dy[..., None] + 0.5) * corners[:, 1]).argmax(axis=2)
        stride = self._cells[1] + 3
        steps = (np.arange(down).repeat(height) * 2)[:, None] + np.arange(across).repeat(width) * 2 * stride
        self._hexes = np.tile((near[owner, 0] + 1) * stride + near[owner, 1] + 1, (down, across)) + steps
        self._corners = self._hexes * 6 + np.tile(corner, (down, across))
        self._offsets = np.tile((dy + sprites.reach) * 2 * sprites.reach + dx + sprites.reach, (down, across))
        self._grounds = _Sheet(GROUNDS, sprites.reach, lambda ground: sprites.ground(ground, True))
        self._no_claim = 9 * len(atlas.realms.colours)
        self._claims = _Sheet(self._no_claim, sprites.reach, self._claim_maker(atlas, sprites))

    @staticmethod
    def _claim_maker(atlas: Atlas, sprites: Sprites) -> Callable[[int], QImage]:
        """A claim is cut corner by corner. Each of a corner's edges is open (0), a domain's (1) or a realm's (2)."""

        def make(key: int) -> QImage:
            tint, (even, odd) = key // 9, divmod(key % 9, 3)
            domain, realm = (_EVEN * (even > least) | _ODD * (odd > least) for least in (0, 1))
            return sprites.claim(
                atlas.realms.colours[tint], atlas.realms.wash, domain, realm, 1.8
            )  # half of a line is cut off

        return make

    def _window(
        self, layer: NDArray[np.uint8] | NDArray[np.uint16], across: int, down: int, beyond: int
    ) -> NDArray[np.intp]:
        columns, rows = self._cells
        x, y = self._atlas.chart.place((across * columns - 1, down * rows - 1))
        window = np.full((columns + 3, rows + 3), beyond, np.intp)
        part = layer[max(x, 0) : max(x + columns + 3, 0), max(y, 0) : max(y + rows + 3, 0)]
        if part.size:
            window[max(-x, 0) :, max(-y, 0) :][: len(part), : part.shape[1]] = part
        return window.ravel()

    def tile(self, across: int, down: int) -> QImage:
        realms = self._atlas.realms
        grounds = self._window(self._atlas.grounds, across, down, GROUNDS)
        if grounds.min() == GROUNDS:
            return clear_image(*self.size)
        image = self._grounds.cut(grounds, self._hexes, self._offsets)
        tints = self._window(realms.tints, across, down, 0)
        if len(held := np.flatnonzero(tints)):
            edges = (self._window(each, across, down, 0)[held] for each in (realms.domain_edges, realms.realm_edges))
            first, second = (mask[:, None, None] >> _EDGES_AT & 1 for mask in edges)
            keys = np.full((len(tints), 6), self._no_claim, np.intp)
            keys[held] = (tints[held, None] - 1) * 9 + (first + second) @ (3, 1)
            with QPainter(image) as painter:
                painter.drawImage(0, 0, self._claims.cut(keys.ravel(), self._corners, self._offsets))
        return image
