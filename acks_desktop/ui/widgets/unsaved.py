"""What was typed and could not be saved. The window holds it until it is saved or the judge discards it."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, NamedTuple, Protocol, runtime_checkable

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QWidget

from acks_desktop.core.errors import FileProblem, Refusal

if TYPE_CHECKING:
    from acks_desktop.campaign.base.tx import Tx


class UnsavedStep(NamedTuple):
    label: str
    action: Callable[["Tx"], object]


class NotSaved(FileProblem):
    """A step that the file would not take."""

    def __init__(self, problem: FileProblem, step: UnsavedStep) -> None:
        super().__init__(str(problem))
        self.step = step


@dataclass(frozen=True)
class Edit:
    title: str
    typed: str
    cause: str
    step: UnsavedStep | None = None  # saves it, if only the file stood in the way; its subject is bound already
    revert: Callable[[], None] = lambda: None  # has its field show what is saved again

    @classmethod
    def stopped_by(cls, refusal: Refusal, title: str, typed: str) -> "Edit":
        if isinstance(refusal, NotSaved):
            return cls(refusal.step.label, typed, str(refusal), refusal.step)
        return cls(title, typed, str(refusal))


@runtime_checkable
class _Screen(Protocol):
    def here(self) -> Hashable: ...


def subject_around(widget: QWidget) -> Hashable:
    """What is selected on the widget's screen. One table serves every subject, whose rows may have the same keys."""
    around = widget.parentWidget()
    while around and not isinstance(around, _Screen):
        around = around.parentWidget()
    return around.here() if isinstance(around, _Screen) else None


class Unsaved(QObject):
    changed = Signal()

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._edits: dict[Hashable, Edit] = {}

    @classmethod
    def of(cls, widget: QWidget) -> "Unsaved":
        """The one of the widget's main window."""
        while parent := widget.parentWidget():
            widget = parent
        return widget.findChild(cls, options=Qt.FindChildOption.FindDirectChildrenOnly) or cls(widget)

    @property
    def edits(self) -> list[Edit]:
        return list(self._edits.values())

    def keep(self, place: Hashable, edit: Edit) -> None:
        """`place` is the field and its subject. A later edit there stands for the earlier one."""
        self._edits.pop(place, None)
        self._edits[place] = edit
        self.changed.emit()

    def settle(self, place: Hashable) -> None:
        if self._edits.pop(place, None):
            self.changed.emit()

    def discard(self) -> None:
        for place, edit in list(self._edits.items()):
            edit.revert()
            self.settle(place)

    def save(self, act: Callable[[str, Callable[["Tx"], object]], object]) -> None:
        """In the order typed. It stops at the first that the file will not take, since a lock makes each one wait."""
        for place, edit in list(self._edits.items()):
            if edit.step is None:
                continue
            try:
                act(*edit.step)
            except FileProblem as problem:
                self._amend(place, replace(edit, cause=str(problem)))
                return
            except Refusal as refusal:
                self._amend(place, replace(edit, cause=str(refusal), step=None))
            else:
                edit.revert()
                self.settle(place)

    def keep_only_the_text(self, cause: str) -> None:
        for place, edit in list(self._edits.items()):
            if edit.step:
                self._amend(place, replace(edit, cause=cause, step=None))

    def _amend(self, place: Hashable, edit: Edit) -> None:
        self._edits[place] = edit
        self.changed.emit()
