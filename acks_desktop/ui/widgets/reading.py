"""An entry of the Library, set as a page."""

from html import escape

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QTextBrowser

from acks_desktop.rules.library.entry import LibraryEntry
from acks_desktop.ui.theme import colour, serif
from acks_desktop.ui.widgets.basics import GAP


def entry_html(entry: LibraryEntry) -> str:
    muted = colour("muted").name()
    line = colour("hover").name()
    parts = [
        f"<p style='font-family: \"{serif()}\"; font-size: 26px; font-weight: 600; margin: 0'>{escape(entry.name)}</p>",
        f"<p style='color: {muted}; margin-top: 0'>{escape(entry.brief)}</p>",
        f"<p style='line-height: 130%; white-space: pre-wrap'>{escape(entry.summary)}</p>",
    ]
    large = (
        f" style='font-family: \"{serif()}\"; font-size: 19px; font-weight: 600'" if entry.shelf == "monsters" else ""
    )
    rows = "".join(
        f"<tr>{''.join(f'<{tag} align=left{style}>{escape(cell)}</{tag}>' for cell in cells)}</tr>"
        for (tag, style), cells in zip((("th", ""), *[("td", large)] * len(entry.table)), entry.table, strict=False)
    )
    if rows:
        parts.append(
            f"<style>th {{ background: {line} }}</style><table width='100%' cellpadding=4 cellspacing=0>{rows}</table>"
        )
    parts += [
        f"<p style='line-height: 130%; margin: 6px 0'><b>{escape(name)}.</b> {escape(text)}</p>"
        for name, text in entry.facts.items()
        if text
    ]
    return "".join(parts)


class EntryPage(QTextBrowser):
    def __init__(self) -> None:
        super().__init__(openLinks=False)
        self.setAccessibleName("Entry")
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.document().setDocumentMargin(3 * GAP)
