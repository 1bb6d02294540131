"""An open campaign: the rail of screens, between the clock and the dice."""

from collections.abc import Iterator
from functools import partial
from importlib import import_module
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QResizeEvent
from PySide6.QtWidgets import QButtonGroup, QLabel, QPushButton, QStackedWidget, QWidget

from acks_desktop import APP_NAME
from acks_desktop.campaign.base.door import Campaign
from acks_desktop.campaign.base.links import Link, Subject, stored_link
from acks_desktop.campaign.base.tx import Outcome
from acks_desktop.campaign.records.journal.subjects import name_of
from acks_desktop.ui.commands import Commands
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.icons import icon
from acks_desktop.ui.importing import Slice, imports
from acks_desktop.ui.loading import Loader
from acks_desktop.ui.panels.screen import Screen
from acks_desktop.ui.preferences import recall, remember
from acks_desktop.ui.screens import RAILS, RailItem, job_of, screen_for
from acks_desktop.ui.shell.clock_bar import ClockBar
from acks_desktop.ui.shell.dice_bar import DiceBar
from acks_desktop.ui.shell.files import Files
from acks_desktop.ui.shell.focus import FocusKeeper
from acks_desktop.ui.shell.rescue import Banner
from acks_desktop.ui.shell.stage import Stage
from acks_desktop.ui.shell.toast import Toast
from acks_desktop.ui.shell.trail import Trail
from acks_desktop.ui.widgets.basics import GAP, STRETCH, button, column, command, holding, label, prose, row
from acks_desktop.ui.widgets.citing import RuleRequests
from acks_desktop.ui.widgets.forms import Form
from acks_desktop.ui.widgets.unsaved import Unsaved

if TYPE_CHECKING:
    from acks_desktop.campaign.reference.consulting.queries import Bookmark
    from acks_desktop.ui.shell.rules_panel import RulesDock, RulesPanel
    from acks_desktop.ui.shell.search import Search

_RAIL_WIDTH = 136
_ICONS_WIDTH = 50  # of the rail, when it has no room for words
_ROOM_FOR_ALL = 1540  # the width of the rail, the widest screen and the panel of rules
_SETTLED_MS = 3000  # with no step, after which the search begins to read names


def _pdfs_in(event: QDropEvent) -> list[Path]:
    paths = (Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile())
    return [path for path in paths if path.suffix.lower() == ".pdf"]


