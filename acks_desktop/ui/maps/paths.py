"""Rivers, roads and trails as smooth curves."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from itertools import product
from typing import NamedTuple
from zlib import crc32

from PySide6.QtGui import QPainter, QPainterPath, QTransform

from acks_desktop.campaign.records.maps.drawing import Course
from acks_desktop.core.hexes import Cell, Grid, Point
from acks_desktop.ui.maps.projection import Projection
from acks_desktop.ui.maps.sprites import PAPER, pen

SECRET_OPACITY = 0.5
_BLOCK = 4
_HAIRLINE_UNDER = 10  # pixels to a hex's side; Qt draws a one-pixel line far faster than a wider one
Style = tuple[str, bool]  # a kind of path, and whether it is secret
Bend = tuple[Cell, Cell, Cell]


class Stroke(NamedTuple):
    colour: str
    width: float  # in hex sides
    least: float  # in pixels
    dashes: tuple[float, ...] = ()


# Kinds, and the strokes of each, from the bottom up.
STYLES = {
    "trade": (Stroke("#a8440c", 0.5, 5), Stroke("#f7a233", 0.4, 3.4)),
    "canyon": (Stroke("#8a6f55", 0.36, 2),),
    "cliff": (Stroke("#5d4a3a", 0.16, 1.5, (0.1, 1.8)),),
    "river": (Stroke("#5f8fb0", 0.19, 1.6), Stroke("#9cc3d9", 0.1, 0.5)),
    "trail": (Stroke("#6b4a2b", 0.06, 1.1, (2, 2.6)),),
    "road": (Stroke(PAPER, 0.15, 2.4), Stroke("#7d4f24", 0.075, 1.2)),
    "border": (Stroke("#8c2f2a", 0.09, 1.2, (4, 2, 0.1, 2)),),
}
HAIRLINES = {kind: strokes[-1].colour for kind, strokes in STYLES.items()} | {"river": "#3f7099"}


class Curves:
    """A path bends inside each hex, from the middle of one edge to another, so paths that overlap become one."""

    def __init__(self, grid: Grid, paths: Iterable[Course], only: Callable[[Cell], bool] | None = None) -> None:
        self._grid = grid
        blocks: dict[Style, dict[Cell, set[Bend]]] = defaultdict(lambda: defaultdict(set))
        for kind, _, cells, secret in paths:
            for before, cell, after in zip([cells[0], *cells], cells, [*cells[1:], cells[-1]], strict=False):
                if only is None or only(cell):
                    bend = (before, cell, after) if before < after else (after, cell, before)
                    blocks[kind, secret][cell[0] // _BLOCK, cell[1] // _BLOCK].add(bend)
        self._bends = {style: dict(blocks[style]) for style in product(STYLES, (True, False)) if style in blocks}
        self._drawn: dict[tuple[Style, Cell], QPainterPath] = {}

    @property
    def styles(self) -> list[Style]:
        return list(self._bends)

    def cells(self, style: Style) -> Iterator[Cell]:
        return (bend[1] for bends in self._bends[style].values() for bend in bends)

    def arcs(self, style: Style) -> Iterator[tuple[float, ...]]:
        """Each bend's start, control point and end, in hex sides."""
        return (self._arc(style[0], bend) for bends in self._bends[style].values() for bend in sorted(bends))

    def _through(self, kind: str, cell: Cell) -> Point:
        """A river wanders from the centre, always the same way in the same hex, and so stays clear of roads."""
        x, y = self._grid.centre(cell)
        if kind not in ("river", "canyon"):
            return x, y
        noise = crc32(b"(%d, %d)" % cell)
        return x + (noise % 101 - 50) / 130, y + (noise // 101 % 101 - 50) / 130

    def _arc(self, kind: str, bend: Bend) -> tuple[float, ...]:
        (x0, y0), (x, y), (x1, y1) = (self._through(kind, cell) for cell in bend)
        return (x0 + x) / 2, (y0 + y) / 2, x, y, (x + x1) / 2, (y + y1) / 2

    def _path(self, style: Style, block: Cell) -> QPainterPath:
        if (style, block) not in self._drawn:
            self._drawn[style, block] = path = QPainterPath()
            for bend in sorted(self._bends[style][block]):
                x, y, *rest = self._arc(style[0], bend)
                path.moveTo(x, y)
                path.quadTo(*rest)
        return self._drawn[style, block]

    def draw(self, painter: QPainter, projection: Projection, columns: range, rows: range) -> None:
        blocks = list(product(*(range(axis.start // _BLOCK, axis[-1] // _BLOCK + 1) for axis in (columns, rows))))
        scale = QTransform.fromScale(projection.x_scale, projection.y_scale)
        for style, bends in self._bends.items():
            kind, secret = style
            pieces = [
                scale.map(self._path(style, block)) for block in blocks if block in bends
            ]  # one long path is slower
            is_hairline = projection.side < _HAIRLINE_UNDER and kind != "trade"  # which roads would cover
            strokes = (Stroke(HAIRLINES[kind], 0, 1),) if is_hairline else STYLES[kind]
            for colour, width, least, dashes in strokes if pieces else ():
                stroke = pen(colour, max(width * projection.side, least), SECRET_OPACITY if secret else 1, dashes)
                for piece in pieces:
                    painter.strokePath(piece, stroke)
