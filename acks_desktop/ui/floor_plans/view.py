"""The plan widget: it pans, zooms, and reports the squares that are clicked or dragged over."""

from collections.abc import Callable
from itertools import chain
from math import floor
from typing import Literal

from PySide6.QtCore import QPointF, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import QColor, QImage, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QResizeEvent, QTransform

from acks_desktop.campaign.adventure.floor_plans.drawing import GROUND, INK, door_marks, extent, key_marks, stonework
from acks_desktop.campaign.adventure.floor_plans.queries import ShownLevel
from acks_desktop.rules.floor_plans.plan import Bounds, Door, Edge, Square, edge_between
from acks_desktop.ui.floor_plans.painting import Inked, inked, paint, rect_of
from acks_desktop.ui.maps.gestures import ZOOM_STEP, Zooming
from acks_desktop.ui.maps.sprites import pen

Gesture = Literal["", "box", "trail"]
CLOSEST = 96  # pixels to a square
_FARTHEST = 2
_DRAG_FROM = 4
_SHARPEN_MS = 80
_BLANK = Bounds(0, 0, 36, 26)
_SEEN = QColor(226, 178, 60, 56)
_ZOOMS = {Qt.Key.Key_Plus: 1, Qt.Key.Key_Equal: 1, Qt.Key.Key_Minus: -1}
_ARROWS = {Qt.Key.Key_Left: (-1, 0), Qt.Key.Key_Right: (1, 0), Qt.Key.Key_Up: (0, -1), Qt.Key.Key_Down: (0, 1)}


