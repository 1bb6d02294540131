"""One rule: what it is, what the book has, and what can be done with it."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtWidgets import QFrame, QWidget

from acks_desktop.campaign.reference.house_rules.actions import restore_rule, set_rule
from acks_desktop.core.errors import FileProblem, Refusal
from acks_desktop.core.overlay import Key, as_number, children, dotted, is_numbered, value_at
from acks_desktop.rules.house_rules.browsing import RuleRow, missing_fields
from acks_desktop.rules.house_rules.vetting import can_remove
from acks_desktop.rules.house_rules.wording import (
    can_be_typed,
    choices_for,
    is_single,
    label_of,
    read_typed,
    remark_on,
    shown,
)
from acks_desktop.rules.rulebook import standard_rulebook
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.widgets.basics import STRETCH, Part, button, column, label, menu_button, prose, refill, scrolled
from acks_desktop.ui.widgets.fields import Choice, Field, Notes, Typed, whole_field
from acks_desktop.ui.widgets.forms import Form, ask

_FITS_A_LINE = 30


class RulePanel(QFrame):
    def __init__(self, desk: Desk, go_to: Callable[[Key], None]) -> None:
        super().__init__()
        self.setObjectName("panel")
        self.setFixedWidth(240)
        self._desk = desk
        self._go_to = go_to
        self._rule: RuleRow | None = None
        self._body = column(margin=12)
        self._problem = prose("", "error")
        self._problem.setContentsMargins(12, 0, 12, 12)
        self.setLayout(column(scrolled(self._body), self._problem, gap=0))
        self._fill()

    def show_row(self, rule: RuleRow | None) -> None:
        if rule != self._rule:
            self._rule = rule
            self._fill()

    def _fill(self) -> None:
        self._problem.hide()
        self._form: Form | None = None
        if (rule := self._rule) is None:
            about = "Select a rule to change it, or type straight into the Here column. The book's value is kept."
            refill(self._body, label("Any rule", "heading"), prose(about, "muted"), STRETCH)
            return
        parts: list[Part] = [prose(rule.label, "heading"), prose(rule.trail.rpartition(" › ")[0], "caption")]
        if remark := remark_on(rule.key):
            parts.append(prose(remark))
        if rule.value is not None and can_be_typed(rule.value):
            self._form = Form([self._field(rule)], 1, lambda _, typed: self._set(rule, typed))
            self._form.show_values({"value": shown(self._desk.book, rule.key, rule.value)})
            parts.append(self._form)
        if rule.is_changed and can_be_typed(rule.printed):
            printed = shown(standard_rulebook(), rule.key, rule.printed)
            parts.append(
                prose("It is not in the book." if rule.printed is None else f"The book has: {printed}", "notice")
            )
        refill(self._body, *parts, *self._buttons(rule), STRETCH)

    def _field(self, rule: RuleRow) -> Field:
        book = self._desk.book
        if is_single(rule.value) and (names := list(choices_for(book, rule.key).values())):
            return Choice("value", "In this campaign", dict(zip(names, names, strict=True)), searchable=len(names) > 16)
        hint = "" if is_single(rule.value) else "Put semicolons between the entries."
        if len(shown(book, rule.key, rule.value)) > _FITS_A_LINE:
            return Notes("value", "In this campaign", hint=hint, height=168)
        return Typed("value", "In this campaign", hint=hint)

    def _buttons(self, rule: RuleRow) -> list[QWidget]:
        key = dotted(rule.key)
        made = list[QWidget]()
        if is_numbered(rule.value):
            made.append(button("Add a row…", partial(self._ask_for_row, rule), "plus"))
        elif isinstance(rule.value, list) and not can_be_typed(rule.value):
            last = (*rule.key, str(len(rule.value) + 1))
            made.append(button("Add another", partial(self._add, last, rule.value[-1]), "plus"))
        elif fields := missing_fields(self._desk.book, rule.key):
            keys = {(*rule.key, part): value for part, value in fields.items()}
            entries = {label_of(each, None): partial(self._add, each, value) for each, value in keys.items()}
            made.append(menu_button("Add a detail", dict(sorted(entries.items())), "plus"))
        if rule.is_changed and rule.printed is not None:
            made.append(button("Go back to the book", partial(self._try, "Restore", restore_rule, key), "restore"))
        if rule.value is not None and can_remove(rule.key):
            action = (restore_rule, key) if rule.printed is None else (set_rule, key, None)
            made.append(button("Remove", partial(self._try, "Remove", *action), "trash-can-outline"))
        return made

    def _try(self, verb: str, action: Callable[..., None], *arguments: Any) -> bool:
        try:
            self._desk.act(f"{verb} a rule", lambda tx: action(tx, *arguments))
        except Refusal as refusal:
            self._problem.setText(str(refusal))
            self._problem.show()
            return False
        return True

    def _add(self, key: Key, value: Any) -> None:
        if self._try("Add", set_rule, dotted(key), value):
            self._go_to(key)

    def _ask_for_row(self, rule: RuleRow) -> None:
        def add(given: dict[str, Any]) -> None:
            key = (*rule.key, str(given["number"]))
            rows = children(rule.value)
            if value_at(rule.value, key[-1:]) is not None:
                raise Refusal("There is already a row at that number.", field="number")
            below = [part for part in rows if (as_number(part) or 0) < given["number"]] or list(rows)[:1]
            self._desk.act("Add a rule", lambda tx: set_rule(tx, dotted(key), rows[below[-1]]))
            self._go_to(key)

        intro = "It starts as a copy of the row before it."
        ask(self, "Add a row", "Add", [whole_field("number", "At the number")], add, intro=intro)

    def _set(self, rule: RuleRow, typed: str) -> None:
        if not can_be_typed(rule.value):
            raise Refusal("This is a heading. Change the rules under it.")
        value = read_typed(self._desk.book, rule.key, typed)
        self._desk.act(f"Change a rule: {rule.label}", lambda tx: set_rule(tx, dotted(rule.key), value))

    def type_into(self, rule: RuleRow, typed: str) -> None:
        """From the table. What is refused stays in the panel's field, with the cause."""
        try:
            self._set(rule, typed)
        except FileProblem:
            raise
        except Refusal as refusal:
            self.show_row(rule)
            if self._form and not isinstance(field := self._form.fields["value"], Choice):
                field.show_value(typed)
            if not (self._form and self._form.show_refusal(Refusal(str(refusal), field="value"))):
                self._problem.setText(str(refusal))
                self._problem.show()
