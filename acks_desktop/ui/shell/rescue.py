"""Saying that the file is lost or that typing is not saved, and offering the ways out."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QTimer
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QFrame, QWidget

from acks_desktop.ui.icons import icon
from acks_desktop.ui.shell.files import Files
from acks_desktop.ui.widgets.basics import GAP, STRETCH, button, column, label, prose, retitle, row, show_lines
from acks_desktop.ui.widgets.forms import Dialog
from acks_desktop.ui.widgets.unsaved import Edit, Unsaved

if TYPE_CHECKING:
    from acks_desktop.ui.desk import Desk

_LONGEST_QUOTE = 48


def _quoted(edit: Edit) -> str:
    words = " ".join(edit.typed.split())
    if len(words) > _LONGEST_QUOTE:
        words = words[: _LONGEST_QUOTE - 1].rstrip() + "…"
    return f"{edit.title[:80]} — “{words}”"


def _copy_text(edits: Sequence[Edit]) -> None:
    """One edit is copied bare, ready to paste into its field."""
    titled = "\n\n".join(f"{each.title}\n{each.typed}" for each in edits)
    QGuiApplication.clipboard().setText(edits[0].typed if len(edits) == 1 else titled)


class Banner(QFrame):
    """It stands under the screen, so that nothing moves from under the pointer when it appears."""

    def __init__(self, desk: "Desk", files: Files, unsaved: Unsaved) -> None:
        super().__init__()
        self.setObjectName("banner")
        self._desk = desk
        self._files = files
        self._unsaved = unsaved
        self._sign = label()
        self._cause = prose("", "strong")
        self._typed = prose()
        self._again = button("Try again", lambda: unsaved.save(desk.act), "refresh")
        self._reopen = button("Reopen", self._open_again, "folder-open-outline")
        self._save = button("Save a copy…", lambda: files.save_copy(desk.campaign), "content-save-outline", "primary")
        self._copy = button("Copy the text", lambda: _copy_text(unsaved.edits), "content-copy")
        self._discard = button("Discard", unsaved.discard, hint="Discard what was typed")
        words = column(self._cause, self._typed, gap=2)
        layout = row(self._sign, (words, 1), self._again, self._reopen, self._save, self._copy, self._discard)
        layout.setContentsMargins(2 * GAP, GAP, 2 * GAP, GAP)
        self.setLayout(layout)
        unsaved.changed.connect(self.refresh)
        desk.lost.connect(self.refresh)
        self.hide()

    @property
    def _path(self) -> Path:
        return self._desk.campaign.path

    def refresh(self) -> None:
        campaign = self._desk.campaign
        edits = self._unsaved.edits
        waiting = [each for each in edits if each.step]
        cause = waiting[-1].cause if waiting else ""
        if campaign.loss:
            cause = str(campaign.loss)
        show_lines(self._cause, [cause] if cause else [])
        lines = [f"Not saved: {_quoted(each)}. {'' if each.step else each.cause[:200]}".strip() for each in edits]
        show_lines(self._typed, lines[::-1], 3)
        self._sign.setPixmap(icon("alert-outline", "notice_ink").pixmap(24, 24))
        self._again.setVisible(bool(waiting) and not campaign.loss and not campaign.read_only)
        self._reopen.setVisible(bool(campaign.loss))
        retitle(self._reopen, "Reopen" if self._path.exists() else "Find it…")
        self._save.setVisible(bool(cause))
        self._copy.setVisible(bool(edits))
        self._discard.setVisible(bool(edits))
        self.setVisible(bool(cause or edits))

    def _open_again(self) -> None:
        if self._path.exists():
            self._files.open(self._path)
        else:
            self._files.choose()


def ask_to_discard(window: QWidget, unsaved: Unsaved, then: Callable[[], object]) -> Dialog:
    def discard() -> None:
        unsaved.discard()
        QTimer.singleShot(0, window, then)  # once this dialog has gone

    typed = prose()
    lines = [f"{_quoted(each)}\n{each.cause[:200]}" for each in unsaved.edits]
    dialog = Dialog(window, "Some typing is not saved", "Discard and close", discard, typed, STRETCH, width=560)
    show_lines(typed, lines, 5, "\n\n")
    dialog.buttons.insertWidget(0, button("Copy the text", lambda: _copy_text(unsaved.edits), "content-copy"))
    retitle(dialog.cancel_button, "Go back")
    dialog.main_button.setProperty("role", "")
    dialog.cancel_button.setProperty("role", "primary")
    dialog.cancel_button.setDefault(True)
    dialog.cancel_button.setFocus()
    dialog.open()
    return dialog
