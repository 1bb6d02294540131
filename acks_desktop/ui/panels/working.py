"""Shapes for pages and dialogs in which a judge does several things in a row."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from PySide6.QtWidgets import QWidget

from acks_desktop.campaign.base.tx import Outcome
from acks_desktop.campaign.base.view import View
from acks_desktop.core.errors import Cancelled
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.widgets.basics import Part, prose, retitle, show_lines
from acks_desktop.ui.widgets.fields import Field
from acks_desktop.ui.widgets.forms import Dialog, Editor, Form, ask


class Acting(QWidget):
    """A widget whose buttons each run one action, at once or after asking for its arguments."""

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.desk = desk

    def do(self, title: str, action: Callable[..., Any], /, *arguments: Any, **keywords: Any) -> Any:
        return self.desk.act(title, lambda tx: action(tx, *arguments, **keywords))

    def editor(self, edit: Callable[..., object], row: Callable[[], tuple[int, str]]) -> Editor:
        """A form's `apply`. `edit` is an action that takes a row's id, and `row` gives that id and a name for Undo."""

        def title(field: Field) -> str:
            return f"{row()[1]}: {field.title.lower()}"

        def apply(field: Field, value: Any) -> None:
            self.do(title(field), edit, row()[0], **{field.key: value})

        return Editor(apply, title)

    def ask_to(
        self,
        title: str,
        verb: str,
        fields: Sequence[Field],
        action: Callable[..., Any],
        *arguments: Any,
        values: Mapping[str, Any] | None = None,
        intro: str = "",
        wide: Sequence[str] = (),
    ) -> Form:
        """The fields' values are the action's keyword arguments."""
        across = 3 if len(fields) > 6 or (len(fields) == 3 and not wide) else 2
        return ask(
            self,
            title,
            verb,
            fields,
            lambda given: self.do(title, action, *arguments, **given),
            values,
            intro=intro,
            across=across,
            wide=wide,
        )


class Counter(Dialog):
    """A dialog that stays open while steps are taken in it, keeps up with them, and shows their warnings itself."""

    def __init__(self, desk: Desk, parent: QWidget, title: str, verb: str, *body: Part, width: int = 900) -> None:
        self.desk = desk
        self.notice = prose("", "notice")
        super().__init__(parent, title, verb, self._press, *body, self.notice, width=width)
        self.notice.hide()
        retitle(self.cancel_button, "Close")
        self.resize(width, min(680, max(480, parent.window().height() - 48)))
        desk.changed.connect(self.catch_up)
        desk.stepped.connect(self._show_warnings)

    def act(self) -> None:
        """What the main button does."""

    def refresh(self, view: View) -> None:
        """Show the campaign as it now is."""

    def catch_up(self) -> None:
        with self.desk.read() as view:
            self.refresh(view)

    def done(self, result: int) -> None:
        self.desk.changed.disconnect(self.catch_up)
        super().done(result)

    def _press(self) -> None:
        self.act()
        raise Cancelled  # which keeps the dialog open

    def _show_warnings(self, outcome: Outcome) -> None:
        show_lines(self.notice, outcome.warnings, 2)
