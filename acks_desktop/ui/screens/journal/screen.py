"""What happened, newest first, with every roll and the judge's own notes."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QLineEdit

from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.records.journal.queries import NOTE, Happening, happenings, lines_written, topics_of
from acks_desktop.campaign.records.journal.subjects import history_link, name_of, storied, whose_history
from acks_desktop.core.errors import Refusal
from acks_desktop.core.numbers import count
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.panels.chronicle import LinesTable, ask_for_note
from acks_desktop.ui.panels.screen import Screen
from acks_desktop.ui.screens.journal.reader import Reader
from acks_desktop.ui.widgets.basics import GAP, STRETCH, button, column, label, row
from acks_desktop.ui.widgets.fields import Choice

_PAGE = 500  # lines
_LONG = 20_000  # a Journal of more lines is filtered once the typing pauses
_PAUSE_MS = 200


class JournalScreen(Screen):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._most = _PAGE
        self._about: Link | None = None
        self._until: int | None = None  # the newest line to show, after a link to an old one
        self.table = LinesTable("Journal", "No line of the Journal is like that.", in_full=True)
        self._reader = Reader(desk, self.table.selected)
        self._words = QLineEdit(placeholderText="Filter…", clearButtonEnabled=True)
        self._words.setObjectName("filter")
        self._words.setAccessibleName("Filter journal")
        topics = {"": "Every topic", "story": "All but dice", "known": "Known to players"}
        self.topic = Choice("topic", "Topic", topics | topics_of(desk.campaign.system))
        self._subject = Choice("subject", "Subject", {}, searchable=True)
        self.topic.widget.setFixedWidth(160)
        self._subject.widget.setFixedWidth(248)
        self._count = label("", "muted")
        self._earlier = button("Show earlier lines", self._show_earlier, "arrow-down", "link")
        self._latest = button("Back to the latest", self._filter, "arrow-up", "link")
        self._pause = QTimer(self, singleShot=True)
        tools = row(
            *(label("Journal", "title"), GAP, (self._words, 1), self._subject.widget, self.topic.widget),
            button("Write a note…", lambda: ask_for_note(desk, self, self._about), "pencil-outline", "primary"),
        )
        listing = column((self.table, 1), row(self._count, STRETCH, self._latest, self._earlier, gap=2 * GAP), gap=4)
        self.setLayout(column(tools, (row((listing, 1), self._reader, gap=2 * GAP), 1), margin=2 * GAP))
        self._words.textChanged.connect(lambda: self._pause.start())
        self._pause.timeout.connect(self._filter)
        self.topic.finished.connect(self._filter)
        self._subject.finished.connect(self._choose_subject)
        self.table.picked.connect(self._picked)
        self.table.opened.connect(self._open)

    def refresh(self, view: View) -> None:
        self._pause.setInterval(_PAUSE_MS if lines_written(view) > _LONG else 0)
        if self._about and not name_of(view, self._about):
            self._about = None
        chosen = {self._about: name_of(view, self._about)} if self._about else {}
        self._subject.set_options({None: "Every subject"} | chosen | storied(view))
        self._subject.show_value(self._about)
        self._show_lines(view)

    def _show_lines(self, view: View) -> None:
        topic = self.topic.value()
        words = self._words.text()
        found = happenings(view, self._most + 1, topic=topic, about=self._about, words=words, until=self._until)
        lines = found[: self._most]
        has_more = len(found) > self._most
        self.table.show_lines(view, lines)
        self._earlier.setVisible(has_more)
        self._latest.setVisible(self._until is not None)
        self._count.setText(count(len(lines), "line") + (", and there are more" if has_more else ""))
        self._reader.show_line(view, self.table.current())

    def _reload(self) -> None:
        with self.desk.read() as view:
            self._show_lines(view)

    def _filter(self) -> None:
        self._most = _PAGE
        self._until = None
        self._reload()

    def _show_earlier(self) -> None:
        self._most *= 2
        self._reload()

    def _choose_subject(self) -> None:
        """Text that names no subject is put back as it was."""
        try:
            about = self._subject.value()
        except Refusal:
            about = self._about
        self._subject.show_value(about)
        if about != self._about:
            self._about = about
            self._filter()

    def _picked(self, line: Happening | None) -> None:
        with self.desk.read() as view:
            self._reader.show_line(view, line)
        self.moved.emit(self.here())

    def _open(self, line: Happening | None) -> None:
        if line and line.topic == NOTE:
            self._reader.edit()
        elif line and line.link:
            self.desk.go(line.link)

    def here(self) -> Link:
        if line := self.table.current():
            return Link(Subject.JOURNAL, line.id)
        return history_link(self._about) if self._about else Link(Subject.JOURNAL)

    def reveal(self, link: Link) -> None:
        """A link is to one line, or to a subject's history. Filters that would hide it are cleared."""
        is_line = link.subject == Subject.JOURNAL
        if link.id and not (is_line and self.table.select(link.id)):
            self._words.clear()
            self._pause.stop()
            self.topic.show_value("")
            self._about = None if is_line else whose_history(link)
            with self.desk.read() as view:
                is_old = is_line and link.id <= lines_written(view) - _PAGE
                self._most = _PAGE
                self._until = link.id + _PAGE // 10 if is_old else None
                self.refresh(view)
        if is_line and link.id and self.table.select(link.id):
            self._picked(self.table.current())


create = JournalScreen