class PlanView(Zooming):
    """With a `gesture`, the left button draws; otherwise it picks and pans. The other buttons always pan.

    What play does not change is painted once, well past the edges of the view, and panning only copies it.
    """

    picked = Signal(object, object)  # a square, and the side of it that is nearest to the pointer
    drawn = Signal(object)  # the squares of a finished gesture
    asked = Signal(object, object, object)  # for a menu: a square, its nearest side, and the place on the screen
    nudged = Signal(object)  # an arrow key, as a step across and down

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Floor plan")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMinimumSize(240, 200)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.level: ShownLevel | None = None
        self.gesture: Gesture = ""
        self.selected: set[Square] = set()
        self.decorate: Callable[[QPainter], None] | None = None  # draws over the plan, in squares
        self.side = 20.0
        self._middle = QPointF()
        self._is_fitted = True
        self._stone: list[Inked] = []
        self._key: list[Inked] = []
        self._doors: dict[tuple[Edge, Door], list[Inked]] = {}
        self._backdrop: QImage | None = None
        self._painted: tuple[QImage, QRectF] | None = None  # with the squares that it covers
        self._trail: list[Square] = []
        self._grabbed: QPointF | None = None
        self._is_dragged = False
        self._sharpen = QTimer(self, singleShot=True, interval=_SHARPEN_MS)
        self._sharpen.timeout.connect(self._paint_afresh)

    def show_level(self, level: ShownLevel, backdrop: QImage | None = None) -> None:
        old, self.level = self.level, level
        is_new = not old or (old.locale_id, old.level) != (level.locale_id, level.level)
        if not old or is_new or backdrop is not self._backdrop or _stone_of(old) != _stone_of(level):
            self._backdrop = backdrop
            self._stone = inked(stonework(level.plan, is_traced=backdrop is not None))
            self._painted = None
        if self._painted is None or not old or (old.rooms, old.stashes) != (level.rooms, level.stashes):
            self._key = inked(key_marks(level))
        doors = level.plan.doors.items()
        self._doors = {each: self._doors.get(each) or inked(door_marks(*each)) for each in doors}
        if is_new:
            self.fit()
        self.update()

    def _transform(self) -> QTransform:
        """From squares to pixels."""
        across = round(self.width() / 2 - self._middle.x() * self.side)
        down = round(self.height() / 2 - self._middle.y() * self.side)
        return QTransform(self.side, 0, 0, self.side, across, down)

    def _in_view(self) -> QRectF:
        return self._transform().inverted()[0].mapRect(QRectF(self.rect()))

    def _backdrop_place(self) -> QRectF | None:
        if not (self.level and self.level.backdrop and self._backdrop):
            return None
        _, across, down, width = self.level.backdrop
        return QRectF(across, down, width, width * self._backdrop.height() / self._backdrop.width())

    def _whole(self) -> QRectF:
        backdrop = self._backdrop_place()
        floor_ = rect_of(extent(self.level)) if self.level and self.level.plan.areas else None
        return floor_.united(backdrop) if floor_ and backdrop else floor_ or backdrop or rect_of(_BLANK)

    def position_of(self, square: Square) -> QPointF:
        return self._transform().map(QPointF(square[0] + 0.5, square[1] + 0.5))

    def _place_at(self, position: QPointF) -> tuple[Square, Edge]:
        point = self._transform().inverted()[0].map(position)
        x, y = floor(point.x()), floor(point.y())
        across, down = point.x() - x - 0.5, point.y() - y - 0.5
        other = (x + (1 if across > 0 else -1), y) if abs(across) > abs(down) else (x, y + (1 if down > 0 else -1))
        return (x, y), edge_between((x, y), other)

    def look(self, middle: QPointF, side: float) -> None:
        near = self._whole().adjusted(-_BLANK.width, -_BLANK.width, _BLANK.width, _BLANK.width)
        self._middle = QPointF(
            min(max(middle.x(), near.left()), near.right()), min(max(middle.y(), near.top()), near.bottom())
        )
        self.side = min(max(side, _FARTHEST), CLOSEST)
        self._is_fitted = False
        self.update()

    def fit(self) -> None:
        whole = self._whole()
        self.look(whole.center(), min(self.width() / whole.width(), self.height() / whole.height(), 40))
        self._is_fitted = True

    def bring_into_view(self, square: Square) -> None:
        point = QPointF(square[0] + 0.5, square[1] + 0.5)
        if not self._in_view().adjusted(1, 1, -1, -1).contains(point):
            self.look(point, self.side)

    def zoom(self, steps: float, at: QPointF | None = None) -> None:
        """What is under `at` stays under it."""
        centre = QRectF(self.rect()).center()
        offset = (centre if at is None else at) - centre
        under = self._middle + offset / self.side
        side = min(max(self.side * ZOOM_STEP**steps, _FARTHEST), CLOSEST)
        self.look(under - offset / side, side)

    def pan(self, by: QPointF) -> None:
        self.look(self._middle - by / self.side, self.side)

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self._is_fitted:
            self.fit()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self.gesture and event.button() == Qt.MouseButton.LeftButton:
            self._trail = [self._place_at(event.position())[0]]
        else:
            self._grabbed = event.position()
            self._is_dragged = False
        self.update()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._grabbed is not None:
            moved = event.position() - self._grabbed
            if self._is_dragged or moved.manhattanLength() >= _DRAG_FROM:
                self._grabbed = event.position()
                self._is_dragged = True
                self.pan(moved)
        elif self._trail:
            self._trail += _steps(self._trail[-1], self._place_at(event.position())[0])
            self.update()

    def _covered(self) -> list[Square]:
        return Bounds.of([self._trail[0], self._trail[-1]]).squares() if self.gesture == "box" else self._trail

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        was_click = self._grabbed is not None and not self._is_dragged
        self._grabbed = None
        if self._trail and event.button() == Qt.MouseButton.LeftButton:
            squares = self._covered()
            self._trail = []
            self._is_fitted = False
            self.update()
            self.drawn.emit(squares)
        elif was_click and event.button() == Qt.MouseButton.RightButton:
            self.asked.emit(*self._place_at(event.position()), event.globalPosition().toPoint())
        elif was_click:
            self.picked.emit(*self._place_at(event.position()))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = Qt.Key(event.key())
        if key in _ZOOMS:
            self.zoom(_ZOOMS[key])
        elif key in _ARROWS:
            self.nudged.emit(_ARROWS[key])
        elif key == Qt.Key.Key_Escape and self._trail:
            self._trail = []
            self.update()
        else:
            super().keyPressEvent(event)

    def _paint_afresh(self) -> None:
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
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._painted is None:
            self._paint_afresh()
        assert self._painted
        image, area = self._painted
        view = self._in_view()
        is_sharp = abs(image.width() - area.width() * self.side * self.devicePixelRatioF()) <= 1
        wanted = view.intersected(self._whole())
        if not is_sharp or (wanted.isValid() and not area.contains(wanted)):
            self._sharpen.start()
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
        if self.gesture or self._backdrop:
            _paint_grid(painter, view)
        if not level.is_for_players:
            _tint(painter, level.seen, _SEEN, view)
        _tint(painter, self.selected, QColor(140, 47, 42, 46), view)
        paint(painter, chain(*self._doors.values(), self._key), view)
        if self._trail:
            _tint(painter, set(self._covered()), QColor(140, 47, 42, 90), view)
        if self.decorate:
            self.decorate(painter)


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
