"""Returned order forms: what each asks for, to accept or strike before it is all carried out as one step."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from PySide6.QtWidgets import QWidget

from acks_desktop.campaign.base.tx import Progress, Tx
from acks_desktop.campaign.reference.orders.actions import Untaken, carry_out, turn_down
from acks_desktop.campaign.reference.orders.returned import ReturnedForm, Unread, try_out
from acks_desktop.campaign.reference.orders.sheets import Change, changes_for
from acks_desktop.core.errors import ItemRefusal, Refusal
from acks_desktop.core.numbers import count
from acks_desktop.exchange.order_forms import returned_form
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.widgets.basics import button, label, prose, row, show_lines
from acks_desktop.ui.widgets.fields import Typed
from acks_desktop.ui.widgets.forms import Dialog, ask
from acks_desktop.ui.widgets.models import Column, Layout
from acks_desktop.ui.widgets.tables import Table

_MOST_OPTIONS = 70


class _Item(NamedTuple):
    number: int
    player: str
    text: str
    change: Change | None = None  # or else it is something that could not be read
    is_doubtful: bool = False
    unread: Unread | None = None

    @property
    def order(self) -> Change | Unread | None:
        """If other words could be put in its place."""
        return self.change or (self.unread if self.unread and self.unread.line else None)

    def untaken(self) -> Untaken | None:
        if self.change:
            return Untaken.of(self.change.line, self.change.typed, "was struck by the judge")
        return self.unread.untaken if self.unread else None


def ask_to_carry_out(desk: Desk, parent: QWidget, paths: Sequence[Path]) -> None:
    items: list[_Item] = []

    def read(progress: Progress) -> bool:
        for place, path in enumerate(paths):
            progress(place / len(paths))
            try:
                form = returned_form(desk.campaign, path)
            except Refusal as refusal:
                items.append(_Item(len(items), "", str(refusal)))
                continue
            _list_form(items, form, path.name)
        return True

    if desk.at_length("Reading the forms", read):
        ReturnedOrders(desk, parent, items).open()


def _list_form(items: list[_Item], form: ReturnedForm, file_name: str) -> None:
    doubt = form.doubt
    if any(each.player == form.player for each in items):
        doubt = doubt or f"{file_name} is a second form from {form.player}."
    if doubt:
        items.append(_Item(len(items), form.player, f"{doubt} Tick whatever should be carried out all the same."))
    elif not form.changes and not form.unread:
        items.append(_Item(len(items), form.player, f"{file_name} asks for nothing that has not been done."))
    for each in form.unread:
        items.append(_Item(len(items), form.player, f"Not read. {each.text}", is_doubtful=bool(doubt), unread=each))
    for change in form.changes:
        items.append(_Item(len(items), form.player, change.sentence, change, bool(doubt)))


def _in_order(items: Sequence[_Item], accepted: set[int]) -> list[Change]:
    """Each player's in the order of the form, wherever a reworded one is listed."""
    players = [each.player for each in items]
    changes = [(each.player, each.change) for each in items if each.change and each.number in accepted]
    changes.sort(key=lambda pair: (players.index(pair[0]), pair[1].line.place))
    return [change for _, change in changes]


