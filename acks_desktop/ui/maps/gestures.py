"""What the hand does over a viewer: drags, and swipes on a trackpad."""

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QGuiApplication, QInputDevice, QPainter, QWheelEvent

from acks_desktop.core.figures import Point

ZOOM_STEP = 1.25
NOTCH = 120  # of a wheel, in Qt's eighths of a degree
_FINEST_WHEEL = NOTCH // 8
_PIXELS_TO_A_NOTCH = 60
_PAUSE_MS = 250


class Drag:
    """From a press of the left button until it is let go. It is one undo step, made when it finishes."""

    takes_clicks = False  # or else a press that does not move is an ordinary click
    cursor = Qt.CursorShape.ArrowCursor

    def move(self, point: Point) -> None:
        """To a point of the viewer's plane."""

    def finish(self) -> None:
        """It is not called if the drag is dropped."""

    def draw(self, painter: QPainter) -> None:
        """In device pixels from the plane's origin."""


class Swipes:
    """Tells two fingers on a trackpad from a mouse's wheel. Qt reports both as wheel events."""

    def __init__(self, window_system: str = "") -> None:
        self._window_system = window_system or QGuiApplication.platformName()
        self._swiping_until = 0

    def movement(self, event: QWheelEvent) -> QPointF | None:
        """How far two fingers have moved, or None for what should zoom. Windows reports a pinch as Ctrl and a wheel."""
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier or not self._is_by_fingers(event):
            return None
        self._swiping_until = event.timestamp() + _PAUSE_MS
        if event.pixelDelta().isNull():
            return QPointF(event.angleDelta()) * _PIXELS_TO_A_NOTCH / NOTCH
        return QPointF(event.pixelDelta())

    def _is_by_fingers(self, event: QWheelEvent) -> bool:
        if event.phase() != Qt.ScrollPhase.NoScrollPhase or event.angleDelta().x():
            return True
        if self._window_system == "xcb":  # Wayland calls every pointer a touchpad, but it has phases, like macOS
            return event.deviceType() == QInputDevice.DeviceType.TouchPad
        if self._window_system == "windows":  # it has neither, but fingers move by amounts that no wheel does
            return event.angleDelta().y() % _FINEST_WHEEL != 0 or event.timestamp() < self._swiping_until
        return False
