"""The manual, read from the pages that ship with the app."""

import re
from functools import cache
from typing import Any, NamedTuple

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QFont, QImage, QTextCharFormat, QTextCursor, QTextLength, QTextTable, QTextTableFormat
from PySide6.QtWidgets import QDialog, QTextBrowser, QWidget

from acks_desktop.core.paths import bundled
from acks_desktop.ui.theme import colour, serif
from acks_desktop.ui.widgets.basics import GAP, column, holding, row
from acks_desktop.ui.widgets.models import Column, Layout
from acks_desktop.ui.widgets.tables import Table

CONTENTS = "README.md"
_PICTURE_WIDTH = 760
_HEADING_PIXELS = {1: 28, 2: 20}


class Page(NamedTuple):
    file: str
    title: str
    text: str


@cache
def pages() -> list[Page]:
    """In the order of the contents page."""

    def read(file: str) -> str:
        return bundled("docs", file).read_text(encoding="utf-8")

    listed = {file: title for title, file in re.findall(r"\[([^]]+)\]\(([\w-]+\.md)\)", read(CONTENTS))}
    return [Page(file, title, read(file)) for file, title in listed.items()]


def anchor_of(heading: str) -> str:
    return re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")


class _Reader(QTextBrowser):
    def loadResource(self, kind: int, name: QUrl | str) -> Any:
        """Only the manual's own pictures."""
        picture = QImage(str(bundled("docs", "images", QUrl(name).fileName())))
        ratio = self.devicePixelRatioF()
        if picture.width() > _PICTURE_WIDTH:
            picture = picture.scaledToWidth(round(_PICTURE_WIDTH * ratio), Qt.TransformationMode.SmoothTransformation)
            picture.setDevicePixelRatio(ratio)
        return picture

    def show_text(self, text: str, anchor: str) -> None:
        self.setMarkdown(text.replace("\\|", "∣"))  # Qt would show the backslash that guards a bar in a table
        document = self.document()
        wanted = None
        document.setDocumentMargin(3 * GAP)
        for block in map(document.findBlockByNumber, range(document.blockCount())):
            cursor = QTextCursor(block)
            layout = block.blockFormat()
            if level := layout.headingLevel():
                font = QFont(serif())
                letters = QTextCharFormat()
                font.setPixelSize(_HEADING_PIXELS.get(level, 16))
                font.setWeight(QFont.Weight.DemiBold)
                letters.setFont(font)
                layout.setTopMargin(0 if level == 1 else 20)
                cursor.movePosition(QTextCursor.MoveOperation.EndOfBlock, QTextCursor.MoveMode.KeepAnchor)
                cursor.setCharFormat(letters)
                wanted = block if anchor_of(block.text()) == anchor else wanted
            if not cursor.currentTable():
                layout.setBottomMargin(max(layout.bottomMargin(), 0 if layout.nonBreakableLines() else 6))
            cursor.setBlockFormat(layout)
        for frame in document.rootFrame().childFrames():
            if isinstance(frame, QTextTable):
                frame.setFormat(_ruled(frame.format()))
        if wanted:
            self.verticalScrollBar().setValue(round(document.documentLayout().blockBoundingRect(wanted).top()))


def _ruled(table: QTextTableFormat) -> QTextTableFormat:
    table.setBorderCollapse(False)
    table.setBorder(0.5)
    table.setBorderStyle(QTextTableFormat.BorderStyle.BorderStyle_Solid)
    table.setCellSpacing(0)
    table.setTopMargin(GAP)
    table.setBorderBrush(colour("line"))
    table.setCellPadding(5)
    table.setBottomMargin(GAP)
    table.setWidth(QTextLength(QTextLength.Type.PercentageLength, 100))
    return table


class Manual(QDialog):
    """It is not modal, so it can stay open beside the screen that it describes."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Manual")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        layout: Layout[Page] = Layout(
            [Column("Page", lambda page: page.title)], lambda page: page.file, words=lambda page: page.text
        )
        self._contents = Table("Contents", layout, sortable=False)
        self.reader = _Reader(openLinks=False)
        self.reader.setAccessibleName("Manual")
        self._contents.setHeaderHidden(True)
        self._contents.show_rows(pages())
        self._search = self._contents.filter_box("Find in the manual…")
        side = holding(column(self._search, self._contents))
        side.setFixedWidth(232)
        self.setLayout(row(side, (self.reader, 1), margin=2 * GAP, gap=2 * GAP))
        self.resize(1120, min(800, max(520, parent.height() - 40)))
        self._contents.picked.connect(lambda page: self._read(page) if page else None)
        self.reader.anchorClicked.connect(lambda link: self.turn_to(link.path() or self._page.file, link.fragment()))
        self.turn_to(pages()[0].file)

    def _read(self, page: Page, anchor: str = "") -> None:
        self._page = page
        self.reader.show_text(page.text, anchor)
        if words := self._search.text().split():
            self.reader.find(words[0])

    def turn_to(self, file: str, anchor: str = "") -> None:
        """A link that leads outside the manual does nothing."""
        if page := next((each for each in pages() if each.file == file), None):
            self._contents.select(file)
            self._read(page, anchor)


def show_manual(parent: QWidget, file: str = "") -> None:
    manual = next((each for each in parent.findChildren(Manual) if each.isVisible()), None) or Manual(parent)
    manual.turn_to(file)
    manual.show()
    manual.raise_()
