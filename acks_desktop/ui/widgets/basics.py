"""Labels, buttons and layouts. Text given to any of these is shown as it is, never as markup."""

import builtins
import html
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import (
    QApplication,
    QBoxLayout,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QMenu,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

from acks_desktop.core.errors import Refusal
from acks_desktop.ui.icons import icon
from acks_desktop.ui.widgets.citing import Citing

# PySide reads the source of every module imported after it, for features that are not used here.
builtins.__import__ = getattr(builtins, "__orig_import__", builtins.__import__)

GAP = 8
STRETCH = None
Entries = dict[str, Callable[[], object]]  # of a menu
LIST_KEYS = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)  # that a field passes to its list
ARROW_STEPS = {Qt.Key.Key_Left: (-1, 0), Qt.Key.Key_Right: (1, 0), Qt.Key.Key_Up: (0, -1), Qt.Key.Key_Down: (0, 1)}
Part = QWidget | QLayout | tuple[QWidget | QLayout, int] | int | None  # an integer is a space; a tuple has a stretch


def label(text: str = "", role: str = "", *, wrap: bool = False) -> QLabel:
    widget = Citing() if wrap else QLabel()
    widget.setTextFormat(Qt.TextFormat.PlainText)
    widget.setText(text)
    widget.setProperty("role", role)
    widget.setWordWrap(wrap)
    return widget


def yielding(widget: QLabel) -> QLabel:
    """A label of a user's text, which must not widen the window however long it is."""
    policy = widget.sizePolicy()
    policy.setHorizontalPolicy(QSizePolicy.Policy.Ignored)
    widget.setSizePolicy(policy)
    return widget


def prose(text: str = "", role: str = "") -> QLabel:
    """Sentences, wrapped to whatever width there is."""
    return yielding(label(text, role, wrap=True))


def rule_link(name: str, before: str = "Rule: ") -> QLabel:
    """A click opens the rule beside the screen."""
    widget = prose("", "muted")
    assert isinstance(widget, Citing)
    widget.cite(before, name)
    return widget


def tip(text: str) -> str:
    """A tooltip is always read as markup if it looks like it."""
    return f"<p style='white-space: pre-wrap'>{html.escape(text)}</p>" if text else ""


def literal(text: str) -> str:
    """For a button, menu or tab, where an ampersand marks a shortcut."""
    return text.replace("&", "&&")


def finish_editing() -> None:
    """Save what is typed in the focused field or cell, as leaving it would."""
    if focused := QApplication.focusWidget():
        focused.clearFocus()
        while not focused.isVisible() and (parent := focused.parentWidget()):  # a cell's editor has closed
            focused = parent
        focused.setFocus()


def command(chosen: Callable[[], object]) -> Callable[[], None]:
    """The slot of any button, menu entry or shortcut. These take no focus, so it first saves what is being typed."""

    def run() -> None:
        finish_editing()
        chosen()

    return run


@contextmanager
def in_a_handler() -> Iterator[None]:
    """A refusal is shown as any other is. PySide writes to the terminal about whatever leaves an event handler."""
    try:
        yield
    except Refusal as refusal:
        sys.excepthook(type(refusal), refusal, refusal.__traceback__)


def button(text: str, clicked: Callable[[], object], symbol: str = "", role: str = "", hint: str = "") -> QPushButton:
    widget = QPushButton(literal(text))
    widget.setProperty("role", role)
    widget.setAutoDefault(False)
    widget.setAccessibleName(text or hint)
    widget.setToolTip(tip(hint))
    if symbol:
        widget.setIcon(icon(symbol, "on_accent" if role == "primary" else "accent" if role == "link" else "ink"))
    if role == "link":
        widget.setCursor(Qt.CursorShape.PointingHandCursor)
    widget.clicked.connect(command(clicked))
    return widget


class Pressable(QFrame):
    """A frame that acts as a button."""

    pressed = Signal()

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setObjectName(name)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self.rect().contains(event.position().toPoint()):
            self.pressed.emit()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        event.accept()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Space, Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.pressed.emit()
        else:
            super().keyPressEvent(event)


