"""A long row of buttons, which takes two lines in a narrow window."""

from PySide6.QtCore import QEvent, QSize
from PySide6.QtWidgets import QBoxLayout, QHBoxLayout, QWidget

from acks_desktop.ui.widgets.basics import row


class Folding(QWidget):
    def __init__(self, first: QHBoxLayout, second: QHBoxLayout) -> None:
        super().__init__()
        self._halves = (first, second)
        self._whole = row(first, (second, 1), gap=first.spacing())
        self.setLayout(self._whole)

    def _widths(self) -> list[int]:
        return [half.minimumSize().width() for half in self._halves]

    def minimumSizeHint(self) -> QSize:
        return QSize(max(self._widths()), super().minimumSizeHint().height())

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.LayoutRequest):
            fits = sum(self._widths()) + self._whole.spacing() <= self.width()
            self._whole.setDirection(QBoxLayout.Direction.LeftToRight if fits else QBoxLayout.Direction.TopToBottom)
        return super().event(event)
