"""The plan widget: it pans, zooms, and reports the squares that are clicked or dragged over."""

from collections.abc import Callable
from itertools import chain
from math import floor
from typing import Literal

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QImage, QKeyEvent, QPainter, QPaintEvent, QTransform

from acks_desktop.campaign.adventure.floor_plans.drawing import GROUND, INK, door_marks, extent, key_marks, stonework
from acks_desktop.campaign.adventure.floor_plans.queries import ShownLevel
from acks_desktop.core.figures import Point
from acks_desktop.rules.floor_plans.plan import Bounds, Door, Edge, Square, edge_between
from acks_desktop.ui.floor_plans.painting import Inked, inked, paint, rect_of
from acks_desktop.ui.maps.gestures import Drag
from acks_desktop.ui.maps.sprites import pen
from acks_desktop.ui.maps.viewer import Extent, Viewer
from acks_desktop.ui.widgets.basics import ARROW_STEPS

Gesture = Literal["", "box", "trail"]
_BLANK = Bounds(0, 0, 36, 26)
_SEEN = QColor(226, 178, 60, 56)


class _Drawing(Drag):
    takes_clicks = True

    def __init__(self, view: "PlanView", start: Square) -> None:
        self._view = view
        self._trail = [start]

    @property
    def covered(self) -> list[Square]:
        return Bounds.of([self._trail[0], self._trail[-1]]).squares() if self._view.gesture == "box" else self._trail

    def move(self, point: Point) -> None:
        self._trail += _steps(self._trail[-1], _place_at(point)[0])

    def finish(self) -> None:
        self._view.hold_still()
        self._view.drawn.emit(self.covered)


class PlanView(Viewer):
    """With a `gesture`, the left button draws; otherwise it picks and pans. The other buttons always pan.

    The stone is painted once, well past the edges of the view. A copy of it takes the doors, the key and the tint of
    what has been seen, and is patched where play changes them. Panning only copies that.
    """

    picked = Signal(object, object)  # a square, and the side of it that is nearest to the pointer
    drawn = Signal(object)  # the squares of a finished gesture
    asked = Signal(object, object, object)  # for a menu: a square, its nearest side, and the place on the screen
    nudged = Signal(object)  # an arrow key, as a step across and down

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Floor plan")
        self.level: ShownLevel | None = None
        self.gesture: Gesture = ""
        self.selected: set[Square] = set()
        self.decorate: Callable[[QPainter], None] | None = None  # draws over the plan, in squares
        self._stone: list[Inked] = []
        self._floor: QRectF | None = None
        self._key: list[Inked] = []
        self._doors: dict[tuple[Edge, Door], list[Inked]] = {}
        self._backdrop: QImage | None = None
        self._painted: tuple[QImage, QRectF] | None = None  # with the squares that it covers
        self._marked: QImage | None = None
        self.clicked.connect(lambda point: self.picked.emit(*_place_at(point)))
        self.menu_asked.connect(self._ask)

    def show_level(self, level: ShownLevel, backdrop: QImage | None = None) -> None:
        old, self.level = self.level, level
        is_new = not old or (old.locale_id, old.level) != (level.locale_id, level.level)
        if not old or is_new or backdrop is not self._backdrop or _stone_of(old) != _stone_of(level):
            self._backdrop = backdrop
            self._stone = inked(stonework(level.plan, is_traced=backdrop is not None))
            self._floor = rect_of(extent(level)) if level.plan.areas else None
            self._painted = None
        if self._painted is None or not old or (old.rooms, old.stashes) != (level.rooms, level.stashes):
            self._key = inked(key_marks(level))
            self._marked = None
        doors = level.plan.doors.items()
        self._doors = {each: self._doors.get(each) or inked(door_marks(*each)) for each in doors}
        if old and self._marked:
            changed = {square for edge, _ in doors ^ old.plan.doors.items() for square in edge} | (
                old.seen ^ level.seen
            )
            self._mark(rect_of(Bounds.of(changed)) if changed else QRectF())
        if is_new:
            self.fit()
        self.update()

    def _transform(self) -> QTransform:
        """From squares to pixels."""
        origin = self.position_at((0, 0))
        return QTransform(self.side, 0, 0, self.side, origin.x(), origin.y())

    def _in_view(self) -> QRectF:
        return self._transform().inverted()[0].mapRect(QRectF(self.rect()))

    def _backdrop_place(self) -> QRectF | None:
        if not (self.level and self.level.backdrop and self._backdrop):
            return None
        _, across, down, width = self.level.backdrop
        return QRectF(across, down, width, width * self._backdrop.height() / self._backdrop.width())

    def _whole(self) -> QRectF:
        backdrop = self._backdrop_place()
        floor_ = self._floor
        return floor_.united(backdrop) if floor_ and backdrop else floor_ or backdrop or rect_of(_BLANK)

    def extent(self) -> Extent:
        whole = self._whole()
        return whole.left(), whole.top(), whole.right(), whole.bottom()

    def position_of(self, square: Square) -> QPointF:
        return self.position_at((square[0] + 0.5, square[1] + 0.5))

    def centre_on(self, square: Square, least_side: float = 0) -> None:
        self.look((square[0] + 0.5, square[1] + 0.5), max(self.side, least_side))

    def bring_into_view(self, square: Square, margin: int = 1) -> None:
        if not self._in_view().adjusted(margin, margin, -margin, -margin).contains(square[0] + 0.5, square[1] + 0.5):
            self.centre_on(square)

    def take_hold(self, point: Point, modifiers: Qt.KeyboardModifier) -> Drag | None:
        return _Drawing(self, _place_at(point)[0]) if self.gesture else None

    def _ask(self, point: Point) -> None:
        self.asked.emit(*_place_at(point), self.mapToGlobal(self.position_at(point).toPoint()))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if step := ARROW_STEPS.get(Qt.Key(event.key())):
            self.nudged.emit(step)
        else:
            super().keyPressEvent(event)

    def sharpen(self) -> None:
        view = self._in_view()
        spare = min(view.width(), view.height())
        area = view.adjusted(-spare, -spare, spare, spare).intersected(self._whole())
        area = QRectF(area.toAlignedRect()) if area.isValid() else QRectF(0, 0, 1, 1)
        scale = self.side * self.devicePixelRatioF()
        image = QImage((area.size() * scale).toSize(), QImage.Format.Format_RGB32)
        image.fill(QColor(GROUND))
        with QPainter(image) as painter:
            painter.scale(scale, scale)
            painter.translate(-area.topLeft())
            if (place := self._backdrop_place()) and self._backdrop:
                painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
                painter.drawImage(place, self._backdrop)
            paint(painter, self._stone, area)
        self._painted = (image, area)
        self._marked = None
        self.update()

    def _mark(self, patch: QRectF) -> None:
        assert self._painted and self._marked
        stone, area = self._painted
        scale = stone.width() / area.width()
        to_pixels = QTransform().scale(scale, scale).translate(-area.left(), -area.top())
        pixels = to_pixels.mapRect(patch).toAlignedRect()
        with QPainter(self._marked) as painter:
            painter.setClipRect(pixels)
            painter.drawImage(pixels, stone, pixels)
            painter.setTransform(to_pixels)
            if self.level and not self.level.is_for_players:
                _tint(painter, self.level.seen, _SEEN, patch.adjusted(-1, -1, 1, 1))
            paint(painter, chain(*self._doors.values(), self._key), patch)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._painted is None:
            self.sharpen()
        assert self._painted
        stone, area = self._painted
        if self._marked is None:
            self._marked = stone.copy()
            self._mark(area)
        image = self._marked
        view = self._in_view()
        is_sharp = abs(image.width() - area.width() * self.side * self.devicePixelRatioF()) <= 1
        wanted = view.intersected(self._whole())
        if not is_sharp or (wanted.isValid() and not area.contains(wanted)):
            self._sharpening.start()
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(GROUND))
            corner = self._transform().map(area.topLeft()).toPoint()
            size = image.size() / self.devicePixelRatioF() if is_sharp else (area.size() * self.side).toSize()
            painter.drawImage(QRectF(corner, size), image)
            painter.setTransform(self._transform())
            self._paint_over(painter, view)

    def _paint_over(self, painter: QPainter, view: QRectF) -> None:
        level = self.level
        if level is None:
            return
        if self.gesture or self._backdrop or not level.plan.areas:
            _paint_grid(painter, view)
        _tint(painter, self.selected, QColor(140, 47, 42, 46), view)
        if isinstance(self.drag, _Drawing):
            _tint(painter, set(self.drag.covered), QColor(140, 47, 42, 90), view)
        if self.decorate:
            self.decorate(painter)


