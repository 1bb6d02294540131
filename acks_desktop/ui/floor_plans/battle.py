"""A plan or an empty field, with a fight's tokens on it."""

from collections.abc import Sequence
from math import floor

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QImage, QPainter

from acks_desktop.campaign.adventure.combat.tokens import Token
from acks_desktop.campaign.adventure.floor_plans.drawing import INK
from acks_desktop.campaign.adventure.floor_plans.queries import ShownLevel
from acks_desktop.core.figures import Point
from acks_desktop.rules.combat.battlefield import Cell, Ground
from acks_desktop.rules.floor_plans.plan import Bounds, Square
from acks_desktop.ui.floor_plans.painting import rect_of
from acks_desktop.ui.floor_plans.tokens import FOE, FRIEND, paint_party, paint_token
from acks_desktop.ui.floor_plans.view import PlanView
from acks_desktop.ui.maps.gestures import Drag
from acks_desktop.ui.maps.sprites import pen

_FALLEN = "#a59c8b"
_ACTING = "#d9a21b"
_AREA = QColor(214, 96, 32, 80)
_ROOM_ROUND_THEM = 3  # cells
_FIELD_BEYOND_THEM = 40
_LARGEST_CELL = 36  # pixels, when they are first shown


class _Moving(Drag):
    def __init__(self, view: "BattleView", token: Token) -> None:
        self._view = view
        self.token = token

    def move(self, point: Point) -> None:
        self.token = self.token._replace(cell=self._view.cell_at(point))

    def finish(self) -> None:
        self._view.moved.emit(self.token.id, self.token.cell)


class BattleView(PlanView):
    """With no tokens, it shows the `party` as one."""

    moved = Signal(int, object)  # a combatant's id, and the cell to which it was dragged

    def __init__(self, *, can_move: bool) -> None:
        super().__init__()
        self.setAccessibleName("Battlefield")
        self.decorate = self._paint_tokens
        self.ground = Ground(None)
        self.tokens: list[Token] = []
        self.party: Square | None = None
        self.chosen: Sequence[int] = ()
        self.covered: set[Cell] = set()
        self.stride = 0.0  # how many more cells the one who is acting can move
        self._can_move = can_move

    def show_fight(self, level: ShownLevel, tokens: Sequence[Token], backdrop: QImage | None = None) -> None:
        before = self.level and self.tokens and (self.level.locale_id, self.level.level)
        self.ground = Ground(level.plan if level.plan.areas else None)
        self.tokens = [each for each in tokens if each.cell]
        self.show_level(level, backdrop)
        if self.tokens and before != (level.locale_id, level.level):
            self.keep_framing(self.frame_tokens)

    def _round_the_tokens(self, margin: int) -> QRectF:
        box = rect_of(Bounds.of(each.cell for each in self.tokens if each.cell)).adjusted(
            -margin, -margin, margin, margin
        )
        return QRectF(box.topLeft() / self.ground.cells_a_square, box.size() / self.ground.cells_a_square)

    def frame_tokens(self) -> None:
        box = self._round_the_tokens(_ROOM_ROUND_THEM)
        side = self.fitting_side((box.left(), box.top(), box.right(), box.bottom()))
        self.look((box.center().x(), box.center().y()), min(side, _LARGEST_CELL * self.ground.cells_a_square))

    def _whole(self) -> QRectF:
        return super()._whole() if self.ground.plan or not self.tokens else self._round_the_tokens(_FIELD_BEYOND_THEM)

    def in_cells(self, point: Point) -> Point:
        return point[0] * self.ground.cells_a_square, point[1] * self.ground.cells_a_square

    def cell_at(self, point: Point) -> Cell:
        across, down = self.in_cells(point)
        return floor(across), floor(down)

    def position_of_cell(self, cell: Cell) -> QPointF:
        middle = self._middle_of(cell)
        return self.position_at((middle.x(), middle.y()))

    def _middle_of(self, cell: Cell) -> QPointF:
        return QPointF(cell[0] + 0.5, cell[1] + 0.5) / self.ground.cells_a_square

    def token_at(self, point: Point) -> Token | None:
        here = (each for each in self.tokens if each.cell == self.cell_at(point))
        return max(here, key=_standing, default=None)

    def take_hold(self, point: Point, modifiers: Qt.KeyboardModifier) -> Drag | None:
        token = self.token_at(point) if self._can_move else None
        return _Moving(self, token) if token else None

    def _paint_tokens(self, painter: QPainter) -> None:
        size = 1 / self.ground.cells_a_square
        if self.party and not self.tokens:
            paint_party(painter, self.party)
        for x, y in self.covered:
            painter.fillRect(QRectF(x * size, y * size, size, size), _AREA)
        held = [self.drag.token] if isinstance(self.drag, _Moving) else []
        for token in [*sorted(self.tokens, key=_standing), *held]:
            assert token.cell
            middle = self._middle_of(token.cell)
            colour = _FALLEN if token.is_out else FRIEND if token.is_friend else FOE
            radius = size * (0.32 if token.is_out or token.is_helpless else 0.44)
            paint_token(painter, middle, radius, colour, token.letters)
            painter.setBrush(Qt.BrushStyle.NoBrush)
            if token.is_acting or token.id in self.chosen:
                painter.setPen(pen(_ACTING if token.is_acting else INK, size * 0.1))
                painter.drawEllipse(middle, size * 0.52, size * 0.52)
            if token.is_acting and self.stride and token not in held:
                painter.setPen(pen(_ACTING, size * 0.06, 0.8, (3, 3)))
                painter.drawEllipse(middle, size * (self.stride + 0.5), size * (self.stride + 0.5))


def _standing(token: Token) -> tuple[bool, bool]:
    """Which is on top, of those in one cell."""
    return not token.is_out, token.is_acting
