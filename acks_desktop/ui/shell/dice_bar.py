"""Rolling dice at the table, and the word that everything is saved."""

import re
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame, QLabel, QLineEdit

from acks_desktop.campaign.base.tx import Outcome
from acks_desktop.core.dice import parse_faces
from acks_desktop.core.errors import Refusal
from acks_desktop.core.numbers import figure, parse_whole
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.widgets.basics import button, label, row, tip, yielding
from acks_desktop.ui.widgets.unsaved import Unsaved

_NAME = re.compile(r"[^\W\d_dDxX]")  # a letter that no dice have
_MODIFIER = re.compile(r" +([-+−] ?\d{1,4})$")


class _Result(QLabel):
    """A table's result can be longer than the bar, and then ends in an ellipsis."""

    def __init__(self) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)

    def paintEvent(self, event: QPaintEvent) -> None:
        shown = self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, self.width())
        QPainter(self).drawText(self.rect(), Qt.AlignmentFlag.AlignVCenter, shown)


class DiceBar(QFrame):
    def __init__(self, desk: Desk, unsaved: Unsaved) -> None:
        super().__init__()
        self.setObjectName("diceBar")
        self._desk = desk
        self._unsaved = unsaved
        self._last_step = ""
        self.expression = QLineEdit(placeholderText="3d6+1")
        self.expression.setAccessibleName("Dice")
        self.expression.setToolTip(
            tip(
                "Such as 3d6+1, d%, 3d6x10, or a table: reaction +1. "
                "To log real dice, add them: 3d6 = 4 5 2, or 3d6 = 11"
            )
        )
        self.expression.setFixedWidth(136)
        self.expression.returnPressed.connect(self._roll_typed)
        self.result = yielding(_Result())
        self.status = label("", "muted")
        quick = [button(dice, partial(self._roll, dice), role="quiet") for dice in ("d20", "d6", "2d6", "d%")]
        roll_button = button("Roll", self._roll_typed, "dice-multiple-outline")
        layout = row(
            label("Dice", "muted"), self.expression, roll_button, row(*quick, gap=0), (self.result, 1), self.status
        )
        layout.setContentsMargins(16, 4, 16, 4)
        self.setLayout(layout)
        desk.stepped.connect(self._stepped)
        desk.lost.connect(self._show_status)
        unsaved.changed.connect(self._show_status)
        self._show_status()

    def take_focus(self) -> None:
        self.expression.setFocus()
        self.expression.selectAll()

    def _roll_typed(self) -> None:
        self._roll(self.expression.text().strip() or self.expression.placeholderText())

    def _roll(self, typed: str) -> None:
        from acks_desktop.campaign.records.journal.actions import roll  # the first painting of Today loads no table

        dice, _, real = (part.strip() for part in typed.partition("="))
        try:
            if self._desk.campaign.system == "acks" and _NAME.search(dice):
                self._roll_on_table(dice, real)
                return
            total, faces = self._desk.act(f"Roll {dice}", lambda tx: roll(tx, dice, parse_faces(real)))
            self._say(f"{dice}: {figure(total)}  ({faces})", "strong")
        except Refusal as refusal:
            self._say(str(refusal), "error")

    def _roll_on_table(self, typed: str, real: str) -> None:
        from acks_desktop.campaign.reference.consulting.actions import roll_table

        name, modifier, *_ = [*_MODIFIER.split(typed), "0"]
        given = partial(roll_table, name=name, modifier=parse_whole(modifier.replace(" ", "")), real=parse_faces(real))
        (rolled,) = self._desk.act(f"Roll on {name}", given)
        self._say(f"{rolled.table}, {figure(rolled.total)}: {rolled.text}", "strong")

    def _say(self, text: str, role: str) -> None:
        self.result.setText(text)
        self.result.setToolTip(tip(text))
        self.result.setProperty("role", role)
        self.result.style().polish(self.result)

    def _stepped(self, outcome: Outcome) -> None:
        if outcome.tables:
            self._last_step = outcome.label if len(outcome.label) <= 48 else outcome.label[:47] + "…"
            self._show_status()

    def _show_status(self) -> None:
        if self._unsaved.edits or self._desk.campaign.loss:
            self.status.setText("Not saved")
        elif self._desk.campaign.read_only:
            self.status.setText("Read-only")
        else:
            self.status.setText(" · ".join(filter(None, (self._last_step, "All changes saved"))))
