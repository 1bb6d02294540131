"""A chart with the layers that are to be shown, and what is worked out for it once, whatever the zoom."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QImage

from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.land.markets.routes import route_courses
from acks_desktop.campaign.records.maps.charts import Chart, load_chart, part_of
from acks_desktop.campaign.records.maps.drawing import Course
from acks_desktop.campaign.records.maps.layers import Fog, places
from acks_desktop.campaign.records.maps.shading import Shading, load_shading
from acks_desktop.core.errors import Refusal
from acks_desktop.core.hexes import ROOT3, Cell
from acks_desktop.rules.travel.country import is_water
from acks_desktop.store import pictures
from acks_desktop.store.tables.maps import Picture, PicturePlace
from acks_desktop.ui.maps.labels import Labels, gather
from acks_desktop.ui.maps.paths import HAIRLINES, Curves
from acks_desktop.ui.maps.projection import extent
from acks_desktop.ui.maps.realms import trace_realms
from acks_desktop.ui.maps.shores import Shores
from acks_desktop.ui.maps.sprites import BARE, GROUNDS, HIDDEN, UNKNOWN, VEILED, ground_colour
from acks_desktop.ui.pictures import decoded

_LONGEST_PICTURE = 4096  # pixels; a larger one is kept whole, and shown smaller


@dataclass(frozen=True, slots=True)
class Layers:
    """A way of looking at a map. None of it is part of the campaign."""

    theme: str = "realms"  # or another of the shading's themes, or empty for no domains
    tier: int | None = None  # 1 for sovereign realms, 2 for their vassals', and so on; 0 for all; None to suit the map
    terrain: bool = True
    paths: bool = True
    sites: bool = True
    labels: bool = True
    numbers: bool = True
    overlay: bool = False
    fog: bool = False
    picture: bool = True
    routes: bool = False
    month: int | None = None  # a closed one, whose borders and figures are shown


@lru_cache(1)
def tracing_picture(content: bytes, name: str = "The picture") -> QImage:
    return decoded(content, name, _LONGEST_PICTURE)


class Atlas:
    def __init__(
        self, chart: Chart, layers: Layers | None = None, shading: Shading | None = None, routes: Sequence[Course] = ()
    ) -> None:
        self.chart = chart
        self.rules = chart.rules
        self.shading = shading
        self.layers = layers = layers or Layers()
        self.shown = shown = replace(
            chart,
            terrain=chart.terrain * layers.terrain,
            holders=chart.holders * bool(layers.theme),
            sites=chart.sites if layers.sites else [],
            notes=chart.notes if layers.sites else [],
            paths=chart.paths if layers.paths else [],
        )
        self.realms = trace_realms(shown, layers.tier if layers.theme == "realms" else 0, shading)
        self.labels = gather(shown, self.realms) if layers.labels else Labels({}, [])
        on_map = (site for site in shown.sites if chart.hexmap.holds(site.cell))
        self.sites = {site.cell: site for site in sorted(on_map, key=lambda site: self.rules.sites[site.kind].weight)}
        only = chart.explored() if chart.for_players else None
        self.curves = Curves(chart.hexmap.grid, [*shown.paths, *routes], self.sites, self._is_water, only)
        self.marks = np.zeros(chart.terrain.shape, np.uint8)  # 1 for a site, and 2 for a note
        self.marks[places(chart.hexmap, self.sites)] = 1
        self.marks[places(chart.hexmap, filter(chart.hexmap.holds, (note.cell for note in shown.notes)))] |= 2
        self.grounds = self._grounds()
        self.warnings: list[str] = []
        self.picture: tuple[QImage, QRectF, float] | None = None  # with its place, and the terrain's opacity over it

    def _is_water(self, cell: Cell) -> bool:
        return self.chart.hexmap.holds(cell) and int(self.shown.terrain[self.chart.place(cell)]) in self._waters

    @cached_property
    def _waters(self) -> set[int]:
        return {terrain.code for terrain in self.rules.terrains.values() if is_water(terrain)}

    def _grounds(self) -> NDArray[np.uint16]:
        """Each hex's terrain code, with the bits that vary its sprite."""
        chart = self.chart
        grounds = self.shown.terrain.astype(np.uint16)
        grounds[self.marks & 1 > 0] |= BARE
        if chart.for_players:
            grounds[chart.fog != Fog.EXPLORED] = UNKNOWN
        elif self.layers.fog:
            grounds[chart.fog == Fog.UNEXPLORED] |= VEILED
            grounds[chart.fog == Fog.SECRET] |= HIDDEN
        return grounds

    @cached_property
    def shores(self) -> Shores:
        return Shores(self.chart, self.grounds, self.realms)

    @cached_property
    def present(self) -> list[int]:
        """The grounds that the map has."""
        return [int(each) for each in np.flatnonzero(np.bincount(self.grounds.ravel(), minlength=GROUNDS))]

    def lay_picture(self, content: bytes, place: PicturePlace) -> None:
        left, top, *_ = extent(self.chart.hexmap)
        area = QRectF(left + place.across * ROOT3, top + place.down * ROOT3, place.width * ROOT3, place.height * ROOT3)
        try:
            self.picture = tracing_picture(content, "The picture to trace"), area, place.cover / 100
        except Refusal as refusal:
            self.warnings.append(f"{refusal} The map is drawn without it. Choose it again, or remove it.")

    def _hex_colours(self) -> NDArray[np.uint8]:
        realms = self.realms
        hexmap = self.chart.hexmap
        grounds = np.zeros((GROUNDS, 4), np.uint8)
        grounds[self.present] = np.array([ground_colour(each, self.rules).getRgb() for each in self.present])
        colours = grounds[self.grounds]
        held = np.nonzero(realms.tints)
        tints = np.array([QColor(tint.land).getRgb() for tint in realms.colours]).reshape(-1, 4)[realms.tints[held] - 1]
        strength = np.where(realms.realm_edges[held] > 0, 0.75, max(realms.wash, 0.3))[:, None]
        colours[held] = colours[held] * (1 - strength) + tints * strength
        for style in (each for each in self.curves.styles if each[0] != "trail"):  # which would be a blur from so far
            xs, ys = places(hexmap, self.curves.cells(style))
            inside = (xs >= 0) & (xs < hexmap.columns) & (ys >= 0) & (ys < hexmap.rows)
            cells = xs[inside], ys[inside]
            colours[cells] = colours[cells] * 0.4 + np.array(QColor(HAIRLINES[style[0]]).getRgb()) * 0.6
        return colours

    @cached_property
    def overview(self) -> tuple[QImage, QRectF]:
        """The whole map at two pixels to a hex, for when hexes are too small to draw, and where it lies."""
        hexmap = self.chart.hexmap
        colours = self._hex_colours().view(np.uint32)[..., 0]
        lines = colours.T if hexmap.pointy else colours
        first = hexmap.first_row if hexmap.pointy else hexmap.first_column
        pixels = np.zeros((len(lines), 2 * lines.shape[1] + 1), np.uint32)
        for start in (0, 1):
            shift = int((first + start) % 2 != hexmap.shift_even)
            pixels[start::2, shift : shift + 2 * lines.shape[1]] = lines[start::2].repeat(2, axis=1)
        rows = np.ascontiguousarray(pixels if hexmap.pointy else pixels.T)
        image = QImage(rows.data, rows.shape[1], rows.shape[0], QImage.Format.Format_RGBA8888)
        left, top, *_ = extent(hexmap)
        size = (len(lines) * 1.5, pixels.shape[1] * ROOT3 / 2)
        area = QRectF(left, top + 0.25, *size[::-1]) if hexmap.pointy else QRectF(left + 0.25, top, *size)
        return image.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied), area


def load_atlas(view: View, map_id: int, layers: Layers, part: tuple[range, range] | None = None) -> Atlas:
    """The players get no domains' figures, past, trade routes or picture, whatever layers are asked for."""
    chart = load_chart(view, map_id, None if view.for_players else layers.month)
    if part:
        chart = part_of(chart, *part)
    if view.for_players:
        return Atlas(chart, replace(layers, theme=layers.theme and "realms", tier=0))
    atlas = Atlas(
        chart,
        layers,
        load_shading(view, chart, layers.theme, layers.month),
        route_courses(view, map_id) if layers.routes else (),
    )
    if layers.picture and (place := view.first(PicturePlace, map_id=map_id)):
        content = pictures.content_of(view.db, view.all(Picture, map_id=map_id)[0].digest)
        if content:
            atlas.lay_picture(content, place)
        else:
            atlas.warnings.append("The picture to trace is no longer in the campaign. Choose it again, or remove it.")
    return atlas
