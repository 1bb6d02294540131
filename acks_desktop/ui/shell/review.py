"""A month, rehearsed before it is committed. The dice are keyed, so what is shown is what happens."""

from contextlib import suppress

from PySide6.QtWidgets import QWidget

from acks_desktop.campaign.clock.actions import advance_months
from acks_desktop.campaign.view import Notice, Outcome, RollKey, ShownRoll
from acks_desktop.core.dice import parse_faces, show_faces
from acks_desktop.core.errors import Cancelled, Refusal
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.widgets.basics import label, show_lines, yielding
from acks_desktop.ui.widgets.forms import Dialog
from acks_desktop.ui.widgets.models import Column, Layout
from acks_desktop.ui.widgets.tables import Table


def _advance(desk: Desk, real_dice: dict[RollKey, list[int]], *, rehearsal: bool) -> Outcome:
    outcome = desk.act_at_length(
        "Advance 1 month", lambda tx: advance_months(tx, 1), real_dice=real_dice, rehearsal=rehearsal
    )
    if outcome is None:
        raise Cancelled
    return outcome


def review_month(desk: Desk, parent: QWidget) -> None:
    with suppress(Cancelled):
        MonthReview(desk, parent, _advance(desk, {}, rehearsal=True)).open()


class MonthReview(Dialog):
    def __init__(self, desk: Desk, parent: QWidget, outcome: Outcome) -> None:
        self._desk = desk
        self._real: dict[RollKey, list[int]] = {}
        with desk.read() as view:
            calendar = view.calendar
            until = calendar.show(calendar.months_later(view.today, 1))
        events: list[Column[Notice]] = [
            Column("Date", lambda event: event.day, calendar.show, 170),
            Column("What happens", lambda event: event.text),
        ]
        rolls: list[Column[ShownRoll]] = [
            Column("Roll", lambda roll: roll.label),
            Column(
                "Dice",
                lambda roll: " and ".join(f"{roll.sides.count(die)}d{die}" for die in dict.fromkeys(roll.sides)),
                width=90,
            ),
            Column(
                "Faces",
                lambda roll: show_faces(roll.faces, 10_000),
                width=190,
                symbol=lambda roll: "hand-back-right" if roll.key in self._real else "pencil-outline",
                edit=self._use_real_dice,
            ),
            Column("Result", lambda roll: roll.result, width=230),
        ]
        self.events = Table("Events", Layout(events, lambda event: event))
        self.rolls = Table("Rolls", Layout(rolls, lambda roll: roll.key), empty="No dice are rolled this month.")
        self._warnings = yielding(label("", "notice", wrap=True))
        hint = label(
            "To use real dice, double-click a roll's faces and type yours. Nothing is saved until you advance.", "muted"
        )
        body = ((self.events, 2), self._warnings, (self.rolls, 3), hint)
        super().__init__(
            parent,
            f"Advance to {until}",
            "Advance",
            lambda: _advance(desk, self._real, rehearsal=False),
            *body,
            width=860,
        )
        self.resize(900, 620)
        self._show(outcome)
        self.main_button.setDefault(False)  # Enter belongs to the cell that is being edited
        self.main_button.setFocus()

    def _show(self, outcome: Outcome) -> None:
        self.events.show_rows(outcome.events)
        self.rolls.show_rows(outcome.rolls)
        self.rolls.viewport().update()
        show_lines(self._warnings, outcome.warnings)

    def _use_real_dice(self, roll: ShownRoll, typed: str) -> None:
        try:
            real = {key: faces for key, faces in (self._real | {roll.key: parse_faces(typed)}).items() if faces}
            outcome = _advance(self._desk, real, rehearsal=True)
        except Refusal as refusal:
            self.show_refusal(refusal)
        except Cancelled:
            self.show_refusal(None)
        else:
            self._real = real
            self.show_refusal(None)
            self._show(outcome)
