"""A page of fields that edit one row of the campaign in place."""

from collections.abc import Callable, Sequence
from typing import Any

from acks_desktop.ui.desk import Desk
from acks_desktop.ui.panels.working import Acting
from acks_desktop.ui.widgets.basics import Part, scrolled_page
from acks_desktop.ui.widgets.fields import Field
from acks_desktop.ui.widgets.forms import Form


class EditPage(Acting):
    """`edit` is an action that takes the row's id and changed fields by keyword."""

    def __init__(
        self, desk: Desk, edit: Callable[..., object], fields: Sequence[Field], across: int, *below: Part
    ) -> None:
        super().__init__(desk)
        self.row_id = 0
        self._name = ""
        self.form = Form(fields, across, self.editor(edit, lambda: (self.row_id, self._name)))
        self.setLayout(scrolled_page(self.form, *below))

    def show_row(self, row_id: int, name: str, values: dict[str, Any]) -> None:
        self.row_id = row_id
        self._name = name
        self.form.show_values(values, row_id)
