"""The campaign's own rules: its rulings, every rate and table, and packs to share them in."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.reference.house_rules.actions import add_entry, set_rule
from acks_desktop.campaign.reference.house_rules.custom_entries import invented_spells
from acks_desktop.campaign.reference.house_rules.queries import set_aside
from acks_desktop.core.numbers import count
from acks_desktop.core.overlay import Key, dotted, undotted
from acks_desktop.rules.house_rules.classes import KINDS
from acks_desktop.rules.house_rules.guide import rule_at
from acks_desktop.rules.house_rules.precedent import names_in
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.panels.screen import Pages, Screen
from acks_desktop.ui.screens.house_rules.browser import Browser
from acks_desktop.ui.screens.house_rules.packs import PacksPage
from acks_desktop.ui.screens.house_rules.rulings import RulingsPage
from acks_desktop.ui.widgets.basics import (
    GAP,
    STRETCH,
    Entries,
    button,
    column,
    holding,
    label,
    menu_button,
    prose,
    refill,
    row,
)
from acks_desktop.ui.widgets.fields import Choice, Typed
from acks_desktop.ui.widgets.forms import ask

_NOUNS = {"class": "class", "spell": "spell", "equipment": "piece of equipment", "proficiency": "proficiency"}
_ELSEWHERE = {"A monster…": Subject.NEW_MONSTER, "A magic item…": Subject.NEW_ITEM, "A terrain…": Subject.NEW_TERRAIN}
_BROWSER = "Rates and tables"


class HouseScreen(Screen):
    outlives_rules = True

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._browser = Browser(desk)
        self._summary = label("", "muted")
        pages: dict[str, Callable[[], QWidget]] = {
            "Rulings": partial(RulingsPage, desk),
            _BROWSER: lambda: self._browser,
            "Packs": partial(PacksPage, desk),
        }
        self._pages: Pages[None] = Pages(pages, self._turned)
        entries: Entries = {f"A {noun}…": partial(self._add, kind) for kind, noun in _NOUNS.items()}
        entries |= {text: partial(desk.go, Link(subject)) for text, subject in _ELSEWHERE.items()}
        top = row(label("House rules", "title"), GAP, self._summary, STRETCH, menu_button("Add", entries, "plus"))
        self._set_aside = column()
        self.setLayout(column(top, self._set_aside, (self._pages, 1), margin=2 * GAP))

    def refresh(self, view: View) -> None:
        changes = len(view.book.changes)
        self._summary.setText(f"{count(changes, 'change')} from the book" if changes else "Everything goes by the book")
        refill(self._set_aside, *(self._warning(key, text) for key, text in set_aside(view).items()))
        self._pages.show_subject(view, None)

    def _warning(self, key: Key, text: str) -> QWidget:
        change = button("Change it", partial(self.show_rule, key))
        remove = button("Remove it", partial(self._remove, key))
        return holding(row((prose(text, "notice"), 1), change, remove))

    def _remove(self, key: Key) -> None:
        """What stands in for it becomes the rule."""
        self.desk.act("Remove a rule", lambda tx: set_rule(tx, dotted(key), rule_at(tx.book, key)))

    def _turned(self) -> None:
        with self.desk.read() as view:
            self.refresh(view)

    def show_rule(self, key: Key) -> None:
        self._pages.turn_to(_BROWSER)
        self._browser.go_to(key)

    def _add(self, kind: str) -> None:
        with self.desk.read() as view:
            models = names_in(view.book, KINDS[kind][0])
            invented = invented_spells(view) if kind == "spell" else {}
        models = {word: f"{each['name']} (invented)" for word, each in invented.items()} | models
        title = f"Add a {_NOUNS[kind]}"
        ask(
            self,
            title,
            "Add",
            [Typed("name", "Name"), Choice("like", "Starts as a copy of", models, searchable=True)],
            lambda given: self.show_rule(undotted(self.desk.act(title, lambda tx: add_entry(tx, kind, **given)))),
            intro="It then opens among the tables, where you can change any of its figures."
            + (" Its arms and powers are under Class powers." if kind == "class" else ""),
        )


create = HouseScreen
