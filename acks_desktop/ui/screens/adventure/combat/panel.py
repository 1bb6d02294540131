"""Whose turn it is, how they attack, and what they need."""

from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtCore import QEvent, QObject, QSize, Qt, QTimer, Signal
from PySide6.QtWidgets import QLabel, QWidget

from acks_desktop.campaign.adventure.combat.field import Field, Fighter
from acks_desktop.campaign.adventure.combat.next_step import NextStep
from acks_desktop.campaign.adventure.combat.queries import state_in_words
from acks_desktop.core.errors import Refusal
from acks_desktop.core.numbers import figure, signed
from acks_desktop.rules.combat.blows import Tactics
from acks_desktop.rules.roster.build import SAVES
from acks_desktop.rules.rulebook import Rulebook
from acks_desktop.ui.panels.explaining import WhyPanel
from acks_desktop.ui.widgets.basics import (
    STRETCH,
    column,
    label,
    prose,
    refill,
    row,
    rule_link,
    scrolled,
    show_lines,
    yielding,
)
from acks_desktop.ui.widgets.fields import Choice, Tick, whole_field
from acks_desktop.ui.widgets.fields import Field as FormField
from acks_desktop.ui.widgets.forms import Form

_WIDTH = 320
_NARROW = 296
_CARD_SHARES = 5, 6, 5  # damage is the longest
_TICKS = {
    "charge": "Charge (H)",
    "braced": "Set for a charge (J)",
    "behind": "From behind (B)",
    "into_melee": "Into melee (K)",
}
SHORT_SAVES = dict(zip(SAVES, ("Paralysis", "Death", "Blast", "Wands", "Spells"), strict=True))
_PLAIN = {"maneuver": "", "size": "same", "modifier": None, **dict.fromkeys(_TICKS, False)}


def outdoors_field() -> Tick:
    return Tick("outdoors", "Outdoors: yards, not feet", hint="Distances, ranges and speeds are all read as yards.")


