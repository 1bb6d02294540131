"""The map, its tools and the hex inspector."""

from functools import partial
from typing import Any

from PySide6.QtWidgets import QButtonGroup, QStackedLayout

from acks_desktop.campaign.maps.actions import create_map, delete_map, edit_map
from acks_desktop.campaign.maps.queries import first_hex_of, load_chart
from acks_desktop.campaign.view import Link, View
from acks_desktop.store.tables.domains import Domain
from acks_desktop.store.tables.maps import HexMap
from acks_desktop.ui.commands import Commands
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.mapping.painter import Atlas
from acks_desktop.ui.mapping.view import MapView
from acks_desktop.ui.screens.map.inspector import Inspector
from acks_desktop.ui.screens.map.tools import Claim, Paint, Release, Tool
from acks_desktop.ui.widgets.basics import GAP, STRETCH, button, column, empty_page, holding, menu_button, row, scrolled
from acks_desktop.ui.widgets.fields import Choice, Typed, number_field, whole_field
from acks_desktop.ui.widgets.forms import ask
from acks_desktop.ui.widgets.screen import Screen


class MapScreen(Screen):
    reads = frozenset(
        {"hexmap", "terrainblock", "claim", "site", "maplabel", "mappath", "hexnote", "domain", "override"}
    )

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.map_id = 0
        self.view = view = MapView(desk.book.maps)
        self.inspector = Inspector(desk)
        self.claim = Claim(desk)
        self.tools = (Tool(desk), Paint(desk, view.swatches), self.claim, Release(desk))
        self._maps = Choice("map", "Map", {})
        self._maps.widget.setFixedWidth(168)
        self._group = QButtonGroup(self)
        for place, tool in enumerate(self.tools):
            chooser = button(tool.title, partial(self._use, tool), tool.symbol, hint=tool.hint)
            chooser.setCheckable(True)
            self._group.addButton(chooser, place)
            tool.changed.connect(partial(self._use, tool))
        legend = button("Legend", self._toggle_legend, "format-list-bulleted")
        legend.setCheckable(True)
        import_map = Commands(desk, self).import_map
        more = {
            "New map…": self._new_map,
            "Import a map…": import_map,
            "Name and scale…": self._edit_map,
            "Delete this map": self._delete_map,
        }
        zooms = (
            button("", lambda: view.zoom(-1), "magnify-minus-outline", "quiet", "Zoom out"),
            button("", lambda: view.zoom(1), "magnify-plus-outline", "quiet", "Zoom in"),
            button("Fit", view.fit, "fit-to-screen-outline", "quiet"),
        )
        bar = row(
            *self._group.buttons(),
            GAP,
            row(*zooms, gap=0),
            legend,
            STRETCH,
            self._maps.widget,
            menu_button("Maps", more),
            margin=GAP,
        )
        side = holding(column(scrolled(column(*self.tools, self.inspector, STRETCH, margin=12, gap=2 * GAP))), "panel")
        side.setFixedWidth(272)
        body = row((view, 1), side)
        body.setContentsMargins(GAP, 0, GAP, GAP)
        self._pages = QStackedLayout(self)
        purpose = (
            "Paint terrain and claim hexes for domains. The hexes that a domain holds set its "
            "size and its population limit."
        )
        starts = (button("New map…", self._new_map, "plus", "primary"), button("Import a map…", import_map, "map-plus"))
        self._pages.addWidget(empty_page("hexagon-multiple-outline", "No map yet", purpose, *starts))
        self._pages.addWidget(holding(column(bar, (body, 1), gap=0)))
        self._maps.finished.connect(lambda: desk.go(Link("map", self._maps.value())))
        view.picked.connect(self._inspect)
        view.stroked.connect(lambda cells: self._tool.stroke(self.map_id, cells))
        self._use(self.tools[0])

    def _use(self, chosen: Tool) -> None:
        self._tool, self.view.brush = chosen, chosen.brush()
        self._group.button(self.tools.index(chosen)).setChecked(True)
        for tool in self.tools:
            tool.setVisible(tool is chosen)

    def _toggle_legend(self) -> None:
        self.view.shows_legend = not self.view.shows_legend
        self.view.update()

    def refresh(self, view: View) -> None:
        maps = {each.id: each.name for each in view.all(HexMap)}
        self._pages.setCurrentIndex(int(bool(maps)))
        self.map_id = self.map_id if self.map_id in maps else next(iter(maps), 0)
        if not maps:
            self.view.atlas = None
            return
        self._maps.set_options(maps)
        self._maps.show_value(self.map_id)
        self.view.show_atlas(Atlas(load_chart(view, self.map_id), view.book.maps))
        for tool in self.tools:
            tool.refresh(view)
        self._inspect()

    def _inspect(self) -> None:
        self.inspector.setVisible(self.view.selected is not None)
        if self.view.selected:
            with self.desk.read() as view:
                self.inspector.show_hex(view, self.map_id, self.view.selected)

    def here(self) -> Link:
        return Link("map", self.map_id)

    def reveal(self, link: Link) -> None:
        """A domain's land is brought into view. If it has land still to place, the Claim tool is ready for it."""
        with self.desk.read() as view:
            domain = view.first(Domain, id=link.id) if link.subject == "land" else None
            map_id, cell = (domain and first_hex_of(view, domain.id)) or (
                link.id if link.subject == "map" else None,
                None,
            )
            if map_id and map_id != self.map_id:
                self.map_id = map_id
                self.refresh(view)
        if cell:
            self.view.centre_on(cell, 24)
            self.view.select(cell)
        if domain and self.map_id:
            self.claim.domain.show_value(domain.id)
            self._use(self.claim if domain.unplaced_hexes or not cell else self.tools[0])

    def _new_map(self) -> None:
        def submit(given: dict[str, Any]) -> None:
            self.desk.go(Link("map", self.desk.act("Make a map", lambda tx: create_map(tx, **given))))

        terrains = {key: each.name for key, each in self.desk.book.maps.terrains.items()} | {"": "Blank"}
        fields = [
            Typed("name", "Name"),
            Choice("terrain", "Covered with", terrains),
            whole_field("columns", "Columns"),
            whole_field("rows", "Rows"),
            number_field("miles", "Miles across a hex"),
        ]
        ask(
            self,
            "New map",
            "Make it",
            fields,
            submit,
            {"name": "The region", "columns": 40, "rows": 30, "miles": self.desk.book.domains.hex_miles},
        )

    def _edit_map(self) -> None:
        assert self.view.atlas
        ask(
            self,
            "Name and scale",
            "Apply",
            [
                Typed("name", "Name"),
                number_field("miles", "Miles across a hex", hint="Domains' limits follow the area."),
            ],
            lambda given: self.desk.act("Change the map", lambda tx: edit_map(tx, self.map_id, **given)),
            self.view.atlas.chart.hexmap.model_dump(),
        )

    def _delete_map(self) -> None:
        self.desk.act("Delete the map", lambda tx: delete_map(tx, self.map_id))


create = MapScreen
