"""Search everything: type, move with the arrow keys, and press Enter."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from PySide6.QtCore import QObject, Qt, QTimer
from PySide6.QtGui import QAction, QGuiApplication, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QAbstractItemView, QDialog, QLineEdit, QMainWindow, QMenu, QWidget

from acks_desktop.campaign.reference.consulting.queries import Bookmark
from acks_desktop.campaign.reference.search.finder import Finder, Found
from acks_desktop.campaign.reference.search.matching import Fit, Names, words_in
from acks_desktop.core.errors import Refusal
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.icons import icon
from acks_desktop.ui.screens import screen_for
from acks_desktop.ui.widgets.basics import GAP, LIST_KEYS, column, label
from acks_desktop.ui.widgets.models import Column, Layout
from acks_desktop.ui.widgets.progress import is_busy
from acks_desktop.ui.widgets.tables import Table

_BETWEEN_READS_MS = 40
_AFTER_A_STEP_MS = 1000  # within which another key is likely
_HINT = "Type a name, a hex number, words from a note, a rules question, or a command. ↑ ↓ to choose, Enter to go."


class _Command(NamedTuple):
    name: str
    about: str
    action: QAction


class _FoundCommand(NamedTuple):
    fit: Fit
    name: str
    about: str
    action: QAction
    kind: str = "Command"


_Match = Found | _FoundCommand


def _text(action: QAction) -> str:
    return "&".join(part.replace("&", "") for part in action.text().split("&&"))


def _commands(menu: QWidget, path: tuple[str, ...] = ()) -> Iterator[_Command]:
    """Whatever the menus offer just now. One in a submenu has the submenu's title in its name."""
    for action in menu.actions():
        if action.isVisible() and action.isEnabled() and action.text() and not action.text().startswith("&Search"):
            if inner := next((each for each in menu.findChildren(QMenu) if each.menuAction() is action), None):
                yield from _commands(inner, (*path, _text(action)))
            else:
                keys = action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
                about = " · ".join(filter(None, (f"{path[0]} menu", keys)))
                yield _Command(": ".join((*path[1:], _text(action))), about, action)


class SearchDialog(QDialog):
    def __init__(self, desk: Desk, finder: Finder, parent: QWidget) -> None:
        window = parent.window()
        super().__init__(window)
        self.setWindowTitle("Search")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._desk = desk
        self._finder = finder
        offered = _commands(window.menuBar()) if isinstance(window, QMainWindow) else ()
        self._commands = sorted(offered, key=lambda each: not each.about.startswith("View"))
        self._command_names = Names([each.name for each in self._commands])
        self.box = QLineEdit(placeholderText="Search everything…", maxLength=200)
        self.box.setAccessibleName("Search for")
        self.box.setObjectName("search")
        self.box.addAction(icon("magnify", "muted"), QLineEdit.ActionPosition.LeadingPosition)
        columns: list[Column[_Match]] = [
            Column("Name", lambda each: each.name, width=288, symbol=self._symbol),
            Column("Kind", lambda each: each.kind, width=128, ink=lambda _: "muted"),
            Column("About", lambda each: each.about, ink=lambda _: "muted"),
        ]
        self.table = Table("Results", Layout(columns, lambda each: each), sortable=False, empty="Nothing was found.")
        self.table.setHeaderHidden(True)
        self.table.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.table.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.setLayout(column(self.box, (self.table, 1), label(_HINT, "caption"), margin=2 * GAP))
        self.resize(800, 480)
        self.box.textChanged.connect(self._search)
        self.table.clicked.connect(self._go)
        self._search("")
        QTimer.singleShot(1, self, self._prepare)

    def _symbol(self, found: _Match) -> str:
        if isinstance(found, _FoundCommand):
            return "chevron-right"
        return screen_for(found.link.subject, self._desk.campaign.system).symbol

    def _prepare(self) -> None:
        """While the judge's fingers find the keys."""
        with self._desk.read() as view:
            self._finder.prepare(view)

    def _search(self, typed: str) -> None:
        """With nothing typed, the commands are listed. A command comes before a name that fits as well."""
        commands = self._commands
        words = words_in(typed)
        fits = self._command_names.best(words, 6) if words else [(Fit.WHOLE, each) for each in range(len(commands))]
        found: list[_Match] = [_FoundCommand(fit, *commands[at]) for fit, at in fits]
        with self._desk.read() as view:
            named = self._finder.search(view, typed)
        first = found if len(typed) > 2 else []  # a letter or two is more often the start of a name
        found = sorted(dict.fromkeys([*first, *named, *found]), key=lambda each: each.fit)
        self.table.show_rows(found)
        if found:
            self.table.select(found[0])

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """The box keeps the focus, and passes on the keys that it has no use for."""
        if event.key() in LIST_KEYS:
            self.table.keyPressEvent(event)
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._go()
        else:
            super().keyPressEvent(event)

    def _go(self) -> None:
        if found := self.table.current():
            self.accept()
            if isinstance(found, _FoundCommand):
                found.action.trigger()
            elif found.kind == "Rule":
                self._desk.consulted.emit(Bookmark(found.name))
            else:
                self._desk.go(found.link)


class Search(QObject):
    """It reads the names while the window is idle, a table at a time, and keeps them from one search to the next."""

    def __init__(self, desk: Desk, parent: QWidget) -> None:
        super().__init__(parent)
        self._desk = desk
        self._parent = parent
        self._finder = Finder()
        self.reading = QTimer(self, interval=_BETWEEN_READS_MS)
        self.reading.timeout.connect(self._read_ahead)
        self.reading.start()
        self._after_a_step = QTimer(self, singleShot=True, interval=_AFTER_A_STEP_MS)
        desk.changed.connect(self._hold_off)
        desk.changed.connect(self._finder.forget)

    def _hold_off(self) -> None:
        self._after_a_step.start()

    def _read_ahead(self) -> None:
        if is_busy() or self._after_a_step.isActive() or QGuiApplication.mouseButtons() != Qt.MouseButton.NoButton:
            return
        self.reading.stop()
        with suppress(Refusal), self._desk.campaign.read() as view:  # a search would report it
            if self._finder.read_ahead(view):
                self.reading.start()

    def open(self) -> None:
        SearchDialog(self._desk, self._finder, self._parent).open()
