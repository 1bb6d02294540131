"""The selected hex."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QPushButton, QSizePolicy, QWidget

from acks_desktop.campaign.adventure.encounters.actions import roll_for_hex
from acks_desktop.campaign.adventure.travel.presence import who_is_at
from acks_desktop.campaign.adventure.world.notables import figures_of, minor_ruler
from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.land.domains.land_actions import claim_hexes
from acks_desktop.campaign.land.domains.queries import limit_of, size_of
from acks_desktop.campaign.people.parties.whereabouts import nearest_party
from acks_desktop.campaign.records.journal.queries import happenings
from acks_desktop.campaign.records.journal.subjects import history_link
from acks_desktop.campaign.records.maps import drawing_actions as actions
from acks_desktop.campaign.records.maps.insets import where_land_is_held
from acks_desktop.campaign.records.maps.layers import FOG_NAMES
from acks_desktop.campaign.records.maps.links import Place, Target, hex_link, without_brackets
from acks_desktop.campaign.records.maps.queries import hex_report, maps_linked_at, sharing, sites_of
from acks_desktop.campaign.records.maps.terrain import map_rules
from acks_desktop.core.hexes import Cell
from acks_desktop.core.numbers import count, figure
from acks_desktop.rules.domains.limits import standard_hexes
from acks_desktop.rules.tables.maps import travel_facts
from acks_desktop.store.tables.maps import HexMap
from acks_desktop.store.tables.roster import Character
from acks_desktop.store.tables.sinkholes import Sinkhole
from acks_desktop.store.tables.world import Locale
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.panels.chronicle import ask_for_note
from acks_desktop.ui.panels.founding import ask_to_found
from acks_desktop.ui.screens.maps.palette import terrain_names
from acks_desktop.ui.screens.maps.styling import ask_for_livery, ask_to_change, title_of
from acks_desktop.ui.widgets.basics import Part, button, column, label, prose, refill, row, tip, yielding
from acks_desktop.ui.widgets.fields import Choice, Field, Notes, Tick, Typed
from acks_desktop.ui.widgets.forms import Form

_MOST_SITES = 6
_MOST_LINES = 4
_MOST_PRESENT = 12
_OWN_CLASS = "For encounters, and for founding here."
_SYMBOLS = {
    Subject.DOMAIN: "castle",
    Subject.CHARACTER: "account-outline",
    Subject.MAP: "map-outline",
    Subject.TRAVEL: "flag-variant",
    Subject.REGION: "earth",
    Subject.VENTURE: "sail-boat",
    Subject.SYNDICATE: "domino-mask",
    Subject.SINKHOLE: "grave-stone",
}


def _link(text: str, clicked: Callable[[], object], symbol: str) -> QPushButton:
    made = button(text if len(text) <= 28 else text[:27] + "…", clicked, symbol, "link", text if len(text) > 28 else "")
    made.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
    return made


def classifications(desk: Desk) -> dict[str, str]:
    return {"": "Its domain’s"} | {key: kind.name for key, kind in desk.book.domains.classifications.items()}


def ask_to_found_on(desk: Desk, parent: QWidget, hexmap: HexMap, cells: list[Cell]) -> None:
    with desk.read() as view:
        report = hex_report(view, hexmap.id, cells[len(cells) // 2])
        map_id, held = where_land_is_held(view, hexmap.id, cells)
        outermost = view.get(HexMap, map_id)
    claimed = f"hex {outermost.number(held[0])}" if len(held) == 1 else count(len(held), "hex", "hexes")
    ask_to_found(
        desk,
        parent,
        lambda domain_id: desk.go(Link(Subject.DOMAIN_ON_MAP, domain_id)),
        {
            "classification": report.classification,
            "unplaced_hexes": standard_hexes(len(held), outermost.miles, desk.book.domains),
        },
        f"It claims {claimed}. The classification is suggested by the map: {report.classification_why}.",
        lambda tx, domain_id: claim_hexes(tx, hexmap.id, cells, domain_id),
    )


class Inspector(QWidget):
    followed = Signal(object)  # where a link leads

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._heading = yielding(label("", "heading"))
        self._holder = column(gap=2)
        self._more = column(gap=2)
        self._styling = column()
        self._people = column(gap=2)
        self._terrain = Choice("terrain", "Terrain", {})
        self._travel = prose("", "caption")
        kinds = {"": "None"} | {key: each.name for key, each in desk.book.maps.sites.items()}
        self._forms = (
            Form([self._terrain], 1, self._apply),
            Form([Choice("kind", "Site", kinds), Choice("fog", "Fog", FOG_NAMES)], 2, self._apply),
            Form([Typed("name", "Name or label"), Tick("secret", "Judge only")], 1, self._apply),
            Form([Notes("note", "Notes", height=76), Tick("known", "Players may read the note")], 1, self._apply),
            Form(
                [Choice("classification", "This hex’s classification", classifications(desk), hint=_OWN_CLASS)],
                1,
                self._apply,
            ),
        )
        if not desk.has_domains:
            self._forms[-1].hide()
        self._fields = {key: field for form in self._forms for key, field in form.fields.items()}
        self._fields["note"].widget.setProperty("placeholderText", "Link with [[0102]] or [[Name]]")
        ground = column(self._forms[0], self._travel, gap=2)
        self.setLayout(
            column(
                self._heading,
                self._holder,
                ground,
                *self._forms[1:3],
                self._styling,
                self._people,
                *self._forms[3:],
                self._more,
                gap=6,
            )
        )

    def show_hex(self, view: View, map_id: int, cell: Cell) -> None:
        self._hexmap = view.get(HexMap, map_id)
        self._cell = cell
        rules = map_rules(view)
        self._report = report = hex_report(view, map_id, cell)
        self._heading.setText(f"Hex {self._hexmap.number(cell)}")
        named = [(site.kind, site.name, site.secret) for site in report.sites]
        named += [("", each.text, each.secret) for each in report.labels]
        kind, name, secret = named[0] if named else ("", "", True)
        self._values: dict[str, Any] = {
            "terrain": report.terrain,
            "fog": report.fog,
            "kind": kind,
            "name": name,
            "secret": secret,
            "note": report.note,
            "known": report.note_is_known,
            "classification": report.own_classification,
        }
        self._terrain.set_options(terrain_names(rules))
        for form in self._forms:
            form.show_values(self._values, (map_id, cell))
        self._fields["secret"].widget.setVisible(bool(named))
        self._fields["known"].widget.setVisible(bool(report.note))
        facts = travel_facts(rules.terrains[report.terrain], rules) if report.terrain and self._desk.has_domains else []
        self._travel.setText(" · ".join(fact.replace(" ", "\u00a0") for fact, _ in facts))
        self._travel.setToolTip(tip("\n".join(f"{fact}: {why}" for fact, why in facts)))
        holder = self._about_holder(view) if self._desk.has_domains else []
        refill(self._holder, *holder, *self._adventures(view))
        first: list[actions.Feature] = [*report.sites, *report.labels]
        styling = [
            _link("Style its name…", partial(ask_to_change, self._desk, self, each), "format-text")
            for each in first[:1]
        ]
        refill(self._styling, *styling)
        refill(self._people, *self._present(view))
        refill(self._more, *self._connections(view), *self._history(view))

    def _to(self, text: str, target: Target) -> QPushButton:
        symbol = "map-marker-outline" if isinstance(target, Place) else _SYMBOLS.get(target.subject, "arrow-right")
        return _link(text, partial(self.followed.emit, target), symbol)

    def _about_holder(self, view: View) -> list[Part]:
        report = self._report
        holder = self._report.holder
        if holder is None:
            kind = view.book.domains.classifications[report.classification].name.lower()
            about = f"Unclaimed. A new domain would be {kind}: {report.classification_why}."
            return [
                prose(about, "muted"),
                _link(
                    "Found a domain here…",
                    partial(ask_to_found_on, self._desk, self, self._hexmap, [self._cell]),
                    "flag-outline",
                ),
            ]
        hexes = size_of(view, holder)
        limit = limit_of(view, holder, hexes)
        words = f"{count(hexes, 'hex', 'hexes')}, with {figure(holder.families)} families of at most {limit.text}"
        size = prose(words, "muted")
        size.setToolTip(tip(limit.account()))
        rulers = [view.get(Character, holder.ruler_id)] if holder.ruler_id else []
        links = (self._to(each.name, Link(Subject.CHARACTER, each.id)) for each in rulers)
        livery = _link("Colour and arms…", partial(ask_for_livery, self._desk, self, holder.id), "shield-outline")
        minor = minor_ruler(view, holder)
        line = [yielding(label(figures_of(view, minor), "muted"))] if minor else []
        return [self._to(holder.name, Link(Subject.DOMAIN, holder.id)), *links, *line, size, livery]

    def _adventures(self, view: View) -> list[Part]:
        place = Place(self._hexmap.id, self._cell)
        parts: list[Part] = [self._to(words, there) for words, there in maps_linked_at(view, place).items()]
        if self._report.terrain and (party_id := nearest_party(view, place)):
            parts.append(_link("Roll an encounter here", partial(self._meet, party_id, place), "paw-outline"))
        return parts

    def _present(self, view: View) -> list[Part]:
        parts: list[Part] = []
        for name, link, about in who_is_at(view, Place(self._hexmap.id, self._cell))[:_MOST_PRESENT]:
            parts.append(self._to(name, link))
            if about:
                parts.append(prose(about, "caption"))
        return [4, label("Who is here", "muted"), *parts] if parts else []

    def _meet(self, party_id: int, place: Place) -> None:
        if self._desk.act("Roll an encounter", lambda tx: roll_for_hex(tx, party_id, *place)):
            self._desk.go(Link(Subject.ENCOUNTER, party_id))

    def _history(self, view: View) -> list[Part]:
        here = hex_link(Place(self._hexmap.id, self._cell))
        lines = happenings(view, _MOST_LINES, with_dice=False, about=here)
        told = [f"{view.calendar.show(each.day)}: {without_brackets(each.text)[:160]}" for each in lines]
        heading: list[Part] = [4, label("History", "muted")] if lines else []
        parts: list[Part] = [*(heading), *(prose(text, "caption") for text in told)]
        if lines:
            parts.append(self._to("Open in the Journal", history_link(here)))
        parts.append(_link("Write in the Journal…", lambda: ask_for_note(self._desk, self, here), "feather"))
        return parts

    def _connections(self, view: View) -> list[Part]:
        report = self._report
        hexmap = self._hexmap
        here = Place(hexmap.id, self._cell)
        at = {"map_id": hexmap.id, "col": self._cell[0], "row": self._cell[1]}
        sites = sites_of(view, report.holder.id) if report.holder else []
        others: list[actions.Feature] = [*report.sites, *report.labels]
        groups: dict[str, Sequence[Part]] = {
            "The note links to": [
                self._to(words, target) if target else prose(f"{words} (not found)", "muted")
                for words, target in report.links.items()
            ],
            "Linked from": [
                self._to(f"Hex {hexmap.number(each)}", Place(hexmap.id, each)) for each in report.mentioned_in
            ],
            "In the gazetteer": [self._to(each.name, Link(Subject.REGION, each.id)) for each in view.all(Locale, **at)],
            "A place of evil": [
                self._to(each.name, Link(Subject.SINKHOLE, each.id)) for each in view.all(Sinkhole, **at)
            ],
            "Also seated here": [self._to(name, Link(Subject.DOMAIN, each)) for each, name in sharing(view, here)],
            "Also here": [self._feature(each) for each in others[1:] + report.paths],
            "Elsewhere in the domain": [self._to(name, place) for place, name in sites if place != here][:_MOST_SITES],
        }
        return [part for title, parts in groups.items() if parts for part in (4, label(title, "muted"), *parts)]

    def _feature(self, feature: actions.Feature) -> Part:
        table = type(feature)
        row_id = feature.id
        title = title_of(self._desk, feature)

        def remove() -> None:
            self._desk.act(f"Remove {title}", lambda tx: actions.remove_feature(tx, table, row_id))

        symbol = "eye-off-outline" if feature.secret else "pencil-outline"
        link = _link(title, partial(ask_to_change, self._desk, self, feature), symbol)
        return row((link, 1), button("", remove, "trash-can-outline", "quiet", f"Remove {title}"), gap=0)

    def _apply(self, field: Field, value: Any) -> None:
        map_id = self._hexmap.id
        cell = self._cell
        values = self._values | {field.key: value}

        def change(tx: Tx) -> None:
            if field.key == "terrain":
                actions.paint_terrain(tx, map_id, [cell], value)
            elif field.key == "classification":
                actions.set_detail(tx, map_id, [cell], value)
            elif field.key == "fog":
                actions.set_fog(tx, map_id, [cell], value)
            elif field.key in ("note", "known"):
                actions.write_hex_note(tx, map_id, cell, values["note"], not values["known"])
            else:
                actions.set_site(tx, map_id, cell, values["kind"], values["name"], values["secret"])

        self._desk.act(f"Hex {self._hexmap.number(cell)}: {field.title.lower()}", change)
