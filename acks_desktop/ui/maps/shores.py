"""Coastlines. Each edge between land and water gives a piece of one smooth line, which wanders from the grid.

The line is a spline whose control points lie near the middles of those edges. The land's colour is carried out to it,
and a band of shallows, on its other side, covers whatever corner of the land it cuts off.
"""

from collections.abc import Iterator
from functools import cache, cached_property
from itertools import groupby
from math import sqrt
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPainter

from acks_desktop.campaign.records.maps.charts import Chart
from acks_desktop.campaign.records.maps.layers import beside, centres, edges_beside, places
from acks_desktop.core.figures import mixed
from acks_desktop.core.hexes import ROOT3
from acks_desktop.rules.travel.country import is_water
from acks_desktop.ui.maps.projection import Projection
from acks_desktop.ui.maps.realms import Realms
from acks_desktop.ui.maps.sprites import BARE, GROUNDS, UNKNOWN, border_weight, ground_colour, painter_path, pen

SHORES_FROM = 6  # pixels to a hex's side
SHORE_INK = "#4d7389"
_SHALLOWS = "#e4f1ee"
_WANDER = 0.16  # hex sides, as are these
_RIPPLE = 0.045
_BAND = 0.41
_INLET = 0.4
_LAND, _WATER = 1, 2
_FINE_FROM = 16  # pixels to a hex's side
_MOST_PIECES = 2500  # in a screenful
_SCREEN = 1600 * 1000
_TURNS = np.array([[-1], [0], [1]])
Indexes = NDArray[np.intp]
Points = NDArray[np.complex128]
Lines = NDArray[np.float64]  # by piece, by point, and x and y


class Coast(NamedTuple):
    """In hex sides. Patches are painted in order, and then the lines."""

    patches: list[tuple[str, Lines]]
    line: Lines  # where it is no border
    ripple: Lines
    borders: list[tuple[str, Lines]]  # the stretches of the line where a realm ends


@cache
def _spline(steps: int) -> Lines:
    """For each point of a piece, the share of the control before, of its own, and of the one after."""
    t = np.linspace(0, 1, steps + 1)
    return np.column_stack(((1 - t) ** 2 / 2, 0.5 + t * (1 - t), t**2 / 2))


@cache
def _ripple(steps: int) -> Lines:
    t = np.linspace(0, 1, steps + 1)
    return np.asarray(_RIPPLE * np.sin(2 * np.pi * t) * np.sin(np.pi * t), np.float64)


def _as_points(pairs: Lines) -> Points:
    return np.ascontiguousarray(pairs).view(np.complex128)[..., 0]


def _as_lines(points: Points) -> Lines:
    return np.ascontiguousarray(points)[..., None].view(np.float64)


def _grouped(keys: Indexes, lines: Lines) -> Iterator[tuple[int, Lines]]:
    order = keys.argsort(kind="stable")
    ordered = lines[order]
    start = 0
    for key, alike in groupby(keys[order].tolist()):
        stop = start + len(list(alike))
        yield key, ordered[start:stop]
        start = stop


