"""A widget that looks at a plane: it pans, zooms, and hands drags to whatever is under them. It knows of no hexes."""

from collections.abc import Callable
from math import log

from PySide6.QtCore import QEvent, QPointF, QRect, Qt, QTimer, Signal
from PySide6.QtGui import QContextMenuEvent, QKeyEvent, QMouseEvent, QNativeGestureEvent, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QWidget

from acks_desktop.core.figures import Point
from acks_desktop.ui.maps.gestures import NOTCH, ZOOM_STEP, Drag, Swipes
from acks_desktop.ui.widgets.basics import in_a_handler

CLOSEST = 110  # pixels to a unit of the plane
_CLOSEST_FIT = 48
_DRAG_FROM = 4
_SHARPEN_MS = 80
_ZOOMS = {Qt.Key.Key_Plus: 1, Qt.Key.Key_Equal: 1, Qt.Key.Key_Minus: -1}
Extent = tuple[float, float, float, float]  # left, top, right and bottom


class Viewer(QWidget):
    """A kind of viewer gives its `extent`, and paints `area()`.

    The left button drags whatever `take_hold` finds, and otherwise pans, as the other buttons always do.
    """

    clicked = Signal(object)  # a point of the plane
    menu_asked = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMouseTracking(True)
        self.setMinimumSize(160, 200)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.side = 20.0  # pixels to a unit
        self.drag: Drag | None = None
        self._middle: Point = (0, 0)
        self._framing: Callable[[], None] | None = self.fit  # done again at each change of size, until it is moved
        self._pressed: QPointF | None = None
        self._has_moved = False
        self._swipes = Swipes()
        self._sharpening = QTimer(self, singleShot=True, interval=_SHARPEN_MS)
        self._sharpening.timeout.connect(self.sharpen)

    def sharpen(self) -> None:
        """Paint afresh what has only been stretched while the zoom was changing."""

    def extent(self) -> Extent | None:
        """None while there is nothing to show."""
        return None

    def scales(self) -> Point:
        """Device pixels to a unit, across and down."""
        return self.side * self.devicePixelRatioF(), self.side * self.devicePixelRatioF()

    def fitting_side(self, extent: Extent) -> float:
        left, top, right, bottom = extent
        return min((self.width() - 2) / (right - left), (self.height() - 2) / (bottom - top))

    def take_hold(self, point: Point, modifiers: Qt.KeyboardModifier) -> Drag | None:
        return None

    def hover(self, point: Point) -> None:
        """The pointer has moved, and is not panning."""

    def focus_point(self) -> Point:
        """What the keyboard's menu key asks about."""
        return self._middle

    def area(self) -> QRect:
        """What is in view, in device pixels from the plane's origin."""
        across, down = self.scales()
        width = self.width() * self.devicePixelRatioF()
        height = self.height() * self.devicePixelRatioF()
        left = round(self._middle[0] * across - width / 2)
        return QRect(left, round(self._middle[1] * down - height / 2), round(width) + 1, round(height) + 1)

    def point_at(self, position: QPointF) -> Point:
        across, down = self.scales()
        pixel = QPointF(self.area().topLeft()) + position * self.devicePixelRatioF()
        return pixel.x() / across, pixel.y() / down

    def position_at(self, point: Point) -> QPointF:
        across, down = self.scales()
        return (QPointF(point[0] * across, point[1] * down) - QPointF(self.area().topLeft())) / self.devicePixelRatioF()

    def look(self, middle: Point, side: float) -> None:
        if extent := self.extent():
            left, top, right, bottom = extent
            if side != self.side:
                self.side = min(max(side, min(self.fitting_side(extent) / 2, 8)), CLOSEST)
            self._middle = (min(max(middle[0], left), right), min(max(middle[1], top), bottom))
            self._framing = None
            self.update()

    def keep_framing(self, framing: Callable[[], None]) -> None:
        framing()
        self._framing = framing

    @property
    def is_framed(self) -> bool:
        return self._framing is not None

    def hold_still(self) -> None:
        self._framing = None

    def fit(self) -> None:
        if extent := self.extent():
            left, top, right, bottom = extent
            self.look(((left + right) / 2, (top + bottom) / 2), min(self.fitting_side(extent), _CLOSEST_FIT))
            self._framing = self.fit

    def zoom(self, steps: float, at: QPointF | None = None) -> None:
        """What is under `at` stays under it."""
        at = QPointF(self.rect().center()) if at is None else at
        before = self.point_at(at)
        self.look(self._middle, self.side * ZOOM_STEP**steps)
        after = self.point_at(at)
        self.look((self._middle[0] + before[0] - after[0], self._middle[1] + before[1] - after[1]), self.side)

    def follow(self, other: "Viewer") -> None:
        """Show what another view of the same plane shows, as large as this one allows."""
        if other._framing == other.fit:
            self.fit()
        else:
            self.look(other._middle, other.side * min(self.width() / other.width(), self.height() / other.height()))

    def pan(self, by: QPointF) -> None:
        across, down = self.scales()
        pixels = by * self.devicePixelRatioF()
        self.look((self._middle[0] - pixels.x() / across, self._middle[1] - pixels.y() / down), self.side)

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self._framing:
            self.keep_framing(self._framing)

    def wheelEvent(self, event: QWheelEvent) -> None:
        if not self.extent():
            return
        movement = self._swipes.movement(event)
        if movement is None:
            self.zoom(event.angleDelta().y() / NOTCH, event.position())
        else:
            self.pan(movement)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QNativeGestureEvent) and event.gestureType() == Qt.NativeGestureType.ZoomNativeGesture:
            if self.extent() and event.value() > -1:  # the value is the fraction by which the pinch has grown
                self.zoom(log(1 + event.value(), ZOOM_STEP), self.mapFromGlobal(event.globalPosition()))
            return True
        return super().event(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        """The right button also pans, so its menu waits until it is let go."""
        if event.reason() == QContextMenuEvent.Reason.Keyboard and self.extent():
            self.menu_asked.emit(self.focus_point())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if not self.extent():
            return
        is_left = event.button() == Qt.MouseButton.LeftButton
        self._pressed = event.position()
        self._has_moved = False
        self.drag = self.take_hold(self.point_at(event.position()), event.modifiers()) if is_left else None
        self.update()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._pressed is not None:
            moved = event.position() - self._pressed
            self._has_moved |= moved.manhattanLength() >= _DRAG_FROM
            if self._has_moved and self.drag is None:
                self._pressed = event.position()
                self.pan(moved)
                return
        if self.drag and (self._has_moved or self.drag.takes_clicks):
            self.drag.move(self.point_at(event.position()))
            self.update()
        if self.extent():
            self.hover(self.point_at(event.position()))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._pressed is None:
            return
        drag = self.drag
        point = self.point_at(event.position())
        self.drop_drag()
        if drag and (self._has_moved or drag.takes_clicks):
            drag.move(point)
            with in_a_handler():
                drag.finish()
        elif not self._has_moved and event.button() == Qt.MouseButton.RightButton:
            self.menu_asked.emit(point)
        elif not self._has_moved:
            self.clicked.emit(point)

    def drop_drag(self) -> None:
        self.drag = None
        self._pressed = None
        self.update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = Qt.Key(event.key())
        if key in _ZOOMS:
            self.zoom(_ZOOMS[key])
        elif key == Qt.Key.Key_Escape and self.drag:
            self.drop_drag()
        else:
            super().keyPressEvent(event)
