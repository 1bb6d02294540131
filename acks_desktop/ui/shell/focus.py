"""The keyboard always has somewhere to go."""

from PySide6.QtCore import QObject, Qt, QTimer
from PySide6.QtWidgets import QAbstractItemView, QApplication, QStackedWidget, QWidget


def _takes_keys(widget: QWidget) -> bool:
    return widget.isVisible() and widget.isEnabled() and bool(widget.focusPolicy() & Qt.FocusPolicy.TabFocus)


class FocusKeeper(QObject):
    """When whatever had the focus is gone, it goes to the screen's first list. A button would be too easily pressed."""

    def __init__(self, screens: QStackedWidget) -> None:
        super().__init__(screens)
        self._screens = screens
        self._is_entering = False
        self._soon = QTimer(self, singleShot=True)
        self._soon.timeout.connect(self._keep)
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        app.focusChanged.connect(self._focus_moved)

    def keep_soon(self) -> None:
        self._soon.start()

    def enter_soon(self) -> None:
        """Even from the rail or a bar."""
        self._is_entering = True
        self._soon.start()

    def _focus_moved(self, _: QWidget | None, now: QWidget | None) -> None:
        if now is None:
            self._soon.start()

    def _keep(self) -> None:
        holder = QApplication.focusWidget()
        if QApplication.activeWindow() is not self._screens.window() or QApplication.activePopupWidget():
            return
        screen = self._screens.currentWidget()
        assert screen
        is_entering = self._is_entering
        self._is_entering = False
        is_lost = holder is None or not (holder.isVisible() and holder.isEnabled())
        if is_lost or (is_entering and holder and not screen.isAncestorOf(holder)):
            lists = (each for each in screen.findChildren(QAbstractItemView) if _takes_keys(each))
            next(lists, screen).setFocus()
