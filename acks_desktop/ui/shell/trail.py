"""Back and Forward."""

from collections.abc import Callable

from PySide6.QtCore import QObject, Signal

from acks_desktop.campaign.base.links import Link


class Trail(QObject):
    changed = Signal(bool, bool)  # whether there is a way back, and a way forward

    def __init__(self, show: Callable[[Link], None], parent: QObject) -> None:
        super().__init__(parent)
        self._show = show
        self._links: list[Link] = []
        self._place = -1

    def visit(self, link: Link) -> None:
        if self._links[self._place :][:1] != [link]:
            self._links[self._place + 1 :] = [link]
            self._place += 1
        self._step(0)

    def amend(self, link: Link) -> None:
        """Coming back here should select this."""
        self._links[self._place] = link

    def back(self) -> None:
        self._step(-1)

    def forward(self) -> None:
        self._step(1)

    def _step(self, by: int) -> None:
        if 0 <= self._place + by < len(self._links):
            self._place += by
            self._show(self._links[self._place])
            self.changed.emit(self._place > 0, self._place + 1 < len(self._links))