class Shores:
    """Layers are padded by a hex all round and flattened, and a `hex` is an index in them."""

    def __init__(self, chart: Chart, grounds: NDArray[np.uint16], realms: Realms) -> None:
        self._hexmap = hexmap = chart.hexmap
        self._rules = chart.rules
        self._realms = realms
        self._colours: dict[tuple[int, float], str] = {}
        self._water = next(each.code for each in chart.rules.terrains.values() if is_water(each))
        kind_of = np.zeros(256, np.uint8)
        for terrain in chart.rules.terrains.values():
            kind_of[terrain.code] = _WATER if is_water(terrain) else _LAND
        kinds = kind_of[grounds & 255]
        listed = {cell: edges for cell, edges in chart.inlets.items() if hexmap.holds(cell)}
        inlets = np.zeros(kinds.shape, np.uint8)  # these three are masks of edges
        inlets[places(hexmap, listed)] = list(listed.values())
        waters = edges_beside(hexmap, kinds == _WATER)
        self._shores = (waters | inlets) * (kinds == _LAND)
        self._kinds, self._inlets, self._waters, self._grounds, self._tints = (
            np.pad(layer, 1).ravel() for layer in (kinds, inlets, waters, grounds & ~np.uint16(BARE), realms.tints)
        )
        self._height = hexmap.rows + 2
        self._corners = _as_points(np.subtract(hexmap.grid.corners((0, 0)), hexmap.grid.centre((0, 0))))
        self._normals = (self._corners + np.roll(self._corners, -1)) / ROOT3

    def _hexes(self, xs: Indexes, ys: Indexes) -> Indexes:
        return (xs + 1) * self._height + ys + 1

    def _noise(self, hexes: Indexes, edges: Indexes, salt: int) -> NDArray[np.float64]:
        """From -1 to 1, and always the same for one edge."""
        xs, ys = np.divmod(hexes, self._height)
        cols = xs + (self._hexmap.first_column - 1)
        rows = ys + (self._hexmap.first_row - 1)
        churned = (cols * 73856093 ^ rows * 19349663 ^ (edges + 6 * salt) * 83492791) % 1000003
        return np.asarray(churned * churned % 2003 / 1001 - 1, np.float64)

    def _controls(self, hexes: Indexes, edges: Indexes, middles: Points) -> Points:
        """Of the line, and of the outer edge of the shallows."""
        wander = _WANDER * self._noise(hexes, edges, 0)
        line = wander - _INLET * (self._inlets[hexes] >> edges & 1)
        band = np.where(self._waters[hexes] >> edges & 1, _BAND + wander / 2, 0.1)
        return np.asarray(middles + (ROOT3 / 2 + np.array((line, band))) * self._normals[edges], np.complex128)

    def _three_controls(self, xs: Indexes, ys: Indexes, edges: Indexes, middles: Points) -> Points:
        """Of the piece before, its own and the next. Where nothing is known beyond, the line runs to the corner."""
        hexes = self._hexes(xs, ys)
        thirds = (edges + _TURNS) % 6
        beyond = self._hexes(*beside(self._hexmap, xs, ys, thirds))
        goes_round = (self._waters[hexes] | self._inlets[hexes]) >> thirds & 1 > 0
        goes_on = ~goes_round & (self._kinds[beyond] == _LAND) & (self._waters[hexes] >> edges & 1 > 0)
        found = self._controls(
            np.where(goes_on, beyond, hexes),
            np.where(goes_on, (edges - _TURNS) % 6, thirds),
            middles + goes_on * ROOT3 * self._normals[thirds],
        )
        own = found[:, 1:2]
        corners = self._corners[(edges + (_TURNS > 0)) % 6]
        ending = 2 * (middles + corners) - own[0], own[1] + 2 * corners - self._normals[edges] * ROOT3
        return np.where(goes_round | goes_on, found, ending)

    def _edges(self, part: tuple[slice, slice]) -> tuple[Indexes, Indexes, Indexes]:
        shores = self._shores[part]
        xs, ys = np.nonzero(shores)
        edges, which = np.nonzero(shores[xs, ys] >> np.arange(6)[:, None] & 1)
        return xs[which] + part[0].start, ys[which] + part[1].start, edges

    def _by_colour(self, grounds: Indexes, hexes: Indexes, patches: Points, paler: float) -> list[tuple[str, Lines]]:
        groups = _grouped(self._tints[hexes].astype(np.intp) * GROUNDS + grounds, _as_lines(patches))
        return [(self._colour(key, paler), lines) for key, lines in groups]

    def _colour(self, key: int, paler: float) -> str:
        if (key, paler) not in self._colours:
            tint, ground = divmod(key, GROUNDS)
            plain = mixed(ground_colour(ground, self._rules).name(), _SHALLOWS, paler)
            self._colours[key, paler] = self._realms.washed(plain, tint)
        return self._colours[key, paler]

    def coast(self, part: tuple[slice, slice], steps: int) -> Coast | None:
        """The shores of the land in a part of the chart, with so many straight steps in each piece."""
        xs, ys, edges = self._edges(part)
        if not len(xs):
            return None
        hexes = self._hexes(xs, ys)
        beyond = self._hexes(*beside(self._hexmap, xs, ys, edges))
        middles = _as_points(centres(self._hexmap, xs, ys))
        line, outer = np.einsum("sc,lcp->lps", _spline(steps), self._three_controls(xs, ys, edges, middles))
        ripple = (line + outer) / 2
        line += (self._noise(hexes, edges, 1) * self._normals[edges])[:, None] * _ripple(steps)
        ends = middles[:, None] + 0.96 * self._corners[(edges[:, None] + (1, 0)) % 6]
        shallows = self._grounds[beyond] & UNKNOWN | self._water
        patches = [
            *self._by_colour(self._grounds[hexes], hexes, np.concatenate((line, ends), axis=1), 0),
            *self._by_colour(shallows, beyond, np.concatenate((line, outer[:, ::-1]), axis=1), 0.3),
        ]
        tints = self._tints[hexes]
        ending = tints * ((tints != self._tints[beyond]) & (self._inlets[hexes] >> edges & 1 == 0))
        lines = dict(_grouped(ending, _as_lines(line)))
        plain = lines.pop(0, _as_lines(line[:0]))
        borders = [(self._realms.colours[tint - 1].line, border) for tint, border in lines.items()]
        return Coast(patches, line=plain, ripple=_as_lines(ripple), borders=borders)

    @cached_property
    def _least_side(self) -> float:
        """Further out, shores are too small to see, or a map of countless pools would have too many to draw."""
        pieces = int(np.unpackbits(self._shores[self._shores > 0]).sum())
        if pieces <= _MOST_PIECES:
            return SHORES_FROM
        return max(SHORES_FROM, sqrt(pieces / self._shores.size * _SCREEN / (1.5 * ROOT3) / _MOST_PIECES))

    def draw(self, painter: QPainter, projection: Projection, part: tuple[slice, slice]) -> None:
        side = projection.side
        if side < self._least_side or not (coast := self.coast(part, min(2 + int(side / 9), 10))):
            return
        scale = np.array((projection.x_scale, projection.y_scale))
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)  # the line hides their steps
        for colour, patches in coast.patches:
            painter.fillPath(painter_path(patches * scale), QColor(colour))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if side >= _FINE_FROM:
            painter.strokePath(painter_path(coast.ripple * scale), pen(SHORE_INK, 1, 0.25))
        lines = [(coast.line, pen(SHORE_INK, 1 if side < 30 else min(side / 26, 2.4)))]
        weight = border_weight(side) * 1.4 if side >= _FINE_FROM else 1
        lines += [(border, pen(colour, weight)) for colour, border in coast.borders]
        for line, stroke in lines:
            stroke.setCapStyle(Qt.PenCapStyle.SquareCap)  # which, like the bevel, is far faster than a round one
            stroke.setJoinStyle(Qt.PenJoinStyle.BevelJoin)
            painter.strokePath(painter_path(line * scale), stroke)
        painter.restore()
