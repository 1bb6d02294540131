"""The map, with its tools on one side and the hex inspector, the layers and the key on the other."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QShortcut
from PySide6.QtWidgets import QButtonGroup, QHBoxLayout, QStackedLayout, QTabWidget, QVBoxLayout

from acks_desktop.campaign.adventure.war.queries import army_tokens
from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.land.markets.route_actions import trace_routes
from acks_desktop.campaign.land.markets.routes import are_stale
from acks_desktop.campaign.people.parties.whereabouts import Token, tokens
from acks_desktop.campaign.records.maps.actions import delete_map
from acks_desktop.campaign.records.maps.charts import Chart, KeyEntry
from acks_desktop.campaign.records.maps.drawing_actions import remove_picture
from acks_desktop.campaign.records.maps.history import tracks
from acks_desktop.campaign.records.maps.insets import Enlargement, details_of, enlargement_of
from acks_desktop.campaign.records.maps.links import Place, Target
from acks_desktop.campaign.records.maps.queries import place_of, seat_of
from acks_desktop.core.hexes import Point
from acks_desktop.rules.rulebook import Rulebook
from acks_desktop.store.tables.domains import Domain
from acks_desktop.store.tables.maps import HexMap
from acks_desktop.ui.commands import Commands
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.importing import Slice
from acks_desktop.ui.loading import map_drawing
from acks_desktop.ui.maps.atlas import Layers, load_atlas
from acks_desktop.ui.maps.gestures import Drag
from acks_desktop.ui.maps.painter import MapPainter
from acks_desktop.ui.maps.projection import extent
from acks_desktop.ui.maps.sprites import INK, pen
from acks_desktop.ui.maps.view import MapView
from acks_desktop.ui.panels.screen import Screen
from acks_desktop.ui.screens.maps import play_tools, tools
from acks_desktop.ui.screens.maps.area_tool import Area
from acks_desktop.ui.screens.maps.dialogs import MapDialogs
from acks_desktop.ui.screens.maps.inspector import Inspector
from acks_desktop.ui.screens.maps.menus import MapMenus
from acks_desktop.ui.screens.maps.palette import Palette
from acks_desktop.ui.screens.maps.panels import KeyPanel, LayersPanel
from acks_desktop.ui.screens.maps.past import PastBar
from acks_desktop.ui.widgets.basics import (
    GAP,
    STRETCH,
    button,
    column,
    empty_page,
    finish_editing,
    holding,
    menu_button,
    prose,
    row,
    scrolled,
    show_lines,
)
from acks_desktop.ui.widgets.fields import Choice

if TYPE_CHECKING:
    from acks_desktop.ui.panels.players_window import PlayersWindow

_CLOSE = 24  # pixels to a hex's side, when a link is followed


class MapScreen(Screen):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._drawing = desk.reads()
        self._drawn_as: object = None
        self.map_id = 0
        self.view = view = MapView()
        self.inspector = Inspector(desk)
        self.terrains = Palette(desk)
        self.players: PlayersWindow | None = None
        self._layers = LayersPanel(desk.book.maps, desk.has_domains)
        self._key = KeyPanel()
        self._dialogs = MapDialogs(desk, self, lambda: self.map_id, lambda: self._shown_layers)
        self._maps = Choice("map", "Map", {})
        self._tabs = QTabWidget()
        self._group = QButtonGroup(self)
        strip = self._tool_strip()
        self._past = PastBar()
        self._notice = prose("", "notice")
        self._menus = MapMenus(desk, view, self.area, self._follow)
        self._details: list[Enlargement] = []
        self._welcome = prose(self.tools[0].hint, "muted")
        page = column(self._welcome, self.terrains, self.inspector, STRETCH, gap=12)
        page.setContentsMargins(0, 0, 4, 0)
        self._tabs.addTab(scrolled(page), "Hex")
        self._tabs.addTab(self._layers, "Layers")
        self._tabs.addTab(self._key, "Key")
        side = holding(column(*self.tools, (self._tabs, 1), margin=12), "panel")
        side.setFixedWidth(280)
        body = row(strip, (column((view, 1), self._notice, self._past), 1), side)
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
        view.menu_asked.connect(self._menus.show_at)
        view.find_drag = self._find_drag
        view.decorate = self._decorate
        self._past.changed.connect(self._reload)
        QShortcut("Escape", view, self._let_go, context=Qt.ShortcutContext.WidgetShortcut)
        self._tool: tools.Tool = self.tools[0]
        self._use(self._tool)

    def _tool_strip(self) -> QVBoxLayout:
        desk = self.desk
        terrains = self.terrains
        paint = tools.Paint(desk, terrains)
        pick = tools.Pick(desk, terrains)
        self.area = Area(desk, self.view)
        self.claim = play_tools.Claim(desk)
        self._fog = play_tools.Explore(desk, lambda: self.map_id)
        groups: tuple[tuple[tools.Tool, ...], ...] = (
            (tools.Select(desk, self.view), self.area),
            (paint, tools.Fill(desk, terrains), pick, tools.Path(desk), tools.Place(desk), tools.Erase(desk)),
            (self.claim, play_tools.Release(desk), play_tools.Reach(desk)) if desk.has_domains else (),
            (self._fog, play_tools.Measure(desk)),
        )
        self.tools = [tool for group in groups for tool in group]
        pick.picked.connect(partial(self._use, paint))
        strip = column(gap=2)
        for group in filter(None, groups):
            for tool in group:
                chooser = button(tool.title, partial(self._use, tool), tool.symbol, "tool", f"{tool.hint} ({tool.key})")
                chooser.setCheckable(True)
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
        self._through_time = button("Through time", self._toggle_past, "history", hint="The map as each month closed")
        self._through_time.setCheckable(True)
        if not self.desk.has_domains:
            self._through_time.hide()
        self._out = button("Step out", self._step_out, "arrow-expand-all", hint="To the map that this is a detail of")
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
        self._maps.widget.setFixedWidth(180)
        hint = "Show this part of the map in a second window, with only what the players know."
        return row(
            *(
                self._maps.widget,
                menu_button("Maps", more),
                GAP,
                row(*zooms, gap=0),
                legend,
                self._through_time,
                self._out,
                STRETCH,
            ),
            button("Show the players", self._show_players, "monitor-eye", hint=hint),
            button("Export the map…", lambda: dialogs.export(self.area.corners), "export-variant"),
            margin=GAP,
        )

    @property
    def _chart(self) -> Chart:
        assert self.view.atlas
        return self.view.atlas.chart

    @property
    def _shown_layers(self) -> Layers:
        layers = self._layers.layers
        return layers if self._past.isHidden() else replace(layers, theme=self._past.theme, month=self._past.month)

    def _find_drag(self, point: Point, modifiers: Qt.KeyboardModifier) -> Drag | None:
        return self._tool.drag_from(point, modifiers) if self._past.month is None else None

    def _let_go(self) -> None:
        if self.view.drag:
            self.view.drop_drag()
        else:
            self.area.selection.clear()

    def _decorate(self, painter: QPainter, map_painter: MapPainter) -> None:
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.setPen(pen(INK, 1.2 * map_painter.ratio, 0.7, (6, 4)))
        for detail in self._details:
            left, top, right, bottom = extent(detail.detail)
            corners = (map_painter.projection.pixel(detail.on_parent(each)) for each in ((left, top), (right, bottom)))
            painter.drawRect(QRectF(*(QPointF(*corner) for corner in corners)))
        self.area.selection.draw(painter, map_painter, self.view.area())
        if self._past.month is None:
            self._tool.decorate(painter, map_painter, self.view.selected)

    def _toggle_past(self) -> None:
        self.view.hold_still()
        self._past.setVisible(self._through_time.isChecked())
        self._use(self.tools[0])
        self._reload()

    def _step_out(self) -> None:
        cell = self._chart.hexmap.grid.cell_at(self.view.focus_point())
        with self.desk.read() as view:
            outer = enlargement_of(view, self.map_id)
        if outer:
            self._follow(Place(outer.parent.id, outer.up(cell)))

    def _use(self, chosen: tools.Tool) -> None:
        fog_changes = (self._tool is self._fog) != (chosen is self._fog)
        self._tool = chosen
        self._group.button(self.tools.index(chosen)).setChecked(True)
        for tool in self.tools:
            tool.setVisible(tool is chosen and tool is not self.tools[0])
        self._welcome.setVisible(chosen is self.tools[0] and self.view.selected is None)
        self.terrains.setVisible(chosen.uses_palette)
        self._tabs.setCurrentIndex(0)
        if chosen is not self.tools[0]:
            self._past.return_to_the_present()
        self._take_brush()
        if fog_changes:
            self._reload()

    def _take_brush(self) -> None:
        self.view.brush = self._tool.brush()
        self.view.update()

    def _show_players(self) -> None:
        from acks_desktop.ui.panels.players_window import PlayersWindow

        self.players = PlayersWindow.beside(self.desk, self)
        self.players.show_map(self.map_id, self.view)

    def _reload(self) -> None:
        self._drawing.is_stale = True
        with self.desk.read() as view:
            self.refresh(view)

    def refresh(self, view: View) -> None:
        maps = {each.id: each.name for each in view.all(HexMap)}
        self._pages.setCurrentIndex(int(bool(maps)))
        self.map_id = self.map_id if self.map_id in maps else next(iter(maps), 0)
        if not maps:
            self.view.atlas = self._drawn_as = None
            return
        self._maps.set_options(maps)
        self._maps.show_value(self.map_id)
        self._past.show_months(view)
        layers = self._shown_layers
        if (self.map_id, layers) != self._drawn_as:
            self._drawn_as = (self.map_id, layers)
            self._drawing.is_stale = True
        self._drawing.catch_up(view, self._draw)
        self._show_parties(view)
        self._details = details_of(view, self.map_id)
        self._out.setVisible(enlargement_of(view, self.map_id) is not None)
        self.area.selection.follow(self._chart.hexmap)
        self.terrains.show_rules(self._chart.rules)
        self._layers.show_chart(self._chart)
        self._layers.stale.setVisible(layers.routes and are_stale(view))
        self._key.show_chart(self._chart)
        for tool in self.tools:
            tool.refresh(view, self._chart)
        self._inspect()

    def _draw(self, view: View) -> None:
        layers = self._shown_layers
        atlas = load_atlas(view, self.map_id, replace(layers, fog=layers.fog or self._tool is self._fog))
        self.view.show_atlas(atlas)
        show_lines(self._notice, atlas.warnings)

    def make_stale(self) -> None:
        super().make_stale()
        self._drawing.is_stale = True

    def _show_parties(self, view: View) -> None:
        month = self._past.month
        shown = view.settings.open_month if month is None else month
        walked = [] if self._past.isHidden() else tracks(view, self.map_id, shown)
        ends = {each.party_id: Token(each.party_id, each.name, each.cells[-1], each.cells[-1], []) for each in walked}
        standing = tokens(view, self.map_id) + army_tokens(view, self.map_id)
        self.view.show_tokens(standing if month is None else list(ends.values()), walked)

    def _inspect(self) -> None:
        self.inspector.setVisible(self.view.selected is not None)
        self._welcome.setVisible(self.view.selected is None and self._tool is self.tools[0])
        with self.desk.read() as view:
            self._past.describe(view, self._chart, self.view.selected)
            if self.view.selected:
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
            self.claim.show_domain()
            self._use(self.claim if (domain.unplaced_hexes and domain.followed) or not seat else self.tools[0])


def first_uses(book: Rulebook) -> Iterator[Slice]:
    return map_drawing(book)


create = MapScreen
