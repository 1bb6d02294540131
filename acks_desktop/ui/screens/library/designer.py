"""What the forms for the judge's own monsters and magic items share."""

from collections.abc import Callable

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from acks_desktop.ui.desk import Desk
from acks_desktop.ui.panels.working import Acting
from acks_desktop.ui.widgets.basics import Entries

Offers = dict[str, Callable[[], object] | Entries]


class Designer(Acting):
    made = Signal(str)  # the key of a new one
    noun = ""

    def __init__(self, desk: Desk, parent: QWidget) -> None:
        super().__init__(desk)
        self.setParent(parent)
        self.hide()

    def begin(self) -> None:
        """Ask for a new one."""

    def offers(self, key: str) -> Offers:
        """The buttons, or menus, for the entry that is showing."""
        return {}