def menu_button(text: str, entries: Mapping[str, Callable[[], object]], symbol: str = "") -> QPushButton:
    widget = button(text, lambda: None, symbol)
    widget.setProperty("menu", True)
    widget.setMenu(QMenu(widget))
    set_entries(widget, entries)
    return widget


def set_entries(widget: QPushButton, entries: Mapping[str, Callable[[], object]]) -> None:
    """Refill a menu button. One of its old entries may be what is running, so they are deleted later."""
    menu = widget.menu()
    for action in menu.actions():
        menu.removeAction(action)
        action.setVisible(False)
        action.deleteLater()
    for name, chosen in entries.items():
        menu.addAction(literal(name)).triggered.connect(command(chosen))
    widget.setEnabled(bool(entries))


def retitle(widget: QPushButton, text: str) -> None:
    widget.setText(literal(text))
    widget.setAccessibleName(text)


def _fill(layout: QBoxLayout, parts: tuple[Part, ...], margin: int, gap: int) -> None:
    layout.setContentsMargins(margin, margin, margin, margin)
    layout.setSpacing(gap)
    for part in parts:
        item, stretch = part if isinstance(part, tuple) else (part, 0)
        if item is None:
            layout.addStretch(1)
        elif isinstance(item, int):
            layout.addSpacing(item)
        elif isinstance(item, QLayout):
            layout.addLayout(item, stretch)
        else:
            layout.addWidget(item, stretch)


def row(*parts: Part, margin: int = 0, gap: int = GAP) -> QHBoxLayout:
    layout = QHBoxLayout()
    _fill(layout, parts, margin, gap)
    return layout


def column(*parts: Part, margin: int = 0, gap: int = GAP) -> QVBoxLayout:
    layout = QVBoxLayout()
    _fill(layout, parts, margin, gap)
    return layout


def holding(layout: QLayout, name: str = "") -> QFrame:
    """A widget round a layout. The name `panel` gives it a surface and a border."""
    frame = QFrame()
    frame.setObjectName(name)
    frame.setLayout(layout)
    return frame


def fixed(layout: QLayout, width: int, name: str = "") -> QFrame:
    frame = holding(layout, name)
    frame.setFixedWidth(width)
    return frame


def scrolled_page(*parts: Part) -> QVBoxLayout:
    """The layout of a tab whose parts stand at its top, and scroll if they must."""
    page = column(*parts, STRETCH)
    page.setContentsMargins(0, 0, 4, 0)
    return column(scrolled(page))


def scrolled(layout: QLayout) -> QScrollArea:
    area = QScrollArea()
    area.setWidgetResizable(True)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    area.setWidget(holding(layout, "scrolled"))
    area.viewport().setAutoFillBackground(False)
    return area


def refill(layout: QBoxLayout, *parts: Part) -> None:
    _empty(layout)
    _fill(layout, parts, layout.contentsMargins().left(), layout.spacing())


def _empty(layout: QLayout) -> None:
    while item := layout.takeAt(0):
        if widget := item.widget():
            widget.hide()
            widget.deleteLater()
        elif inner := item.layout():
            _empty(inner)
            inner.deleteLater()


def show_lines(widget: QLabel, lines: list[str], most: int = 4, between: str = "\n") -> None:
    """Fill a notice, or hide it if there is nothing to say."""
    more = [f"…and {len(lines) - most:,} more."] if len(lines) > most else []
    widget.setText(between.join(lines[:most] + more))
    widget.setToolTip(tip("\n".join(lines[:40])) if more else "")
    widget.setVisible(bool(lines))


def empty_page(symbol: str, title: str, purpose: str, *actions: QPushButton) -> QWidget:
    """What a screen shows before it has anything: what it is for, and the first thing to do."""
    picture = label()
    picture.setPixmap(icon(symbol, "muted").pixmap(56, 56))
    words = [picture, label(title, "title"), label(purpose, "muted", wrap=True)]
    for widget in words:
        widget.setAlignment(Qt.AlignmentFlag.AlignCenter)
    middle = holding(column(STRETCH, *words, GAP, row(STRETCH, *actions, STRETCH), STRETCH))
    middle.setFixedWidth(520)
    return holding(row(STRETCH, middle, STRETCH))
