"""The table of combatants. Its selection is the target."""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from PySide6.QtCore import QItemSelection, QItemSelectionModel, QSize, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter, QPaintEvent, QPixmap, QResizeEvent, QStaticText
from PySide6.QtWidgets import QStyleOptionViewItem

from acks_desktop.campaign.adventure.combat.queries import TrackerRow
from acks_desktop.core.numbers import figure
from acks_desktop.ui.icons import icon
from acks_desktop.ui.theme import colour
from acks_desktop.ui.widgets.models import Column, Index, Layout
from acks_desktop.ui.widgets.tables import Table

_PAD = 7
_ICON = 16
_HIT_POINTS = 3
_STATE = 4
_KEEPING_START = Qt.TextElideMode.ElideRight
_KEEPING_NUMBER = Qt.TextElideMode.ElideMiddle
_NAME_WIDTH = 184
_LEAST_STATE_WIDTH = 96


def _ink(each: TrackerRow) -> str:
    return "accent" if each.is_acting else "muted" if each.is_out or each.has_acted else ""


def _symbol(each: TrackerRow) -> tuple[str, str]:
    """An icon, and its colour."""
    if each.is_acting or each.is_out:
        return ("play", "accent") if each.is_acting else ("close", "muted")
    return ("shield", "good") if each.side == "party" else ("sword", "accent")


@cache
def _picture(name: str, token: str, theme: int, ratio: float) -> QPixmap:
    return icon(name, token).pixmap(QSize(_ICON, _ICON), ratio)


@lru_cache(1000)
def _laid_out(text: str, face: str, width: int, elision: Qt.TextElideMode) -> QStaticText:
    font = QFont()
    font.fromString(face)
    laid_out = QStaticText(QFontMetrics(font).elidedText(text, elision, width))
    laid_out.setTextFormat(Qt.TextFormat.PlainText)
    laid_out.prepare(font=font)
    return laid_out


@cache
def _font(face: str, is_bold: bool) -> tuple[QFont, str]:
    """With its description."""
    font = QFont()
    font.fromString(face)
    font.setBold(is_bold)
    return font, font.toString()


@cache
def _shade(token: str, theme: int) -> QColor:
    return colour(token)


def _health(each: TrackerRow) -> str:
    return "muted" if each.is_out else "bad" if each.hp is not None and each.hp * 2 <= each.most else ""


_COLUMNS: list[Column[TrackerRow]] = [
    Column("Combatant", lambda each: each.name, width=_NAME_WIDTH, ink=_ink),
    Column("Init", lambda each: each.initiative, figure, width=40, right=True, ink=_ink),
    Column("AC", lambda each: each.ac, figure, width=36, right=True, ink=_ink),
    Column(
        "Hit points",
        lambda each: None if each.hp is None else f"{figure(each.hp)} / {each.most}",
        width=92,  # for three figures each side, in the bold of whoever is acting
        right=True,
        ink=_health,
    ),
    Column("State", lambda each: each.state, ink=lambda each: "muted" if each.is_out else "accent"),
]


class _Look(NamedTuple):
    spans: tuple[tuple[int, int], ...]  # of each column, its left and its width
    face: str
    theme: int
    ratio: float


@lru_cache(200)
def _drawn(each: TrackerRow, is_chosen: bool, height: int, look: _Look) -> QPixmap:
    """Remembered, since the table scrolls to the actor and the target at every turn."""
    picture = QPixmap(QSize(sum(look.spans[-1]), height) * look.ratio)
    picture.setDevicePixelRatio(look.ratio)
    picture.fill(colour("selected" if is_chosen else "surface"))
    font, face = _font(look.face, each.is_acting)
    with QPainter(picture) as painter:
        painter.setFont(font)
        painter.drawPixmap(_PAD, 4, _picture(*_symbol(each), look.theme, look.ratio))
        for place, (column, (start, size)) in enumerate(zip(_COLUMNS, look.spans, strict=True)):
            indent = _PAD if place else 2 * _PAD + _ICON
            left = start + indent
            width = size - indent - _PAD
            if text := column.text(each):
                painter.setPen(_shade((column.ink and column.ink(each)) or "ink", look.theme))
                laid_out = _laid_out(text, face, width, _KEEPING_START if place else _KEEPING_NUMBER)
                extent = laid_out.size()
                across = left + width - extent.width() if column.right else left
                painter.drawStaticText(round(across), round((height - extent.height()) / 2), laid_out)
            if place == _HIT_POINTS and each.hp is not None and not each.is_out and each.hp < each.most:
                painter.fillRect(left, height - 3, width, 2, colour("line"))
                bar = width * max(0, each.hp) // each.most
                painter.fillRect(left, height - 3, bar, 2, colour(_health(each) or "good"))
    return picture


class Lineup(Table[TrackerRow]):
    def __init__(self) -> None:
        layout = Layout(_COLUMNS, lambda each: each.id, hint=lambda each: each.state)
        super().__init__("Combatants", layout, sortable=False, empty="Nobody is in the fight yet.")
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.header().setSelectionModel(QItemSelectionModel(self.rows, self))  # or each new target repaints it

    def show_rows(self, rows: Sequence[TrackerRow]) -> None:
        if not self.rows.update_rows(rows):
            super().show_rows(rows)

    def resizeEvent(self, event: QResizeEvent) -> None:
        """In a narrow table, the names give way to the states."""
        super().resizeEvent(event)
        figures = sum(map(self.columnWidth, range(1, _STATE)))
        self.setColumnWidth(0, min(_NAME_WIDTH, self.viewport().width() - figures - _LEAST_STATE_WIDTH))

    def paintEvent(self, event: QPaintEvent) -> None:
        header = self.header()
        spans = tuple((header.sectionPosition(it), header.sectionSize(it)) for it in range(header.count()))
        self._look = _Look(spans, self.font().toString(), colour("ink").rgb(), self.devicePixelRatioF())
        self._chosen = set(self.chosen_ids())
        super().paintEvent(event)

    def drawRow(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        """Drawn here for the bar of hit points, and because the style asks the model seven things for each cell."""
        each = self.rows.rows[index.row()]
        area = option.rect
        drawn = _drawn(each, each.id in self._chosen, area.height(), self._look)
        painter.drawPixmap(-self.header().offset(), area.top(), drawn)

    def chosen_ids(self) -> list[int]:
        """From the top down."""
        selection = self.selectionModel().selection()
        spans = map(selection.at, range(selection.count()))
        places = {place for span in spans for place in range(span.top(), span.bottom() + 1)}
        return [self.rows.rows[place].id for place in sorted(places)]

    def choose(self, ids: Sequence[int]) -> None:
        if list(ids) == self.chosen_ids():
            return
        indexes = [index for each in ids if (index := self.rows.index_of(each)).isValid()]
        selection = QItemSelection()
        flags = QItemSelectionModel.SelectionFlag
        for index in indexes:
            selection.select(index, index)
        if indexes:
            self.setAutoScroll(False)
            self.selectionModel().setCurrentIndex(indexes[0], flags.NoUpdate)
            self.setAutoScroll(True)
        self.selectionModel().select(selection, flags.ClearAndSelect | flags.Rows)

    def bring_into_view(self, combatant_id: int) -> None:
        self.scrollTo(self.rows.index_of(combatant_id))
