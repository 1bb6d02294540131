"""What the pages of a domain share."""

from collections.abc import Callable

from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.land.domains.actions import edit_domain
from acks_desktop.campaign.land.domains.queries import DomainReport
from acks_desktop.store.tables.domains import Domain
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.panels.subjects import SubjectPage
from acks_desktop.ui.widgets.fields import Field
from acks_desktop.ui.widgets.forms import Form


class DomainPage(SubjectPage[DomainReport]):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._forms: list[Form] = []

    @property
    def domain(self) -> Domain:
        return self.subject.domain

    def own_fields(self, across: int, *fields: Field, edit: Callable[..., object] = edit_domain) -> Form:
        """Fields of the domain itself, edited in place."""
        self._forms.append(Form(fields, across, self.editor(edit, lambda: (self.domain.id, self.domain.name))))
        return self._forms[-1]

    def show_subject(self, view: View, report: DomainReport) -> None:
        super().show_subject(view, report)
        values = report.domain.model_dump() | {"ruler_id": report.domain.ruler_id or report.ruler_name or None}
        for form in self._forms:
            form.show_values(values, report.domain.id)
