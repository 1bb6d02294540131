"""Dialogs whose fields are an action's arguments."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from PySide6.QtCore import QEvent, QObject
from PySide6.QtWidgets import QWidget

from acks_desktop.core.dice import parse_faces, show_faces
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.widgets.fields import Field, Typed
from acks_desktop.ui.widgets.forms import Form, ask


def real_dice(title: str = "Real dice") -> Typed:
    return Typed("real", title, parse_faces, show_faces, placeholder="Roll for me")


class KeepFitting(QObject):
    """Makes a dialog taller when a hint or a refusal wraps. Qt would squeeze its fields instead."""

    def __init__(self, dialog: QWidget) -> None:
        super().__init__(dialog)
        dialog.installEventFilter(self)

    def eventFilter(self, dialog: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest and isinstance(dialog, QWidget):
            dialog.resize(dialog.width(), max(dialog.height(), dialog.heightForWidth(dialog.width())))
        return False


class Asking(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.desk = desk

    def ask(
        self,
        title: str,
        verb: str,
        action: Callable[..., object],
        fields: Sequence[Field],
        values: Mapping[str, Any] | None = None,
        intro: str = "",
    ) -> Form:
        """The title is also the name of the undo step."""

        def submit(given: dict[str, Any]) -> None:
            self.desk.act(title, lambda tx: action(tx, **given))

        form = ask(self, title, verb, fields, submit, values, intro=intro)
        KeepFitting(form.window())
        return form
