"""The rules, to search and read, and the judge's own monsters, magic items and tables."""

from collections.abc import Iterable, Iterator
from functools import partial

from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.people.bestiary.queries import bestiary, own_id
from acks_desktop.campaign.reference.consulting.queries import Bookmark, page_at
from acks_desktop.campaign.reference.library import TABLES, own_entries
from acks_desktop.campaign.reference.search.lookup import Lookup
from acks_desktop.rules.library.entry import LibraryEntry, beside_the_book, entry_id
from acks_desktop.rules.library.monsters import monster_entry
from acks_desktop.rules.library.shelves import RULES, SHELVES, article_heading, as_printed, entries_on
from acks_desktop.rules.reference.articles import articles
from acks_desktop.rules.rulebook import Rulebook
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.importing import Slice
from acks_desktop.ui.loading import monster_rules, rule_tables, sheet_rules
from acks_desktop.ui.panels.reader import Reader
from acks_desktop.ui.panels.screen import Screen
from acks_desktop.ui.screens.library.items import ItemDesigner
from acks_desktop.ui.screens.library.monsters import MonsterDesigner
from acks_desktop.ui.screens.library.tables import TableDesigner
from acks_desktop.ui.widgets.basics import GAP, STRETCH, button, column, holding, label, menu_button, refill, row
from acks_desktop.ui.widgets.fields import Choice
from acks_desktop.ui.widgets.models import Column, Layout
from acks_desktop.ui.widgets.tables import Table

_OWN = "own"
_MOST_ANSWERS = 12
_OTHER_SHELVES = [shelf for shelf in SHELVES if shelf != RULES]


def _is_own(entry: LibraryEntry) -> bool:
    return bool(entry.keys and own_id(entry.keys[0])) or "invented" in entry.data


def _shelf_name(shelf: str) -> str:
    return shelf.replace("-", " ").capitalize()


def _key(entry: LibraryEntry) -> tuple[str, str]:
    return entry.shelf, entry.keys[0] if entry.keys else entry.name


def _words(entry: LibraryEntry) -> str:
    return " ".join((*entry[:4], *entry.names, entry.asked, *entry.facts, *entry.facts.values()))


def _fit(name: str, typed: str) -> int:
    """Lower is better: the name itself, its beginning, words within it, and then only the text."""
    name = name.casefold()
    within = all(f" {word}" in f" {name}" for word in typed.split())
    return [name == typed, name.startswith(typed), within, True].index(True) if typed else 0


_COLUMNS: list[Column[LibraryEntry]] = [
    Column("Name", lambda each: each.name, symbol=lambda each: "feather" if _is_own(each) else ""),
    Column("Kind", lambda each: each.kind, width=104, ink=lambda _: "muted"),
    Column("", lambda each: each.brief, width=152, ink=lambda _: "muted"),
]


