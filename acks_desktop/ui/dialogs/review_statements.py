"""The money of a rehearsed month: statements, where the judge can set a line or skip a payment, and purses."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.land.domains.order_actions import OVERRIDABLE, SKIPPABLE
from acks_desktop.campaign.land.domains.review import Amendments, Household, Review, Reviewed
from acks_desktop.core.errors import Cancelled
from acks_desktop.core.explain import Line
from acks_desktop.core.numbers import signed
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.panels.explaining import WhyPanel
from acks_desktop.ui.widgets.basics import (
    STRETCH,
    button,
    column,
    menu_button,
    row,
    set_entries,
)
from acks_desktop.ui.widgets.fields import Typed, money_field
from acks_desktop.ui.widgets.forms import ask
from acks_desktop.ui.widgets.models import Column, Layout, gold_column
from acks_desktop.ui.widgets.tables import Table


def _change(before: int, after: int, show: Callable[[float], str]) -> str:
    return show(after) if before == after else f"{show(before)} → {show(after)}"


_COLUMNS: list[Column[Reviewed]] = [
    Column("Domain", lambda each: each.name, ink=lambda each: "muted" if not each.followed else ""),
    Column("Growth", lambda each: each.families - each.families_before, signed, 66, True),
    Column("Morale", lambda each: _change(each.morale_before, each.morale, signed), width=74, right=True),
    gold_column("Net", lambda each: round(each.cash, -2), 72),
    gold_column("Treasury", lambda each: round(each.treasury, -2), 100),
]


class StatementsPage(QWidget):
    def __init__(self, desk: Desk, amendments: Callable[[], Amendments], amend: Callable[[Amendments], None]) -> None:
        super().__init__()
        self._amendments = amendments
        self._amend = amend
        self._why = WhyPanel(desk)
        self._domains = Table("Statements", Layout(_COLUMNS, lambda each: each.id, words=lambda each: each.name))
        self._lines = self._why.lines_table("Statement", bold=("gross", "cash", "in_all"), value_width=124)
        self._set = button("Set…", self._ask_amount, "gavel")
        self._skip = button("Skip", self._skip_line, "cash-off")
        self._restore = button("Restore", self._restore_line, "restore")
        self._pause = menu_button("Building", {})
        lines = column(self._lines, row(self._set, self._skip, self._restore, STRETCH, self._pause))
        self.setLayout(row((column(self._domains.filter_box(), self._domains), 6), (lines, 5), self._why))
        self._domains.picked.connect(lambda: QTimer.singleShot(0, self, self._watch))
        self._domains.picked.connect(self._show_domain)
        self._lines.picked.connect(self._enable)

    def show_review(self, review: Review, own: set[Link] | None) -> None:
        """`own` is what one player holds, if only that is wanted."""
        self._review = review
        ids = {link.id for link in own or () if link.subject == Subject.DOMAIN}
        domains = review.domains if own is None else [each for each in review.domains if each.id in ids]
        self._domains.show_rows(domains)
        if domains and self._domains.current() is None:
            self._domains.select(domains[0].id)
        self._show_domain()

    def _watch(self) -> None:
        """In a great realm most statements are not written out until they are asked for."""
        domain = self._domains.current()
        if domain and domain.id not in self._review.ledgers:
            self._apply(watched=self._amendments().watched | {domain.id})

    def _show_domain(self) -> None:
        domain = self._domains.current()
        paused = self._amendments().paused
        ledger = self._review.ledgers.get(domain.id) if domain else None
        self._lines.show_rows(ledger.in_full() if ledger else [])
        works = self._review.works.get(domain.id if domain else 0, {}).items()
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


class PursesPage(QWidget):
    """Each purse's month, beside its entries."""

    def __init__(self) -> None:
        super().__init__()
        columns: list[Column[Household]] = [
            Column("Purse", lambda each: each.name),
            gold_column("Income", lambda each: each.income or None),
            gold_column("Wages", lambda each: each.wages or None),
            gold_column("Living", lambda each: each.living or None),
            gold_column("Other", lambda each: each.spent or None),
            gold_column("Closing", lambda each: each.balance),
            Column("XP", lambda each: each.xp or None, signed, 64, True),
        ]
        self._people = Table("People", Layout(columns, lambda each: each.link), empty="No purse of theirs is touched.")
        entries: list[Column[Line]] = [
            Column("Entry", lambda line: line.label),
            gold_column("Amount", lambda line: line.value),
        ]
        layout = Layout(
            entries,
            lambda line: line.key,
            hint=lambda line: f"{line.label}\n{line.why}".strip(),
            is_bold=lambda line: line.key == "closing",
        )
        self._entries = Table("Entries", layout, sortable=False)
        self._people.settled.connect(self._show_entries)
        self.setLayout(row((self._people, 5), (self._entries, 3)))

    def show_review(self, review: Review, own: set[Link] | None) -> None:
        households = [each for each in review.households if own is None or each.link in own]
        self._people.show_rows(households)
        if households and self._people.current() is None:
            self._people.select(households[0].link)

    def _show_entries(self) -> None:
        household = self._people.current()
        self._entries.show_rows(household.lines if household else [])
