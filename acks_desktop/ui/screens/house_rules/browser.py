"""Every rate and table, searched and edited in place."""

from itertools import groupby
from typing import NamedTuple

from PySide6.QtWidgets import QWidget

from acks_desktop.campaign.base.view import View
from acks_desktop.core.numbers import figure
from acks_desktop.core.overlay import Key
from acks_desktop.rules.house_rules.browsing import RuleRow, rows_of
from acks_desktop.rules.house_rules.guide import guide
from acks_desktop.rules.house_rules.wording import can_be_typed, shown
from acks_desktop.rules.rulebook import standard_rulebook
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.screens.house_rules.rule_panel import RulePanel
from acks_desktop.ui.widgets.basics import column, row
from acks_desktop.ui.widgets.models import Column, Layout
from acks_desktop.ui.widgets.tables import Table

_CHANGED = ""
_LONGEST_TRAIL = 52
_MERE_HEADINGS = ("Classes", "Powers", "Effects")


class Topic(NamedTuple):
    table: str
    title: str
    changes: int


def _shortened(trail: str) -> str:
    """As much as fits the column. The topic goes first, and then what lies between the entry and the end."""
    *above, last = (part for part, _ in groupby(trail.split(" › ")))
    parts = [*(part for part in above if part not in _MERE_HEADINGS), last]
    for place in (0, 1, 1, 1):
        if len(" › ".join(parts)) > _LONGEST_TRAIL and len(parts) > 2 + place:
            del parts[place]
    return " › ".join(parts)


class Browser(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._book = desk.book
        self._topic = "domains"
        self._rows: dict[str, list[RuleRow]] = {}
        self._is_flat = False
        topics: list[Column[Topic]] = [
            Column("Topic", lambda each: each.title),
            Column("", lambda each: each.changes or None, figure, 40, right=True, ink=lambda _: "accent"),
        ]
        self.topics = Table("Topics", Layout(topics, lambda each: each.table), sortable=False)
        self.topics.setFixedWidth(216)
        self.topics.setHeaderHidden(True)
        self.panel = RulePanel(desk, self.go_to)
        columns: list[Column[RuleRow]] = [
            Column("Rule", lambda each: _shortened(each.trail) if self._is_flat else each.label),
            Column(
                "Here",
                self._here,
                width=144,
                ink=lambda each: "accent" if each.is_changed else "",
                edit=self.panel.type_into,
            ),
            Column("In the book", self._printed, width=104, ink=lambda _: "muted"),
        ]
        layout = Layout(
            columns,
            lambda each: each.key,
            lambda each: each.key[:-1],
            hint=lambda each: f"{each.trail}\n{self._here(each)}".strip(),
            is_bold=lambda each: each.is_changed,
            words=lambda each: f"{each.trail} {each.key[-1].replace('_', ' ')}",
        )
        self.table = Table("Rules", layout, sortable=False, empty="Nothing has been changed.")
        self._search = self.table.filter_box("Search every rate and table…")
        self.setLayout(row(self.topics, (column(self._search, self.table), 1), self.panel, gap=12))
        self._search.textChanged.connect(lambda: self._show_rows())
        self.topics.picked.connect(self._turn_to)
        self.table.picked.connect(self.panel.show_row)

    def _here(self, rule: RuleRow) -> str:
        return (
            "Removed"
            if rule.value is None
            else (shown(self._book, rule.key, rule.value) if can_be_typed(rule.value) else "")
        )

    def _printed(self, rule: RuleRow) -> str:
        if not rule.is_changed or rule.printed is None or not can_be_typed(rule.printed):
            return ""
        return shown(standard_rulebook(), rule.key, rule.printed)

    def show_subject(self, view: View, subject: None) -> None:
        old = self._book
        self._book = view.book
        self._rows = {name: rows for name, rows in self._rows.items() if old.table(name) is view.book.table(name)}
        tables = [key[0] for key in view.book.changes]
        topics = [Topic(name, title, tables.count(name)) for name, title in guide().tables.items()]
        self.topics.show_rows([Topic(_CHANGED, "Everything changed", len(tables)), *topics])
        self.topics.select(self._topic, reveal=False)
        self._show_rows()

    def _of(self, table: str) -> list[RuleRow]:
        if table not in self._rows:
            self._rows[table] = rows_of(self._book, table)
        return self._rows[table]

    def _show_rows(self) -> None:
        changes = self._book.changes
        is_search = bool(self._search.text().strip())
        self._is_flat = is_search or self._topic == _CHANGED
        if is_search:
            rows = [each for table in guide().tables for each in self._of(table)]
        elif self._topic == _CHANGED:
            listed = {each.key: each for table in dict.fromkeys(key[0] for key in changes) for each in self._of(table)}
            keys = (key if key in listed else key[:-1] for key in changes)
            rows = [listed[key] for key in dict.fromkeys(keys) if key in listed]
        else:
            rows = self._of(self._topic)
        self.table.show_rows(rows)
        self.panel.show_row(self.table.current())

    def _turn_to(self, topic: Topic | None) -> None:
        if topic:
            self._topic = topic.table
            self._search.clear()
            self._show_rows()

    def go_to(self, key: Key) -> None:
        self._turn_to(Topic(key[0], "", 0))
        self.topics.select(key[0])
        if self.table.select(key) or self.table.select(key[:-1]):
            self.table.expand(self.table.currentIndex())
            self.table.scrollTo(self.table.currentIndex(), Table.ScrollHint.PositionAtTop)
        self.panel.show_row(self.table.current())
