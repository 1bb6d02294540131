"""What happened, newest first, with every roll."""

from collections.abc import Callable

from acks_desktop.campaign.journal.actions import write_note
from acks_desktop.campaign.journal.queries import TOPICS, Happening, happenings, topics_of
from acks_desktop.campaign.view import View
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.widgets.basics import GAP, STRETCH, button, column, holding, label, row, scrolled, yielding
from acks_desktop.ui.widgets.fields import Choice, Notes
from acks_desktop.ui.widgets.forms import ask
from acks_desktop.ui.widgets.models import Column, Layout
from acks_desktop.ui.widgets.screen import Screen
from acks_desktop.ui.widgets.tables import Table


class JournalScreen(Screen):
    reads = frozenset({"event"})

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._all: list[Happening] = []
        self._show_day: Callable[[int], str] = str
        columns: list[Column[Happening]] = [
            Column("Date", lambda each: each.day, lambda day: self._show_day(day), 170),
            Column("Topic", lambda each: TOPICS.get(each.topic, each.topic), width=96, ink=lambda _: "muted"),
            Column("What happened", lambda each: each.text),
        ]
        self.table = Table(
            "Journal",
            Layout(columns, lambda each: each.id),
            empty="What happens in the campaign is written here, with every roll.",
        )
        self.topic = Choice(
            "topic", "Topic", {"": "Everything", "story": "All but dice", **topics_of(desk.campaign.system)}
        )
        self.topic.widget.setFixedWidth(160)
        self._date, self._text, self._detail = (
            yielding(label("", role, wrap=True)) for role in ("muted", "heading", "")
        )
        self._go = button("Go to it", lambda: self._open(self.table.current()), "arrow-right", "link")
        side = holding(
            column(scrolled(column(self._date, self._text, self._detail, self._go, STRETCH, margin=12))), "panel"
        )
        side.setFixedWidth(280)
        tools = row(
            label("Journal", "title"),
            GAP,
            (self.table.filter_box(), 1),
            self.topic.widget,
            button("Write a note…", self._write, "pencil-outline"),
        )
        self.setLayout(column(tools, row((self.table, 1), side, gap=2 * GAP), margin=2 * GAP))
        self.topic.finished.connect(self._show_topic)
        self.table.picked.connect(self._show_detail)
        self.table.opened.connect(self._open)

    def refresh(self, view: View) -> None:
        self._all, self._show_day = happenings(view), view.calendar.show
        self._show_topic()

    def _show_topic(self) -> None:
        topic = self.topic.value()
        self.table.show_rows(
            [each for each in self._all if topic in ("", each.topic) or (topic == "story" and each.topic != "dice")]
        )
        self._show_detail(self.table.current())

    def _show_detail(self, happening: Happening | None) -> None:
        self._date.setText(self._show_day(happening.day) if happening else "Select a line to read all of it.")
        self._text.setText(happening.text if happening else "")
        self._detail.setText(happening.detail if happening else "")
        self._go.setVisible(bool(happening and happening.link))

    def _open(self, happening: Happening | None) -> None:
        if happening and happening.link:
            self.desk.go(happening.link)

    def _write(self) -> None:
        field = Notes("text", "The first line is its heading", height=160)
        ask(
            self,
            "Write a note",
            "Write",
            [field],
            lambda given: self.desk.act("Write a note", lambda tx: write_note(tx, **given)),
        )


create = JournalScreen