def _place_at(point: Point) -> tuple[Square, Edge]:
    x, y = floor(point[0]), floor(point[1])
    across, down = point[0] - x - 0.5, point[1] - y - 0.5
    other = (x + (1 if across > 0 else -1), y) if abs(across) > abs(down) else (x, y + (1 if down > 0 else -1))
    return (x, y), edge_between((x, y), other)


def _stone_of(level: ShownLevel) -> tuple[object, ...]:
    plan = level.plan
    return plan.areas, plan.rough, plan.round_areas, plan.walls, plan.doors.keys(), plan.features, level.backdrop


def _steps(start: Square, end: Square) -> list[Square]:
    """Side by side, and without the first."""
    x, y = start
    found = []
    while (x, y) != end:
        if abs(end[0] - x) >= abs(end[1] - y):
            x += 1 if end[0] > x else -1
        else:
            y += 1 if end[1] > y else -1
        found.append((x, y))
    return found


def _tint(painter: QPainter, squares: set[Square], colour: QColor, view: QRectF) -> None:
    in_sight = view.adjusted(-1, -1, 0, 0)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(colour)
    for x, y in squares:
        if in_sight.contains(x, y):
            painter.drawRect(x, y, 1, 1)


def _paint_grid(painter: QPainter, view: QRectF) -> None:
    box = view.toAlignedRect()
    painter.setPen(pen(INK, 0, 0.14))
    for x in range(box.left(), box.right() + 1):
        painter.drawLine(QPointF(x, view.top()), QPointF(x, view.bottom()))
    for y in range(box.top(), box.bottom() + 1):
        painter.drawLine(QPointF(view.left(), y), QPointF(view.right(), y))