class Workspace(QWidget):
    def __init__(self, campaign: Campaign, window: QWidget, files: Files, unsaved: Unsaved, loader: Loader) -> None:
        super().__init__(window)
        self.desk = desk = Desk(campaign, self, loader)
        self.commands = Commands(desk, self)
        self._search: Search | None = None
        self._rules: RulesDock | None = None
        self.trail = Trail(self._show, self)
        self.clock = ClockBar(desk, self.trail, self.search)
        self.dice = DiceBar(desk, unsaved)
        self.banner = Banner(desk, files, unsaved)
        self._screens: dict[Subject, Screen] = {}
        self._book = desk.book
        self._awaited: Link | None = None  # asked for before its screen was loaded
        self._opening = Screen(desk)
        self._opening.setLayout(column(label("Opening…", "muted"), STRETCH, margin=3 * GAP))
        self._stack = QStackedWidget()
        self._stack.addWidget(self._opening)
        self._stage = Stage(self._stack)
        self._title = prose("", "heading")
        self._buttons = {
            entry.subject: self._rail_button(entry.subject, entry.title, entry.symbol)
            for entry in RAILS[campaign.system]
        }
        self._group = QButtonGroup(self)
        for each in self._buttons.values():
            self._group.addButton(each)
        self._rail = holding(column(row(self._title, margin=GAP), *self._doors(), STRETCH, margin=GAP, gap=1), "rail")
        self._rail.setFixedWidth(_RAIL_WIDTH)
        self.setLayout(row(self._rail, column(self.clock, (self._stage, 1), self.banner, self.dice, gap=0), gap=0))
        self._focus = FocusKeeper(self._stack)
        self.toast = Toast(self._stage)
        self.setAcceptDrops(True)
        desk.changed.connect(self._changed)
        desk.stepped.connect(self._stepped)
        desk.went.connect(self._go)
        desk.consulted.connect(self.consult)
        RuleRequests(self).made.connect(self._open_rule)
        self._settling = QTimer(self, interval=_SETTLED_MS)
        self._settling.timeout.connect(self._settle)
        self._settling.start()
        desk.changed.connect(self._put_off_settling)
        self.banner.refresh()
        self._show_title()
        left_at = stored_link(recall("screen", "")) if recall("screen_of") == str(campaign.path.resolve()) else None
        self.turn_to(left_at.subject if left_at else Subject.TODAY)
        if campaign.upgrade_notice:
            self.toast.say([campaign.upgrade_notice])
        elif campaign.read_only:
            self.toast.say([f"{campaign.path.name} is read-only. You can look, but nothing can be changed."])

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(bool(_pdfs_in(event)))

    def dropEvent(self, event: QDropEvent) -> None:
        """The program that they came from waits until this returns, so they are read afterwards."""
        if paths := _pdfs_in(event):
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()
            QTimer.singleShot(0, self, command(partial(self.commands.import_orders, paths)))

    def _doors(self) -> Iterator[QWidget]:
        """The second game has too few screens to need headings."""
        system = self.desk.campaign.system
        for job, entries in groupby(RAILS[system], job_of):
            if job and system == "acks":
                yield label(job, "job")
            yield from (self._buttons[entry.subject] for entry in entries)

    def _rail_button(self, subject: Subject, title: str, symbol: str) -> QPushButton:
        def go() -> None:
            """A click takes the keyboard to the screen, but the arrow keys stay on the rail."""
            if made.hasFocus():
                self.turn_to(subject)
            else:
                self.enter(subject)

        made = button(f" {title}", go)
        made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        made.setAccessibleName(title)
        made.setIcon(icon(symbol, "rail_ink"))
        made.setIconSize(QSize(18, 18))
        made.setCheckable(True)
        return made

    @property
    def current(self) -> Screen:
        screen = self._stack.currentWidget()
        assert isinstance(screen, Screen)
        return screen

    @property
    def manual_page(self) -> str:
        return screen_for(self._subject, self.desk.campaign.system).manual_page

    def here(self) -> Link:
        return self._awaited or self.current.here() or Link(self._subject)

    def gather_typing(self) -> None:
        for form in self.findChildren(Form):
            form.hand_over()

    def ready_search(self) -> "Search":
        from acks_desktop.ui.shell.search import Search

        self._search = self._search or Search(self.desk, self)
        return self._search

    def search(self) -> None:
        self.ready_search().open()

    def _rules_panel(self) -> "RulesPanel":
        from acks_desktop.ui.shell.rules_panel import RulesDock, panel_beside_dialog

        if panel := panel_beside_dialog(self.desk):
            return panel
        if self._rules is None:
            self._rules = RulesDock(self.desk, self)
            self._rules.visibilityChanged.connect(self._make_room)
            self._rules.topLevelChanged.connect(self._make_room)
        self._make_room(is_coming=True)
        self._rules.show()
        self._rules.raise_()
        return self._rules.panel

    def _make_room(self, *_: object, is_coming: bool = False) -> None:
        """For the docked panel of rules. In a narrow window the rail keeps only its icons."""
        assert self._rules
        is_beside = (is_coming or not self._rules.isHidden()) and not self._rules.isFloating()
        is_cramped = is_beside and self.window().width() < _ROOM_FOR_ALL
        self._stage.give_way(is_beside)
        self._rail.setFixedWidth(_ICONS_WIDTH if is_cramped else _RAIL_WIDTH)
        for words in self._rail.findChildren(QLabel):
            words.setVisible(not is_cramped)
        for each in self._buttons.values():
            each.setText("" if is_cramped else f" {each.accessibleName()}")
            each.setToolTip(each.accessibleName() if is_cramped else "")
        for layout in (self._rail.layout(), self.layout()):  # or the window would grow to its old least width
            assert layout
            layout.activate()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self._rules:
            self._make_room()

    def consult(self, mark: "Bookmark | None" = None) -> None:
        """Show a page beside the screen, or else those that are pinned."""
        self._rules_panel().turn_to(mark)

    def toggle_rules(self) -> None:
        if self._rules and self._rules.isVisible():
            self._rules.hide()
        else:
            self.consult()

    def _reopen_rules(self) -> None:
        if self._rules is None and recall("rules_beside") == str(self.desk.campaign.path.resolve()):
            self.consult()

    def _open_rule(self, name: str) -> None:
        from acks_desktop.campaign.reference.consulting.queries import Bookmark

        if self.desk.campaign.system == "acks":
            self.consult(Bookmark(name))

    def _go(self, link: Link) -> None:
        """A note's link to a table rolls it, and leaves the screen as it is."""
        if link.subject != Subject.TABLE_ROLL:
            self.trail.visit(link)
            return
        with self.desk.read() as view:
            name = name_of(view, link)
        if name:
            self._rules_panel().roll_on(name)

    def turn_to(self, subject: Subject) -> None:
        self.trail.visit(Link(screen_for(subject, self.desk.campaign.system).subject))

    def enter(self, subject: Subject) -> None:
        """The keyboard goes to the screen too."""
        self.turn_to(subject)
        self._focus.enter_soon()

    def _show(self, link: Link) -> None:
        entry = screen_for(link.subject, self.desk.campaign.system)
        self._buttons[entry.subject].setChecked(True)
        self._subject = entry.subject
        self._awaited = None
        if self.desk.loader.is_loading and entry.subject not in (Subject.TODAY, *self._screens):
            self.desk.loader.hurry(self._opening_in_slices(entry))
            self._awaited = link
            self._stack.setCurrentWidget(self._opening)
            return
        self._build(entry)
        self._stack.setCurrentWidget(self._screens[entry.subject])
        self.current.catch_up()
        self.current.reveal(link)
        if here := self.current.here():
            self.trail.amend(here)
        self._focus.keep_soon()

    def _build(self, entry: RailItem) -> None:
        if entry.subject not in self._screens:
            self._screens[entry.subject] = made = import_module(entry.module).create(self.desk)
            made.moved.connect(self.trail.amend)
            self._stack.addWidget(made)

    def _opening_in_slices(self, entry: RailItem) -> Iterator[Slice]:
        yield from imports(entry.module)
        if first_uses := getattr(import_module(entry.module), "first_uses", None):
            yield from first_uses(self.desk.book)
        yield partial(self._build, entry)
        yield partial(self._fill_unseen, entry)
        if self._awaited and screen_for(self._awaited.subject, self.desk.campaign.system) == entry:
            yield partial(self._show, self._awaited)

    def _fill_unseen(self, entry: RailItem) -> None:
        """So that reading and painting it are two pauses, and not one long one."""
        if screen := self._screens.get(entry.subject):
            screen.catch_up()
            self.current.catch_up()

    def _put_off_settling(self) -> None:
        if self._settling.isActive():
            self._settling.start()

    def _settle(self) -> None:
        if not self.desk.loader.is_loading:
            self._settling.stop()
            self.ready_search()
            self._reopen_rules()

    def _changed(self) -> None:
        if self.desk.book is not self._book:
            self._book = self.desk.book
            self._rebuild()
        self.current.catch_up()
        self._show_title()
        self._focus.keep_soon()

    def _rebuild(self) -> None:
        """Screens are laid out from the rules, so other rules need new screens."""
        here = self.here()
        for subject, screen in list(self._screens.items()):
            if not screen.outlives_rules:
                del self._screens[subject]
                self._stack.removeWidget(screen)
                screen.deleteLater()
        if self._subject not in self._screens:
            self._show(here)

    def _stepped(self, outcome: Outcome) -> None:
        self.toast.say(outcome.remarks)

    def _show_title(self) -> None:
        campaign = self.desk.campaign
        with campaign.read() as view:
            title = view.settings.title or campaign.path.stem
        self._title.setText(title[:60])
        self.window().setWindowTitle(
            f"{title}{' (read-only)' if campaign.read_only else ''} — {APP_NAME}".replace("[*]", "[ *]")
        )

    def put_away(self) -> None:
        remember("screen", str(self._subject))
        remember("screen_of", str(self.desk.campaign.path.resolve()))
        self.desk.loader.forget_hurries()
        self._settling.stop()
        if self._search:
            self._search.reading.stop()
        if self._rules:
            remember("rules_beside", str(self.desk.campaign.path.resolve()) if self._rules.isVisible() else "")
            self._rules.hide()
            self._rules.deleteLater()
        self.desk.close()
