"""The map, with its tools on one side and the hex inspector, the layers and the key on the other."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QShortcut
from PySide6.QtWidgets import QButtonGroup, QHBoxLayout, QStackedLayout, QTabWidget, QVBoxLayout

from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.land.markets.route_actions import trace_routes
from acks_desktop.campaign.land.markets.routes import are_stale
from acks_desktop.campaign.people.parties.whereabouts import tokens
from acks_desktop.campaign.records.maps.actions import delete_map
from acks_desktop.campaign.records.maps.charts import Chart, KeyEntry
from acks_desktop.campaign.records.maps.drawing_actions import remove_picture
from acks_desktop.campaign.records.maps.links import Place, Target
from acks_desktop.campaign.records.maps.queries import place_of, seat_of
from acks_desktop.store.tables.domains import Domain
from acks_desktop.store.tables.maps import HexMap
from acks_desktop.ui.commands import Commands
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.maps.atlas import load_atlas
from acks_desktop.ui.maps.view import MapView
from acks_desktop.ui.panels.screen import Screen
from acks_desktop.ui.screens.maps import play_tools, tools
from acks_desktop.ui.screens.maps.dialogs import MapDialogs
from acks_desktop.ui.screens.maps.inspector import Inspector
from acks_desktop.ui.screens.maps.palette import Palette
from acks_desktop.ui.screens.maps.panels import KeyPanel, LayersPanel
from acks_desktop.ui.screens.maps.players import PlayersWindow
from acks_desktop.ui.widgets.basics import (
    GAP,
    STRETCH,
    button,
    column,
    empty_page,
    finish_editing,
    holding,
    menu_button,
    row,
    scrolled,
)
from acks_desktop.ui.widgets.fields import Choice

_CLOSE = 24  # pixels to a hex's side, when a link is followed


class MapScreen(Screen):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.map_id = 0
        self.view = view = MapView()
        self.inspector = Inspector(desk)
        self.terrains = Palette(desk)
        self.players: PlayersWindow | None = None
        self._layers = LayersPanel(desk.book.maps, desk.has_domains)
        self._key = KeyPanel()
        self._dialogs = MapDialogs(desk, self, lambda: self.map_id, lambda: self._layers.layers)
        self._maps = Choice("map", "Map", {})
        self._tabs = QTabWidget()
        self._group = QButtonGroup(self)
        strip = self._tool_strip()
        page = column(self.terrains, *self.tools, self.inspector, STRETCH, gap=12)
        page.setContentsMargins(0, 0, 4, 0)
        self._tabs.addTab(scrolled(page), "Hex")
        self._tabs.addTab(self._layers, "Layers")
        self._tabs.addTab(self._key, "Key")
        side = holding(column(self._tabs, margin=12), "panel")
        side.setFixedWidth(280)
        body = row(strip, (view, 1), side)
        body.setContentsMargins(GAP, 0, GAP, GAP)
        purpose = (
            "Paint terrain and claim hexes for domains. The hexes that a domain holds set its "
            "size and its population limit."
            if desk.has_domains
            else "Paint terrain, draw rivers and roads, and mark what the players have explored."
        )
        import_map = Commands(desk, self).import_map
        new = button("New map…", self._dialogs.new, "plus", "primary")
        self._pages = QStackedLayout(self)
        starts = [new, button("Import a map…", import_map, "map-plus")]
        if desk.has_domains:
            starts.append(button("Generate…", Commands(desk, self).add_world, "earth"))
        self._pages.addWidget(empty_page("hexagon-multiple-outline", "No map yet", purpose, *starts))
        self._pages.addWidget(holding(column(self._bar(import_map), (body, 1), gap=0)))
        self._maps.finished.connect(lambda: desk.go(Link(Subject.MAP, self._maps.value())))
        self._layers.changed.connect(self._reload)
        self._layers.retrace.connect(lambda: desk.act_at_length("Trace the trade routes", trace_routes))
        self._key.table.picked.connect(self._look_up)
        self._key.table.opened.connect(lambda: self._use(self.tools[0]))
        self.inspector.followed.connect(self._follow)
        self.terrains.changed.connect(self._take_brush)
        view.picked.connect(self._inspect)
        view.stroking.connect(lambda cells: self._tool.stroking(self._chart, cells))
        view.stroked.connect(lambda cells: self._tool.stroke(self._chart, cells))
        view.decorate = lambda painter, map_painter: self._tool.decorate(painter, map_painter, view.selected)
        self._tool: tools.Tool = self.tools[0]
        self._use(self._tool)

    def _tool_strip(self) -> QVBoxLayout:
        desk = self.desk
        terrains = self.terrains
        paint = tools.Paint(desk, terrains)
        pick = tools.Pick(desk, terrains)
        self.claim = play_tools.Claim(desk)
        self._fog = play_tools.Explore(desk, lambda: self.map_id)
        groups: tuple[tuple[tools.Tool, ...], ...] = (
            (tools.Tool(desk),),
            (paint, tools.Fill(desk, terrains), pick, tools.Path(desk), tools.Place(desk), tools.Erase(desk)),
            (self.claim, play_tools.Release(desk), play_tools.Reach(desk)) if desk.has_domains else (),
            (self._fog, play_tools.Measure(desk)),
        )
        self.tools = [tool for group in groups for tool in group]
        pick.picked.connect(partial(self._use, paint))
        strip = column(gap=2)
        for group in filter(None, groups):
            for tool in group:
                chooser = button(tool.title, partial(self._use, tool), tool.symbol, hint=f"{tool.hint} ({tool.key})")
                chooser.setCheckable(True)
                chooser.setStyleSheet("QPushButton { text-align: left; }")
                self._group.addButton(chooser, self.tools.index(tool))
                strip.addWidget(chooser)
                tool.changed.connect(self._take_brush)
                QShortcut(tool.key, self.view, chooser.click, context=Qt.ShortcutContext.WidgetShortcut)
            strip.addSpacing(GAP)
        strip.addStretch()
        return strip

    def _bar(self, import_map: Callable[[], None]) -> QHBoxLayout:
        view = self.view
        dialogs = self._dialogs
        legend = button("Legend", view.toggle_legend, "format-list-bulleted")
        legend.setCheckable(True)
        more = {
            "New map…": dialogs.new,
            "Import a map…": import_map,
            **(
                {"Fill my map…": lambda: Commands(self.desk, self).fill_map(self.map_id)}
                if self.desk.has_domains
                else {}
            ),
            "Name, scale and grid…": dialogs.edit,
            "Grow the map…": dialogs.grow,
            "Choose a picture to trace…": dialogs.choose_picture,
            "Place the picture…": dialogs.place_picture,
            "Remove the picture": lambda: self.desk.act(
                "Remove the picture", partial(remove_picture, map_id=self.map_id)
            ),
            "Delete this map": lambda: self.desk.act("Delete the map", partial(delete_map, map_id=self.map_id)),
        }
        zooms = (
            button("", lambda: view.zoom(-1), "magnify-minus-outline", "quiet", "Zoom out"),
            button("", lambda: view.zoom(1), "magnify-plus-outline", "quiet", "Zoom in"),
            button("Fit", view.fit, "fit-to-screen-outline", "quiet"),
        )
        self._maps.widget.setFixedWidth(200)
        hint = "Show this part of the map in a second window, with only what the players know."
        return row(
            *(self._maps.widget, menu_button("Maps", more), GAP, row(*zooms, gap=0), legend, STRETCH),
            button("Show the players", self._show_players, "monitor-eye", hint=hint),
            button("Export the map…", dialogs.export, "export-variant"),
            margin=GAP,
        )

    @property
    def _chart(self) -> Chart:
        assert self.view.atlas
        return self.view.atlas.chart

    def _use(self, chosen: tools.Tool) -> None:
        fog_changes = (self._tool is self._fog) != (chosen is self._fog)
        self._tool = chosen
        self._group.button(self.tools.index(chosen)).setChecked(True)
        for tool in self.tools:
            tool.setVisible(tool is chosen)
        self.terrains.setVisible(chosen.uses_palette)
        self._tabs.setCurrentIndex(0)
        self._take_brush()
        self._fold_hint()
        if fog_changes:
            self._reload()

    def _take_brush(self) -> None:
        self.view.brush = self._tool.brush()
        self.view.update()

    def _fold_hint(self) -> None:
        self.tools[0].setVisible(self._tool is self.tools[0] and self.view.selected is None)

    def _show_players(self) -> None:
        self.players = self.players or PlayersWindow(self.desk, self)
        self.players.show_map(self.map_id, self.view)

    def _reload(self) -> None:
        with self.desk.read() as view:
            self.refresh(view)

    def refresh(self, view: View) -> None:
        maps = {each.id: each.name for each in view.all(HexMap)}
        self._pages.setCurrentIndex(int(bool(maps)))
        self.map_id = self.map_id if self.map_id in maps else next(iter(maps), 0)
        if not maps:
            self.view.atlas = None
            return
        self._maps.set_options(maps)
        self._maps.show_value(self.map_id)
        layers = self._layers.layers
        self.view.show_atlas(load_atlas(view, self.map_id, replace(layers, fog=layers.fog or self._tool is self._fog)))
        self.view.show_tokens(tokens(view, self.map_id))
        self.terrains.show_rules(self._chart.rules)
        self._layers.show_chart(self._chart)
        self._layers.stale.setVisible(layers.routes and are_stale(view))
        self._key.show_chart(self._chart)
        for tool in self.tools:
            tool.refresh(view)
        self._inspect()

    def _inspect(self) -> None:
        self.inspector.setVisible(self.view.selected is not None)
        self._fold_hint()
        if self.view.selected:
            with self.desk.read() as view:
                self.inspector.show_hex(view, self.map_id, self.view.selected)

    def _follow(self, target: Target) -> None:
        if isinstance(target, Link):
            self.desk.go(target)
            return
        if target.map_id != self.map_id:
            self.desk.go(Link(Subject.MAP, target.map_id))
        self._go_to(target)

    def _turn_to(self, map_id: int) -> None:
        if map_id != self.map_id:
            finish_editing()
            self.map_id = map_id
            self._reload()

    def _go_to(self, place: Place) -> None:
        self._turn_to(place.map_id)
        self.view.centre_on(place.cell, _CLOSE)
        self.view.select(place.cell)

    def _look_up(self, entry: KeyEntry | None) -> None:
        """The focus stays in the key, for the arrow keys."""
        if entry:
            self._go_to(Place(self.map_id, entry.cell))
            self._key.table.setFocus()

    def here(self) -> Link:
        return Link(Subject.MAP, self.map_id)

    def reveal(self, link: Link) -> None:
        """A domain's land is brought into view. If it has land still to place, the Claim tool is ready for it."""
        with self.desk.read() as view:
            domain = view.first(Domain, id=link.id) if link.subject == Subject.DOMAIN_ON_MAP else None
            seat = seat_of(view, domain.id) if domain else place_of(view, link)
        if seat:
            self._go_to(seat)
        elif link.subject == Subject.MAP and link.id:
            self._turn_to(link.id)
        elif link.subject == Subject.NEW_TERRAIN:
            self.terrains.add()
        if domain and self.map_id:
            self.claim.domain.show_value(domain.id)
            self._use(self.claim if (domain.unplaced_hexes and domain.followed) or not seat else self.tools[0])


create = MapScreen
