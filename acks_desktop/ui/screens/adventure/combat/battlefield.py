"""A fight's tokens: drag one to move it, click one to select it, or aim an area to select all who are inside."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QWidget

from acks_desktop.campaign.adventure.combat import token_actions
from acks_desktop.campaign.adventure.combat.field import Field
from acks_desktop.campaign.adventure.combat.queries import speed_of
from acks_desktop.campaign.adventure.combat.tokens import level_under, moved_by, tokens_of
from acks_desktop.campaign.base.view import View
from acks_desktop.core.figures import Point
from acks_desktop.rules.combat.areas import area_of
from acks_desktop.rules.combat.battlefield import CELL, Cell
from acks_desktop.rules.combat.ships import FEET_A_YARD
from acks_desktop.rules.tables.combat import Area
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.floor_plans.backdrops import Backdrops
from acks_desktop.ui.floor_plans.battle import BattleView
from acks_desktop.ui.screens.adventure.combat.commands import Commands
from acks_desktop.ui.screens.adventure.combat.lineup import Lineup
from acks_desktop.ui.screens.adventure.combat.menus import Command
from acks_desktop.ui.widgets.basics import button, column, label, row, yielding
from acks_desktop.ui.widgets.fields import Choice

_OTHER_RADII = (5, 10, 15, 20, 30, 60)


class Battlefield(QWidget):
    def __init__(self, desk: Desk, go: Commands, lineup: Lineup, run: Callable[[Command], None]) -> None:
        """`run` carries out a command, and shows a refusal beside the dice."""
        super().__init__()
        self._desk = desk
        self._go = go
        self._lineup = lineup
        self._run = run
        self._backdrops = Backdrops()
        self._moved = ""
        self._turn = (0, 0, 0, "")
        self.view = BattleView(can_move=True)
        self.view.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.view.setMinimumHeight(160)
        others = {
            f"within {feet}": Area(name=f"Within {feet}′", shape="sphere", feet=2 * feet) for feet in _OTHER_RADII
        }
        self._listed = desk.book.combat.areas | others
        self._areas = self._listed
        self._area = Choice("area", "Area", {})
        self._area.widget.setFixedWidth(150)
        self._words = yielding(label("", "caption"))
        fit = button(
            "",
            lambda: self.view.keep_framing(self.view.frame_tokens),
            "fit-to-screen-outline",
            "quiet",
            "Fit the fight",
        )
        self.setLayout(column((self.view, 1), row((self._words, 1), self._area.widget, fit, gap=4), gap=2))
        self.view.moved.connect(self._move)
        self.view.clicked.connect(self._click)
        self._area.finished.connect(self._forget_area)

    def show_fight(self, view: View, field: Field) -> None:
        fight = field.fight
        level = replace(level_under(view, fight), rooms={}, seen=set())  # its key would be under their feet
        self.view.show_fight(level, tokens_of(field), self._backdrops.of(view, level))
        actor = field.actor
        spell = actor.row.spell if actor and actor.row.declared == "spell" else ""
        routine = actor.stance.routine if actor and not actor.row.declared else None
        special = routine.special if routine else None
        in_hand = special.name if special else spell
        if self._turn != (turn := (fight.id, fight.round, fight.acting_id or 0, in_hand)):
            self._turn = turn
            self._offer_areas(area_of([in_hand], special.text if special else "", field.book.combat))
            self.view.covered = set()
        moved = moved_by(view, field, actor) if actor else 0
        speed = speed_of(field, actor).value if actor else 0
        self._moved = f"Moved {field.scene.show(moved)} of {field.scene.show(speed)}." if actor else ""
        self.view.stride = max(0, speed - moved) / CELL

    def _offer_areas(self, in_hand: Area | None) -> None:
        own = {"in hand": in_hand} if in_hand else {}
        self._areas = own | {key: area for key, area in self._listed.items() if area != in_hand}
        self._area.set_options({"": "Aim an area…"} | {key: area.name for key, area in self._areas.items()})
        self._area.show_value("in hand" if in_hand else "")

    def show_selection(self) -> None:
        field = self._go.field
        selected = self._go.selected
        self.view.chosen = [who.id for who in selected]
        words = [self._moved or "Drag a token to put it in its place."]
        if self._area.value():
            words = [f"{len(selected)} inside." if self.view.covered else "Click where it is aimed."]
        elif field.actor and len(selected) == 1 and selected[0] is not field.actor:
            here, there = field.cell_of(field.actor), field.cell_of(selected[0])
            scene = field.scene_between(field.actor, selected[0])
            is_hidden = here and there and not self.view.ground.is_in_sight(here, there)
            words.append(f"Target: {scene.show(scene.distance)}{', out of sight' if is_hidden else ''}.")
        self._words.setText(" ".join(words))
        self.view.update()

    def _move(self, combatant_id: int, cell: Cell) -> None:
        title = f"Move {self._go.field[combatant_id].name}"
        self._run(partial(self._go.do, title, token_actions.move_token, combatant_id, cell))

    def _forget_area(self) -> None:
        self.view.covered = set()
        self._run(self.show_selection)

    def _click(self, point: Point) -> None:
        if area := self._areas.get(self._area.value()):
            self._aim(area, self.view.in_cells(point))
        elif token := self.view.token_at(point):
            is_adding = QApplication.keyboardModifiers() & Qt.KeyboardModifier.ControlModifier
            self._lineup.choose(sorted({token.id} ^ set(self.view.chosen)) if is_adding else [token.id])
        self._run(self.show_selection)

    def _aim(self, area: Area, aim: Point) -> None:
        """An area is in feet, even out of doors."""
        field = self._go.field
        snap = 1 if area.shape == "cube" else 2  # to corners, or to middles as well
        aim = (round(aim[0] * snap) / snap, round(aim[1] * snap) / snap)
        user = (field.actor and field.cell_of(field.actor)) or (int(aim[0] // 1), int(aim[1] // 1))
        feet_a_cell = CELL * (FEET_A_YARD if field.fight.outdoors else 1)
        self.view.covered = self.view.ground.covered(area, user, aim, feet_a_cell)
        self._lineup.choose([it.id for it in self.view.tokens if it.cell in self.view.covered and not it.is_out])
