"""The one box that has the keyboard during a fight."""

from collections.abc import Callable, Mapping

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QLineEdit, QWidget

from acks_desktop.ui.widgets.basics import LIST_KEYS

_SIDEWAYS = {int(Qt.Key.Key_Left): -1, int(Qt.Key.Key_Right): 1}
_COMMAND = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier | Qt.KeyboardModifier.MetaModifier


class CommandBox(QLineEdit):
    """Digits are real dice, and a sign begins damage or healing. A letter is a command, and takes the dice so far."""

    entered = Signal(bool)  # with Shift
    stepped = Signal(int)  # to the previous or the next enemy
    escaped = Signal()

    def __init__(self, table: QWidget, commands: Mapping[str, Callable[[], object]]) -> None:
        super().__init__()
        self._table = table
        self._commands = commands
        self.setAccessibleName("Dice or damage")
        self.setMaxLength(200)

    @property
    def sign(self) -> str:
        first = self.text().lstrip()[:1].replace("−", "-")
        return first if first in ("+", "-") else ""

    def event(self, event: QEvent) -> bool:
        """Undo and Redo belong to the campaign here, not to the text."""
        keys = (QKeySequence.StandardKey.Undo, QKeySequence.StandardKey.Redo)
        if (
            event.type() == QEvent.Type.ShortcutOverride
            and isinstance(event, QKeyEvent)
            and any(map(event.matches, keys))
        ):
            event.ignore()
            return False
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = event.key()
        letter = event.text().upper()
        if key in LIST_KEYS:
            QApplication.sendEvent(self._table, event)
        elif key in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.entered.emit(bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier))
        elif key == Qt.Key.Key_Escape:
            self.escaped.emit()
        elif key in _SIDEWAYS and not self.text():
            self.stepped.emit(_SIDEWAYS[key])
        elif letter in self._commands and not self.sign and not event.modifiers() & _COMMAND:
            self._commands[letter]()
        else:
            super().keyPressEvent(event)
