"""The plan with the party on it: a click walks it there, and a right-click offers what can be done."""

from functools import partial
from typing import Any

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QMenu, QStackedWidget, QWidget

from acks_desktop.campaign.adventure.delves import move_actions
from acks_desktop.campaign.adventure.floor_plans.queries import ShownLevel
from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.view import View
from acks_desktop.core.errors import FileProblem, Refusal
from acks_desktop.rules.floor_plans.plan import Edge, Square
from acks_desktop.store.tables.delves import Delve
from acks_desktop.ui.floor_plans.backdrops import Backdrops
from acks_desktop.ui.floor_plans.tokens import paint_party
from acks_desktop.ui.floor_plans.view import PlanView
from acks_desktop.ui.screens.adventure.delves.tasks import Tasks
from acks_desktop.ui.screens.adventure.party_tab import PartyTab
from acks_desktop.ui.screens.adventure.sidebar import dice_fields
from acks_desktop.ui.widgets.basics import (
    STRETCH,
    Entries,
    button,
    column,
    command,
    holding,
    label,
    prose,
    row,
    yielding,
)
from acks_desktop.ui.widgets.forms import ask

_LEAST_SIDE = 18  # pixels to a square, when a level is first shown
_AHEAD = 3  # squares that stay in view all round the party
_HOW = "Click or use the arrow keys to walk. Right-click a door."
_DICE = {
    "encounter": "Wandering monsters (d6)",
    "traps": "Traps (a d6 each)",
    "saves": "Saves against a trap (d20)",
    "noticing": "Noticing doors (d20)",
}


class PartyPlan(QWidget):
    def __init__(self, tab: PartyTab, tasks: Tasks) -> None:
        super().__init__()
        self._tab = tab
        self._tasks = tasks
        self.level: ShownLevel | None = None
        self._square: Square | None = None
        self._backdrops = Backdrops()
        self.view = PlanView()
        self.view.decorate = self._paint_party
        self._title = yielding(label("", "heading"))
        self._hint = yielding(label("", "caption"))
        self._problem = prose("", "error")
        self._problem.hide()
        none = prose("This place has no plan, so only its turns and throws are counted.", "muted")
        none.setAlignment(Qt.AlignmentFlag.AlignCenter)
        make = button("Make or import one", lambda: tab.desk.go(Link(Subject.DUNGEON)), "floor-plan")
        self._pages = QStackedWidget()
        self._pages.addWidget(holding(column(STRETCH, none, row(STRETCH, make, STRETCH), STRETCH), "panel"))
        self._pages.addWidget(self.view)
        self.tools = row((self._title, 1), button("", self.view.fit, "fit-to-screen-outline", "quiet", "Fit the plan"))
        self.setLayout(column(self.tools, (self._pages, 1), self._hint, self._problem, gap=2))
        self.view.picked.connect(lambda square, _: command(partial(self._go, square))())
        self.view.nudged.connect(self._step)
        self.view.asked.connect(self._offer)

    def show_party(self, view: View, delve: Delve, level: ShownLevel | None, square: Square | None) -> None:
        was_on = self.level and (self.level.locale_id, self.level.level)
        has_moved = square != self._square
        self.level = level
        self._square = square
        self._title.setText(level.title if level else f"{delve.name}, level {delve.level}")
        self._pages.setCurrentIndex(int(level is not None))
        self._complain("")
        self._hint.setText("" if level is None else _HOW if square else "Click a square to put the party on the plan.")
        if level is None:
            return
        self.view.show_level(level, self._backdrops.of(view, level))
        if square and was_on != (level.locale_id, level.level):
            self.view.centre_on(square, _LEAST_SIDE)
        elif square and has_moved:
            self.view.bring_into_view(square, _AHEAD)

    def _paint_party(self, painter: QPainter) -> None:
        if self._square:
            paint_party(painter, self._square)

    def _complain(self, problem: str) -> None:
        self._problem.setText(problem)
        self._problem.setVisible(bool(problem))
        self._hint.setVisible(not problem)

    def _go(self, square: Square) -> None:
        """A click that goes astray is answered under the plan, with nothing to dismiss."""
        try:
            if self._square is None:
                self._put(square)
            else:
                self._tab.pass_time("Walk", move_actions.walk, square)
        except FileProblem:
            raise
        except Refusal as refusal:
            self._complain(str(refusal))

    def _step(self, by: Square) -> None:
        if self._square and self.level:
            ahead = (self._square[0] + by[0], self._square[1] + by[1])
            if any(other == ahead for other, _ in self.level.plan.ways_from(self._square)):
                self._go(ahead)

    def _put(self, square: Square) -> None:
        assert self.level
        where = (self.level.locale_id, self.level.level, square)
        self._tab.do("Put the party on a square", move_actions.put_party, self._tab.party_id, *where)

    def _ask_to_walk(self, square: Square) -> None:
        def submit(given: dict[str, Any]) -> None:
            self._tab.pass_time("Walk", move_actions.walk, square, given)

        ask(self, "Walk with real dice", "Walk", dice_fields(_DICE), submit, across=2)

    def _offer(self, square: Square, edge: Edge, at: QPoint) -> None:
        assert self.level
        plan = self.level.plan
        if square not in plan.areas:
            return
        door = plan.doors.get(edge)
        entries: Entries = {}
        if self._square and door and (door.kind != "opening" or door.is_hidden):
            entries |= self._tasks.for_a_door(edge, door)
        if self._square:
            entries["Walk here, with real dice…"] = partial(self._ask_to_walk, square)
        entries["Put the party here"] = partial(self._put, square)
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        for words, chosen in entries.items():
            menu.addAction(words, command(chosen))
        menu.popup(at)
