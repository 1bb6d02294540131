"""The points that the book leaves open, as settings."""

from typing import Any

from PySide6.QtWidgets import QWidget

from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.reference.house_rules.actions import choose_ruling, set_rule
from acks_desktop.core.numbers import count
from acks_desktop.rules.house_rules.guide import Ruling, rule_at, rulings
from acks_desktop.rules.house_rules.wording import read_typed, shown
from acks_desktop.rules.rulebook import standard_rulebook
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.widgets.basics import GAP, STRETCH, button, column, holding, label, prose, row, scrolled
from acks_desktop.ui.widgets.fields import Choice, Field, Typed
from acks_desktop.ui.widgets.forms import Form

_OWN = "As set under Rates and tables"
_COLUMNS = (
    ("Characters", ""),
    ("Fighting and travel", "Crime and trade"),
    ("A domain's money", "Population and morale"),
)


def _field(name: str, ruling: Ruling) -> Field:
    return Typed(name, ruling.title) if ruling.key else Choice(name, ruling.title, {})


class RulingsPage(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._forms = {
            group: Form(
                [_field(*each) for each in rulings().items() if each[1].group == group],
                1,
                self._apply,
                wraps_titles=True,
            )
            for group in dict.fromkeys(each.group for each in rulings().values())
        }
        self._year = prose("", "muted")
        columns = [(column(*map(self._panel, groups), STRETCH, gap=12), 1) for groups in _COLUMNS]
        intro = "The book leaves these open. A change applies from now on, and no closed month is worked out again."
        page = column(prose(intro, "muted"), row(*columns, gap=12))
        page.setContentsMargins(0, 0, 4, 0)
        self.setLayout(column(scrolled(page)))

    def _panel(self, group: str) -> QWidget:
        edit = button("Open the calendar", lambda: self._desk.go(Link(Subject.CALENDAR)), role="link")
        body = [self._forms[group]] if group else [self._year, edit]
        return holding(column(label(group or "Months and weeks", "heading"), *body, margin=12, gap=GAP), "panel")

    def show_subject(self, view: View, subject: None) -> None:
        calendar = view.calendar
        self._year.setText(
            f"A year of {count(calendar.days_in_year, 'day')} in {count(len(calendar.months), 'month')}, with "
            f"{calendar.days_in_week} days to the week and {count(calendar.months_in_season, 'month')} to the season."
        )
        for name, ruling in rulings().items():
            form = self._forms[ruling.group]
            key = ruling.keys[0]
            if isinstance(field := form.fields[name], Choice):
                value = ruling.chosen(view.book) or _OWN
                usual = ruling.usual
                field.set_options({each: each for each in (usual, *ruling.options, value)})
            else:
                value, usual = (shown(book, key, rule_at(book, key)) for book in (view.book, standard_rulebook()))
            form.show_values({name: value})
            form.set_hint(name, f"{f'House rule. Usually: {usual}.' if value != usual else ''} {ruling.hint}".strip())

    def _apply(self, field: Field, value: Any) -> None:
        ruling = rulings()[field.key]
        if ruling.key:
            typed = read_typed(self._desk.book, ruling.keys[0], value)
            self._desk.act("Change a ruling", lambda tx: set_rule(tx, ruling.key, typed))
        else:
            self._desk.act("Change a ruling", lambda tx: choose_ruling(tx, field.key, value))
