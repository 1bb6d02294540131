"""A tab for each of chapter 10's parts that has no better home."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QSignalBlocker

from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.view import View
from acks_desktop.rules.rulebook import Rulebook
from acks_desktop.store.tables.domains import Domain, Town
from acks_desktop.store.tables.roster import Character
from acks_desktop.store.tables.world import Locale, Room
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.importing import Slice
from acks_desktop.ui.loading import map_drawing, row_tables, rule_tables
from acks_desktop.ui.panels.screen import Pages, Screen
from acks_desktop.ui.screens import WORLD_SUBJECTS
from acks_desktop.ui.screens.world import (
    demographics,
    region,
    sinkholes,
    slavery,
)
from acks_desktop.ui.screens.world.generating import Generators
from acks_desktop.ui.widgets.basics import GAP, column, finish_editing

if TYPE_CHECKING:
    from acks_desktop.ui.screens.world.dungeons import DungeonsPage


def _dungeons(desk: Desk) -> "DungeonsPage":
    """It needs the code of delves, which the other tabs do without."""
    from acks_desktop.ui.screens.world.dungeons import DungeonsPage

    return DungeonsPage(desk)


_TABS: dict[str, Callable[[Desk], object]] = {  # in the order of their subjects
    "Region": region.RegionPage,
    "Dungeons": _dungeons,
    "Demographics": demographics.PeoplePage,
    "Sinkholes": sinkholes.SinkholesPage,
    "Slavery": slavery.SlavesPage,
}


class WorldScreen(Screen):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.pages = Pages[int | None]({title: partial(page, desk) for title, page in _TABS.items()}, self._turned)
        self.pages.setCornerWidget(Generators(desk, self).menu())
        self.setLayout(column(self.pages, margin=GAP))

    def refresh(self, view: View) -> None:
        self.pages.show_subject(view, None)

    def _turned(self) -> None:
        finish_editing()
        self.refresh_now()
        self.moved.emit(self.here())

    def here(self) -> Link:
        return Link(WORLD_SUBJECTS[self.pages.currentIndex()])

    def reveal(self, link: Link) -> None:
        with self.desk.read() as view:
            room = view.first(Room, id=link.id) if link.subject == Subject.ROOM else None
        if room:
            from acks_desktop.ui.screens.world.dungeons import DungeonsPage

            self.reveal(Link(Subject.DUNGEON, room.locale_id))
            self.findChildren(DungeonsPage)[0].show_room(room)
        elif link.subject in WORLD_SUBJECTS:
            with QSignalBlocker(self.pages), self.desk.read() as view:
                self.pages.setCurrentIndex(WORLD_SUBJECTS.index(link.subject))
                self.pages.show_subject(view, link.id)


def first_uses(book: Rulebook) -> Iterator[Slice]:
    yield from map_drawing(book)
    yield from row_tables(Locale, Domain, Town, Character)
    yield from rule_tables(book, "world", "classes", "markets", "guilds")


create = WorldScreen
