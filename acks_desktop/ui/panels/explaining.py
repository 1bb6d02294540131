"""Cards and tables of numbers, and the panel that says why a number is what it is."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from PySide6.QtCore import QEvent, QObject, Qt, QTimer, Signal
from PySide6.QtGui import QFocusEvent, QShowEvent
from PySide6.QtWidgets import QApplication, QFrame, QStackedWidget, QWidget

from acks_desktop.campaign.base.links import Link
from acks_desktop.campaign.base.naming import name_of
from acks_desktop.campaign.records.overrides.actions import can_override, clear_override, set_override
from acks_desktop.core.explain import Line, Unit
from acks_desktop.core.money import GP, gp
from acks_desktop.core.numbers import figure
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.widgets.basics import (
    GAP,
    STRETCH,
    Part,
    Pressable,
    button,
    column,
    label,
    prose,
    refill,
    row,
    rule_link,
    scrolled,
    tip,
    yielding,
)
from acks_desktop.ui.widgets.fields import Typed, money_field, whole_field
from acks_desktop.ui.widgets.forms import ask
from acks_desktop.ui.widgets.models import Column, Layout
from acks_desktop.ui.widgets.tables import Table

_MOST_PARTS = 40


def marked(line: Line) -> str:
    """The value, starred if the judge has overridden it."""
    return line.text + (" *" if line.is_overridden else "")


def _rounded(line: Line) -> Line:
    """A great sum loses its coppers, and then its last six digits, so that it fits a card."""
    gold = abs(line.value) // GP
    if line.unit is not Unit.MONEY or line.word or gold < 100_000:
        return line
    return replace(line, word=gp(round(line.value, -2)) if gold < 10**7 else f"{figure(line.value / GP / 1e6, 1)}M gp")


class Card(Pressable):
    """A headline figure."""

    filled = Signal()

    def __init__(self) -> None:
        super().__init__("card")
        self.line: Line | None = None
        self.caption, self.figure, self.note = (yielding(label("", role)) for role in ("caption", "figure", "caption"))
        self.setLayout(column(self.caption, self.figure, self.note, margin=GAP, gap=0))

    def show_line(self, line: Line, note: str = "", figure: str = "", caption: str = "") -> None:
        self.line = line
        self.caption.setText(caption or line.label)
        self.figure.setText(figure or marked(_rounded(line)))
        self.note.setText(note if figure or line.by_the_book is None else f"book: {line.unit.show(line.by_the_book)}")
        self.note.setVisible(bool(self.note.text()) or bool(self.property("roomy")))
        self.setToolTip(tip(f"{line.label}: {line.text}\n{line.account()}".strip()))
        self.setAccessibleName(f"{self.caption.text()}: {self.figure.text()}")
        self.filled.emit()

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        if event.reason() in (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason):
            self.pressed.emit()


class WhyPanel(QFrame):
    """It follows its number through changes, by asking the card or table that showed it.

    Only what can be seen is kept up to date, so it explains nothing while that card or table is hidden.
    With nothing to explain it takes no room.
    """

    def __init__(self, desk: Desk, width: int = 232) -> None:
        super().__init__()
        self.setObjectName("panel")
        self.setFixedWidth(width)
        self._desk = desk
        self._source: Callable[[], Line | None] = lambda: None
        self._home: QWidget = self
        self._owner: Link | None = None
        self._shown: object = None
        self._soon = QTimer(self, singleShot=True)  # by when the screen has finished changing
        self._soon.timeout.connect(self._catch_up)
        self._opening = QTimer(self, singleShot=True, interval=QApplication.doubleClickInterval())
        self._opening.timeout.connect(self.show)
        self._overridable: Callable[[], bool] = lambda: False
        self._body = column(margin=12, gap=6)
        self.setLayout(column(scrolled(self._body)))
        self.refresh(None)

    def cards(self, number: int, *, notes: bool = True) -> list[Card]:
        made = [Card() for _ in range(number)]
        for card in made:
            card.setProperty("roomy", notes)
            card.pressed.connect(lambda card=card: self.follow(card, lambda: card.line))
            card.filled.connect(self._soon.start)
        return made

    def lines_table(
        self,
        name: str,
        *extra: Column[Line],
        bold: Sequence[str] = (),
        value_width: int = 64,
        overridable: Callable[[], bool] = lambda: True,
    ) -> Table[Line]:
        columns: list[Column[Line]] = [
            Column(name, lambda line: line.label, width=150 if extra else 0),
            Column("", marked, width=value_width, right=True, ink=lambda line: "accent" if line.is_overridden else ""),
            *extra,
        ]
        layout = Layout(
            columns,
            lambda line: line.key or line.label,
            hint=Line.account,
            is_bold=lambda line: line.key in bold,
        )
        table = Table(name, layout, sortable=False)
        self.watch(table, table.current, overridable)
        return table

    def watch(
        self, table: Table[Any], source: Callable[[], Line | None], overridable: Callable[[], bool] = lambda: True
    ) -> None:
        table.picked.connect(lambda _: self.follow(table, source, overridable))
        table.clicked.connect(lambda _: self.follow(table, source, overridable))
        table.settled.connect(self._soon.start)

    def follow(
        self, home: QWidget, source: Callable[[], Line | None], overridable: Callable[[], bool] = lambda: True
    ) -> None:
        """`home` is the widget that shows the number."""
        self._home.removeEventFilter(self)
        home.installEventFilter(self)
        self._home = home
        self._source = source
        self._overridable = overridable
        self.refresh(self._owner)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Show, QEvent.Type.Hide):
            self._soon.start()
        return False

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._soon.start()

    def _catch_up(self) -> None:
        if (around := self.parentWidget()) and around.isVisible():
            self._show()

    def _line(self) -> Line | None:
        """Whether the screen as a whole is showing makes no difference."""
        around: QWidget | None = self
        while around and not around.isAncestorOf(self._home):
            around = around.parentWidget()
        return self._source() if around and self._home.isVisibleTo(around) else None

    def refresh(self, owner: Link | None) -> None:
        """`owner` is whose numbers are showing, if they can be overridden."""
        self._owner = owner
        self._show()

    def _show(self) -> None:
        line = self._line()
        shown = (line, self._owner, line and line.all_marks, line is not None and self._overridable())
        if shown == self._shown:
            return
        self._shown = shown
        if not isinstance(self.parentWidget(), QStackedWidget):  # as a tab, it is the tabs that show it
            self._take_room(line is not None)
        if line is None:
            refill(self._body, prose("Click a figure to see how it was worked out.", "muted"), STRETCH)
            return
        parts: list[Part] = [prose(f"Why {line.text}?", "heading"), prose(line.label, "strong")]
        if line.why:
            parts.append(prose(line.why))
        parts += [_part(part) for part in line.parts[:_MOST_PARTS]]
        if len(line.parts) > _MOST_PARTS:
            rest = line.parts[_MOST_PARTS:]
            parts.append(_part(Line(f"{len(rest):,} more", sum(part.value for part in rest), rest[0].unit)))
        if line.by_the_book is not None:
            parts.append(
                prose(f"* Overridden: {line.reason}. The book gives {line.unit.show(line.by_the_book)}.", "notice")
            )
        parts += [prose(f"House rule. {each}", "notice") for each in line.house_rules]
        if line.rule:
            has_articles = self._desk.campaign.system == "acks"
            parts.append(rule_link(line.rule) if has_articles else prose(f"Rule: {line.rule}", "muted"))
        refill(self._body, *parts, *self._override_buttons(line), STRETCH)

    def _take_room(self, is_needed: bool) -> None:
        if not is_needed:
            self._opening.stop()
            self.hide()
        elif isinstance(self._home, Table) and self._home.underMouse():
            self._opening.start()  # or the columns would move between the two clicks of a double click
        else:
            self.show()

    def _override_buttons(self, line: Line) -> list[QWidget]:
        owner = self._owner
        if not (owner and self._overridable() and can_override(owner.subject, line.key)):
            return []

        def clear() -> None:
            self._desk.act(f"Restore {line.label.lower()}", lambda tx: clear_override(tx, owner, line.key))

        restore = [button("Go by the book", clear, "restore")] if line.is_overridden else []
        return [button("Override…", lambda: self._ask_override(owner, line), "gavel"), *restore]

    def _ask_override(self, owner: Link, line: Line) -> None:
        is_money = line.unit is Unit.MONEY
        with self._desk.read() as view:
            whose = name_of(view, owner.subject, owner.id)
        title = f"{whose}: override {line.label.lower()}"
        ask(
            self,
            title,
            "Override",
            [
                money_field("value", "Amount a month") if is_money else whole_field("value", "Value"),
                Typed("reason", "Reason"),
            ],
            lambda given: self._desk.act(
                title,
                lambda tx: set_override(
                    tx, owner, line.key, abs(given["value"]) if is_money else given["value"], given["reason"]
                ),
            ),
            {"value": abs(line.value) if is_money else line.value, "reason": line.reason},
            intro="Your value stands until you go back to the book's.",
        )


def _part(line: Line) -> Part:
    value = label(line.text, "strong")
    value.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignTop)
    figure_row = row((prose(line.label), 1), value)
    if line.why:
        return column(figure_row, prose(line.why, "caption"), gap=0)
    return column(figure_row, gap=0)
