"""A fight under way: the combatants, the one whose turn it is, and the log."""

import gc
from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QPushButton, QSplitter, QTabWidget, QToolTip, QWidget

from acks_desktop.campaign.adventure.combat.field import Field
from acks_desktop.campaign.adventure.combat.fight_edit import get_ready
from acks_desktop.campaign.adventure.combat.next_step import NextStep, next_step
from acks_desktop.campaign.adventure.combat.prompts import due
from acks_desktop.campaign.adventure.combat.queries import log_of, standings, tally_of_sides
from acks_desktop.campaign.adventure.combat.setup_actions import edit_fight
from acks_desktop.campaign.adventure.combat.turn_actions import ready_weapon
from acks_desktop.campaign.base.view import View
from acks_desktop.core.errors import FileProblem, Refusal
from acks_desktop.ui.panels.explaining import WhyPanel
from acks_desktop.ui.screens.adventure.combat.battlefield import Battlefield
from acks_desktop.ui.screens.adventure.combat.command_box import CommandBox
from acks_desktop.ui.screens.adventure.combat.commands import Commands
from acks_desktop.ui.screens.adventure.combat.lineup import Lineup
from acks_desktop.ui.screens.adventure.combat.log import MOST_LINES, Log
from acks_desktop.ui.screens.adventure.combat.menus import Command, additions, others
from acks_desktop.ui.screens.adventure.combat.panel import Panel
from acks_desktop.ui.screens.adventure.party_tab import PartyTab
from acks_desktop.ui.widgets.basics import (
    GAP,
    STRETCH,
    button,
    column,
    holding,
    label,
    menu_button,
    retitle,
    row,
    yielding,
)
from acks_desktop.ui.widgets.fields import Choice
from acks_desktop.ui.widgets.fields import Field as FormField
from acks_desktop.ui.widgets.folding import Folding

_SIDE = 328
_NARROW_SIDE = 240
_LEAST_LINEUP = 404
_HELP = "↑ ↓ ← → target  ·  −7 damage  ·  +5 healing  ·  Shift+Enter: the whole squad"


