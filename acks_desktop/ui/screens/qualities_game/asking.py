"""Dialogs whose fields are an action's arguments."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from PySide6.QtWidgets import QWidget

from acks_desktop.core.dice import parse_faces, show_faces
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.widgets.fields import Field, Typed
from acks_desktop.ui.widgets.forms import Form, ask


def real_dice(title: str = "Real dice") -> Typed:
    return Typed("real", title, parse_faces, show_faces, placeholder="Roll for me")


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

        return ask(self, title, verb, fields, submit, values, intro=intro)
