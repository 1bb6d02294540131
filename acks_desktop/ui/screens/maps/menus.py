"""The right-click menu: what can be done with whatever is under the pointer."""

import math
from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtWidgets import QMenu

from acks_desktop.campaign.adventure.war.army_actions import order_march
from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.land.domains.land_actions import claim_hexes
from acks_desktop.campaign.land.sinkholes.actions import add_sinkhole
from acks_desktop.campaign.people.parties.whereabouts import tokens
from acks_desktop.campaign.records.maps import drawing_actions as actions
from acks_desktop.campaign.records.maps.drawing_actions import Feature
from acks_desktop.campaign.records.maps.layers import Fog
from acks_desktop.campaign.records.maps.links import Place, Target
from acks_desktop.campaign.records.maps.placing import place_of
from acks_desktop.campaign.records.maps.queries import HexReport, hex_report, maps_linked_at
from acks_desktop.campaign.records.maps.style_actions import style_name
from acks_desktop.core.hexes import Cell, Point
from acks_desktop.store.tables.maps import HexMap, MapLabel, MapPath, Site
from acks_desktop.store.tables.war import Army
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.maps.view import MapView
from acks_desktop.ui.panels.sinkholes import SOURCES_AT_FIRST, source_fields
from acks_desktop.ui.screens.maps.area_tool import Area
from acks_desktop.ui.screens.maps.drags import name_at, row_of
from acks_desktop.ui.screens.maps.inspector import ask_to_found_on
from acks_desktop.ui.screens.maps.styling import ask_for_livery, ask_to_change, title_of
from acks_desktop.ui.widgets.basics import Entries, command, literal
from acks_desktop.ui.widgets.fields import Choice, Tick, Typed
from acks_desktop.ui.widgets.forms import ask

_MOST_MARCHERS = 4
_MOST_LISTED = 5
_LONGEST = 40


def _fill(menu: QMenu, entries: Entries) -> None:
    for name, chosen in entries.items():
        menu.addAction(literal(name)).triggered.connect(command(chosen))


