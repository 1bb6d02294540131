"""What the pages of a domain share."""

from collections.abc import Callable
from typing import Any

from acks_desktop.campaign.domains.actions import edit_domain
from acks_desktop.campaign.domains.queries import DomainReport
from acks_desktop.campaign.view import View
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.widgets.basics import STRETCH, Part, column, scrolled
from acks_desktop.ui.widgets.fields import Field
from acks_desktop.ui.widgets.forms import Form
from acks_desktop.ui.widgets.working import Acting


class DomainPage(Acting):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._forms: list[Form] = []

    def own_fields(self, across: int, *fields: Field, edit: Callable[..., object] = edit_domain) -> Form:
        """Fields of the domain itself, edited in place."""

        def apply(field: Field, value: Any) -> None:
            self.do(f"{self.domain.name}: {field.title.lower()}", edit, self.domain.id, **{field.key: value})

        self._forms.append(Form(fields, across, apply))
        return self._forms[-1]

    def arrange(self, *parts: Part) -> None:
        page = column(*parts, STRETCH)
        page.setContentsMargins(0, 0, 4, 0)
        self.setLayout(column(scrolled(page)))

    def show_subject(self, view: View, report: DomainReport) -> None:
        self.domain = report.domain
        self.fill(view, report)
        for form in self._forms:
            form.show_values(report.domain.model_dump(), report.domain.id)

    def fill(self, view: View, report: DomainReport) -> None:
        """Show all but the domain's own fields."""
