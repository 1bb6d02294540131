"""Lines of the Journal as a table, one subject's own history, and writing a note."""

from collections.abc import Callable
from typing import Any

from PySide6.QtWidgets import QWidget

from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.records.journal.actions import edit_note, write_note
from acks_desktop.campaign.records.journal.queries import KNOWN, NOTE, TOPICS, Happening, happenings
from acks_desktop.campaign.records.journal.subjects import history_link, name_of
from acks_desktop.campaign.records.maps.links import without_brackets
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.widgets.basics import STRETCH, button, column, label, row
from acks_desktop.ui.widgets.dates import DateFields
from acks_desktop.ui.widgets.fields import Choice, Notes
from acks_desktop.ui.widgets.forms import ask
from acks_desktop.ui.widgets.models import Column, Layout
from acks_desktop.ui.widgets.tables import Table

_LATEST = 200
_WHO_READS = "A known note is news in a packet. Its player is whoever holds its subject, or else its first link."


def ask_for_note(
    desk: Desk, parent: QWidget, about: Link | None = None, note: Happening | None = None, day: int | None = None
) -> None:
    """Write a new note, or change the one that is given."""
    title = "Edit the note" if note else "Write a note"

    with desk.read() as view:
        if day is None:
            day = note.day if note else view.today
        date = DateFields(view.calendar, day)

    def submit(given: dict[str, Any]) -> None:
        given["day"] = date.take_day(given)
        desk.act(title, lambda tx: edit_note(tx, note.id, **given) if note else write_note(tx, **given, about=about))

    fields = [
        Notes("text", "Note", hint="The first line is its heading. Link with [[Name]] or [[0102]].", height=200),
        *date.fields,
        Choice("known", "Known to", KNOWN, hint=_WHO_READS),
    ]
    values = {"text": f"{note.text}\n{note.detail}".strip(), "known": note.known} if note else {}
    with desk.read() as view:
        subject = note.link if note else about
        intro = f"Its subject is {name}." if subject and (name := name_of(view, subject)) else ""
    ask(
        parent,
        title,
        "Save" if note else "Write",
        fields,
        submit,
        values | date.shown,
        intro=intro,
        across=3,
        wide=("known",),
    )


class LinesTable(Table[Happening]):
    def __init__(self, name: str, empty: str, *, in_full: bool = False) -> None:
        self._show_day: Callable[[int], str] = str
        date: Column[Happening] = Column("Date", lambda each: each.day, lambda day: self._show_day(day), 136)
        what: Column[Happening] = Column(
            "What happened",
            lambda each: without_brackets(each.text),
            symbol=lambda each: "feather" if each.topic == NOTE else "",
        )
        columns = [
            date,
            Column("Topic", lambda each: TOPICS.get(each.topic, each.topic.title()), width=112, ink=lambda _: "muted"),
            what,
            Column("Known to", lambda each: KNOWN[each.known] if each.known else None, width=96, ink=lambda _: "muted"),
        ]
        super().__init__(name, Layout(columns if in_full else [date, what], lambda each: each.id), empty=empty)

    def show_lines(self, view: View, lines: list[Happening]) -> None:
        self._show_day = view.calendar.show_briefly
        self.show_rows(lines)


class Chronicle(QWidget):
    """A page's subject is turned into a link by `link_to`. A double click opens a line in the Journal."""

    def __init__(self, desk: Desk, link_to: Callable[[Any], Link]) -> None:
        super().__init__()
        self._link_to = link_to
        self._link: Link
        self.table = LinesTable("History", "Nothing has been written of it yet.")
        self.table.setHeaderHidden(True)
        self._more = label("", "muted")
        tools = row(
            button("Write a note…", lambda: ask_for_note(desk, self, self._link), "pencil-outline"),
            self._more,
            STRETCH,
            button("Open in the Journal", lambda: desk.go(history_link(self._link)), "arrow-right", "link"),
        )
        self.setLayout(column((self.table, 1), tools))
        self.table.opened.connect(lambda line: desk.go(Link(Subject.JOURNAL, line.id)))

    def show_subject(self, view: View, subject: Any) -> None:
        self._link = self._link_to(subject)
        lines = happenings(view, _LATEST + 1, with_dice=False, about=self._link)
        self.table.show_lines(view, lines[:_LATEST])
        self._more.setText(f"The latest {_LATEST}." if len(lines) > _LATEST else "")
