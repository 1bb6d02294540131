"""One line of the Journal in full, with its links and what can be done to it."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QSizePolicy

from acks_desktop.campaign.base.links import Link
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.records.journal.actions import delete_note, make_known
from acks_desktop.campaign.records.journal.players import readers_of
from acks_desktop.campaign.records.journal.queries import KNOWN, NOTE, Happening, links_of
from acks_desktop.campaign.records.maps.links import without_brackets
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.panels.chronicle import ask_for_note
from acks_desktop.ui.widgets.basics import (
    STRETCH,
    Part,
    button,
    column,
    holding,
    label,
    prose,
    refill,
    row,
    scrolled,
)
from acks_desktop.ui.widgets.fields import Choice


class Reader(QFrame):
    def __init__(self, desk: Desk, selected: Callable[[], list[Happening]]) -> None:
        super().__init__()
        self.setObjectName("panel")
        self.setFixedWidth(296)
        self._desk = desk
        self._selected = selected
        self._line: Happening | None = None
        self._date, self._text, self._detail, self._readers = (
            prose("", role) for role in ("muted", "heading", "", "caption")
        )
        self._detail.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self._links = column(gap=2)
        self._known = Choice("known", "Known to", KNOWN)
        self._known.finished.connect(self._mark)
        edit = button("Edit…", self.edit, "pencil-outline")
        delete = button("Delete", self.delete, "delete-outline")
        self._changes = holding(row(edit, STRETCH, delete))
        self._tools = holding(
            column(row(label("Known to", "muted"), (self._known.widget, 1)), self._readers, self._changes)
        )
        page = scrolled(column(self._date, self._text, self._detail, self._links, STRETCH))
        self.setLayout(column((page, 1), self._tools, margin=12))

    def show_line(self, view: View, line: Happening | None) -> None:
        self._line = line
        self._date.setText(view.calendar.show(line.day) if line else "Select a line to read all of it.")
        self._text.setText(without_brackets(line.text) if line else "")
        self._detail.setText(without_brackets(line.detail) if line else "")
        self._tools.setVisible(line is not None)
        refill(self._links, *(self._link(*each) for each in (links_of(view, line).items() if line else ())))
        if line:
            self._known.show_value(line.known)
            self._changes.setVisible(line.topic == NOTE)
            names = (
                ", ".join(readers_of(view, line.id)) if line.known == "own" else ("every player" if line.known else "")
            )
            part = " Only the heading is printed." if line.detail and line.topic != NOTE else ""
            self._readers.setText(f"It is news for {names}.{part}" if names else "It is in no player's packet.")

    def _link(self, words: str, link: Link | None) -> Part:
        if link is None:
            return prose(f"{words} (not found)", "muted")
        made = button(words, partial(self._desk.go, link), "arrow-right", "link")
        made.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        return made

    def _mark(self) -> None:
        known = self._known.value()
        if ids := [each.id for each in self._selected() if each.known != known]:
            self._desk.act(f"Known to: {KNOWN[known].lower()}", partial(make_known, event_ids=ids, known=known))

    def edit(self) -> None:
        ask_for_note(self._desk, self, note=self._line)

    def delete(self) -> None:
        if self._line:
            self._desk.act("Delete the note", partial(delete_note, event_id=self._line.id))
