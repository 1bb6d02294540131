"""A tab about one row of the campaign."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

from PySide6.QtGui import QShowEvent

from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.view import View
from acks_desktop.core.calendar import Calendar
from acks_desktop.core.errors import Refusal
from acks_desktop.core.explain import Line
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.panels.explaining import WhyPanel
from acks_desktop.ui.panels.working import Acting
from acks_desktop.ui.widgets.forms import Form
from acks_desktop.ui.widgets.models import Column, R
from acks_desktop.ui.widgets.tables import Table

S = TypeVar("S")


class SubjectPage(Acting, Generic[S]):
    subject: S
    calendar: Calendar

    def show_subject(self, view: View, subject: S) -> None:
        self.subject = subject
        self.calendar = view.calendar
        self.fill(view)

    def fill(self, view: View) -> None:
        """Show the subject as it now is."""

    def date(self, day: int) -> str:
        return self.calendar.show_briefly(day)

    def day_column(self, title: str, value: Callable[[R], int | None], width: int = 116) -> Column[R]:
        return Column(title, value, self.date, width)


class ExplainedPage(SubjectPage[S]):
    """One whose figures take over the panel beside it."""

    def __init__(self, desk: Desk, why: WhyPanel) -> None:
        super().__init__(desk)
        self.why = why
        self.book = desk.book
        self._is_new = True
        self._explained_table: Table[Any] | None = None
        self._explained: Callable[[], Line | None] = lambda: None

    def showEvent(self, event: QShowEvent) -> None:
        """The panel would otherwise go on explaining a figure of the last page."""
        super().showEvent(event)
        if not event.spontaneous():
            self.why.follow(self, self._explained)

    def show_subject(self, view: View, subject: S) -> None:
        super().show_subject(view, subject)
        table = self._explained_table
        if table is not None and table.current() is None and (first := next(table.rows.in_order(), None)) is not None:
            table.select(table.rows.layout.key(first), reveal=False)
        if self._is_new:
            self._is_new = False
            self.why.follow(self, self._explained)

    def explains(self, table: Table[R], line: Callable[[R], Line | None]) -> None:
        """The table always has a current row, if it has any, and the panel explains it."""
        self._explained_table = table
        self._explained = lambda: None if (current := table.current()) is None else line(current)
        self.why.watch(table, self._explained)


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
