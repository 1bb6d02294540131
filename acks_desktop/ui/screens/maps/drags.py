"""What the pointer can take hold of on the map: a site, a name, a point of a path, or the selected hexes."""

from collections.abc import Callable
from math import dist
from typing import NamedTuple

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QPainter

from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.records.maps import moving_actions as actions
from acks_desktop.campaign.records.maps.drawing import Caption, Course, Spot, bent, through
from acks_desktop.campaign.records.maps.style_actions import style_name
from acks_desktop.core.hexes import Cell, Point
from acks_desktop.core.numbers import count
from acks_desktop.store.tables.maps import MapLabel, MapPath, Site
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.maps.gestures import Drag
from acks_desktop.ui.maps.painter import MapPainter
from acks_desktop.ui.maps.placing import Placed
from acks_desktop.ui.maps.sprites import PAPER, pen, polygon
from acks_desktop.ui.maps.view import MapView
from acks_desktop.ui.screens.maps.selection import BLUE, Mask, Selection, in_box, in_loop

HANDLES_FROM = 9  # pixels to a hex's side; further out, every drag pans
_SYMBOL = 0.6  # hex sides from a site's centre
_HANDLE = 8  # pixels
_NEAR = 2  # hexes


def row_of(view: View, map_id: int, drawn: Spot | Caption | Course) -> Site | MapLabel | MapPath:
    """The row that a thing on the chart was drawn from."""
    match drawn:
        case Spot((col, row), kind, name):
            return view.all(Site, map_id=map_id, col=col, row=row, kind=kind, name=name)[-1]
        case Caption((col, row), text):
            return view.all(MapLabel, map_id=map_id, col=col, row=row, text=text)[-1]
    cells = list(map(list, drawn.cells))
    return next(each for each in view.all(MapPath, map_id=map_id, kind=drawn.kind) if each.cells == cells)


class Handle(NamedTuple):
    path: Course
    cell: Cell
    point: Point


def handles(view: MapView) -> list[Handle]:
    """The points, near the selected hex, of the paths that go through it."""
    assert view.atlas
    grid = view.atlas.chart.hexmap.grid
    if view.selected is None or view.side < HANDLES_FROM:
        return []
    found = []
    for path in (each for each in view.atlas.shown.paths if view.selected in each.cells):
        selected = path.cells.index(view.selected)
        for at in range(max(selected - _NEAR, 0), min(selected + _NEAR + 1, len(path.cells))):
            bend = (path.cells[max(at - 1, 0)], path.cells[at], path.cells[min(at + 1, len(path.cells) - 1)])
            (x0, y0), (x, y), (x1, y1) = (through(grid, path.kind, cell) for cell in bend)
            found.append(Handle(path, path.cells[at], ((x0 + 6 * x + x1) / 8, (y0 + 6 * y + y1) / 8)))
    return found


def draw_handles(painter: QPainter, map_painter: MapPainter, listed: list[Handle]) -> None:
    radius = 3 * map_painter.ratio
    painter.setPen(pen(BLUE, 1.5 * map_painter.ratio))
    painter.setBrush(QColor(PAPER))
    for handle in listed:
        if handle.cell not in map_painter.atlas.sites:
            painter.drawEllipse(QPointF(*map_painter.projection.pixel(handle.point)), radius, radius)


def _outline(painter: QPainter, map_painter: MapPainter, points: list[Point]) -> None:
    painter.setBrush(Qt.BrushStyle.NoBrush)
    for stroke in (pen(PAPER, 4.5 * map_painter.ratio), pen(BLUE, 2 * map_painter.ratio)):
        painter.setPen(stroke)
        painter.drawPolyline(polygon(list(map(map_painter.projection.pixel, points))))


class _OnMap(Drag):
    cursor = Qt.CursorShape.SizeAllCursor

    def __init__(self, desk: Desk, view: MapView, start: Point) -> None:
        self._desk = desk
        self._view = view
        self._hexmap = view.map_painter.projection.hexmap
        self._grid = self._hexmap.grid
        self._start = start
        self._point = start

    @property
    def _cell(self) -> Cell:
        return self._grid.cell_at(self._point)

    def move(self, point: Point) -> None:
        self._point = point

    def _edit(self, step: str, drawn: Spot | Caption | Course, action: Callable[[Tx, int], None]) -> None:
        self._view.setFocus()
        with self._desk.read() as view:
            row_id = row_of(view, self._hexmap.id, drawn).id
        self._desk.act(step, lambda tx: action(tx, row_id))


class SiteDrag(_OnMap):
    def __init__(self, desk: Desk, view: MapView, start: Point, site: Spot) -> None:
        super().__init__(desk, view, start)
        self._site = site

    def finish(self) -> None:
        cell = self._cell
        if cell != self._site.cell and self._hexmap.holds(cell):
            self._edit(
                f"Move {self._site.name or 'a site'}", self._site, lambda tx, row: actions.move_site(tx, row, cell)
            )
        self._view.select(cell)

    def draw(self, painter: QPainter) -> None:
        if self._point != self._start:
            corners = self._grid.corners(self._cell)
            _outline(painter, self._view.map_painter, [*corners, corners[0]])
            self._view.map_painter.draw_site(painter, self._site._replace(cell=self._cell))


