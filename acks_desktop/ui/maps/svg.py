"""A figure as an SVG file, in which each stamp is defined once and words are text."""

import re
from base64 import b64encode
from collections.abc import Sequence
from xml.etree import ElementTree as xml

from acks_desktop.core.figures import Clipped, Face, Mark, Picture, Run, Shape, Stamps, Words
from acks_desktop.ui.maps.engraving import Engraving, scale_marks
from acks_desktop.ui.maps.plate import BORDER, SWATCH, Poster
from acks_desktop.ui.maps.sprites import INK, PAPER
from acks_desktop.ui.pictures import encoded

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_FACES: dict[Face, dict[str, str]] = {
    Face.PLAIN: {},
    Face.ITALIC: {"font_style": "italic"},
    Face.BOLD: {"font_weight": "600"},
    Face.CAPITALS: {"font_weight": "600", "font_variant": "small-caps"},
}


def _figure(value: object) -> str:
    return f"{value:.2f}".rstrip("0").rstrip(".") if isinstance(value, float) else str(value)


def _add(parent: xml.Element, tag: str, text: str = "", **attributes: object) -> xml.Element:
    named = {name.replace("_", "-").replace("href", "xlink:href"): _figure(value) for name, value in attributes.items()}
    element = xml.SubElement(parent, tag, named)
    element.text = _NOT_XML.sub("", text)
    return element


def _path_data(runs: Sequence[Run]) -> str:
    return "".join(
        ("M" if not place else "L" if len(step) == 2 else "C") + " ".join(f"{each:.1f}" for each in step)
        for run in runs
        for place, step in enumerate(run)
    )


def _embedded(png: bytes) -> str:
    return f"data:image/png;base64,{b64encode(png).decode()}"


def _add_shape(parent: xml.Element, shape: Shape) -> None:
    _add(
        parent,
        "path",
        d=_path_data(shape.runs),
        fill=shape.fill or "none",
        fill_opacity=shape.fill_opacity,
        stroke=shape.stroke or "none",
        stroke_opacity=shape.stroke_opacity,
        stroke_width=shape.width,
        stroke_dasharray=" ".join(f"{dash * shape.width:.1f}" for dash in shape.dashes) or "none",
    )


def _add_words(parent: xml.Element, words: Words) -> None:
    x, y = words.at
    alike: dict[str, object] = {"x": x, "y": y, "font_size": words.size, **_FACES[words.face]}
    if words.angle:
        alike["transform"] = f"rotate({words.angle:.1f} {x:.1f} {y:.1f})"
    if words.halo:
        _add(parent, "text", words.text, stroke=words.halo, stroke_width=3.5, opacity=0.85, **alike)
    _add(parent, "text", words.text, fill=words.colour, **alike)


def add_marks(parent: xml.Element, definitions: xml.Element, marks: Sequence[Mark]) -> None:
    for mark in marks:
        name = f"d{len(definitions)}"
        match mark:
            case Shape():
                _add_shape(parent, mark)
            case Words():
                _add_words(parent, mark)
            case Picture(png, box):
                _add(parent, "image", x=box.left, y=box.top, width=box.width, height=box.height, href=_embedded(png))
            case Stamps():
                add_marks(_add(definitions, "g", id=name), definitions, mark.marks)
                for x, y in mark.points:
                    xml.SubElement(parent, "use", {"xlink:href": f"#{name}", "x": f"{x:.1f}", "y": f"{y:.1f}"})
            case Clipped():
                _add(_add(definitions, "clipPath", id=name), "path", d=_path_data(mark.within))
                add_marks(_add(parent, "g", clip_path=f"url(#{name})"), definitions, mark.marks)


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
    drawn = poster.plate.map
    area = poster.plate.area
    shift = poster.corner - area.topLeft()
    definitions = _add(root, "defs")
    moved = f"translate({shift.x()} {shift.y()})"
    layer = _add(root, "g", transform=moved, text_anchor="middle", stroke_linecap="round", stroke_linejoin="round")
    add_marks(layer, definitions, Engraving(drawn.atlas, drawn.projection, drawn.lettering).marks())
    add_marks(layer, definitions, scale_marks(drawn.projection, (area.left() + BORDER, area.bottom() - 16)))
    for corner, picture in poster.swatches:
        _add(
            root,
            "image",
            x=corner.x(),
            y=corner.y(),
            width=SWATCH,
            height=SWATCH,
            href=_embedded(encoded(picture, "png")),
        )
    for x, y, text, size, bold in poster.words:
        _add(root, "text", text, x=x, y=y, font_size=size, font_weight=600 if bold else 400)
    return bytes(xml.tostring(root, encoding="utf-8", xml_declaration=True))
