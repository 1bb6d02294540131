"""The part of the window that shows the screens."""

from PySide6.QtCore import QEvent, QObject, QSize, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QScrollArea, QStackedWidget


class Stage(QScrollArea):
    """It is as wide as the screens need, unless it gives way to a panel. A screen that is then too wide scrolls."""

    def __init__(self, screens: QStackedWidget) -> None:
        super().__init__()
        self._screens = screens
        self._gives_way = False
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setWidget(screens)
        screens.currentChanged.connect(self._fit)

    def give_way(self, gives_way: bool) -> None:
        self._gives_way = gives_way
        self.updateGeometry()

    def minimumSizeHint(self) -> QSize:
        least = self._screens.minimumSizeHint()
        return QSize(0 if self._gives_way else least.width(), least.height())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()
        super().resizeEvent(event)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest:
            self.updateGeometry()
            self._fit()
        return super().eventFilter(watched, event)

    def _fit(self) -> None:
        room = self.viewport().size()
        shown = self._screens.currentWidget()
        least = shown.minimumSizeHint().width() if shown else 0
        self._screens.resize(max(room.width(), least), room.height())
