"""Coastlines. Each edge between land and water gives a piece of one smooth line, which wanders from the grid.

The line is a spline whose control points lie near the middles of those edges. The land's colour is carried out to it,
and a band of shallows, on its other side, covers whatever corner of the land it cuts off.
"""

from collections.abc import Iterator
from functools import cached_property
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
Indexes = NDArray[np.intp]
Lines = NDArray[np.float64]  # by piece, by point, and x and y


class Coast(NamedTuple):
    """In hex sides. Patches are painted in order, and then the lines."""

    patches: list[tuple[str, Lines]]
    line: Lines  # where it is no border
    ripple: Lines
    borders: list[tuple[str, Lines]]  # the stretches of the line where a realm ends


def _noise(xs: Indexes, ys: Indexes, edges: Indexes, salt: int) -> NDArray[np.float64]:
    """From -1 to 1, and always the same for one edge."""
    churned = (xs * 73856093 ^ ys * 19349663 ^ (edges + 6 * salt) * 83492791) % 1000003
    return np.asarray(churned * churned % 2003 / 1001 - 1, np.float64)


def _spline(before: Lines, own: Lines, after: Lines, steps: int) -> Lines:
    t = np.linspace(0, 1, steps + 1)[:, None]
    start, control, end = (each[:, None] for each in ((before + own) / 2, own, (own + after) / 2))
    return np.asarray((1 - t) ** 2 * start + 2 * t * (1 - t) * control + t**2 * end, np.float64)


