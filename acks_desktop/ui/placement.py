"""Keeping a window, with its title bar, on the screen."""

from PySide6.QtCore import QMargins, QRect, Qt
from PySide6.QtWidgets import QWidget

_FRAME = QMargins(8, 40, 8, 8)  # the system says how thick it is only once the window is showing


def within(wanted: QRect, screen: QRect) -> QRect:
    """Shrunk and moved no more than it must be."""
    room = screen.marginsRemoved(_FRAME)
    width = min(wanted.width(), room.width())
    height = min(wanted.height(), room.height())
    left = min(max(wanted.left(), room.left()), room.left() + room.width() - width)
    top = min(max(wanted.top(), room.top()), room.top() + room.height() - height)
    return QRect(left, top, width, height)


def show_within_screen(window: QWidget) -> None:
    """A window that wants the whole screen is maximised, and fits when it is restored."""
    screen = window.screen().availableGeometry()
    wanted = window.geometry()
    fills_screen = wanted.width() >= screen.width() and wanted.height() >= screen.height()
    if window.windowState() == Qt.WindowState.WindowNoState:
        if not window.testAttribute(Qt.WidgetAttribute.WA_Moved):
            wanted.moveCenter(screen.center())
        window.setGeometry(within(wanted, screen))
        if fills_screen:
            window.setWindowState(Qt.WindowState.WindowMaximized)
    window.show()