class LibraryScreen(Screen):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._has_texts = False
        self._lookup: Lookup | None = None
        layout = Layout(_COLUMNS, _key, words=_words)
        self.table = Table(
            "Library", layout, empty="Nothing of your own yet. Add a monster, a magic item or a table with New."
        )
        shelves = (
            {"": "Everything"} | {key: _shelf_name(key) for key in SHELVES} | {TABLES: "Your tables", _OWN: "Your own"}
        )
        self.shelf = Choice("shelf", "Shelf", shelves)
        self._size = Choice("size", "Kind or size", {}, searchable=True)
        self.shelf.widget.setFixedWidth(144)
        self._size.widget.setFixedWidth(248)
        self.page = Reader(desk, "Entry")
        self.page.followed.connect(self._follow)
        self._tools = row()
        self._designers = {
            "monsters": MonsterDesigner(desk, self),
            "magic-items": ItemDesigner(desk, self),
            TABLES: TableDesigner(desk, self),
        }
        for shelf, designer in self._designers.items():
            designer.made.connect(lambda key, shelf=shelf: self._go_to(shelf, key))
        new = menu_button("New", {f"A {each.noun}…": each.begin for each in self._designers.values()}, "plus")
        self._search = search = self.table.filter_box("Search names and rules…")
        listing = holding(column(row(label("Library", "title"), GAP, (search, 1), self.shelf.widget), self.table))
        listing.setFixedWidth(504)
        reading = column(row(self._size.widget, STRETCH, self._tools, new), self.page)
        self.setLayout(row(listing, (reading, 1), margin=2 * GAP, gap=2 * GAP))
        self.shelf.finished.connect(self._show_shelf)
        self._size.finished.connect(self._show_page)
        self.table.picked.connect(self._show_entry)
        search.textChanged.connect(lambda: self._show_shelf())

    def refresh(self, view: View) -> None:
        self._monsters = bestiary(view)
        self._own = own_entries(view)
        self._lookup = None
        self._show_shelf(keep=True)

    @property
    def _entries(self) -> list[LibraryEntry]:
        """The articles are only headings until something is looked for in them."""
        book = self.desk.book
        rules = entries_on(RULES, book) if self._has_texts else map(article_heading, articles())
        return [*rules, *(each for shelf in _OTHER_SHELVES for each in entries_on(shelf, book)), *self._own]

    def here(self) -> Link:
        return Link(Subject.LIBRARY)

    def reveal(self, link: Link) -> None:
        if shelf := {Subject.NEW_MONSTER: "monsters", "new_item": "magic-items"}.get(link.subject):
            self._designers[shelf].begin()
        if link.subject == Subject.MONSTER:
            self.shelf.show_value("monsters")
            self._show_shelf()
        if link.subject in (Subject.OWN_TABLE, Subject.WANDERING_MONSTERS):
            self._search.clear()
            self.shelf.show_value(TABLES)
            self._show_shelf()
            self._go_to(TABLES, str(link.id))
        self._has_texts |= link.subject == Subject.LIBRARY_ENTRY
        for entry in self._entries if link.subject == Subject.LIBRARY_ENTRY else ():
            if name := next((each for each in entry.names if entry_id(entry.shelf, each) == link.id), ""):
                self.shelf.show_value("")
                self._search.setText(name)
                self._show_shelf()
                self._go_to(*_key(entry))

    def _follow(self, mark: Bookmark) -> None:
        with self.desk.read() as view:
            found = page_at(view, mark)
        if found:
            name = mark.name if mark.shelf == "monsters" else found[0].name
            self.desk.go(Link(Subject.LIBRARY_ENTRY, entry_id(found[0].shelf, name)))

    def _go_to(self, shelf: str, key: str) -> None:
        if self.shelf.value() not in ("", shelf, _OWN):
            self.shelf.show_value(_OWN)
            self._show_shelf()
        if not self.table.select((shelf, key)) and self._typed:
            self._search.clear()
            self.table.select((shelf, key))
        self._show_entry(self.table.current())

    @property
    def _typed(self) -> str:
        return self._search.text().casefold().strip()

    def _show_shelf(self, keep: bool = False) -> None:
        """A match by name comes before one in the text. If nothing has every word, they are taken as a question."""
        typed = self._typed
        self._has_texts |= bool(typed)
        shown = self._on_the_shelf(self._entries)
        self.table.show_rows(sorted(shown, key=lambda each: min(_fit(name, typed) for name in each.names)))
        self.table.set_filter(self._search.text())
        if typed and not self.table.rows.rowCount() and (answers := self._answers(typed)):
            self.table.show_rows(answers)
            self.table.set_filter("")
        entry = (self.table.current() if keep or not typed else None) or next(self.table.rows.in_order(), None)
        if entry:
            self.table.select(_key(entry))
        self._show_entry(entry)

    def _on_the_shelf(self, entries: Iterable[LibraryEntry]) -> list[LibraryEntry]:
        shelf = self.shelf.value()
        return [each for each in entries if shelf in ("", each.shelf, _OWN if _is_own(each) else "")]

    def _answers(self, question: str) -> list[LibraryEntry]:
        self._lookup = self._lookup or Lookup(self._entries)
        return self._on_the_shelf(each.entry for each in self._lookup.answers(question, _MOST_ANSWERS))

    def _show_entry(self, entry: LibraryEntry | None) -> None:
        self._entry = entry
        sizes = {key: self._monsters[key].name for key in entry.keys} if entry and entry.shelf == "monsters" else {}
        self._size.set_options(sizes)
        if self._typed and sizes:
            self._size.show_value(min(sizes, key=lambda key: _fit(sizes[key], self._typed)))
        self._size.widget.setVisible(len(sizes) > 1)
        self._show_page()

    def _show_page(self) -> None:
        entry = self._entry
        if entry and len(entry.keys) > 1:
            entry = monster_entry(self._monsters[entry.keys[max(0, self._size.combo.currentIndex())]], self.desk.book)
        self._read(entry)
        offers = self._designers[entry.shelf].offers(entry.keys[0]) if entry and entry.keys else {}
        tools = [
            menu_button(name, does) if isinstance(does, dict) else button(name, does) for name, does in offers.items()
        ]
        refill(self._tools, *tools)

    def _read(self, entry: LibraryEntry | None) -> None:
        with self.desk.read() as view:
            if entry is None or entry.shelf in (RULES, TABLES):
                self.page.show_marks(view, [Bookmark(entry.name, entry.shelf)] if entry else [])
                return
            marked = beside_the_book(entry, as_printed(entry)) if view.book.changes else entry
            self.page.show_pages(view, [(Bookmark((self._entry or entry).name, entry.shelf), marked)])


def first_uses(book: Rulebook) -> Iterator[Slice]:
    yield from sheet_rules(book)
    yield from rule_tables(book, "spells", "research", "hirelings", "trade", "treasure", "magic_items")
    yield from monster_rules(book)
    yield from (partial(entries_on, shelf, book) for shelf in _OTHER_SHELVES)


create = LibraryScreen