class Tracker(QWidget):
    def __init__(self, page: PartyTab) -> None:
        super().__init__()
        self._page = page
        self._turn = (0, 0, 0)
        self._filling = False
        self.step = NextStep("next", "", "")
        self._why = WhyPanel(page.desk, _NARROW_SIDE)
        self.lineup = Lineup()
        self.log = Log()
        self.panel = Panel(page.desk.book, self._why, self._keep)
        self.commands = Commands(page, self.lineup, self.panel)
        self._buttons: dict[str, QPushButton] = {}
        self._keys: dict[str, Command] = {}
        self.entry = self.commands.entry = CommandBox(self.lineup, self._keys)
        self._round = label("", "heading")
        self._title = yielding(label("", "strong"))
        self._sides = label("", "muted")
        self._words = yielding(label("", "strong"))
        self._problem = yielding(label("", "error"))
        self._help = yielding(label(_HELP, "caption"))
        self._main = button("", partial(self._entered, False), role="primary", hint="Enter")
        self._skip = button("Skip (Esc)", partial(self._run, self.commands.skip_roll))
        self._side = QTabWidget()
        self._battlefield: Battlefield | None = None  # made when tokens are first set out
        self._left = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False)
        self._left.addWidget(self.lineup)
        self._lay_out()
        self._connect()

    def _lay_out(self) -> None:
        self._main.setFixedWidth(128)
        self.entry.setFixedWidth(280)
        self._side.addTab(holding(column(self.log, margin=GAP // 2), "panel"), "Log")
        self._side.addTab(self._why, "Why?")
        self._why.setMaximumWidth(_SIDE)
        self._side.setMinimumWidth(_NARROW_SIDE)
        self._side.setMaximumWidth(_SIDE)
        self.lineup.setMinimumWidth(_LEAST_LINEUP)
        self._side.tabBar().setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._problem.hide()
        go = self.commands
        head = row(
            self._round,
            GAP,
            (self._title, 1),
            self._sides,
            GAP,
            self._menu("Add", additions(self._page, go), "plus"),
            self._button("End the fight…", "E", lambda: go.dialogs.end()),
        )
        buttons = [
            self._button("Next", "N", go.next, "End this turn"),
            self._button("Wait", "Z", go.wait, "Act after the others"),
            self._button("Act now", "G", go.act_now, "The selected one acts on the present number"),
            self._button("Declare…", "D", lambda: go.dialogs.declare(), "A spell, a withdrawal or a retreat"),
            self._button(
                "Save…", "S", lambda: go.dialogs.save(), "For all who are selected, with damage or a condition"
            ),
            self._button("Condition…", "C", lambda: go.dialogs.condition()),
            self._button("Turn undead", "U", go.turn_undead),
            self._button("Item…", "P", lambda: go.dialogs.item(), "Use a potion, scroll or wand"),
            self._button("Treat…", "T", lambda: go.dialogs.treat(), "Roll on Mortal Wounds"),
        ]
        words = column(self._words, self._help, self._problem, gap=0)
        foot = column(
            row(self.entry, self._main, self._skip, GAP, (words, 1)),
            Folding(
                row(*buttons[:5], STRETCH, gap=4), row(*buttons[5:], self._menu("More", others(go)), STRETCH, gap=4)
            ),
            margin=GAP,
        )
        middle = row((self._left, 1), self.panel, (self._side, 1), gap=12)
        self.setLayout(column(head, (middle, 1), holding(foot, "panel")))

    def _button(self, title: str, key: str, command: Command, hint: str = "") -> QPushButton:
        self._keys[key] = partial(self._run, command)
        made = self._buttons[key] = button(f"{title} ({key})", self._keys[key], hint=hint)
        made.setAccessibleName(title)
        return made

    def _menu(self, title: str, entries: dict[str, Command], symbol: str = "") -> QPushButton:
        guarded: dict[str, Command] = {words: partial(self._run, command) for words, command in entries.items()}
        self._keys.update({words[-1]: command for words, command in guarded.items() if words[-2] == "\t"})
        return menu_button(title, guarded, symbol)

    def _connect(self) -> None:
        panel = self.panel
        for key, tick in zip("HJBK", panel.ticks.values(), strict=True):
            self._keys[key] = tick.box.click
        for key, field in {"W": panel.weapon, "M": panel.maneuver, "R": panel.distance, "O": panel.modifier}.items():
            self._keys[key] = partial(_open, field)
        for card in panel.cards:
            card.pressed.connect(lambda: self._side.setCurrentIndex(1))
        panel.changed.connect(self._show_step)
        panel.done.connect(self.entry.setFocus)
        self.lineup.selectionModel().selectionChanged.connect(self._show_step)
        self.lineup.clicked.connect(self.entry.setFocus)
        self.lineup.opened.connect(lambda: self._run(lambda: self.commands.dialogs.edit()))
        self.entry.entered.connect(self._entered)
        self.entry.stepped.connect(self.commands.step_to_enemy)
        self.entry.escaped.connect(self._escaped)
        self.entry.textEdited.connect(lambda: self._complain(""))

    def showEvent(self, event: QShowEvent) -> None:
        """A full garbage collection would stall a key for 0.2 s, so it skips all that is already here."""
        super().showEvent(event)
        self.entry.setFocus()
        get_ready()
        gc.freeze()

    def hideEvent(self, event: QHideEvent) -> None:
        super().hideEvent(event)
        gc.unfreeze()

    def _run(self, command: Command) -> None:
        """A refusal appears beside the dice, which stay as they were typed."""
        self.entry.setFocus()
        try:
            command()
        except FileProblem:
            raise
        except Refusal as refusal:
            self._complain(str(refusal))
        else:
            self.entry.clear()
            self._complain("")
            self._side.setCurrentIndex(0)

    def _complain(self, problem: str) -> None:
        self._problem.setText(problem)
        self._problem.setVisible(bool(problem))
        self._help.setVisible(not problem)

    def _entered(self, for_all: bool) -> None:
        if sign := self.entry.sign:
            self._run(partial(self.commands.change_hit_points, sign, self.entry.text().strip()[1:].lower()))
        else:
            self._run(partial(self.commands.take, self.step, for_all))

    def _escaped(self) -> None:
        is_skip = self.step.kind == "prompt" and not self.entry.text()
        self._run(self.commands.skip_roll if is_skip else self.panel.forget_tactics)

    def _keep(self, field: FormField, value: Any) -> None:
        go = self.commands
        if field.key == "distance":
            go.do("Change the distance", edit_fight, distance=value)
        else:
            who = go.field.actor or go.first
            go.do(f"{who.name} changes weapon", ready_weapon, who.id, value)

    def show_fight(self, view: View, fight_id: int) -> None:
        field = self.commands.field = Field(view, fight_id)
        fight = field.fight
        chosen = self.lineup.chosen_ids()
        turn = self._turn
        self._turn = (fight_id, fight.round, fight.acting_id or 0)
        self._round.setText(f"Round {fight.round}")
        ground = f", on {field.ground.name.lower()}" if fight.sinkhole else ""
        self._title.setText(fight.title + ground + (", in the dark" if fight.dark else ""))
        self._sides.setText(tally_of_sides(field))
        self.log.show_lines(log_of(view, fight_id, MOST_LINES))
        for key, is_of_use in _usable(field).items():
            self._buttons[key].setEnabled(is_of_use)
        self._show_tokens(view, field)
        self._filling = True
        try:
            if self.step.kind == "prompt" or due(field):  # a modifier is for one roll, not for the save that follows it
                self.panel.forget_tactics("modifier")
            self.lineup.show_rows(standings(field))
            self._aim(field, [each for each in chosen if each in field.by_id], turn != self._turn)
        finally:
            self._filling = False
        self._show_step()

    def _show_tokens(self, view: View, field: Field) -> None:
        has_tokens = field.fight.has_tokens
        self.panel.distance.widget.setEnabled(not has_tokens)
        if has_tokens and self._battlefield is None:
            self._battlefield = Battlefield(self._page.desk, self.commands, self.lineup, self._run)
            self._left.insertWidget(0, self._battlefield)
            self._left.setSizes([3000, 1400])
        if self._battlefield:
            self._battlefield.setVisible(has_tokens)
        if self._battlefield and has_tokens:
            self._battlefield.show_fight(view, field)

    def _aim(self, field: Field, chosen: list[int], is_new_turn: bool) -> None:
        """A new turn, or a target that has fallen, selects the likely target. Otherwise the selection stands."""
        actor = field.actor
        rows = self.lineup.rows.rows
        if is_new_turn:
            self.panel.forget_tactics()
        if is_new_turn or not chosen or (actor and actor.next_strike and field[chosen[0]].out):
            target = field.usual_target(actor) if actor else None
            chosen = [target.id] if target else [actor.id] if actor else [each.id for each in rows[:1]]
        self.lineup.choose(chosen)
        if is_new_turn:
            for each in chosen:
                self.lineup.bring_into_view(each)
            if actor:
                self.lineup.bring_into_view(actor.id)

    def _show_step(self) -> None:
        if self._filling:
            return
        QToolTip.hideText()  # what it was about may have moved or changed
        field = self.commands.field
        selected = self.commands.selected
        step = self.step = next_step(field, selected, self.panel.tactics())
        self.panel.show_step(field, selected, step)
        if self._battlefield and field.fight.has_tokens:
            self._battlefield.show_selection()
        retitle(self._main, step.verb)
        self._words.setText(step.words)
        self._skip.setVisible(step.kind == "prompt")
        self.entry.setPlaceholderText(f"Real dice: {step.dice}" if step.dice else "Enter goes on")


def _usable(field: Field) -> dict[str, bool]:
    """By key, for the buttons that do not always apply."""
    actor = field.actor
    return dict.fromkeys("NZG", actor is not None) | {
        "U": bool(actor and actor.profile.turner),
        "P": bool(actor and actor.character),
    }


def _open(field: FormField) -> None:
    field.widget.setFocus(Qt.FocusReason.ShortcutFocusReason)
    if isinstance(field, Choice):
        field.combo.showPopup()
