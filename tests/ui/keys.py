"""Typing to whatever has the keyboard."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication


def press(judge, *keys):
    """Text is typed, and anything else is a key, to whatever has the focus."""
    for key in keys:
        send = QTest.keyClicks if isinstance(key, str) else QTest.keyClick
        send(QApplication.focusWidget(), *key if isinstance(key, tuple) else [key])
        judge.settle()


def enter(judge, *lines):
    for line in lines:
        press(judge, line, Qt.Key.Key_Return)
