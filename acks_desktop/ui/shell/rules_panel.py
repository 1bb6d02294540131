"""Rules beside the work: the one that was asked for, and those that are pinned."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QDialog, QDockWidget, QMainWindow, QTabWidget, QWidget

from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.reference.consulting.queries import Bookmark, pins
from acks_desktop.campaign.reference.library import TABLES
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.panels.reader import Reader
from acks_desktop.ui.widgets.basics import GAP, STRETCH, button, column, holding, label, row

WIDTH = 324
_UNASKED = "Click the name of a rule in a warning or a Why panel, or ask a question with Ctrl+K."
_UNPINNED = "Nothing is pinned. Click Pin on any rule or table to keep it here, beside every screen."


class RulesPanel(QTabWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._trail: list[Bookmark] = []
        self._reads = desk.reads()
        self.reading = Reader(desk, "Rule", is_narrow=True, empty=_UNASKED)
        self.pinned = Reader(desk, "Pinned", is_narrow=True, empty=_UNPINNED)
        self._back = button("", self._go_back, "arrow-left", "quiet", "The rule before")
        for title, reader in (("Rule", self.reading), ("Pinned", self.pinned)):
            self.addTab(reader, title)
            reader.followed.connect(self.turn_to)
        self.setCornerWidget(holding(row(self._back)))
        self.setMinimumWidth(WIDTH - 10 * GAP)
        desk.changed.connect(self.catch_up)

    def catch_up(self) -> None:
        if self._reads.is_stale:
            with self._desk.campaign.read() as view:
                self._reads.catch_up(view, self._refresh)

    def _refresh(self, view: View) -> None:
        self.reading.show_marks(view, self._trail[-1:])
        self.pinned.show_marks(view, list(pins(view)))
        self._back.setEnabled(len(self._trail) > 1)

    def turn_to(self, mark: Bookmark | None) -> None:
        """With no bookmark, to what is pinned."""
        if mark and [mark] != self._trail[-1:]:
            self._trail.append(mark)
            self._reads.is_stale = True
        self.catch_up()
        self.setCurrentWidget(self.reading if mark else self.pinned)

    def roll_on(self, name: str) -> None:
        self.turn_to(Bookmark(name, TABLES))
        self.reading.roll_on(name, TABLES)

    def _go_back(self) -> None:
        self._trail.pop()
        self.turn_to(self._trail.pop())


class RulesDock(QDockWidget):
    """It stands at the right, and the judge can drag it anywhere."""

    def __init__(self, desk: Desk, workspace: QWidget) -> None:
        window = workspace.window()
        assert isinstance(window, QMainWindow)
        super().__init__("Rules", window)
        self.setObjectName("rules")
        self.setAllowedAreas(Qt.DockWidgetArea.LeftDockWidgetArea | Qt.DockWidgetArea.RightDockWidgetArea)
        self.panel = RulesPanel(desk)
        self.setWidget(holding(column(self.panel, margin=GAP), "rulesBody"))
        self.setTitleBarWidget(self._title_bar())
        self.hide()
        window.addDockWidget(Qt.DockWidgetArea.RightDockWidgetArea, self)
        window.resizeDocks([self], [WIDTH], Qt.Orientation.Horizontal)

    def _title_bar(self) -> QWidget:
        """Qt's own has buttons that follow neither theme."""
        float_it = button("", lambda: self.setFloating(not self.isFloating()), "dock-window", "quiet", "Float or dock")
        close = button("", self.close, "close", "quiet", "Close the rules")
        bar = row(label("Rules", "strong"), STRETCH, float_it, close, gap=0)
        bar.setContentsMargins(2 * GAP, 4, GAP, 0)
        return holding(bar, "rulesTitle")


def _stand_beside(floating: QWidget, other: QWidget) -> None:
    """To its right, as far as the display allows."""
    frame = other.frameGeometry()
    room = other.screen().availableGeometry()
    floating.resize(WIDTH + 40, min(max(frame.height() - 120, 480), room.height()))
    floating.move(max(room.left(), min(frame.right(), room.right() - floating.width())), frame.top() + 80)


def panel_beside_dialog(desk: Desk) -> RulesPanel | None:
    """A dialog keeps the main window from answering, so it has a panel of its own."""
    dialog = QApplication.activeModalWidget()
    if dialog is None:
        return None
    if not (panel := dialog.findChild(RulesPanel)):
        window = QDialog(dialog)
        window.setWindowTitle("Rules")
        window.setLayout(column(panel := RulesPanel(desk), margin=GAP))
        _stand_beside(window, dialog)
    panel.window().show()
    return panel
