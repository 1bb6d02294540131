"""A tab that is a list, beside whatever is shown of its current row."""

from collections.abc import Callable, Sequence
from typing import Any, Generic

from PySide6.QtWidgets import QPushButton, QStackedLayout, QWidget

from acks_desktop.campaign.base.view import View
from acks_desktop.store.tables.maps import HexMap
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.panels.screen import R
from acks_desktop.ui.panels.working import Acting
from acks_desktop.ui.widgets.basics import GAP, Part, button, finish_editing, holding, row
from acks_desktop.ui.widgets.choices import domain_choice, living_choice
from acks_desktop.ui.widgets.fields import Choice, Field, Typed
from acks_desktop.ui.widgets.forms import Form, ask
from acks_desktop.ui.widgets.tables import Table


class ListPage(Acting, Generic[R]):
    """A list, and whatever is shown of its current row."""

    def __init__(self, desk: Desk, table: Table[R]) -> None:
        super().__init__(desk)
        self.table = table
        self.current_id = 0
        self.character_id: int | None = None  # whom its dialogs offer first
        self._pages = QStackedLayout(self)
        self._needing_a_row: list[QPushButton] = []
        table.picked.connect(self._picked)

    def arrange(self, *parts: Part, empty: QWidget | None = None) -> None:
        body = row(*parts, gap=2 * GAP)
        body.setContentsMargins(GAP, GAP, GAP, GAP)
        self._pages.addWidget(holding(body))
        if empty:
            self._pages.addWidget(empty)

    def row_button(
        self, text: str, clicked: Callable[[], object], symbol: str = "", role: str = "", hint: str = ""
    ) -> QPushButton:
        self._needing_a_row.append(button(text, clicked, symbol, role, hint))
        return self._needing_a_row[-1]

    def load_rows(self, view: View) -> Sequence[R]:
        return ()

    def show_detail(self, view: View, current: R | None) -> None:
        """Fill whatever stands beside the list."""

    def is_empty(self, view: View) -> bool:
        return not self.table.rows.rows

    def show_subject(self, view: View, wanted: int | None) -> None:
        """`wanted` is a row that a link asks for."""
        rows = self.load_rows(view)
        self.table.show_rows(rows)
        ids = [each.id for each in rows]
        self.current_id = next((each for each in (wanted, self.current_id, *ids[:1]) if each and each in ids), 0)
        if (current := self.table.current()) is None or current.id != self.current_id:
            self.table.select(self.current_id, reveal=bool(wanted))
        for each in self._needing_a_row:
            each.setEnabled(bool(rows))
        self._pages.setCurrentIndex(int(self.is_empty(view) and self._pages.count() > 1))
        self.show_detail(view, self.current)

    @property
    def current(self) -> R | None:
        return next((each for each in self.table.rows.rows if each.id == self.current_id), None)

    def again(self, wanted: int | None = None) -> None:
        with self.desk.read() as view:
            self.show_subject(view, wanted)

    def _picked(self, picked: R | None) -> None:
        if picked is not None and picked.id != self.current_id:
            finish_editing()
            self.current_id = picked.id
            with self.desk.read() as view:
                self.show_detail(view, self.current)

    def ask_to_add(
        self,
        title: str,
        verb: str,
        fields: Sequence[Field],
        action: Callable[..., int],
        values: dict[str, Any] | None = None,
        intro: str = "",
    ) -> Form:
        """What the action makes becomes the current row."""
        return ask(
            self, title, verb, fields, lambda given: self.again(self.do(title, action, **given)), values, intro=intro
        )

    def editing(
        self, fields: Sequence[Field], across: int, edit: Callable[..., object], row_id: Callable[[], int] | None = None
    ) -> Form:
        """A form whose fields change the current row in place."""
        return Form(
            fields,
            across,
            self.editor(edit, lambda: (row_id() if row_id else self.current_id, self.table.accessibleName())),
        )

    def people(self, key: str = "character_id", title: str = "Character", nobody: str = "") -> Choice:
        with self.desk.read() as view:
            return living_choice(view, key, title, nobody)

    def domains(self, nobody: str) -> Choice:
        with self.desk.read() as view:
            return domain_choice(view, none=nobody)

    def place_fields(self) -> list[Field]:
        with self.desk.read() as view:
            maps = {each.id: each.name for each in view.all(HexMap)}
        return [Choice("map_id", "Map", maps), Typed("hex", "Hex", placeholder="On no map")] if maps else []