class Panel(QWidget):
    changed = Signal()  # the tactics
    done = Signal()  # the keyboard can go back to the dice

    def __init__(self, book: Rulebook, why: WhyPanel, apply: Callable[[FormField, Any], object]) -> None:
        """`apply` saves the weapon or the distance."""
        super().__init__()
        self.setMinimumWidth(_NARROW)
        self.setMaximumWidth(_WIDTH)
        self._name = yielding(label("", "heading"))
        self._about = yielding(label("", "muted"))
        self._target = yielding(label("", "strong"))
        self.cards = why.cards(3, notes=False)
        self._cautions = prose("", "notice")
        self._notes = prose("", "caption")
        self._notes.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.weapon = Choice("routine", "Weapon (W)", {})
        self.distance = whole_field("distance", "Distance (R)", hint="In feet")
        self.maneuver = Choice(
            "maneuver", "Maneuver (M)", {"": "None"} | {key: each.name for key, each in book.combat.maneuvers.items()}
        )
        self.modifier = whole_field("modifier", "Modifier (O)", placeholder="0")
        self._size = Choice("size", "Sizes", {key: each.name for key, each in book.combat.sizes.items()})
        self._maneuvers = book.combat.maneuvers
        self._rule = column()
        self._cited = ""
        self.ticks = {key: Tick(key, title) for key, title in _TICKS.items()}
        self._kept = Form([self.weapon], 1, apply), Form([self.distance], 1, apply)
        ticks = [each.widget for each in self.ticks.values()]
        body = column(
            self._kept[0],
            Form([self.maneuver], 1),
            self._size.widget,
            self._rule,
            row((self._kept[1], 1), (Form([self.modifier], 1), 1), gap=12),
            row((column(*ticks[::2]), 1), (column(*ticks[1::2]), 1), gap=12),
            self._cautions,
            self._notes,
            STRETCH,
        )
        cards = row(*zip(self.cards, _CARD_SHARES, strict=True))
        self.setLayout(column(column(self._name, self._about, self._target, gap=0), cards, (scrolled(body), 1)))
        for each in (self.maneuver, self.modifier, self._size, *self.ticks.values()):
            each.typing.connect(self.changed)
        for each in (self.weapon, self.maneuver, self._size, *self.ticks.values()):
            each.finished.connect(self.done)
        for choice in (self.weapon, self.maneuver, self._size):
            choice.combo.view().installEventFilter(self)
        for each in (self.distance, self.modifier):
            each.edit.returnPressed.connect(self.done)

    def sizeHint(self) -> QSize:
        return QSize(_WIDTH, 0)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """A list that closes gives the keyboard back, whether or not anything was chosen."""
        if event.type() == QEvent.Type.Hide and not event.spontaneous() and self.isVisible():
            QTimer.singleShot(0, self, self.done.emit)
        return False

    def tactics(self) -> Tactics:
        try:
            modifier = self.modifier.value() or 0
        except Refusal:  # half typed
            modifier = 0
        maneuver = self.maneuver.value()
        ticks = {key: each.value() for key, each in self.ticks.items()}
        return Tactics(maneuver, self._size.value() if maneuver else "same", modifier=modifier, **ticks)

    def forget_tactics(self, *keys: str) -> None:
        before = self.tactics()
        for each in (self.maneuver, self.modifier, self._size, *self.ticks.values()):
            if each.key in keys or not keys:
                each.show_value(_PLAIN[each.key])
        if self.tactics() != before:
            self.changed.emit()

    def show_step(self, field: Field, selected: Sequence[Fighter], step: NextStep) -> None:
        is_due = step.kind == "prompt"
        who = step.who if is_due else field.actor or next(iter(selected), None)
        has_target = field.actor and list(selected) != [who] and not is_due
        _show_what_fits(self._target, _selection(field, selected) if has_target else "")
        self._kept[0].setEnabled(not is_due)
        self._name.setText(who.name if who else "Morale" if is_due else "Nobody is selected")
        _show_what_fits(self._about, _about(who) if who else "")
        for place, card in enumerate(self.cards):
            card.setVisible(place < len(step.figures))
            if place < len(step.figures) and card.line != step.figures[place]:
                card.show_line(step.figures[place])
        self.weapon.set_options(dict(enumerate(each.name for each in who.profile.routines)) if who else {})
        routine = min(who.row.routine, len(who.profile.routines) - 1) if who else 0
        self._kept[0].show_values({"routine": routine}, who and who.id)
        scene = field.scene_between(field.actor, selected[0]) if field.actor and selected else field.scene
        self._kept[1].show_values({"distance": scene.distance})
        self._kept[1].set_hint("distance", "In yards" if field.fight.outdoors else "In feet")
        self._size.widget.setVisible(bool(self.maneuver.value()))
        self._cite_maneuver()
        show_lines(self._cautions, list(step.cautions))
        self._notes.setText("\n".join(_notes(field, who)) if who else "")

    def _cite_maneuver(self) -> None:
        maneuver = self._maneuvers.get(self.maneuver.value())
        name = (maneuver.trick or maneuver.name).capitalize() if maneuver else ""
        if name != self._cited:
            self._cited = name
            refill(self._rule, *([rule_link(name)] if name else []))


def _show_what_fits(line: QLabel, text: str) -> None:
    """Wrapping would lay the page out again at every blow."""
    is_laid_out = line.isVisible()
    line.setText(
        line.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, line.width()) if is_laid_out else text
    )


def _about(who: Fighter) -> str:
    morale = "" if who.row.morale is None else f", morale {signed(who.row.morale)}"
    points = f"{figure(who.hp)} of {who.most} hp, " if who.profile.is_creature else ""
    return f"{points}{who.profile.about}{morale}"


def _selection(field: Field, selected: Sequence[Fighter]) -> str:
    if len(selected) != 1:
        return f"→ {len(selected)} selected" if selected else ""
    who = selected[0]
    words = (f"AC {figure(who.stance.armor_class().value)}", f"{figure(who.hp)} hp", state_in_words(field, who).lower())
    return f"→ {who.name}: {', '.join(filter(None, words))}"


def _notes(field: Field, who: Fighter) -> list[str]:
    saves = ", ".join(f"{SHORT_SAVES[key]} {who.stance.save(key).text}" for key in who.profile.saves)
    return [*filter(None, [state_in_words(field, who), saves and f"Saves: {saves}"]), *who.profile.notes]