class MapMenus:
    def __init__(self, desk: Desk, view: MapView, area: Area, follow: Callable[[Target], None]) -> None:
        self._desk = desk
        self._view = view
        self._area = area
        self._follow = follow
        self.menu = QMenu(view)

    def show_at(self, point: Point) -> None:
        assert self._view.atlas
        hexmap = self._view.atlas.chart.hexmap
        cell = hexmap.grid.cell_at(point)
        if not hexmap.holds(cell):
            return
        self._view.select(cell)
        self.menu.setParent(None)
        self.menu.deleteLater()
        self.menu = QMenu(self._view)
        with self._desk.read() as view:
            if cell in self._area.selection:
                _fill(self.menu, self._area.entries() | self._pasting(cell))
            else:
                self._fill_for_hex(view, hexmap, point)
        self.menu.popup(self._view.mapToGlobal(self._view.position_at(point).toPoint()))

    def _fill_for_hex(self, view: View, hexmap: HexMap, point: Point) -> None:
        """The name under the pointer comes first, or else the hex's first site."""
        place = Place(hexmap.id, hexmap.grid.cell_at(point))
        report = hex_report(view, *place)
        features: list[Feature] = [*report.sites, *report.labels, *report.paths]
        if (named := name_at(self._view, point)) and named.label.source:
            first = row_of(view, hexmap.id, named.label.source)
            features = [first, *(each for each in features if each is not first)]
        for feature in features[:1]:
            _fill(self.menu, self._of_feature(feature))
            self.menu.addSeparator()
        others = self.menu.addMenu("Others here") if len(features) > _MOST_LISTED else self.menu
        for feature in features[1:]:
            _fill(others.addMenu(literal(title_of(self._desk, feature)[:_LONGEST])), self._of_feature(feature))
        if report.holder:
            _fill(self.menu.addMenu(literal(report.holder.name[:_LONGEST])), self._of_domain(place, report.holder.id))
        for entries in (self._ways_on(view, place), self._of_hex(hexmap, report)):
            self.menu.addSeparator()
            _fill(self.menu, entries)

    def _acting(
        self, step: str, action: Callable[..., object], *arguments: object, **given: object
    ) -> Callable[[], object]:
        return lambda: self._desk.act(step, lambda tx: action(tx, *arguments, **given))

    def _of_feature(self, feature: Feature) -> Entries:
        title = title_of(self._desk, feature)[:_LONGEST]
        which = type(feature), feature.id
        name = feature.text if isinstance(feature, MapLabel) else feature.name
        secrecy = f"Show {title} to the players" if feature.secret else f"Hide {title} from the players"
        entries: Entries = {
            f"Change {title}…": partial(ask_to_change, self._desk, self._view, feature),
            secrecy: self._acting(secrecy, actions.edit_feature, *which, name, not feature.secret),
        }
        if not isinstance(feature, MapPath) and feature.look and feature.look.get("shift"):
            back = "Put its name back beside it" if isinstance(feature, Site) else "Centre it on its hex"
            entries[back] = self._acting(back, style_name, *which, shift=None)
        return entries | {f"Remove {title}": self._acting(f"Remove {title}", actions.remove_feature, *which)}

    def _of_domain(self, place: Place, domain_id: int) -> Entries:
        return {
            "Open the domain": partial(self._follow, Link(Subject.DOMAIN, domain_id)),
            "Colour and arms…": partial(ask_for_livery, self._desk, self._view, domain_id),
            "Select its land": partial(self._area.select_alike, "domain", place.cell),
            "Select its land and its vassals’": partial(self._area.select_alike, "realm", place.cell),
            "Release this hex": self._acting("Release 1 hex", claim_hexes, place.map_id, [place.cell], None),
        }

    def _ways_on(self, view: View, place: Place) -> Entries:
        parties = [each for each in tokens(view, place.map_id) if each.cell == place.cell]
        travels = {f"Travel with {each.name}": Link(Subject.TRAVEL, each.party_id) for each in parties}
        armies = [each for each in view.all(Army, map_id=place.map_id) if each.kind != "garrison"]
        here = {f"Open {each.name}": Link(Subject.ARMY, each.id) for each in armies if place_of(each) == place}
        targets: dict[str, Target] = {**travels, **here, **maps_linked_at(view, place)}
        entries: Entries = {words[: 2 * _LONGEST]: partial(self._follow, target) for words, target in targets.items()}
        others = [each for each in armies if each.kind == "host" and place_of(each) != place]
        nearest = sorted(others, key=lambda each: math.dist((each.col or 0, each.row or 0), place.cell))
        for army in nearest[:_MOST_MARCHERS]:
            step = f"March {army.name[:_LONGEST]} here"
            entries[step] = self._acting(step, order_march, army.id, [place.cell])
        return entries

    def _pasting(self, cell: Cell) -> Entries:
        return {"Paste here": partial(self._area.paste, cell)} if self._area.clipping else {}

    def _of_hex(self, hexmap: HexMap, report: HexReport) -> Entries:
        assert self._view.atlas
        cell = report.cell
        entries: Entries = {
            "Add a site here…": partial(self._ask_for_site, hexmap.id, cell, is_label=False),
            "Add a label here…": partial(self._ask_for_site, hexmap.id, cell, is_label=True),
        }
        if self._desk.has_domains:
            entries["Add a sinkhole here…"] = partial(self._ask_for_sinkhole, hexmap, cell)
        if self._desk.has_domains and not report.holder:
            entries["Found a domain here…"] = partial(ask_to_found_on, self._desk, self._view, hexmap, [cell])
        is_known = report.fog == Fog.EXPLORED
        step = "Hide this hex from the players" if is_known else "Reveal this hex to the players"
        entries[step] = self._acting(
            step, actions.set_fog, hexmap.id, [cell], Fog.UNEXPLORED if is_known else Fog.EXPLORED
        )
        if cell in self._view.atlas.chart.inlets:
            entries["Fill in its inlet"] = self._acting(
                "Fill in an inlet", actions.set_detail, hexmap.id, [cell], inlets=0
            )
        around = [cell, *filter(hexmap.holds, hexmap.grid.neighbours(cell))]
        return entries | {
            **self._pasting(cell),
            "Select all of this terrain": partial(self._area.select_alike, "terrain", cell),
            "Make a detail map round here…": partial(self._area.ask_for_detail_map, around),
        }

    def _ask_for_site(self, map_id: int, cell: Cell, *, is_label: bool) -> None:
        step = "Add a label" if is_label else "Add a site"
        kinds = Choice("kind", "Kind", {key: each.name for key, each in self._desk.book.maps.sites.items()})
        fields = [Typed("name", "Name"), *([] if is_label else [kinds]), Tick("secret", "Judge only")]

        def submit(given: dict[str, Any]) -> None:
            self._acting(step, actions.add_site, map_id, cell, **{"kind": ""} | given)()

        ask(self._view, step, "Add", fields, submit, {"kind": "village", "secret": True})

    def _ask_for_sinkhole(self, hexmap: HexMap, cell: Cell) -> None:
        number = hexmap.number(cell)

        def submit(given: dict[str, Any]) -> None:
            self._acting("Add a sinkhole", add_sinkhole, map_id=hexmap.id, hex=number, **given)()

        fields = [Typed("name", "Name"), *source_fields()]
        ask(self._view, f"A place of evil in hex {number}", "Add", fields, submit, SOURCES_AT_FIRST)
