"""The dialogs that make, set up and export a map."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtWidgets import QWidget

from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.tx import Outcome
from acks_desktop.campaign.records.maps.actions import create_map, edit_map, grow_map
from acks_desktop.campaign.records.maps.drawing_actions import LARGEST_PICTURE, place_picture, set_picture
from acks_desktop.campaign.records.maps.terrain import map_rules
from acks_desktop.core.errors import Cancelled, Refusal
from acks_desktop.core.files import read_bytes
from acks_desktop.core.hexes import ROOT3
from acks_desktop.store.tables.maps import HexMap, PicturePlace
from acks_desktop.ui.desk import Desk
from acks_desktop.ui.maps.atlas import Atlas, Layers, tracing_picture
from acks_desktop.ui.maps.projection import extent
from acks_desktop.ui.screens.maps.palette import terrain_names
from acks_desktop.ui.widgets.fields import Choice, Field, Typed, number_field, whole_field
from acks_desktop.ui.widgets.forms import Dialog, ask
from acks_desktop.ui.widgets.messages import ask_to_open, ask_to_save

_ABOUT_GRIDS = (
    "Flat tops shift alternate columns down, and pointy tops shift rows right. Domains’ limits follow the area."
)
_PAPERS = {"letter": "Letter", "a4": "A4", "tabloid": "Tabloid", "a3": "A3", "a2": "A2", "a1": "A1"}
FORMATS = {"pdf": "PDF, to print", "png": "PNG picture", "svg": "SVG drawing", "txt": "Text Mapper text"}


def _grid_fields() -> list[Field]:
    return [
        number_field("miles", "Miles across a hex"),
        Choice("pointy", "Hex tops", {False: "Flat", True: "Pointy"}),
        Choice("shift_even", "Stagger", {True: "Even lines shifted", False: "Odd lines shifted"}),
        whole_field("first_column", "First column’s number"),
        whole_field("first_row", "First row’s number"),
        Choice("row_first", "Numbers give", {False: "The column first", True: "The row first"}),
        whole_field("digits", "Digits in each half"),
        Typed("separator", "Between the halves", placeholder="Nothing, as in 0102"),
    ]


def map_preview(parent: QWidget, title: str, atlas: Atlas) -> Dialog:
    from acks_desktop.ui.maps import exports
    from acks_desktop.ui.widgets.preview import Preview

    tiled = {inches: f"Tiled, {words} hexes" for inches, words in exports.HEX_SIZES.items()}
    sizes = Choice("inches", "Size", {0: "Fit on one page", **tiled})
    return Preview(parent, title, partial(exports.map_pdf, atlas), [sizes], papers=_PAPERS)


class MapDialogs:
    def __init__(self, desk: Desk, parent: QWidget, map_id: Callable[[], int], layers: Callable[[], Layers]) -> None:
        self._desk = desk
        self._parent = parent
        self._map_id = map_id
        self._layers = layers

    def _hexmap(self) -> HexMap:
        with self._desk.read() as view:
            return view.get(HexMap, self._map_id())

    def _cover_field(self) -> Choice:
        with self._desk.read() as view:
            return Choice("terrain", "Covered with", terrain_names(map_rules(view)))

    def _acting(self, step: str, action: Callable[..., object]) -> Callable[[dict[str, Any]], object]:
        map_id = self._map_id()
        return lambda given: self._desk.act(step, lambda tx: action(tx, map_id, **given))

    def new(self) -> None:
        def submit(given: dict[str, Any]) -> None:
            self._desk.go(Link(Subject.MAP, self._desk.act("Make a map", lambda tx: create_map(tx, **given))))

        size = whole_field("columns", "Columns"), whole_field("rows", "Rows")
        usual = HexMap(name="The region", columns=40, rows=30, miles=self._desk.book.domains.hex_miles)
        fields = [Typed("name", "Name"), *size, self._cover_field(), *_grid_fields()]
        ask(self._parent, "New map", "Make it", fields, submit, usual.model_dump(), intro=_ABOUT_GRIDS, across=3)

    def edit(self) -> None:
        large = f"{self._desk.book.maps.large_hex_miles}-mile hex"
        overlay = whole_field("overlay_col", f"{large} on column"), whole_field("overlay_row", "and on row")
        ask(
            self._parent,
            "Name, scale and grid",
            "Apply",
            [Typed("name", "Name"), *_grid_fields(), *overlay],
            self._acting("Change the map", edit_map),
            self._hexmap().model_dump(),
            intro=f"{_ABOUT_GRIDS} Renumbering moves nothing, and links in notes follow.",
            across=3,
        )

    def grow(self) -> None:
        sides = {
            "left": "Columns on the left",
            "right": "Columns on the right",
            "top": "Rows at the top",
            "bottom": "Rows at the bottom",
        }
        ask(
            self._parent,
            "Grow the map",
            "Grow",
            [*(whole_field(*each, placeholder="None") for each in sides.items()), self._cover_field()],
            self._acting("Grow the map", grow_map),
            {"terrain": ""},
            intro="Every hex keeps its number, so new ones on the left or at the top count down through zero.",
        )

    def choose_picture(self) -> None:
        path = ask_to_open(self._parent, "Choose a picture to trace", "Pictures (*.png *.jpg *.jpeg)")
        if path is None:
            return
        content = read_bytes(path, LARGEST_PICTURE)
        image = tracing_picture(content, path.name)
        left, top, right, bottom = extent(self._hexmap())
        each_pixel = min((right - left) / image.width(), (bottom - top) / image.height()) / ROOT3
        width, height = (max(round(pixels * each_pixel, 2), 0.1) for pixels in (image.width(), image.height()))
        self._acting("Add a picture to trace", set_picture)({"content": content, "width": width, "height": height})

    def place_picture(self) -> None:
        with self._desk.read() as view:
            place = view.first(PicturePlace, map_id=self._map_id())
        if place is None:
            raise Refusal("This map has no picture. Choose one to trace first.")
        titles = {"across": "From the left", "down": "From the top", "width": "Width", "height": "Height"}
        cover = whole_field("cover", "Terrain over it, in percent", hint="0 shows only the picture.")
        ask(
            self._parent,
            "Place the picture",
            "Apply",
            [*(number_field(*each) for each in titles.items()), cover],
            self._acting("Place the picture", place_picture),
            place.model_dump(),
            intro="Distances are in hexes. The picture is never exported, nor shown to the players.",
        )

    def export(self, area: str = "") -> None:
        readers = Choice(
            "for_players", "For", {True: "The players: only what they know", False: "The judge: everything"}
        )
        hint = "Two opposite corners, as in 0101-1210. Selecting hexes with the Area tool fills this in."
        corners = Typed("area", "Area", placeholder="The whole map", hint=hint)
        fields = [readers, Choice("kind", "Format", FORMATS), corners]
        intro = "The map is drawn with the layers that are on, with its legend and its hex key."
        ask(
            self._parent,
            "Export the map",
            "Export…",
            fields,
            lambda given: self._export(**given),
            {"area": area},
            intro=intro,
            across=1,
        )

    def _export(self, for_players: bool, kind: str, area: str) -> None:
        from acks_desktop.ui.maps import exports

        with self._desk.read() as view:
            atlas = exports.atlas_to_export(view.for_copy(players=for_players), self._map_id(), self._layers(), area)
        title = f"{atlas.chart.hexmap.name} ({'players' if for_players else 'judge'})"
        if kind == "pdf":
            map_preview(self._parent, title, atlas).open()
            return
        path = ask_to_save(self._parent, "Export the map", f"{title}.{kind}", f"{FORMATS[kind]} (*.{kind})")
        if path is None:
            raise Cancelled
        warnings = self._desk.at_length("Drawing the map", lambda _: exports.export_map(atlas, path), cancellable=False)
        self._desk.stepped.emit(Outcome("Export", warnings=[f"The map was saved as {path}", *(warnings or ())]))
