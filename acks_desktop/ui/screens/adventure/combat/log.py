"""What has happened in the fight."""

from functools import cache

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QFont, QTextBlockFormat, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QTextEdit

from acks_desktop.ui.theme import colour

MOST_LINES = 80
_INKS = {"round": "accent", "miss": "muted", "fall": "bad", "good": "good", "note": "accent"}
Lines = list[tuple[int, str, str, str]]


def _formats(tone: str) -> tuple[QTextBlockFormat, QTextCharFormat]:
    block = QTextBlockFormat()
    block.setTopMargin(10 if tone == "round" else 3)
    letters = QTextCharFormat()
    letters.setForeground(colour(_INKS.get(tone, "ink")))
    letters.setFontWeight(QFont.Weight.DemiBold if tone in ("round", "fall") else QFont.Weight.Normal)
    return block, letters


class Log(QTextEdit):
    def __init__(self) -> None:
        super().__init__(readOnly=True)
        self.setAccessibleName("Log")
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setUndoRedoEnabled(False)
        self.setFrameShape(QTextEdit.Shape.NoFrame)
        self.viewport().setAutoFillBackground(False)
        self._lines: Lines = []
        self.verticalScrollBar().rangeChanged.connect(lambda _, end: self.verticalScrollBar().setValue(end))

    def show_lines(self, lines: Lines) -> None:
        """Only what is new is laid out, unless something was undone."""
        last = self._lines[-1] if self._lines else None
        new = lines[lines.index(last) + 1 :] if last in lines else lines
        if new is lines:
            self.clear()
        self._lines = lines
        cursor = QTextCursor(self.document())
        cursor.movePosition(QTextCursor.MoveOperation.End)
        cursor.beginEditBlock()
        formats = cache(_formats)
        for _, text, tone, dice in new:
            block, letters = formats(tone)
            letters.setToolTip(f"Dice: {dice}" if dice else "")
            if cursor.position():
                cursor.insertBlock(block)
            cursor.insertText(text, letters)
        if self.document().blockCount() > 2 * MOST_LINES:  # seldom, since dropping any lays out all the rest again
            cursor.movePosition(QTextCursor.MoveOperation.PreviousBlock, n=MOST_LINES - 1)
            cursor.movePosition(QTextCursor.MoveOperation.Start, QTextCursor.MoveMode.KeepAnchor)
            cursor.removeSelectedText()
        cursor.endEditBlock()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.PaletteChange and (lines := getattr(self, "_lines", None)):
            self._lines = []
            self.show_lines(lines)
