"""The statements of a rehearsed month, where the judge can set a line or skip a payment."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QWidget

from acks_desktop.campaign.land.domains.order_actions import OVERRIDABLE, SKIPPABLE
from acks_desktop.campaign.land.domains.review import Amendments, Review, Reviewed
from acks_desktop.core.errors import Cancelled
from acks_desktop.core.money import gold
from acks_desktop.core.numbers import figure, signed
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.panels.explaining import WhyPanel
from acks_desktop.ui.widgets.basics import (
    STRETCH,
    button,
    column,
    menu_button,
    prose,
    row,
    set_entries,
)
from acks_desktop.ui.widgets.fields import Typed, money_field
from acks_desktop.ui.widgets.forms import ask
from acks_desktop.ui.widgets.models import Column, Layout
from acks_desktop.ui.widgets.tables import Table


def _change(before: int, after: int, show: Callable[[float], str]) -> str:
    return show(after) if before == after else f"{show(before)} → {show(after)}"


_COLUMNS: list[Column[Reviewed]] = [
    Column("Domain", lambda each: each.name, ink=lambda each: "muted" if not each.followed else ""),
    Column("Growth", lambda each: each.families - each.ledger.holding.families, signed, 66, True),
    Column("Morale", lambda each: _change(each.ledger.holding.morale, each.morale, signed), width=74, right=True),
    Column(
        "Net, gp",
        lambda each: round(each.ledger.accounts.cash, -2),
        show=gold,
        width=72,
        right=True,
        ink=lambda each: "bad" if each.ledger.accounts.cash < 0 else "",
    ),
    Column(
        "Treasury",
        lambda each: round(each.treasury, -2),
        show=gold,
        width=80,
        right=True,
        ink=lambda each: "bad" if each.treasury < 0 else "",
    ),
]


class StatementsPage(QWidget):
    def __init__(self, desk: Desk, amendments: Callable[[], Amendments], amend: Callable[[Amendments], None]) -> None:
        super().__init__()
        self._amendments = amendments
        self._amend = amend
        self._why = WhyPanel(desk)
        self._domains = Table("Statements", Layout(_COLUMNS, lambda each: each.id))
        self._lines = self._why.lines_table("Statement", bold=("gross", "cash", "in_all"), value_width=124)
        self._unlisted = prose("", "muted")
        self._set = button("Set…", self._ask_amount, "gavel")
        self._skip = button("Skip", self._skip_line, "cash-off")
        self._restore = button("Restore", self._restore_line, "restore")
        self._pause = menu_button("Building", {})
        lines = column(self._lines, row(self._set, self._skip, self._restore, STRETCH, self._pause))
        self.setLayout(row((column(self._domains, self._unlisted), 6), (lines, 5), self._why))
        self._domains.picked.connect(self._show_domain)
        self._lines.picked.connect(self._enable)

    def show_review(self, review: Review) -> None:
        self._domains.show_rows(review.domains)
        if review.domains and self._domains.current() is None:
            self._domains.select(review.domains[0].id)
        self._unlisted.setText(f"{figure(review.unlisted)} more domains close by their standing orders.")
        self._unlisted.setVisible(review.unlisted > 0)
        self._show_domain()

    def _show_domain(self) -> None:
        domain = self._domains.current()
        paused = self._amendments().paused
        self._lines.show_rows(domain.ledger.in_full() if domain else [])
        works = domain.works.items() if domain else ()
        verbs = {f"{'Go on with' if row_id in paused else 'Stop work on'} {name}": row_id for row_id, name in works}
        set_entries(
            self._pause, {text: partial(self._apply, paused=paused ^ {row_id}) for text, row_id in verbs.items()}
        )
        self._pause.setVisible(bool(verbs))
        self._why.refresh(None)
        self._enable()

    def _chosen(self) -> tuple[int, str]:
        domain = self._domains.current()
        line = self._lines.current()
        return domain.id if domain else 0, line.key if line else ""

    def _enable(self) -> None:
        line = self._lines.current()
        chosen = self._chosen()
        self._set.setEnabled(
            chosen[1] in OVERRIDABLE and bool(line and (line.value or line.key != "liege_tax" or line.is_overridden))
        )
        self._skip.setEnabled(chosen[1] in SKIPPABLE and bool(line and line.value))
        self._restore.setEnabled(chosen in self._amendments().lines)

    def _apply(self, **changes: object) -> None:
        with suppress(Cancelled):
            self._amend(replace(self._amendments(), **changes))  # type: ignore[arg-type]

    def _skip_line(self) -> None:
        self._apply(lines=self._amendments().lines | {self._chosen(): (None, "")})

    def _restore_line(self) -> None:
        self._apply(lines={key: each for key, each in self._amendments().lines.items() if key != self._chosen()})

    def _ask_amount(self) -> None:
        chosen = self._chosen()
        line = self._lines.current()
        assert line
        ask(
            self,
            f"Set {line.label.lower()}",
            "Set",
            [money_field("value", "Amount"), Typed("reason", "Reason")],
            lambda given: self._apply(
                lines=self._amendments().lines | {chosen: (abs(given["value"]), given["reason"])}
            ),
            {"value": abs(line.value)},
            intro="For this month alone.",
        )
