"""The rules, to search and read."""

from html import escape

from PySide6.QtWidgets import QTextBrowser

from acks_desktop.campaign.view import View
from acks_desktop.rules.reference import SHELVES, Entry
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.theme import colour, serif
from acks_desktop.ui.widgets.basics import GAP, column, holding, label, row
from acks_desktop.ui.widgets.fields import Choice
from acks_desktop.ui.widgets.models import Column, Layout
from acks_desktop.ui.widgets.screen import Screen
from acks_desktop.ui.widgets.tables import Table


def _page(entry: Entry) -> str:
    muted, line = colour("muted").name(), colour("hover").name()
    parts = [
        f"<p style='font-family: \"{serif()}\"; font-size: 26px; font-weight: 600; margin: 0'>{escape(entry.name)}</p>",
        f"<p style='color: {muted}; margin-top: 0'>{escape(entry.brief)}</p>",
        f"<p style='line-height: 130%'>{escape(entry.summary)}</p>",
    ]
    rows = "".join(
        f"<tr>{''.join(f'<{tag} align=left>{escape(cell)}</{tag}>' for cell in cells)}</tr>"
        for tag, cells in zip(("th", *["td"] * len(entry.table)), entry.table, strict=False)
    )
    if rows:
        parts.append(
            f"<style>th {{ background: {line} }}</style><table width='100%' cellpadding=4 cellspacing=0>{rows}</table>"
        )
    parts += [
        f"<p style='line-height: 130%'><b>{escape(name)}.</b> {escape(text)}</p>"
        for name, text in entry.facts.items()
        if text
    ]
    return "".join(parts)


class LibraryScreen(Screen):
    reads = frozenset()

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        columns: list[Column[Entry]] = [
            Column("Name", lambda each: each.name),
            Column("Kind", lambda each: each.shelf.title(), width=104, ink=lambda _: "muted"),
            Column("", lambda each: each.brief, width=168, ink=lambda _: "muted"),
        ]
        layout = Layout(
            columns, lambda each: each[:2], words=lambda each: " ".join((*each[:4], *each.facts, *each.facts.values()))
        )
        self.table = Table("Library", layout)
        self.shelf = Choice("shelf", "Shelf", {"": "Everything"} | {key: key.title() for key in SHELVES})
        self.shelf.widget.setFixedWidth(144)
        self.page = QTextBrowser(openLinks=False)
        self.page.setAccessibleName("Entry")
        self.page.document().setDocumentMargin(3 * GAP)
        search = self.table.filter_box("Search names and rules…")
        listing = holding(column(row(label("Library", "title"), GAP, (search, 1), self.shelf.widget), self.table))
        listing.setFixedWidth(504)
        self.setLayout(row(listing, (self.page, 1), margin=2 * GAP, gap=2 * GAP))
        self.shelf.finished.connect(self._show_shelf)
        self.table.picked.connect(self._show_entry)
        search.textChanged.connect(self._show_best_match)
        self._search = search

    def refresh(self, view: View) -> None:
        self._entries = [entry for shelf in SHELVES.values() for entry in shelf(view.book)]
        self._show_shelf()

    def _show_shelf(self) -> None:
        self.table.show_rows([each for each in self._entries if self.shelf.value() in ("", each.shelf)])
        self._show_best_match()

    def _show_best_match(self) -> None:
        """A match by name comes before one in the text."""
        typed, matches = self._search.text().casefold().strip(), list(self.table.rows.in_order())
        best = min(
            matches,
            key=lambda each: (not each.name.casefold().startswith(typed), typed not in each.name.casefold()),
            default=None,
        )
        entry = best if typed else self.table.current() or best
        if entry:
            self.table.select(entry[:2])
        self._show_entry(entry)

    def _show_entry(self, entry: Entry | None) -> None:
        self.page.setHtml(_page(entry) if entry else "")


create = LibraryScreen
