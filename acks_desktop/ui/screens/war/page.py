"""What the tabs of the War screen share."""

from collections.abc import Hashable
from typing import Any, TypeVar

from PySide6.QtWidgets import QLayout, QStackedLayout, QWidget

from acks_desktop.campaign.base.view import View
from acks_desktop.ui.panels.subjects import ExplainedPage
from acks_desktop.ui.widgets.basics import GAP, fixed, holding, row
from acks_desktop.ui.widgets.tables import Table

R = TypeVar("R")


class WarPage(ExplainedPage[None]):
    """`current_id` is the army, battle, siege or realm that it shows."""

    current_id = 0

    def turn_to(self, row_id: int) -> None:
        self.current_id = row_id
        with self.desk.read() as view:
            self.show_subject(view, None)


class ListedPage(WarPage):
    """A short list beside the detail of its current row."""

    listing: Table[Any]

    def arrange(self, listing: QLayout, detail: QLayout, empty: QWidget) -> None:
        self._stack = QStackedLayout(self)
        self._stack.addWidget(empty)
        self._stack.addWidget(holding(row(fixed(listing, 232), (detail, 1), gap=2 * GAP)))
        self.listing.picked.connect(self._picked)

    def _key(self, listed: Any) -> Any:
        return self.listing.rows.layout.key(listed)

    def _picked(self, listed: Hashable) -> None:
        if listed is not None and self._key(listed) != self.current_id:
            self.turn_to(self._key(listed))

    def load_rows(self, view: View) -> list[Any]:
        return []

    def show_detail(self, view: View) -> None:
        """Of a row that exists."""

    def fill(self, view: View) -> None:
        rows = self.load_rows(view)
        self.listing.show_rows(rows)
        self._stack.setCurrentIndex(int(bool(rows)))
        if rows:
            if self.current_id not in map(self._key, rows):
                self.current_id = self._key(rows[0])
            self.listing.select(self.current_id, reveal=False)
            self.show_detail(view)
