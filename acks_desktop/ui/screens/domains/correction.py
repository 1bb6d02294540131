"""Putting right a figure that closed months had wrong."""

from collections import Counter
from contextlib import suppress

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from acks_desktop.campaign.land.domains import corrections
from acks_desktop.campaign.land.domains.corrections import Difference
from acks_desktop.campaign.land.domains.order_actions import correct_since
from acks_desktop.core.errors import Refusal
from acks_desktop.core.money import gp, parse_money, parse_rate
from acks_desktop.core.numbers import signed
from acks_desktop.store.tables.domains import Domain
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.widgets.basics import prose, show_lines
from acks_desktop.ui.widgets.fields import Choice, Typed
from acks_desktop.ui.widgets.forms import Dialog, Form
from acks_desktop.ui.widgets.models import Column, Layout
from acks_desktop.ui.widgets.tables import Table

_SETTLE_MS = 250


class LateCorrection(Dialog):
    def __init__(self, desk: Desk, parent: QWidget, domain: Domain, since: int) -> None:
        self._desk = desk
        self._domain = domain
        with desk.read() as view:
            show_month = view.calendar.show_month
            months = {each: show_month(each) for each in corrections.months_since(view, domain.id, 0)}
        self._figure = Choice("field", "What was wrong", corrections.FIGURES)
        fields = [
            self._figure,
            Typed("value", "It has been", self._read),
            Choice("since", "Since", months),
            Choice("until", "Until", {None: "Now, and from now on"} | months),
        ]
        self._form = Form(fields, 4)
        columns: list[Column[Difference]] = [
            Column("Month", lambda each: each.month, show_month, 140),
            Column("Whose", lambda each: each.name),
            Column("Line", lambda each: each.line.label, width=130),
            Column("Should have been", lambda each: each.line.why, ink=lambda _: "muted"),
            Column(
                "Difference",
                lambda each: each.line.text,
                width=104,
                right=True,
                ink=lambda each: "bad" if each.line.value < 0 else "",
            ),
        ]
        layout = Layout(columns, lambda each: (each.month, each.domain_id, each.line.key))
        self._table = Table(
            "Differences", layout, sortable=False, empty="Type the right figure to see what it changes."
        )
        self._totals = prose("", "strong")
        self._caution = prose("", "notice")
        self._caution.hide()
        intro = "The statements stay as they closed, and so do families and morale. Each difference is entered today."
        body = (prose(intro, "muted"), self._form, self._caution, (self._table, 1), self._totals)
        super().__init__(parent, f"Correct {domain.name}", "Post the differences", self._post, *body, width=860)
        self.resize(860, 580)
        self._form.show_values({"since": since})
        self._timer = QTimer(self, singleShot=True, interval=_SETTLE_MS)
        self._timer.timeout.connect(self.work_out)
        self._form.typing.connect(self._timer.start)
        self._form.fields["value"].finished.connect(self.work_out)
        self._form.fields["value"].widget.setFocus()

    def _read(self, typed: str) -> int:
        return parse_rate(typed) if self._figure.value() == "liege_rate" else parse_money(typed)

    def work_out(self) -> None:
        self._timer.stop()
        found = []
        caution = ""
        with suppress(Refusal), self._desk.read() as view:  # posting says what is wrong
            given = self._form.values()
            months = given["since"], given.get("until")
            found = corrections.differences(view, self._domain.id, given["field"], given["value"], *months)
            caution = corrections.unevenness(view, self._domain.id, given["field"], *months)
        show_lines(self._caution, [caution] if caution else [])
        totals = Counter[tuple[str, bool]]()
        for each in found:
            totals[each.name, bool(each.ruler_id)] += each.line.value
        told = (f"{name}: {f'{signed(value)} XP' if is_xp else gp(value)}" for (name, is_xp), value in totals.items())
        self._table.show_rows(found)
        self._totals.setText(" · ".join(told))

    def _post(self) -> None:
        given = self._form.values()
        self._desk.act(f"Correct {self._domain.name}", lambda tx: correct_since(tx, self._domain.id, **given))
