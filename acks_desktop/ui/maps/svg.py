"""A map as a vector drawing, in which each kind of hex is defined once and labels are text."""

import re
from base64 import b64encode
from xml.etree import ElementTree as xml

import numpy as np
from PySide6.QtGui import QColor

from acks_desktop.core.hexes import ROOT3, Cell, Point
from acks_desktop.ui.maps import sprites
from acks_desktop.ui.maps.legend import scale_bar
from acks_desktop.ui.maps.painter import overlay_edges
from acks_desktop.ui.maps.paths import SECRET_OPACITY, STYLES
from acks_desktop.ui.maps.plate import BORDER, SWATCH, Poster
from acks_desktop.ui.maps.sprites import INK, PAPER, SECRET
from acks_desktop.ui.pictures import encoded

_MOST_NUMBERED = 20_000  # hexes
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def _figure(value: object) -> str:
    return f"{value:.2f}".rstrip("0").rstrip(".") if isinstance(value, float) else str(value)


def _add(parent: xml.Element, tag: str, text: str = "", **attributes: object) -> xml.Element:
    named = {name.replace("_", "-").replace("href", "xlink:href"): _figure(value) for name, value in attributes.items()}
    element = xml.SubElement(parent, tag, named)
    element.text = _NOT_XML.sub("", text)
    return element


def _points(points: list[Point]) -> str:
    return " ".join(f"{x:.1f},{y:.1f}" for x, y in points)


