"""A chosen party, and a tab for each kind of play."""

from collections.abc import Iterator
from functools import partial
from importlib import import_module
from typing import TYPE_CHECKING

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QStackedLayout, QWidget

from acks_desktop.campaign.adventure.combat import queries as combat
from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.naming import names_by_id
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.people.effects.actions import let_time_pass
from acks_desktop.rules.rulebook import Rulebook
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.importing import Slice, imports
from acks_desktop.ui.loading import map_drawing, rule_tables, sheet_rules
from acks_desktop.ui.panels.screen import Pages, Screen
from acks_desktop.ui.panels.throwing import ask_party_to_throw
from acks_desktop.ui.screens import ADVENTURE_TABS, Tab
from acks_desktop.ui.screens.adventure.party import PartyPicker
from acks_desktop.ui.screens.adventure.party_tab import PartyTab
from acks_desktop.ui.widgets.basics import GAP, button, column, empty_page, finish_editing, holding, menu_button, row
from acks_desktop.ui.widgets.fields import Typed
from acks_desktop.ui.widgets.forms import ask

if TYPE_CHECKING:
    from acks_desktop.ui.panels.players_window import PlayersWindow


class _Slot(QWidget):
    """A tab, or the offer to form the party that it needs."""

    def __init__(self, desk: Desk, tab: Tab, picker: PartyPicker) -> None:
        super().__init__()
        self._needs_party = tab.needs_party
        self.page: PartyTab = import_module(tab.module).create(desk)
        self._pages = QStackedLayout(self)
        self._pages.addWidget(self.page)
        self._pages.addWidget(
            empty_page(
                "compass-outline",
                "No party yet",
                "A party travels the map, meets monsters and delves dungeons, and the calendar moves with it.",
                button("New party…", picker.form, "plus", "primary"),
            )
        )

    def show_subject(self, view: View, party_id: int) -> None:
        lacking = self._needs_party and not party_id
        self._pages.setCurrentIndex(int(lacking))
        if not lacking:
            self.page.show_subject(view, party_id)


class AdventureScreen(Screen):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.picker = PartyPicker(desk)
        self._is_new = True
        self._slots: dict[Tab, _Slot] = {}
        self.pages = Pages[int]({tab.title: partial(self._slot, tab) for tab in ADVENTURE_TABS}, self._turned)
        magic = {"Cast or use…": self._cast, "Let time pass…": self._let_time_pass}
        throw = button("Throw…", self._throw, "dice-d20-outline", hint="Any throw or save, for the party or a member")
        players = button("", self._show_players, "monitor-eye", hint="Show the players")
        self.players: PlayersWindow | None = None
        self.pages.setCornerWidget(holding(row(throw, menu_button("Magic", magic, "creation"), players, self.picker)))
        self.setLayout(column(self.pages, margin=GAP))
        self.picker.picked.connect(self._turned)

    def _show_players(self) -> None:
        from acks_desktop.ui.panels.players_window import PlayersWindow

        self.players = PlayersWindow.beside(self.desk, self)
        self.players.show_party(self.picker.party_id)

    def _throw(self) -> None:
        ask_party_to_throw(self, self.desk, self.picker.party_id)

    def _cast(self) -> None:
        from acks_desktop.ui.panels.casting import ask_party_to_cast

        ask_party_to_cast(self, self.desk, self.picker.party_id)

    def _let_time_pass(self) -> None:
        party_id = self.picker.party_id

        def submit(given: dict[str, str]) -> None:
            self.desk.act("Let time pass", lambda tx: let_time_pass(tx, party_id, given["lasts"]))

        fields = [Typed("lasts", "How long", placeholder="3 turns, or 2 hours")]
        intro = "Spells, potions and lights run down."
        ask(self, "Let time pass", "Pass it", fields, submit, {"lasts": "1 turn"}, intro=intro)

    def _slot(self, tab: Tab) -> _Slot:
        if tab not in self._slots:
            self._slots[tab] = _Slot(self.desk, tab, self.picker)
        return self._slots[tab]

    def refresh(self, view: View) -> None:
        self.picker.show_parties(names_by_id(view, "party"))
        self.pages.show_subject(view, self.picker.party_id)

    def _turned(self) -> None:
        finish_editing()
        self.refresh_now()
        self.moved.emit(self.here())
        if self.players:
            self.players.follow(self.picker.party_id)

    def here(self) -> Link:
        return Link(ADVENTURE_TABS[self.pages.currentIndex()].subject, self.picker.party_id or None)

    def reveal(self, link: Link) -> None:
        """The link's subject names a tab, and its id a party, unless it is one of the tab's other subjects."""
        if self._is_new and link.subject == Subject.ADVENTURE:  # a fight that was left under way is taken up again
            with self.desk.read() as view:
                link = next((each.link for each in combat.notices(view) if each.link), link)
        before = self.here()
        self._is_new = False
        for index, tab in enumerate(ADVENTURE_TABS):
            if link.subject in (tab.subject, *tab.also_shows):
                with QSignalBlocker(self.pages):
                    self.pages.setCurrentIndex(index)
                if link.subject in tab.also_shows:
                    self._slot(tab).page.reveal(link)
                elif link.id:
                    self.picker.choose(link.id)
                if self.here() != before or link.subject in tab.also_shows:
                    self.refresh_now()


def first_uses(book: Rulebook) -> Iterator[Slice]:
    yield from imports(ADVENTURE_TABS[0].module)
    yield from sheet_rules(book)
    yield from rule_tables(book, "travel")
    yield from map_drawing(book)
    yield from rule_tables(book, "encounters")


create = AdventureScreen
