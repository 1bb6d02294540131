"""A page of fields that edit one row of the campaign in place."""

from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtWidgets import QWidget

from acks_desktop.ui.desk import Desk
from acks_desktop.ui.widgets.basics import STRETCH, Part, column, scrolled
from acks_desktop.ui.widgets.fields import Field
from acks_desktop.ui.widgets.forms import Form


class EditPage(QWidget):
    """`edit` is an action that takes the row's id and changed fields by keyword."""

    def __init__(
        self, desk: Desk, edit: Callable[..., object], fields: Sequence[Field], across: int, *below: Part
    ) -> None:
        super().__init__()
        self.desk, self._edit = desk, edit
        self.row_id, self._name = 0, ""
        self.form = Form(fields, across, self._apply)
        page = column(self.form, *below, STRETCH)
        page.setContentsMargins(0, 0, 4, 0)
        self.setLayout(column(scrolled(page)))

    def show_row(self, row_id: int, name: str, values: dict[str, Any]) -> None:
        self.row_id, self._name = row_id, name
        self.form.show_values(values, row_id)

    def _apply(self, field: Field, value: Any) -> None:
        self.desk.act(
            f"{self._name}: {field.title.lower()}", lambda tx: self._edit(tx, self.row_id, **{field.key: value})
        )