class _Drawing:
    def __init__(self, root: xml.Element, poster: Poster) -> None:
        self._plate = poster.plate
        self._atlas = poster.plate.map.atlas
        self._projection = projection = poster.plate.map.projection
        self._side = projection.side
        self._corners = projection.corners((0, 0))
        self._defs = _add(root, "defs")
        shift = poster.corner - poster.plate.area.topLeft()
        self._map = _add(root, "g", transform=f"translate({shift.x()} {shift.y()})")

    def draw(self) -> None:
        self._grounds()
        self._realms()
        self._lines()
        self._sites()
        self._words()
        self._scale()

    def _cells(self, places: list[list[int]]) -> list[Cell]:
        hexmap = self._atlas.chart.hexmap
        return [(x + hexmap.first_column, y + hexmap.first_row) for x, y in places]

    def _use(self, parent: xml.Element, name: str, cell: Cell) -> None:
        x, y = self._projection.centre(cell)
        xml.SubElement(parent, "use", {"xlink:href": f"#{name}", "x": str(round(x)), "y": str(round(y))})

    def _glyph(self, parent: xml.Element, drawing: str, reach: float) -> None:
        """The drawing is one of our own resources, which are all 100 units square."""
        group = _add(parent, "g", transform=f"scale({reach / 50:.4f}) translate(-50 -50)")
        group.extend(xml.fromstring(drawing.replace(' xmlns="http://www.w3.org/2000/svg"', "")))

    def _grounds(self) -> None:
        atlas = self._atlas
        layer = _add(self._map, "g", id="terrain")
        for ground in atlas.present:
            colour = sprites.ground_colour(ground, atlas.rules)
            tile = _add(self._defs, "g", id=f"g{ground}")
            _add(tile, "polygon", points=_points(self._corners), fill=colour.name(), stroke=colour.darker(112).name())
            if drawing := sprites.ground_drawing(ground, atlas.rules):
                self._glyph(tile, drawing, self._side * sprites.GLYPH_REACH)
            for cell in self._cells(np.argwhere(atlas.grounds == ground).tolist()):
                self._use(layer, f"g{ground}", cell)

    def _realms(self) -> None:
        realms = self._atlas.realms
        layer = _add(self._map, "g", id="realms", stroke_linecap="round")
        for tint, colour in enumerate(realms.colours, 1):
            held = realms.tints == tint
            outlines = list(map(self._projection.corners, self._cells(np.argwhere(held).tolist())))
            if not outlines:
                continue
            _add(layer, "path", d="".join(f"M{_points(each)}Z" for each in outlines), fill=colour, opacity=realms.wash)
            for masks, width in ((realms.domain_edges, 0.05), (realms.realm_edges, 0.11)):
                edges = "".join(
                    f"M{_points([corners[edge], corners[(edge + 1) % 6]])}"
                    for corners, mask in zip(outlines, masks[held].tolist(), strict=True)
                    for edge in range(6)
                    if mask >> edge & 1
                )
                _add(
                    layer,
                    "path",
                    d=edges,
                    fill="none",
                    stroke=QColor(colour).darker(150).name(),
                    stroke_width=width * self._side,
                )

    def _lines(self) -> None:
        projection = self._projection
        layer = _add(self._map, "g", id="paths", fill="none", stroke_linecap="round")
        if large := "".join(
            f"M{_points(list(edge))}" for edge in overlay_edges(self._atlas, projection, projection.bounds)
        ):
            x, y, width, height = (getattr(projection.bounds, each)() for each in ("x", "y", "width", "height"))
            _add(_add(self._defs, "clipPath", id="edge"), "rect", x=x, y=y, width=width, height=height)
            _add(layer, "path", d=large, stroke=INK, stroke_width=1.6, opacity=0.42, clip_path="url(#edge)")
        for kind, secret in self._atlas.curves.styles:
            arcs = (
                [projection.pixel((arc[at], arc[at + 1])) for at in (0, 2, 4)]
                for arc in self._atlas.curves.arcs((kind, secret))
            )
            course = "".join(f"M{_points(arc[:1])}Q{_points(arc[1:])}" for arc in arcs)
            for colour, sides, least, dashes in STYLES[kind]:
                width = max(sides * self._side, least)
                opacity = SECRET_OPACITY if secret else 1
                pattern = " ".join(f"{dash * width:.1f}" for dash in dashes) or "none"
                _add(
                    layer,
                    "path",
                    d=course,
                    stroke=colour,
                    stroke_width=width,
                    stroke_dasharray=pattern,
                    opacity=opacity,
                )

    def _sites(self) -> None:
        sites = self._atlas.sites.values()
        layer = _add(self._map, "g", id="sites")
        for key in sorted({site.kind for site in sites}):
            kind = self._atlas.rules.sites[key]
            reach = self._side * sprites.site_reach(kind) + 2
            self._glyph(_add(self._defs, "g", id=f"site-{key}"), sprites.site_drawing(kind), reach)
        for site in sites:
            if site.secret:
                (x, y) = self._projection.centre(site.cell)
                radius = self._side * 0.8
                _add(
                    layer,
                    "circle",
                    cx=x,
                    cy=y,
                    r=radius,
                    fill="none",
                    stroke=SECRET,
                    stroke_width=1.5,
                    stroke_dasharray=3,
                )
            self._use(layer, f"site-{site.kind}", site.cell)

    def _words(self) -> None:
        atlas = self._atlas
        side = self._side
        hexmap = self._atlas.chart.hexmap
        if atlas.layers.numbers and atlas.grounds.size <= _MOST_NUMBERED:
            layer = _add(self._map, "g", id="numbers", font_size=side * 0.28, text_anchor="middle", opacity=0.6)
            for cell in self._cells([list(each) for each in np.ndindex(atlas.grounds.shape)]):
                x, y = self._projection.centre(cell)
                _add(layer, "text", hexmap.number(cell), x=x, y=y - side * (0.5 if hexmap.pointy else 0.58))
        layer = _add(self._map, "g", id="labels", text_anchor="middle", stroke_linejoin="round")
        for box, _, label, size in self._plate.map.lettering.within(self._plate.area):
            styles = {"land": {"font_style": "italic"}, "domain": {"font_variant": "small-caps", "font_weight": "600"}}
            group = _add(
                layer, "g", "", font_size=size, fill=label.colour, **styles.get(label.style, {"font_weight": "600"})
            )
            for place, line in enumerate(label.text.split("\n")):
                x, y = box.center().x(), box.top() + 2 + size * (place + 0.86)
                _add(group, "text", line, x=x, y=y, stroke=PAPER, stroke_width=3.5, opacity=0.85)
                _add(group, "text", line, x=x, y=y)

    def _scale(self) -> None:
        length, text = scale_bar(ROOT3 * self._projection.x_scale, self._atlas.chart.hexmap.miles)
        left, top = self._plate.area.left() + BORDER, self._plate.area.bottom() - 18
        for quarter in range(4):
            x = left + quarter * length / 4
            fill = PAPER if quarter % 2 else INK
            _add(self._map, "rect", x=x, y=top, width=length / 4, height=5, fill=fill, stroke=INK)
        _add(self._map, "text", text, x=left + length + 8, y=top + 7, font_size=14)


def map_svg(poster: Poster) -> bytes:
    root = xml.Element(
        "svg",
        {
            "xmlns": "http://www.w3.org/2000/svg",
            "xmlns:xlink": "http://www.w3.org/1999/xlink",
            "width": str(poster.width),
            "height": str(poster.height),
            "viewBox": f"0 0 {poster.width} {poster.height}",
            "font-family": "Source Serif Pro, Times New Roman, serif",
            "fill": INK,
        },
    )
    _add(root, "rect", width=poster.width, height=poster.height, fill=PAPER)
    _Drawing(root, poster).draw()
    for corner, picture in poster.swatches:
        address = f"data:image/png;base64,{b64encode(encoded(picture, 'png')).decode()}"
        _add(root, "image", x=corner.x(), y=corner.y(), width=SWATCH, height=SWATCH, href=address)
    for x, y, text, size, bold in poster.words:
        _add(root, "text", text, x=x, y=y, font_size=size, font_weight=600 if bold else 400)
    return bytes(xml.tostring(root, encoding="utf-8", xml_declaration=True))
