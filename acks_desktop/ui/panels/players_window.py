"""A second window, for a display at the table. It is given only what the players know, so it has no secret to show."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QStackedWidget, QWidget

from acks_desktop.campaign.adventure.combat.tokens import Token
from acks_desktop.campaign.adventure.delves.watching import Play, busiest_party, play_of
from acks_desktop.campaign.adventure.war.queries import army_tokens
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.people.parties.whereabouts import tokens
from acks_desktop.campaign.records.maps.charts import hex_key
from acks_desktop.store.tables.maps import HexMap
from acks_desktop.store.tables.roster import Party
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.floor_plans.battle import BattleView
from acks_desktop.ui.maps.atlas import Layers, load_atlas
from acks_desktop.ui.maps.view import MapView
from acks_desktop.ui.placement import show_within_screen
from acks_desktop.ui.widgets.basics import GAP, button, column, empty_page, fixed, label, prose, row
from acks_desktop.ui.widgets.models import Column, Layout
from acks_desktop.ui.widgets.tables import Table

_LONGEST_NOTE = 500
_LEAST_SQUARE = 32  # pixels
_ORDER_WIDTH = 320


def _ink(token: Token) -> str:
    return "accent" if token.is_acting else "muted" if token.is_out else ""


def _symbol(token: Token) -> str:
    return "play" if token.is_acting else "close" if token.is_out else "shield" if token.is_friend else "sword"


class PlayersWindow(QWidget):
    """It follows a party from the map to a dungeon's plan and into a fight. A map that it is given stays till then."""

    def __init__(self, desk: Desk, parent: QWidget) -> None:
        super().__init__(parent, Qt.WindowType.Window)
        self._desk = desk
        self.party_id = 0  # or else it is whichever is busiest
        self._map_id = 0
        self._whereabouts: tuple[object, ...] | None = None
        self.setWindowTitle("The players’ window")
        self.view = MapView()
        self.view.setAccessibleName("The players’ map")
        self.plan = BattleView(can_move=False)
        self.plan.setAccessibleName("The players’ plan")
        self._nothing = empty_page("compass-outline", "The party is on no map", "")
        self._pages = QStackedWidget()
        for page in (self.view, self.plan, self._nothing):
            self._pages.addWidget(page)
        columns: list[Column[Token]] = [
            Column("", lambda each: each.name, ink=_ink, symbol=_symbol),
            Column("Init", lambda each: each.initiative, width=44, right=True, ink=_ink),
            Column("Hit points", lambda each: each.hp, width=80, right=True, ink=_ink),
        ]
        layout = Layout(columns, lambda each: each.id, is_bold=lambda each: each.is_acting)
        self.order = Table("Order of initiative", layout, sortable=False)
        self._round = label("", "title")
        self._fight = fixed(column(self._round, (self.order, 1), margin=GAP), _ORDER_WIDTH)
        self._caption = prose()
        self._legend = button("Legend", self.view.toggle_legend, "format-list-bulleted", "quiet")
        fit = button("Fit", self._fit, "fit-to-screen-outline", "quiet")
        full = button("Full screen", self._toggle_full_screen, "fullscreen", "quiet", "F11")
        foot = row((self._caption, 1), fit, self._legend, full, margin=GAP)
        self.setLayout(column((row((self._pages, 1), self._fight, gap=0), 1), foot, gap=0))
        self.resize(1024, 720)
        QShortcut(QKeySequence("F11"), self, self._toggle_full_screen)
        self.view.picked.connect(self._describe)
        desk.changed.connect(self._refresh)

    @classmethod
    def beside(cls, desk: Desk, screen: QWidget) -> "PlayersWindow":
        """There is one for all the screens, and it closes with the campaign."""
        home = screen.parentWidget() or screen
        return home.findChild(cls) or cls(desk, home)

    def show_map(self, map_id: int, like: MapView) -> None:
        self._open(map_id)
        self.view.follow(like)

    def show_party(self, party_id: int) -> None:
        self.party_id = party_id
        self._open(0)

    def follow(self, party_id: int) -> None:
        if party_id != self.party_id:
            self.party_id = party_id
            self._refresh()

    def _open(self, map_id: int) -> None:
        self._map_id = map_id
        self._whereabouts = None
        if not self.isVisible():
            show_within_screen(self)
        self._refresh()
        self.raise_()

    def _fit(self) -> None:
        (self.plan if self.plan.isVisible() else self.view).fit()

    def _toggle_full_screen(self) -> None:
        self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        with self._desk.read() as view:
            if self._map_id and view.first(HexMap, id=self._map_id) is None:
                self.close()
                return
            play = play_of(view, self.party_id if view.first(Party, id=self.party_id) else busiest_party(view))
            has_moved = play.whereabouts != self._whereabouts
            if has_moved and self._whereabouts:
                self._map_id = 0
            self._whereabouts = play.whereabouts
            self._show_order(play)
            if play.level and not self._map_id:
                self._show_plan(play, has_moved)
            else:
                self._show_map(view, play, has_moved)
        self._legend.setVisible(self._pages.currentWidget() is self.view)

    def _show_order(self, play: Play) -> None:
        self._fight.setVisible(bool(play.round))
        self._round.setText(f"Round {play.round}")
        self.order.show_rows(play.order)
        if actor := next((each for each in play.order if each.is_acting), None):
            self.order.scrollTo(self.order.rows.index_of(actor.id))

    def _show_plan(self, play: Play, has_moved: bool) -> None:
        assert play.level
        shown = self.plan.level
        is_new = shown is None or (shown.locale_id, shown.level) != (play.level.locale_id, play.level.level)
        self._pages.setCurrentWidget(self.plan)
        self.plan.party = play.square
        self.plan.show_fight(play.level, play.order)
        if play.square and not self.plan.tokens and (is_new or has_moved):
            self.plan.centre_on(play.square, _LEAST_SQUARE if is_new else 0)
        self._caption.setText(": ".join(filter(None, (play.level.title, play.words))))

    def _show_map(self, view: View, play: Play, has_moved: bool) -> None:
        map_id = self._map_id or play.map_id
        self._pages.setCurrentWidget(self.view if map_id else self._nothing)
        if not map_id:
            self._caption.setText(play.words)
            return
        known = view.as_players_see_it()
        self.view.show_atlas(load_atlas(known, map_id, Layers()))
        self.view.show_tokens(tokens(known, map_id) + army_tokens(known, map_id))
        if has_moved and play.cell and not self._map_id and not self.view.is_framed:
            self.view.centre_on(play.cell)
        self._describe()

    def _describe(self) -> None:
        assert self.view.atlas
        chart = self.view.atlas.chart
        cell = self.view.selected
        if cell is None:
            words = chart.hexmap.name if chart.fog.any() else "Nothing has been explored yet."
        elif entry := next((each for each in hex_key(chart) if each.cell == cell), None):
            words = ". ".join(filter(None, (f"{entry.number}: {entry.title}", entry.setting, entry.note)))
        else:
            terrain = chart.rules.terrains.get(chart.rules.keys_by_code.get(int(chart.terrain[chart.place(cell)]), ""))
            known = "Blank" if chart.explored()(cell) else "Unexplored"
            words = f"{chart.hexmap.number(cell)}: {terrain.name if terrain else known}"
        self._caption.setText(" ".join(words.split())[:_LONGEST_NOTE])
