"""Forms. A refusal appears beside its field, and what was typed stays."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from PySide6.QtCore import QEvent, QMargins, QSize, Qt, Signal
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QComboBox, QDialog, QGridLayout, QLabel, QLineEdit, QVBoxLayout, QWidget
from shiboken6 import isValid

from acks_desktop.core.errors import Cancelled, FileProblem, Refusal
from acks_desktop.ui.widgets.basics import GAP, STRETCH, Part, button, column, label, prose, row, yielding
from acks_desktop.ui.widgets.fields import Field, Notes
from acks_desktop.ui.widgets.unsaved import Edit, NotSaved, Unsaved

_FRAME = QMargins(0, 32, 0, 0)  # a title bar
_LEAST_ROOM = QSize(1366, 640)  # what dialogs are laid out for; a smaller screen would only squeeze them


@dataclass(frozen=True)
class Editor:
    """A form's `apply` that can also name an edit, with whose it is."""

    apply: Callable[[Field, Any], object]
    title: Callable[[Field], str]

    def __call__(self, field: Field, value: Any) -> object:
        return self.apply(field, value)


class Form(QWidget):
    """Fields in a grid, each under its title. With `apply`, an edit takes effect as soon as its field is left.

    An edit that fails goes to the window's `Unsaved`: at once if the file is at fault, and otherwise before its field
    is hidden or shows something else. `apply` must therefore give its step the subject itself, not a way to find it.
    """

    typing = Signal()

    def __init__(
        self,
        fields: Sequence[Field],
        across: int = 2,
        apply: Callable[[Field, Any], object] | None = None,
        wide: Sequence[str] = (),
        *,
        wraps_titles: bool = False,
    ) -> None:
        super().__init__()
        self._wraps_titles = wraps_titles
        self.fields = {field.key: field for field in fields}
        self._apply = apply
        self._subject: Hashable = None
        self._shown: dict[str, Any] = {}
        self._applying: Field | None = None
        self._edited: dict[Field, str] = {}  # those whose text is nowhere but in the field, with the edit's name
        self._waiting: dict[Field, str] = {}  # those whose text the file would not take, with that text
        self._errors: dict[str, QLabel] = {}
        self._hints: dict[str, QLabel] = {}
        self._grid = grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setHorizontalSpacing(12)
        grid.setVerticalSpacing(GAP)
        place = 0
        for field in fields:
            span = across if isinstance(field, Notes) or field.key in wide else 1
            place += -place % span
            grid.addLayout(self._cell(field, across), place // across, place % across, 1, span)
            place += span
        for index in range(across):
            grid.setColumnStretch(index, 1)

    def _cell(self, field: Field, across: int) -> QVBoxLayout:
        title = label(field.title if field.has_label else "", "muted", wrap=self._wraps_titles)
        if across == 1 and not field.has_label:
            title.hide()
        self._errors[field.key] = error = prose("", "error")
        self._hints[field.key] = hint = prose("", "caption")
        cell = column(title, field.widget, error, hint, STRETCH, gap=2)
        error.hide()
        hint.hide()
        field.typing.connect(lambda: self._note_edited(field))
        field.typing.connect(self.typing)
        if self._apply is None:
            field.typing.connect(lambda: self._mark(field, ""))
        field.finished.connect(lambda: self._finished(field))
        return cell

    def _note_edited(self, field: Field) -> None:
        has_subject = field.key in self._shown
        self._edited[field] = (
            self._apply.title(field) if has_subject and isinstance(self._apply, Editor) else field.title
        )

    def showEvent(self, event: QShowEvent) -> None:
        for key, field in self.fields.items():
            self.set_hint(key, field.hint)
        super().showEvent(event)

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():
            self.hand_over()
        super().hideEvent(event)

    def add_note(self) -> QLabel:
        """Words under all of the fields."""
        note = prose("", "muted")
        grid = self._grid
        grid.addWidget(note, grid.rowCount(), 0, 1, -1)
        return note

    def set_hint(self, key: str, hint: str) -> None:
        self.fields[key].hint = hint
        self._hints[key].setText(hint)
        self._hints[key].setVisible(bool(hint))

    def show_values(self, values: Mapping[str, Any], subject: Hashable = None) -> None:
        """A field that is being edited, or was refused, keeps its text unless the subject or its own value changes."""
        for key, field in self.fields.items():
            if key in values and (
                subject != self._subject or key not in self._shown or self._shown[key] != values[key]
            ):
                self._hand_over(field)
                self._shown[key] = values[key]
                self._show_saved(field)
        self._subject = subject

    def _show_saved(self, field: Field) -> None:
        field.show_value(self._shown[field.key])
        self._mark(field, "")
        self._edited.pop(field, None)
        self._waiting.pop(field, None)

    def hand_over(self) -> None:
        """Give the window whatever is typed here and not saved."""
        for field in self.fields.values():
            self._hand_over(field)

    def _hand_over(self, field: Field) -> None:
        if self._apply is None or field is self._applying or field not in self._edited or field.key not in self._shown:
            return
        with suppress(Refusal):
            if field.value() == self._shown[field.key]:
                return
        cause = self._errors[field.key].text() or "What it belongs to changed while it was being typed."
        self._keep(field, Edit(self._edited[field], field.text(), cause))

    def _keep(self, field: Field, edit: Edit) -> None:
        self._edited.pop(field, None)
        revert = partial(self._revert, field, self._subject)
        Unsaved.of(self).keep((field, self._subject), replace(edit, revert=revert))

    def _revert(self, field: Field, subject: Hashable) -> None:
        if isValid(self) and subject == self._subject and field.key in self._shown:
            self._show_saved(field)

    def reset(self, values: Mapping[str, Any]) -> None:
        self._shown.clear()
        self.show_values(values, self._subject)

    def typed_in(self) -> list[Field]:
        return [field for field in self.fields.values() if field in self._edited and field.text().strip()]

    def values(self) -> dict[str, Any]:
        read = {}
        for key, field in self.fields.items():
            try:
                read[key] = field.value()
            except Refusal as refusal:
                raise Refusal(str(refusal), field=key) from None
        return read

    def show_refusal(self, refusal: Refusal | None) -> bool:
        """Mark the field that it is about, and clear the others. Gives False if it is about none of them."""
        for key, field in self.fields.items():
            self._mark(field, str(refusal) if refusal and refusal.field == key else "")
            if refusal and refusal.field == key:
                self._note_edited(field)
        return refusal is None or refusal.field in self.fields

    def _mark(self, field: Field, problem: str) -> None:
        error = self._errors[field.key]
        if error.text() != problem:
            error.setText(problem)
            error.setVisible(bool(problem))
            field.widget.setProperty("refused", bool(problem))
            field.widget.setAccessibleDescription(problem)
            field.widget.style().polish(field.widget)

    def _finished(self, field: Field) -> None:
        if self._apply is None or self._applying or field.key not in self._shown:
            return
        if self._waiting.get(field) == field.text():  # or each click elsewhere would wait for a locked file again
            return
        place = (field, self._subject)
        was_in_trouble = bool(self._errors[field.key].text())
        self._applying = field
        try:
            is_changed = (value := field.value()) != self._shown[field.key]
            if is_changed:
                self._apply(field, value)
            self._show_saved(field)
            if is_changed or was_in_trouble:
                Unsaved.of(self).settle(place)
        except NotSaved as refusal:
            self._mark(field, "Not saved.")
            self._waiting[field] = field.text()
            self._keep(field, Edit.stopped_by(refusal, field.title, field.text()))
        except Refusal as refusal:
            self._mark(field, str(refusal))
        finally:
            self._applying = None


class Dialog(QDialog):
    """A title, a body and a main button. It stays open, saying why, if `submit` is refused or cancelled."""

    def __init__(
        self, parent: QWidget, title: str, verb: str, submit: Callable[[], object], *body: Part, width: int = 460
    ) -> None:
        super().__init__(parent.window())
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setMinimumWidth(width)
        self._submit = submit
        self._not_saved: NotSaved | None = None
        self.problem = prose("", "error")
        self.main_button = button(verb, self.submit, role="primary")
        self.main_button.setDefault(True)
        self.cancel_button = button("Cancel", self.reject)
        self.buttons = row(STRETCH, self.cancel_button, self.main_button)
        self.heading = yielding(label(title, "title", wrap=True))
        self.setLayout(column(self.heading, *body, self.problem, self.buttons, margin=3 * GAP, gap=12))
        self.problem.hide()

    def open(self) -> None:
        """It fits the screen, and typing replaces what its first field holds."""
        room = self.screen().availableSize().shrunkBy(_FRAME)
        if self.testAttribute(Qt.WidgetAttribute.WA_Resized):
            self.resize(self.size().boundedTo(room.expandedTo(_LEAST_ROOM)))
        super().open()
        if self.focusWidget() is None:
            self.focusNextChild()
        focused = self.focusWidget()
        if isinstance(edit := focused.lineEdit() if isinstance(focused, QComboBox) else focused, QLineEdit):
            edit.selectAll()

    def event(self, event: QEvent) -> bool:
        """Qt does not grow a window for text that wraps, such as a new hint, and would squeeze the fields."""
        handled = super().event(event)
        if event.type() in (QEvent.Type.LayoutRequest, QEvent.Type.Show) and (layout := self.layout()):
            self.resize(self.width(), max(self.height(), layout.minimumHeightForWidth(self.width())))
        return handled

    def show_refusal(self, refusal: Refusal | None) -> None:
        placed = [form.show_refusal(refusal) for form in self.findChildren(Form)]
        loose = refusal is not None and (isinstance(refusal, FileProblem) or not any(placed))
        self.problem.setText(str(refusal) if loose else "")
        self.problem.setVisible(loose)

    def submit(self) -> None:
        try:
            self._submit()
        except Refusal as refusal:
            self._not_saved = refusal if isinstance(refusal, NotSaved) else None
            self.show_refusal(refusal)
        except Cancelled:
            self._not_saved = None
            self.show_refusal(None)
        else:
            self.accept()

    def reject(self) -> None:
        """The judge must leave the dialog to see to a file that would not take it, so its text is kept."""
        fields = [field for form in self.findChildren(Form) for field in form.typed_in()]
        if self._not_saved and fields:
            titled = "\n".join(f"{field.title}: {field.text()}" for field in fields)
            typed = fields[0].text() if len(fields) == 1 else titled
            Unsaved.of(self).keep(object(), Edit(self.windowTitle(), typed, str(self._not_saved)))
        self._not_saved = None
        super().reject()


def submit_of(field: Field) -> Callable[[], None]:
    """What sends the dialog that it is in."""
    dialog = field.widget.window()
    assert isinstance(dialog, Dialog)
    return dialog.submit


def ask(
    parent: QWidget,
    title: str,
    verb: str,
    fields: Sequence[Field],
    submit: Callable[[dict[str, Any]], object],
    values: Mapping[str, Any] | None = None,
    *,
    intro: str = "",
    across: int = 2,
    wide: Sequence[str] = (),
) -> Form:
    """Open a dialog of fields. `submit` is given their values, without the ones that were left empty."""
    form = Form(fields, min(across, len(fields)), wide=wide)
    form.show_values(values or {})

    def send() -> None:
        submit({key: value for key, value in form.values().items() if value is not None})

    body = [prose(intro, "muted")] if intro else []
    dialog = Dialog(parent, title, verb, send, *body, form, width=460 if across < 3 else 620)
    fields[0].widget.setFocus()
    dialog.open()
    return form