class ReturnedOrders(Dialog):
    def __init__(self, desk: Desk, parent: QWidget, items: list[_Item]) -> None:
        self._desk = desk
        self._items = items
        self._accepted = {each.number for each in items if each.change and not each.is_doubtful}
        columns: list[Column[_Item]] = [
            Column(
                "Order",
                lambda each: each.text,
                ink=lambda each: "" if each.change else "bad",
                symbol=lambda each: "" if each.change else "alert-outline",
            ),
            Column("From", lambda each: each.player, width=120),
        ]
        layout = Layout(
            columns,
            lambda each: each.number,
            hint=lambda each: each.text,
            ticked=lambda each: each.number in self._accepted if each.change else None,
        )
        self.table = Table("Returned orders", layout, sortable=False)
        self.table.show_rows(items)
        self.table.rows.toggled.connect(self._toggle)
        whole_text = prose("", "muted")
        self.table.picked.connect(lambda each: whole_text.setText(each.text[:600] if each else ""))
        reword = button("Reword…", self._ask_wording, "pencil-outline", hint="Say what the player meant")
        self.table.enables(reword, when=lambda each: each.order)
        self.table.opened.connect(lambda _: reword.click())
        self._notice = prose("", "notice")
        intro = prose("Untick an order to strike it, or reword it. They are carried out as one step.", "muted")
        super().__init__(
            parent,
            "Returned orders",
            "Carry out",
            self._carry_out,
            intro,
            (self.table, 1),
            row((whole_text, 1), reword),
            self._notice,
            width=900,
        )
        self._count = label("", "muted")
        self.buttons.insertWidget(0, self._count)
        self.resize(1000, min(680, parent.window().height() - 48))
        self._show_outlook()
        self.main_button.setFocus()

    def _toggle(self, item: _Item) -> None:
        self._accepted ^= {item.number}
        self._show_outlook()

    def _ask_wording(self) -> None:
        item = self.table.chosen()
        assert item.order and item.order.line
        line = item.order.line
        field = Typed("typed", line.order, hint=line.hint)
        typed = {"typed": " ".join(item.order.typed.split())}
        intro = item.text.removeprefix("Not read. ")[:600]
        if 0 < len(line.options) <= _MOST_OPTIONS:
            intro += f"\n\nThe choices are: {'; '.join(line.options)}."
        ask(self, line.subject, "Accept", [field], partial(self._reword, item), typed, intro=intro)

    def _reword(self, item: _Item, given: dict[str, Any]) -> None:
        """What the new words come to takes its place, and orders that failed for the lack of it are tried again."""
        assert item.order and item.order.line
        with self._desk.read() as view:
            changes = changes_for(view, item.order.line, given.get("typed", ""))
        if changes:
            players_words = (item.change and item.change.instead_of) or item.order.typed.strip()
            changes[0] = changes[0]._replace(instead_of=players_words)
        self._take(item, changes)
        for other in [each for each in self._items if each.player == item.player and not each.is_doubtful]:
            if other.unread and other.unread.change:
                with suppress(Refusal):
                    self._take(other, [other.unread.change])
        self.table.show_rows(self._items)
        self.table.picked.emit(self.table.current())
        self._show_outlook()

    def _take(self, item: _Item, changes: list[Change]) -> None:
        """In the item's place, if they can be done along with all that is ticked."""
        numbered = enumerate(changes, 1 + max(each.number for each in self._items))
        read = [_Item(number, item.player, change.sentence, change) for number, change in numbered]
        place = self._items.index(item)
        items = [*self._items[:place], *read, *self._items[place + 1 :]]
        accepted = (self._accepted - {item.number}) | {each.number for each in read}
        form = ReturnedForm(item.player, changes=_in_order(items, accepted))
        try_out(self._desk.campaign, form)
        if refused := [each for each in form.unread if each.change in changes]:
            raise Refusal(refused[0].text)
        self._items = items
        self._accepted = accepted

    def _show_outlook(self) -> None:
        """All that is ticked is rehearsed together, so that its dice fall as they will when it is carried out."""
        show_lines(self._notice, try_out(self._desk.campaign, ReturnedForm("", changes=self._changes())), 5)
        asked = sum(each.change is not None for each in self._items)
        unread = sum(each.unread is not None for each in self._items)
        rest = f", and {unread} not read" if unread else ""
        self._count.setText(f"{len(self._accepted)} of {count(asked, 'order')} accepted{rest}")
        self.main_button.setEnabled(bool(self._accepted))

    def _changes(self) -> list[Change]:
        return _in_order(self._items, self._accepted)

    def _carry_out(self) -> None:
        changes = self._changes()
        left = (each for each in self._items if not each.is_doubtful and each.number not in self._accepted)
        untaken = [order for each in left if (order := each.untaken())]

        def settle(tx: Tx) -> None:
            carry_out(tx, changes)
            turn_down(tx, untaken)

        try:
            self._desk.act(f"Carry out {count(len(changes), 'order')}", settle)
        except ItemRefusal as refusal:
            raise Refusal(f"{changes[refusal.index].sentence} That cannot be done: {refusal}") from None
