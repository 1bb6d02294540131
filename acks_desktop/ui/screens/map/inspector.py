"""The selected hex."""

from functools import partial
from typing import Any

from PySide6.QtWidgets import QWidget

from acks_desktop.campaign.domains.queries import limit_of, size_of
from acks_desktop.campaign.maps import actions
from acks_desktop.campaign.maps.queries import hex_report
from acks_desktop.campaign.view import Link, View
from acks_desktop.core.hexes import Cell, hex_number
from acks_desktop.core.numbers import count, figure
from acks_desktop.rules.domains.limits import standard_hexes
from acks_desktop.store.tables.maps import HexMap
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.widgets.basics import Part, button, column, label, refill, tip, yielding
from acks_desktop.ui.widgets.fields import Choice, Field, Notes, Typed
from acks_desktop.ui.widgets.forms import Form
from acks_desktop.ui.widgets.founding import ask_to_found


class Inspector(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        rules = desk.book.maps
        self._heading = label("", "heading")
        self._holder = column(gap=2)
        self._others = yielding(label("", "muted", wrap=True))
        fields = [
            Choice("terrain", "Terrain", {"": "Blank"} | {key: each.name for key, each in rules.terrains.items()}),
            Choice("kind", "Site", {"": "None"} | {key: each.name for key, each in rules.sites.items()}),
            Typed("name", "Name or label"),
            Notes("note", "Notes"),
        ]
        self.form = Form(fields, 1, self._apply)
        self.setLayout(column(self._heading, self._holder, self.form, self._others))

    def show_hex(self, view: View, map_id: int, cell: Cell) -> None:
        self._map_id, self._cell, self._miles = map_id, cell, view.get(HexMap, map_id).miles
        self._report = report = hex_report(view, map_id, cell)
        self._heading.setText(f"Hex {hex_number(cell)}")
        named = [(site.kind, site.name) for site in report.sites] + [("", each.text) for each in report.labels]
        kind, name = named[0] if named else ("", "")
        self._values = {"terrain": report.terrain, "kind": kind, "name": name, "note": report.note}
        self.form.show_values(self._values, (map_id, cell))
        others = [name or view.book.maps.sites[kind].name for kind, name in named[1:]]
        self._others.setText(f"Also here: {', '.join(others)}" if others else "")
        refill(self._holder, *self._about_holder(view))

    def _about_holder(self, view: View) -> list[Part]:
        report, holder = self._report, self._report.holder
        if holder is None:
            kind = view.book.domains.classifications[report.classification].name.lower()
            about = f"Unclaimed. A new domain would be {kind}: {report.classification_why}."
            return [
                yielding(label(about, "muted", wrap=True)),
                button("Found a domain here…", self._found, "flag-outline", "link"),
            ]
        hexes = size_of(view, holder)
        limit = limit_of(view, holder, hexes)
        size = yielding(
            label(
                f"{count(hexes, 'hex', 'hexes')}, with {figure(holder.families)} families of at most {limit.text}",
                "muted",
                wrap=True,
            )
        )
        size.setToolTip(tip(limit.account()))
        return [button(holder.name[:28], partial(self._desk.go, Link("domain", holder.id)), "castle", "link"), size]

    def _apply(self, field: Field, value: Any) -> None:
        place, values = (self._map_id, self._cell), self._values | {field.key: value}
        step = f"Hex {hex_number(self._cell)}: {field.title.lower()}"
        if field.key == "terrain":
            self._desk.act(step, lambda tx: actions.paint_terrain(tx, self._map_id, [self._cell], value))
        elif field.key == "note":
            self._desk.act(step, lambda tx: actions.write_hex_note(tx, *place, value))
        else:
            self._desk.act(step, lambda tx: actions.set_site(tx, *place, values["kind"], values["name"]))

    def _found(self) -> None:
        map_id, cell = self._map_id, self._cell
        ask_to_found(
            self._desk,
            self,
            lambda domain_id: self._desk.go(Link("land", domain_id)),
            {
                "classification": self._report.classification,
                "unplaced_hexes": standard_hexes(1, self._miles, self._desk.book.domains),
            },
            f"It claims hex {hex_number(cell)}. The classification is suggested by the map: "
            f"{self._report.classification_why}.",
            lambda tx, domain_id: actions.claim_hexes(tx, map_id, [cell], domain_id),
        )