class Shores:
    def __init__(self, chart: Chart, grounds: NDArray[np.uint16], realms: Realms) -> None:
        self._hexmap = hexmap = chart.hexmap
        self._rules = chart.rules
        self._grounds = np.pad(grounds & ~np.uint16(BARE), 1)
        self._realms = realms
        self._tints = np.pad(realms.tints, 1)
        kinds = np.zeros(256, np.uint8)
        for terrain in chart.rules.terrains.values():
            kinds[terrain.code] = _WATER if is_water(terrain) else _LAND
        self._kinds = np.tile(kinds, GROUNDS // 256)[self._grounds]
        self._inlets = np.zeros(self._kinds.shape, np.uint8)
        inlets = {cell: edges for cell, edges in chart.inlets.items() if hexmap.holds(cell)}
        self._inlets[1:, 1:][places(hexmap, inlets)] = list(inlets.values())
        inner = np.s_[1:-1, 1:-1]
        beside_water = edges_beside(hexmap, self._kinds[inner] == _WATER)
        self._shores = (beside_water | self._inlets[inner]) * (self._kinds[inner] == _LAND)  # a mask of edges
        self._corners = np.array(hexmap.grid.corners((0, 0))) - hexmap.grid.centre((0, 0))
        self._normals = (self._corners + np.roll(self._corners, -1, axis=0)) / ROOT3

    def _beyond(self, layer: NDArray[np.integer], xs: Indexes, ys: Indexes, edges: Indexes | int) -> Indexes:
        across, down = beside(self._hexmap, xs, ys, edges)
        return np.asarray(layer.take((across + 1) * layer.shape[1] + down + 1, mode="clip"), np.intp)

    def _is_inlet(self, xs: Indexes, ys: Indexes, edges: Indexes | int) -> NDArray[np.bool_]:
        return np.asarray(self._inlets[xs + 1, ys + 1] >> edges & 1, np.bool_)

    def _is_shore(self, xs: Indexes, ys: Indexes, edges: Indexes | int) -> NDArray[np.bool_]:
        return np.asarray((self._beyond(self._kinds, xs, ys, edges) == _WATER) | self._is_inlet(xs, ys, edges))

    def _controls(self, xs: Indexes, ys: Indexes, edges: Indexes) -> Lines:
        """Of the line, and of the outer edge of the shallows."""
        wander = _WANDER * _noise(xs + self._hexmap.first_column, ys + self._hexmap.first_row, edges, 0)
        line = wander - _INLET * self._is_inlet(xs, ys, edges)
        band = np.where(self._beyond(self._kinds, xs, ys, edges) == _WATER, _BAND + wander / 2, 0.1)
        out = ROOT3 / 2 + np.stack((line, band))
        return np.asarray(centres(self._hexmap, xs, ys) + out[..., None] * self._normals[edges], np.float64)

    def _onward(self, xs: Indexes, ys: Indexes, edges: Indexes, own: Lines, turn: int) -> Lines:
        """The controls of the next piece one way. Where nothing is known beyond, the line runs to the corner."""
        third = (edges + turn) % 6
        goes_round = self._is_shore(xs, ys, third)
        next_xs, next_ys = beside(self._hexmap, xs, ys, third)
        is_land = self._beyond(self._kinds, xs, ys, third) == _LAND
        goes_on = ~goes_round & is_land & (self._beyond(self._kinds, xs, ys, edges) == _WATER)
        found = self._controls(
            np.where(goes_on, next_xs, xs),
            np.where(goes_on, next_ys, ys),
            np.where(goes_on, (edges - turn) % 6, third),
        )
        along = self._corners[(edges + (turn > 0)) % 6] - self._normals[edges] * ROOT3 / 2
        ending = own + 2 * along
        ending[0] = 2 * (centres(self._hexmap, xs, ys) + self._corners[(edges + (turn > 0)) % 6]) - own[0]
        return np.where((goes_round | goes_on)[:, None], found, ending)

    def _edges(self, part: tuple[slice, slice]) -> tuple[Indexes, Indexes, Indexes]:
        shores = self._shores[part]
        xs, ys = np.nonzero(shores)
        edges, which = np.nonzero(shores[xs, ys] >> np.arange(6)[:, None] & 1)
        return xs[which] + part[0].start, ys[which] + part[1].start, edges

    def _by_colour(self, grounds: Indexes, tints: Indexes, patches: Lines, paler: float) -> Iterator[tuple[str, Lines]]:
        keys = tints * GROUNDS + grounds
        for key in np.unique(keys).tolist():
            colour = mixed(ground_colour(key % GROUNDS, self._rules).name(), _SHALLOWS, paler)
            yield self._realms.washed(colour, key // GROUNDS), patches[keys == key]

    def coast(self, part: tuple[slice, slice], steps: int) -> Coast | None:
        """The shores of the land in a part of the chart, with so many straight steps in each piece."""
        xs, ys, edges = self._edges(part)
        if not len(xs):
            return None
        own = self._controls(xs, ys, edges)
        before = self._onward(xs, ys, edges, own, -1)
        after = self._onward(xs, ys, edges, own, 1)
        line, outer = (_spline(before[each], own[each], after[each], steps) for each in (0, 1))
        ripple = (line + outer) / 2
        t = np.linspace(0, 1, steps + 1)
        sway = _noise(xs + self._hexmap.first_column, ys + self._hexmap.first_row, edges, 1)[:, None]
        line += (_RIPPLE * sway * np.sin(2 * np.pi * t) * np.sin(np.pi * t))[..., None] * self._normals[edges][:, None]
        ends = centres(self._hexmap, xs, ys)[:, None] + 0.96 * self._corners[np.column_stack(((edges + 1) % 6, edges))]
        land = self._grounds[xs + 1, ys + 1].astype(np.intp)
        veils = self._beyond(self._grounds, xs, ys, edges) & UNKNOWN
        water = next(each.code for each in self._rules.terrains.values() if is_water(each))
        tints = self._tints[xs + 1, ys + 1].astype(np.intp)
        tints_beyond = self._beyond(self._tints, xs, ys, edges)
        patches = [
            *self._by_colour(land, tints, np.concatenate((line, ends), axis=1), 0),
            *self._by_colour(veils | water, tints_beyond, np.concatenate((line, outer[:, ::-1]), axis=1), 0.3),
        ]
        ending = tints * ((tints != tints_beyond) & ~self._is_inlet(xs, ys, edges))
        borders = [
            (self._realms.colours[tint - 1].line, line[ending == tint]) for tint in np.unique(ending).tolist() if tint
        ]
        return Coast(patches, line=line[ending == 0], ripple=ripple, borders=borders)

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
