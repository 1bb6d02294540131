"""The map of a journey, on which a click sets the route or places the party."""

from functools import partial

from PySide6.QtCore import QPointF, Qt, Signal
from PySide6.QtGui import QGuiApplication, QShowEvent
from PySide6.QtWidgets import QButtonGroup

from acks_desktop.campaign.adventure.travel.actions import place_party, set_route
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.people.parties.whereabouts import tokens
from acks_desktop.core.errors import Refusal
from acks_desktop.core.hexes import Cell
from acks_desktop.store.tables.travel import Journey
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.maps.atlas import Layers, load_atlas
from acks_desktop.ui.maps.view import MapView
from acks_desktop.ui.panels.working import Acting
from acks_desktop.ui.widgets.basics import STRETCH, button, column, row
from acks_desktop.ui.widgets.fields import Choice
from acks_desktop.ui.widgets.folding import Folding

_CLOSE = 22  # pixels to a hex's side
_CLICKS = (
    ("Fastest route", "map-marker-path", "Click the destination. Shift-click goes on from there to another"),
    ("Hex by hex", "vector-polyline", "Each click carries the route on in a straight line"),
    ("Place the party", "flag-variant-outline", "Click a hex to put the party there, with no time passing"),
)
_FASTEST, _STRAIGHT, _PLACE = range(len(_CLICKS))


def _shift(low: float, high: float, room: int) -> float:
    """What makes a span cover the room, or centres one that is too short to."""
    return (room - low - high) / 2 if high - low < room else min(0, -low) + max(0, room - high)


class JourneyMap(Acting):
    refused = Signal(str)

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.view = view = MapView()
        self._party_id = 0
        self._is_placing = False
        self._followed: tuple[int, int, Cell] | None = None  # the party, its map and its hex
        self._drawn_from = desk.reads()
        self._maps = Choice("map", "Map shown", {})
        self._maps.widget.setFixedWidth(140)
        self._clicks = QButtonGroup(self)
        for place, (title, symbol, hint) in enumerate(_CLICKS):
            chooser = button(title, lambda: None, symbol, hint=hint)
            chooser.setCheckable(True)
            self._clicks.addButton(chooser, place)
        self._clicks.button(_FASTEST).setChecked(True)
        self._clear = button("Clear the route", self._clear_route, "close", "quiet")
        zooms = (
            button("", lambda: view.zoom(-1), "magnify-minus-outline", "quiet", "Zoom out"),
            button("", lambda: view.zoom(1), "magnify-plus-outline", "quiet", "Zoom in"),
            button("", view.fit, "fit-to-screen-outline", "quiet", "Fit"),
            button("", self._find_party, "crosshairs-gps", "quiet", "Find the party"),
        )
        routing = row(row(*self._clicks.buttons(), gap=2), self._clear)
        bar = Folding(routing, row(STRETCH, self._maps.widget, row(*zooms, gap=0)))
        self.setLayout(column((view, 1), bar))
        self._maps.finished.connect(self._turn)
        view.picked.connect(self._click)

    def show_party(self, view: View, party_id: int, journey: Journey | None, maps: dict[int, str]) -> None:
        followed = (party_id, journey.map_id, journey.cell) if journey else None
        has_moved = followed != self._followed
        was_just_placed = self._is_placing and party_id == self._party_id
        is_new = (followed or ())[:2] != (self._followed or ())[:2] and not was_just_placed
        self._is_placing = False
        self._party_id = party_id
        self._followed = followed
        self._maps.set_options(maps)
        self._maps.widget.setVisible(len(maps) > 1)
        if journey and has_moved:
            self._maps.show_value(journey.map_id)
        self._clear.setEnabled(bool(journey and journey.route))
        self._draw(view)
        if journey and has_moved:
            if is_new:
                self.view.keep_framing(partial(self._look_at, journey.cell, _CLOSE))
            elif not was_just_placed:
                self._keep_in_view(journey.cell)

    def _keep_in_view(self, cell: Cell) -> None:
        edge = round(1.5 * self.view.side)
        if not self.view.rect().adjusted(edge, edge, -edge, -edge).contains(self.view.position_of(cell).toPoint()):
            self._look_at(cell, 0)

    def showEvent(self, event: QShowEvent) -> None:
        if self._followed and self._followed[1] == self._maps.value() and not self.view.is_framed:
            self._keep_in_view(self._followed[2])

    def _draw(self, view: View) -> None:
        map_id = self._maps.value()
        if not self.view.atlas or self.view.atlas.chart.hexmap.id != map_id:
            self._drawn_from.is_stale = True
        self._drawn_from.catch_up(view, lambda _: self.view.show_atlas(load_atlas(view, map_id, Layers(fog=True))))
        self.view.show_tokens(tokens(view, map_id))
        is_here = bool(self._followed and self._followed[1] == map_id)
        if self._clicks.button(_FASTEST).isEnabled() != is_here:
            self._clicks.button(_FASTEST if is_here else _PLACE).setChecked(True)
        for each in (_FASTEST, _STRAIGHT):
            self._clicks.button(each).setEnabled(is_here)

    def _look_at(self, cell: Cell, least_side: float) -> None:
        """As near the middle as it can be without showing what is beyond the map's edge."""
        view = self.view
        assert view.atlas
        view.centre_on(cell, least_side)
        hexmap = view.atlas.chart.hexmap
        first = view.position_of((hexmap.first_column, hexmap.first_row))
        last = view.position_of((hexmap.first_column + hexmap.columns - 1, hexmap.first_row + hexmap.rows - 1))
        spans = ((first.x(), last.x(), view.width()), (first.y(), last.y(), view.height()))
        view.pan(QPointF(*(_shift(low - 2 * view.side, high + 2 * view.side, room) for low, high, room in spans)))

    def _turn(self) -> None:
        with self.desk.read() as view:
            self._draw(view)

    def _find_party(self) -> None:
        if self._followed:
            self._maps.show_value(self._followed[1])
            self._turn()
            self._look_at(self._followed[2], _CLOSE)

    def _click(self, cell: Cell) -> None:
        how = self._clicks.checkedId()
        onward = QGuiApplication.keyboardModifiers() & Qt.KeyboardModifier.ShiftModifier
        try:
            if how == _PLACE:
                self._is_placing = True
                self.view.hold_still()
                self.do("Place the party", place_party, self._party_id, self._maps.value(), cell)
                self._clicks.button(_FASTEST).setChecked(True)
            else:
                fastest = how == _FASTEST
                plan = partial(set_route, party_id=self._party_id, waypoints=[cell], fastest=fastest)
                self.desk.act_at_length("Set the route", partial(plan, onward=bool(onward) or not fastest))
        except Refusal as refusal:
            self.refused.emit(str(refusal))

    def _clear_route(self) -> None:
        self.do("Clear the route", set_route, self._party_id, [])
