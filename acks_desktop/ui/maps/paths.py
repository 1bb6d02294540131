"""Rivers, roads and trails as smooth curves."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache, cached_property, lru_cache, partial
from itertools import chain, pairwise, product, repeat
from math import dist
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QLineF, QPointF, Qt
from PySide6.QtGui import QPainter, QPainterPath, QPen, QTransform

from acks_desktop.campaign.records.maps.drawing import Course, Spot, through
from acks_desktop.core.hexes import Cell, Grid, Point
from acks_desktop.ui.maps.projection import Projection
from acks_desktop.ui.maps.sprites import PAPER, drawing_of, glyph, painter_path, pen

SECRET_OPACITY = 0.5
_BLOCK = 4
_MOUTH = 0.3  # of the way from a shore to the middle of its hex
_FAR_BLOCK = 4  # blocks each way, in one path of hairlines
CROSSINGS_FROM = 10  # pixels to a hex's side, under which paths are hairlines
_THIN = 1.45  # pixels; a thinner line is drawn one wide, which Qt does far faster
_CHORDS = np.array([((1 - t) ** 2, 2 * t * (1 - t), t**2) for t in (0, 1 / 3, 2 / 3, 1)])
Style = tuple[str, bool]  # a kind of path, and whether it is secret
Bend = tuple[Cell, Cell, Cell]
Arc = tuple[Point, Point, Point]
_CROSSED_BY = {"road": "bridge", "trail": "ford"}


class Stroke(NamedTuple):
    colour: str
    width: float  # in hex sides
    least: float  # in pixels
    dashes: tuple[float, ...] = ()


_CASING = Stroke(PAPER, 0.15, 2.4)
_CASED_FROM = 18  # pixels to a hex's side


# Kinds, and the strokes of each, from the bottom up.
STYLES = {
    "trade": (Stroke("#a8440c", 0.5, 5), Stroke("#f7a233", 0.4, 3.4)),
    "canyon": (Stroke("#8a6f55", 0.36, 2),),
    "cliff": (Stroke("#5d4a3a", 0.16, 1.5, (0.1, 1.8)),),
    "river": (Stroke("#5f8fb0", 0.19, 1.6), Stroke("#9cc3d9", 0.1, 0.5)),
    "trail": (Stroke("#6b4a2b", 0.06, 1.1, (2, 2.6)),),
    "road": (_CASING, Stroke("#7d4f24", 0.075, 1.2)),
    "border": (Stroke("#8c2f2a", 0.09, 1.2, (4, 2, 0.1, 2)),),
}
HAIRLINES = {kind: strokes[-1].colour for kind, strokes in STYLES.items()} | {"river": "#3f7099"}


class Crossing(NamedTuple):
    kind: str  # "bridge" or "ford"
    cell: Cell
    point: Point
    angle: float  # of the road


def crossing_drawing(crossing: Crossing) -> str:
    return drawing_of("crossings", crossing.kind)


def crossing_reach(side: float) -> float:
    return max(side * 0.46, 6)


def _chords(arc: Arc) -> list[QLineF]:
    start, control, end = (QPointF(*point) for point in arc)
    points = [start * (1 - t) ** 2 + control * (2 * t * (1 - t)) + end * t**2 for t in (0, 0.25, 0.5, 0.75, 1)]
    return [QLineF(*pair) for pair in pairwise(points)]


def _meeting(road: Arc, river: Arc) -> tuple[Point, float] | None:
    for way, water in product(_chords(road), _chords(river)):
        how, point = way.intersects(water)
        if how == QLineF.IntersectionType.BoundedIntersection:
            return (point.x(), point.y()), -way.angle()
    return None


def _blocks(columns: range, rows: range, size: int) -> Iterator[Cell]:
    across, down = (range(axis.start // size, axis[-1] // size + 1) for axis in (columns, rows))
    return product(across, down)


@lru_cache(64)
def _pen_for(stroke: Stroke, side: float, *, secret: bool) -> QPen:
    width = max(stroke.width * side, stroke.least)
    dashes = stroke.dashes
    if width < _THIN:  # it loses its round ends, which are part of each dash
        width = 1
        dashes = tuple(length + (-1) ** place for place, length in enumerate(dashes))
    made = pen(stroke.colour, width, SECRET_OPACITY if secret else 1, dashes)
    if width < 3 * _THIN and not stroke.dashes:  # too thin for round ends to show, which are slow
        made.setCapStyle(Qt.PenCapStyle.SquareCap)
        made.setJoinStyle(Qt.PenJoinStyle.BevelJoin)
    return made


class Curves:
    """A path bends inside each hex, from the middle of one edge to another, so paths that overlap become one.

    Where a road crosses a river there is a bridge, and where a trail does a ford, unless a site there says which.
    """

    def __init__(
        self,
        grid: Grid,
        paths: Iterable[Course],
        sites: Mapping[Cell, Spot],
        is_water: Callable[[Cell], bool],
        only: Callable[[Cell], bool] | None = None,
    ) -> None:
        self._through = cache(partial(through, grid))
        self._sites = sites
        self._is_water = is_water
        self._crossings: dict[Cell, list[Crossing]] = {}
        blocks: dict[Style, dict[Cell, set[Bend]]] = defaultdict(lambda: defaultdict(set))
        for kind, _, cells, secret in paths:
            for before, cell, after in zip([cells[0], *cells], cells, [*cells[1:], cells[-1]], strict=False):
                if only is None or only(cell):
                    bend = (before, cell, after) if before < after else (after, cell, before)
                    blocks[kind, secret][cell[0] // _BLOCK, cell[1] // _BLOCK].add(bend)
        self._bends = {style: dict(blocks[style]) for style in product(STYLES, (True, False)) if style in blocks}
        self._drawn: dict[tuple[Style, Cell], QPainterPath] = {}
        self._drawn_far: dict[tuple[Style, Cell], QPainterPath] = {}

    @property
    def styles(self) -> list[Style]:
        return list(self._bends)

    def cells(self, style: Style) -> Iterator[Cell]:
        return (bend[1] for bends in self._bends[style].values() for bend in bends)

    def arcs(self, style: Style) -> Iterator[Arc]:
        """Each bend's start, control point and end, in hex sides."""
        return (
            arc
            for bends in self._bends[style].values()
            for bend in sorted(bends)
            for arc in self._shown(style[0], bend)
        )

    def _arc(self, kind: str, bend: Bend) -> Arc:
        (x0, y0), (x, y), (x1, y1) = map(self._through, repeat(kind), bend)
        return ((x0 + x) / 2, (y0 + y) / 2), (x, y), ((x + x1) / 2, (y + y1) / 2)

    def _joined(self, kind: str, bend: Bend) -> Arc:
        """A branch ends on the curve of the path that it meets, which may miss the middle of the hex."""
        start, middle, end = self._arc(kind, bend)
        cell = bend[1]
        if cell not in (bend[0], bend[2]) or cell in self._sites:
            return start, middle, end
        block = cell[0] // _BLOCK, cell[1] // _BLOCK
        near = chain.from_iterable(self._bends.get((kind, secret), {}).get(block, ()) for secret in (False, True))
        if trunk := min((each for each in near if each[1] == cell and cell not in (each[0], each[2])), default=None):
            (x0, y0), (x, y), (x1, y1) = self._arc(kind, trunk)
            middle = (x0 + 2 * x + x1) / 4, (y0 + 2 * y + y1) / 4
        return (middle, middle, end) if cell == bend[0] else (start, middle, middle)

    def _shown(self, kind: str, bend: Bend) -> list[Arc]:
        """In a lake or the sea, a river has only its mouths."""
        start, (x, y), end = arc = self._joined(kind, bend)
        if kind != "river" or not self._is_water(bend[1]):
            return [arc]
        mouths = [point for point, cell in ((start, bend[0]), (end, bend[2])) if not self._is_water(cell)]
        return [((x0, y0), (x0, y0), (x0 + (x - x0) * _MOUTH, y0 + (y - y0) * _MOUTH)) for x0, y0 in mouths]

    @cached_property
    def _rivers(self) -> dict[Cell, list[Bend]]:
        rivers = defaultdict(list)
        for secret in (False, True):
            for bend in chain.from_iterable(self._bends.get(("river", secret), {}).values()):
                rivers[bend[1]].append(bend)
        return dict(rivers)

    @cached_property
    def _way_blocks(self) -> set[Cell]:
        return {block for (kind, _), bends in self._bends.items() if kind in _CROSSED_BY for block in bends}

    def _find_crossings(self, block: Cell) -> Iterator[Crossing]:
        for way, secret in product(_CROSSED_BY, (False, True)):
            for bend in sorted(self._bends.get((way, secret), {}).get(block, ())):
                site = self._sites.get(bend[1])
                if site and (site.icon or site.kind not in _CROSSED_BY.values()):
                    continue  # its symbol covers the crossing
                for river in (each for cell in dict.fromkeys(bend) for each in sorted(self._rivers.get(cell, ()))):
                    if met := _meeting(self._arc(way, bend), self._arc("river", river)):
                        yield Crossing(site.kind if site else _CROSSED_BY[way], bend[1], *met)

    def _crossings_in(self, block: Cell) -> list[Crossing]:
        if block not in self._way_blocks:
            return []
        if block not in self._crossings:
            kept: list[Crossing] = []
            for found in self._find_crossings(block):
                if all(dist(found.point, other.point) > 0.6 for other in kept):
                    kept.append(found)
            self._crossings[block] = kept
        return self._crossings[block]

    def every_crossing(self) -> list[Crossing]:
        return [crossing for block in sorted(self._way_blocks) for crossing in self._crossings_in(block)]

    def stands_for(self, site: Spot) -> bool:
        """Whether a bridge or a ford is drawn on its road, and so needs no symbol."""
        if site.secret or site.kind not in _CROSSED_BY.values():
            return False
        block = site.cell[0] // _BLOCK, site.cell[1] // _BLOCK
        return any(crossing.cell == site.cell for crossing in self._crossings_in(block))

    def _path(self, style: Style, block: Cell) -> QPainterPath:
        if (style, block) not in self._drawn:
            self._drawn[style, block] = path = QPainterPath()
            bends = sorted(self._bends[style][block])
            for start, control, end in (arc for bend in bends for arc in self._shown(style[0], bend)):
                path.moveTo(*start)
                path.quadTo(*control, *end)
        return self._drawn[style, block]

    def _far_path(self, style: Style, far: Cell) -> QPainterPath:
        """Each bend as a few straight lines."""
        if (style, far) not in self._drawn_far:
            across, down = (range(each * _FAR_BLOCK, (each + 1) * _FAR_BLOCK) for each in far)
            blocks = product(across, down)
            bends = sorted(chain.from_iterable(self._bends[style].get(block, ()) for block in blocks))
            arcs = np.array([arc for bend in bends for arc in self._shown(style[0], bend)]).reshape(-1, 3, 2)
            self._drawn_far[style, far] = painter_path(_CHORDS @ arcs)
        return self._drawn_far[style, far]

    def draw(self, painter: QPainter, projection: Projection, columns: range, rows: range) -> None:
        side = projection.side
        is_close = side >= CROSSINGS_FROM
        scale = QTransform.fromScale(projection.x_scale, projection.y_scale)
        blocks = list(_blocks(columns, rows, _BLOCK))
        for style, bends in self._bends.items():
            kind, secret = style
            if is_close or kind == "trade":  # which roads would cover
                strokes = [each for each in STYLES[kind] if each is not _CASING or side >= _CASED_FROM]
                paths = [self._path(style, block) for block in blocks if block in bends]
            else:
                strokes = [Stroke(HAIRLINES[kind], 0, 1)]
                paths = [self._far_path(style, far) for far in _blocks(columns, rows, _BLOCK * _FAR_BLOCK)]
            pieces = list(map(scale.map, paths))  # one long path is slower
            for stroke in strokes if pieces else ():
                ink = _pen_for(stroke, side, secret=secret)
                for piece in pieces:
                    painter.strokePath(piece, ink)
        for block in blocks if is_close else ():
            for crossing in self._crossings_in(block):
                reach = round(crossing_reach(projection.side))
                painter.save()
                painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
                painter.translate(*projection.pixel(crossing.point))
                painter.rotate(crossing.angle)
                painter.drawImage(-reach, -reach, glyph(crossing_drawing(crossing), reach))
                painter.restore()
