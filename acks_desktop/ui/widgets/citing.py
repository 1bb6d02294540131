"""Sentences in which the name of a rule is a link to it."""

import html
import re

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QLabel, QWidget

CITATION = re.compile(r"(?<= \()[A-Z0][^()\n]{2,80}(?=\)(?:[.;:,]|$))", re.MULTILINE)


class RuleRequests(QObject):
    """A window that has one of these can show rules."""

    made = Signal(str)  # the rule's name

    @staticmethod
    def of(widget: QWidget) -> "RuleRequests | None":
        while parent := widget.parentWidget():
            widget = parent
        return next(reversed(widget.findChildren(RuleRequests)), None)


class Citing(QLabel):
    """It is given plain text, and gives the same back. A rule in brackets at the end of a sentence is a link."""

    _plain: str | None = None  # while it holds markup
    _names: tuple[str, ...] = ()

    def text(self) -> str:
        return super().text() if self._plain is None else self._plain

    def setText(self, text: str) -> None:
        cited = list(CITATION.finditer(text))
        if cited:
            from acks_desktop.rules.reference.articles import can_be_cited  # few sentences need the articles read

            cited = [each for each in cited if can_be_cited(each[0])]
        self._show(text, [each.span() for each in cited])

    def cite(self, before: str, name: str) -> None:
        self._show(before + name, [(len(before), len(before) + len(name))])

    def _show(self, text: str, links: list[tuple[int, int]]) -> None:
        if links and not self._names:
            self.linkActivated.connect(self._follow)
        self._names = tuple(text[start:end] for start, end in links) or self._names
        self._plain = text if links else None
        if not links:
            self.setTextFormat(Qt.TextFormat.PlainText)
            super().setText(text)
            return
        parts = []
        done = 0
        for place, (start, end) in enumerate(links):
            parts += [html.escape(text[done:start]), f"<a href='{place}'>{html.escape(text[start:end])}</a>"]
            done = end
        self.setTextFormat(Qt.TextFormat.RichText)
        super().setText("".join([*parts, html.escape(text[done:])]).replace("\n", "<br>"))

    def _follow(self, place: str) -> None:
        if requests := RuleRequests.of(self):
            requests.made.emit(self._names[int(place)])
