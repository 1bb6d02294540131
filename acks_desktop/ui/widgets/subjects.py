"""A tab about one row of the campaign, and the columns that such tabs have most."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from acks_desktop.campaign.view import Tx, View
from acks_desktop.core.errors import Refusal
from acks_desktop.core.explain import Line
from acks_desktop.core.money import gold
from acks_desktop.core.numbers import figure
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.widgets.explaining import WhyPanel
from acks_desktop.ui.widgets.forms import Form
from acks_desktop.ui.widgets.models import Column, R
from acks_desktop.ui.widgets.tables import Table
from acks_desktop.ui.widgets.working import Acting

S = TypeVar("S")


def figure_column(title: str, value: Callable[[R], float | None], width: int = 56) -> Column[R]:
    return Column(title, value, figure, width, True)


def gold_column(title: str, value: Callable[[R], int | None], width: int = 88) -> Column[R]:
    return Column(f"{title}, gp", value, gold, width, True, lambda row: "bad" * ((value(row) or 0) < 0))


class SubjectPage(Acting, Generic[S]):
    subject: S

    def __init__(self, desk: Desk, why: WhyPanel) -> None:
        super().__init__(desk)
        self.why, self.book = why, desk.book
        self.show_day: Callable[[int], str] = str
        self._is_new = True
        self._guards: list[Callable[[], None]] = []
        self._explained: Callable[[], Line | None] = lambda: None

    def showEvent(self, event: QShowEvent) -> None:
        """The panel would otherwise go on explaining a figure of the last page."""
        super().showEvent(event)
        if not event.spontaneous():
            self.why.follow(self._explained)

    def show_subject(self, view: View, subject: S) -> None:
        self.subject, self.show_day = subject, view.calendar.show
        self.fill(view)
        for guard in self._guards:
            guard()
        if self._is_new:
            self._is_new = False
            self.why.follow(self._explained)

    def fill(self, view: View) -> None:
        """Show the subject as it now is."""

    def day_column(self, title: str, value: Callable[[R], int | None]) -> Column[R]:
        return Column(title, value, lambda day: self.show_day(day).replace(", year", ","), 116)

    def explains(self, table: Table[R], line: Callable[[R], Line | None]) -> None:
        """The table always has a current row, if it has any, and the panel explains it."""

        def choose_first() -> None:
            if table.current() is None and (first := next(table.rows.in_order(), None)) is not None:
                table.select(table.rows.layout.key(first), reveal=False)

        self._explained = lambda: None if (current := table.current()) is None else line(current)
        self.why.watch(table, self._explained)
        self._guards.insert(0, choose_first)

    def needs(self, table: Table[R], *widgets: QWidget, when: Callable[[R], object] = lambda _: True) -> None:
        """They are enabled only while the table's current row will do."""

        def guard() -> None:
            current = table.current()
            for widget in widgets:
                widget.setEnabled(current is not None and bool(when(current)))

        self.follows(table, guard)

    def follows(self, table: Table[R], update: Callable[[], None]) -> None:
        """It is called whenever the table's current row may have changed."""
        self._guards.append(update)
        table.picked.connect(update)

    @staticmethod
    def chosen(table: Table[R]) -> R:
        if (current := table.current()) is None:
            raise Refusal("Select a row first.")
        return current


def foretell(desk: Desk, form: Form, describe: Callable[[View, dict[str, Any]], str]) -> None:
    """Say under a form what its values would come to, as they are typed."""
    note = form.add_note()

    def update() -> None:
        try:
            with desk.read() as view:
                note.setText(describe(view, form.values()))
        except Refusal as refusal:
            note.setText(str(refusal))

    form.typing.connect(update)
    update()


def aloud(action: Callable[..., object]) -> Callable[..., None]:
    """The action, with the last line that it writes in the Journal shown as its warnings are: for a roll's result."""

    def act(tx: Tx, *arguments: Any, **keywords: Any) -> None:
        action(tx, *arguments, **keywords)
        tx.outcome.warnings[:0] = [f"{event.text}." for event in tx.outcome.events[-1:]]

    return act
