"""A level's floor plan, with the tools that draw it."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtWidgets import QApplication, QButtonGroup, QMenu

from acks_desktop.campaign.adventure.floor_plans import actions
from acks_desktop.campaign.adventure.floor_plans.queries import ShownLevel
from acks_desktop.campaign.base.view import View
from acks_desktop.core.errors import Refusal
from acks_desktop.rules.floor_plans.plan import OPENING, Door, Edge, Feature, FeatureKind, Square, middle_of
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.floor_plans.backdrops import LONGEST_SIDE, Backdrops
from acks_desktop.ui.floor_plans.view import Gesture, PlanView
from acks_desktop.ui.panels.working import Acting
from acks_desktop.ui.pictures import decoded
from acks_desktop.ui.widgets.basics import STRETCH, button, column, command, label, row, yielding
from acks_desktop.ui.widgets.fields import Choice, Typed, number_field
from acks_desktop.ui.widgets.forms import ask
from acks_desktop.ui.widgets.messages import ask_to_open


class Tool(NamedTuple):
    name: str
    symbol: str
    gesture: Gesture
    hint: str


_OWN_TRAP = "Choose one of the book’s, or type your own, such as “Spears, 2d6 damage, save versus Blast for half”."
_ADDING = "It is the key’s next undrawn room. Shift adds to the selected one."
TOOLS = (
    Tool("Select", "cursor-default-outline", "", "Click a room. Right-click for doors, stairs and traps. Drag to pan."),
    Tool("Room", "square-outline", "box", f"Drag a rectangle. {_ADDING}"),
    Tool("Round room", "circle-outline", "box", f"Drag a box round it. {_ADDING}"),
    Tool("Cave", "cloud-outline", "trail", f"Paint its squares. {_ADDING}"),
    Tool("Corridor", "road-variant", "trail", "Drag from room to room. It has a door wherever it goes in."),
    Tool("Tunnel", "tunnel-outline", "trail", "Drag from cave to cave."),
    Tool("Door", "door", "", "Click a side of a square, and again for stuck, locked, secret, an opening and a wall."),
    Tool("Fill in", "eraser", "box", "Drag over what is to be rock again."),
    Tool("Reveal", "eye-outline", "box", "Drag over what the players have seen. With Shift, it is hidden again."),
)
DOORS: dict[str, Door | None] = {
    "Door": Door(),
    "Stuck door": Door(state="stuck"),
    "Locked door": Door(state="locked"),
    "Secret door": Door(is_secret=True),
    "Portcullis": Door("portcullis", "stuck"),
    "Opening": OPENING,
    "Wall": None,
}
_FEATURES: dict[FeatureKind, str] = {
    "up": "Stairs up",
    "down": "Stairs down",
    "steps": "Steps",
    "column": "Column",
    "water": "Water",
}


class PlanEditor(Acting):
    room_picked = Signal(int)

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.view = PlanView()
        self._backdrops = Backdrops()
        self._room_id: int | None = None
        self._tool = TOOLS[0]
        self._hint = yielding(label("", "caption"))
        tools = QButtonGroup(self)
        for tool in TOOLS:
            made = button("", partial(self._take_up, tool), tool.symbol, "quiet", tool.name)
            made.setCheckable(True)
            tools.addButton(made)
        tools.buttons()[0].setChecked(True)
        fit = button("", self.view.fit, "fit-to-screen-outline", "quiet", "Fit the plan")
        self.setLayout(column(row(*tools.buttons(), STRETCH, fit, gap=2), (self.view, 1), self._hint, gap=4))
        self.view.picked.connect(lambda square, edge: command(partial(self._click, square, edge))())
        self.view.drawn.connect(lambda squares: command(partial(self._draw, squares))())
        self.view.asked.connect(self._offer)
        self._take_up(self._tool)

    @property
    def _level(self) -> ShownLevel:
        assert self.view.level
        return self.view.level

    def show_level(self, view: View, level: ShownLevel, room_id: int | None) -> None:
        self.view.show_level(level, self._backdrops.of(view, level))
        area = level.area_of(room_id or 0)
        self.view.selected = {square for square, each in level.plan.areas.items() if each == area}
        if self.view.selected and room_id != self._room_id and self._tool is TOOLS[0]:
            self.view.bring_into_view(middle_of(list(self.view.selected)))
        self._room_id = room_id
        self._hint.setText(self._backdrops.problem or self._tool.hint)

    def _take_up(self, tool: Tool) -> None:
        self._tool = tool
        self._hint.setText(tool.hint)
        self.view.gesture = tool.gesture
        self.view.setCursor(Qt.CursorShape.ArrowCursor if tool is TOOLS[0] else Qt.CursorShape.CrossCursor)
        self.view.update()

    def change(self, title: str, action: Callable[..., Any], *arguments: Any, **keywords: Any) -> Any:
        return self.do(title, action, self._level.locale_id, self._level.level, *arguments, **keywords)

    def _click(self, square: Square, edge: Edge) -> None:
        plan = self._level.plan
        if self._tool.name == "Door":
            kinds = list(DOORS.values())
            now = plan.doors.get(edge)
            following = kinds[(kinds.index(now) + 1) % len(kinds)] if now in kinds else Door()
            self.change("Change a door", actions.set_door, *edge, following)
        elif (feature := plan.features.get(square)) and feature.text:
            self._hint.setText(feature.text)
        elif room := self._level.rooms.get(plan.areas.get(square, 0)):
            self.room_picked.emit(room.id)

    def _draw(self, squares: list[Square]) -> None:
        name = self._tool.name
        with_shift = bool(QApplication.keyboardModifiers() & Qt.KeyboardModifier.ShiftModifier)
        if shape := {"Room": "built", "Round room": "round", "Cave": "cave"}.get(name):
            room_id = self._room_id if with_shift else None
            self.room_picked.emit(self.change(f"Draw a {name.lower()}", actions.outline_room, squares, room_id, shape))
        elif name == "Fill in":
            self.change("Fill in", actions.fill_in, squares)
        elif name == "Reveal":
            self.change("Hide squares" if with_shift else "Reveal squares", actions.reveal, squares, not with_shift)
        else:
            self.change(f"Dig a {name.lower()}", actions.dig_corridor, squares, name == "Tunnel")

    def _offer(self, square: Square, edge: Edge, at: QPoint) -> None:
        plan = self._level.plan
        if square not in plan.areas:
            return
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        for name, door in DOORS.items() if plan.areas.keys() >= set(edge) else ():
            menu.addAction(name, command(partial(self.change, name, actions.set_door, *edge, door)))
        menu.addSeparator()
        for kind, name in _FEATURES.items():
            menu.addAction(name, command(partial(self.change, name, actions.set_feature, [square], Feature(kind))))
        menu.addAction("Trap…", command(partial(self._ask_for_words, square, "trap")))
        menu.addAction("Note…", command(partial(self._ask_for_words, square, "note")))
        if square in plan.features:
            menu.addAction(
                "Bare floor", command(partial(self.change, "Bare floor", actions.set_feature, [square], None))
            )
        menu.popup(at)

    def _ask_for_words(self, square: Square, kind: FeatureKind) -> None:
        def submit(given: dict[str, str]) -> None:
            if not given.get("text"):
                raise Refusal(f"Say what the {kind} is.", field="text")
            self.change(f"Put a {kind}", actions.set_feature, [square], Feature(kind, given.get("text", "")))

        known = self._level.plan.features.get(square)
        traps = {each.name: each.name for each in self.desk.book.dungeons.traps}
        field = Choice("text", "Trap", traps, free=True) if kind == "trap" else Typed("text", "Note")
        intro = _OWN_TRAP if kind == "trap" else ""
        ask(
            self,
            f"A {kind} on this square",
            "Put it",
            [field],
            submit,
            {"text": known.text} if known else {},
            intro=intro,
        )

    def choose_picture(self) -> None:
        if path := ask_to_open(self, "A picture of this level", "Pictures (*.png *.jpg *.jpeg *.webp)"):
            if path.stat().st_size > actions.LARGEST_PICTURE:
                raise Refusal(f"A picture can be at most {actions.LARGEST_PICTURE // 2**20} MB.")
            content = path.read_bytes()
            decoded(content, path.name, LONGEST_SIDE)
            self.change("Lay a picture under the plan", actions.set_backdrop, content)
            self.view.fit()
            self.place_picture()

    def place_picture(self) -> None:
        if (backdrop := self._level.backdrop) is None:
            raise Refusal("This level has no picture.")
        fields = [
            number_field("width", "Squares across"),
            number_field("across", "Moved right, in squares"),
            number_field("down", "Moved down"),
        ]
        level = self._level
        intro = "Count the 10′ squares across the picture, and move it until its grid lies under ours."
        self.ask_to(
            "Place the picture",
            "Place it",
            fields,
            actions.place_backdrop,
            level.locale_id,
            level.level,
            values=backdrop._asdict(),
            intro=intro,
        )
