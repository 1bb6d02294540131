"""Whose turn it is, how they attack, and what they need."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QWidget

from acks_desktop.campaign.combat.field import Field, Fighter
from acks_desktop.campaign.combat.steps import Step
from acks_desktop.core.errors import Refusal
from acks_desktop.core.numbers import figure, signed
from acks_desktop.rules.combat.blows import Tactics
from acks_desktop.rules.rulebook import Rulebook
from acks_desktop.ui.widgets.basics import STRETCH, column, label, row, scrolled, show_lines, yielding
from acks_desktop.ui.widgets.explaining import WhyPanel
from acks_desktop.ui.widgets.fields import Choice, Tick, whole_field
from acks_desktop.ui.widgets.fields import Field as FormField
from acks_desktop.ui.widgets.forms import Form

_TICKS = {
    "charge": "Charge (H)",
    "braced": "Set for a charge (J)",
    "behind": "From behind (B)",
    "into_melee": "Into melee (K)",
}
_SAVES = ("Paralysis", "Death", "Blast", "Wands", "Spells")
_PLAIN = {"maneuver": "", "size": "same", "modifier": None, **dict.fromkeys(_TICKS, False)}


class Panel(QWidget):
    changed = Signal()  # the tactics
    done = Signal()  # the keyboard can go back to the dice

    def __init__(self, book: Rulebook, why: WhyPanel, apply: Callable[[FormField, Any], object]) -> None:
        """`apply` saves the weapon or the distance."""
        super().__init__()
        self.setFixedWidth(320)
        self._name, self._about = yielding(label("", "heading")), yielding(label("", "muted"))
        self.cards = why.cards(3, notes=False)
        self._cautions, self._notes = (
            yielding(label("", "notice", wrap=True)),
            yielding(label("", "caption", wrap=True)),
        )
        self._notes.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.weapon = Choice("routine", "Weapon (W)", {})
        self.distance = whole_field("distance", "Distance in feet (R)")
        self.maneuver = Choice(
            "maneuver", "Maneuver (M)", {"": "None"} | {key: each.name for key, each in book.combat.maneuvers.items()}
        )
        self.modifier = whole_field("modifier", "Modifier (O)", placeholder="0")
        self._size = Choice("size", "Sizes", {key: each.name for key, each in book.combat.sizes.items()})
        self.ticks = {key: Tick(key, title) for key, title in _TICKS.items()}
        self._kept = Form([self.weapon], 1, apply), Form([self.distance], 1, apply)
        ticks = [each.widget for each in self.ticks.values()]
        body = column(
            self._kept[0],
            Form([self.maneuver], 1),
            self._size.widget,
            row((self._kept[1], 1), (Form([self.modifier], 1), 1), gap=12),
            row((column(*ticks[::2]), 1), (column(*ticks[1::2]), 1), gap=12),
            self._cautions,
            self._notes,
            STRETCH,
        )
        cards = row(*((card, 1) for card in self.cards))
        self.setLayout(column(column(self._name, self._about, gap=0), cards, (scrolled(body), 1)))
        for each in (self.maneuver, self.modifier, self._size, *self.ticks.values()):
            each.typing.connect(self.changed)
        for each in (self.weapon, self.maneuver, self._size, *self.ticks.values()):
            each.finished.connect(self.done)
        for each in (self.distance, self.modifier):
            each.edit.returnPressed.connect(self.done)

    def tactics(self) -> Tactics:
        try:
            modifier = self.modifier.value() or 0
        except Refusal:  # half typed
            modifier = 0
        maneuver, ticks = self.maneuver.value(), {key: each.value() for key, each in self.ticks.items()}
        return Tactics(maneuver, self._size.value() if maneuver else "same", modifier=modifier, **ticks)

    def forget_tactics(self, *keys: str) -> None:
        before = self.tactics()
        for each in (self.maneuver, self.modifier, self._size, *self.ticks.values()):
            if each.key in keys or not keys:
                each.show_value(_PLAIN[each.key])
        if self.tactics() != before:
            self.changed.emit()

    def show_step(self, field: Field, who: Fighter | None, step: Step) -> None:
        self._name.setText(who.name if who else "Nobody is selected")
        self._about.setText(_about(who) if who else "")
        for place, card in enumerate(self.cards):
            card.setVisible(place < len(step.figures))
            if place < len(step.figures) and card.line != step.figures[place]:
                card.show_line(step.figures[place])
        self.weapon.set_options(dict(enumerate(each.name for each in who.profile.routines)) if who else {})
        routine = min(who.row.routine, len(who.profile.routines) - 1) if who else 0
        self._kept[0].show_values({"routine": routine}, who and who.id)
        self._kept[1].show_values({"distance": field.fight.distance})
        self._size.widget.setVisible(bool(self.maneuver.value()))
        show_lines(self._cautions, list(step.cautions))
        self._notes.setText("\n".join(_notes(who)) if who else "")


def _about(who: Fighter) -> str:
    morale = "" if who.row.morale is None else f", morale {signed(who.row.morale)}"
    return f"{who.profile.about}{morale}{f', {figure(who.hp)} of {who.most} hp' * who.profile.is_creature}"


def _notes(who: Fighter) -> list[str]:
    saves = ", ".join(
        f"{name} {who.stance.save(key).text}" for name, key in zip(_SAVES, who.profile.saves, strict=False)
    )
    return [*filter(None, [saves and f"Saves: {saves}"]), *who.profile.notes]