class NameDrag(_OnMap):
    def __init__(self, desk: Desk, view: MapView, start: Point, placed: Placed) -> None:
        super().__init__(desk, view, start)
        self._placed = placed
        self._was_at = view.map_painter.projection.point(placed.middle)

    @property
    def _middle(self) -> Point:
        return self._was_at[0] + self._point[0] - self._start[0], self._was_at[1] + self._point[1] - self._start[1]

    def finish(self) -> None:
        label = self._placed.label
        middle = self._middle
        if isinstance(label.source, Caption) and self._hexmap.holds(self._grid.cell_at(middle)):
            self._edit("Move a label", label.source, lambda tx, row: actions.move_label(tx, row, middle))
        elif isinstance(label.source, Spot):
            shift = middle[0] - label.point[0], middle[1] - label.point[1]
            self._edit("Move a name", label.source, lambda tx, row: style_name(tx, Site, row, shift=shift))

    def draw(self, painter: QPainter) -> None:
        map_painter = self._view.map_painter
        moved = self._placed._replace(middle=map_painter.projection.pixel(self._middle), points_at=None)
        map_painter.lettering.draw_one(painter, moved)
        painter.setPen(pen(BLUE, map_painter.ratio, dashes=(3, 3)))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRect(moved.box.adjusted(-3, -3, 3, 3))


class PathDrag(_OnMap):
    def __init__(self, desk: Desk, view: MapView, start: Point, handle: Handle) -> None:
        super().__init__(desk, view, start)
        self._handle = handle

    def finish(self) -> None:
        path, start, _ = self._handle
        end = self._cell
        if end != start and self._hexmap.holds(end):
            step = f"Move {path.name or f'a {path.kind}'}"
            self._edit(step, path, lambda tx, row: actions.move_path_point(tx, row, start, end))
            self._view.select(end)

    def draw(self, painter: QPainter) -> None:
        path, start, _ = self._handle
        course = bent(self._grid, path.cells, path.cells.index(start), self._cell)
        _outline(painter, self._view.map_painter, [through(self._grid, path.kind, cell) for cell in course])


class HexesDrag(_OnMap):
    def __init__(self, desk: Desk, view: MapView, start: Point, selection: Selection) -> None:
        super().__init__(desk, view, start)
        self._selection = selection

    def finish(self) -> None:
        cells = self._selection.cells
        start = self._grid.cell_at(self._start)
        end = self._cell
        if end != start:
            step = f"Move {count(len(cells), 'hex', 'hexes')}"
            self._view.setFocus()
            self._desk.act(step, lambda tx: actions.move_hexes(tx, self._hexmap.id, cells, start, end))
            self._selection.move_to(self._grid.shifted(cells, start, end), step)

    def draw(self, painter: QPainter) -> None:
        (x0, y0), (x1, y1) = (self._grid.centre(self._grid.cell_at(each)) for each in (self._start, self._point))
        self._selection.draw(painter, self._view.map_painter, self._view.area(), (x1 - x0, y1 - y0))


class Encircling(_OnMap):
    """A box, or a loop drawn by hand."""

    takes_clicks = True
    cursor = Qt.CursorShape.CrossCursor

    def __init__(
        self, desk: Desk, view: MapView, start: Point, found: Callable[[Mask], None], *, by_hand: bool
    ) -> None:
        super().__init__(desk, view, start)
        self._found = found
        self._by_hand = by_hand
        self._loop = [start]

    def move(self, point: Point) -> None:
        super().move(point)
        if dist(point, self._loop[-1]) * self._view.side > 4:
            self._loop.append(point)

    def finish(self) -> None:
        hexmap = self._hexmap
        self._found(in_loop(hexmap, self._loop) if self._by_hand else in_box(hexmap, self._start, self._point))

    def draw(self, painter: QPainter) -> None:
        (x0, y0), (x1, y1) = self._start, self._point
        points = self._loop if self._by_hand else [(x0, y0), (x1, y0), (x1, y1), (x0, y1)]
        _outline(painter, self._view.map_painter, [*points, points[0]])


class Tap(Drag):
    takes_clicks = True
    cursor = Qt.CursorShape.CrossCursor

    def __init__(self, tapped: Callable[[], None]) -> None:
        self._tapped = tapped

    def finish(self) -> None:
        self._tapped()


def name_at(view: MapView, point: Point) -> Placed | None:
    """Of a site or a label."""
    placed = view.map_painter.lettering.under(view.map_painter.projection.pixel(point))
    return placed if placed and placed.label.source else None


def thing_at(desk: Desk, view: MapView, point: Point) -> Drag | None:
    assert view.atlas
    grid = view.atlas.chart.hexmap.grid
    if view.side < HANDLES_FROM:
        return None
    site = view.atlas.sites.get(grid.cell_at(point))
    if site and dist(point, grid.centre(site.cell)) < _SYMBOL:
        return SiteDrag(desk, view, point, site)
    nearest = min(handles(view), key=lambda each: dist(each.point, point), default=None)
    if nearest and dist(nearest.point, point) * view.side < _HANDLE:
        return PathDrag(desk, view, point, nearest)
    placed = name_at(view, point)
    return NameDrag(desk, view, point, placed) if placed else None
