"""What the tabs about getting there share: a row of figures, and a panel with the log and their reasons."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from PySide6.QtWidgets import QHBoxLayout, QTabWidget, QWidget

from acks_desktop.campaign.adventure.travel.queries import log_of
from acks_desktop.campaign.base.links import Subject
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.records.journal.queries import Happening
from acks_desktop.core.explain import Line
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.panels.explaining import WhyPanel
from acks_desktop.ui.widgets.basics import STRETCH, column, holding, label, prose, row, scrolled
from acks_desktop.ui.widgets.fields import Typed, real_dice_field

WIDTH = 340
_MOST_DETAIL = 600


def dice_fields(titles: Mapping[str, str]) -> list[Typed]:
    """A field of real dice for each purpose."""
    return [real_dice_field(key=key, title=title) for key, title in titles.items()]


class Sidebar(QTabWidget):
    def __init__(self, desk: Desk, subject: Subject, figures: int, others: Mapping[str, QWidget]) -> None:
        super().__init__()
        self._subject = subject
        self._shown: list[Happening] | None = None
        self._why = WhyPanel(desk, WIDTH - 4)
        self._cards = self._why.cards(figures)
        self._entries: dict[object, QWidget] = {}
        self._log = column(STRETCH, gap=6)
        self._log.setContentsMargins(0, 0, 6, 0)
        self.addTab(scrolled(self._log), "Log")
        for title, page in others.items():
            self.addTab(page, title)
        self.addTab(self._why, "Why?")
        for card in self._cards:
            card.pressed.connect(lambda: self.setCurrentWidget(self._why))

    def card_row(self) -> QHBoxLayout:
        return row(*((card, 1) for card in self._cards))

    def show_figures(self, figures: Sequence[tuple[Line, str]]) -> None:
        for card, (line, note) in zip(self._cards, figures, strict=True):
            card.show_line(line, note)
        self._why.refresh(None)

    def show_log(self, view: View, party_id: int) -> None:
        """The newest is at the top."""
        lines = log_of(view, self._subject, party_id)
        if lines == self._shown:
            return
        self._shown = lines
        wanted: dict[object, Callable[[], QWidget]] = {}
        for each in lines:
            date = view.calendar.show(each.day)
            wanted.setdefault(date, partial(label, date, "strong"))
            wanted[each.id, each.text, each.detail] = partial(_entry, each)
        self._show_entries(wanted or {"": partial(label, "Nothing has happened yet.", "muted")})

    def _show_entries(self, wanted: dict[object, Callable[[], QWidget]]) -> None:
        """Those that are there already stay, since a move adds only a line."""
        for key in self._entries.keys() - wanted.keys():
            gone = self._entries.pop(key)
            self._log.removeWidget(gone)
            gone.hide()
            gone.deleteLater()
        for place, (key, make) in enumerate(wanted.items()):
            if key not in self._entries:
                self._entries[key] = make()
                self._log.insertWidget(place, self._entries[key])
                self._entries[key].show()


def _entry(happening: Happening) -> QWidget:
    if not happening.detail:
        return prose(happening.text)
    return holding(column(prose(happening.text), prose(happening.detail[:_MOST_DETAIL], "caption"), gap=2))
