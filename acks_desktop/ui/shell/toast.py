"""A step's warnings, floating over the screen until the next step."""

from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtWidgets import QFrame, QWidget

from acks_desktop.ui.icons import icon
from acks_desktop.ui.widgets.basics import GAP, STRETCH, button, column, label, row, show_lines

_WIDTH = 232  # of the panel that explains numbers, whose foot it covers rather than any button
_SHOWN_MS = 15_000


class Toast(QFrame):
    def __init__(self, over: QWidget) -> None:
        super().__init__(over.parentWidget())
        self.setObjectName("toast")
        self.setFixedWidth(_WIDTH)
        self._over = over
        self.words = label(wrap=True)
        self._sign = label()
        close = button("", self.hide, "close", "quiet", "Dismiss")
        self.setLayout(column(row(self._sign, STRETCH, close), self.words, margin=12, gap=0))
        self._timer = QTimer(self, singleShot=True, interval=_SHOWN_MS)
        self._timer.timeout.connect(lambda: self._timer.start() if self.underMouse() else self.hide())
        over.installEventFilter(self)
        self.hide()

    def say(self, lines: list[str]) -> None:
        if not lines:
            self.hide()
            return
        self._sign.setPixmap(icon("information-outline", "notice_ink").pixmap(20, 20))
        show_lines(self.words, lines, 3, "\n\n")
        self.show()
        self._place()
        self._timer.start()

    def _place(self) -> None:
        self.resize(_WIDTH, max(48, self.heightForWidth(_WIDTH)))
        corner = self._over.geometry().bottomRight()
        self.move(corner.x() - _WIDTH - 2 * GAP, corner.y() - self.height() - 2 * GAP)
        self.raise_()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._place()
        return False
